package nodespec

import (
	"cmp"
	"slices"

	"github.com/nodespec/nodespec/internal/judge"
)

// Rule is a rule between the documents of a set. Either function may be nil.
type Rule struct {
	// Name is the rule of those of its errors that name none.
	Name string
	// Check reports what is wrong or doubtful in one set.
	Check func(*Pass)
	// Diff amends the differences between two sets.
	Diff func(*DiffPass)
}

// Place is a value in a document. The path "" stands for all of it.
type Place struct {
	// Object is the document. A place without one holds nothing.
	Object *Object
	// Path is the JSON path of the value.
	Path string
}

// At returns the places at some paths of the document.
func (o *Object) At(paths ...string) []Place {
	places := make([]Place, len(paths))
	for i, path := range paths {
		places[i] = Place{o, path}
	}
	return places
}

func readsSecret(read []Place) bool {
	return slices.ContainsFunc(read, func(p Place) bool { return p.Object.Hides(p.Path) })
}

// Pass is one run of a [Rule] over a set.
type Pass struct {
	// Set holds the documents. [Values] gives those that are valid alone.
	Set *Set

	rule  string
	found map[*Object][]judge.Reported
}

// Report takes a finding about a document. One without a code is an error. read are the values
// that it rests on or shows, besides the one at its own path. The finding gets its line. It is
// dropped if one of those values is not known yet, and worded without them if one is secret.
func (p *Pass) Report(o *Object, f Finding, read ...Place) {
	if p == nil || p.found == nil || o.orEmpty().Incomplete || slices.ContainsFunc(read, func(p Place) bool { return !p.Object.Knows(p.Path) }) {
		return
	}
	if f.Code == "" {
		f.Rule = cmp.Or(f.Rule, p.rule)
	}
	p.found[o] = append(p.found[o], judge.Reported{Finding: f, ReadSecret: readsSecret(read)})
}

// DiffPass is one run of a [Rule] over two versions of a set.
type DiffPass struct {
	// Old and New are the two versions.
	Old, New *Set
	// Differences has one for each document of either, of any kind, changed or not. A rule may
	// edit their Changes and Pools, in the model's paths. One of another kind that is left with
	// no change and no warning is dropped, or counts as skipped if it differs.
	Differences []*Difference
}

// Warn gives a difference a warning. It is worded without the values in read if one of them is secret.
func (p *DiffPass) Warn(d *Difference, f Finding, read ...Place) {
	if d != nil {
		placed := cmp.Or(d.New, d.Old).orEmpty().Place([]judge.Reported{{Finding: f, ReadSecret: readsSecret(read)}}, true)
		d.Warnings = append(d.Warnings, placed...)
	}
}

// Report returns findings of your own about the document as [Set.Check] would: at their lines,
// and for a plan in Terraform's spelling. It hides as [Pass.Report] does, and drops none.
func (o *Object) Report(findings Findings, read ...Place) Report {
	e, reported := o.orEmpty(), make([]judge.Reported, len(findings))
	secret := readsSecret(read)
	for i, f := range findings {
		reported[i] = judge.Reported{Finding: f, ReadSecret: secret}
	}
	return newReport(judge.Split(e.Spell(e.Place(reported, true))))
}
