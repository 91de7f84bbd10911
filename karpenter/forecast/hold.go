package forecast

import (
	"fmt"
	"slices"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"

	"github.com/nodespec/nodespec/scheduling/fit/snapshot"
)

const doNotDisrupt = "karpenter.sh/do-not-disrupt"

// holder tells which pods keep Karpenter from their node.
type holder struct {
	pdbs      pdbIndex
	restarted map[*snapshot.Pod]time.Time // the pods with a timed annotation that the roll has moved
}

func newHolder(budgets []*policyv1.PodDisruptionBudget) (*holder, error) {
	h := &holder{pdbIndex{}, map[*snapshot.Pod]time.Time{}}
	for _, b := range budgets {
		if err := h.pdbs.add(b); err != nil {
			return nil, err
		}
	}
	return h, nil
}

// A hold is a pod's annotation, or the PodDisruptionBudgets that keep it.
type hold struct {
	pod   *snapshot.Pod
	pdbs  []*pdb
	until time.Time
}

type holds []hold

// holdsAt returns what keeps the pods' node from being chosen at t.
func (h *holder) holdsAt(t time.Time, pods []*snapshot.Pod) holds {
	var found holds
	for _, pod := range pods {
		if until := h.protectedUntil(pod); until.After(t) {
			found = append(found, hold{pod: pod, until: until})
		}
		if pdbs := h.guarding(pod); len(pdbs) > 1 || len(pdbs) == 1 && pdbs[0].Status.DisruptionsAllowed == 0 {
			found = append(found, hold{pod, pdbs, never})
		}
	}
	return found
}

// protectedUntil returns when the pod's annotation ends, or the zero time if it has none.
func (h *holder) protectedUntil(pod *snapshot.Pod) time.Time {
	if !pod.DoNotDisrupt || pod.Terminating {
		return time.Time{}
	}
	started := later(pod.Started, h.restarted[pod])
	if pod.DoNotDisruptFor == 0 || started.IsZero() {
		return never
	}
	return started.Add(pod.DoNotDisruptFor).UTC()
}

// guarding returns the PodDisruptionBudgets that the pod's eviction must pass.
func (h *holder) guarding(pod *snapshot.Pod) []*pdb {
	if pod.Terminating || !drained(pod) {
		return nil
	}
	pdbs := h.pdbs.selecting(pod.Namespace, pod.Labels)
	if len(pdbs) == 1 && pod.NotReady && pdbs[0].freesUnready() {
		return nil
	}
	return pdbs
}

// needsNoRoom returns the test for the pods that Karpenter does not expect to evict at t.
func (h *holder) needsNoRoom(t time.Time) func(*snapshot.Pod) bool {
	return func(pod *snapshot.Pod) bool {
		pdbs := h.guarding(pod)
		return h.protectedUntil(pod).After(t) || len(pdbs) > 1 || len(pdbs) == 1 && pdbs[0].neverAllows()
	}
}

// drained reports whether a drain evicts the pod and waits for it.
func drained(pod *snapshot.Pod) bool {
	return pod.OwnerKind != "Node" && !toleratesDrain(pod.Spec)
}

func toleratesDrain(spec *corev1.PodSpec) bool {
	taint := corev1.Taint{Key: "karpenter.sh/disrupted", Effect: corev1.TaintEffectNoSchedule}
	return slices.ContainsFunc(spec.Tolerations, func(t corev1.Toleration) bool { return t.ToleratesTaint(logr.Discard(), &taint, false) })
}

// ofDrain returns those that also hold a node that is being deleted.
func (hs holds) ofDrain() holds {
	return slices.DeleteFunc(slices.Clone(hs), func(h hold) bool { return !drained(h.pod) })
}

// last returns one of those that end last, or an empty one.
func (hs holds) last() hold {
	var last hold
	for _, h := range hs {
		if h.until.After(last.until) {
			last = h
		}
	}
	return last
}

// reasons has one item for all that one remedy lifts, those that last longest first.
func (hs holds) reasons(word func(hold) Reason) []Reason {
	slices.SortStableFunc(hs, func(a, b hold) int { return b.until.Compare(a.until) })
	reasons, said := []Reason{}, map[[2]string]bool{}
	for _, h := range hs {
		reason := word(h)
		if key := [2]string{string(reason.Code), reason.Subject}; !said[key] {
			reasons, said[key] = append(reasons, reason), true
		}
	}
	return reasons
}

// reason names the hold and the way out.
func (h hold) reason() Reason {
	reason := h.fact()
	switch {
	case reason.Code == ReasonTwoPDBs:
		reason.Message += "; let only one select it"
	case reason.Code == ReasonPDB && h.pdbs[0].neverAllows():
		reason.Message += "; give it a maxUnavailable of 1 or more"
	case reason.Code == ReasonPDB && h.pod.NotReady:
		reason.Message += ", which is not ready; mend the pod, or set unhealthyPodEvictionPolicy to AlwaysAllow"
	case reason.Code == ReasonPDB:
		reason.Message += "; add a ready replica, or loosen it"
	case h.until.Before(never):
		reason.Message += "; wait, or remove the annotation"
	default:
		reason.Message += "; remove the annotation, or give it a duration"
	}
	return reason
}

// overridden returns the wording for the holds of a node that has this grace period.
func overridden(grace time.Duration) func(hold) Reason {
	return func(h hold) Reason {
		reason := h.fact()
		reason.Message += fmt.Sprintf(", but the claim's terminationGracePeriod ends the pod within %s", spell(grace))
		return reason
	}
}

func (h hold) fact() Reason {
	switch pod := nameOf(h.pod); {
	case len(h.pdbs) > 1:
		both := h.pdbs[0].name() + " and " + h.pdbs[1].name()
		return Reason{ReasonTwoPDBs, fmt.Sprintf("PodDisruptionBudgets %s both select %s, so Kubernetes never evicts it", both, pod), both}
	case len(h.pdbs) == 1:
		return Reason{ReasonPDB, fmt.Sprintf("PodDisruptionBudget %s allows no eviction of %s", h.pdbs[0].name(), pod), h.pdbs[0].name()}
	case h.until.Before(never):
		return Reason{ReasonDoNotDisrupt, fmt.Sprintf("%s has %s until %s", pod, doNotDisrupt, moment(h.until)), ownerOf(h.pod)}
	default:
		return Reason{ReasonDoNotDisrupt, fmt.Sprintf("%s has %s", pod, doNotDisrupt), ownerOf(h.pod)}
	}
}
