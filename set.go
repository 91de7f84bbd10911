package nodespec

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"sync"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/detect"
	"github.com/nodespec/nodespec/internal/match"
	"github.com/nodespec/nodespec/internal/suggest"
)

// Set is the documents of some files. A [Reader] makes it. It never changes, and
// is safe for use by many goroutines. A nil or zero Set has no documents.
type Set struct {
	reader  *Reader
	sources []source
	readers map[*detect.Source]*Reader // joined sets may have several
	entries []*detect.Entry            // also of what is skipped
	objects []*Object
	index   func() *match.Index[*Object]
	byEntry func() map[*detect.Entry]*Object
}

func newSet(reader *Reader, sources []source) *Set {
	s := &Set{reader: reader, readers: map[*detect.Source]*Reader{}}
	s.sources = detect.Distinct(sources, func(s source) *detect.Source { return s.Source })
	for _, source := range s.sources {
		s.readers[source.Source] = source.reader
	}
	s.entries = detect.Settle(s.files())
	for _, e := range s.entries {
		if !e.IsObject() {
			continue
		}
		o := &Object{
			File: e.Source.Name, Line: e.Line, APIVersion: e.APIVersion, KubernetesKind: e.KubernetesKind, PulumiType: e.PulumiType,
			Address: e.Address, Name: e.Name, Namespace: e.Namespace, Group: e.Group, entry: e, set: s,
		}
		if s.objects = append(s.objects, o); e.Kind != nil {
			o.Kind = s.readers[e.Source].kinds[e.Kind.Position]
		}
	}
	s.index = sync.OnceValue(func() *match.Index[*Object] { return match.NewIndex(keysOf(s.objects), s.objects) })
	s.byEntry = sync.OnceValue(func() map[*detect.Entry]*Object {
		byEntry := make(map[*detect.Entry]*Object, len(s.objects))
		for _, o := range s.objects {
			byEntry[o.entry] = o
		}
		return byEntry
	})
	return s
}

func (s *Set) orEmpty() *Set {
	if s == nil || s.reader == nil {
		return newSet(new(Reader), nil)
	}
	return s
}

func (s *Set) files() []*detect.Source {
	return each(s.sources, func(s source) *detect.Source { return s.Source })
}

func keysOf(objects []*Object) []match.Key { return each(objects, (*Object).key) }

func each[T, U any](values []T, convert func(T) U) []U {
	converted := make([]U, len(values))
	for i, value := range values {
		converted[i] = convert(value)
	}
	return converted
}

func filter(objects []*Object, keep func(*Object) bool) []*Object {
	var kept []*Object
	for _, o := range objects {
		if keep(o) {
			kept = append(kept, o)
		}
	}
	return kept
}

// Objects returns the documents in the order of their files: those of the
// reader's kinds, those that are at fault, and the Kubernetes objects and
// resources of other kinds.
func (s *Set) Objects() []*Object { return slices.Clone(s.orEmpty().objects) }

// Documents gives each of [Set.Objects] with its document. It holds one tree at a time.
func (s *Set) Documents() iter.Seq2[*Object, Document] {
	objects := s.orEmpty().objects
	return func(yield func(*Object, Document) bool) {
		for i, tree := range detect.Trees(each(objects, (*Object).orEmpty)) {
			if !yield(objects[i], documentOf(tree)) {
				return
			}
		}
	}
}

// Skipped returns the documents that are not checked, in the order of their files.
func (s *Set) Skipped() (skipped []Skipped) {
	for each := range detect.SkippedOf(s.orEmpty().entries, s.orEmpty().files()) {
		skipped = append(skipped, newSkipped(each))
	}
	return skipped
}

func newSkipped(s detect.Skipped) Skipped {
	return Skipped{s.File, s.Line, SkipCause(s.Cause), s.Type, s.Address}
}

// Inputs returns patterns, for [path.Match], of the files that feed the set's Pulumi programs: their
// stacks' configuration, and what they read. [Set.Diff] sees a change of one only if it is in both sets.
func (s *Set) Inputs() []string { return detect.Inputs(s.orEmpty().entries) }

// IsPlan reports whether the set has files, and each is a plan of Terraform or
// OpenTofu, as "terraform show -json" prints it. Its objects are then the
// documents as the plan would leave them.
func (s *Set) IsPlan() bool {
	return s != nil && len(s.sources) > 0 && !slices.ContainsFunc(s.sources, func(s source) bool { return s.Plan == nil })
}

// Err returns a [*FileError] for each document that may be ours and has no kind,
// joined. It does not parse, or its version is not modelled, or its kind cannot be told.
func (s *Set) Err() error {
	return errorsOf(filter(s.orEmpty().objects, (*Object).faulty))
}

