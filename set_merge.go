package nodespec

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/decode"
	"github.com/nodespec/nodespec/internal/detect"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/suggest"
)

// MergeOptions vary [Set.Merge]. The zero value is the default.
type MergeOptions struct {
	// Defaults fills in the defaults after merging.
	Defaults bool
	// Origins fills in [Merged.Origins], which takes many times the memory of the documents.
	Origins bool
	// Guards are files that each hold a [Guard]. They bind from the base on. A path
	// binds each document whose kind has it, and is an error if none does.
	Guards []File
	// ForApply writes each result as [Live.ApplyBody] does.
	ForApply bool
}

// Merged is one document of what [Set.Merge] gives.
type Merged struct {
	// Document is the result as JSON. It holds the secrets of its layers.
	Document json.RawMessage `json:"document"`
	// Origins names the file that set each value. It is empty unless
	// [MergeOptions.Origins] is set, and for a document of another kind.
	Origins Origins `json:"origins"`
	// Findings are the result's errors and warnings, each in the file that set the value.
	Findings []FileFinding `json:"-"`
	// Base is the document that the overrides were laid over, or that was passed through.
	Base *Object `json:"-"`
}

// Valid reports whether the result has no error.
func (m Merged) Valid() bool {
	return !slices.ContainsFunc(m.Findings, func(f FileFinding) bool { return f.Code == "" })
}

