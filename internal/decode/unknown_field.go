package decode

import (
	"slices"
	"strconv"
	"strings"

	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/lint"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/suggest"
)

// unknownField reports a key that the struct has no field for. It returns the
// field that was likely meant, or nil.
func (d *decoder) unknownField(t *plan.Type, holder *plan.Field, member *document.Node) *plan.Field {
	faults := &d.Faults
	if d.AllowExtra && member.Key != "$patch" && !strings.ContainsAny(member.Key, ":=") { // no release has such a field
		faults = &d.Extra
	}
	if len(*faults) > lint.Most {
		return nil
	}
	name := member.Key
	var advice string
	var meant *plan.Field
	if end := strings.IndexAny(name, ":="); end > 0 {
		// The rest is a value, and may be a secret.
		name, advice, meant = name[:end], `write ": " between a key and its value`, t.Field(name[:end])
	} else {
		advice, meant = d.advise(t, holder, name)
	}
	path := append(d.path, fieldpath.Step{Name: name}).Plain()
	*faults = append(*faults, document.Fault{Path: path, Message: "unknown field; " + advice, Line: member.KeyLine, Rule: document.RuleUnknownField})
	return meant
}

func (d *decoder) advise(t *plan.Type, holder *plan.Field, name string) (advice string, meant *plan.Field) {
	known := t.FieldNames()
	place := d.placeOf(name)
	switch nearest := suggest.Nearest(name, known); {
	case holder.Retired[name] != "":
		return holder.Retired[name], nil
	case name == "$patch":
		return "$patch: delete works only in an override, on an item of a list that merges by key", nil
	case nearest != "" && (place == "" || suggest.Respelled(name, known) != ""):
		return "did you mean " + strconv.Quote(nearest) + "?", t.Field(nearest)
	case place != "":
		return "it belongs at " + place, nil
	case len(known) == 0:
		return "this object has no fields", nil
	}
	return "the fields here are " + strings.Join(known, ", "), nil
}

// placeOf returns the path of the field with this name that is fewest steps
// away from the current place, or "".
func (d *decoder) placeOf(name string) string {
	if d.places == nil {
		d.places = map[string][]string{}
		d.listPlaces(d.root, "", nil)
	}
	var here []string
	for _, step := range d.path {
		if step.Kind == fieldpath.FieldStep {
			here = append(here, step.Name)
		}
	}
	best, shortest := "", 0
	for _, place := range d.places[name] {
		there, shared := strings.Split(strings.ReplaceAll(place, "[]", ""), "."), 0
		for shared < min(len(here), len(there)) && here[shared] == there[shared] {
			shared++
		}
		if steps := len(there) - 2*shared; best == "" || steps < shortest {
			best, shortest = place, steps
		}
	}
	return best
}

func (d *decoder) listPlaces(t *plan.Type, prefix string, above []*plan.Type) {
	for ; t.Kind == plan.Pointer || t.Kind == plan.List; t = t.Elem {
		if t.Kind == plan.List {
			prefix += "[]"
		}
	}
	if slices.Contains(above, t) {
		return
	}
	for _, f := range t.Fields {
		if place := strings.TrimPrefix(prefix+"."+f.Name, "."); !f.Server && !f.Rest {
			d.places[f.Name] = append(d.places[f.Name], place)
			d.listPlaces(f.Type, place, append(above, t))
		}
	}
}

// UnknownFields returns a warning for each unknown field that was allowed.
func (r Result) UnknownFields() []document.Fault {
	warnings := lint.Capped(slices.Clone(r.Extra))
	for i := range warnings {
		warnings[i].Code, warnings[i].Rule = document.RuleUnknownField, ""
	}
	return warnings
}
