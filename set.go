package nodespec

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/nodespec/nodespec/internal/fieldpath"
)

// Object is one document of a [Set]. Do not change it.
type Object struct {
	// File is the name of its file.
	File string
	// Line is where it starts, from 1.
	Line int
	// Kind is nil if the reader has no kind for the document, or it does not parse.
	Kind *Kind
	// APIVersion and KubernetesKind are those of a Kubernetes object, or "".
	APIVersion, KubernetesKind string
	// PulumiType is the type of a resource in a Pulumi program, or "".
	PulumiType string
	// Address is that of a resource in a Terraform plan, or "".
	Address string
	// Name and Namespace are those of the object or the resource, or "".
	Name, Namespace string
	// Patch is set if a kustomization.yaml of the set lists the file as a patch.
	// The document is then only a part of an object.
	Patch bool
	// Group is the name of the resource that holds this document among others, as a
	// cluster holds its pools. It is "" for a document that stands alone.
	Group string

	source   *source
	position int // among the documents of the file
	checked  checked
	planned  *planned // nil unless it is in a plan
	err      error    // why its kind cannot be told
}

// Document returns the document, for [Decode]. The first call for a file parses
// it again, and the set then keeps its trees.
func (o *Object) Document() Document {
	if o == nil || o.source == nil {
		return Document{}
	}
	doc := o.source.documents()[o.position]
	doc.parsed.AllowExtra = o.source.allowUnknown
	if o.Patch && doc.parsed.Root != nil {
		doc.parsed = doc.parsed.Without("$patch")
	}
	return doc
}

// Err returns the errors of the document alone as a [*FileError], or nil.
func (o *Object) Err() error {
	switch {
	case o == nil:
	case o.err != nil:
		return &FileError{o.File, o.err}
	case !o.checked.report.Valid():
		return o.fileError(slices.Clone(o.checked.report.Errors))
	}
	return nil
}

func (o *Object) fileError(errs Findings) error {
	if o.planned != nil {
		errs = o.Locate(o.planned.spelled(Report{Errors: errs}).Errors)
	}
	if o.checked.extra && !o.source.allowUnknown {
		return &FileError{o.File, unknownFieldError{errs}}
	}
	return &FileError{o.File, errs}
}

// Knows reports whether all is known at and below a path. A value that Pulumi or
// Terraform works out only when it runs is not, and [ValueOf] leaves it out.
func (o *Object) Knows(path string) bool {
	if o == nil || o.checked.holes == nil {
		return true
	}
	place, err := fieldpath.Parse(o.Kind.Verbs.plan(), path)
	isPlace := err == nil || path == "" // a field that the model lacks holds nothing
	return !o.checked.holes.Cover(place) && (!isPlace || !o.checked.holes.Touch(place))
}

// parse returns as much of a path as the object's model has.
func (o *Object) parse(path string) fieldpath.Path {
	if o.Kind == nil {
		return nil
	}
	place, _ := fieldpath.Parse(o.Kind.Verbs.plan(), path)
	return place
}

// foreign reports whether the document is someone else's.
func (o *Object) foreign() bool { return o.Kind == nil && o.err == nil && o.checked.report.Valid() }

// decode returns the value as [Decode] does, whether it is valid or not.
func (o *Object) decode() (any, error) {
	if o.checked.value != nil && !o.mayBeMarked() { // Decode keeps a reference as text
		return o.checked.value, nil
	}
	value, err := o.Kind.Verbs.decode(o.Document())
	if findings, failed := errors.AsType[Findings](err); failed {
		return nil, o.fileError(findings)
	}
	return value, nil
}

// contentOf returns a document as JSON with sorted keys, to tell whether it has
// changed. It is nil for one that JSON cannot hold, as with a !Ref.
func contentOf(doc Document) []byte {
	data, err := doc.MarshalJSON()
	if err != nil {
		return nil
	}
	var tree any
	decoder := json.NewDecoder(strings.NewReader(string(data)))
	decoder.UseNumber()
	if decoder.Decode(&tree) == nil {
		data, _ = json.Marshal(tree)
	}
	return data
}

// ValueOf returns the value of a valid object whose model is T. It is nil for
// any other object, for a patch and for nil. What is not known until Pulumi runs
// is left out. The value is the set's own: copy it before you change it.
func ValueOf[T any](o *Object) *T {
	if o == nil {
		return nil
	}
	value, _ := o.checked.value.(*T)
	return value
}

// Values gives each object of a set for which [ValueOf] gives a value, and that value.
func Values[T any](set *Set) iter.Seq2[*Object, *T] {
	return func(yield func(*Object, *T) bool) {
		for _, o := range set.orEmpty().objects {
			if value := ValueOf[T](o); value != nil && !yield(o, value) {
				return
			}
		}
	}
}

// Set is the documents of some files. A [Reader] makes it. It never changes, and
// is safe for use by many goroutines. A nil or zero Set has no documents.
type Set struct {
	reader  *Reader
	sources []*source
	objects []*Object
	index   func() index
	// firstBelow finds the bases of patches.
	firstBelow func() map[namedBelow]*Object
}

func newSet(reader *Reader, sources []*source) *Set {
	patches := map[string]bool{}
	for _, source := range sources {
		for name := range source.patches {
			patches[name] = true
		}
	}
	s := &Set{reader: reader, sources: sources}
	for _, source := range sources {
		isPatch := patches[path.Clean(source.Name)]
		for _, o := range source.objects {
			if isPatch {
				o = o.asPatch()
			}
			s.objects = append(s.objects, o)
		}
	}
	s.index = sync.OnceValue(func() index { return newIndex(s.objects) })
	s.firstBelow = sync.OnceValue(func() map[namedBelow]*Object { return firstBelow(s.objects) })
	return s
}

func (s *Set) orEmpty() *Set {
	if s == nil || s.reader == nil {
		return newSet(new(Reader), nil)
	}
	return s
}

// Objects returns the documents in the order of their files: those of the
// reader's kinds, those that are at fault, and the Kubernetes objects and
// resources of other kinds.
func (s *Set) Objects() []*Object { return slices.Clone(s.orEmpty().objects) }

// Skipped returns the documents that are not checked, in the order of their files.
func (s *Set) Skipped() []Skipped {
	var skipped []Skipped
	for _, source := range s.orEmpty().sources {
		skipped = append(skipped, source.skipped...)
		skipped = source.appendOthers(skipped, false)
	}
	return skipped
}

// Err returns a [*FileError] for each document that may be ours and has no kind,
// joined. It does not parse, or its version is not modelled, or its kind cannot be told.
func (s *Set) Err() error {
	return errorsOf(filter(s.orEmpty().objects, func(o *Object) bool { return o.Kind == nil }))
}

func errorsOf(objects []*Object) error {
	var errs []error
	for _, o := range objects {
		errs = append(errs, o.Err())
	}
	return errors.Join(errs...)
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
		return nil, fmt.Errorf("there are %d documents, where one is needed; --kind picks by kind", len(objects))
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

func filter(objects []*Object, keep func(*Object) bool) []*Object {
	var kept []*Object
	for _, o := range objects {
		if keep(o) {
			kept = append(kept, o)
		}
	}
	return kept
}
