package judge

import (
	"encoding/json"
	"slices"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/decode"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/live"
	"github.com/nodespec/nodespec/internal/marked"
	"github.com/nodespec/nodespec/internal/result"
)

// Comparison is what differs between two versions of a document.
type Comparison struct {
	Changes  []result.Change
	Warnings []result.Finding
}

// What a change shows in place of a value.
const (
	wholeDocument = `"(document)"`
	unknownField  = `"(unknown field)"` // its value may be a secret
)

// Added returns the change of a new document.
func Added() result.Change {
	return result.Change{New: json.RawMessage(wholeDocument), Impact: result.NewNodes}
}

// Replaced returns the change of a document that is deleted and made anew.
func Replaced() result.Change {
	return result.Change{Old: json.RawMessage(wholeDocument), New: json.RawMessage(`"(replaced)"`), Impact: result.Recreate}
}

// Worst returns the change of a whole document, which was there before, or is now, or both.
func Worst(was, is bool) result.Change { return worst("", wholeDocument, was, is) }

func worst(path, shown string, was, is bool) result.Change {
	change := result.Change{Path: path, Impact: result.Recreate}
	if was {
		change.Old = json.RawMessage(shown)
	}
	if is {
		change.New = json.RawMessage(shown)
	}
	return change
}

// NotCompared returns the warning that goes with a change whose impact is not known.
func NotCompared(path, advice string) result.Finding {
	return result.Finding{Path: path, Code: code.NotCompared, Message: "what this change does to nodes cannot be told, so it counts as the worst; " + advice}
}

// Compare compares two documents of one model. It returns instead the faults of
// decoding that only the new one has. A value of the old one that does not decode may
// have been anything. stale is true of an expression that may come to another value
// than it did. It may be nil.
func Compare(old, updated *Document, stale func(expression string) bool) (c Comparison, faults []result.Finding) {
	if updated.Fresh(updated.decoded.Faults, old, old.decoded.Faults) != nil {
		return c, updated.Faults()
	}
	if old.isPlain() && updated.isPlain() {
		c.Changes = updated.Model.diff(updated.Value, old.Value)
	} else {
		c = compareMarked(old, updated, stale)
	}
	if old.hasUnknownField() || updated.hasUnknownField() {
		c.addUnknownFields(old, updated)
	}
	return c, nil
}

func isUnknownField(fault result.Finding) bool { return fault.Rule == document.RuleUnknownField }

func (d *Document) hasUnknownField() bool {
	return d.decoded.Extra != nil || slices.ContainsFunc(d.decoded.Faults, isUnknownField)
}

func (d *Document) isPlain() bool { return d.decoded.Faults == nil && !d.hasMarks }

func compareMarked(old, updated *Document, stale func(string) bool) Comparison {
	model := updated.Model
	before, after := old.Tree().Root.Clone(), updated.Tree().Root.Clone()
	if document.Same(before, after) && stale == nil {
		return Comparison{}
	}
	if !old.markFaults(before, after) || !updated.markFaults(after, before) {
		return Comparison{[]result.Change{Worst(true, true)}, []result.Finding{NotCompared("", "a fault keeps the document from being read; check tells which")}}
	}
	if stale != nil {
		for n := range after.All() {
			if n.Has(document.Unknown) && stale(n.Text) {
				n.Text = ""
			}
		}
	}
	value := func(root *document.Node) any {
		value, _ := model.decode(document.Document{Root: root}, decode.Options{OmitUnknown: true, AllowExtra: true})
		return value
	}
	compare := func(before, after *document.Node) []result.Change { return model.diff(value(after), value(before)) }
	if !before.Holds(document.Unknown) && !after.Holds(document.Unknown) { // nothing is to be made up
		changes := model.diff(updated.Value, old.Value)
		compare = func(_, _ *document.Node) []result.Change { return changes }
	}
	return Comparison{Changes: marked.Changes(model.Type, before, after, compare)}
}

// markFaults marks as unknown each value of the document's tree that does not decode, unless the other
// tree has the same there. It reports whether no other fault, such as a repeated key, hides a value.
func (d *Document) markFaults(tree, other *document.Node) bool {
	own, others := decode.Locator{Document: document.Document{Root: tree}}, decode.Locator{Document: document.Document{Root: other}}
	for _, fault := range d.decoded.Faults {
		if isUnknownField(fault) {
			continue
		}
		path, err := fieldpath.Parse(d.Model.Type, fault.Path)
		n, _ := own.Find(path)
		if err != nil || n == nil || !d.decoded.Holes.Cover(path) {
			return document.Same(tree, other)
		}
		if twin, _ := others.Find(path); twin == nil || !document.Same(n, twin) {
			n.Class, n.Text, n.Items, n.Marks = document.Null, "", nil, n.Marks&document.Secret|document.Unknown
		}
	}
	return true
}

// addUnknownFields adds the unknown fields that differ, each with the worst impact. A server
// may have filled in those that only a stored object has, so they are just warned of.
func (c *Comparison) addUnknownFields(old, updated *Document) {
	before, after := old.Tree().Root, updated.Tree().Root
	changed, err := live.UnknownChanges(updated.Model.Type, updated.Model.defaulted(updated.Value), []*document.Node{before}, []*document.Node{after})
	if err != nil && !document.Same(before, after) {
		c.Changes, c.Warnings = append(c.Changes, Worst(true, true)), append(c.Warnings, NotCompared("", "its unknown fields cannot be read"))
	}
	isStored := before.Member("metadata").MemberText("resourceVersion") != ""
	for _, each := range changed {
		warning := NotCompared(each.Path, "nodespec does not know this field")
		if each.Is || !isStored {
			c.Changes = append(c.Changes, worst(each.Path, unknownField, each.Was, each.Is))
		} else {
			warning.Message = "only the stored object has this field, which nodespec does not know; a patch leaves it alone"
		}
		c.Warnings = append(c.Warnings, warning)
	}
}
