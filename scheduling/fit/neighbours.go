package fit

import (
	"cmp"
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/code"
)

// neighbourKind is how a workload's pods stand to each other.
type neighbourKind int

const (
	spread   neighbourKind = iota // no domain gets far ahead
	apart                         // at most one in a domain
	together                      // all in one domain
)

// neighbourRule is a topology spread, or an affinity or anti-affinity among the workload's own pods.
// A domain is the nodes with one value of the key.
type neighbourRule struct {
	kind   neighbourKind
	key    string
	until  int  // the first try without it
	counts bool // it selects the workload's own pods

	skew         int64
	leastDomains int
	honourTaints bool

	place   int // among the question's domainRules
	domains []string
}

const forGood = math.MaxInt

// podTerm is a term of a pod's affinity or anti-affinity to other pods.
type podTerm struct {
	*corev1.PodAffinityTerm
	kind      neighbourKind
	preferred bool
	weight    int32
	index     int
}

// podTermsOf lists the terms, with the preferred ones in the order in which they are given up.
func podTermsOf(spec *corev1.PodSpec) []podTerm {
	var terms []podTerm
	add := func(kind neighbourKind, required []corev1.PodAffinityTerm, preferred []corev1.WeightedPodAffinityTerm) {
		for i := range required {
			terms = append(terms, podTerm{PodAffinityTerm: &required[i], kind: kind, index: i})
		}
		first := len(terms)
		for i := range preferred {
			terms = append(terms, podTerm{&preferred[i].PodAffinityTerm, kind, true, preferred[i].Weight, i})
		}
		slices.SortStableFunc(terms[first:], func(a, b podTerm) int { return cmp.Compare(b.weight, a.weight) })
	}
	if a := spec.Affinity; a != nil && a.PodAffinity != nil {
		add(together, a.PodAffinity.RequiredDuringSchedulingIgnoredDuringExecution, a.PodAffinity.PreferredDuringSchedulingIgnoredDuringExecution)
	}
	if a := spec.Affinity; a != nil && a.PodAntiAffinity != nil {
		add(apart, a.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution, a.PodAntiAffinity.PreferredDuringSchedulingIgnoredDuringExecution)
	}
	return terms
}

func (t podTerm) path(spec *field.Path) *field.Path {
	path := spec.Child("affinity", "podAffinity")
	if t.kind == apart {
		path = spec.Child("affinity", "podAntiAffinity")
	}
	if t.preferred {
		return path.Child(preferredField).Index(t.index).Child("podAffinityTerm")
	}
	return path.Child(requiredField).Index(t.index)
}

func (q *question) readPodTerms() {
	for _, term := range podTermsOf(q.workload.Spec) {
		rule := &neighbourRule{kind: term.kind, key: term.TopologyKey, until: forGood, counts: true, skew: 1}
		if term.preferred {
			rule.until = q.tryCount
			q.tryCount++
		}
		if path := term.path(q.workload.specPath()); q.selectsOwnPods(term) {
			q.addRule(rule, path)
		} else {
			q.warnings.Add(path, code.NotModelled, "it is about the pods of other workloads, and is taken as met")
		}
	}
}

func (q *question) readSpreads() {
	constraints := q.workload.Spec.TopologySpreadConstraints
	rules := make([]*neighbourRule, len(constraints))
	for i, c := range constraints {
		rules[i] = &neighbourRule{
			kind: spread, key: c.TopologyKey, until: forGood, counts: matches(c.LabelSelector, q.workload.Labels), skew: int64(c.MaxSkew),
			honourTaints: c.NodeTaintsPolicy != nil && *c.NodeTaintsPolicy == corev1.NodeInclusionPolicyHonor,
		}
		if c.MinDomains != nil {
			rules[i].leastDomains = int(*c.MinDomains)
		}
		if c.WhenUnsatisfiable == corev1.ScheduleAnyway {
			rules[i].until = 0 // for now
		}
		path := q.workload.specPath().Child("topologySpreadConstraints").Index(i)
		if !rules[i].counts {
			q.warnings.Add(path.Child("labelSelector"), code.NotModelled, "it selects none of this workload's pods, and those of others are not known")
		}
		q.addRule(rules[i], path)
	}
	// Karpenter drops the first soft spread, and moves the last spread into its place.
	for i := 0; i < len(rules); {
		if rules[i].until == forGood {
			i++
			continue
		}
		rules[i].until = q.tryCount
		q.tryCount++
		rules[i], rules = rules[len(rules)-1], rules[:len(rules)-1]
	}
}

func (q *question) addRule(rule *neighbourRule, path *field.Path) {
	if rule.key != corev1.LabelHostname {
		var known, assumed bool
		if rule.domains, known, assumed = q.domainsOf(rule.key, nil); !known {
			q.warnings.Add(path.Child("topologyKey"), code.NotModelled, "the values of %s are not known offline, so it is taken as met", rule.key)
			return
		}
		if assumed && q.workload.Pods > 1 {
			q.warnings.Add(path.Child("topologyKey"), code.ZonesAssumed, "no zones were given, so %d are assumed", len(rule.domains))
		}
		rule.place, q.domainRules = len(q.domainRules), append(q.domainRules, rule)
	}
	q.neighbours = append(q.neighbours, rule)
}

func (q *question) selectsOwnPods(term podTerm) bool {
	w := q.workload
	namespace := cmp.Or(w.Namespace, metav1.NamespaceDefault)
	inNamespace := len(term.Namespaces) == 0 && term.NamespaceSelector == nil || slices.Contains(term.Namespaces, namespace) ||
		matches(term.NamespaceSelector, map[string]string{corev1.LabelMetadataName: namespace})
	setApart := slices.ContainsFunc(term.MismatchLabelKeys, labels.Set(w.Labels).Has)
	return inNamespace && !setApart && matches(term.LabelSelector, w.Labels)
}

func matches(selector *metav1.LabelSelector, have map[string]string) bool {
	parsed, err := metav1.LabelSelectorAsSelector(selector)
	return err == nil && parsed.Matches(labels.Set(have))
}
