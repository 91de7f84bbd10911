package detect

import (
	"crypto/sha256"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/nodespec/nodespec/internal/document"
)

// Only Kustomize can tell what an overlay gives. This file tells no more than which
// documents are unfinished without it, so that they get "render first" and no false error.

const kustomizationKind = "Kustomization"

// kustomization is the paths that one names.
type kustomization struct {
	includes []string // its resources
	inputs   []string // any other text of it, taken for a path
	edits    bool     // it does more than list resources
}

func isKustomizationFile(name string) bool {
	name = path.Base(name)
	return strings.EqualFold(strings.TrimSuffix(name, path.Ext(name)), "kustomization")
}

func (s *Source) isKustomization(doc document.Document) bool {
	return Group(doc.APIVersion) == "kustomize.config.k8s.io" || doc.APIVersion == "" && isKustomizationFile(s.Name) && !s.Rendered
}

func (s *Source) readKustomization(e *Entry, doc document.Document) {
	e.Skip, e.KubernetesKind = Template, kustomizationKind
	s.Entries, s.kustomization = append(s.Entries, e), &kustomization{}
	for _, member := range doc.Root.Members() {
		paths := &s.kustomization.inputs
		switch member.Key {
		case "apiVersion", "kind", "metadata":
			continue
		case "resources", "bases":
			paths = &s.kustomization.includes
		default:
			s.kustomization.edits = true
		}
		for n := range member.All() {
			if n.Is(document.String) && n.Text != "" {
				*paths = append(*paths, path.Join(path.Dir(s.Name), n.Text))
			}
		}
	}
}

// overlays holds the files that kustomizations take as patches or the like, and the files and folders that they edit.
type overlays struct{ inputs, edited map[string]bool }

func overlaysOf(sources []*Source) overlays {
	o, includes := overlays{map[string]bool{}, map[string]bool{}}, map[string][]string{}
	var edited []string
	for _, s := range sources {
		if k := s.kustomization; k != nil {
			if includes[path.Dir(s.Name)] = k.includes; k.edits {
				edited = append(edited, path.Dir(s.Name))
			}
			for _, name := range k.inputs {
				o.inputs[name] = true
			}
		}
	}
	for i := 0; i < len(edited); i++ {
		if !o.edited[edited[i]] {
			o.edited[edited[i]], edited = true, append(edited, includes[edited[i]]...)
		}
	}
	return o
}

func (o overlays) edit(name string) bool {
	return o.edited[name] || path.Dir(name) != name && o.edit(path.Dir(name))
}

var errRenderFirst = errors.New("a kustomization finishes this document, so render first: check the output of kustomize build")

func (o overlays) settle(entries []*Entry) {
	isOurs := func(e *Entry) bool { return (e.Skip == "" || e.Related) && !e.Source.Rendered && e.Address == "" }
	if !slices.ContainsFunc(entries, isOurs) {
		return
	}
	var edited []byte // what a kustomization's result hangs on, besides its own text
	for _, e := range entries {
		if isOurs(e) && o.edit(path.Clean(e.Source.Name)) {
			digest := e.Source.Digest()
			edited = append(edited, digest[:]...)
		}
	}
	ofEdited := sha256.Sum256(edited)
	for i, e := range entries {
		name, content := path.Clean(e.Source.Name), e.Source.Digest
		switch {
		case isOurs(e) && (o.inputs[name] || !e.Valid() && o.edit(name)):
			entries[i] = e.Source.newEntry(document.Document{Line: e.Line}, e.position)
			entries[i].Err = errRenderFirst
		case e.Source.kustomization != nil:
			own := content()
			entries[i], content = new(*e), func() document.Digest { return sha256.Sum256(append(own[:], ofEdited[:]...)) }
		case o.inputs[name] && !e.Source.Rendered && e.Address == "":
			entries[i] = new(*e)
			entries[i].Skip = Template
		default:
			continue
		}
		entries[i].unread = &Unread{content: content(), advice: renderBoth}
	}
}
