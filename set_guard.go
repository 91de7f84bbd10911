package nodespec

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sort"

	"github.com/nodespec/nodespec/internal/decode"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/guard"
	"github.com/nodespec/nodespec/internal/live"
	"github.com/nodespec/nodespec/internal/plan"
)

// guardRule is one path of a guard's file.
type guardRule struct {
	path    string
	tighten bool
	file    string
	line    int
	// taken says that some document of the set has the path. Those that lack it
	// are then of another kind, and not at fault.
	taken bool
}

// readGuards reads guards' files for the documents of a set.
func readGuards(files []File, documents []*Object) ([]guardRule, error) {
	var all []guardRule
	for _, file := range files {
		g, err := DecodeGuard(file.Data)
		if err != nil {
			return nil, &FileError{file.Name, err}
		}
		doc, _ := open(file.Data, false)
		for i, path := range g.Locked {
			all = append(all, guardRule{path: path, file: file.Name, line: doc.Root.Member("locked").Items[i].Line})
		}
		for i, path := range g.TightenOnly {
			all = append(all, guardRule{path: path, tighten: true, file: file.Name, line: doc.Root.Member("tightenOnly").Items[i].Line})
		}
	}
	types := map[*plan.Type]bool{}
	for _, o := range documents {
		types[o.Kind.model.Type] = true
	}
	for t := range types {
		for i := range all {
			all[i].taken = all[i].taken || all[i].fits(t)
		}
	}
	return all, nil
}

func (g guardRule) fits(t *plan.Type) bool {
	path, err := fieldpath.Parse(t, g.path)
	if err == nil && g.tighten {
		_, err = guard.ScopeOf(t, path)
	}
	return err == nil
}

// resolveFiles is Resolve for layers that are named for their files. Each fault
// stands in the file of the layer, or of the guard, that has it.
func resolveFiles[T any](layers []Layer[T], guards []guardRule) (*T, Origins, error) {
	byPath := map[string]guardRule{}
	for _, g := range guards {
		switch byPath[g.path] = g; {
		case g.taken && !g.fits(plan.For[T]()):
		case g.tighten:
			layers[0].TightenOnly = append(layers[0].TightenOnly, g.path)
		default:
			layers[0].Locked = append(layers[0].Locked, g.path)
		}
	}
	merged, origins, err := Resolve(layers...)
	findings, _ := errors.AsType[Findings](err)
	var errs []error
	for _, f := range findings {
		file := f.Layer
		if f.Layer = ""; f.Rule == "layer-path" {
			file, f.Line = cmp.Or(byPath[f.Path].file, file), byPath[f.Path].line
		}
		errs = append(errs, &FileError{file, Findings{f}})
	}
	return merged, origins, errors.Join(errs...)
}

// unjudged refuses the overrides that change an unknown field under a guarded path,
// since nothing tells what it allows. value is what the layers merged to, or nil.
func unjudged[T any](value *T, layers []part, guards []guardRule) error {
	if guards == nil || !layers[0].Document.tree().AllowExtra {
		return nil
	}
	t := plan.For[T]()
	ruleOver := rulesOver(t, guards)
	var errs []error
	refuse := func(o part, f Finding, advice string) {
		if g, guarded := ruleOver(f.Path); guarded {
			f.Code, f.Message = "", fmt.Sprintf("an unknown field cannot be judged, and %s:%d guards %s; %s", g.file, g.line, g.path, advice)
			errs = append(errs, &FileError{o.File, Findings{f}})
		}
	}
	trees := []*document.Node{layers[0].Document.tree().Root}
	for _, o := range layers[1:] {
		doc := o.Document.tree()
		trees = append(trees, doc.Root)
		for _, f := range unknownFields(decode.Into(new(T), doc, decode.Options{Layer: true})) {
			refuse(o, f, "set it in the base")
		}
	}
	if errs != nil || value == nil {
		return errors.Join(errs...)
	}
	// An override that writes a list's item again drops the item's unknown fields.
	changesUpTo := func(last int) []live.UnknownChange {
		changes, _ := live.UnknownChanges(t, value, trees[:1], trees[:last+1]) // writing the result reports the error
		return changes
	}
	for _, lost := range changesUpTo(len(layers) - 1) {
		if _, guarded := ruleOver(lost.Path); guarded {
			o := layers[sort.Search(len(layers)-1, func(last int) bool { return slices.Contains(changesUpTo(last), lost) })]
			place, _ := fieldpath.Parse(t, lost.Path)
			_, line := (&decode.Locator{Document: o.Document.tree()}).Find(leadingFields(place))
			refuse(o, Finding{Path: lost.Path, Line: line}, "this override drops it, so leave its item to the base")
			break
		}
	}
	return errors.Join(errs...)
}

// rulesOver returns what finds a rule at or above a place.
func rulesOver(t *plan.Type, guards []guardRule) func(place string) (guardRule, bool) {
	byPath := map[string]guardRule{}
	for _, g := range slices.Backward(guards) {
		if path, err := fieldpath.Parse(t, g.path); err == nil {
			byPath[leadingFields(path).String()] = g
		}
	}
	return func(place string) (g guardRule, found bool) {
		path, _ := fieldpath.Parse(t, place)
		for i := 0; i < len(path) && !found; i++ {
			g, found = byPath[path[:i+1].String()]
		}
		return g, found
	}
}

// leadingFields cuts a path before its first item or key. A rule on some items of a
// list counts for all, since a layer has them at other positions.
func leadingFields(path fieldpath.Path) fieldpath.Path {
	if i := slices.IndexFunc(path, func(step fieldpath.Step) bool { return step.Field == nil }); i >= 0 {
		return path[:i]
	}
	return path
}
