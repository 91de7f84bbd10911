package nodespec

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/detect"
	"github.com/nodespec/nodespec/internal/judge"
	"github.com/nodespec/nodespec/internal/match"
	"github.com/nodespec/nodespec/internal/suggest"
)

// Result is what [Set.Check] found in one document.
type Result struct {
	// Object is the document.
	Object *Object
	// Report holds its own findings, and those between it and other documents.
	Report Report
	// Err is a [*FileError] if it could not be checked: its kind cannot be told, or
	// its old version cannot be read. Report is then empty.
	Err error
}

// Valid reports whether the document was checked, and has no error. Ask it, and
// not the report, which is empty for a document that could not be checked.
func (r Result) Valid() bool { return r.Err == nil && r.Report.Valid() }

// Check returns a result for each document that is not skipped, in their order. It adds the rules
// between documents to what each was found to have alone. A plan's are checked as updates.
func (s *Set) Check() []Result {
	results, _ := s.CheckUpdate(nil) // only two sets can fail to pair
	return results
}

// CheckUpdate is [Set.Check] for a set that replaces old. Each document is
// checked as an update of its old version, if it has one. It fails if old has two
// that cannot be told apart. With a nil old it is Check.
func (s *Set) CheckUpdate(old *Set) ([]Result, error) {
	v, err := s.orEmpty().versions(old.orEmpty(), true)
	if err != nil {
		return nil, err
	}
	between, had := v.findings()
	pairs := map[*Object]pair{}
	for _, p := range v.pairs {
		pairs[p.updated] = p
	}
	var results []Result
	for _, o := range v.updated.objects {
		if !o.foreign() || between[o] != nil {
			report, err := cmp.Or(pairs[o], pair{updated: o}).report(between[o], had)
			results = append(results, Result{o, report, err})
		}
	}
	return results, nil
}

func (p pair) report(between Findings, had map[*Object]Findings) (Report, error) {
	e, old := p.updated.entry, p.stored()
	switch {
	case e.Err != nil:
		return Report{}, p.updated.Err()
	case p.edit == nil && p.old != nil && p.old.Kind != nil && old == nil:
		return Report{}, p.mismatch()
	case old == nil:
		return newReport(e.Report(nil, between)), nil
	case p.edit == nil && old.Faults() != nil:
		return Report{}, &FileError{p.old.File, p.old.Locate(old.Faults())}
	}
	errs := e.Fresh(between.With(SeverityError), old, had[p.old]) // an update may keep a fault
	return newReport(e.Report(old, append(errs, between.With(SeverityWarning)...))), nil
}

// pair is two versions of a document. One may be nil.
type pair struct {
	old, updated *Object
	edit         *detect.Edit // if a plan has paired them
}

// stored returns the version that the new one updates, or nil if it is made anew.
func (p pair) stored() *judge.Document {
	if p.old == nil || p.updated == nil || p.edit.Replaces() || !p.old.Kind.is(p.updated.Kind) {
		return nil
	}
	return &p.old.entry.Document
}

func (p pair) mismatch() error {
	return &FileError{p.old.File, fmt.Errorf("this is a %s, and the other document a %s; convert one first", p.old.Kind, p.updated.Kind)}
}

// versions is two sets and their pairs: those of the new documents in their order, the removed ones, and then those of plans.
type versions struct {
	old, updated *Set
	pairs        []pair
	plans        []*detect.Source
	tops         [2]string
}

