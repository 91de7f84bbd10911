package nodespec

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/decode"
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
	if i := slices.IndexFunc(s.sources, func(source *source) bool { return source.plan != nil }); i >= 0 {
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
	for base, o := range m.withTrees() {
		var result Merged
		var err error
		unread := beside(o) && m.layers[base] == nil && o.unreadable()
		switch {
		case o.Kind != nil && !unread:
			result, err = o.Kind.Verbs.merge(append([]*Object{o}, m.layers[base]...), guards, options)
		case o.KubernetesKind == "" || o.KubernetesKind == kustomizationKind && o.Name == "" || s.reader.options.Kind != "":
			continue
		default:
			if result.Document, err = passThrough(o, options); err != nil {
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
	_, err := o.decode()
	return err != nil
}

// merger sorts overrides by their base.
type merger struct {
	reader *Reader
	bases  []*Object
	passed []*Object               // the overrides that are passed through
	byName map[[2]string][]*Object // and namespace; "" stands for any
	found  map[[4]string][]*Object // the bases for each kind, type, name and namespace that an override had
	main   *Object
	layers map[*Object][]*Object
}

func newMerger(s *Set) *merger {
	m := &merger{reader: s.reader, bases: s.objects, layers: map[*Object][]*Object{}}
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

// withTrees gives each document of the result's bases, and a copy that has its tree.
// It parses one at a time, since the trees of a large file would fill the memory.
func (m *merger) withTrees() iter.Seq2[*Object, *Object] {
	return func(yield func(*Object, *Object) bool) {
		for rest := m.bases; len(rest) > 0; {
			source, position := rest[0].source, -1
			for doc := range Split(source.Data) {
				if position++; len(rest) == 0 || rest[0].source != source || rest[0].position != position {
					continue
				}
				if !yield(rest[0], rest[0].withTree(doc)) {
					return
				}
				rest = rest[1:]
			}
		}
		for _, o := range m.passed {
			if !yield(o, o) {
				return
			}
		}
	}
}

// withTree returns a copy of the object whose document is at hand, so that its file is not parsed again.
func (o *Object) withTree(doc Document) *Object {
	alone, only := *o, *o.source
	only.documents = func() []Document { return []Document{doc} }
	only.digest = func() [sha256.Size]byte { return sha256.Sum256(fmt.Append(nil, o.source.digest(), o.position)) }
	alone.source, alone.position = &only, 0
	return &alone
}

func (m *merger) add(file File) error {
	source := newSource(file)
	source.allowUnknown = m.reader.options.AllowUnknown
	names := map[*Object]string{} // that this file gives each base
	position := -1
	for doc, err := range Split(file.Data) {
		if position++; err != nil {
			return err
		}
		o := source.object(doc, position).withTree(doc)
		base, err := m.baseOf(o)
		switch {
		case err != nil:
			return err
		case base == nil:
			m.passed = append(m.passed, o)
		case base.Kind == nil && !sameContent(base, o):
			return fmt.Errorf("the %s on line %d cannot be merged, since nodespec does not model that kind", suggest.Quote(o.kindName()), o.Line)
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
func (m *merger) baseOf(o *Object) (*Object, error) {
	asked := [4]string{o.KubernetesKind, o.PulumiType, o.Name, o.Namespace}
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
		cmp.Or(o.kindName(), "document"), suggest.Quote(o.Name), o.Line, suggest.DidYouMean(o.Name, names))
}

// sameKind reports whether an override names the kind of a base, or none.
func (m *merger) sameKind(base, o *Object) bool {
	switch {
	case o.PulumiType != "":
		return base.PulumiType == o.PulumiType || base.Kind != nil && base.Kind == m.reader.kinds.byPulumiType(o.PulumiType)
	case o.KubernetesKind != "":
		return strings.EqualFold(base.reference().Kind, o.KubernetesKind)
	}
	return base.Kind != nil
}

func (m *merger) namesOurKind(o *Object) bool {
	return slices.ContainsFunc(m.reader.kinds, func(k *Kind) bool { return k.APIVersion != "" && k.KubernetesKind == o.KubernetesKind })
}

// isOtherKind is false for what may be one of ours with a slip in its kind or its group.
func (m *merger) isOtherKind(o *Object) bool {
	return o.APIVersion != "" && o.KubernetesKind != "" && m.reader.options.Kind == "" && !slices.ContainsFunc(m.reader.kinds, func(k *Kind) bool {
		return strings.EqualFold(k.KubernetesKind, o.KubernetesKind) || groupOf(k.APIVersion) == groupOf(o.APIVersion)
	})
}

func decodeLayers[T any](objects []*Object) ([]Layer[T], error) {
	layers := make([]Layer[T], len(objects))
	var errs []error
	for i, o := range objects {
		var err error
		if layers[i], err = DecodeLayer[T](o.File, o.Document()); err != nil {
			errs = append(errs, &FileError{o.File, markUnknown[T](o.Document(), err)})
		}
	}
	return layers, errors.Join(errs...)
}

// blame puts each finding of a merge into the file that set the value. One about
// a value that is not known yet gives way to the warning that says so.
func blame(layers []*Object, origins Origins, findings Findings) []FileFinding {
	var found []FileFinding
	unknown := map[[2]string]bool{} // by file and path
	for _, o := range layers {
		for _, reference := range o.Document().References() {
			found = append(found, FileFinding{o.File, reference})
			unknown[[2]string{o.File, reference.Path}] = true
		}
	}
	locators := map[string]*decode.Locator{} // by file
	for _, o := range layers {
		locators[o.File] = &decode.Locator{Document: o.Document().parsed}
	}
	for _, f := range findings {
		file := cmp.Or(origins.Of(f.Path), layers[0].File)
		if unknown[[2]string{file, f.Path}] {
			continue
		}
		// No layer has a value that is missing, so it stands at the nearest place above.
		n, above := cmp.Or(locators[file], locators[layers[0].File]).Find(layers[0].parse(f.Path))
		if f.Line = cmp.Or(origins.Line(f.Path), above); n != nil && f.Code == "" && f.Line == above {
			f.Message += suggest.Placeholder(n.Key, n.Text)
		}
		found = append(found, FileFinding{file, f})
	}
	return found
}
