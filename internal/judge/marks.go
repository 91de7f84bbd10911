package judge

import (
	"slices"
	"strconv"
	"strings"

	"github.com/nodespec/nodespec/internal/decode"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/result"
)

// Knows reports whether all is known at and below a path.
func (d *Document) Knows(path string) bool {
	switch {
	case d.Model == nil:
		return !d.holds(path, document.Unknown)
	case d.decoded.Holes == nil:
		return true
	}
	return !touches(d.decoded.Holes, d.Model.Type, path)
}

// Hides reports whether a value at or below a path is marked as secret.
func (d *Document) Hides(path string) bool {
	switch {
	case d.Model == nil:
		return d.holds(path, document.Secret)
	case d.decoded.Secrets == nil:
		return false
	}
	return touches(d.decoded.Secrets, d.Model.Type, path)
}

func touches(places decode.Places, t *plan.Type, path string) bool {
	place, err := fieldpath.Parse(t, path)
	isPlace := err == nil || path == "" // a field that the model lacks holds nothing
	return places.Cover(place) || isPlace && places.Touch(place)
}

// holds looks for a mark in a document that has no model. Where the path leads
// nowhere, all that is below its last step counts.
func (d *Document) holds(path string, mark document.Marks) bool {
	if !d.hasMarks {
		return false
	}
	n := d.Tree().Root
	for _, step := range strings.FieldsFunc(path, func(r rune) bool { return r == '.' || r == '[' || r == ']' }) {
		inner := n.Member(step)
		if i, err := strconv.Atoi(step); err == nil && n.Is(document.List) && 0 <= i && i < len(n.Items) {
			inner = &n.Items[i]
		}
		if inner == nil || n.Has(mark) {
			break
		}
		n = inner
	}
	return n.Holds(mark)
}

// Spell returns findings with their paths as they are shown.
func (d *Document) Spell(findings []result.Finding) []result.Finding {
	findings = slices.Clone(findings)
	if d.Spelling == nil || findings == nil {
		return findings
	}
	locator := decode.Locator{Document: d.Tree()}
	for i, f := range findings {
		findings[i].Path = d.Spelling.SpellFinding(d.Type(), withoutSecretKey(d.Type(), &locator, f.Path))
	}
	return findings
}

// Type returns the type of the document's model, or nil.
func (d *Document) Type() *plan.Type {
	if d.Model == nil {
		return nil
	}
	return d.Model.Type
}

// withoutSecretKey cuts a path before a key of a map that is secret as a whole.
func withoutSecretKey(model *plan.Type, locator *decode.Locator, text string) string {
	if model == nil || !strings.Contains(text, "[") {
		return text
	}
	path, _ := fieldpath.Parse(model, text) // as far as it goes
	for i, step := range path {
		if n, _ := locator.Find(path[:i]); step.Kind == fieldpath.KeyStep && n != nil && n.Has(document.Secret) {
			return path[:i].Plain()
		}
	}
	return text
}