// Merge lays the documents of the overrides over those of the set, as [Resolve]
// does, and checks each result. An override goes to the document of its kind and
// name. It need not say either if that leaves no doubt: it then goes to [Set.Main].
// Kubernetes objects of other kinds are passed through. So is, with a warning, a
// [Kind.Secondary] document that cannot be read and that no override is for.
//
// It fails if an override cannot be read or has no base, so that none is lost,
// and if one breaks a guard. A result that is invalid is no failure: ask [Merged.Valid].
// A Terraform plan is refused, since the result would show its sensitive values.
func (s *Set) Merge(options MergeOptions, overrides ...File) ([]Merged, error) {
	s = s.orEmpty()
	beside := s.besidePrimary()
	if err := errorsOf(filter(s.objects, func(o *Object) bool { return o.Kind == nil && !beside(o) })); err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(s.sources, func(s source) bool { return s.Plan != nil }); i >= 0 {
		return nil, &FileError{s.sources[i].Name, errors.New("a Terraform plan is no base for overrides; give it to check or diff")}
	}
	if len(s.modelled()) == 0 {
		return nil, errNoDocument
	}
	guards, err := readGuards(options.Guards, s.modelled())
	if err != nil {
		return nil, err
	}
	m := newMerger(s)
	for _, file := range overrides {
		if err := m.add(file); err != nil {
			return nil, &FileError{file.Name, err}
		}
	}
	var results []Merged
	var errs []error
	for base, doc := range s.Documents() {
		o, layer := base, part{base.File, doc}
		var result Merged
		var err error
		unread := beside(o) && m.layers[base] == nil && o.unreadable()
		switch {
		case o.Kind != nil && !unread:
			result, err = o.Kind.typed.merge(append([]part{layer}, m.layers[base]...), guards, options)
		case o.KubernetesKind == "" || s.reader.detector.Given:
			continue
		default:
			if result.Document, err = passThrough(layer, options); err != nil {
				err = &FileError{o.File, Findings{{Message: err.Error(), Line: o.Line}}}
			}
		}
		if unread {
			result.Findings = []FileFinding{{o.File, Finding{Code: code.NotModelled, Line: o.Line, Message: fmt.Sprintf(
				"the %s %s cannot be read, so it is passed through as it is; check tells why", o.KubernetesKind, suggest.Quote(o.Name))}}}
		}
		if result.Base = base; !options.Origins {
			result.Origins = Origins{}
		}
		results, errs = append(results, result), append(errs, err)
	}
	for _, o := range m.passed {
		data, err := passThrough(o, options)
		if err != nil {
			err = &FileError{o.File, Findings{{Message: err.Error(), Line: o.Line}}}
		}
		base := &Object{File: o.File, Line: o.Line, APIVersion: o.APIVersion, KubernetesKind: o.Kind, Name: o.Name, Namespace: o.Namespace}
		results, errs = append(results, Merged{Document: data, Base: base}), append(errs, err)
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	return results, nil
}

// besidePrimary returns a test for the objects that only serve another in the set,
// as a class serves its pool. Their version need not be modelled.
func (s *Set) besidePrimary() func(*Object) bool {
	hasPrimary := slices.ContainsFunc(s.objects, func(o *Object) bool { return o.Kind != nil && !o.Kind.Secondary })
	return func(o *Object) bool {
		return hasPrimary && o.KubernetesKind != "" &&
			slices.ContainsFunc(s.reader.kinds, func(k *Kind) bool { return k.Secondary && k.KubernetesKind == o.KubernetesKind })
	}
}

// unreadable reports whether a document of ours gives no value, not even an invalid one.
func (o *Object) unreadable() bool {
	if o.Kind == nil {
		return !o.foreign()
	}
	return o.entry.Faults() != nil
}

// merger sorts overrides by their base.
type merger struct {
	reader *Reader
	bases  []*Object
	passed []part                  // the overrides that are passed through
	byName map[[2]string][]*Object // and namespace; "" stands for any
	found  map[[4]string][]*Object // the bases for each kind, type, name and namespace that an override had
	main   *Object
	layers map[*Object][]part
}

func newMerger(s *Set) *merger {
	m := &merger{reader: s.reader, bases: s.objects, layers: map[*Object][]part{}}
	m.byName, m.found = map[[2]string][]*Object{}, map[[4]string][]*Object{}
	for _, o := range s.objects {
		for _, name := range slices.Compact([]string{o.Name, ""}) {
			for _, namespace := range slices.Compact([]string{o.Namespace, ""}) {
				m.byName[[2]string{name, namespace}] = append(m.byName[[2]string{name, namespace}], o)
			}
		}
	}
	m.main, _ = s.Main()
	return m
}

func (m *merger) add(file File) error {
	names := map[*Object]string{} // that this file gives each base
	for doc, err := range Split(file.Data) {
		if err != nil {
			return err
		}
		tree := doc.tree()
		tree.AllowExtra = m.reader.detector.AllowUnknown
		o := part{file.Name, documentOf(tree)}
		base, err := m.baseOf(o)
		switch {
		case err != nil:
			return err
		case base == nil:
			m.passed = append(m.passed, o)
		case base.Kind == nil && !document.Same(base.Document().tree().Root, tree.Root):
			return fmt.Errorf("the %s on line %d cannot be merged, since nodespec does not model that kind", suggest.Quote(cmp.Or(o.PulumiType, o.Kind)), o.Line)
		case o.Name != "" && cmp.Or(names[base], o.Name) != o.Name:
			return fmt.Errorf("it holds both %s and %s, and the base has one such object", suggest.Quote(names[base]), suggest.Quote(o.Name))
		default:
			names[base] = cmp.Or(o.Name, names[base])
			m.layers[base] = append(m.layers[base], o)
		}
	}
	return nil
}

// baseOf returns what an override is for, or nil if it is passed through.
func (m *merger) baseOf(o part) (*Object, error) {
	asked := [4]string{o.Kind, o.PulumiType, o.Name, o.Namespace}
	matches, known := m.found[asked]
	if !known {
		matches = primary(filter(m.byName[[2]string{o.Name, o.Namespace}], func(base *Object) bool { return m.sameKind(base, o) }))
		m.found[asked] = matches
	}
	switch {
	case len(matches) == 1:
		return matches[0], nil
	case len(matches) > 1:
		return nil, fmt.Errorf("there are %d documents in the base that the one on line %d could be for; give it a kind and a name", len(matches), o.Line)
	case m.isOtherKind(o):
		return nil, nil
	case m.main != nil && (m.sameKind(m.main, o) || !m.namesOurKind(o)):
		return m.main, nil // it renames the base, or the result's errors say what is amiss
	}
	var names []string
	for _, base := range m.bases {
		if m.sameKind(base, o) {
			names = append(names, base.Name)
		}
	}
	return nil, fmt.Errorf("the base has no %s named %s, for the document on line %d%s",
		cmp.Or(o.PulumiType, o.Kind, "document"), suggest.Quote(o.Name), o.Line, suggest.DidYouMean(o.Name, names))
}

// sameKind reports whether an override names the kind of a base, or none.
func (m *merger) sameKind(base *Object, o part) bool {
	switch {
	case o.PulumiType != "":
		return base.PulumiType == o.PulumiType || base.Kind != nil && base.entry.Kind == m.reader.detector.Kinds.ByPulumiType(o.PulumiType)
	case o.Kind != "":
		return strings.EqualFold(base.key().Kind, o.Kind)
	}
	return base.Kind != nil
}

func (m *merger) namesOurKind(o part) bool {
	return slices.ContainsFunc(m.reader.kinds, func(k *Kind) bool { return k.APIVersion != "" && k.KubernetesKind == o.Kind })
}

// isOtherKind is false for what may be one of ours with a slip in its kind or its group.
func (m *merger) isOtherKind(o part) bool {
	return o.APIVersion != "" && o.Kind != "" && !m.reader.detector.Given && !slices.ContainsFunc(m.reader.kinds, func(k *Kind) bool {
		return strings.EqualFold(k.KubernetesKind, o.Kind) || detect.Group(k.APIVersion) == detect.Group(o.APIVersion)
	})
}

func decodeLayers[T any](objects []part) ([]Layer[T], error) {
	layers := make([]Layer[T], len(objects))
	var errs []error
	for i, o := range objects {
		var err error
		if layers[i], err = DecodeLayer[T](o.File, o.Document); err != nil {
			errs = append(errs, &FileError{o.File, err})
		}
	}
	return layers, errors.Join(errs...)
}

// blame puts each finding of a merge into the file that set the value. One about
// a value that is not known yet gives way to the warning that says so.
func blame(t *plan.Type, layers []part, origins Origins, findings Findings) []FileFinding {
	var found []FileFinding
	unknown := map[[2]string]bool{} // by file and path
	for _, o := range layers {
		for _, reference := range o.Document.References() {
			found = append(found, FileFinding{o.File, reference})
			unknown[[2]string{o.File, reference.Path}] = true
		}
	}
	locators := map[string]*decode.Locator{} // by file
	for _, o := range layers {
		locators[o.File] = &decode.Locator{Document: o.Document.tree()}
	}
	for _, f := range findings {
		file := cmp.Or(origins.Of(f.Path), layers[0].File)
		if unknown[[2]string{file, f.Path}] {
			continue
		}
		// No layer has a value that is missing, so it stands at the nearest place above.
		place, _ := fieldpath.Parse(t, f.Path)
		n, above := cmp.Or(locators[file], locators[layers[0].File]).Find(place)
		if f.Line = cmp.Or(origins.Line(f.Path), above); n != nil && f.Code == "" && f.Line == above {
			f.Message += suggest.Placeholder(n.Key, n.Text)
		}
		found = append(found, FileFinding{file, f})
	}
	return found
}

// part is a document of a base or an override.
type part struct {
	File string
	Document
}

func (v verbs[T, M]) merge(objects []part, guards []guardRule, options MergeOptions) (Merged, error) {
	layers, err := decodeLayers[T](objects)
	if err != nil {
		return Merged{}, err
	}
	value, origins, err := resolveFiles(layers, guards)
	if err = errors.Join(err, unjudged(value, objects, guards)); err != nil {
		return Merged{}, err
	}
	if options.Defaults {
		M(value).Default()
	}
	data, unknown, err := v.write(value, objects, options)
	if err != nil {
		return Merged{}, err
	}
	findings := blame(plan.For[T](), objects, origins, append(NewFindings(v.ValidateUpdate(value, nil)), each(append(v.Lint(value), origins.Warnings()...), Warning.Finding)...).capped())
	return Merged{Document: data, Origins: origins, Findings: append(unknown, findings...)}, nil
}
