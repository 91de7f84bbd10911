package rules

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/suggest"
)

// HideStraySecret takes the value out of a hand-written rule's error that stands
// at or below a key such as userData. The rules of tags do so themselves.
func HideStraySecret(err *field.Error) *field.Error {
	steps := strings.FieldsFunc(err.Field, func(r rune) bool { return r == '.' || r == '[' || r == ']' })
	if slices.ContainsFunc(steps, suggest.NamesSecret) {
		err.BadValue = field.OmitValueType{}
	}
	return err
}
