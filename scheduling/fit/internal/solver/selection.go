package solver

import (
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	operators "k8s.io/apimachinery/pkg/selection"
)

// selection is the pods that a rule is about.
type selection struct {
	labels       labels.Selector
	namespaces   []string
	ofNamespaces labels.Selector // or nil
	// generous says that a namespace whose labels are not known counts as selected.
	generous bool
}

func parsed(selector *metav1.LabelSelector) labels.Selector {
	s, err := metav1.LabelSelectorAsSelector(selector)
	if err != nil { // only a pod that runs already gets this far with one
		return labels.Nothing()
	}
	return s
}

// withOwnLabels narrows a selector to the pods that have, or that lack, the pod's own values under some keys.
func withOwnLabels(selector *metav1.LabelSelector, own map[string]string, keys []string, operator metav1.LabelSelectorOperator) *metav1.LabelSelector {
	for _, key := range keys {
		if value, has := own[key]; has && selector != nil {
			selector = &metav1.LabelSelector{MatchLabels: selector.MatchLabels, MatchExpressions: append(
				slices.Clip(selector.MatchExpressions), metav1.LabelSelectorRequirement{Key: key, Operator: operator, Values: []string{value}})}
		}
	}
	return selector
}

func (s *selection) has(p *Pod, namespaces map[string]map[string]string) bool {
	return s.labels.Matches(labels.Set(p.Labels)) && (slices.Contains(s.namespaces, p.Namespace) || s.ofNamespaces != nil && s.selectsNamespace(p.Namespace, namespaces))
}

func (s *selection) selectsNamespace(name string, namespaces map[string]map[string]string) bool {
	own, known := namespaces[name]
	if !known && s.generous && s.readsNamespaces() {
		return true
	}
	return s.ofNamespaces.Matches(labels.Merge(own, labels.Set{corev1.LabelMetadataName: name}))
}

// readsNamespaces reports whether it goes by more of a namespace than its name.
func (s *selection) readsNamespaces() bool {
	if s.ofNamespaces == nil {
		return false
	}
	asked, _ := s.ofNamespaces.Requirements()
	return slices.ContainsFunc(asked, func(r labels.Requirement) bool { return r.Key() != corev1.LabelMetadataName })
}

func (s *selection) id() string {
	_, some := s.labels.Requirements()
	id := strings.Join(s.namespaces, ",") + "|" + s.labels.String() + "|" + strconv.FormatBool(some)
	if s.ofNamespaces != nil {
		id += "|" + s.ofNamespaces.String() + "|" + strconv.FormatBool(s.generous)
	}
	return id
}

// anchor is a label in a namespace, or with no key the namespace alone. Pods and
// selections are filed under anchors, so that neither is tried on all of the other.
type anchor struct{ namespace, key, value string }

func anchorsOf(p *Pod) iter.Seq[anchor] {
	return func(yield func(anchor) bool) {
		for key, value := range p.Labels {
			if key != "" && !yield(anchor{p.Namespace, key, value}) {
				return
			}
		}
		yield(anchor{namespace: p.Namespace})
	}
}

// leastUsed returns anchors of which each selected pod has exactly one, with the least filed under them. It is nil if there are none such.
func leastUsed[T any](s *selection, filed map[anchor][]T) (best []anchor) {
	if s.ofNamespaces != nil {
		return nil
	}
	least := math.MaxInt
	consider := func(key string, values ...string) {
		var anchors []anchor
		used := 0
		for _, namespace := range s.namespaces {
			for _, value := range values {
				anchors = append(anchors, anchor{namespace, key, value})
				used += len(filed[anchors[len(anchors)-1]])
			}
		}
		if used < least {
			best, least = anchors, used
		}
	}
	asked, _ := s.labels.Requirements()
	for _, r := range asked {
		if r.Operator() == operators.In || r.Operator() == operators.Equals {
			consider(r.Key(), r.Values().List()...)
		}
	}
	if best == nil {
		consider("", "")
	}
	return best
}

// directory finds the items whose selection has a pod.
type directory[T any] struct {
	filed map[anchor][]entry[T]
	loose []entry[T]
}

type entry[T any] struct {
	*selection
	item T
}

func (d *directory[T]) file(s *selection, item T) {
	if d.filed == nil {
		d.filed = map[anchor][]entry[T]{}
	}
	anchors := leastUsed(s, d.filed)
	for _, a := range anchors {
		d.filed[a] = append(d.filed[a], entry[T]{s, item})
	}
	if anchors == nil {
		d.loose = append(d.loose, entry[T]{s, item})
	}
}

// appendFor appends the items in no set order.
func (d *directory[T]) appendFor(found []T, p *Pod, namespaces map[string]map[string]string) []T {
	if d.filed == nil {
		return found
	}
	add := func(entries []entry[T]) {
		for _, e := range entries {
			if e.has(p, namespaces) {
				found = append(found, e.item)
			}
		}
	}
	add(d.loose)
	for a := range anchorsOf(p) {
		add(d.filed[a])
	}
	return found
}
