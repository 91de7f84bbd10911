package nodespec

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strconv"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/document"
)

// DiffPlan returns what the set's Terraform plans do to nodes. It compares each
// resource before and after, and names it by its address. A replacement or a
// delete is [ImpactRecreate], whatever the fields say. A value that is known only
// after apply has the worst impact that its field could have.
//
// It fails unless [Set.IsPlan]. It also fails, with a [*FileError] for each, if
// some documents cannot be read; the comparison then has the others.
func (s *Set) DiffPlan() (Comparison, error) {
	if !s.IsPlan() {
		return Comparison{}, cmp.Or(s.Err(), errors.New(`give the old and the new file, or one plan as "terraform show -json tfplan" prints it`))
	}
	errs := []error{s.Err()}
	var found []Difference
	for _, source := range s.sources {
		for _, p := range source.plan.changes {
			if p.updated != nil && p.updated.Kind == nil && !p.updated.foreign() {
				continue // Err has it
			}
			if d, err := s.plannedDifference(p); err != nil {
				errs = append(errs, err)
			} else if d.Old != nil || d.New != nil {
				found = append(found, d)
			}
		}
	}
	before := s.beforePlan()
	found = s.amend(before, found)
	addresses := sensitiveNames(slices.Concat(before.objects, s.objects))
	for i := range found {
		for j, name := range found[i].Pools {
			found[i].Pools[j] = cmp.Or(addresses[name], name)
		}
		if o := cmp.Or(found[i].New, found[i].Old); o != nil && o.planned != nil {
			o.planned.finish(&found[i])
		}
	}
	comparison := newComparison(found)
	for _, source := range s.sources {
		comparison.Skipped = source.appendOthers(comparison.Skipped, true)
	}
	return comparison, errors.Join(errs...)
}

// sensitiveNames returns the addresses of the objects whose names may not be shown, by those names.
func sensitiveNames(objects []*Object) map[string]string {
	addresses := map[string]string{}
	for _, o := range objects {
		if name := o.Document().parsed.Root.Member("metadata").Member("name"); name != nil && name.Has(document.Secret) {
			addresses[name.Text] = o.Address
		}
	}
	return addresses
}

func (s *Set) plannedDifference(p *planned) (Difference, error) {
	wasOurs, isOurs := p.old != nil && !p.old.foreign(), p.updated != nil && !p.updated.foreign()
	switch {
	case p.After.Unknown() && !wasOurs, p.old == nil && p.updated == nil:
		return Difference{}, nil
	case p.After.Unknown():
		d := NewDifference(p.old, nil, Change{Old: wholeDocument(), New: json.RawMessage(strconv.Quote(diff.Unknown)), Impact: ImpactRecreate})
		d.Warnings = notCompared("the whole document is known only after apply")
		return d, nil
	case wasOurs && p.old.Kind == nil, // such as a version that is no longer modelled
		p.old != nil && p.updated != nil && (wasOurs != isOurs || wasOurs && !p.old.Kind.is(p.updated.Kind)):
		return NewDifference(p.old, p.updated, p.replacement()), nil
	}
	d, err := s.difference(p.old, p.updated)
	if p.Replaced && p.old != nil && p.updated != nil {
		d = NewDifference(p.old, p.updated, d.Changes...)
		if isOurs {
			d.Changes = slices.Insert(d.Changes, 0, p.replacement())
		}
	}
	return d, err
}

func (p *planned) replacement() Change {
	change := worstChange(true, false)
	if p.updated != nil {
		change.New = json.RawMessage(`"(replaced)"`)
	}
	return change
}

// finish spells a difference as Terraform does, once the systems have seen it.
func (p *planned) finish(d *Difference) {
	if p.Replaced && p.old != nil && isNodeClass(p.old.KubernetesKind) && MaxImpact(d.Changes) < ImpactRecreate {
		d.Changes = slices.Insert(d.Changes, 0, p.replacement())
	}
	model := p.model()
	for i, change := range d.Changes {
		d.Changes[i].Old, d.Changes[i].New = p.SpellValue(model, change.Path, change.Old), p.SpellValue(model, change.Path, change.New)
		d.Changes[i].Path = p.SpellChange(model, change.Path)
	}
	for i, warning := range d.Warnings {
		d.Warnings[i].Path = p.SpellChange(model, warning.Path)
	}
	if p.old != nil && p.updated != nil {
		p.compareExtra(d)
	}
}

// compareExtra reports each change of an attribute that no field stands for. It may hold a secret.
func (p *planned) compareExtra(d *Difference) {
	values := map[string][2][]byte{}
	for side, attributes := range [][]document.Node{p.Before.Extra, p.After.Extra} {
		for i := range attributes {
			pair := values[attributes[i].Key]
			pair[side], _ = document.AppendJSON([]byte{}, &attributes[i]) // an unknown value comes as null, which no known one is
			values[attributes[i].Key] = pair
		}
	}
	for _, path := range slices.Sorted(maps.Keys(values)) {
		if pair := values[path]; !bytes.Equal(pair[0], pair[1]) {
			d.Changes = append(d.Changes, Change{Path: path, Old: json.RawMessage(diff.Hidden), New: json.RawMessage(diff.Hidden), Impact: ImpactRoll})
			d.Warnings = append(d.Warnings, Finding{Path: path, Code: code.NotCompared, Message: "nodespec does not know this attribute, so its change counts as a roll"})
		}
	}
}
