package nodespec

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/nodespec/nodespec/internal/detect"
	"github.com/nodespec/nodespec/internal/match"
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
	// Name and Namespace are those of the object or the resource, or "". A plan may mark the
	// name as sensitive, so show [Object.Title].
	Name, Namespace string
	// Group is the name of the resource that holds this document among others, as a
	// cluster holds its pools. It is "" for a document that stands alone.
	Group string

	entry *detect.Entry
	set   *Set
}

func (o *Object) entryOrNil() *detect.Entry {
	if o == nil {
		return nil
	}
	return o.entry
}

func (o *Object) orEmpty() *detect.Entry {
	if e := o.entryOrNil(); e != nil {
		return e
	}
	return new(detect.Entry)
}

// Document returns the document, for [Decode]. The first call for a file parses
// it again, and the set then keeps its trees; [Set.Documents] keeps none.
func (o *Object) Document() Document {
	if o.orEmpty().Tree == nil {
		return Document{}
	}
	return documentOf(o.entry.Tree())
}

// Err returns the errors of the document alone as a [*FileError], or nil.
func (o *Object) Err() error {
	switch e := o.orEmpty(); {
	case e.Err != nil:
		return &FileError{o.File, e.Err}
	case !e.Valid():
		errs, _ := e.Report(nil, nil)
		return &FileError{o.File, o.Locate(errs)}
	}
	return nil
}

// Knows reports whether all is known at and below a path. A value that Pulumi, Terraform or
// Flux works out only when it runs is not, and [ValueOf] leaves it out.
func (o *Object) Knows(path string) bool { return o.orEmpty().Knows(path) }

// Hides reports whether a plan marks a value at or below a path as sensitive. [ValueOf] has it all the same.
func (o *Object) Hides(path string) bool { return o.orEmpty().Hides(path) }

// Title returns the document's name, or its address if it has none that may be shown.
func (o *Object) Title() string {
	e := o.orEmpty()
	if e.Name == "" || e.Address != "" && e.KubernetesKind != "" && e.Hides("metadata.name") {
		return e.Address
	}
	return e.Name
}

// Locate returns findings of the object as they are shown without it. In a plan,
// where a line tells little, each path then starts with the resource's address.
func (o *Object) Locate(findings Findings) Findings {
	findings = slices.Clone(findings)
	for i := 0; o != nil && o.Address != "" && i < len(findings); i++ {
		findings[i].Path = strings.TrimSuffix(o.Address+": "+findings[i].Path, ": ")
	}
	return findings
}

// Link returns the resource whose id stands at a path, as ${cluster.id} does in
// a Pulumi program or a reference does in a Terraform plan, or nil.
func (o *Object) Link(path string) *Object {
	if target := o.orEmpty().Link(path); target != nil {
		return o.set.byEntry()[target]
	}
	return nil
}

// foreign reports whether the document is someone else's.
func (o *Object) foreign() bool { return o.entry.Skip != "" }

// faulty reports whether the document may be ours, and has no kind.
func (o *Object) faulty() bool { return o.Kind == nil && !o.foreign() }

// kindName is the name of a modelled kind, or else what the document calls its own.
func (o *Object) kindName() string {
	if o.Kind != nil {
		return o.Kind.Name
	}
	return o.entry.Type()
}

func (o *Object) key() match.Key {
	name := match.Name{Group: detect.Group(o.APIVersion), Kind: o.entry.Type(), Namespace: o.Namespace, Name: o.Name}
	if o.Kind != nil {
		name.Group, name.Kind = detect.Group(o.Kind.APIVersion), cmp.Or(o.Kind.KubernetesKind, o.Kind.Name)
	}
	if o.entry.Related || o.Kind != nil && o.Kind.ClusterScoped {
		name.Namespace = ""
	}
	return match.Key{Name: name, File: o.entry.Source.Place(), Ours: o.Kind != nil || o.entry.Related}
}

// ValueOf returns the value of a valid object whose model is T. It is nil for
// any other object, and for nil. What is not known yet
// is left out. The value is the set's own: copy it before you change it.
func ValueOf[T any](o *Object) *T {
	if value, ok := o.orEmpty().Value.(*T); ok && o.entry.Valid() {
		return value
	}
	return nil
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
