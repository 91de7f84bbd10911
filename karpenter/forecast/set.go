package forecast

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/suggest"
	"github.com/nodespec/nodespec/karpenter"
)

// ChangeIn returns the pools and classes of a set, which share its memory, and the pools that a Terraform plan
// destroys. It fails if there is none, if they are those of several clusters, or if one is invalid or not fully known.
// The answer to the change shows no value that a plan marks as sensitive.
func ChangeIn(set *nodespec.Set) (Change, error) {
	if err := set.Err(); err != nil {
		return Change{}, err
	}
	founds := isPool
	if !slices.ContainsFunc(set.Objects(), isPool) {
		founds = isClass
	}
	if clusters := set.Clusters(founds); len(clusters) > 1 {
		return Change{}, severalClusters(clusters)
	}
	var change Change
	if err := change.addUnwritten(set); err != nil {
		return Change{}, err
	}
	var errs []error
	for _, o := range set.Objects() {
		if isPool(o) || isClass(o) {
			errs = append(errs, change.add(o))
		}
	}
	switch {
	case errs != nil || change.Deleted != nil:
		return change, errors.Join(errs...)
	case change.Unread != nil:
		return Change{}, fmt.Errorf("no NodePool or node class among the files can be read; render or plan %s first", suggest.Quote(change.Unread[0]))
	}
	return Change{}, errors.New("there is no NodePool or node class among the files")
}

func (c *Change) add(o *nodespec.Object) error {
	refuse := func(has string) error {
		return &nodespec.FileError{File: o.File, Err: o.Locate(nodespec.Findings{{Line: o.Line, Rule: code.NotKnown,
			Message: "the " + o.KubernetesKind + " has " + has + ", and so cannot be forecast; give it as it will be applied"}})}
	}
	switch {
	case o.Err() != nil:
		return o.Err()
	case !o.Knows("spec") || !o.Knows("metadata.name"):
		return refuse("a value that is not known yet")
	case o.Hides("metadata.name") || o.Hides("spec.template.spec.nodeClassRef"):
		return refuse("a name that is marked as sensitive")
	case isPool(o):
		c.Pools = append(c.Pools, nodespec.ValueOf[karpenter.NodePool](o))
	default:
		c.Classes = append(c.Classes, karpenter.NodeClassOf(o))
	}
	c.Sensitive = c.Sensitive || hidesWhatMayShow(o)
	return nil
}

// hidesWhatMayShow passes over the user data, which plans often mark, and of which an answer shows nothing.
func hidesWhatMayShow(o *nodespec.Object) bool {
	if !o.Hides("spec") {
		return false
	}
	fields := decode[struct{ Spec map[string]json.RawMessage }](o.Document())
	return fields == nil || slices.ContainsFunc(slices.Collect(maps.Keys(fields.Spec)), func(name string) bool { return name != "userData" && o.Hides("spec."+name) })
}

// addUnwritten adds what the set's documents do not say: the pools that a plan destroys, and what cannot be read.
func (c *Change) addUnwritten(set *nodespec.Set) error {
	mayBeOurs := func(s nodespec.Skipped) bool {
		return s.Cause != nodespec.SkipOtherKind && s.Cause != nodespec.SkipUnrelated
	}
	if !set.IsPlan() && !slices.ContainsFunc(set.Skipped(), mayBeOurs) {
		return nil
	}
	compared, err := set.Diff(nil)
	if err != nil && set.IsPlan() { // a file's faults are its objects' too
		return err
	}
	for _, d := range compared.Differences {
		switch o := cmp.Or(d.Old, d.New); {
		case slices.ContainsFunc(d.Warnings, func(f nodespec.Finding) bool { return f.Code == code.NotCompared }):
			if o == nil || o.Kind == nil || isPool(o) || isClass(o) {
				c.Unread = append(c.Unread, d.Name)
			}
		case d.Old != nil && isPool(d.Old) && slices.ContainsFunc(d.Changes, isOfWhole):
			c.Deleted = append(c.Deleted, d.Old.Name)
		}
	}
	return nil
}

// isOfWhole is true of the change of a document that is deleted, and perhaps made anew.
func isOfWhole(c nodespec.Change) bool { return c.Path == "" && c.Impact == nodespec.ImpactRecreate }

func severalClusters(clusters []nodespec.Cluster) error {
	const most = 5
	var names []string
	for _, c := range clusters[:min(len(clusters), most)] {
		names = append(names, suggest.Quote(c.Name))
	}
	if len(clusters) > most {
		names = append(names, "…")
	}
	return fmt.Errorf("the files hold %d clusters (%s); which one is meant? Give only its files", len(clusters), strings.Join(names, ", "))
}

func isPool(o *nodespec.Object) bool { return o.Kind != nil && o.Kind.KubernetesKind == "NodePool" }

func isClass(o *nodespec.Object) bool {
	return o.Kind != nil && strings.HasSuffix(o.Kind.KubernetesKind, "NodeClass")
}
