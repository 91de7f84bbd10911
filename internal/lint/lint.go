// Package lint collects warnings.
package lint

import (
	"fmt"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/result"
)

// Most is the most errors, and the most warnings, that are listed for one
// document. A list holds one more, which shows that it was cut.
const Most = 10_000

// List is the warnings so far.
type List []result.Warning

// Full reports whether Add has stopped. A lint that loops over a user's list stops there too.
func (l *List) Full() bool { return len(*l) > Most }

// Add appends a warning. A nil path stands for the value as a whole.
func (l *List) Add(path *field.Path, code, format string, args ...any) {
	if l.Full() {
		return
	}
	w := result.Warning{Code: code, Message: fmt.Sprintf(format, args...)}
	if path != nil {
		w.Path = path.String()
	}
	*l = append(*l, w)
}

// Capped returns at most Most findings, and then one that says that there are more.
func Capped(findings []result.Finding) []result.Finding {
	if len(findings) <= Most {
		return findings
	}
	last := findings[Most]
	return append(findings[:Most:Most], result.Finding{Code: last.Code, Line: last.Line, Rule: last.Rule, Layer: last.Layer, Message: "more than 10000 findings; the rest are not listed"})
}
