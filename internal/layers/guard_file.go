package layers

import (
	"fmt"

	"github.com/nodespec/nodespec/internal/decode"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/result"
)

// DecodeGuard reads a guard's document. One that would guard nothing is at fault.
func DecodeGuard(doc document.Document) (g Guard, faults []result.Finding) {
	if faults := decode.Into(&g, doc, decode.Options{}).Faults; faults != nil {
		return Guard{}, faults
	}
	if g.bindings() == nil {
		return Guard{}, []result.Finding{{Message: "the guard has no path, and so guards nothing; list some under locked or tightenOnly", Line: doc.Line, Rule: RulePath}}
	}
	for _, list := range doc.Root.Members() {
		for i, item := range list.Items {
			if item.Text == "" {
				faults = append(faults, result.Finding{Path: fmt.Sprintf("%s[%d]", list.Key, i), Message: "a path cannot be empty", Line: item.Line, Rule: RulePath})
			}
		}
	}
	return g, faults
}