func errorsOf(objects []*Object) error {
	return errors.Join(each(objects, (*Object).Err)...)
}

var errNoDocument = errors.New("there is no document of a kind that nodespec models")

// Main returns the one document that the set is about. That is its only document
// of the reader's kinds, or the only one whose kind is not [Kind.Secondary].
func (s *Set) Main() (*Object, error) {
	switch objects := primary(s.orEmpty().modelled()); len(objects) {
	case 0:
		return nil, errNoDocument
	case 1:
		return objects[0], nil
	default:
		return nil, fmt.Errorf("there are %d documents, where one is needed; %w", len(objects), ErrUnclearKind)
	}
}

func (s *Set) modelled() []*Object {
	return filter(s.objects, func(o *Object) bool { return o.Kind != nil })
}

// primary leaves out the objects of secondary kinds, unless there are no others.
func primary(objects []*Object) []*Object {
	if some := filter(objects, func(o *Object) bool { return o.Kind != nil && !o.Kind.Secondary }); len(some) > 0 {
		return some
	}
	return objects
}

// Reference names what a document refers to.
type Reference struct {
	// Group is the API group of a Kubernetes kind, without a version. It is "" for
	// a kind that is not Kubernetes's.
	Group string
	// Kind is a Kubernetes kind, whether it is modelled or not, or else a [Kind.Name].
	Kind string
	// Namespace is "" for an object that has none.
	Namespace string
	// Name is the object's name. "" stands for any name, in any namespace.
	Name string
}

// Find returns the objects that a reference from an object can mean: those in its file, else in
// its folder, else in or below each folder from there up. It passes over another cluster that
// has names of the same kind as the object's own. With a nil from it returns all. Do not change the slice.
func (s *Set) Find(from *Object, to Reference) []*Object {
	if source := from.orEmpty().Source; source != nil {
		return s.orEmpty().index().Find(new(source.Place()), match.Name(to))
	}
	return s.orEmpty().index().Find(nil, match.Name(to))
}

// Follow returns the object that a reference means, or nil if [Set.Find] finds none or several. Where
// only one side has a namespace, the other may get it when it is applied. If there is none, though there
// are others of that kind, there is a warning too. It stands at path, which is that of the name in from.
func (s *Set) Follow(from *Object, path string, to Reference) (*Object, Findings) {
	found := s.Find(from, to)
	if found == nil && to.Namespace != "" {
		found = s.Find(from, Reference{to.Group, to.Kind, "", to.Name})
	}
	if to.Name == "" || len(found) > 1 {
		return nil, nil
	} else if found != nil {
		return found[0], nil
	}
	const most = 100 // so that many missing names cost linear time
	others := s.Find(from, Reference{Group: to.Group, Kind: to.Kind})
	others = others[:min(len(others), most)]
	if namesakes := filter(others, func(o *Object) bool { return o.Name == to.Name && to.Namespace == "" }); len(namesakes) == 1 {
		return namesakes[0], nil
	} else if namesakes != nil || len(others) == 0 || from.orEmpty().Source.IsOpen() || slices.ContainsFunc(others, (*Object).isNameUnknown) {
		return nil, nil
	}
	where := "among these files"
	if to.Namespace != "" && !from.Hides("metadata.namespace") {
		where += " in the namespace " + suggest.Quote(to.Namespace)
	}
	names := each(filter(others, func(o *Object) bool { return o.Name != to.Name }), (*Object).Title)
	return nil, Findings{{Path: path, Code: code.MissingReference, Message: fmt.Sprintf(
		"no %s %s is named %s%s", to.Kind, where, suggest.Quote(to.Name), suggest.DidYouMean(to.Name, names))}}
}

func (o *Object) isNameUnknown() bool { return o.KubernetesKind != "" && !o.Knows("metadata.name") }

// Cluster is the documents of a set that go to one cluster. That is a plan, or a largest folder in which
// no name of one of the reader's kinds repeats. A repeat within one folder is still one cluster.
type Cluster struct {
	// Name is the plan's file or the folder, and "" for the folder above all files.
	Name string
	// Own are its documents. Shared are those that lie beside it and its neighbours, and in none of them.
	Own, Shared []*Object
}

// Clusters returns the clusters that have a document of which founds is true, such as a
// pool, in the order of the files. If none has, there is one with all documents.
func (s *Set) Clusters(founds func(*Object) bool) []Cluster {
	return each(s.orEmpty().index().Clusters(founds), func(c match.Cluster[*Object]) Cluster { return Cluster(c) })
}
