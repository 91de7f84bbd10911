package karpenter

import (
	"cmp"
	"slices"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/rules"
)

const (
	defaultBudgetNodes BudgetNodes       = "10%"
	defaultExpireAfter nodespec.Duration = "720h"
)

// Default fills in what the API server would, and the apiVersion and kind.
func (p *NodePool) Default() {
	if p == nil {
		return
	}
	p.APIVersion, p.Kind = cmp.Or(p.APIVersion, APIVersion), cmp.Or(p.Kind, "NodePool")
	p.Spec.Default()
	if s := &p.Status; s.Nodes == nil && (s.Resources != nil || s.Conditions != nil || s.NodeClassObservedGeneration != nil) {
		s.Nodes = new(int64(0))
	}
}

// Default fills in what the API server would.
func (s *NodePoolSpec) Default() {
	if s == nil {
		return
	}
	s.Template.Spec.ExpireAfter = s.Template.Spec.expireAfter()
	if s.Disruption == nil {
		s.Disruption = &Disruption{}
	}
	d := s.Disruption
	d.ConsolidateAfter = cmp.Or(d.ConsolidateAfter, "0s")
	d.ConsolidationPolicy = cmp.Or(d.ConsolidationPolicy, ConsolidationPolicyWhenEmptyOrUnderutilized)
	d.Budgets = s.budgets()
	for i := range d.Budgets {
		if lacksNodes(d.Budgets[i]) {
			d.Budgets[i].Nodes = defaultBudgetNodes
		}
	}
}

func lacksNodes(b Budget) bool { return b.Nodes == "" }

// withDefaults returns the pool with its defaults. It shares all that Default does not write to.
func (p *NodePool) withDefaults() *NodePool {
	filled := *rules.OrEmpty(p)
	if d := filled.Spec.Disruption; d != nil {
		if filled.Spec.Disruption = new(*d); slices.ContainsFunc(d.Budgets, lacksNodes) {
			filled.Spec.Disruption.Budgets = slices.Clone(d.Budgets)
		}
	}
	filled.Default()
	return &filled
}

// expireAfter returns the life in force, which may be the cloud's default one.
func (s *NodeClaimTemplateSpec) expireAfter() nodespec.Duration {
	if s.cloud() == autoModeCloud {
		return cmp.Or(s.ExpireAfter, autoModeExpireAfter)
	}
	return cmp.Or(s.ExpireAfter, defaultExpireAfter)
}

// budgets returns the budgets in force, which may be the default one.
func (s *NodePoolSpec) budgets() []Budget {
	if s.Disruption == nil || s.Disruption.Budgets == nil {
		return []Budget{{Nodes: defaultBudgetNodes}}
	}
	return s.Disruption.Budgets
}
