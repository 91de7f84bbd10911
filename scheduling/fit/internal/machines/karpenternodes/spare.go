package karpenternodes

import (
	"slices"
	"strings"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/labelset"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/scheduling/fit/internal/index"
	"github.com/nodespec/nodespec/scheduling/fit/internal/machines"
	"github.com/nodespec/nodespec/scheduling/fit/internal/pods"
)

// Spare lowers to new-nodes each of a pool's changes that rolls by a requirement which every node of the
// old pool meets. It can tell that only if the old pool names its types or families, and the catalogue has them all.
func Spare(changes []nodespec.Change, old, updated *karpenter.NodePool, catalog *index.Catalog) {
	m := &ec2Machines{group: rules.OrEmpty(old.Spec.Template.Spec.NodeClassRef).Group}
	if m.group != AWSGroup && m.group != AutoModeGroup {
		return
	}
	was := pods.Joined(pods.AppendLabels(requirementsOf(old), old.Spec.Template.Metadata.Labels))
	types, named := m.namedTypes(was, catalog)
	now := pods.Joined(requirementsOf(updated))
	for i, change := range changes {
		key, isRequirement := requirementKey(change.Path)
		if !named || !isRequirement || change.Impact != nodespec.ImpactRoll {
			continue
		}
		allowed, _ := now.Get(key)
		_, declared := was.Get(key)
		met := !declared && isUsersOwn(key) && allowed.Negative() // no node has that label
		if trait := m.exactTrait(key); trait != nil {
			failing := slices.Clone(types)
			failing.RemoveAll(catalog.Column(trait).Meeting(allowed))
			met = failing.Empty()
		}
		if met {
			changes[i].Impact = nodespec.ImpactNewNodes
		}
	}
}

func requirementsOf(pool *karpenter.NodePool) (list []pods.Requirement) {
	for _, r := range pool.Spec.Template.Spec.Requirements {
		list = append(list, pods.Requirement{Key: pods.CurrentKey(r.Key), Allowed: labelset.New(string(r.Operator), r.Values)})
	}
	return list
}

// namedTypes returns all types that meet the requirements, and whether these leave none that the catalogue may lack.
func (m *ec2Machines) namedTypes(requirements pods.Requirements, catalog *index.Catalog) (types index.Set, named bool) {
	types = catalog.None()
	types.AddAll(catalog.Column(machines.Name).Meeting(labelset.All()))
	for _, r := range requirements {
		trait := m.exactTrait(r.Key)
		if trait == nil {
			continue
		}
		column := catalog.Column(trait)
		types.Keep(column.Meeting(r.Allowed))
		if (trait == machines.Name || trait == machines.Family) && !r.Allowed.Open() {
			if slices.ContainsFunc(r.Allowed.Listed(), func(name string) bool { return !column.Has(name) }) {
				return nil, false
			}
			named = true
		}
	}
	return types, named && !types.Empty()
}

// exactTrait returns the trait of a label that follows from a node's type alone, or nil.
// Karpenter takes the network's bandwidth from a table of its own.
func (m *ec2Machines) exactTrait(key string) *index.Trait {
	if key == capacityTypeKey || key == m.group+"/instance-network-bandwidth" {
		return nil
	}
	label, _ := m.Label(key)
	return label.Trait
}

// isUsersOwn reports whether a key is outside the domains in which Kubernetes, Karpenter and AWS label nodes.
func isUsersOwn(key string) bool {
	domain, _, hasDomain := strings.Cut("."+key, "/")
	return !hasDomain || !slices.ContainsFunc([]string{"kubernetes.io", "k8s.io", "karpenter.sh", "k8s.aws", "amazonaws.com", "aws.com"},
		func(theirs string) bool { return strings.HasSuffix(domain, "."+theirs) })
}

// requirementKey returns the label whose requirement a change's path leads to.
func requirementKey(path string) (string, bool) {
	steps, _ := fieldpath.Parse(plan.For[karpenter.NodePool](), path)
	at := slices.IndexFunc(steps, func(step fieldpath.Step) bool { return step.Kind == fieldpath.MatchStep })
	if at < 0 || !fieldpath.Within(path, "spec.template.spec.requirements") {
		return "", false
	}
	return pods.CurrentKey(steps[at].Match[0].Value), true
}
