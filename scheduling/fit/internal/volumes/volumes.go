// Package volumes says where a pod's claims let it run.
package volumes

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/suggest"
	"github.com/nodespec/nodespec/scheduling/fit/internal/pods"
	"github.com/nodespec/nodespec/scheduling/fit/internal/words"
)

// Store is the claims, volumes and storage classes of a cluster. It never changes. The zero Store has none.
type Store struct {
	claims       map[types.NamespacedName]*corev1.PersistentVolumeClaim
	ordinals     map[types.NamespacedName][]int64 // of the claims that are named STEM-N, by the stem
	volumes      map[string]*corev1.PersistentVolume
	classes      map[string]*storagev1.StorageClass
	defaultClass *storagev1.StorageClass
}

// NewStore keeps the objects.
func NewStore(claims []*corev1.PersistentVolumeClaim, volumes []*corev1.PersistentVolume, classes []*storagev1.StorageClass) Store {
	s := Store{
		claims: map[types.NamespacedName]*corev1.PersistentVolumeClaim{}, ordinals: map[types.NamespacedName][]int64{},
		volumes: map[string]*corev1.PersistentVolume{}, classes: map[string]*storagev1.StorageClass{},
	}
	for _, claim := range claims {
		s.claims[types.NamespacedName{Namespace: claim.Namespace, Name: claim.Name}] = claim
		dash := strings.LastIndex(claim.Name, "-")
		if ordinal, err := strconv.ParseInt(claim.Name[dash+1:], 10, 64); dash > 0 && err == nil {
			stem := types.NamespacedName{Namespace: claim.Namespace, Name: claim.Name[:dash]}
			s.ordinals[stem] = append(s.ordinals[stem], ordinal)
		}
	}
	for _, volume := range volumes {
		s.volumes[volume.Name] = volume
	}
	for _, class := range classes {
		s.classes[class.Name] = class
		if class.Annotations["storageclass.kubernetes.io/is-default-class"] == "true" && (s.defaultClass == nil || s.defaultClass.CreationTimestamp.Before(&class.CreationTimestamp)) {
			s.defaultClass = class
		}
	}
	return s
}

// Ordinals returns each N for which there is a claim STEM-N.
func (s *Store) Ordinals(namespace, stem string) []int64 {
	return s.ordinals[types.NamespacedName{Namespace: namespace, Name: stem}]
}

// Claim is a claim that a pod needs.
type Claim struct {
	Name string
	// Template is what it is made from if there is none of that name, or nil.
	Template *corev1.PersistentVolumeClaimSpec
}

// Stage is how far a pod has come.
type Stage int

// The stages.
const (
	// Planned is a pod that is not made yet. What it lacks may come with it.
	Planned Stage = iota
	// Waiting is a pod that the cluster has, with no node.
	Waiting
	// Moved is a pod whose node goes. Karpenter overlooks that a local volume stays behind.
	Moved
)

// mostChoices keeps the product of many volumes' terms small. A real volume has a term for each zone at most.
const mostChoices = 100

// Place returns where some claims let a pod run, or nil for anywhere. Doubts says what it could not follow.
func (s *Store) Place(namespace string, claims []Claim, stage Stage) (place *pods.Volumes, doubts []string) {
	var choices []pods.Requirements
	var binding []string // the claims that had a say
	for _, claim := range claims {
		terms, fault, doubt := s.termsOf(namespace, claim, stage)
		if fault != "" {
			return &pods.Volumes{Fault: fault}, nil
		}
		if doubt != "" {
			doubts = append(doubts, fmt.Sprintf("the claim %s may tie its pod to a zone: %s", suggest.Quote(claim.Name), doubt))
		}
		if terms == nil {
			continue
		}
		binding = append(binding, suggest.Quote(claim.Name)+" needs "+spelled(terms))
		if choices = both(choices, terms); choices == nil {
			return &pods.Volumes{Fault: "no node can have all its volumes: " + words.SomeOf(binding) + "; move the data to volumes in one zone"}, nil
		}
		if len(choices) > mostChoices {
			return nil, append(doubts, fmt.Sprintf("the volumes allow more than %d sets of labels, and are taken as met", mostChoices))
		}
	}
	if choices == nil {
		return nil, doubts
	}
	return &pods.Volumes{Choices: choices}, doubts
}

