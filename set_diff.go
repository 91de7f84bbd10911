package nodespec

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"path"
	"slices"

	"github.com/nodespec/nodespec/internal/code"
)

// Difference is what changes in one document between two sets.
type Difference struct {
	// Kind is the [Kind.Name], or for another document its Kubernetes kind. It is
	// "file" for a file that could not be read as documents.
	Kind string `json:"kind"`
	// Name is the document's name, after its namespace and a slash if it has one.
	// In a Terraform plan it is the resource's address.
	Name string `json:"name"`
	// Impact is the greatest impact of the changes.
	Impact Impact `json:"impact"`
	// Changes is empty if the meaning is the same. An added or removed document has
	// one change, with no path and the value "(document)".
	Changes []Change `json:"changes"`
	// File tells apart differences of the same kind and name, and is otherwise "".
	// For a document's file, see New or Old.
	File string `json:"file,omitempty"`
	// Pools names the pools whose nodes a change of this document reaches, if it is no pool itself.
	Pools []string `json:"pools,omitempty"`
	// Warnings tell what else follows from the change. They do not raise Impact, so a
	// gate that wants to stop at no-longer-fits must look for that code here.
	Warnings Findings `json:"warnings,omitempty"`
	// Old and New are the two versions. Old is nil for an added document, New for a
	// removed one, and both for the kind "file", whose Name is the file's.
	Old, New *Object `json:"-"`
}

// NewDifference returns a difference between two versions of a document, one of
// which may be nil, for a [System] to add.
func NewDifference(old, updated *Object, changes ...Change) Difference {
	o := cmp.Or(updated, old, new(Object))
	return Difference{Kind: o.kindName(), Name: cmp.Or(o.Address, path.Join(o.Namespace, o.Name)), Impact: MaxImpact(changes), Changes: changes, Old: old, New: updated}
}

// Comparison is what [Set.Diff] found.
type Comparison struct {
	// Differences has one entry for each pair of modelled documents, changed or
	// not, and for each that is added or removed.
	Differences []Difference
	// Skipped holds the documents of other kinds that differ.
	Skipped []Skipped
}

// Diff returns what the change from old to this set does to nodes. Documents are
// paired by kind and name, and where a name repeats by their folder below
// [File.Root]. An added one brings new nodes, and a removed one takes its nodes
// with it. A changed template of one of our kinds has the worst impact.
//
// It fails if two documents cannot be told apart. It also fails, with a
// [*FileError] for each, if some cannot be decoded; the comparison then has the
// others. It does not ask whether the new documents are valid; [Set.Check] does.
//
// A nil old is an empty set. But a Terraform plan holds its own old version, so
// for a set with a plan that is [Set.DiffPlan].
func (s *Set) Diff(old *Set) (Comparison, error) {
	s = s.orEmpty()
	if old == nil && slices.ContainsFunc(s.sources, func(source *source) bool { return source.plan != nil }) {
		return s.DiffPlan()
	}
	old = old.orEmpty()
	p := pairing{earlier: map[*Object]*Object{}}
	if err := p.pair(old, s); err != nil {
		return Comparison{}, err
	}
	faulty := map[string]bool{} // files in which a document that seems added or removed may just be unreadable
	for _, o := range slices.Concat(old.objects, s.objects) {
		if o.Kind == nil && !o.foreign() {
			faulty[o.source.relative()] = true
		}
	}
	var found []Difference
	errs := []error{old.Err(), s.Err()}
	for _, pair := range p.all(old, s) {
		if (pair[0] == nil || pair[1] == nil) && faulty[cmp.Or(pair[0], pair[1]).source.relative()] {
			continue
		}
		if d, err := s.difference(pair[0], pair[1]); err != nil {
			errs = append(errs, err)
		} else if d.Old != nil || d.New != nil {
			found = append(found, d)
		}
	}
	return newComparison(append(s.amend(old, found), s.unreadDifferences(old)...)), errors.Join(errs...)
}

// amend gives each system its say.
func (s *Set) amend(old *Set, found []Difference) []Difference {
	for _, system := range s.reader.systems {
		if system.Diff != nil {
			found = system.Diff(old, s, found)
		}
	}
	return found
}

// all returns each pair as old and new, with the removed documents last.
func (p pairing) all(old, updated *Set) [][2]*Object {
	var pairs [][2]*Object
	paired := map[*Object]bool{}
	for _, o := range updated.objects {
		pairs = append(pairs, [2]*Object{p.earlier[o], o})
		paired[p.earlier[o]] = true
	}
	for _, o := range old.objects {
		if !paired[o] {
			pairs = append(pairs, [2]*Object{o, nil})
		}
	}
	return pairs
}

