package nodespec

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/suggest"
)

// File is a file that the caller has read.
type File struct {
	// Name is its path, with forward slashes.
	Name string
	// Root is the directory in which it was found, and with which Name starts; "."
	// for the current one. Such a file is taken for ours only on clear evidence.
	// Root is "" for a file that the user named.
	Root string
	// Data is its content. A set keeps it, so do not change it afterwards.
	Data []byte
}

// FileError is an error that belongs to a file. Err is a [Findings] if a document
// is at fault. Else the file cannot serve as it was asked to.
type FileError struct {
	// File is the file's name.
	File string
	// Err is what is wrong.
	Err error
}

// Error returns the file's name and the error.
func (e *FileError) Error() string {
	e = rules.OrEmpty(e)
	return fmt.Sprintf("%s: %v", printable(e.File), e.Err)
}

// Unwrap returns Err.
func (e *FileError) Unwrap() error { return rules.OrEmpty(e).Err }

// ReadOptions vary how files are read. The zero value is the default.
type ReadOptions struct {
	// Kind is the name of the only kind to read. A document that names no kind has
	// it. By default each document's kind is found from the document. Messages call
	// this option --kind, as the command does.
	Kind string
	// Replaces is the set that these files are a new version of. If it has one main
	// document, a document that names no kind has the kind of that one.
	Replaces *Set
	// AllowUnknown makes a field that a kind lacks a warning with the code
	// "unknown-field". [Set.Merge] carries it through, and [Set.Diff] gives a change
	// of it the worst impact. [Decode] passes over it in an [Object.Document].
	AllowUnknown bool
}

// Reader reads files into sets. It is safe for use by many goroutines.
type Reader struct {
	options ReadOptions
	systems []System
	kinds   kinds
	lone    *Object // the main document of options.Replaces
}

// NewReader returns a reader of the systems' kinds. It fails if options.Kind is
// none of them, or if two systems have the same kind, as two releases of one do.
func NewReader(options ReadOptions, systems ...System) (*Reader, error) {
	r := &Reader{options: options, systems: slices.Clone(systems)}
	for _, system := range systems {
		for _, k := range system.Kinds {
			if k.Name == "" || k.Verbs == nil {
				return nil, fmt.Errorf("the kind %s needs a name and verbs", suggest.Quote(k.Name))
			}
			if slices.ContainsFunc(r.kinds, k.is) {
				return nil, fmt.Errorf("the kind %s is given twice; give each system once", k)
			}
			r.kinds = append(r.kinds, &k)
		}
	}
	if options.Kind != "" {
		names := r.kinds.names()
		if !slices.Contains(names, options.Kind) {
			return nil, fmt.Errorf("%s: the kinds are %s", suggest.Quote(options.Kind), strings.Join(names, ", "))
		}
		r.kinds = slices.DeleteFunc(r.kinds, func(k *Kind) bool { return k.Name != options.Kind })
		r.systems = slices.DeleteFunc(r.systems, func(s System) bool {
			return s.Kinds != nil && !slices.ContainsFunc(s.Kinds, func(k Kind) bool { return k.Name == options.Kind })
		})
	}
	if options.Replaces != nil {
		r.lone, _ = options.Replaces.Main()
	}
	return r, nil
}

// Read finds the kind of each document in the files, and checks each alone. To
// use several cores, read some files on each and [Reader.Join] the sets.
func (r *Reader) Read(files ...File) *Set {
	r = rules.OrEmpty(r)
	sources := make([]*source, len(files))
	for i, file := range files {
		sources[i] = r.read(file)
	}
	return newSet(r, sources)
}

// Join returns one set with the files of all, in their order.
func (r *Reader) Join(sets ...*Set) *Set {
	var sources []*source
	for _, set := range sets {
		sources = append(sources, set.orEmpty().sources...)
	}
	return newSet(rules.OrEmpty(r), sources)
}

// source is what a set keeps of a file. Trees take ten times the room of their
// text, so they are dropped, and made again only if someone asks for one.
type source struct {
	File
	allowUnknown bool
	objects      []*Object
	skipped      []Skipped
	unread       []unread
	patches      map[string]reach // the files that a kustomization lists as patches
	template     *bool            // nil until someone asks
	plan         *planSource      // nil unless the file is a Terraform plan
	documents    func() []Document
	byName       func() map[string][]*Object
	digest       func() [sha256.Size]byte
}

