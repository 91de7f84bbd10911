// Package result holds what the verbs give, for the engines and the root alike. The
// root declares each type again as an alias, and its comment lists the fields.
package result

import (
	"strconv"
	"strings"
	"unicode"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Warning is something that the real system accepts, but that is surely not meant.
type Warning struct {
	// Path is the JSON path of the value, spelled as in a field.Error.
	Path string `json:"path"`
	// Code is a stable kebab-case word for the kind of warning.
	Code string `json:"code"`
	// Message is for people, and may be reworded in a later release.
	Message string `json:"message"`
}

// Finding returns the warning as a finding without a line.
func (w Warning) Finding() Finding { return Finding{Path: w.Path, Code: w.Code, Message: w.Message} }

// String returns "path: message (code)".
func (w Warning) String() string { return w.Finding().String() }

// Finding is an error or a warning at its place in a document.
type Finding struct {
	// Path is the JSON path of the value, or "" for the document as a whole.
	Path string `json:"path"`
	// Code is the warning's code, and "" for an error.
	Code string `json:"code,omitempty"`
	// Message names the value, the rule and the way out. It holds no secret.
	Message string `json:"message"`
	// Line counts from 1 at the start of the file, and is 0 if not known.
	Line int `json:"line"`
	// Rule names the rule that an error breaks, such as "required" or "unknown-field".
	Rule string `json:"rule,omitempty"`
	// Layer is the name of the layer whose document has Path and Line, or "".
	Layer string `json:"layer,omitempty"`
	// Type is that of the field.Error which the finding words, or "".
	Type field.ErrorType `json:"-"`
}

// Severity tells an error from a warning.
type Severity string

// The severities.
const (
	SeverityError   Severity = "error"
	SeverityWarning Severity = "warning"
)

// Severity returns SeverityWarning for a finding with a code, and else SeverityError.
func (f Finding) Severity() Severity {
	if f.Code == "" {
		return SeverityError
	}
	return SeverityWarning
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
	return Printable(text)
}

// Printable escapes what a terminal would act on. A path can hold a user's key.
func Printable(text string) string {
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
