package match

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// Side is one version of a set.
type Side struct {
	Files []File // those without documents too
	Keys  []Key
	// Main is the position of the one document that the side is about, or None.
	Main int
}

// None stands for no position.
const None = -1

// Pairs is what Pair found.
type Pairs struct {
	// Earlier has for each new document the position of its old version, or None.
	Earlier []int
	// Clash is a document of ours that cannot be told from another, or nil.
	Clash *Key
	// Tops are the folders of the old and the new side that stand for each other.
	Tops [2]string
}

// Pair finds the old version of each new document, within its cluster. Only the
// documents of clusters that have no counterpart pair by name alone. With stored, the old side
// is what one cluster holds, and each of its documents may stand behind several new ones.
func Pair(old, updated Side, stored bool) Pairs {
	p := pairing{Pairs: Pairs{Earlier: slices.Repeat([]int{None}, len(updated.Keys)), Tops: tops(old.Files, updated.Files)}, stored: stored, layout: layout{}}
	p.taken = make([]bool, len(old.Keys))
	for side, keys := range [][]Key{old.Keys, updated.Keys} {
		p.keys[side] = slices.Clone(keys)
		for i := range keys {
			p.keys[side][i].File.Name = Below(p.Tops[side], keys[i].File.Name)
			p.keys[side][i].File.Whole = false // what is paired here stands in its folder
		}
		p.layout.add(p.keys[side])
	}
	built := map[string]bool{}
	for _, file := range updated.Files {
		if file.Rendered {
			built[Below(p.Tops[1], file.Name)] = true
		}
	}
	// What a build has lost is lost, whatever stands beside it.
	isBound := func(k Key) bool { return k.File.Rendered && built[k.File.Name] }
	isFree := func(k Key) bool { return !isBound(k) }
	all, file := func(Key) bool { return true }, func(k Key) string { return k.File.Name }
	home := func(k Key) string { return p.layout.home(k.File) }

	p.within(file, isBound, all)
	p.within(home, isFree, all, file)
	isOrphan := func(side int) func(Key) bool {
		counterparts := map[string]bool{}
		for _, k := range p.keys[1-side] {
			counterparts[home(k)] = counterparts[home(k)] || k.Ours
		}
		return func(k Key) bool { return (side == 1 || isFree(k)) && !counterparts[home(k)] }
	}
	p.within(func(Key) string { return "" }, isOrphan(0), isOrphan(1), func(k Key) string { return path.Base(home(k)) }, func(k Key) string { return path.Base(file(k)) })
	if stored {
		clear(p.taken)
		p.within(func(Key) string { return "" }, all, all)
	}
	if old.Main != None && updated.Main != None && !p.taken[old.Main] && p.Earlier[updated.Main] == None {
		if was := p.keys[0][old.Main]; isFree(was) || was.File.Name == p.keys[1][updated.Main].File.Name {
			p.Earlier[updated.Main] = old.Main
		}
	}
	if p.Clash != nil {
		p.Clash.File.Name = path.Join(p.Tops[p.clashSide], p.Clash.File.Name)
	}
	return p.Pairs
}

// tops returns for each side the folder around all that was given, unless both name their files from one place.
func tops(old, updated []File) (both [2]string) {
	given := map[string]int{}
	for side, files := range [][]File{old, updated} {
		for i, file := range files {
			anchor := parent(path.Join(cmp.Or(file.Root, path.Dir(file.Name)), "file"))
			if given[anchor] |= 1 << side; given[anchor] == 3 {
				return [2]string{}
			}
			if i == 0 {
				both[side] = anchor
			}
			for both[side] != "" && anchor != both[side] && !strings.HasPrefix(anchor, both[side]+"/") {
				both[side] = parent(both[side])
			}
		}
	}
	return both
}

// Below returns a file's path below a folder of [Pairs.Tops].
func Below(top, name string) string {
	if top == "" {
		return name
	}
	return strings.TrimPrefix(name, top+"/")
}

type pairing struct {
	Pairs
	keys      [2][]Key
	taken     []bool // of the old
	layout    layout
	stored    bool
	clashSide int
}

// within pairs the documents that are left and chosen, by their name within a scope.
// Namesakes are told apart by each of the ties in turn.
func (p *pairing) within(scope func(Key) string, oldChosen, newChosen func(Key) bool, ties ...func(Key) string) {
	type name struct {
		Name
		ours  bool
		scope string
	}
	var order []name
	groups := map[name][2][]int{}
	for i, k := range p.keys[0] {
		if n := (name{k.identity(), k.Ours, scope(k)}); !p.taken[i] && oldChosen(k) {
			if groups[n][0] == nil {
				order = append(order, n)
			}
			groups[n] = [2][]int{append(groups[n][0], i)}
		}
	}
	for i := 0; order != nil && i < len(p.keys[1]); i++ {
		k := p.keys[1][i]
		if n := (name{k.identity(), k.Ours, scope(k)}); groups[n][0] != nil && p.Earlier[i] == None && newChosen(k) {
			groups[n] = [2][]int{groups[n][0], append(groups[n][1], i)}
		}
	}
	for _, n := range order {
		p.refine(groups[n][0], groups[n][1], ties)
	}
}

func (p *pairing) refine(old, updated []int, ties []func(Key) string) {
	files := func(side int, positions []int) int {
		return len(p.group(side, positions, func(k Key) string { return k.File.Name }))
	}
	switch {
	case len(old) == 0 || len(updated) == 0:
	case len(old) == 1 && (len(updated) == 1 || p.stored || files(1, updated) == len(updated)):
		for _, i := range updated { // whichever is applied last replaces it
			p.pair(old[0], i)
		}
	case len(ties) > 0:
		olds, updateds := p.group(0, old, ties[0]), p.group(1, updated, ties[0])
		for _, i := range updated {
			tie := ties[0](p.keys[1][i])
			p.refine(olds[tie], updateds[tie], ties[1:])
			delete(updateds, tie)
		}
		old = slices.DeleteFunc(old, func(i int) bool { return p.taken[i] })
		p.refine(old, slices.DeleteFunc(updated, func(i int) bool { return p.Earlier[i] != None }), nil)
	case files(0, old) > 1 || files(1, updated) > 1:
	case len(old) == len(updated):
		for i := range old {
			p.pair(old[i], updated[i])
		}
	case p.Clash == nil && p.keys[0][old[0]].Ours:
		p.clashSide, p.Clash = 0, new(p.keys[0][old[0]])
		if len(updated) > len(old) {
			p.clashSide, p.Clash = 1, new(p.keys[1][updated[0]])
		}
	}
}

func (p *pairing) pair(old, updated int) { p.Earlier[updated], p.taken[old] = old, true }

func (p *pairing) group(side int, positions []int, by func(Key) string) map[string][]int {
	groups := map[string][]int{}
	for _, i := range positions {
		groups[by(p.keys[side][i])] = append(groups[by(p.keys[side][i])], i)
	}
	return groups
}
