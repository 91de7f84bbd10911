package solver

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/suggest"
	"github.com/nodespec/nodespec/scheduling/fit/internal/pods"
	"github.com/nodespec/nodespec/scheduling/fit/internal/supply"
	"github.com/nodespec/nodespec/scheduling/fit/internal/words"
)

// Reason says why a pool launches no node for a pod.
type Reason struct{ Pool, Code, Message string }

// The codes of reasons.
const (
	ReasonStatic       = "static"
	ReasonNotReady     = "not-ready"
	ReasonTaint        = "taint"
	ReasonRequirements = "requirements"
	ReasonResources    = "resources"
	ReasonLimits       = "limits"
	ReasonMinValues    = "min-values"
	ReasonGang         = "gang"
)

// Step returns how far a pod with a reason's code has come towards a node.
func Step(code string) int {
	return slices.Index([]string{ReasonStatic, ReasonTaint, ReasonNotReady, ReasonRequirements, ReasonResources, ReasonLimits, ReasonMinValues, ReasonGang, ""}, code)
}

// reasonsOf says why the pods that a batch has left get no node, at the end of the round. Batches with equal reasons share them through known.
func (r *round) reasonsOf(f *fate, known map[*kind][]Reason) []Reason {
	if f.gangReasons != nil {
		return f.gangReasons
	}
	t := r.newTurn(f.batch)
	if reasons, ok := known[t.kind]; ok && t.rules == nil {
		return reasons
	}
	reasons := t.reasons()
	for i := range reasons {
		if reasons[i].Code == "" {
			reasons[i].Code, reasons[i].Message = ReasonLimits, "had no room left under its limits at this pod's turn; raise them"
		}
	}
	if t.rules == nil {
		known[t.kind] = reasons
	}
	return reasons
}

// reasons has one for each pool, about the next pod once that has given up every wish. One with no code would take it.
func (t *turn) reasons() []Reason {
	t.perNode = 1
	a, reasons := t.attempt(t.kind.tryCount-1), make([]Reason, len(t.fleet.Pools))
	for i, pool := range t.fleet.Pools {
		best := t.refusal(pool, a)
		for _, other := range pool.Otherwise { // what is only assumed is no reason
			if reason := t.refusal(other, a); Step(reason.Code) > Step(best.Code) || other == pool.Otherwise[0] && reason.Code == best.Code {
				best = reason
			}
		}
		if Step(best.Code) >= Step(ReasonRequirements) && best.Code != "" && !pool.Types.Empty() {
			best.Message += pool.UnlistedNote()
		}
		reasons[i], reasons[i].Pool = best, pool.Name
	}
	return reasons
}

func because(code, message string) Reason { return Reason{Code: code, Message: message} }

// refusal takes the steps of opening a node one by one, and words the first that fails.
func (t *turn) refusal(pool *supply.Supply, a *attempt) Reason {
	if pool.Static {
		return because(ReasonStatic, pool.System.Static)
	}
	if taint := a.untolerated(pool); taint != nil && strings.HasSuffix(taint.Key, "/agent-not-ready") {
		return because(ReasonTaint, fmt.Sprintf("has the taint %s, which a driver removes once it runs; move it to the pool's startupTaints, "+
			"since a toleration would let the pod start too early", taint.ToString()))
	} else if taint != nil {
		return because(ReasonTaint, fmt.Sprintf("has the taint %s, which the pod does not tolerate; give the pod a toleration for it", taint.ToString()))
	}
	if pool.System.NotReady != "" {
		return because(ReasonNotReady, pool.System.NotReady)
	}
	if t.kind.workOn(pool).passesOver { // no change to the pool would help
		_, cause := pool.System.PassesOver(t.Spec, nil)
		return because(ReasonRequirements, cause)
	}
	for _, want := range a.wants {
		if message := pool.RefusesLabel(want); message != "" && len(t.kind.within) > 0 && want.Key == t.kind.within[0].Key {
			return because(ReasonGang, "the PodGroup keeps its pods within one value of "+want.Key+", so it "+message)
		} else if message != "" {
			return because(ReasonRequirements, message+a.termNote())
		}
	}
	s := (&shape{pool: pool, types: pool.Types}).with(a.wants...)
	if s.types.Empty() {
		return because(ReasonRequirements, pool.Clash(s.labels).Message()+a.termNote())
	}
	best := because(ReasonRequirements, rules.OrEmpty(t.kind.volumes).Fault)
	for i, o := range a.options {
		if reason := t.refusalOf(o, s, a); i == 0 || Step(reason.Code) > Step(best.Code) {
			best = reason
		}
	}
	return best
}

func (t *try) termNote() string {
	if len(t.kind.terms) == 1 {
		return ""
	}
	return fmt.Sprintf(" (that is for the last of the pod's %d required terms)", t.term+1)
}

