package karpenter

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/lint"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/suggest"
)

type warnings = lint.List

// Lint returns what is accepted but cannot work, or is surely not meant.
func (p *NodePool) Lint() []nodespec.Warning {
	p = rules.OrEmpty(p)
	var w warnings
	if len(p.Name) > 63 {
		w.Add(field.NewPath("metadata", "name"), code.NameTooLong,
			"the name becomes a label of each node, which holds 63 characters, not %d; no node can start", len(p.Name))
	}
	lintOldKubelet(&w, p)
	return append(w, p.Spec.lint(poolPaths)...)
}

// LintAt is [NodePool.Lint] for a spec alone. The warnings stand below path.
func (s *NodePoolSpec) LintAt(path *field.Path) []nodespec.Warning {
	return rules.OrEmpty(s).lint(pathsUnder(path))
}

func (s *NodePoolSpec) lint(at *specPaths) warnings {
	var w warnings
	s.Template.lintLabels(&w, at)
	lintClassReference(&w, rules.OrEmpty(s.Template.Spec.NodeClassRef), at)
	for _, err := range rules.Annotations(s.Template.Metadata.Annotations, nil) {
		w.Add(at.annotations, code.InvalidAnnotation, "%s; no node can start", rules.Message(err))
	}
	if life, err := cmp.Or(s.Template.Spec.ExpireAfter, defaultExpireAfter).Parse(); err == nil && life == 0 {
		w.Add(at.spec.Child("template", "spec", "expireAfter"), code.ExpiresAtOnce, "each node expires as it starts; for no expiry write Never")
	}
	lintTaints(&w, s.Template.Spec.Taints, at)
	lintBudgets(&w, s.budgets(), at.budgets)
	for _, name := range sortedKeys(s.Limits) {
		if !w.Full() {
			lintLimit(&w, name, s.Limits[name], at)
		}
	}
	s.lintSpareNode(&w, at)
	return w
}

// lintTaints warns of a taint that a driver removes. Karpenter takes it to stay, and launches no node for a pod that does not tolerate it.
func lintTaints(w *warnings, taints []nodespec.Taint, at *specPaths) {
	for i, taint := range taints {
		if strings.HasSuffix(taint.Key, "/agent-not-ready") && !w.Full() {
			w.Add(at.taints.Index(i).Child("key"), code.StartupTaint, "%s: a driver removes this taint once it runs, but here pods stay pending for it, "+
				"and a toleration would let them start too early; move it to startupTaints", suggest.Quote(taint.Key))
		}
	}
}

// lintSpareNode warns of a static pool that cannot start a replacement, which comes before the old node goes.
func (s *NodePoolSpec) lintSpareNode(w *warnings, at *specPaths) {
	if s.Replicas == nil || *s.Replicas <= 0 {
		return
	}
	limit, err := s.Limits["nodes"].Parse()
	if err != nil || limit.Sign() < 0 || limit.CmpInt64(*s.Replicas) > 0 {
		return
	}
	w.Add(at.limits.Key("nodes"), code.LimitTooLow, "a limit of %d nodes leaves no room beside %d replicas for a replacement, so a drifted node is never replaced; "+
		"make it at least %d", limit.Value(), *s.Replicas, *s.Replicas+1)
}

// lintClassReference warns of a group and a kind that are not of one cloud. Other
// clouds may have a kind of Auto Mode's plain name.
func lintClassReference(w *warnings, ref *NodeClassReference, at *specPaths) {
	const ignored = "%s: the node class of %s is %s in the group %s, and Karpenter passes over a pool that names another"
	if ref.Group == "" || ref.Kind == "" || strings.Contains(ref.Group, "/") {
		return // those are errors
	}
	for _, c := range clouds {
		switch {
		case ref.Group == c.domain && ref.Kind != c.class:
			w.Add(at.nodeClassRef.Child("kind"), code.Contradiction, ignored, suggest.Quote(ref.Kind), c.title, c.class, c.domain)
		case ref.Kind == c.class && c != autoModeCloud && cloudOf(ref.Group) == nil:
			w.Add(at.nodeClassRef.Child("group"), code.Contradiction, ignored, suggest.Quote(ref.Group), c.title, c.class, c.domain)
		}
	}
}

var commonResources = []string{"cpu", "memory", "nodes", "pods", "ephemeral-storage"}

func lintLimit(w *warnings, name string, limit nodespec.Quantity, at *specPaths) {
	switch {
	case slices.Contains(commonResources, name):
	case name == "weight" || name == "replicas":
		w.Add(at.limits.Key(name), code.UnknownResource, "no node has the resource %s, so this has no effect; indent it less, as %s", name, at.spec.Child(name))
	default:
		if meant := suggest.Nearest(name, commonResources); meant != "" {
			w.Add(at.limits.Key(name), code.UnknownResource, "no node has the resource %s, so this limits nothing; did you mean %q?", suggest.Quote(name), meant)
		}
	}
	quantity, err := limit.Parse()
	if err != nil || quantity.IsZero() {
		return
	}
	const leastBytes, mostCores = 256 << 20, 10_000_000
	switch amount, text := quantity.AsApproximateFloat64(), string(limit); {
	case amount < 0:
		w.Add(at.limits.Key(name), code.NegativeLimit, "%s: no node can start under a negative limit", suggest.Quote(text))
	case (name == "memory" || name == "ephemeral-storage") && (amount < leastBytes || strings.HasSuffix(text, "m")):
		w.Add(at.limits.Key(name), code.SuspectUnit, "%s is %g bytes of %s for the whole pool; write a unit such as Gi", suggest.Quote(text), amount, name)
	case name == "cpu" && (amount < 1 || amount > mostCores || strings.HasSuffix(text, "i")):
		w.Add(at.limits.Key(name), code.SuspectUnit, "%s is %g cores for the whole pool; write a plain number of cores", suggest.Quote(text), amount)
	}
}
