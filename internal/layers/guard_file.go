package layers

import (
	"fmt"
	"slices"

	"github.com/nodespec/nodespec/internal/decode"
	"github.com/nodespec/nodespec/internal/dialect"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/guard"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/result"
)

// DecodeGuard reads a guard's document. One that would guard nothing is at fault.
func DecodeGuard(doc document.Document) (g Guard, faults []result.Finding) {
	if faults := decode.Into(&g, doc, decode.Options{}).Faults; faults != nil {
		return Guard{}, faults
	}
	if g.bindings() == nil {
		return Guard{}, []result.Finding{{Message: "the guard has no path, and so guards nothing; list some under locked or tightenOnly", Line: doc.Line, Rule: RulePath}}
	}
	for _, list := range doc.Root.Members() {
		for i, item := range list.Items {
			if item.Text == "" {
				faults = append(faults, result.Finding{Path: fmt.Sprintf("%s[%d]", list.Key, i), Message: "a path cannot be empty", Line: item.Line, Rule: RulePath})
			}
		}
	}
	return g, faults
}

// FileGuards are the paths of guards' files, for documents of several types.
type FileGuards []fileGuard

type fileGuard struct {
	binding

	file string
	line int
	// taken says that one of the types has the path. Those that lack it are then not at fault.
	taken bool
}

// ReadGuardFile reads a guard's file for documents of some types.
func ReadGuardFile(name string, data []byte, types []*plan.Type) (FileGuards, []result.Finding) {
	doc, fault := dialect.Only(data)
	if fault != nil {
		return nil, []result.Finding{*fault}
	} else if doc.Root == nil {
		doc.Root, doc.Line = &document.Node{Class: document.Object}, 1
	}
	g, faults := DecodeGuard(doc)
	if faults != nil {
		return nil, faults
	}
	var all FileGuards
	for i, b := range g.bindings() {
		list := "locked"
		if b.tighten {
			list, i = "tightenOnly", i-len(g.Locked)
		}
		all = append(all, fileGuard{b, name, doc.Root.Member(list).Items[i].Line, slices.ContainsFunc(types, b.fits)})
	}
	return all, nil
}

func (b binding) fits(t *plan.Type) bool {
	path, err := fieldpath.Parse(t, b.path)
	if err == nil && b.tighten {
		_, err = guard.ScopeOf(t, path)
	}
	return err == nil
}

// on returns the guard for documents of one type.
func (all FileGuards) on(t *plan.Type) (g Guard) {
	for _, one := range all {
		switch {
		case one.taken && !one.fits(t):
		case one.tighten:
			g.TightenOnly = append(g.TightenOnly, one.path)
		default:
			g.Locked = append(g.Locked, one.path)
		}
	}
	return g
}

// claim moves the faults of the guards' paths to their files.
func (all FileGuards) claim(faults []result.Finding) {
	byPath := map[string]fileGuard{}
	for i := 0; faults != nil && i < len(all); i++ {
		byPath[all[i].path] = all[i]
	}
	for i, f := range faults {
		if g, ok := byPath[f.Path]; ok && f.Rule == RulePath {
			faults[i].Layer, faults[i].Line = g.file, g.line
		}
	}
}
