package nodespec

import (
	"cmp"
	"slices"
	"strconv"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/decode"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/lint"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/suggest"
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

// checkDocument decodes a document without the values that are not known yet,
// and has judge look at what did decode.
func checkDocument[T any](doc document.Document, options decode.Options, judge func(*T) (field.ErrorList, []Warning)) (*T, Report, decode.Result) {
	value := new(T)
	options.OmitUnknown = true
	decoded := decode.Into(value, doc, options)
	report := Report{Errors: findingsOf(decoded.Faults...), Warnings: unknownFields(decoded)}
	if len(decoded.Faults) > lint.Most {
		return value, report, decoded
	}
	errs, warnings := judge(value)
	placed := newPlacer(plan.For[T](), doc, decoded).place(errs, warnings)
	return value, Report{byLine(report.Errors, placed.Errors), byLine(report.Warnings, placed.Warnings)}, decoded
}

func byLine(decoded, judged Findings) Findings {
	all := append(decoded, judged...).capped()
	slices.SortStableFunc(all, func(a, b Finding) int { return cmp.Compare(a.Line, b.Line) })
	return all
}

// placer turns what the rules found in a value into findings in its document.
type placer struct {
	t              *plan.Type
	holes, secrets decode.Places
	locator        decode.Locator
}

func newPlacer(t *plan.Type, doc document.Document, decoded decode.Result) *placer {
	return &placer{t, decoded.Holes, decoded.Secrets, decode.Locator{Document: doc}}
}

// place leaves out the findings that read a value which is not there, words
// those that read a secret without it, and gives the rest their lines.
func (p *placer) place(errs field.ErrorList, warnings []Warning) (report Report) {
	for i := 0; i < len(errs) && len(report.Errors) <= lint.Most; i++ {
		if !p.mayBeGiven(errs[i]) {
			report.Errors = p.add(report.Errors, errs[i].Origin, findingOf(errs[i]))
		}
	}
	for i := 0; i < len(warnings) && len(report.Warnings) <= lint.Most; i++ {
		w := warnings[i]
		report.Warnings = p.add(report.Warnings, w.Code, Finding{Path: w.Path, Code: w.Code, Message: w.Message})
	}
	return Report{report.Errors.capped(), report.Warnings.capped()}
}

// mayBeGiven is true of a missing value beside one that is left out, if the rule has no
// name and so does not tell what it read. A user's model may ask for one of the two.
func (p *placer) mayBeGiven(err *field.Error) bool {
	if p.holes == nil || err.Origin != "" || err.Type != field.ErrorTypeRequired {
		return false
	}
	place := rules.Identify(p.t, "", err.Field).Place
	return p.holes.Touch(place[:max(len(place)-1, 0)])
}

func (p *placer) add(findings Findings, rule string, f Finding) Findings {
	id := rules.Identify(p.t, rule, f.Path)
	reads := func(places decode.Places) bool {
		return places.Cover(id.Place) || slices.ContainsFunc(id.Reads, func(path fieldpath.Path) bool { return places.Cover(path) || places.Touch(path) })
	}
	if reads(p.holes) {
		return findings
	}
	if reads(p.secrets) || p.secrets.Touch(id.Place) {
		f.Message = "a value that is hidden, since it is marked as sensitive, breaks the rule " + strconv.Quote(rule)
		if code, err := ParseWarningCode(f.Code); err == nil {
			f.Message = code.Summary + " The value is hidden, since it is marked as sensitive"
		} else if rule == "" {
			f.Message = "this is refused, and the reason is hidden, since it may show a value that is marked as sensitive"
		}
	}
	var n *document.Node
	if n, f.Line = p.locator.Find(id.Place); n != nil && f.Code == "" {
		f.Message += suggest.Placeholder(n.Key, n.Text)
	}
	return append(findings, f)
}

// unplaced words errors and then warnings, up to the most that are listed.
func unplaced(errs field.ErrorList, warnings []Warning) Findings {
	found := NewFindings(errs[:min(len(errs), lint.Most+1)])
	for _, w := range warnings {
		found = append(found, Finding{Path: w.Path, Code: w.Code, Message: w.Message})
	}
	return found.capped()
}
