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
