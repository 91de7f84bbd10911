package nodespec

import (
	"slices"
	"strings"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/decode"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/suggest"
)

// stored returns the value that the plan updates, as far as it decodes, or nil if the document is made anew.
func (p *planned) stored() any {
	if p.Replaced || p.old == nil || p.old.Kind == nil || !p.old.Kind.is(p.updated.Kind) {
		return nil
	}
	value, _ := p.old.Kind.Verbs.decodeKnown(p.old.Document())
	return value
}

// forgivePlanned drops the errors between documents that an updated resource has at
// that place already, and the findings of a resource whose documents are not all known.
// Nor is an object missing while a manifest that is not known yet may be the one.
func (s *Set) forgivePlanned(between map[*Object]Findings) {
	if len(between) == 0 {
		return
	}
	type place struct{ file, address, path string }
	had, incomplete := map[place]bool{}, map[place]bool{}
	for o, findings := range s.beforePlan().between() {
		for _, f := range findings {
			had[place{o.File, o.Address, f.Path}] = true
		}
	}
	unknownManifest := false
	for _, source := range s.sources {
		for _, p := range rules.OrEmpty(source.plan).changes {
			if p.After.Unknown() {
				incomplete[place{file: source.Name, address: p.Address}] = true
				unknownManifest = unknownManifest || p.IsManifest()
			}
		}
	}
	for o, findings := range between {
		if o.planned != nil {
			between[o] = slices.DeleteFunc(findings, func(f Finding) bool {
				return incomplete[place{file: o.File, address: o.Address}] || unknownManifest && f.Code == code.MissingReference ||
					f.Code == "" && !o.planned.Replaced && had[place{o.File, o.Address, f.Path}]
			})
		}
	}
}

// hideSensitive words anew the findings between documents that show a sensitive value of
// the document or of its parent. Such rules do not tell what they read.
func (p *planned) hideSensitive(findings Findings) {
	if len(findings) == 0 {
		return
	}
	texts := p.sensitive()
	if p.parent != nil {
		texts = slices.Concat(texts, p.parent.planned.sensitive())
	}
	for i, f := range findings {
		if slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(f.Message, text) }) {
			findings[i].Message = "a value that is hidden, since it is marked as sensitive, does not fit another document"
		}
	}
}

// sensitiveTexts appends the start of each sensitive value, as a message would spell it.
func sensitiveTexts(texts []string, n *document.Node) []string {
	if n == nil {
		return texts
	}
	if n.Has(document.Secret) && n.IsScalar() && n.Text != "" {
		quoted, _, _ := strings.Cut(suggest.Quote(n.Text)[1:], `"`)
		texts = append(texts, quoted)
	}
	for i := range n.Items {
		texts = sensitiveTexts(texts, &n.Items[i])
	}
	return texts
}

// model returns the plan of the document's type, or nil.
func (p *planned) model() *plan.Type {
	for _, o := range []*Object{p.updated, p.old} {
		if o != nil && o.Kind != nil {
			return o.Kind.Verbs.plan()
		}
	}
	return nil
}

// spelled returns a report with its paths as Terraform spells them, and with the attributes that were not read.
func (p *planned) spelled(report Report) Report {
	model, locator := p.model(), decode.Locator{Document: p.After.Document}
	spell := func(findings Findings) Findings {
		findings = slices.Clone(findings)
		for i, f := range findings {
			if p.After.Fault == nil {
				findings[i].Path = p.SpellFinding(model, withoutSensitiveKey(model, &locator, f.Path))
			}
		}
		return findings
	}
	report = Report{spell(report.Errors), spell(report.Warnings)}
	for _, extra := range p.After.Extra {
		if !extra.Has(document.Unknown) {
			report.Warnings = append(report.Warnings, Finding{
				Path: extra.Key, Code: document.RuleUnknownField, Line: extra.KeyLine,
				Message: "nodespec does not know this attribute, and has not checked it; the provider may be newer",
			})
		}
	}
	return report
}

// withoutSensitiveKey cuts a path before a key of a map that is sensitive as a whole.
func withoutSensitiveKey(model *plan.Type, locator *decode.Locator, text string) string {
	if model == nil || !strings.Contains(text, "[") {
		return text
	}
	path, _ := fieldpath.Parse(model, text) // as far as it goes
	for i, step := range path {
		if n, _ := locator.Find(path[:i]); step.Kind == fieldpath.KeyStep && n != nil && n.Has(document.Secret) {
			return path[:i].Plain()
		}
	}
	return text
}

// Locate returns findings of the object as they are shown without it. In a plan,
// where a line tells little, each path then starts with the resource's address.
func (o *Object) Locate(findings Findings) Findings {
	findings = slices.Clone(findings)
	for i := 0; o != nil && o.Address != "" && i < len(findings); i++ {
		findings[i].Path = strings.TrimSuffix(o.Address+": "+findings[i].Path, ": ")
	}
	return findings
}
