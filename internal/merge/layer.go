package merge

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"reflect"
	"slices"
	"sync"

	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
)

// Layer is what one layer said and removed, and on which lines.
type Layer struct {
	Name string

	value    reflect.Value   // invalid if it said nothing
	removals map[string]bool // by plain path
	lines    map[string]int  // likewise

	// The indexes keep a question about every item of a list as cheap as the list.
	indexing sync.Mutex
	finder   fieldpath.Finder
	items    map[uintptr]*itemIndex // by the list's address
}

// NewLayer keeps a copy of value, since the caller may go on to change it.
func NewLayer(t *plan.Type, name string, value reflect.Value, removals []fieldpath.Path, lines map[string]int) *Layer {
	if value.IsValid() {
		value = Fresh(t, value)
	}
	l := &Layer{Name: name, value: value, removals: map[string]bool{}, lines: lines, items: map[uintptr]*itemIndex{}}
	for _, path := range removals {
		l.removals[path.Plain()] = true
	}
	return l
}

// Fresh returns an addressable deep copy of v.
func Fresh(t *plan.Type, v reflect.Value) reflect.Value {
	fresh := reflect.New(t.Go).Elem()
	Copy(t, fresh, v)
	return fresh
}

// Statement is what a layer says at a path.
type Statement struct {
	Values  []reflect.Value // several if several items of a list match
	Removes bool            // it takes the value out, and gives none
	Line    int             // of the statement, or else of the nearest place above; 0 if not known
	// Place is the path in the layer's own value, where items have their own positions.
	// It ends early at a removal, and at a list that lacks the item.
	Place fieldpath.Path
}

// Made reports whether the layer says anything there.
func (s Statement) Made() bool { return s.Removes || s.Values != nil }

// Value returns what the layer said. It is invalid if that is nothing.
func (l *Layer) Value() reflect.Value { return l.value }

// At returns what the layer says at a path. Positions in lists are those of
// merged, if that is valid, and may be others in the layer.
func (l *Layer) At(path fieldpath.Path, merged reflect.Value) Statement {
	l.indexing.Lock()
	defer l.indexing.Unlock()
	s := search{layer: l}
	s.Line, s.Place = l.lines[""], path
	if l.value.IsValid() {
		s.follow(nil, path, l.value, merged)
	}
	if s.Values != nil {
		return s.Statement
	}
	for i, step := range path {
		places := []fieldpath.Path{path[:i+1]}
		for _, pair := range step.Match { // an item may be deleted by one of its keys
			places = append(places, append(path[:i:i], fieldpath.Step{Kind: step.Kind, Match: []fieldpath.Pair{pair}}))
		}
		for _, place := range places {
			if l.removals[place.Plain()] {
				return Statement{Removes: true, Line: cmp.Or(l.lines[place.Plain()], s.Line), Place: place}
			}
		}
	}
	return s.Statement
}

type search struct {
	Statement

	layer *Layer
	depth int // of the place whose line is known
	found int // how many steps of Place the layer has
}

// follow goes down the rest of a path from v, which stands at here in the layer.
func (s *search) follow(here, rest fieldpath.Path, v, merged reflect.Value) {
	s.reach(here)
	if len(here) > s.found {
		s.Place, s.found = slices.Concat(here, rest), len(here)
	}
	if len(rest) == 0 {
		s.Values = append(s.Values, v)
		return
	}
	step, finder := rest[0], &s.layer.finder
	if v, merged = indirect(v), indirect(merged); !v.IsValid() {
		return
	}
	var inMerged reflect.Value
	if found := new(fieldpath.Finder).Enter(step, merged); len(found) > 0 {
		inMerged = found[0]
	}
	if v.Kind() == reflect.Slice {
		s.Removes = s.Removes || v.Len() == 0
		positions := s.positions(here, step, v, merged)
		if len(positions) == 0 && len(here) == s.found {
			s.Place = here
		}
		for _, i := range positions {
			s.follow(append(slices.Clip(here), fieldpath.Index(i)), rest[1:], v.Index(i), inMerged)
		}
		return
	}
	found := finder.Enter(step, v)
	for _, inner := range found {
		s.follow(append(slices.Clip(here), step), rest[1:], inner, inMerged)
	}
	for i := 0; found == nil && i < len(rest); i++ {
		s.reach(slices.Concat(here, rest[:i+1])) // an object that only removes is not said, but has a line
	}
	for i := 0; found == nil && step.Field != nil && i < len(step.Field.Rivals); i++ {
		if rival := step.Field.Rivals[i]; rival.Given(rival.In(v)) {
			s.Removes, s.Place = true, append(slices.Clip(here), fieldpath.Field(rival))
			s.reach(s.Place)
		}
	}
}

// reach notes the line of a place, unless one as deep has been reached.
func (s *search) reach(place fieldpath.Path) {
	if line := s.layer.lines[place.Plain()]; line > 0 && len(place) > s.depth {
		s.Line, s.depth = line, len(place)
	}
}

// positions returns where in a layer's list the items stand that a step names in the merged one.
func (s *search) positions(here fieldpath.Path, step fieldpath.Step, list, merged reflect.Value) []int {
	holder := fieldpath.Untagged
	if len(here) > 0 && here.Last().Field != nil {
		holder = here.Last().Field
	}
	finder := &s.layer.finder
	switch {
	case step.Kind == fieldpath.MatchStep:
		return finder.Positions(step, list)
	case holder.Object && (!merged.IsValid() || merged.Len() == 1):
		return everyPosition(list)
	case !merged.IsValid() || step.Index >= merged.Len() || holder.Keys == nil && !holder.Tighten.Adds:
		return finder.Positions(step, list)
	}
	mine, all := s.layer.index(list), s.layer.index(merged)
	if step.Index < list.Len() && mine.digests[step.Index] == all.digests[step.Index] {
		return []int{step.Index}
	}
	if i, ok := mine.first[all.digests[step.Index]]; ok {
		return []int{i}
	}
	if holder.Keys == nil {
		return nil
	}
	// The item replaced those of its key, unless they still stand beside it.
	sameKey := finder.Positions(fieldpath.Item(holder, merged.Index(step.Index)), list)
	if len(sameKey) > 0 {
		if _, stands := all.first[mine.digests[sameKey[0]]]; stands {
			return nil
		}
	}
	return sameKey
}

// itemIndex holds a digest of each item of a list, so that many questions about one long item read it once.
type itemIndex struct {
	digests [][sha256.Size]byte
	first   map[[sha256.Size]byte]int
}

func (l *Layer) index(list reflect.Value) *itemIndex {
	if l.items[list.Pointer()] == nil {
		index := &itemIndex{make([][sha256.Size]byte, list.Len()), map[[sha256.Size]byte]int{}}
		for i := range slices.Backward(index.digests) {
			index.digests[i] = sha256.Sum256([]byte(itemText(list.Index(i))))
			index.first[index.digests[i]] = i
		}
		l.items[list.Pointer()] = index
	}
	return l.items[list.Pointer()]
}

// itemText returns text that is equal for items that are written alike.
func itemText(item reflect.Value) string {
	data, _ := json.Marshal(item.Interface()) // items that JSON cannot hold count as alike
	return string(data)
}

func everyPosition(list reflect.Value) []int {
	all := make([]int, list.Len())
	for i := range all {
		all[i] = i
	}
	return all
}

func indirect(v reflect.Value) reflect.Value {
	for v.Kind() == reflect.Pointer {
		v = v.Elem()
	}
	return v
}
