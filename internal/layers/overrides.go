package layers

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/nodespec/nodespec/internal/detect"
	"github.com/nodespec/nodespec/internal/dialect"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/suggest"
)

// Base is a document that an override may be for.
type Base struct {
	*detect.Entry

	Secondary bool     // it only serves another, as a class serves its pool
	Overrides []Source // those that Sorter.Add found for it
}

// Sorter gives each override to its base.
type Sorter struct {
	// Passed are the overrides of other kinds, which have no base.
	Passed []Source

	detector *detect.Detector
	bases    []*Base
	main     *Base              // the one that the bases are about, or nil
	byName   map[named][]*Base  // "" stands for any name or namespace
	found    map[wanted][]*Base // for each question so far
}

type named struct{ name, namespace string }

type wanted struct {
	named

	kind, pulumiType string
}

// NewSorter returns a sorter for bases that the detector has read.
func NewSorter(detector *detect.Detector, bases []*Base) *Sorter {
	s := &Sorter{detector: detector, bases: bases, byName: map[named][]*Base{}, found: map[wanted][]*Base{}}
	for _, b := range bases {
		for _, name := range slices.Compact([]string{b.Name, ""}) {
			for _, namespace := range slices.Compact([]string{b.Namespace, ""}) {
				s.byName[named{name, namespace}] = append(s.byName[named{name, namespace}], b)
			}
		}
	}
	if modelled := primary(bases, func(b *Base) bool { return b.Kind != nil }); len(modelled) == 1 {
		s.main = modelled[0]
	}
	return s
}

// primary returns the bases that pass a test, without the secondary ones unless there are no others.
func primary(bases []*Base, test func(*Base) bool) []*Base {
	passed := slices.DeleteFunc(slices.Clone(bases), func(b *Base) bool { return !test(b) })
	if some := slices.DeleteFunc(slices.Clone(passed), func(b *Base) bool { return b.Kind == nil || b.Secondary }); len(some) > 0 {
		return some
	}
	return passed
}

// Add sorts the documents of a file. It stops with a fault at one that cannot be
// parsed, and with an error at one that is not for exactly one base.
func (s *Sorter) Add(file string, data []byte) (*document.Fault, error) {
	names := map[*Base]string{} // that this file gives each base
	for doc, fault := range dialect.Split(data) {
		if fault != nil {
			return fault, nil
		}
		doc.AllowExtra = s.detector.AllowUnknown
		base, err := s.baseOf(doc)
		switch {
		case err != nil:
			return nil, err
		case base == nil:
			s.Passed = append(s.Passed, Source{Name: file, Document: doc})
		case base.Kind == nil && !document.Same(base.Tree().Root, doc.Root):
			return nil, fmt.Errorf("the %s on line %d cannot be merged, since nodespec does not model that kind", suggest.Quote(cmp.Or(doc.PulumiType, doc.Kind)), doc.Line)
		case doc.Name != "" && cmp.Or(names[base], doc.Name) != doc.Name:
			return nil, fmt.Errorf("it holds both %s and %s, and the base has one such object", suggest.Quote(names[base]), suggest.Quote(doc.Name))
		default:
			names[base], base.Overrides = cmp.Or(doc.Name, names[base]), append(base.Overrides, Source{Name: file, Document: doc})
		}
	}
	return nil, nil
}

// baseOf returns what an override is for, or nil if it is passed through.
func (s *Sorter) baseOf(doc document.Document) (*Base, error) {
	asked := wanted{named{doc.Name, doc.Namespace}, doc.Kind, doc.PulumiType}
	matches, known := s.found[asked]
	if !known {
		matches = primary(s.byName[asked.named], func(b *Base) bool { return s.sameKind(b, doc) })
		s.found[asked] = matches
	}
	switch {
	case len(matches) == 1:
		return matches[0], nil
	case len(matches) > 1:
		return nil, fmt.Errorf("there are %d documents in the base that the one on line %d could be for; give it a kind and a name", len(matches), doc.Line)
	case s.isOtherKind(doc):
		return nil, nil
	case s.main != nil && (s.sameKind(s.main, doc) || !s.namesOurKind(doc)):
		return s.main, nil // it renames the base, or the result's errors say what is amiss
	}
	var names []string
	for _, b := range s.bases {
		if s.sameKind(b, doc) {
			names = append(names, b.Name)
		}
	}
	return nil, fmt.Errorf("the base has no %s named %s, for the document on line %d%s",
		cmp.Or(doc.PulumiType, doc.Kind, "document"), suggest.Quote(doc.Name), doc.Line, suggest.DidYouMean(doc.Name, names))
}

// sameKind reports whether an override names the kind of a base, or none.
func (s *Sorter) sameKind(b *Base, doc document.Document) bool {
	switch {
	case doc.PulumiType != "":
		return b.PulumiType == doc.PulumiType || b.Kind != nil && b.Kind == s.detector.Kinds.ByPulumiType(doc.PulumiType)
	case doc.Kind == "":
		return b.Kind != nil
	case b.Kind == nil:
		return strings.EqualFold(b.Type(), doc.Kind)
	}
	return strings.EqualFold(cmp.Or(b.Kind.KubernetesKind, b.Kind.Name), doc.Kind)
}

func (s *Sorter) namesOurKind(doc document.Document) bool {
	return slices.ContainsFunc(s.detector.Kinds, func(k *detect.Kind) bool { return k.APIVersion != "" && k.KubernetesKind == doc.Kind })
}

// isOtherKind is false for what may be one of ours with a slip in its kind or its group.
func (s *Sorter) isOtherKind(doc document.Document) bool {
	return doc.APIVersion != "" && doc.Kind != "" && !s.detector.Given && !slices.ContainsFunc(s.detector.Kinds, func(k *detect.Kind) bool {
		return strings.EqualFold(k.KubernetesKind, doc.Kind) || detect.Group(k.APIVersion) == detect.Group(doc.APIVersion)
	})
}
