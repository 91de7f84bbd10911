package layers

import (
	"fmt"
	"slices"
	"sort"

	"github.com/nodespec/nodespec/internal/decode"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/live"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/result"
)

// ruleUnjudged is the rule that no override touches an unknown field under a guard.
const ruleUnjudged = "guarded-unknown-field"

// unjudged refuses the overrides that change an unknown field under a guarded path,
// since nothing tells what it allows. If sound, value is what the layers merged to.
func unjudged[T any](value *T, sources []Source, trees []*document.Node, guards FileGuards, sound bool) (faults []result.Finding) {
	t := plan.For[T]()
	guardOver := guards.over(t)
	refuse := func(s Source, path string, line int, advice string) {
		if g, guarded := guardOver(path); guarded {
			message := fmt.Sprintf("an unknown field cannot be judged, and %s:%d guards %s; %s", g.file, g.line, g.path, advice)
			faults = append(faults, result.Finding{Path: path, Message: message, Line: line, Rule: ruleUnjudged, Layer: s.Name})
		}
	}
	for _, s := range sources[1:] {
		for _, f := range decode.Into(new(T), s.Document, decode.Options{Layer: true}).Extra {
			refuse(s, f.Path, f.Line, "set it in the base")
		}
	}
	if faults != nil || !sound {
		return faults
	}
	// An override that writes a list's item again drops the item's unknown fields.
	changesUpTo := func(last int) []live.UnknownChange {
		changes, _ := live.UnknownChanges(t, value, trees[:1], trees[:last+1]) // writing the result reports the error
		return changes
	}
	for _, lost := range changesUpTo(len(trees) - 1) {
		if _, guarded := guardOver(lost.Path); guarded {
			s := sources[sort.Search(len(trees)-1, func(last int) bool { return slices.Contains(changesUpTo(last), lost) })]
			place, _ := fieldpath.Parse(t, lost.Path)
			_, line := (&decode.Locator{Document: s.Document}).Find(leadingFields(place))
			refuse(s, lost.Path, line, "this override drops it, so leave its item to the base")
			break
		}
	}
	return faults
}

// over returns what finds a guard at or above a place.
func (all FileGuards) over(t *plan.Type) func(place string) (fileGuard, bool) {
	byPath := map[string]fileGuard{}
	for _, g := range slices.Backward(all) {
		if path, err := fieldpath.Parse(t, g.path); err == nil {
			byPath[leadingFields(path).String()] = g
		}
	}
	return func(place string) (g fileGuard, found bool) {
		path, _ := fieldpath.Parse(t, place)
		for i := 0; i < len(path) && !found; i++ {
			g, found = byPath[path[:i+1].String()]
		}
		return g, found
	}
}

// leadingFields cuts a path before its first item or key. A guard on some items of a
// list counts for all, since a layer has them at other positions.
func leadingFields(path fieldpath.Path) fieldpath.Path {
	if i := slices.IndexFunc(path, func(step fieldpath.Step) bool { return step.Field == nil }); i >= 0 {
		return path[:i]
	}
	return path
}
