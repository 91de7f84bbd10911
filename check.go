package nodespec

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/decode"
	"github.com/nodespec/nodespec/internal/document"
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
	_, report, _ := checkDocument(doc, decode.Options{}, func(value *T) (field.ErrorList, []Warning) {
		return M(value).ValidateUpdate(old), M(value).Lint()
	})
	return report
}

// checkDocument also returns the value, without what is not known.
func checkDocument[T any](doc document.Document, options decode.Options, judge func(*T) (field.ErrorList, []Warning)) (*T, Report, decode.Result) {
	value := new(T)
	options.Unknown = decode.Omit
	decoded := decode.Into(value, doc, options)
	report := Report{Errors: findingsOf(decoded.Faults...)}
	if len(decoded.Faults) > decode.MaxFaults {
		return value, report, decoded
	}
	found := capped(judge(value))
	if found == nil {
		return value, report, decoded
	}
	// Only now are lines needed. The second pass also fills the holes: a
	// finding that does not stand both with and without them hangs on one.
	filled := new(T)
	lines := decode.Into(filled, doc, decode.Options{Unknown: decode.Pretend, Lines: true}).Lines
	stands := map[Finding]bool{}
	if decoded.Holes != nil {
		for _, f := range capped(judge(filled)) {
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
	return value, report, decoded
}

// capped words errors and warnings, up to the most that are listed. Errors come
// first, so the verdict stays.
func capped(errs field.ErrorList, warnings []Warning) Findings {
	const most = decode.MaxFaults + 1
	found := NewFindings(errs[:min(len(errs), most)])
	for _, w := range warnings[:min(len(warnings), most-len(found))] {
		found = append(found, Finding{Path: w.Path, Code: w.Code, Message: w.Message})
	}
	if len(found) == most {
		found[most-1] = Finding{Code: found[most-1].Code, Message: decode.TooManyFaults}
	}
	return found
}

// nearest returns the entry for a path, or for the closest place above it.
func nearest[V any](byPath map[string]V, path string) (value V, ok bool) {
	for more := true; more && !ok; path, more = fieldpath.Parent(path) {
		value, ok = byPath[path]
	}
	return value, ok
}