// refusalOf goes on from a shape that has the pod's own labels.
func (t *turn) refusalOf(o *option, s *shape, a *attempt) Reason {
	pool, k := s.pool, t.kind
	for _, want := range o.volumes {
		narrowed := s.with(want)
		if narrowed == nil || narrowed.types.Empty() {
			return because(ReasonRequirements, refusalOfVolume(want, s, a.try))
		}
		s = narrowed
	}
	types := slices.Clone(s.types)
	types.Keep(pool.Roomy)
	if types = pool.WithRoom(types, &k.needs, k.ports); types.Empty() {
		return because(ReasonResources, pool.LackOfRoom(s.types, &k.needs, k.ports))
	}
	budget := t.budgets.Left(pool)
	within := pool.Within(types, &budget)
	if within.Empty() {
		_, message := pool.OverLimits(types, t.budgets, "that holds the pod")
		return because(ReasonLimits, message)
	}
	if missed, have, lacks := pool.LacksValues(within); lacks {
		if budget != pool.Own.Most && pool.Viable(pool.Within(types, &pool.Own.Most)) {
			return because(ReasonLimits, fmt.Sprintf("what is left of its limits allows too few types for minValues of %d on %s; raise the limits", missed.Least, missed.Key))
		}
		return because(ReasonMinValues, fmt.Sprintf("asks for a choice of %d values of %s, and the types that hold the pod have %d; lower minValues, or allow more types",
			missed.Least, missed.Key, have))
	}
	return t.refusalAmongPods(t.withinLimits(o.freshIn(pool)), a)
}

func refusalOfVolume(want pods.Requirement, s *shape, t *try) string {
	needs := fmt.Sprintf("needs %s to be %s for its volume", want.Key, want.Allowed)
	own, asked := t.wants.Get(want.Key)
	_, agree := pods.Meet(own, want.Allowed)
	declared, _ := s.pool.Labels.Get(want.Key)
	_, allowed := pods.Meet(declared, want.Allowed)
	switch zones := s.pool.System.Zones; {
	case supply.NamesHost(want.Key):
		return needs + ", and a new node gets a new name; make room on that node, or give the pod another volume"
	case asked && !agree:
		return fmt.Sprintf("%s, and asks for %s itself; mend its node selector or affinity", needs, own)
	case !allowed:
		return fmt.Sprintf("%s, and the pool has it as %s; allow that value in the pool", needs, declared)
	case want.Key == corev1.LabelTopologyZone && zones != nil && !slices.ContainsFunc(zones, want.Allowed.Has):
		return needs + ", and the pool's class has subnets only in " + words.SomeOf(zones) + "; add one there"
	}
	return needs + ", which no node of the pool can have; use a pool that has it"
}

// refusalAmongPods words the rule among pods that keeps the next from a new node. It has no code if none does.
func (t *turn) refusalAmongPods(fresh *shape, a *attempt) Reason {
	for _, r := range a.byHost {
		switch placed := r.counts[0]; {
		case r.room(0) > 0:
		case r.tally == t.oneNode:
			return because(ReasonGang, fmt.Sprintf(fullNode, placed))
		case r.self && placed == t.pods-t.left:
			return because(ReasonRequirements, fmt.Sprintf(fullNode, placed))
		case placed == 0:
			return because(ReasonRequirements, noneToJoin(r))
		default:
			return because(ReasonRequirements, fmt.Sprintf("must share a node with %s, and none of those nodes takes it; make it smaller, or make the affinity preferred", r.subject()))
		}
	}
	s := fresh
	takes := func(s *shape) bool { return t.takes(nodes{charge: uncharged}, s, a) }
	for i := 0; i < len(a.domains) && s != nil; i++ {
		if s = t.settle(s, fresh, a.domains[i], takes); s == nil {
			return because(ReasonRequirements, a.domains[i].refusalBy(fresh.pool))
		}
	}
	return Reason{}
}

const fullNode = "the pods must share one node, which is full with %d; make them fewer or smaller, or allow a larger type"

func noneToJoin(r rule) string {
	return fmt.Sprintf("must run beside %s, and none has a node; start those first, or make the affinity preferred", r.subject())
}

func (r rule) subject() string {
	if r.labels.Empty() {
		return "other pods"
	}
	return "the pods with " + suggest.Quote(r.labels.String())
}

func (v view) refusalBy(pool *supply.Supply) string {
	var items []string
	for d, value := range v.axis.values {
		if v.open[d] {
			items = append(items, fmt.Sprintf("%s has %d", value, v.counts[d]))
		}
	}
	counts := words.SomeOf(items)
	_, defined := pool.Merge(nil, pods.LabelIs(v.key, v.axis.values...))
	switch {
	case !defined || counts == "":
		return fmt.Sprintf("the pods are placed by %s, and it has no value of that label that they allow; add the label to the pool", v.key)
	case v.relation == pods.Spread:
		message := fmt.Sprintf("the spread over %s lets no value get more than %d ahead (%s), and it can launch no node where the next pod may go; "+
			"widen the pool, or use ScheduleAnyway", v.key, v.skew, counts)
		if len(items) < v.leastDomains {
			message += fmt.Sprintf("; minDomains is %d, and there are only %d", v.leastDomains, len(items))
		}
		return message
	case v.relation == pods.Apart && v.self:
		return fmt.Sprintf("the pods allow 1 of them for each value of %s (%s), and it has no further value; use fewer pods, or make the anti-affinity preferred", v.key, counts)
	case v.relation == pods.Apart && v.guards:
		return fmt.Sprintf("other pods keep %s out of their %s (%s), and it has no further value; widen the pool, or make their anti-affinity preferred", v.subject(), v.key, counts)
	case v.relation == pods.Apart:
		return fmt.Sprintf("must avoid the %s of %s (%s), and it has no further value; widen the pool, or make the anti-affinity preferred", v.key, v.subject(), counts)
	case v.self:
		return fmt.Sprintf("the pods must share 1 value of %s (%s), and it can launch no node there; widen the pool, or make the affinity preferred", v.key, counts)
	case v.empty():
		return noneToJoin(v.rule)
	}
	return fmt.Sprintf("must share its %s with %s (%s), and it can launch no node there; widen the pool, or make the affinity preferred", v.key, v.subject(), counts)
}
