package karpenter

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/rules"
)

// classReference returns the node class that a pool names.
func (p *NodePool) classReference() nodespec.Reference {
	ref := rules.OrEmpty(p.Spec.Template.Spec.NodeClassRef)
	return nodespec.Reference{Group: ref.Group, Kind: ref.Kind, Name: ref.Name}
}

// poolsByClass returns the names of the pools that use each node class of a set.
func poolsByClass(set *nodespec.Set) map[*nodespec.Object][]string {
	// Many pools may each mean any of many classes. They get one answer from Find, which is passed over once.
	type users struct {
		classes []*nodespec.Object
		names   sets.Set[string]
	}
	byAnswer := map[**nodespec.Object]users{}
	for o, pool := range nodespec.Values[NodePool](set) {
		if classes := set.Find(o, pool.classReference()); classes != nil {
			if byAnswer[&classes[0]].names == nil {
				byAnswer[&classes[0]] = users{classes, sets.New[string]()}
			}
			byAnswer[&classes[0]].names.Insert(pool.Name)
		}
	}
	pools := map[*nodespec.Object][]string{}
	for _, u := range byAnswer {
		names := slices.Clip(u.names.UnsortedList())
		for _, class := range u.classes {
			if pools[class] == nil {
				pools[class] = names
			} else {
				pools[class] = append(pools[class], names...)
			}
		}
	}
	return pools
}

// diffNodeClasses names the pools that a changed class reaches. A class that we
// do not model may replace their nodes with any change of its spec.
func diffNodeClasses(old, updated *nodespec.Set, found []nodespec.Difference) []nodespec.Difference {
	before, after := poolsByClass(old), poolsByClass(updated)
	for i := range found {
		d := &found[i]
		o, set, users := d.New, updated, after
		if o == nil {
			o, set, users = d.Old, old, before
		}
		if o == nil {
			continue
		}
		pools := slices.Clone(users[o])
		if o.Patch {
			group, _, _ := strings.Cut(o.APIVersion, "/")
			for _, base := range set.Find(o, nodespec.Reference{Group: group, Kind: o.KubernetesKind, Name: o.Name}) {
				pools = append(pools, users[base]...)
			}
		}
		if pools == nil && !strings.HasSuffix(o.KubernetesKind, "NodeClass") {
			continue
		}
		if o.Kind == nil {
			d.Changes = unmodelledChanges(d.Old, d.New)
		}
		if (d.Old != nil || o.Patch) && nodespec.MaxImpact(d.Changes) >= nodespec.ImpactNewNodes {
			slices.Sort(pools)
			d.Pools = slices.Compact(pools)
		}
	}
	return found
}

// unmodelledChanges shows no value, since we cannot tell which are secrets.
func unmodelledChanges(old, updated *nodespec.Object) []nodespec.Change {
	whole, hidden := json.RawMessage(`"(document)"`), json.RawMessage(`"(hidden)"`)
	switch {
	case old == nil && !updated.Patch:
		return []nodespec.Change{{New: whole, Impact: nodespec.ImpactNewNodes}}
	case updated == nil && !old.Patch:
		return []nodespec.Change{{Old: whole, Impact: nodespec.ImpactRecreate}}
	case old != nil && updated != nil && old.APIVersion == updated.APIVersion && sameSpec(old, updated):
		return nil
	}
	return []nodespec.Change{{Path: "spec", Old: hidden, New: hidden, Impact: nodespec.ImpactRoll}}
}

// sameSpec is false if a value is not known yet, which JSON would show as null.
func sameSpec(a, b *nodespec.Object) bool {
	inSpec := func(f nodespec.Finding) bool { return fieldpath.Within(f.Path, "spec") }
	var specs [2]struct {
		Spec any `json:"spec"`
	}
	for i, o := range []*nodespec.Object{a, b} {
		data, err := o.Document().MarshalJSON()
		if err != nil || json.Unmarshal(data, &specs[i]) != nil || slices.ContainsFunc(o.Document().References(), inSpec) {
			return false
		}
	}
	return reflect.DeepEqual(specs[0], specs[1])
}