func wholeDocument() json.RawMessage { return json.RawMessage(`"(document)"`) }

// difference compares a pair. It returns the zero value for an unchanged document of another kind.
func (s *Set) difference(old, updated *Object) (Difference, error) {
	switch o := cmp.Or(updated, old); {
	case o.Kind == nil && old != nil && updated != nil && sameContent(old, updated):
		return Difference{}, nil
	case o.Kind == nil:
		return NewDifference(old, updated), nil
	case o.Patch:
		return s.comparePatches(old, updated)
	case old == nil:
		return NewDifference(nil, updated, Change{New: wholeDocument(), Impact: ImpactNewNodes}), nil
	case updated == nil:
		return NewDifference(old, nil, worstChange(true, false)), nil
	}
	changes, err := compare(old, updated)
	if err != nil {
		return Difference{}, err
	}
	return NewDifference(old, updated, changes...).withUnknownFields()
}

// worstChange is that of a whole document, which was there before, or is now, or both.
func worstChange(was, is bool) Change {
	change := Change{Impact: ImpactRecreate}
	if was {
		change.Old = wholeDocument()
	}
	if is {
		change.New = wholeDocument()
	}
	return change
}

func notCompared(advice string) Findings {
	return Findings{{Code: code.NotCompared, Message: "what this change does to nodes cannot be told, so it counts as the worst; " + advice}}
}

// compare returns the changes between two versions of a modelled document.
func compare(old, updated *Object) ([]Change, error) {
	if (old.mayBeMarked() || updated.mayBeMarked()) && old.Kind.is(updated.Kind) {
		return compareMarked(old, updated)
	}
	before, err := old.decodeAs(updated.Kind)
	if err != nil {
		return nil, err
	}
	after, err := updated.decode()
	if err != nil {
		return nil, err
	}
	return updated.Kind.Verbs.diff(before, after), nil
}

func sameContent(a, b *Object) bool {
	if a.planned == nil && a.position == b.position && a.source.digest() == b.source.digest() { // a plan keeps no text to digest
		return true
	}
	if b.planned != nil && b.Document().References() != nil { // JSON would show an unknown value as null
		return false
	}
	content := contentOf(a.Document())
	return content != nil && bytes.Equal(content, contentOf(b.Document()))
}

// unreadDifferences returns one for each file that differs in what we could not read.
func (s *Set) unreadDifferences(old *Set) []Difference {
	before, after := old.unreadFiles(), s.unreadFiles()
	same := func(a, b unread) bool { return a.content == b.content }
	var found []Difference
	for _, source := range slices.Concat(s.sources, old.sources) {
		name := cmp.Or(source.relative(), path.Base(source.Name))
		was, is := before[name], after[name]
		if slices.EqualFunc(was, is, same) {
			continue
		}
		delete(before, name)
		delete(after, name)
		advice := "render both versions first, and compare the output"
		if slices.Concat(is, was)[0].cause == SkipAmbiguous {
			advice = "give its kind with --kind"
		}
		found = append(found, Difference{Kind: "file", Name: source.Name, Changes: []Change{worstChange(was != nil, is != nil)}, Warnings: notCompared(advice)})
	}
	return found
}

func (s *Set) unreadFiles() map[string][]unread {
	files, ourPatches := map[string][]unread{}, map[string]reach{}
	for _, source := range s.sources {
		for name, far := range source.patches {
			ourPatches[name] = max(ourPatches[name], far)
		}
	}
	for _, source := range s.sources {
		name := cmp.Or(source.relative(), path.Base(source.Name))
		files[name] = append(files[name], source.unread...)
		if ourPatches[path.Clean(source.Name)].missedBy(source) {
			files[name] = append(files[name], unread{SkipUnrelated, source.digest()})
		}
	}
	return files
}

func newComparison(found []Difference) Comparison {
	var c Comparison
	names := map[[2]string]int{}
	for _, d := range found {
		if o := cmp.Or(d.New, d.Old); o != nil && o.Kind == nil && len(d.Changes)+len(d.Warnings) == 0 {
			c.Skipped = append(c.Skipped, o.skip(SkipOtherKind))
			continue
		}
		d.Impact, d.Changes = max(d.Impact, MaxImpact(d.Changes)), append([]Change{}, d.Changes...)
		c.Differences = append(c.Differences, d)
		names[[2]string{d.Kind, d.Name}]++
	}
	for i, d := range c.Differences {
		if o := cmp.Or(d.New, d.Old); o != nil && o.Group == "" && names[[2]string{d.Kind, d.Name}] > 1 {
			c.Differences[i].File = o.File
		}
	}
	return c
}
