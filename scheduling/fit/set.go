package fit

import (
	"errors"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/scheduling/fit/internal/inventory"
	"github.com/nodespec/nodespec/scheduling/fit/internal/supply"
	"github.com/nodespec/nodespec/scheduling/fit/snapshot"
)

// System returns the rules that need a catalogue, for a [nodespec.Reader]. It has
// no kinds of its own. A set's Check then holds each pool to the instance types.
// Its Diff names the workloads that no longer fit, and sees no roll in a requirement
// that all of a pool's types meet. The catalogue is asked for only when there is
// a pool, so give the function ec2.Catalog as it is.
// Without a catalogue, each document that needs one gets an error.
func System(catalog func() *Catalog) nodespec.System {
	if catalog == nil {
		catalog = func() *Catalog { return nil }
	}
	return nodespec.System{Rules: []nodespec.Rule{
		{Name: "catalog", Check: func(pass *nodespec.Pass) { checkNodePools(pass, catalog) }},
		{Name: "catalog", Check: func(pass *nodespec.Pass) { checkOcean(pass, catalog) }},
		{Name: "requirement-met", Diff: func(pass *nodespec.DiffPass) { spareNodes(pass, catalog) }},
		{Name: "no-longer-fits", Diff: func(pass *nodespec.DiffPass) { diffWorkloads(pass, catalog) }},
	}}
}

func reportNoCatalog(pass *nodespec.Pass, o *nodespec.Object) {
	pass.Report(o, nodespec.Finding{Message: "fit.System was given no instance types; give it ec2.Catalog, or a function that returns your own"})
}

// SetConfig is what [PlaceSet] needs besides the documents.
type SetConfig struct {
	// Catalog holds the instance types. Required.
	Catalog *Catalog
	// Zones is as in [Config].
	Zones []string
	// Dump has the objects of the running cluster, and is not changed. A file of the set
	// that holds a Node or a NodeClaim is a dump too. By default nothing runs.
	Dump *snapshot.Builder
	// Alone asks for each workload as [Cluster.Fit] does. By default they are placed together.
	Alone bool
}

// SetPlacement is what [PlaceSet] found.
type SetPlacement struct {
	// Results has the set's workloads in their order, and then the dump's pending pods.
	Results []Result
	// Pools has every pool, by cluster and then by name. There are none for [SetConfig.Alone].
	Pools []ClusterPool
	// HasDump says that a dump was given or found.
	HasDump bool
	// Skipped are the set's skipped documents, without those that fit has read.
	Skipped []nodespec.Skipped
}

// Result is what became of one workload.
type Result struct {
	// Object is the workload's document. It is nil for a pending pod of a dump.
	Object *nodespec.Object
	// Answer is empty if there is an error.
	Answer Answer
	// Err is a [*nodespec.FileError] if the workload is invalid, or lies between clusters.
	Err error
}

// ClusterPool is the use of a pool in one of a set's clusters.
type ClusterPool struct {
	PoolUse
	// Cluster is the name of the [nodespec.Cluster] if the set has several, and else "".
	Cluster string `json:"cluster,omitempty"`
}

// PlaceSet places the workloads of each of a set's clusters on its pools, with its node
// classes, DaemonSets, autoscalers, volumes and PodGroups. A DaemonSet that lies between
// clusters runs in each. With a dump, all the documents are applied to that one cluster.
//
// A document that is at fault and is no workload, or a workload that does not parse, gives a
// [*nodespec.FileError] each, joined. A dump that lacks a kind gives a [*snapshot.IncompleteError].
// No answer shows a value that a Terraform plan marks as sensitive.
func PlaceSet(set *nodespec.Set, config SetConfig) (SetPlacement, error) {
	if errs := (&Config{Catalog: config.Catalog, Zones: config.Zones}).validate(); len(errs) > 0 {
		return SetPlacement{}, nodespec.NewFindings(errs)
	}
	taken := inventory.Take(set, config.Dump, validateObject)
	errs := []error{taken.Err}
	for _, c := range taken.Clusters {
		errs = append(errs, c.Err)
	}
	if err := errors.Join(errs...); err != nil {
		return SetPlacement{}, err
	}
	placed := SetPlacement{HasDump: taken.HasDump, Skipped: taken.Skipped()}
	asker := setAsker{config, taken, new(supply.Memo), true}
	answers := map[*inventory.Workload]*Answer{}
	var waiting []Answer
	for _, c := range taken.Clusters {
		workloads := c.WorkloadsWhere(func(w *inventory.Workload) bool { return len(w.Clusters) == 1 })
		p, err := asker.place(c, workloads)
		if err != nil {
			return SetPlacement{}, err
		}
		for i, w := range workloads {
			answers[w] = &p.Answers[i]
		}
		for _, use := range p.Pools {
			placed.Pools = append(placed.Pools, ClusterPool{use, taken.NameOf(c)})
		}
		waiting = append(waiting, p.Waiting...)
	}
	for _, w := range taken.Workloads {
		result := Result{Object: w.Object, Err: w.Err}
		if answer := answers[w]; answer != nil {
			result.Answer = *answer
		} else if w.Err == nil {
			result.Err = w.Between()
		}
		placed.Results = append(placed.Results, result)
	}
	for _, answer := range waiting {
		placed.Results = append(placed.Results, Result{Answer: answer})
	}
	return placed, nil
}

// Answers is [PlaceSet] for each workload alone. Zones is as in [Config].
func Answers(set *nodespec.Set, catalog *Catalog, zones []string) ([]Result, error) {
	placed, err := PlaceSet(set, SetConfig{Catalog: catalog, Zones: zones, Alone: true})
	return placed.Results, err
}

func validateObject(object runtime.Object) field.ErrorList {
	w, _ := WorkloadOf(object) // the inventory has only its types
	return w.validate()
}
