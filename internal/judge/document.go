// Package judge decodes a document once, validates it, and gives each finding its
// place. It leaves out what read a value that is not known, and hides what read a
// secret. It also compares two documents that it has judged.
package judge

import (
	"cmp"
	"slices"

	"github.com/nodespec/nodespec/internal/decode"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/lint"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/result"
)

// Spelling writes a model's paths as the tool that holds a document does.
type Spelling interface {
	SpellFinding(model *plan.Type, path string) string
}

// Document is the verdict on one document alone. It keeps no tree, which would take
// ten times the room of the text.
type Document struct {
	// Model is nil if the document has no kind.
	Model *Model
	// Tree gives the document again.
	Tree func() document.Document
	// Line is where it starts.
	Line int
	// Spelling is nil if paths are shown as the model has them.
	Spelling Spelling
	// Value is as much as did decode, and is known.
	Value any

	errors, warnings []result.Finding
	notes            []result.Finding // the dialect's, in its own spelling
	decoded          decode.Result
	hasMarks         bool
}

// Judge takes the document's tree. With a model it is judged as an update of old, which may be nil.
func (d *Document) Judge(doc document.Document, old any) {
	d.notes, d.hasMarks = doc.Notes, doc.NotKnown != "" && doc.Root.Holds(document.Unknown|document.Secret)
	if d.Model == nil {
		return
	}
	d.Value, d.decoded = d.Model.decode(doc, decode.Options{OmitUnknown: true})
	d.errors, d.warnings = lint.Capped(slices.Clone(d.decoded.Faults)), d.decoded.UnknownFields()
	if len(d.decoded.Faults) > lint.Most {
		return
	}
	p := placer{Document: d, locator: &decode.Locator{Document: doc}}
	d.errors = byLine(d.errors, p.errors(d.Model.validateUpdate(d.Value, old)))
	d.warnings = byLine(d.warnings, p.warnings(d.Model.lint(d.Value)))
}

// Refuse gives the document errors that no model has found.
func (d *Document) Refuse(faults ...result.Finding) { d.errors = append(d.errors, faults...) }

// Valid reports whether the document alone has no error.
func (d *Document) Valid() bool { return d.errors == nil && !slices.ContainsFunc(d.notes, isError) }

// Faults returns why the document does not decode, as it is shown, or nil.
func (d *Document) Faults() []result.Finding { return d.Spell(lint.Capped(d.decoded.Faults)) }

// Report returns the document's findings as they are shown, with those between it and
// others. Unless old is nil, it is judged as an update of that.
func (d *Document) Report(old *Document, between []result.Finding) (errs, warnings []result.Finding) {
	errs = d.errors
	if old != nil && len(d.decoded.Faults) <= lint.Most {
		errs = byLine(d.decoded.Faults, (&placer{Document: d}).errors(d.Model.validateUpdate(d.Value, old.Value)))
	}
	return Split(append(d.Spell(slices.Concat(errs, d.warnings, between)), d.notes...))
}

// Split sorts findings into errors and warnings, each in the order of their lines.
func Split(findings []result.Finding) (errs, warnings []result.Finding) {
	for _, f := range findings {
		if isError(f) {
			errs = append(errs, f)
		} else {
			warnings = append(warnings, f)
		}
	}
	return byLine(errs, nil), byLine(warnings, nil)
}

func isError(f result.Finding) bool { return f.Code == "" }

func byLine(some, more []result.Finding) []result.Finding {
	all := lint.Capped(slices.Concat(some, more))
	slices.SortStableFunc(all, func(a, b result.Finding) int { return cmp.Compare(a.Line, b.Line) })
	return all
}
