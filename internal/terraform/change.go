package terraform

import (
	"slices"
	"strconv"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/result"
)

// NotKnown says until when a plan's unknown values are not known.
const NotKnown = "the value is not known until Terraform applies the plan"

// Change is what a plan does to one document.
type Change struct {
	// Address is that of the resource. Several documents may share one.
	Address string
	// Type is the resource's type.
	Type string
	// Line is where the resource starts in the plan.
	Line int
	// Before and After have no Root on a create and on a delete.
	Before, After Version
	// Replaced is true if the resource is deleted and made anew.
	Replaced bool
	// Untouched is true if the plan does nothing to the resource.
	Untouched bool
	// Parent is the address of the resource that this one belongs to, if the plan tells.
	Parent string
	// Key tells the document from the others of its resource, as in [name=workers], or is "".
	Key string

	resource     *Resource
	id, parentID string
	// unseen are changes that the two versions do not show, and doubts their warnings. Both are in Terraform's spelling.
	unseen []result.Change
	doubts []result.Finding
	// resent are the attributes that differ in Terraform's eyes, and after whose change the provider rolls.
	resent []result.Change
}

// Version is a document before or after a change.
type Version struct {
	document.Document
	// Fault is set if the document cannot be read.
	Fault *document.Fault

	extra    []document.Node // the attributes that the model has no field for. Their keys are whole paths.
	position string          // among the documents of its resource, as in [0]
}

// Exists reports whether there is such a version, readable or not.
func (v *Version) Exists() bool { return v.Root != nil || v.Fault != nil }

// Unknown reports whether the whole document is known only after apply.
func (v *Version) Unknown() bool { return v.Root != nil && v.Root.Has(document.Unknown) }

// IsManifest reports whether the resource holds a Kubernetes object.
func (c *Change) IsManifest() bool {
	return slices.Contains(manifests, c.resource)
}

// IsParentField reports whether a path in the model is that of the parent's id.
func (c *Change) IsParentField(path string) bool {
	return c.resource.Parent != "" && c.resource.Name(path) == c.resource.Parent
}

// SpellFinding returns a path in the document after the change, as Terraform spells it.
func (c *Change) SpellFinding(model *plan.Type, path string) string {
	if path == "" && c.Key != "" { // it is about the documents together
		return c.resource.Root
	}
	return c.spell(model, c.After.position, path)
}

// spellValue returns the JSON of a change at a path, with the attributes' names in place of ours.
func (c *Change) spellValue(model *plan.Type, path string, value []byte) []byte {
	if model == nil || c.IsManifest() {
		return value
	}
	steps, _ := fieldpath.Parse(model, path) // as far as it goes
	return c.resource.spellValue(steps.TypeIn(model), span{text: value})
}

func (c *Change) spell(model *plan.Type, item, path string) string {
	switch {
	case c.IsManifest() && c.resource != kubernetesManifest || path == "" && item == "": // Terraform has no paths into a text
		return path
	case model == nil:
		return fieldpath.Join(c.resource.Root, path)
	}
	return fieldpath.Join(c.resource.Root+item, c.resource.Spell(model, path))
}

// values are the two sides of a resource's change, with their marks.
type values struct{ before, after *document.Node }

// documents gives the documents that a resource of a model holds.
func (m model) documents(c Change, v values) []Change {
	c.id, c.parentID = v.after.MemberText("id"), v.after.MemberText(m.Parent)
	var refused []document.Fault
	updated := v.before
	if c.Replaced {
		updated = nil
	}
	if m.Refuses != nil && !c.Untouched {
		refused = m.Refuses(updated, v.after)
	}
	if m.Rolls && !c.Replaced {
		c.resent = m.resent(v)
	}
	for _, step := range steps(m.Root) {
		v = values{member(v.before, step.name), member(v.after, step.name)}
	}
	if m.Key != "" {
		return m.keyedDocuments(c, v)
	}
	if c.Before, c.After = m.versions(c, v); !c.Before.Exists() && !c.After.Exists() {
		return nil
	}
	c.After.Notes = append(c.After.Notes, refused...)
	return []Change{c}
}

// keyedDocuments pairs the items of a set by their key, since their order tells nothing.
func (m model) keyedDocuments(c Change, v values) []Change {
	before, after := items(v.before), items(v.after)
	unpaired := map[string][]*document.Node{}
	for _, item := range before {
		unpaired[item.MemberText(m.Key)] = append(unpaired[item.MemberText(m.Key)], item)
	}
	var changes []Change
	add := func(pair values, position int) {
		c.Key = m.keyOf(pair, position)
		c.Before, c.After = m.versions(c, pair)
		c.After.position = "[" + strconv.Itoa(position) + "]"
		changes = append(changes, c)
	}
	for i, item := range after {
		pair, key := values{after: item}, item.MemberText(m.Key)
		if len(unpaired[key]) > 0 {
			pair.before, unpaired[key] = unpaired[key][0], unpaired[key][1:]
		}
		add(pair, i)
	}
	for i, item := range before {
		if key := item.MemberText(m.Key); len(unpaired[key]) > 0 && unpaired[key][0] == item {
			unpaired[key] = unpaired[key][1:]
			add(values{before: item}, i)
		}
	}
	return changes
}

func (m model) keyOf(pair values, position int) string {
	keys := []*document.Node{member(pair.before, m.Key), member(pair.after, m.Key)}
	keys = slices.DeleteFunc(keys, func(key *document.Node) bool { return key == nil })
	if len(keys) == 0 || slices.ContainsFunc(keys, func(key *document.Node) bool { return key.Has(document.Secret | document.Unknown) }) {
		return "[" + strconv.Itoa(position) + "]"
	}
	return "[" + m.Key + "=" + keys[0].Text + "]"
}

func (m model) versions(c Change, v values) (before, after Version) {
	version := func(n, other *document.Node, isAfter bool) Version {
		if n == nil {
			return Version{}
		}
		t := translator{Resource: m.Resource, update: other != nil, after: isAfter}
		root := t.document(m.Plan, n, other)
		name := root.MemberText("name")
		if n := root.Member("name"); n != nil && n.Has(document.Secret) {
			name = ""
		}
		return Version{Document: document.Document{Root: &root, Line: c.Line, Name: name, NotKnown: NotKnown, Notes: notChecked(t.extra)}, extra: t.extra}
	}
	return version(v.before, v.after, false), version(v.after, v.before, true)
}

func notChecked(attributes []document.Node) (warnings []document.Fault) {
	for _, attribute := range attributes {
		if !attribute.Has(document.Unknown) {
			warnings = append(warnings, document.Fault{
				Path: attribute.Key, Code: code.UnknownField, Line: attribute.KeyLine,
				Message: "nodespec does not know this attribute, and has not checked it; the provider may be newer",
			})
		}
	}
	return warnings
}
