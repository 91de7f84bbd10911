package detect

import (
	"encoding/json"
	"slices"
	"strconv"

	"github.com/nodespec/nodespec/internal/dialect"
	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/judge"
	"github.com/nodespec/nodespec/internal/result"
)

// Compare returns what differs between two versions of a document, of which one may be nil, or
// the faults that keep the new one from being read. edit is nil unless a plan has paired them.
// Of a related kind, any change of the spec may replace nodes. Other kinds have no changes.
func Compare(old, updated *Entry, edit *Edit, programs *Programs) (c judge.Comparison, faults []result.Finding) {
	only := func(change result.Change) judge.Comparison { return judge.Comparison{Changes: []result.Change{change}} }
	switch {
	case !old.shapesNodes() && !updated.shapesNodes():
		return c, nil
	case edit != nil && edit.change.After.Unknown():
		c = only(judge.Worst(true, false))
		c.Changes[0].New = json.RawMessage(strconv.Quote(diff.Unknown))
		c.Warnings = []result.Finding{judge.NotCompared("", "the whole document is known only after apply")}
		return c, nil
	case old == nil:
		return only(judge.Added()), nil
	case updated == nil:
		return only(judge.Worst(true, false)), nil
	case old.Related && updated.Related:
		c = compareSpecs(old, updated)
	case old.Kind == nil || updated.Kind == nil || old.Model.Type != updated.Model.Type: // such as a version that is no longer modelled
		return only(judge.Replaced()), nil
	default:
		c, faults = judge.Compare(&old.Document, &updated.Document, programs.Stale(old, updated))
	}
	if edit.Replaces() || old.PulumiType != "" && updated.PulumiType != "" && dialect.PulumiReplaces(old.Tree(), updated.Tree(), c.Changes) {
		c.Changes = slices.Insert(c.Changes, 0, judge.Replaced())
	}
	return c, faults
}

func (e *Entry) shapesNodes() bool { return e != nil && (e.Skip == "" || e.Related) }

// compareSpecs shows no value, since we cannot tell which are secrets.
func compareSpecs(old, updated *Entry) (c judge.Comparison) {
	if old.APIVersion != updated.APIVersion || !old.isCopyOf(updated) && !document.Same(old.Tree().Root.Member("spec"), updated.Tree().Root.Member("spec")) {
		c.Changes = []result.Change{{Path: "spec", Old: json.RawMessage(diff.Hidden), New: json.RawMessage(diff.Hidden), Impact: result.Roll}}
	}
	return c
}

// isCopyOf reports whether two entries stand at one place of equal files, which spares parsing them again.
func (e *Entry) isCopyOf(other *Entry) bool {
	return e.Address == "" && other.Address == "" && e.position == other.position && e.Source.Digest() == other.Source.Digest()
}

// Same reports whether there are two versions, and they surely say the same.
func Same(old, updated *Entry) bool {
	return old != nil && updated != nil && (old.isCopyOf(updated) || document.Same(old.Tree().Root, updated.Tree().Root))
}
