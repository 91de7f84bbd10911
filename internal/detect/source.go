package detect

import (
	"cmp"
	"crypto/sha256"
	"iter"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/nodespec/nodespec/internal/dialect"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/judge"
	"github.com/nodespec/nodespec/internal/match"
	"github.com/nodespec/nodespec/internal/result"
)

// File is a nodespec.File.
type File struct {
	Name, Root string
	Data       []byte
	Rendered   bool
}

// Relative returns the file's path below its root, and "" if it has none.
func (f File) Relative() string {
	if f.Root == "" {
		return ""
	}
	return strings.TrimPrefix(path.Clean(f.Name), strings.TrimSuffix(path.Clean(f.Root), "/")+"/")
}

// The causes for which a document is skipped. nodespec.SkipCause describes them.
const (
	OtherKind = "other-kind"
	Unrelated = "unrelated"
	Ambiguous = "ambiguous"
	Template  = "template"
	Unparsed  = "unparsed"
	Terraform = "terraform"
	NotKnown  = "not-known"
	TooLarge  = "too-large"
)

// Entry is what a set keeps of a document.
type Entry struct {
	judge.Document
	Source *Source
	// Kind is nil for a document that is not ours, or that is at fault before its kind is known.
	Kind *Kind

	APIVersion, KubernetesKind, PulumiType, Name, Namespace string
	// Address is that of its resource in a plan. Group is the same if the resource holds several documents.
	Address, Group string
	// Skip is why it is not checked, or "".
	Skip string
	// Err is why its kind cannot be told, if that is no fault at some place in it.
	Err error
	// Related is set if it has no kind, and shapes nodes all the same.
	Related bool
	// Incomplete is set if some document of its group is not known yet.
	Incomplete bool

	position   int     // among the documents of its file
	candidates Kinds   // those that fit equally well
	unread     *Unread // if it may shape nodes, and cannot be compared
	parent     *Entry  // in a plan
	parentPath func(path string) bool
}

// IsObject reports whether a set shows the entry: it is ours, or at fault, or of some other kind.
func (e *Entry) IsObject() bool { return e.Skip == "" || e.Skip == OtherKind }

// Type returns the Kubernetes kind or the resource's type that the document names.
func (e *Entry) Type() string { return cmp.Or(e.KubernetesKind, e.PulumiType) }

// Source is what a set keeps of a file. Trees take ten times the room of their
// text, so they are dropped, and made again only if someone asks for one.
type Source struct {
	File
	Entries []*Entry
	// Plan is nil unless the file is a Terraform plan.
	Plan *Plan
	// IsPast is set for the Before of a plan.
	IsPast bool
	// Digest stands for the file's content, also once Data is dropped.
	Digest func() document.Digest

	detector      *Detector
	kustomization *kustomization
	trees         func() []document.Document
	byName        func() map[string][]*Entry
}

// Place returns where the file stands.
func (s *Source) Place() match.File {
	return match.File{Name: path.Clean(s.Name), Root: s.Root, Whole: s.Plan != nil || s.IsPast, Rendered: s.Rendered}
}

// Distinct leaves out a file that is given a second time.
func Distinct[T any](values []T, source func(T) *Source) []T {
	first := make(map[string]*Source, len(values))
	return slices.DeleteFunc(slices.Clone(values), func(value T) bool {
		s := source(value)
		other, seen := first[path.Clean(s.Name)]
		if !seen {
			first[path.Clean(s.Name)] = s
		}
		return seen && s.Plan == nil && !s.IsPast && other.Rendered == s.Rendered && other.Digest() == s.Digest()
	})
}

func (d *Detector) newSource(file File) *Source {
	s := &Source{File: file, detector: d}
	s.Digest = sync.OnceValue(func() document.Digest { return sha256.Sum256(s.Data) })
	s.trees = sync.OnceValue(func() (trees []document.Document) {
		for doc := range s.split() {
			trees = append(trees, doc)
		}
		return trees
	})
	s.byName = sync.OnceValue(func() map[string][]*Entry {
		byName := map[string][]*Entry{}
		for _, e := range s.Entries {
			byName[e.Name] = append(byName[e.Name], e)
		}
		return byName
	})
	return s
}

// split gives the file's documents. A list that holds documents of ours gives its items.
func (s *Source) split() iter.Seq2[document.Document, *document.Fault] {
	isDocument := func(n document.Node) bool {
		return n.Member("apiVersion") != nil && n.Member("kind") != nil || s.detector.Kinds.areEvident(&n)
	}
	return func(yield func(document.Document, *document.Fault) bool) {
		for doc, fault := range dialect.Split(s.Data) {
			if fault != nil || !doc.Root.Is(document.List) || !slices.ContainsFunc(doc.Root.Items, isDocument) {
				if !yield(doc, fault) {
					return
				}
				continue
			}
			for i := range doc.Root.Items {
				if !yield(dialect.Plain(&doc.Root.Items[i], "", ""), nil) {
					return
				}
			}
		}
	}
}

func (s *Source) newEntry(doc document.Document, position int) *Entry {
	e := &Entry{
		Source: s, position: position,
		APIVersion: doc.APIVersion, KubernetesKind: doc.Kind, PulumiType: doc.PulumiType, Name: doc.Name, Namespace: doc.Namespace,
	}
	e.Line, e.Tree = doc.Line, func() document.Document { return e.prepared(s.trees()[position]) }
	return e
}

// prepared returns the entry's tree as it is judged.
func (e *Entry) prepared(doc document.Document) document.Document {
	doc.AllowExtra = e.Source.detector.AllowUnknown
	doc.Unfilled = e.Source.Root != "" && e.PulumiType == "" && e.Address == ""
	if e.Kind != nil && doc.Unfilled {
		return dialect.WithPlaceholders(doc, e.Kind.Model.Type)
	}
	return doc
}

// judgeAs gives the entry its kind, and has it judged.
func (e *Entry) judgeAs(kind *Kind, doc document.Document) {
	e.Kind, e.Model, e.Skip, e.Err, e.unread = kind, kind.Model, "", nil, nil
	e.Judge(e.prepared(doc), nil)
}

// refuse makes it an error that the document has no kind.
func (e *Entry) refuse(content document.Digest, faults ...result.Finding) {
	e.Refuse(faults...)
	e.unread = &Unread{content: content, advice: "the old version cannot be read"}
}

// Trees gives the tree of each of the entries, which are in the order of their files. It
// parses one at a time and keeps none, since those of a large file would fill the memory.
func Trees(entries []*Entry) iter.Seq2[int, document.Document] {
	return func(yield func(int, document.Document) bool) {
		for next := 0; next < len(entries); {
			source, position := entries[next].Source, -1
			if source.Data == nil { // its trees are kept, or it has none
				if !yield(next, entries[next].Tree()) {
					return
				}
				next++
				continue
			}
			for doc := range source.split() {
				if position++; entries[next].position != position {
					continue
				}
				if !yield(next, entries[next].prepared(doc)) {
					return
				}
				if next++; next == len(entries) || entries[next].Source != source {
					break
				}
			}
		}
	}
}
