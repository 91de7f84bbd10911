package nodespec

import (
	"cmp"
	"slices"

	"github.com/nodespec/nodespec/internal/decode"
	"github.com/nodespec/nodespec/internal/fieldpath"
)

// Report is all that [Check] found in a document, in the order of its lines.
type Report struct {
	// Errors are the faults of decoding and of validation.
	Errors Findings `json:"errors,omitempty"`
	// Warnings are what Lint found.
	Warnings Findings `json:"warnings,omitempty"`
}

// Valid reports whether there is no error.
func (r Report) Valid() bool { return len(r.Errors) == 0 }

// Check reads a document as the model T: it decodes, validates what did decode,
// lints, and gives every finding its line. A value that did not decode, or is
// not known until Pulumi runs, causes no further finding. After 10,000 findings
// a last one says that there are more.
func Check[T any, M Model[T], S Source](source S) Report {
	return CheckUpdate[T, M](source, nil)
}

// CheckUpdate is [Check] for a document that replaces old. With a nil old it is
// Check.
func CheckUpdate[T any, M Model[T], S Source](source S, old *T) Report {
	doc, findings := open(source, false)
	if findings != nil {
		return Report{Errors: findings}
	}
	value := new(T)
	decoded := decode.Into(value, doc, decode.Options{Unknown: decode.Omit})
	report := Report{Errors: findingsOf(decoded.Faults...)}
	if len(decoded.Faults) > decode.MaxFaults {
		return report
	}
	found := judge(M(value), old)
	if found == nil {
		return report
	}
	if len(found) > decode.MaxFaults { // errors come first, so the verdict stays
		rest := Finding{Code: found[decode.MaxFaults].Code, Message: decode.TooManyFaults}
		found = append(found[:decode.MaxFaults], rest)
	}
	// Only now are lines needed. The second pass also fills the holes: a
	// finding that does not stand both with and without them hangs on one.
	filled := new(T)
	lines := decode.Into(filled, doc, decode.Options{Unknown: decode.Pretend, Lines: true}).Lines
	stands := map[Finding]bool{}
	if decoded.Holes != nil {
		for _, f := range judge(M(filled), old) {
			_, inHole := nearest(decoded.Holes, f.Path)
			stands[f] = !inHole
		}
	}
	for _, f := range found {
		if decoded.Holes != nil && !stands[f] && f.Message != decode.TooManyFaults {
			continue
		}
		if f.Line, _ = nearest(lines, f.Path); f.Code == "" {
			report.Errors = append(report.Errors, f)
		} else {
			report.Warnings = append(report.Warnings, f)
		}
	}
	byLine := func(a, b Finding) int { return cmp.Compare(a.Line, b.Line) }
	slices.SortStableFunc(report.Errors, byLine)
	slices.SortStableFunc(report.Warnings, byLine)
	return report
}

func judge[T any, M Model[T]](model M, old *T) Findings {
	findings := NewFindings(model.ValidateUpdate(old))
	for _, w := range model.Lint() {
		findings = append(findings, Finding{Path: w.Path, Code: w.Code, Message: w.Message})
	}
	return findings
}

// nearest returns the entry for a path, or for the closest place above it.
func nearest[V any](byPath map[string]V, path string) (value V, ok bool) {
	for more := true; more && !ok; path, more = fieldpath.Parent(path) {
		value, ok = byPath[path]
	}
	return value, ok
}
