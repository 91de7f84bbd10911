package terraform

import (
	"slices"

	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/plan"
)

// fills reports whether the provider may have written a value where the user wrote none.
//
// For such an attribute the older SDK writes its default. If there is none it writes
// null or zero, and the two sides of one change need not agree on which.
func (t *translator) fills(f *plan.Field, n, other *document.Node, at place) bool {
	notSet, hasNotSet := lookUp(t.NotSet, at.attribute)
	byDefault, hasDefault := lookUp(t.Defaults, at.attribute)
	switch {
	case t.Framework || n.Has(document.Unknown):
		return false
	case !n.IsScalar():
		return len(n.Items) == 0 && (!f.Rules.Required || f.Type.Kind != plan.List)
	case hasNotSet && n.Text == notSet:
		return true
	case f.Rules.Required || f.Rules.Needed:
		return false
	case hasDefault && n.Text != byDefault, !hasDefault && !isZero(n):
		return false
	case t.after && t.update && !at.inSet && n.Class == document.Bool && !hasDefault:
		return false // a false where the state has null was written
	case !hasDefault && slices.Contains(t.Fillers, at.attribute):
		return (other == nil || isZero(other)) && (t.update || !t.after || !slices.Contains(t.SendsZero, at.attribute))
	}
	return other == nil && (t.update || at.inSet)
}

// isZero reports whether a value is null, zero, false or empty.
func isZero(n *document.Node) bool {
	switch n.Class {
	case document.Null:
		return !n.Has(document.Unknown)
	case document.Bool:
		return n.Text == "false"
	case document.Number:
		return n.Text == "0"
	}
	return n.Text == "" && len(n.Items) == 0
}
