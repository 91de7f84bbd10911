package nodespec

import (
	"slices"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/lint"
	"github.com/nodespec/nodespec/internal/result"
	"github.com/nodespec/nodespec/internal/rules"
)

// Finding is an error or a warning at its place in a document.
//
//	Path    string // the JSON path of the value, or "" for the document as a whole
//	Code    string // the Warning's code, and "" for an error
//	Message string // names the value, the rule and the way out; holds no secret
//	Line    int    // from 1 at the start of the file, and 0 if not known
//	Rule    string // the rule that an error breaks, such as "required" or "unknown-field"
//	Layer   string // the layer whose document has Path and Line, or ""
//	Type    field.ErrorType // that of the field.Error which it words, or ""
//
// Its Severity method tells an error from a warning, whose rule is its Code. Its
// String is "path: message (code)", on one line that is safe to print.
type Finding = result.Finding

// Severity is the text "error" or "warning".
type Severity = result.Severity

// The severities of a [Finding].
const (
	SeverityError   = result.SeverityError
	SeverityWarning = result.SeverityWarning
)

// FileFinding is a finding and the name of its file.
type FileFinding struct {
	// File is the file's name.
	File string `json:"file"`
	Finding
}

// String returns "file:line: path: message (code)", without the line if it is not known.
func (f FileFinding) String() string {
	place := printable(f.File)
	if f.Line > 0 {
		place += ":" + strconv.Itoa(f.Line)
	}
	return place + ": " + f.Finding.String()
}

// Findings is a list of findings. [errors.As] finds one in every error of this
// module that is about the content of a document or a model.
type Findings []Finding

// NewFindings words field errors as [Check] does. They have no lines.
func NewFindings(errs field.ErrorList) Findings {
	var findings Findings
	for _, err := range errs {
		findings = append(findings, findingOf(err))
	}
	return findings
}

func findingOf(err *field.Error) Finding { return rules.Finding(err) }

// With returns the findings of one severity.
func (fs Findings) With(severity Severity) Findings {
	var chosen Findings
	for _, f := range fs {
		if f.Severity() == severity {
			chosen = append(chosen, f)
		}
	}
	return chosen
}

// ErrorList returns the errors as field errors, each with its rule as its Origin.
// It leaves out the warnings, and the lines and layers.
func (fs Findings) ErrorList() field.ErrorList {
	var errs field.ErrorList
	for _, f := range fs.With(SeverityError) {
		errs = append(errs, rules.FieldError(f))
	}
	return errs
}

// Status returns the errors as an API server refuses an invalid object: with the
// code 422, and a cause for each. Without an error it is a success, with the code 200.
func (fs Findings) Status() metav1.Status {
	status := metav1.Status{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Status"}, Status: metav1.StatusSuccess, Code: 200}
	errs := fs.With(SeverityError)
	if errs == nil {
		return status
	}
	status.Status, status.Code, status.Reason = metav1.StatusFailure, 422, metav1.StatusReasonInvalid
	status.Message, status.Details = errs.Error(), &metav1.StatusDetails{}
	for _, f := range errs {
		cause := metav1.StatusCause{Type: metav1.CauseType(rules.FieldError(f).Type), Message: f.Message, Field: f.Path}
		status.Details.Causes = append(status.Details.Causes, cause)
	}
	return status
}

// Error returns one line for each finding, which starts with its layer and its line if it has them.
func (fs Findings) Error() string {
	lines := make([]string, len(fs))
	for i, f := range fs {
		if lines[i] = f.String(); f.Line > 0 {
			lines[i] = "line " + strconv.Itoa(f.Line) + ": " + lines[i]
		}
		if f.Layer != "" {
			lines[i] = printable(f.Layer) + ": " + lines[i]
		}
	}
	return strings.Join(lines, "\n")
}

func findingsOf(faults ...document.Fault) Findings { return Findings(slices.Clone(faults)).capped() }

// capped returns at most 10,000 findings, and then one that says that there are more.
func (fs Findings) capped() Findings { return lint.Capped(fs) }

func printable(text string) string { return result.Printable(text) }
