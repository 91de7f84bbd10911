package pods

import (
	"slices"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Untolerated returns the first taint that keeps a pod off, or nil.
func Untolerated(taints []corev1.Taint, tolerations []corev1.Toleration, ignoreSoft bool) *corev1.Taint {
	for i := range taints {
		tolerates := func(t corev1.Toleration) bool { return t.ToleratesTaint(logr.Discard(), &taints[i], true) }
		if passed := ignoreSoft && IsSoft(taints[i]); !passed && !slices.ContainsFunc(tolerations, tolerates) {
			return &taints[i]
		}
	}
	return nil
}

// RequiredTerms returns the terms of which a node must meet one. There is at least one, perhaps empty.
func RequiredTerms(spec *corev1.PodSpec) []corev1.NodeSelectorTerm {
	if required := NodeAffinityOf(spec).RequiredDuringSchedulingIgnoredDuringExecution; required != nil && len(required.NodeSelectorTerms) > 0 {
		return required.NodeSelectorTerms
	}
	return make([]corev1.NodeSelectorTerm, 1)
}

// NodeAffinityOf returns an empty one for a pod that has none.
func NodeAffinityOf(spec *corev1.PodSpec) corev1.NodeAffinity {
	if spec.Affinity == nil || spec.Affinity.NodeAffinity == nil {
		return corev1.NodeAffinity{}
	}
	return *spec.Affinity.NodeAffinity
}

// IsSoft reports whether a taint only asks pods to stay away.
func IsSoft(taint corev1.Taint) bool { return taint.Effect == corev1.TaintEffectPreferNoSchedule }

// EachNodeTerm visits the required and the preferred terms of a pod's node affinity.
func EachNodeTerm(spec *corev1.PodSpec, at Place, visit func(term *corev1.NodeSelectorTerm, required bool, at Place)) {
	affinity := NodeAffinityOf(spec)
	if required := affinity.RequiredDuringSchedulingIgnoredDuringExecution; required != nil {
		for i := range required.NodeSelectorTerms {
			visit(&required.NodeSelectorTerms[i], true, func() *field.Path {
				return at().Child("affinity", "nodeAffinity", requiredField, "nodeSelectorTerms").Index(i)
			})
		}
	}
	for i := range affinity.PreferredDuringSchedulingIgnoredDuringExecution {
		visit(&affinity.PreferredDuringSchedulingIgnoredDuringExecution[i].Preference, false, func() *field.Path {
			return at().Child("affinity", "nodeAffinity", preferredField).Index(i).Child("preference")
		})
	}
}

// EachSelectedKey visits the labels that a pod's node selector and node affinity name.
func EachSelectedKey(spec *corev1.PodSpec, at Place, visit func(key string, required bool, at Place)) {
	for key := range spec.NodeSelector {
		visit(CurrentKey(key), true, func() *field.Path { return at().Child("nodeSelector").Key(key) })
	}
	EachNodeTerm(spec, at, func(term *corev1.NodeSelectorTerm, required bool, at Place) {
		for i := range term.MatchExpressions {
			visit(CurrentKey(term.MatchExpressions[i].Key), required, func() *field.Path { return at().Child("matchExpressions").Index(i).Child("key") })
		}
	})
}

// NodeTerms returns what a pod requires of a node's labels. A node must meet one item.
func NodeTerms(spec *corev1.PodSpec) []Requirements {
	var terms []Requirements
	for _, term := range RequiredTerms(spec) {
		terms = append(terms, Joined(AppendExpressions(AppendLabels(nil, spec.NodeSelector), term.MatchExpressions)))
	}
	return terms
}
