package forecast

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// pdb is a PodDisruptionBudget, ready to be asked about pods.
type pdb struct {
	*policyv1.PodDisruptionBudget
	selector labels.Selector
}

func (b *pdb) name() string { return b.Namespace + "/" + b.Name }

// neverAllows reports whether it allows no eviction however many pods are ready.
func (b *pdb) neverAllows() bool {
	is := func(value *intstr.IntOrString, texts ...string) bool {
		return value != nil && slices.Contains(texts, value.String())
	}
	return is(b.Spec.MaxUnavailable, "0", "0%") || is(b.Spec.MinAvailable, "100%")
}

func (b *pdb) freesUnready() bool {
	return b.Spec.UnhealthyPodEvictionPolicy != nil && *b.Spec.UnhealthyPodEvictionPolicy == policyv1.AlwaysAllow
}

// pdbIndex files each PodDisruptionBudget under one label that its pods must
// have, so that a pod is not held against all of its namespace.
type pdbIndex map[podLabel][]*pdb

// podLabel has no key for the selectors that ask for no value.
type podLabel struct{ namespace, key, value string }

func (index pdbIndex) add(object *policyv1.PodDisruptionBudget) error {
	b := &pdb{PodDisruptionBudget: object}
	var err error
	if b.selector, err = metav1.LabelSelectorAsSelector(object.Spec.Selector); err != nil {
		return fmt.Errorf("PodDisruptionBudget %s: spec.selector: %w", b.name(), err)
	}
	if object.Spec.Selector != nil { // else it selects no pod
		for _, label := range index.rarest(b) {
			index[label] = append(index[label], b)
		}
	}
	return nil
}

// rarest returns the values of the one key under which the fewest are filed yet.
func (index pdbIndex) rarest(b *pdb) []podLabel {
	asked := map[string][]string{}
	for _, r := range b.Spec.Selector.MatchExpressions {
		if r.Operator == metav1.LabelSelectorOpIn {
			asked[r.Key] = slices.Compact(slices.Sorted(slices.Values(r.Values)))
		}
	}
	for key, value := range b.Spec.Selector.MatchLabels {
		asked[key] = []string{value}
	}
	best, least := []podLabel{{namespace: b.Namespace}}, -1
	for _, key := range slices.Sorted(maps.Keys(asked)) {
		var places []podLabel
		filed := 0
		for _, value := range asked[key] {
			places = append(places, podLabel{b.Namespace, key, value})
			filed += len(index[places[len(places)-1]])
		}
		if least < 0 || filed < least {
			best, least = places, filed
		}
	}
	return best
}

// selecting returns those that select a pod, by name.
func (index pdbIndex) selecting(namespace string, podLabels map[string]string) []*pdb {
	if len(index) == 0 {
		return nil
	}
	var found []*pdb
	try := func(label podLabel) {
		for _, b := range index[label] {
			if b.selector.Matches(labels.Set(podLabels)) {
				found = append(found, b)
			}
		}
	}
	try(podLabel{namespace: namespace})
	for key, value := range podLabels {
		if key != "" {
			try(podLabel{namespace, key, value})
		}
	}
	slices.SortFunc(found, func(a, b *pdb) int { return strings.Compare(a.Name, b.Name) })
	return found
}