// termsOf returns the terms of which a node must meet one for a claim, or nil if any node will do.
func (s *Store) termsOf(namespace string, c Claim, stage Stage) (terms []pods.Requirements, fault, doubt string) {
	spec, claim := c.Template, s.claims[types.NamespacedName{Namespace: namespace, Name: c.Name}]
	if claim != nil {
		spec = &claim.Spec
	}
	switch {
	case spec == nil && stage == Waiting && len(s.claims)+len(s.classes) > 0:
		return nil, fmt.Sprintf("its claim %s does not exist; create it, or mend the name", suggest.Quote(c.Name)), ""
	case spec == nil:
		return nil, "", "it was not given"
	case claim != nil && claim.Status.Phase == corev1.ClaimLost:
		return nil, fmt.Sprintf("its claim %s has lost its volume; restore the volume, or delete the claim", suggest.Quote(c.Name)), ""
	case spec.VolumeName != "" && s.volumes[spec.VolumeName] == nil:
		return nil, "", "its PersistentVolume " + suggest.Quote(spec.VolumeName) + " was not given"
	case spec.VolumeName != "":
		return termsOfVolume(s.volumes[spec.VolumeName], stage), "", ""
	}
	class := s.defaultClass
	if spec.StorageClassName != nil {
		class = s.classes[*spec.StorageClassName]
	}
	if class == nil {
		if stage == Waiting && len(s.classes) > 0 {
			return nil, fmt.Sprintf("its claim %s is not bound, and has no StorageClass that exists; give it one, or a volume", suggest.Quote(c.Name)), ""
		}
		return nil, "", "its StorageClass was not given"
	}
	if ptr.Deref(class.VolumeBindingMode, "") != storagev1.VolumeBindingWaitForFirstConsumer {
		if stage == Waiting {
			return nil, fmt.Sprintf("its claim %s is not bound, and StorageClass %s binds before a pod gets a node; see the claim's events", suggest.Quote(c.Name), suggest.Quote(class.Name)), ""
		}
		doubt = "StorageClass " + suggest.Quote(class.Name) + " makes the volume before the pod has a node; use WaitForFirstConsumer"
	}
	return termsOfClass(class), "", doubt
}

func termsOfVolume(volume *corev1.PersistentVolume, stage Stage) (terms []pods.Requirements) {
	for _, term := range rules.OrEmpty(rules.OrEmpty(volume.Spec.NodeAffinity).Required).NodeSelectorTerms {
		asked := pods.AppendExpressions(pods.AppendExpressions(nil, term.MatchExpressions), term.MatchFields)
		if stage == Moved && (volume.Spec.Local != nil || volume.Spec.HostPath != nil) {
			asked = slices.DeleteFunc(asked, func(r pods.Requirement) bool { return r.Key == corev1.LabelHostname || r.Key == pods.NodeName })
		}
		if asked != nil {
			terms = append(terms, pods.Joined(asked))
		}
	}
	return terms
}

func termsOfClass(class *storagev1.StorageClass) (terms []pods.Requirements) {
	for _, topology := range class.AllowedTopologies {
		var asked []pods.Requirement
		for _, e := range topology.MatchLabelExpressions {
			asked = append(asked, pods.LabelIs(e.Key, e.Values...))
		}
		if asked != nil {
			terms = append(terms, pods.Joined(asked))
		}
	}
	return terms
}

// both returns the choices that meet one of the terms too, and stops once they are too many. Nil choices allow all.
func both(choices, terms []pods.Requirements) (met []pods.Requirements) {
	if choices == nil {
		return terms
	}
	for i := 0; i < len(choices) && len(met) <= mostChoices; i++ {
		for _, term := range terms {
			joined := pods.Joined(slices.Concat(choices[i], term))
			if !slices.ContainsFunc(joined, func(r pods.Requirement) bool { return r.Allowed.Empty() && !r.Allowed.Absent }) {
				met = append(met, joined)
			}
		}
	}
	return met
}

func spelled(terms []pods.Requirements) string {
	var items []string
	for _, r := range terms[0] {
		items = append(items, r.String())
	}
	if len(terms) > 1 {
		return words.SomeOf(items) + " or another of its terms"
	}
	return words.SomeOf(items)
}
