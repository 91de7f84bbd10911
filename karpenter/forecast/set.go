package forecast

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/suggest"
	"github.com/nodespec/nodespec/karpenter"
)

// ChangeIn returns the pools and classes of a set, which share its memory, and the pools that a Terraform plan
// destroys. It fails if there is none, if they are those of several clusters, or if one is invalid or not fully known.
func ChangeIn(set *nodespec.Set) (Change, error) {
	founds := isPool
	if !slices.ContainsFunc(set.Objects(), isPool) {
		founds = isClass
	}
	if clusters := set.Clusters(founds); len(clusters) > 1 {
		return Change{}, severalClusters(clusters)
	}
	var change Change
	var errs []error
	if set.IsPlan() {
		var err error
		if change.Deleted, err = deletedBy(set); err != nil {
			return Change{}, err
		}
	}
	for _, o := range set.Objects() {
		switch {
		case !isPool(o) && !isClass(o):
		case o.Err() != nil:
			errs = append(errs, o.Err())
		case !o.Knows("spec") || !o.Knows("metadata.name"):
			errs = append(errs, &nodespec.FileError{File: o.File, Err: o.Locate(nodespec.Findings{{Line: o.Line, Rule: code.NotKnown,
				Message: "the " + o.KubernetesKind + " has a value that is not known yet, and so cannot be forecast; give it as it will be applied"}})})
		case isPool(o):
			change.Pools = append(change.Pools, nodespec.ValueOf[karpenter.NodePool](o))
		default:
			change.Classes = append(change.Classes, classIn(o))
		}
	}
	if errs == nil && change.Pools == nil && change.Classes == nil && change.Deleted == nil {
		return Change{}, errors.New("there is no NodePool or node class among the files")
	}
	return change, errors.Join(errs...)
}

func deletedBy(plan *nodespec.Set) (pools []string, err error) {
	compared, err := plan.DiffPlan()
	for _, d := range compared.Differences {
		if d.New == nil && d.Old != nil && isPool(d.Old) {
			pools = append(pools, d.Old.Name)
		}
	}
	return pools, err
}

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
	return o.Kind != nil && (o.Kind.KubernetesKind == "EC2NodeClass" || o.Kind.KubernetesKind == "AKSNodeClass")
}

// classIn takes a valid class.
func classIn(o *nodespec.Object) karpenter.NodeClass {
	if class := nodespec.ValueOf[karpenter.EC2NodeClass](o); class != nil {
		return class
	}
	return nodespec.ValueOf[karpenter.AKSNodeClass](o)
}
