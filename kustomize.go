package nodespec

import (
	"encoding/json"
	"path"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/decode"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
)

const kustomizationKind = "Kustomization"

// kustomization is what we read of Kustomize's file.
type kustomization struct {
	Patches               []kustomizePatch `json:"patches"`
	PatchesJSON6902       []kustomizePatch `json:"patchesJson6902"`
	PatchesStrategicMerge []string         `json:"patchesStrategicMerge"` // each a path or a patch
}

type kustomizePatch struct {
	Path   string `json:"path"`
	Patch  string `json:"patch"`
	Target struct {
		Group              string `json:"group"`
		Kind               string `json:"kind"`
		Name               string `json:"name"`
		LabelSelector      string `json:"labelSelector"`
		AnnotationSelector string `json:"annotationSelector"`
	} `json:"target"`
}

// reach is how surely a patch's target selects one of our kinds, or a node class.
type reach int

const (
	reachesOthers reach = iota
	reachesAnyKind
	reachesOurs
)

// missedBy reports whether a patch's file may change one of ours without holding one. It is
// then a list of JSON patch operations, or has a made-up kind, which the target overrides.
func (r reach) missedBy(file *source) bool {
	compared := func(o *Object) bool { return !o.foreign() || isNodeClass(o.KubernetesKind) }
	return r == reachesAnyKind && file.objects == nil || r == reachesOurs && !slices.ContainsFunc(file.objects, compared)
}

// reach tells what the patch's target selects.
// A target's group and kind are regular expressions, and one that is left out selects all.
func (p kustomizePatch) reach(ks kinds) reach {
	if p.Target == (kustomizePatch{}).Target {
		return reachesOthers
	}
	selectsKind, selectsGroup := selector(p.Target.Kind), selector(p.Target.Group)
	selected := func(k *Kind) bool {
		return k.KubernetesKind != "" && selectsKind(k.KubernetesKind) && selectsGroup(groupOf(k.APIVersion))
	}
	switch {
	case !isNodeClass(p.Target.Kind) && !slices.ContainsFunc(ks, selected):
		return reachesOthers
	case p.Target.Kind == "" && p.Target.Group == "":
		return reachesAnyKind
	}
	return reachesOurs
}

// selector returns the test of a target's pattern. One that counts repeats is taken
// to select all, since a few bytes of it can compile to thousands of steps.
func selector(pattern string) func(string) bool {
	if pattern == "" || strings.Contains(pattern, "{") {
		return func(string) bool { return true }
	}
	compiled, err := regexp.Compile("^(?:" + pattern + ")$")
	return func(text string) bool { return err == nil && compiled.MatchString(text) } // Kustomize refuses a bad one
}

func isKustomization(file string, doc Document) bool {
	name := path.Base(file)
	return groupOf(doc.APIVersion) == "kustomize.config.k8s.io" || strings.EqualFold(strings.TrimSuffix(name, path.Ext(name)), "kustomization")
}

func (r *Reader) readKustomization(s *source, o *Object, doc Document) {
	o.KubernetesKind = kustomizationKind
	s.objects, s.skipped = append(s.objects, o), append(s.skipped, o.skip(SkipOtherKind))
	if s.patches == nil {
		s.patches = map[string]reach{}
	}
	var k kustomization
	_ = json.Unmarshal(contentOf(doc), &k) // what is amiss in it is for Kustomize to say
	patches := slices.Concat(k.Patches, k.PatchesJSON6902)
	for _, text := range k.PatchesStrategicMerge {
		patches = append(patches, kustomizePatch{Path: text, Patch: text})
	}
	for _, patch := range patches {
		far := patch.reach(r.kinds)
		if file := path.Join(path.Dir(s.Name), patch.Path); patch.Path != "" {
			s.patches[file] = max(s.patches[file], far)
		}
		if far != reachesOthers && patch.Patch != "" || r.kinds.namedIn(patch.Patch) {
			content, _ := json.Marshal(patch) // strings always marshal
			s.noteUnread(SkipOtherKind, content)
		}
	}
}

// asPatch returns the object checked as a part of a document.
func (o *Object) asPatch() *Object {
	if o.Kind == nil {
		return o
	}
	patch := *o
	patch.Patch = true
	patch.checked = o.Kind.Verbs.check(patch.Document(), nil, checking{partial: true})
	return &patch
}

// aboutPatch keeps the findings about what a patch says itself: its scalars, and
// its lists, which Kustomize takes whole. The base may have the rest. The name
// may be any text, since a kustomization can give the target.
func aboutPatch(t *plan.Type, doc Document, errs field.ErrorList, warnings []Warning) (field.ErrorList, []Warning) {
	locator := decode.Locator{Document: doc.parsed}
	elsewhere := func(text string) bool {
		path, _ := fieldpath.Parse(t, text)
		n, _ := locator.Find(path)
		inList := slices.ContainsFunc(path, func(step fieldpath.Step) bool { return step.Kind == fieldpath.IndexStep })
		return text == "metadata.name" || !inList && (n == nil || n.Is(document.Object) || n.Is(document.Null))
	}
	return slices.DeleteFunc(errs, func(err *field.Error) bool { return elsewhere(err.Field) }),
		slices.DeleteFunc(warnings, func(w Warning) bool { return elsewhere(w.Path) })
}
