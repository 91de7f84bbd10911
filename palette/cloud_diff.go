package palette

import (
	"slices"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/merge"
	"github.com/nodespec/nodespec/internal/rules"
)

// onNodes are the shared fields that end up on a node or its machine. Palette
// does not say whether their change repaves, so the worse is assumed.
var onNodes = []string{"additionalLabels", "additionalAnnotations", "additionalTags", "taints", "useControlPlaneAsWorker"}

func (c *cloud[T, P]) diff(p, old *T) []nodespec.Change {
	changes := c.changes(c.withoutTaintTimes(p), c.withoutTaintTimes(old))
	for i := range changes {
		switch change := &changes[i]; {
		case change.Path == "skipK8sUpgrade" && c.shared(p).SkipK8sUpgrade == SkipK8sUpgradeEnabled:
			change.Impact = nodespec.ImpactInPlace // only catching up repaves
		case !c.relabelsInPlace && slices.ContainsFunc(onNodes, func(name string) bool { return fieldpath.Within(change.Path, name) }):
			change.Impact = nodespec.ImpactRoll
		}
	}
	if c.impacts != nil {
		c.impacts(rules.OrEmpty(p), rules.OrEmpty(old), changes)
	}
	return changes
}

// changes leaves out those that only write out, or stop writing out, what follows from other values.
func (c *cloud[T, P]) changes(p, old *T) []nodespec.Change {
	written := diff.Changes(old, p)
	if c.complete == nil || written == nil {
		return written
	}
	meant := map[string]bool{}
	for _, change := range diff.Changes(c.completed(old), c.completed(p)) {
		meant[change.Path] = true
	}
	if written = slices.DeleteFunc(written, func(change nodespec.Change) bool { return !meant[change.Path] }); len(written) == 0 {
		return nil
	}
	return written
}

// withoutTaintTimes returns a copy without the times that the API adds to taints.
func (c *cloud[T, P]) withoutTaintTimes(p *T) *T {
	p = merge.Clone(p)
	taints := c.shared(p).Taints
	for i := range taints {
		taints[i].TimeAdded = nil
	}
	return p
}
