package karpenter

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/lint"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/suggest"
)

type warnings = lint.List[nodespec.Warning]

// Lint returns what is accepted but cannot work, or is surely not meant.
func (p *NodePool) Lint() []nodespec.Warning {
	p = rules.OrEmpty(p)
	var w warnings
	if len(p.Name) > 63 {
		w.Add(field.NewPath("metadata", "name"), "name-too-long",
			"the name becomes a label of each node, which holds 63 characters, not %d; no node can start", len(p.Name))
	}
	return append(w, p.Spec.lint(poolPaths)...)
}

// LintAt is [NodePool.Lint] for a spec alone. The warnings stand below path.
func (s *NodePoolSpec) LintAt(path *field.Path) []nodespec.Warning {
	return rules.OrEmpty(s).lint(pathsUnder(path))
}

func (s *NodePoolSpec) lint(at *specPaths) warnings {
	var w warnings
	s.Template.lintLabels(&w, at)
	for _, err := range rules.Annotations(s.Template.Metadata.Annotations, nil) {
		w.Add(at.annotations, "invalid-annotation", "%s; no node can start", rules.Message(err))
	}
	if life, err := s.Template.Spec.ExpireAfter.Parse(); err == nil && life == 0 {
		w.Add(at.spec.Child("template", "spec", "expireAfter"), "expires-at-once", "each node expires as it starts; for no expiry write Never")
	}
	lintBudgets(&w, s.budgets(), at.budgets)
	for _, name := range slices.Sorted(maps.Keys(s.Limits)) {
		lintLimit(&w, name, s.Limits[name], at.limits.Key(name))
	}
	return w
}

func lintLimit(w *warnings, name string, limit nodespec.Quantity, path *field.Path) {
	resources := []string{"cpu", "memory", "nodes", "pods", "ephemeral-storage"}
	if meant := suggest.Nearest(name, resources); meant != "" && meant != name {
		w.Add(path, "unknown-resource", "no node has the resource %s, so this limits nothing; did you mean %q?", suggest.Quote(name), meant)
	}
	quantity, err := limit.Parse()
	if err != nil || quantity.IsZero() {
		return
	}
	const leastBytes, mostCores = 256 << 20, 10_000_000
	switch amount, shown := quantity.AsApproximateFloat64(), suggest.Quote(string(limit)); {
	case amount < 0:
		w.Add(path, "negative-limit", "%s: no node can start under a negative limit", shown)
	case (name == "memory" || name == "ephemeral-storage") && (amount < leastBytes || strings.HasSuffix(string(limit), "m")):
		w.Add(path, "suspect-unit", "%s is %g bytes of %s for the whole pool; write a unit such as Gi", shown, amount, name)
	case name == "cpu" && (amount < 1 || amount > mostCores || strings.HasSuffix(string(limit), "i")):
		w.Add(path, "suspect-unit", "%s is %g cores for the whole pool; write a plain number of cores", shown, amount)
	}
}
