package nodespec

import (
	"strconv"
	"strings"
	"unicode"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/lint"
	"github.com/nodespec/nodespec/internal/rules"
)

// Finding is an error or a warning at its place in a document.
type Finding struct {
	// Path is the JSON path of the value, or "" for the document as a whole.
	Path string `json:"path"`
	// Code is the [Warning]'s code, and "" for an error.
	Code string `json:"code,omitempty"`
	// Message names the value, the rule and the way out. It holds no secret.
	Message string `json:"message"`
	// Line counts from 1 at the start of the file, and is 0 if not known.
	Line int `json:"line"`
}

// String returns "path: message (code)", on one line that is safe to print.
func (f Finding) String() string {
	text := f.Message
	if f.Path != "" {
		text = f.Path + ": " + text
	}
	if f.Code != "" {
		text += " (" + f.Code + ")"
	}
	return printable(text)
}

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
	return Finding{Path: strings.TrimPrefix(err.Field, (*field.Path)(nil).String()), Message: rules.Message(err)}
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

func findingsOf(faults ...document.Fault) Findings {
	var findings Findings
	for _, fault := range faults {
		findings = append(findings, Finding{Path: fault.Path, Message: fault.Message, Line: fault.Line})
	}
	return findings.capped()
}

// capped returns at most 10,000 findings, and then one that says that there are more.
func (fs Findings) capped() Findings {
	if len(fs) <= lint.Most {
		return fs
	}
	last := fs[lint.Most]
	return append(fs[:lint.Most:lint.Most], Finding{Code: last.Code, Line: last.Line, Message: "more than 10000 findings; the rest are not listed"})
}

// printable escapes what a terminal would act on. A path can hold a user's key.
func printable(text string) string {
	var b strings.Builder
	for _, r := range text {
		if unicode.IsPrint(r) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return b.String()
}
