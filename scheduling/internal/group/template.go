package group

import (
	"fmt"
	"iter"
	"strings"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/suggest"
)

// Template returns the template from which a PodGroup is to be made, among
// those of the named Workload, or says why none can be made.
func Template[T any](workload, name string, templates iter.Seq2[string, *T]) (*T, error) {
	if workload == "" {
		return nil, nodespec.Findings{{Message: "the Workload has no name yet, and a PodGroup must refer to it by name", Rule: "required"}}
	}
	var known []string
	for other, template := range templates {
		if other == name {
			return template, nil
		}
		known = append(known, suggest.Quote(other))
	}
	if known == nil {
		known = []string{"none"}
	}
	return nil, fmt.Errorf("the Workload %s has no pod group template %s; it has %s",
		suggest.Quote(workload), suggest.Quote(name), strings.Join(known, ", "))
}
