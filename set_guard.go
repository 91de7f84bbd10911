package nodespec

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/nodespec/nodespec/internal/decode"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/guard"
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
		lines := decode.LayerLines[Guard](doc)
		for i, path := range g.Locked {
			all = append(all, guardRule{path: path, file: file.Name, line: lines[fmt.Sprintf("locked[%d]", i)]})
		}
		for i, path := range g.TightenOnly {
			all = append(all, guardRule{path: path, tighten: true, file: file.Name, line: lines[fmt.Sprintf("tightenOnly[%d]", i)]})
		}
	}
	for i := range all {
		all[i].taken = slices.ContainsFunc(documents, func(o *Object) bool { return all[i].fits(o.Kind.Verbs.plan()) })
	}
	return all, nil
}

func (g guardRule) fits(t *plan.Type) bool {
	path, err := fieldpath.Parse(t, g.path)
	if err == nil && g.tighten {
		_, err = guard.ScopeOf(path)
	}
	return err == nil
}

// resolveFiles is Resolve for layers that are named for their files. Each fault
// stands in the file of the layer, or of the guard, that has it.
func resolveFiles[T any](layers []Layer[T], guards []guardRule) (*T, Origins, error) {
	merged, byPath := new(T), map[string]guardRule{}
	r := newResolver(merged, nil)
	for _, g := range guards {
		switch byPath[g.path] = g; {
		case g.taken && !g.fits(r.t):
		case g.tighten:
			layers[0].TightenOnly = append(layers[0].TightenOnly, g.path)
		default:
			layers[0].Locked = append(layers[0].Locked, g.path)
		}
	}
	for _, layer := range layers {
		r.add(layer.erased())
	}
	var errs []error
	for _, f := range r.blamed {
		if f.File == "" {
			f.File, f.Line = cmp.Or(byPath[f.Path].file, layers[0].Name), byPath[f.Path].line
		}
		errs = append(errs, &FileError{f.File, Findings{f.Finding}})
	}
	if errs != nil {
		return nil, Origins{}, errors.Join(errs...)
	}
	return merged, r.origins(), nil
}

// unjudged refuses the unknown fields that overrides set under a guarded path.
// They would be carried into the result, and nothing tells what they allow.
func unjudged[T any](overrides []*Object, guards []guardRule) error {
	var errs []error
	for _, o := range overrides {
		if doc := o.Document().parsed; doc.AllowExtra && guards != nil {
			for _, f := range unknownFields(decode.Into(new(T), doc, decode.Options{Layer: true})) {
				holder, _ := fieldpath.Parse(plan.For[T](), f.Path)
				if i := slices.IndexFunc(guards, func(g guardRule) bool { return g.holds(plan.For[T](), holder) }); i >= 0 {
					f.Code, f.Message = "", fmt.Sprintf("an unknown field cannot be judged, and %s:%d guards %s; set it in the base", guards[i].file, guards[i].line, guards[i].path)
					errs = append(errs, &FileError{o.File, Findings{f}})
				}
			}
		}
	}
	return errors.Join(errs...)
}

// holds reports whether a place lies at or below the rule's path. A rule on some
// items of a list counts for all, since a layer has them at other positions.
func (g guardRule) holds(t *plan.Type, place fieldpath.Path) bool {
	path, err := fieldpath.Parse(t, g.path)
	if i := slices.IndexFunc(path, func(step fieldpath.Step) bool { return step.Field == nil }); i >= 0 {
		path = path[:i]
	}
	return err == nil && len(path) <= len(place) && guard.Overlap(path, place)
}
