package v1beta1

import (
	"strings"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/rules"
)

// Diff returns what differs from old. A gang's minCount changes in place. Every
// other change to the spec has [nodespec.ImpactRecreate], even a new order of
// the claims.
func (g *PodGroup) Diff(old *PodGroup) []nodespec.Change {
	return allowResizing(diff.ObjectChanges(old, g, rules.Namespaced))
}

// allowResizing lowers the impact of a count that both sides have. One that
// only one side has is a gang that comes or goes.
func allowResizing(changes []nodespec.Change) []nodespec.Change {
	for i, change := range changes {
		isCount := strings.HasSuffix(change.Path, ".gang.minCount") || strings.HasSuffix(change.Path, ".gang.minGroupCount")
		if isCount && change.Old != nil && change.New != nil {
			changes[i].Impact = nodespec.ImpactInPlace
		}
	}
	return changes
}
