package nodespec

import (
	"cmp"
	"errors"
	"path"

	"github.com/nodespec/nodespec/internal/detect"
	"github.com/nodespec/nodespec/internal/judge"
	"github.com/nodespec/nodespec/internal/match"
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
	// Errors are those that the new version brings, alone or beside the others. A gate fails on
	// them. A fault that the old version has too is left out, and so is a field that may not change.
	Errors Findings `json:"errors,omitempty"`
	// Warnings are those that the new version brings, and what else follows from the change.
	// They do not raise Impact, so a gate that wants to stop at one must look for its code here.
	Warnings Findings `json:"warnings,omitempty"`
	// Old and New are the two versions. Old is nil for an added document, New for a
	// removed one, and both for a file or a resource that cannot be compared.
	Old, New *Object `json:"-"`
}

// Comparison is what [Set.Diff] found.
type Comparison struct {
	// Differences has one entry for each pair of modelled documents, changed or
	// not, and for each that is added or removed.
	Differences []Difference
	// Skipped holds the documents of other kinds that differ.
	Skipped []Skipped
}

// Diff returns what the change from old to this set does to nodes. Documents are paired by kind and
// name within a [Cluster], so one that moves to another is removed from the first. An added one
// brings new nodes, and a removed one takes its nodes with it. A changed template of one of our
// kinds has the worst impact. A nil old is an empty set. A plan is compared as by [Set.DiffPlan],
// unless a folder of old holds it too. An empty file has no documents, so for one that must be a plan, call that.
//
// It fails if two documents cannot be told apart. It also fails, with a [*FileError] for each, if
// the change leaves some that cannot be decoded; the comparison then has the others.
func (s *Set) Diff(old *Set) (Comparison, error) {
	v, err := s.orEmpty().versions(old.orEmpty(), false)
	if err != nil {
		return Comparison{}, err
	}
	files := detect.CompareUnread([2][]*detect.Entry{v.old.entries, v.updated.entries}, v.fileOf)
	programs := &detect.Programs{Old: v.old.files(), New: v.updated.files()}
	pass := &DiffPass{Old: v.old, New: v.updated}
	var compared []pair
	var errs []error
	for _, p := range v.pairs {
		o, side := p.updated, 1
		if o == nil {
			o, side = p.old, 0
		}
		// In a file with a new fault, a document that seems added or removed may just be unreadable.
		unsure := p.edit == nil && files.Faulty[v.fileOf(side, o.entry.Source)]
		switch c, err := p.compare(programs); {
		case p.updated != nil && o.faulty():
			if (unsure || !o.entry.IsUnread()) && !p.edit.KeepsFault() {
				errs = append(errs, o.Err())
			}
		case o.faulty() && p.edit == nil: // an old part of a file, which files has compared, if it can be at all
			if !o.entry.IsUnread() {
				errs = append(errs, o.Err())
			}
		case err != nil:
			errs = append(errs, err)
		case unsure && (p.old == nil || p.updated == nil):
		default:
			compared, pass.Differences = append(compared, p), append(pass.Differences, &Difference{
				Kind: o.kindName(), Name: cmp.Or(o.Address, path.Join(o.key().Namespace, o.Name)), Changes: c.Changes, Warnings: c.Warnings, Old: p.old, New: p.updated,
			})
		}
	}
	for _, system := range v.updated.reader.systems {
		for _, rule := range system.Rules {
			if rule.Diff != nil {
				rule.Diff(pass)
			}
		}
	}
	c := v.finish(compared, pass.Differences)
	skipped, unread := detect.ChangedOthers(v.plans)
	c.Skipped = append(c.Skipped, each(skipped, newSkipped)...)
	for _, u := range append(unread, files.Changes...) {
		c.Differences = append(c.Differences, Difference{
			Kind: u.Kind, Name: u.Name, Impact: ImpactRecreate, Changes: []Change{judge.Worst(u.Was, u.Is)}, Warnings: Findings{judge.NotCompared("", u.Advice)},
		})
	}
	return c, errors.Join(errs...)
}

// DiffPlan returns what the set's Terraform plans do to nodes. It compares each
// resource before and after, and names it by its address. A replacement or a
// delete is [ImpactRecreate], whatever the fields say. A value that is known only
// after apply has the worst impact that its field could have.
//
// It fails unless [Set.IsPlan], and as [Set.Diff] does.
func (s *Set) DiffPlan() (Comparison, error) {
	if !s.IsPlan() {
		return Comparison{}, cmp.Or(s.Err(), errors.New(`give the old and the new file, or one plan as "terraform show -json tfplan" prints it`))
	}
	return s.Diff(nil)
}

// fileOf returns a name that both versions of a file have.
func (v *versions) fileOf(side int, file *detect.Source) string {
	if file.Root == "" && len(v.old.sources) == 1 && len(v.updated.sources) == 1 {
		return "" // the two were named as versions of each other
	}
	return match.Below(v.tops[side], path.Clean(file.Name))
}

func (p pair) compare(programs *detect.Programs) (judge.Comparison, error) {
	old, updated := p.old.orEmpty(), p.updated.orEmpty()
	if p.edit == nil && old.Kind != nil && updated.Kind != nil && !p.old.Kind.is(p.updated.Kind) {
		return judge.Comparison{}, p.mismatch()
	}
	c, faults := detect.Compare(p.old.entryOrNil(), p.updated.entryOrNil(), p.edit, programs)
	if faults != nil {
		return c, &FileError{p.updated.File, p.updated.Locate(faults)}
	}
	return c, nil
}

// finish spells the differences once the rules have seen them, and adds the findings that each brings.
func (v *versions) finish(pairs []pair, differences []*Difference) (c Comparison) {
	between, had := v.findings()
	names := map[[2]string]int{}
	for i, p := range pairs {
		d, o := *differences[i], cmp.Or(p.updated, p.old)
		spelled := p.edit.Finish(judge.Comparison{Changes: d.Changes, Warnings: d.Warnings})
		d.Changes, d.Warnings = append([]Change{}, spelled.Changes...), spelled.Warnings
		if p.updated != nil {
			old := p.stored()
			if p.old != nil && p.old.foreign() && o.foreign() { // a rule may warn of it, as of a PodDisruptionBudget
				old = &p.old.entry.Document
			}
			errs, warnings := o.entry.Brought(between[o], old, had[p.old])
			d.Errors, d.Warnings = errs, append(d.Warnings, warnings...)
		}
		if d.Impact = MaxImpact(d.Changes); !o.foreign() || len(d.Changes)+len(d.Errors)+len(d.Warnings) > 0 {
			c.Differences = append(c.Differences, d)
			names[[2]string{d.Kind, d.Name}]++
		} else if !detect.Same(p.old.entryOrNil(), p.updated.entryOrNil()) {
			c.Skipped = append(c.Skipped, newSkipped(o.entry.Skipped()))
		}
	}
	for i, d := range c.Differences {
		if o := cmp.Or(d.New, d.Old); o.Group == "" && names[[2]string{d.Kind, d.Name}] > 1 {
			c.Differences[i].File = o.File
		}
	}
	return c
}