// versions pairs the set with old. A plan brings its own past and its own pairs.
func (s *Set) versions(old *Set, stored bool) (*versions, error) {
	v := &versions{old: old, updated: s, plans: detect.NewPlans(old.files(), s.files(), stored)}
	past := slices.DeleteFunc(slices.Clone(old.sources), func(s source) bool { return s.Plan != nil && (s.Root != "" || v.plans != nil) })
	for _, plan := range v.plans {
		past = append(past, source{plan.Plan.Before, s.readers[plan]})
	}
	if !slices.Equal(past, old.sources) {
		v.old = newSet(s.reader, past)
	}
	before := filter(v.old.objects, func(o *Object) bool { return !o.entry.Source.IsPast && !o.faulty() })
	after := filter(s.objects, func(o *Object) bool { return o.entry.Source.Plan == nil && !o.faulty() })
	was, _ := v.old.Main()
	is, _ := s.Main()
	if was == nil || is == nil || was.Kind.Secondary != is.Kind.Secondary || stored && len(s.sources) > 1 {
		was, is = nil, nil // else the two are a pair whatever their names
	}
	found := match.Pair(v.old.side(before, was), s.side(after, is), stored)
	if k := found.Clash; k != nil {
		return nil, &FileError{k.File.Name, fmt.Errorf("two documents of the kind %s have the name %s, so they cannot be paired", k.Kind, suggest.Quote(k.Name.Name))}
	}
	earlier, kept := map[*Object]*Object{}, map[*Object]bool{}
	for i, at := range found.Earlier {
		if at != match.None {
			earlier[after[i]], kept[before[at]] = before[at], true
		}
	}
	for _, o := range s.objects {
		if o.entry.Source.Plan == nil || o.Address == "" { // a plan's own fault has no address
			v.pairs = append(v.pairs, pair{earlier[o], o, nil})
		}
	}
	for _, o := range filter(v.old.objects, func(o *Object) bool { return !kept[o] && !o.entry.Source.IsPast }) {
		v.pairs = append(v.pairs, pair{o, nil, nil})
	}
	for _, plan := range v.plans {
		for i, edit := range plan.Plan.Edits {
			if edit.Old != nil || edit.New != nil {
				v.pairs = append(v.pairs, pair{v.old.byEntry()[edit.Old], s.byEntry()[edit.New], &plan.Plan.Edits[i]})
			}
		}
	}
	v.tops = found.Tops
	return v, nil
}

func (s *Set) side(objects []*Object, main *Object) match.Side {
	return match.Side{Files: each(s.files(), (*detect.Source).Place), Keys: keysOf(objects), Main: slices.Index(objects, main)}
}

// findings returns those between the documents of each version. The old one's matter only beside a new one's.
func (v *versions) findings() (between, had map[*Object]Findings) {
	if between = v.updated.between(v.updated.reader); len(between) > 0 {
		had = v.old.between(v.updated.reader)
	}
	return between, had
}

func (s *Set) between(reader *Reader) map[*Object]Findings {
	pass := &Pass{Set: s, found: map[*Object][]judge.Reported{}}
	repeatedNames(pass)
	for _, system := range reader.systems {
		for _, rule := range system.Rules {
			if pass.rule = rule.Name; rule.Check != nil {
				rule.Check(pass)
			}
		}
	}
	between := map[*Object]Findings{}
	for o, reported := range pass.found {
		if placed := o.orEmpty().Place(reported, false); placed != nil {
			between[o] = placed
		}
	}
	return between
}

// repeatedNames warns of each object whose name an earlier one of its folder has. What a tool built stands apart from its sources.
func repeatedNames(pass *Pass) {
	type key struct {
		match.Name
		folder, pulumiType string
		rendered           bool
	}
	first := make(map[key]*Object, len(pass.Set.objects))
	for _, o := range pass.Set.objects {
		if o.Kind == nil || o.Name == "" || o.Address != "" {
			continue
		}
		k := key{o.key().Name, path.Dir(o.File), o.PulumiType, o.entry.Source.Rendered}
		if other := first[k]; other != nil && other.Kind.is(o.Kind) {
			pass.Report(o, Finding{Path: o.namePath(), Line: o.Line, Code: code.DuplicateName, Message: fmt.Sprintf(
				"%s is also the name of the %s at %s:%d; if both are applied, one replaces the other", suggest.Quote(o.Name), k.Kind, other.File, other.Line)})
		}
		first[k] = cmp.Or(first[k], o)
	}
}

func (o *Object) namePath() string {
	switch {
	case o.Kind.APIVersion != "":
		return "metadata.name"
	case o.PulumiType != "":
		return ""
	}
	return "name"
}