func newSource(file File) *source {
	s := &source{File: file}
	s.digest = sync.OnceValue(func() [sha256.Size]byte { return sha256.Sum256(s.Data) })
	s.byName = sync.OnceValue(func() map[string][]*Object { return groupBy(s.objects, func(o *Object) string { return o.Name }) })
	s.documents = sync.OnceValue(func() []Document {
		var documents []Document
		for doc := range Split(s.Data) {
			documents = append(documents, doc)
		}
		return documents
	})
	return s
}

// relative returns the file's path below its root, and "" if it has none.
func (s *source) relative() string {
	if s.Root == "" {
		return ""
	}
	return strings.TrimPrefix(path.Clean(s.Name), strings.TrimSuffix(path.Clean(s.Root), "/")+"/")
}

func (s *source) object(doc Document, position int) *Object {
	return &Object{
		File: s.Name, Line: doc.Line, APIVersion: doc.APIVersion, KubernetesKind: doc.Kind, PulumiType: doc.PulumiType,
		Name: doc.Name, Namespace: doc.Namespace, source: s, position: position,
	}
}

func (r *Reader) read(file File) *source {
	s := newSource(file)
	s.allowUnknown = r.options.AllowUnknown
	if r.readPlan(s) {
		return s
	}
	if !r.skipLarge(s) {
		r.readDocuments(s)
	}
	if s.objects == nil {
		s.digest()
		s.Data = nil
	}
	return s
}

func (r *Reader) readDocuments(s *source) {
	rest := unparsed{reader: r, source: s, parts: sync.OnceValue(func() document.Parts { return document.PartsOf(s.Data) })}
	position := -1
	for doc, err := range Split(s.Data) {
		position++
		switch {
		case isKustomization(s.Name, doc) && err == nil:
			r.readKustomization(s, s.object(doc, position), doc)
		case isKustomization(s.Name, doc) && s.Root != "" && !s.isTemplate():
			s.skipped = append(s.skipped, Skipped{File: s.Name, Line: doc.Line, Cause: SkipUnparsed, Type: kustomizationKind})
		case err != nil || s.isTemplate():
			rest.add(s.object(doc, position), err)
		default:
			r.readDocument(s, s.object(doc, position), doc)
		}
	}
}

func (r *Reader) readDocument(s *source, o *Object, doc Document) {
	doc.parsed.AllowExtra = s.allowUnknown
	kind, cause, err := r.detect(s, doc)
	switch {
	case kind != nil:
		o.Kind, o.checked = kind, kind.Verbs.check(doc, nil, checking{})
	case errors.As(err, &o.checked.report.Errors):
	case err != nil:
		o.err = err
	default:
		s.skipped = append(s.skipped, o.skip(cause))
		if cause == SkipAmbiguous {
			content := contentOf(doc)
			if content == nil {
				content = s.Data
			}
			s.noteUnread(cause, content)
		}
		if cause != SkipOtherKind {
			return
		}
	}
	s.objects = append(s.objects, o)
}

// detect returns a document's kind, or why it is skipped, or an error.
func (r *Reader) detect(s *source, doc Document) (*Kind, SkipCause, error) {
	found, given := s.Root != "", r.options.Kind != ""
	switch {
	case doc.PulumiType != "":
		return r.kinds.byPulumiType(doc.PulumiType), SkipOtherKind, nil
	case doc.Kind != "" && doc.APIVersion == "" && found && !given && !r.kinds.bestFit(doc).knowMost(doc, 1):
		return nil, SkipUnrelated, nil
	case doc.Kind != "" && (doc.APIVersion != "" || !given):
		kind, err := r.kinds.byAPIVersion(doc)
		return kind, SkipOtherKind, err
	case r.lone != nil && (!found || s.relative() == r.lone.source.relative()):
		return r.lone.Kind, "", nil
	case given:
		return r.kinds.byVersionOrFields(doc), "", nil
	case !found:
		kind, err := r.kinds.byFields(doc)
		return kind, "", err
	}
	switch best := r.kinds.byEvidence(doc); len(best.names()) {
	case 0:
		return nil, SkipUnrelated, nil
	case 1:
		return best[0], "", nil
	}
	return nil, SkipAmbiguous, nil
}
