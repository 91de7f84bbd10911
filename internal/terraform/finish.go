package terraform

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/result"
)

const hidden = diff.Hidden

// Finish spells the changes between the two versions, and their warnings, as Terraform
// does. It adds those that only the plan shows. model is nil for a document that has none.
func (c *Change) Finish(model *plan.Type, changes []result.Change, warnings []result.Finding) ([]result.Change, []result.Finding) {
	changed := map[string]bool{}
	for i, change := range changes {
		changes[i].Old, changes[i].New = c.spellValue(model, change.Path, change.Old), c.spellValue(model, change.Path, change.New)
		changes[i].Path = c.spell(model, c.Key, change.Path)
		attribute, _ := cutName(changes[i].Path)
		changed[attribute] = true
	}
	for i, warning := range warnings {
		warnings[i].Path = c.spell(model, c.Key, warning.Path)
	}
	if !c.Before.Exists() || !c.After.Exists() {
		return changes, warnings
	}
	for _, path := range c.changedExtras() { // they may hold secrets
		changes = append(changes, result.Change{Path: path, Old: json.RawMessage(hidden), New: json.RawMessage(hidden), Impact: result.Roll})
		warnings = append(warnings, result.Finding{Path: path, Code: code.NotCompared, Message: "nodespec does not know this attribute, so its change counts as a roll"})
	}
	if result.MaxImpact(changes) < result.Roll {
		changes = append(changes, slices.DeleteFunc(slices.Clone(c.resent), func(change result.Change) bool { return changed[change.Path] })...)
	}
	return append(changes, c.unseen...), append(warnings, c.doubts...)
}

// changedExtras returns the attributes that differ, of those that no field stands for.
func (c *Change) changedExtras() []string {
	values := map[string][2]*document.Node{}
	for side, attributes := range [][]document.Node{c.Before.extra, c.After.extra} {
		for i := range attributes {
			pair := values[attributes[i].Key]
			pair[side] = &attributes[i]
			values[attributes[i].Key] = pair
		}
	}
	maps.DeleteFunc(values, func(_ string, pair [2]*document.Node) bool { return document.Same(pair[0], pair[1]) })
	return slices.Sorted(maps.Keys(values))
}

// resent returns the attributes after whose change Spot's provider rolls. It sends an update for
// whatever differs in Terraform's eyes, also where the meaning is the same, as from 0 to the default.
func (m model) resent(v values) (changes []result.Change) {
	policy := item(member(v.after, "update_policy"), 0)
	isOn := func(name string) bool {
		n := member(policy, name)
		return n != nil && !isZero(n)
	}
	if v.before == nil || !isOn("should_roll") {
		return nil
	}
	conditions := m.RollInputs
	if params := items(member(policy, "conditioned_roll_params")); params != nil {
		conditions = nil
		for _, param := range params {
			conditions = append(conditions, param.Text)
		}
	}
	before := v.before.ByKey()
	for i, attribute := range v.after.Members() {
		name := attribute.Key
		if name == "update_policy" || slices.Contains(m.Ignored, name) || isOn("conditioned_roll") && !slices.Contains(conditions, name) {
			continue
		}
		if old, updated := before[name], &v.after.Items[i]; m.isSent(name) && differs(old, updated) {
			changes = append(changes, result.Change{Path: name, Old: shown(old), New: shown(updated), Impact: result.Roll})
		}
	}
	return changes
}

// field returns the model's field for an attribute, or nil.
func (m model) field(attribute string) *plan.Field {
	if i := slices.IndexFunc(m.Plan.Fields, func(f *plan.Field) bool { return m.Name(f.Name) == attribute }); i >= 0 {
		return m.Plan.Fields[i]
	}
	return nil
}

// isSent is false for an attribute that the provider keeps to itself.
func (m model) isSent(attribute string) bool {
	f := m.field(attribute)
	return f != nil && f.Impact != int(result.None)
}

// shown returns a number or a boolean. A text or a block may hold a secret.
func shown(n *document.Node) json.RawMessage {
	switch {
	case absent(n):
		return nil
	case n.Has(document.Secret) || n.Class != document.Bool && n.Class != document.Number:
		return json.RawMessage(`"(respelled)"`)
	}
	return json.RawMessage(n.Text)
}

// differs reports whether the older SDK sees a change. It takes an empty text or list for null.
func differs(before, after *document.Node) bool {
	switch {
	case absent(after) || after.Has(document.Unknown): // if that is a change, it is one of meaning
		return false
	case absent(before):
		return !isZero(after) || after.Class == document.Bool || after.Class == document.Number
	case after.Is(document.Object):
		old := before.ByKey()
		return slices.ContainsFunc(after.Items, func(member document.Node) bool { return differs(old[member.Key], &member) })
	}
	for i := range min(len(before.Items), len(after.Items)) {
		if differs(&before.Items[i], &after.Items[i]) {
			return true
		}
	}
	return before.Text != after.Text || len(before.Items) != len(after.Items)
}
