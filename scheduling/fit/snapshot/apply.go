package snapshot

import (
	"slices"

	"k8s.io/apimachinery/pkg/types"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/karpenter"
)

// ApplyPool adds a pool as kubectl apply would: it replaces the one of its name, and keeps
// that one's status. A change that reaches new nodes may be what makes the pool ready,
// so that drops its conditions. A nil pool is passed over.
func (b *Builder) ApplyPool(pool *karpenter.NodePool) {
	if pool == nil {
		return
	}
	pool = whole(pool)
	if live := b.pools[types.NamespacedName{Name: pool.Name}]; live != nil {
		pool.Status, pool.Generation, pool.DeletionTimestamp = live.Status, live.Generation, live.DeletionTimestamp
		if nodespec.MaxImpact(pool.Diff(live)) >= nodespec.ImpactNewNodes {
			pool.Status.Conditions = nil
		}
	}
	b.pools.put("", pool.Name, pool)
}

// ApplyClass is [Builder.ApplyPool] for a class. It drops the images and the subnets
// of the status if their terms change, and the conditions of the pools that a change reaches.
func (b *Builder) ApplyClass(class *karpenter.EC2NodeClass) {
	if class == nil {
		return
	}
	class, ref := whole(class), class.Reference()
	live, _ := b.classes[types.NamespacedName{Namespace: ref.Kind, Name: ref.Name}].(*karpenter.EC2NodeClass)
	changes := class.Diff(live)
	changesAt := func(path string) bool {
		return slices.ContainsFunc(changes, func(c nodespec.Change) bool { return fieldpath.Within(c.Path, path) })
	}
	if live != nil {
		if class.Status = live.Status; changesAt("spec.amiSelectorTerms") {
			class.Status.AMIs = nil
		}
		if changesAt("spec.subnetSelectorTerms") {
			class.Status.Subnets = nil
		}
	}
	b.classes.put(ref.Kind, ref.Name, class)
	for name, pool := range b.pools {
		if named := pool.Spec.Template.Spec.NodeClassRef; named != nil && *named == ref && nodespec.MaxImpact(changes) >= nodespec.ImpactNewNodes {
			b.pools[name] = pool.DeepCopy() // a clone of the builder may share it
			b.pools[name].Status.Conditions = nil
		}
	}
}
