package nodespec

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/rules"
)

// ValidateLabels checks keys and values by Kubernetes's rules for labels. The
// errors stand below path, in the order of the keys.
func ValidateLabels(labels map[string]string, path *field.Path) field.ErrorList {
	return rules.Labels(labels, path)
}
