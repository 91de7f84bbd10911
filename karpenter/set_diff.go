package karpenter

import (
	"path"
	"slices"
	"sync"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/rules"
)

// classReference returns the node class that a pool names.
func (p *NodePool) classReference() nodespec.Reference {
	ref := rules.OrEmpty(p.Spec.Template.Spec.NodeClassRef)
	return nodespec.Reference{Group: ref.Group, Kind: ref.Kind, Name: ref.Name}
}

// namePools names the pools whose nodes a changed or removed class reaches.
func namePools(pass *nodespec.DiffPass) {
	before := sync.OnceValue(func() usersOfClasses { return usersIn(pass.Old) })
	after := sync.OnceValue(func() usersOfClasses { return usersIn(pass.New) })
	for _, d := range pass.Differences {
		switch {
		case d.Old == nil || !isNodeClass(d.Old.KubernetesKind) || nodespec.MaxImpact(d.Changes) < nodespec.ImpactNewNodes:
		case d.New == nil:
			d.Pools = before().of(d.Old)
		default:
			d.Pools = after().of(d.New)
		}
	}
}

// usersOfClasses holds for each class the names of the pools that may mean it, in groups that ask alike.
type usersOfClasses map[*nodespec.Object][]*[]string

func usersIn(set *nodespec.Set) usersOfClasses {
	type question struct {
		to           nodespec.Reference
		fileOrFolder string
	}
	users, groups := usersOfClasses{}, map[question]*[]string{}
	for o, pool := range nodespec.Values[NodePool](set) {
		q := question{pool.classReference(), path.Dir(o.File)}
		classes := set.Find(o, q.to)
		if o.Address != "" || classes != nil && classes[0].File == o.File {
			q.fileOrFolder = o.File
		}
		if groups[q] == nil { // so that many pools and many namesake classes cost linear time
			groups[q] = new([]string)
			for _, class := range classes {
				users[class] = append(users[class], groups[q])
			}
		}
		*groups[q] = append(*groups[q], o.Title())
	}
	for _, names := range groups {
		slices.Sort(*names)
		*names = slices.Clip(slices.Compact(*names))
	}
	return users
}

func (u usersOfClasses) of(class *nodespec.Object) (names []string) {
	if len(u[class]) == 1 {
		return *u[class][0]
	}
	for _, group := range u[class] {
		names = append(names, *group...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
