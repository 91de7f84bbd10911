package judge

import (
	"slices"

	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/result"
)

// Brought is Report without the findings that old, which may be nil, has too.
// had are those between old and the documents beside it.
func (d *Document) Brought(between []result.Finding, old *Document, had []result.Finding) (errs, warnings []result.Finding) {
	if old == nil {
		return d.Report(nil, between)
	}
	fresh := d.Fresh(slices.Concat(d.errors, d.warnings, between), old, slices.Concat(old.errors, old.warnings, had))
	notes, _ := subtract(d.notes, old.notes, wording, wording)
	return Split(append(d.Spell(fresh), notes...))
}

// Fresh returns those of the document's findings that are not among those of its old
// version. Two are one if the same rule refuses the same value, at any position of a list.
func (d *Document) Fresh(findings []result.Finding, old *Document, had []result.Finding) []result.Finding {
	findings, had = subtract(findings, had, wording, wording) // most are told so, with no tree
	if findings != nil && had != nil && d.Model != nil && old.Model != nil {
		findings, _ = subtract(findings, had, (&placer{Document: d}).identity, (&placer{Document: old}).identity)
	}
	return findings
}

// sameness is equal for two findings that are one.
type sameness struct{ code, rule, path, text string }

func wording(f result.Finding) sameness { return sameness{f.Code, f.Rule, f.Path, f.Message} }

func (p *placer) identity(f result.Finding) sameness {
	id := sameness{code: f.Code, rule: f.Rule, path: f.Path}
	if path, err := fieldpath.Parse(p.Model.Type, f.Path); err == nil {
		if n, _ := p.find(path); n != nil && n.IsScalar() {
			id.text = n.Text
		}
		id.path = slices.DeleteFunc(path, func(s fieldpath.Step) bool { return s.Kind == fieldpath.IndexStep }).Plain()
	}
	return id
}

// subtract pairs off the findings of two lists, and returns what is left of each.
func subtract(a, b []result.Finding, ofA, ofB func(result.Finding) sameness) (onlyA, onlyB []result.Finding) {
	if a == nil || b == nil {
		return a, b
	}
	unpaired := map[sameness]int{}
	for _, f := range b {
		unpaired[ofB(f)]++
	}
	for _, f := range a {
		if id := ofA(f); unpaired[id] > 0 {
			unpaired[id]--
		} else {
			onlyA = append(onlyA, f)
		}
	}
	for _, f := range b {
		if id := ofB(f); unpaired[id] > 0 {
			unpaired[id]--
			onlyB = append(onlyB, f)
		}
	}
	return onlyA, onlyB
}
