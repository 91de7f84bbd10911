package terraform

import (
	"cmp"
	"slices"

	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/lint"
	"github.com/nodespec/nodespec/internal/suggest"
)

// entry is the change of an item of resource_changes.
type entry struct {
	line                                                    int
	actions                                                 []string
	before, after, unknown, beforeSensitive, afterSensitive span
}

func (e *entry) does(action string) bool { return slices.Contains(e.actions, action) }

var knownActions = []string{"no-op", "create", "read", "update", "delete", "forget"}

// entry reads one resource. One that is deferred is left to a later plan, and is read like any other.
func (r *reader) entry(item span) {
	var address, mode, kind, deposed, change, actions span
	item.pick(map[string]*span{"address": &address, "mode": &mode, "type": &kind, "deposed": &deposed, "change": &change})
	e := entry{line: r.lineAt(item.at)}
	change.pick(map[string]*span{
		"actions": &actions, "before": &e.before, "after": &e.after,
		"after_unknown": &e.unknown, "before_sensitive": &e.beforeSensitive, "after_sensitive": &e.afterSensitive,
	})
	for action := range actions.items() {
		e.actions = append(e.actions, action.String())
	}
	c := Change{Address: address.String(), Type: kind.String(), Line: e.line, Replaced: e.does("delete") && e.does("create"), Untouched: e.does("no-op")}
	if key := deposed.String(); key != "" {
		c.Address += " (deposed " + key + ")"
	}
	switch {
	case c.Address == "" || c.Type == "" || e.actions == nil:
		r.refuse(c, "an item of resource_changes needs an address, a type and change.actions")
	case mode.String() == "data":
	default:
		r.resource(c, &e)
	}
}

func (r *reader) resource(c Change, e *entry) {
	for _, manifest := range manifests {
		if manifest.Type == c.Type {
			c.resource = manifest
		}
	}
	if e.does("forget") || e.does("delete") && c.IsManifest() && e.before.get("apply_only").isTrue() { // it goes on running
		if c.IsManifest() {
			held, _ := r.manifest(c, &entry{line: e.line, before: e.before, beforeSensitive: e.beforeSensitive})
			r.rest.abandoned = append(r.rest.abandoned, held...)
		}
		if !e.does("create") {
			r.Others = append(r.Others, Other{Type: c.Type, Address: c.Address, Line: c.Line})
			return
		}
		e.before, e.actions, c.Replaced = span{}, []string{"create"}, false
	}
	var changes []Change
	other := Other{Type: c.Type, Address: c.Address, Line: c.Line, Changed: !e.does("no-op")}
	switch t := r.Models[c.Type]; {
	case t != nil:
		c.resource = resourceOf(c.Type)
		changes = r.modelled(model{c.resource, t}, c, e)
	case c.IsManifest():
		changes, other.Type = r.manifest(c, e)
	default:
		other.Advice = r.reach(other, e)
	}
	switch problem := e.problem(); {
	case changes == nil && (c.resource == nil || problem == ""):
		r.Others = append(r.Others, other)
	case problem != "":
		r.refuse(c, problem)
	default:
		r.Changes = append(r.Changes, changes...)
	}
}

// problem says why the actions cannot be followed, or is "".
func (e *entry) problem() string {
	for _, action := range e.actions {
		if !slices.Contains(knownActions, action) {
			return "the action " + suggest.Quote(action) + " is not known, so nothing can be said of it"
		}
	}
	switch {
	case (e.does("update") || e.does("delete")) && !e.before.startsWith('{'):
		return "change.before must be an object"
	case (e.does("update") || e.does("create")) && !e.after.startsWith('{') && !e.unknown.isTrue():
		return "change.after must be an object"
	}
	return ""
}

func (r *reader) refuse(c Change, message string) {
	if len(r.Faults) <= lint.Most {
		r.Faults = append(r.Faults, document.Fault{Path: c.Address, Message: message, Line: c.Line})
	}
}

func (r *reader) modelled(m model, c Change, e *entry) []Change {
	before, beforeFault := r.marked(e, e.before, span{})
	after, afterFault := r.marked(e, e.after, e.unknown)
	if fault := cmp.Or(beforeFault, afterFault); fault != nil {
		c.After.Fault = fault
		return []Change{c}
	}
	return m.documents(c, values{before, after})
}

// marked parses one side of a change, or the attribute at a path in it, and
// marks it. It is nil if it is null. What is sensitive on either side is so on both.
func (r *reader) marked(e *entry, side, unknown span, path ...string) (*document.Node, *document.Fault) {
	var trees [4]*document.Node
	for i, part := range [...]span{side, unknown, e.beforeSensitive, e.afterSensitive} {
		if i == 0 || !part.isTrue() { // true holds for all that is inside
			part = part.get(path...)
		}
		if trees[i] = (&document.Node{Line: e.line}); part.text == nil {
			continue
		}
		var fault *document.Fault
		if trees[i], fault = document.ParseJSON(part.text, r.lineAt(part.at)); fault != nil {
			return nil, fault
		}
	}
	for i, marks := range [...]document.Marks{document.Unknown, document.Secret, document.Secret} {
		mark(trees[0], trees[i+1], marks)
	}
	if absent(trees[0]) {
		return nil, nil
	}
	return trees[0], nil
}
