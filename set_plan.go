package nodespec

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/terraform"
)

// TerraformResource says how a Terraform provider writes a kind. The systems of
// this module bring their own. For any other, an attribute is the snake_case of
// its field, and an object is a block.
type TerraformResource interface {
	// ResourceType returns the resource's type, such as "spotinst_ocean_aws".
	ResourceType() string
}

// IsPlan reports whether the set has files, and each is a plan of Terraform or
// OpenTofu, as "terraform show -json" prints it. Its objects are then the
// documents as the plan would leave them.
func (s *Set) IsPlan() bool {
	return s != nil && len(s.sources) > 0 && !slices.ContainsFunc(s.sources, func(source *source) bool { return source.plan == nil })
}

// planSource is what a source has more if it is a plan.
type planSource struct {
	before  *source // the documents as they are now
	changes []*planned
	others  []terraform.Other
}

// planned is what a plan does to one document.
type planned struct {
	terraform.Change
	old, updated *Object // nil where there is none, or it is not known
	parent       *Object
	sensitive    func() []string // the texts of the updated version that no message may show
}

// readPlan reads a file if it is Terraform's, and reports whether it is.
func (r *Reader) readPlan(s *source) bool {
	wanted, kinds := r.wantedOfPlans()
	found := terraform.Read(s.Data, wanted)
	switch {
	case (found == nil || found.Advice != "") && s.Root == "":
		return s.advise(found)
	case found == nil || found.Advice != "":
		return s.skipConfiguration(wanted)
	}
	s.Data = nil
	s.plan = &planSource{before: newSource(s.File), others: found.Others}
	s.plan.before.allowUnknown = s.allowUnknown
	var trees [2][]Document // before and after
	add := func(to *source, side int, p *planned, version *terraform.Version) *Object {
		doc := documentOf(version.Document)
		doc.parsed.AllowExtra = s.allowUnknown
		o := to.object(doc, len(trees[side]))
		o.Address, o.Line, o.planned = p.Address, p.Line, p
		r.readPlanned(o, doc, version.Fault, kinds[p.Type])
		trees[side], to.objects = append(trees[side], doc), append(to.objects, o)
		return o
	}
	for _, change := range found.Changes {
		p := &planned{Change: change}
		p.sensitive = sync.OnceValue(func() []string {
			return slices.Compact(slices.Sorted(slices.Values(sensitiveTexts(nil, p.After.Root))))
		})
		if s.plan.changes = append(s.plan.changes, p); p.Before.Exists() {
			p.old = add(s.plan.before, 0, p, &p.Before)
		}
		if p.After.Unknown() {
			s.skipped = append(s.skipped, Skipped{File: s.Name, Line: p.Line, Cause: SkipNotKnown, Type: p.Type, Address: p.Address})
		} else if p.After.Exists() {
			if p.updated = add(s, 1, p, &p.After); p.updated.foreign() {
				s.skipped = append(s.skipped, p.updated.skip(SkipOtherKind))
			}
		}
	}
	for _, fault := range found.Faults {
		o := s.object(Document{Line: fault.Line}, len(trees[1]))
		o.checked.report.Errors = findingsOf(fault)
		trees[1], s.objects = append(trees[1], Document{}), append(s.objects, o)
	}
	s.plan.before.documents, s.documents = func() []Document { return trees[0] }, func() []Document { return trees[1] }
	s.plan.link()
	return true
}

// advise refuses a named file that is Terraform's and no plan in JSON, and reports whether it is one.
func (s *source) advise(found *terraform.Plan) bool {
	advice := cmp.Or(found, new(terraform.Plan)).Advice
	if advice = cmp.Or(advice, terraform.Advice(s.Name, s.Data)); advice == "" {
		return false
	}
	o := s.object(Document{Line: 1}, 0)
	o.err, s.objects, s.Data = errors.New(advice), []*Object{o}, nil
	s.documents = func() []Document { return make([]Document, 1) }
	return true
}

// skipConfiguration passes over a .tf file of a directory, and reports whether it is one.
func (s *source) skipConfiguration(wanted terraform.Wanted) bool {
	if !terraform.IsConfiguration(s.Name) {
		return false
	}
	if wanted.NamedIn(s.Data) {
		s.skipped = []Skipped{{File: s.Name, Line: 1, Cause: SkipTerraform}}
	}
	s.Data = nil
	return true
}

// wantedOfPlans also returns the kinds by their resource's type.
func (r *Reader) wantedOfPlans() (terraform.Wanted, map[string]*Kind) {
	models, byType := map[string]terraform.Model{}, map[string]*Kind{}
	for _, k := range r.kinds {
		if k.Terraform == nil {
			continue
		}
		resource, ok := k.Terraform.(*terraform.Resource)
		if !ok {
			resource = &terraform.Resource{Type: k.Terraform.ResourceType(), Ignored: []string{"id"}}
		}
		models[resource.Type], byType[resource.Type] = terraform.Model{Resource: resource, Plan: k.Verbs.plan()}, k
	}
	return terraform.Wanted{Models: models, WantsKind: func(kind string) bool {
		return isNodeClass(kind) || slices.ContainsFunc(r.kinds, func(k *Kind) bool { return strings.EqualFold(k.KubernetesKind, kind) })
	}}, byType
}

// isNodeClass is true of the kinds that shape nodes, whether they are modelled or not.
func isNodeClass(kind string) bool { return strings.HasSuffix(kind, "NodeClass") }

// readPlanned finds the kind of one version of a document, and checks it alone. kind is nil for a manifest.
func (r *Reader) readPlanned(o *Object, doc Document, fault *document.Fault, kind *Kind) {
	if o.planned.Key != "" {
		o.Group = o.Address
	}
	var err error
	if fault != nil {
		err = findingsOf(*fault)
	} else if kind == nil {
		kind, err = r.kinds.byAPIVersion(doc)
	}
	if !errors.As(err, &o.checked.report.Errors) && kind != nil {
		doc.parsed.AllowExtra = r.options.AllowUnknown
		o.Kind, o.checked = kind, kind.Verbs.check(doc, nil, checking{})
	}
}

// appendOthers appends the resources of a plan that nobody has read: all, or those that change.
func (s *source) appendOthers(skipped []Skipped, onlyChanged bool) []Skipped {
	if s.plan == nil {
		return skipped
	}
	skipped = slices.Grow(skipped, len(s.plan.others))
	for _, other := range s.plan.others {
		if other.Changed || !onlyChanged {
			skipped = append(skipped, Skipped{File: s.Name, Line: other.Line, Cause: SkipOtherKind, Type: other.Type, Address: other.Address})
		}
	}
	return skipped
}

func (p *planSource) link() {
	byAddress := map[string]*Object{}
	for _, change := range p.changes {
		byAddress[change.Address] = change.updated
	}
	for _, change := range p.changes {
		change.parent = byAddress[change.Parent]
	}
}

// link is [Object.Link] in a plan.
func (p *planned) link(from *Object, path string) *Object {
	if from != p.updated || !p.IsParentField(path) {
		return nil
	}
	return p.parent
}

// beforePlan returns the documents of the set's plans as they are now.
func (s *Set) beforePlan() *Set {
	var sources []*source
	for _, source := range s.sources {
		if source.plan != nil {
			sources = append(sources, source.plan.before)
		}
	}
	return newSet(s.reader, sources)
}
