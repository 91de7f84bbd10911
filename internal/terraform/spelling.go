package terraform

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
)

// Spell returns one of a model's paths as Terraform spells it, from the attribute that holds the model.
func (r *Resource) Spell(model *plan.Type, path string) string {
	if attribute, ok := r.moved(path); ok {
		return attribute
	}
	for field, attribute := range r.Moved { // none lies within another
		if fieldpath.Within(path, field) {
			steps, _ := fieldpath.Parse(model, field)
			return r.spellMoved(steps.TypeIn(model), r.Items[field], attribute, path[len(field):])
		}
	}
	return r.spellBelow(model, "", path)
}

// spellMoved spells the rest of a path, below a field that has moved to an attribute.
func (r *Resource) spellMoved(t *plan.Type, items *Resource, attribute, rest string) string {
	if items == nil || rest[0] != '[' {
		return r.spellBelow(t, attribute, rest)
	}
	item, rest := cutBrackets(rest)
	return fieldpath.Join(attribute+items.spellItem(t.Elem, item), items.Spell(t.Elem, strings.TrimPrefix(rest, ".")))
}

// spellBelow spells the rest of a path, below a t that is at spelled.
func (r *Resource) spellBelow(t *plan.Type, spelled, path string) string {
	for path != "" {
		switch t = t.Deref(); {
		case t.Kind == plan.Struct:
			name, rest := cutName(strings.TrimPrefix(path, "."))
			f := t.Field(name)
			if f == nil {
				return fieldpath.Join(spelled, strings.TrimPrefix(path, "."))
			}
			spelled, path, t = fieldpath.Join(spelled, r.Name(name)), rest, f.Type
			if r.isBlock(t) && path != "" {
				spelled += "[0]"
			}
		case t.Kind == plan.List && path[0] == '[':
			var item string
			item, path = cutBrackets(path)
			spelled, t = spelled+r.spellItem(t.Elem.Deref(), item), t.Elem
		case t.Kind == plan.Map && t.Elem.Deref().Kind != plan.Struct && path[0] == '[' && !strings.HasPrefix(path, `["`):
			return spelled + "[" + strconv.Quote(strings.TrimSuffix(path[1:], "]")) + "]"
		default:
			return spelled + path
		}
	}
	return spelled
}

// spellValue returns the JSON of a t with the attributes' names in place of ours.
func (r *Resource) spellValue(t *plan.Type, value span) []byte {
	var parts [][]byte
	switch t = t.Deref(); {
	case value.startsWith('{') && t.Kind == plan.Struct:
		for key, member := range value.members() {
			name, text := key.text, member.text
			if f := t.Field(key.String()); f != nil {
				name, text = []byte(strconv.Quote(r.Name(f.Name))), r.spellValue(f.Type, member)
			}
			parts = append(parts, fmt.Appendf(nil, "%s:%s", name, text))
		}
		return fmt.Appendf(nil, "{%s}", bytes.Join(parts, []byte(",")))
	case value.startsWith('['):
		if t.Kind == plan.List { // else it is the items of one key
			t = t.Elem
		}
		for item := range value.items() {
			parts = append(parts, r.spellValue(t, item))
		}
		return fmt.Appendf(nil, "[%s]", bytes.Join(parts, []byte(",")))
	}
	return value.text
}

// isBlock reports whether Terraform writes the type as a list of one.
func (r *Resource) isBlock(t *plan.Type) bool { return !r.Framework && t.Deref().Kind == plan.Struct }

// moved returns the attribute of a field that has moved. An object whose
// fields have moved goes by the first of them, in reverse order of their names.
func (r *Resource) moved(path string) (string, bool) {
	for _, field := range slices.Backward(slices.Sorted(maps.Keys(r.Moved))) {
		if path != "" && fieldpath.Within(field, path) {
			return r.Moved[field], true
		}
	}
	return "", false
}

// spellItem renames the first key in a step such as [tagKey=team]. No provider's list has a second one of two words.
func (r *Resource) spellItem(item *plan.Type, brackets string) string {
	if key, rest, ok := strings.Cut(brackets[1:], "="); ok && item.Field(key) != nil {
		return "[" + r.Name(key) + "=" + rest
	}
	return brackets
}
