package scheduling

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/lint"
	"github.com/nodespec/nodespec/internal/rules"
)

// Lint warns of a namespace, which suggests a limit that the class does not have.
func (c *PriorityClass) Lint() []nodespec.Warning {
	var w lint.List
	if rules.OrEmpty(c).Namespace != "" {
		w.Add(field.NewPath("metadata", "namespace"), code.NoEffect,
			"the server drops the namespace, and the class holds in the whole cluster; limit its use with a ResourceQuota")
	}
	return w
}
