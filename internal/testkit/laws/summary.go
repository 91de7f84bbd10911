package laws

import (
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
)

// Summary puts findings in one line for a table test, without their wording:
// "size Invalid, minSize no-effect, image roll".
func Summary(errs field.ErrorList, warnings []nodespec.Warning, changes []nodespec.Change) string {
	var parts []string
	for _, err := range errs {
		parts = append(parts, err.Field+" "+strings.TrimPrefix(string(err.Type), "FieldValue"))
	}
	for _, w := range warnings {
		parts = append(parts, w.Path+" "+w.Code)
	}
	for _, c := range changes {
		parts = append(parts, c.Path+" "+c.Impact.String())
	}
	return strings.Join(parts, ", ")
}
