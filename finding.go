package nodespec

import (
	"slices"
	"strconv"
	"strings"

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
//
// Its String is "path: message (code)", on one line that is safe to print.
type Finding = result.Finding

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

// Findings is the error that [Split], [Decode] and [DecodeLayer] return. Get
// it with [errors.As].
type Findings []Finding

// NewFindings words field errors as [Check] does. They have no lines.
func NewFindings(errs field.ErrorList) Findings {
	var findings Findings
	for _, err := range errs {
		findings = append(findings, findingOf(err))
	}
	return findings
}

func findingOf(err *field.Error) Finding {
	return Finding{Path: strings.TrimPrefix(err.Field, (*field.Path)(nil).String()), Message: rules.Message(err), Rule: err.Origin}
}

// Error returns one line for each finding.
func (fs Findings) Error() string {
	lines := make([]string, len(fs))
	for i, f := range fs {
		if lines[i] = f.String(); f.Line > 0 {
			lines[i] = "line " + strconv.Itoa(f.Line) + ": " + lines[i]
		}
	}
	return strings.Join(lines, "\n")
}

func findingsOf(faults ...document.Fault) Findings { return Findings(slices.Clone(faults)).capped() }

// capped returns at most 10,000 findings, and then one that says that there are more.
func (fs Findings) capped() Findings {
	if len(fs) <= lint.Most {
		return fs
	}
	last := fs[lint.Most]
	return append(fs[:lint.Most:lint.Most], Finding{Code: last.Code, Line: last.Line, Message: "more than 10000 findings; the rest are not listed"})
}

func printable(text string) string { return result.Printable(text) }
