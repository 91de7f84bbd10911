package detect

import (
	"errors"

	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/judge"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/terraform"
)

// Plan is what a source has more if it is a plan. Its own entries are the documents as the plan would leave them.
type Plan struct {
	// Before has the documents as they are now.
	Before *Source
	Edits  []Edit

	open   bool
	others []terraform.Other
}

// Edit is what a plan does to one document.
type Edit struct {
	// Old and New are nil where there is none. New is also nil if it is not known.
	Old, New *Entry

	change *terraform.Change
}

// Replaces reports whether the document is deleted and made anew. It is false for nil.
func (e *Edit) Replaces() bool { return e != nil && e.change.Replaced }

// KeepsFault reports whether the plan leaves the resource as it is, faults and all. It is false for nil.
func (e *Edit) KeepsFault() bool { return e != nil && e.change.Untouched }

// Finish adds what only the plan tells to a comparison of the two versions, and spells it as Terraform does.
// For nil it returns the comparison as it is.
func (e *Edit) Finish(c judge.Comparison) judge.Comparison {
	if e == nil {
		return c
	}
	var model *plan.Type
	for _, version := range []*Entry{e.Old, e.New} {
		if version != nil && version.Kind != nil {
			model = version.Model.Type
		}
	}
	c.Changes, c.Warnings = e.change.Finish(model, c.Changes, c.Warnings)
	return c
}

// IsOpen reports whether the file is a plan with a Kubernetes object that is known only after apply, name and all.
func (s *Source) IsOpen() bool { return s != nil && s.Plan != nil && s.Plan.open }

// NewPlans returns the plans among the new files. Unless all is set, it leaves out one that lies in a
// folder of both versions, since that is no part of the change.
func NewPlans(old, updated []*Source, all bool) []*Source {
	known := map[document.Digest]bool{}
	for _, s := range old {
		if s.Plan != nil && s.Root != "" && !all {
			known[s.Digest()] = true
		}
	}
	var plans []*Source
	for _, s := range updated {
		if s.Plan != nil && (s.Root == "" || !known[s.Digest()]) {
			plans = append(plans, s)
		}
	}
	return plans
}

// ChangedOthers returns the resources that plans change and that nobody has read. Those that may reach nodes come apart.
func ChangedOthers(plans []*Source) (skipped []Skipped, unread []UnreadChange) {
	for _, s := range plans {
		for _, other := range s.Plan.others {
			if other.Advice != "" {
				unread = append(unread, UnreadChange{other.Type, other.Address, other.Advice, true, true})
			} else if other.Changed {
				skipped = append(skipped, s.skippedOther(other))
			}
		}
	}
	return skipped, unread
}

func (s *Source) skippedOther(other terraform.Other) Skipped {
	return Skipped{s.Name, other.Line, OtherKind, other.Type, other.Address}
}

// readTerraform reads a file if it is Terraform's, and reports whether it is.
func (s *Source) readTerraform() bool {
	d := s.detector
	wanted, kinds := terraform.Wanted{Models: map[string]*plan.Type{}, WantsKind: d.wantsKind, Mentions: d.Mentions}, map[string]*Kind{}
	for _, k := range d.Kinds {
		if k.TerraformType != "" {
			wanted.Models[k.TerraformType], kinds[k.TerraformType] = k.Model.Type, k
		}
	}
	switch found := terraform.Read(s.Data, wanted); {
	case found != nil && found.Advice == "":
		s.readPlan(found, kinds)
	case s.Root == "":
		advice := terraform.Advice(s.Name, s.Data)
		if found != nil {
			advice = found.Advice
		} else if advice == "" {
			return false
		}
		s.skip("", 1).Err, s.Data = errors.New(advice), nil
	case !terraform.IsConfiguration(s.Name):
		return false
	case d.Mentions(s.Data):
		s.skip(Terraform, 1).unread = &Unread{content: digestOfText(s.Data), advice: terraform.HowToCompare}
	case terraform.HoldsManifests(s.Data):
		s.skip(Terraform, 1)
	}
	return true
}

func (s *Source) readPlan(found *terraform.Plan, kinds map[string]*Kind) {
	if s.Root != "" {
		s.Digest() // to tell whether it is new in its folder
	}
	s.Data = nil
	s.Plan = &Plan{Before: s.detector.newSource(s.File), others: found.Others}
	s.Plan.Before.IsPast = true
	incomplete, byAddress := map[string]bool{}, map[string]*Entry{}
	for i := range found.Changes {
		c := &found.Changes[i]
		edit := Edit{change: c}
		if c.Before.Exists() {
			edit.Old = s.Plan.Before.readVersion(c, &c.Before, kinds[c.Type])
		}
		if c.After.Unknown() {
			e := s.skip(NotKnown, c.Line)
			e.Address, e.KubernetesKind, incomplete[c.Address] = c.Address, c.Type, true
			s.Plan.open = s.Plan.open || c.IsManifest()
		} else if c.After.Exists() {
			edit.New = s.readVersion(c, &c.After, kinds[c.Type])
			byAddress[c.Address] = edit.New
		}
		s.Plan.Edits = append(s.Plan.Edits, edit)
	}
	for _, edit := range s.Plan.Edits {
		if e := edit.New; e != nil {
			e.Incomplete, e.parent, e.parentPath = incomplete[e.Address], byAddress[edit.change.Parent], edit.change.IsParentField
		}
	}
	for _, fault := range found.Faults {
		s.skip("", fault.Line).Refuse(fault)
	}
}

// readVersion adds one version of a plan's document. kind is nil for a manifest.
func (s *Source) readVersion(c *terraform.Change, version *terraform.Version, kind *Kind) *Entry {
	e := s.newEntry(version.Document, 0)
	e.Line, e.Address, e.Tree = c.Line, c.Address, func() document.Document { return e.prepared(version.Document) }
	if c.Key != "" {
		e.Group = c.Address
	}
	switch {
	case version.Fault != nil:
		e.Refuse(*version.Fault)
	case kind != nil:
		e.Spelling = c
		e.judgeAs(kind, version.Document)
	default:
		e.Spelling = c
		e.readObject(version.Document)
	}
	s.Entries = append(s.Entries, e)
	return e
}
