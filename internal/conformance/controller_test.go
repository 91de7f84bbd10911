package conformance

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/go-logr/logr"
	"go.uber.org/multierr"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clocktesting "k8s.io/utils/clock/testing"
	upstream "sigs.k8s.io/karpenter/pkg/apis/v1"
)

var quiet = logr.NewContext(context.Background(), logr.Discard())

// controllerRefuses says whether Karpenter cannot work with a pool that the server has stored: its types cannot
// decode it, RuntimeValidate fails, or a schedule does not parse.
func controllerRefuses(stored object) bool {
	var pool upstream.NodePool
	if json.Unmarshal(encode(stored), &pool) != nil {
		return true
	}
	_, err := pool.GetAllowedDisruptionsByReason(clocktesting.NewFakeClock(time.Time{}), 1, upstream.DisruptionReasonEmpty)
	return err != nil || pool.RuntimeValidate(quiet) != nil
}

// controllerFaults takes controllerRefuses apart, so that an update can tell old faults from new ones. Karpenter's
// errors have no paths, so each value is shown to its code alone. Two faults are the same if the same value fails the
// same check in the same field, wherever in a list it stands.
func controllerFaults(stored object) []fault {
	var p prober
	stored = clone(stored)
	p.decode(stored, consolidateAfter, new(upstream.NillableDuration))
	p.decode(stored, expireAfter, new(upstream.NillableDuration))
	p.decode(stored, gracePeriod, new(metav1.Duration))
	for name, amount := range getObject(stored, limits) {
		p.check(limits+"."+name, "quantity", amount, json.Unmarshal(encode(amount), new(resource.Quantity)))
	}
	for _, budget := range getList(stored, budgets) {
		p.budget(budget)
	}
	for key, value := range getObject(stored, templateLabels) {
		p.label(key, fmt.Sprint(value))
	}
	for _, requirement := range getList(stored, requirements) {
		p.requirement(parse[upstream.NodeSelectorRequirementWithMinValues](encode(requirement)))
	}
	p.taints(stored)
	return p.faults
}

// The controller's checks that no rule of the CRD covers in full.
var controllerChecks = []string{
	"duration", "quantity", "time", "budget nodes", "schedule", "label key", "requirement key", "requirement value",
	"capacity types", "taint key", "taint value", "taint twice",
}

type prober struct{ faults []fault }

func (p *prober) check(path, kind string, value any, err error) {
	if err != nil {
		p.faults = append(p.faults, fault{path, kind, string(encode(value))})
	}
}

func (p *prober) decode(doc object, path string, into any) {
	if value := get(doc, path); value != nil {
		p.check(path, "duration", value, json.Unmarshal(encode(value), into))
	}
}

func (p *prober) runtime(path, kind string, value any, template upstream.NodeClaimTemplate) {
	pool := upstream.NodePool{Spec: upstream.NodePoolSpec{Template: template}}
	p.check(path, kind, value, pool.RuntimeValidate(quiet))
}

func (p *prober) budget(budget any) {
	clock := clocktesting.NewFakeClock(time.Time{})
	if duration := get(budget, "duration"); duration != nil {
		p.check(budgets, "duration", duration, json.Unmarshal(encode(duration), new(metav1.Duration)))
	}
	if schedule, ok := get(budget, "schedule").(string); ok {
		_, err := (&upstream.Budget{Schedule: &schedule}).IsActive(clock)
		p.check(budgets, "schedule", schedule, err)
	}
	if nodes, ok := get(budget, "nodes").(string); ok {
		_, err := (&upstream.Budget{Nodes: nodes}).GetAllowedDisruptions(clock, 1)
		p.check(budgets, "budget nodes", nodes, err)
	}
}

func (p *prober) label(key, value string) {
	with := func(key, value string) upstream.NodeClaimTemplate {
		return upstream.NodeClaimTemplate{ObjectMeta: upstream.ObjectMeta{Labels: map[string]string{key: value}}}
	}
	p.runtime(templateLabels, "label key", key, with(key, ""))
	p.runtime(templateLabels, "label value", list{key, value}, with("a", value))
}

func (p *prober) requirement(r upstream.NodeSelectorRequirementWithMinValues) {
	with := func(key string, operator corev1.NodeSelectorOperator, values ...string) upstream.NodeClaimTemplate {
		return upstream.NodeClaimTemplate{Spec: upstream.NodeClaimTemplateSpec{
			Requirements: []upstream.NodeSelectorRequirementWithMinValues{{Key: key, Operator: operator, Values: values}},
		}}
	}
	p.runtime(requirements, "requirement key", r.Key, with(r.Key, corev1.NodeSelectorOpExists))
	for _, value := range r.Values {
		p.runtime(requirements, "requirement value", value, with("a", corev1.NodeSelectorOpIn, value))
	}
	for _, err := range multierr.Errors(upstream.ValidateRequirement(quiet, r)) {
		switch text := err.Error(); {
		case strings.HasPrefix(text, "no valid values"):
			p.check(requirements, "capacity types", r.Values, err)
		case strings.HasPrefix(text, "not enough valid values"):
			p.check(requirements, "capacity types", list{r.Values, r.MinValues}, err)
		case strings.Contains(text, " operator "):
			p.check(requirements, "requirement operator", r, err)
		}
	}
}

func (p *prober) taints(stored object) {
	with := func(taints ...corev1.Taint) upstream.NodeClaimTemplate {
		return upstream.NodeClaimTemplate{Spec: upstream.NodeClaimTemplateSpec{Taints: taints}}
	}
	var all []corev1.Taint
	for _, path := range []string{taints, startupTaints} {
		for _, item := range getList(stored, path) {
			if added := get(item, "timeAdded"); added != nil {
				p.check(path, "time", added, json.Unmarshal(encode(added), new(metav1.Time)))
				delete(item.(object), "timeAdded")
			}
			taint := parse[corev1.Taint](encode(item))
			p.runtime(path, "taint key", taint.Key, with(corev1.Taint{Key: taint.Key}))
			p.runtime(path, "taint value", taint.Value, with(corev1.Taint{Key: "a", Value: taint.Value}))
			all = append(all, taint)
		}
	}
	pool := upstream.NodePool{Spec: upstream.NodePoolSpec{Template: with(all...)}}
	for _, err := range multierr.Errors(pool.RuntimeValidate(quiet)) {
		if strings.HasPrefix(err.Error(), "duplicate taint") {
			p.check("spec.template.spec", "taint twice", err.Error(), err)
		}
	}
}
