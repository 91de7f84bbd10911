package nodespec

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/decode"
	"github.com/nodespec/nodespec/internal/rules"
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

// Check returns a result for each document that is not skipped, in their order.
// It adds the rules between documents to what each was found to have alone.
func (s *Set) Check() []Result { return s.orEmpty().results(nil) }

// CheckUpdate is [Set.Check] for a set that replaces old. Each document is
// checked as an update of its old version, if it has one. It fails if old has two
// that cannot be told apart. With a nil old it is Check.
func (s *Set) CheckUpdate(old *Set) ([]Result, error) {
	if old == nil {
		return s.Check(), nil
	}
	s = s.orEmpty()
	p := pairing{earlier: map[*Object]*Object{}, shared: true}
	if err := p.pair(old, s); err != nil {
		return nil, err
	}
	return s.results(p.earlier), nil
}

// between returns the findings between documents.
func (s *Set) between() map[*Object]Findings {
	between := s.repeatedNames()
	for _, system := range s.reader.systems {
		if system.Check != nil {
			for o, findings := range system.Check(s) {
				between[o] = append(between[o], findings...)
			}
		}
	}
	return between
}

func (s *Set) results(earlier map[*Object]*Object) []Result {
	between := s.between()
	s.forgivePlanned(between)
	var results []Result
	for _, o := range s.objects {
		if o.foreign() && between[o] == nil {
			continue
		}
		report, err := o.report(earlier[o])
		if err == nil {
			report = o.complete(report, between[o])
		}
		results = append(results, Result{o, report, err})
	}
	return results
}

// report returns the findings of the document alone, as an update of old if that is not nil.
func (o *Object) report(old *Object) (Report, error) {
	if o.err != nil {
		return Report{}, o.Err()
	}
	if o.planned != nil && o.Kind != nil && old == nil && o.planned.old != nil {
		return o.Kind.Verbs.check(o.Document(), o.planned.stored(), checking{}).report, nil
	}
	if old == nil || o.Kind == nil || o.Patch {
		return o.checked.report, nil
	}
	if old.planned != nil && old.Kind.is(o.Kind) { // what is not known yet is no fault
		stored, _ := old.Kind.Verbs.decodeKnown(old.Document())
		return o.Kind.Verbs.check(o.Document(), stored, checking{}).report, nil
	}
	stored, err := old.decodeAs(o.Kind)
	if err != nil {
		return Report{}, err
	}
	return o.Kind.Verbs.check(o.Document(), stored, checking{}).report, nil
}

// decodeAs is decode for an object that is paired with one of this kind.
func (o *Object) decodeAs(kind *Kind) (any, error) {
	if !o.Kind.is(kind) {
		return nil, &FileError{o.File, fmt.Errorf("this is a %s, and the other document a %s; convert one first", o.Kind, kind)}
	}
	return o.decode()
}

// Report returns findings of your own about the document as [Set.Check] would:
// at their lines, and for a plan in Terraform's spelling. One without a code is an error.
func (o *Object) Report(findings Findings) Report {
	whole := *rules.OrEmpty(o)
	whole.checked.holes = decode.Places{} // a finding may be about a value that is not known
	return whole.complete(Report{}, slices.Clone(findings))
}

// complete adds findings to the object's report, and words it for the reader of a plan.
func (o *Object) complete(report Report, more Findings) Report {
	if o.planned == nil {
		return report.with(o, more)
	}
	o.planned.hideSensitive(more)
	return o.planned.spelled(report.with(o, more))
}

// with returns a copy of an object's report, with more findings at their lines.
func (r Report) with(o *Object, more Findings) Report {
	var errs, warnings Findings
	for _, f := range o.place(more.capped()) {
		if f.Code == "" {
			errs = append(errs, f)
		} else {
			warnings = append(warnings, f)
		}
	}
	return Report{byLine(slices.Clone(r.Errors), errs), byLine(slices.Clone(r.Warnings), warnings)}
}

// place gives findings their lines, and leaves out those about a value that is not known.
func (o *Object) place(findings Findings) Findings {
	var placed Findings
	var p *placer // it needs the tree, so it is made only on demand
	for _, f := range findings {
		if f.Line > 0 || o.Kind == nil || o.source == nil {
			f.Line = cmp.Or(f.Line, o.Line)
			placed = append(placed, f)
			continue
		}
		if p == nil {
			p = newPlacer(o.Kind.Verbs.plan(), o.Document().parsed, decode.Result{Holes: o.checked.holes, Secrets: o.checked.secrets})
		}
		placed = p.add(placed, f.Code, f)
	}
	return placed
}

// repeatedNames warns of each object whose name an earlier one of its folder has.
func (s *Set) repeatedNames() map[*Object]Findings {
	type key struct {
		kind, version, folder, pulumiType, namespace, name string // joined sets may hold one kind twice
	}
	first, found := make(map[key]*Object, len(s.objects)), map[*Object]Findings{}
	for _, o := range s.objects {
		if o.Kind == nil || o.Name == "" || o.Patch || o.planned != nil {
			continue
		}
		k := key{o.Kind.Name, o.Kind.APIVersion, path.Dir(o.File), o.PulumiType, o.Namespace, o.Name}
		switch other := first[k]; {
		case other == nil:
			first[k] = o
		case path.Clean(other.File) != path.Clean(o.File) || other.position != o.position: // else one file was given twice
			found[o] = Findings{{Path: o.namePath(), Line: o.Line, Code: code.DuplicateName, Message: fmt.Sprintf(
				"%s is also the name of the %s at %s:%d; if both are applied, one replaces the other",
				suggest.Quote(o.Name), o.reference().Kind, other.File, other.Line)}}
		}
	}
	return found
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
