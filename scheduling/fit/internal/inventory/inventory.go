// Package inventory sorts the documents of a set into what fit asks about: clusters,
// each with its pools, its DaemonSets, what runs in it, and its workloads.
package inventory

import (
	"errors"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/scheduling/fit/internal/dump"
	"github.com/nodespec/nodespec/scheduling/fit/internal/manifest"
	"github.com/nodespec/nodespec/scheduling/fit/internal/pods"
	"github.com/nodespec/nodespec/scheduling/fit/snapshot"
)

// Inventory is what a set holds for fit.
type Inventory struct {
	// Clusters has at least one.
	Clusters []*Cluster
	// Workloads are in the order of the set.
	Workloads []*Workload
	// HasDump says that the one cluster is a running one.
	HasDump bool
	// Err is for the documents that cannot be read, and that may belong to any cluster.
	Err error

	set       *nodespec.Set
	validate  Validator
	dumpFiles map[string]bool
	dumped    *snapshot.Builder
	items     map[*nodespec.Object]*item
	homes     map[*nodespec.Object]*Cluster // of the documents that are a cluster's own
}

// Validator finds the faults of a workload's object.
type Validator func(runtime.Object) field.ErrorList

// item is one of Kubernetes's own objects as it was read. At most one of its values is set.
type item struct {
	workload *Workload
	daemon   *appsv1.DaemonSet
	scaler   *manifest.Autoscaler
	storage  runtime.Object // a volume, its claim or its class, or a namespace

	warnings []nodespec.Warning
	err      error
}

// Take reads a set beside the objects of a dump, which may be nil and are not changed.
func Take(set *nodespec.Set, dumped *snapshot.Builder, validate Validator) *Inventory {
	v := &Inventory{set: set, validate: validate, dumpFiles: map[string]bool{}, dumped: dumped.Clone(), items: map[*nodespec.Object]*item{}, homes: map[*nodespec.Object]*Cluster{}}
	for _, o := range set.Objects() {
		if dump.IsNode(o.APIVersion, o.KubernetesKind) {
			v.dumpFiles[o.File] = true
		}
	}
	v.HasDump = dumped != nil || len(v.dumpFiles) > 0
	errs := []error{set.Err(), unparsedWorkloads(set), v.oneDump()}
	for o, doc := range set.Documents() {
		if o.Kind != nil || o.Err() == nil {
			errs = append(errs, v.read(o, document.Of(doc)))
		}
	}
	v.Err = errors.Join(errs...)
	v.followRollouts()
	v.sortIntoClusters()
	return v
}

// read returns an error only for an object of a dump.
func (v *Inventory) read(o *nodespec.Object, doc document.Document) error {
	switch role := manifest.RoleOf(o.APIVersion, o.KubernetesKind); {
	case v.isDumped(o, doc):
		v.items[o] = new(item)
		return v.addDumped(o, doc)
	case role != manifest.None:
		v.items[o] = v.readManifest(o, doc)
	case dump.IsStorage(o.APIVersion, o.KubernetesKind):
		object, err := dump.Decode(manifest.WithoutEqualRepeats(doc))
		v.items[o] = &item{storage: object, err: blame(o, err)}
	}
	return nil
}

func (v *Inventory) readManifest(o *nodespec.Object, doc document.Document) *item {
	read := manifest.Decode(doc)
	it := &item{warnings: read.Warnings}
	var errs field.ErrorList
	switch object := read.Object.(type) {
	case *appsv1.DaemonSet:
		it.daemon, errs = object, pods.Validate(&object.Spec.Template.Spec, func() *field.Path { return field.NewPath("spec", "template", "spec") })
	case *manifest.Autoscaler:
		it.scaler, errs = object, object.Validate()
	case *manifest.Rollout:
		if it.workload = (&Workload{Value: object.Deployment(), rollout: object}); object.Spec.WorkloadRef == nil {
			errs = v.validate(it.workload.Value)
		}
	case runtime.Object:
		it.workload, errs = &Workload{Value: object}, v.validate(object)
	default:
		if IsWorkload(o) {
			it.workload = new(Workload)
		}
	}
	if read.Faults == nil && errs != nil {
		read.Faults = read.Locate(errs)
	}
	if read.Faults != nil {
		it.err = blame(o, read.Faults)
	}
	if w := it.workload; w != nil {
		w.Object, w.Warnings, w.Err, it.warnings, it.err = o, it.warnings, it.err, nil, nil
		v.Workloads = append(v.Workloads, w)
	}
	return it
}

// blame puts an error in a document's file.
func blame(o *nodespec.Object, err error) error {
	if err == nil {
		return nil
	}
	return &nodespec.FileError{File: o.File, Err: err}
}

func faultAt(o *nodespec.Object, path, format string, args ...any) error {
	return blame(o, nodespec.Findings{{Path: path, Line: o.Line, Message: fmt.Sprintf(format, args...)}})
}

// unparsedWorkloads returns an error for each document that a set skips as broken, though it would take room.
func unparsedWorkloads(set *nodespec.Set) error {
	var errs []error
	for _, s := range set.Skipped() {
		if s.Cause == nodespec.SkipUnparsed && manifest.RoleOf("", s.Type) != manifest.None {
			errs = append(errs, &nodespec.FileError{File: s.File, Err: nodespec.Findings{{Line: s.Line, Message: fmt.Sprintf(
				"this %s does not parse, and no answer holds without it; a check of this file alone says why", s.Type)}}})
		}
	}
	return errors.Join(errs...)
}

// Skipped returns the set's skipped documents, without those that fit has read.
func (v *Inventory) Skipped() []nodespec.Skipped {
	read := map[nodespec.Skipped]bool{}
	for o := range v.items {
		read[nodespec.Skipped{File: o.File, Line: o.Line, Cause: nodespec.SkipOtherKind, Type: o.KubernetesKind, Address: o.Address}] = true
	}
	return slices.DeleteFunc(v.set.Skipped(), func(s nodespec.Skipped) bool { return read[s] })
}
