package index

import (
	"slices"
	"strconv"

	"github.com/nodespec/nodespec/internal/labelset"
	"github.com/nodespec/nodespec/scheduling/fit/instance"
)

// Trait gives the values that an instance type may have under one label: none
// if it lacks the label. A catalogue knows a trait by its address.
type Trait struct {
	Of func(*instance.Type) []string
}

// TextTrait is a label with one value, which a type lacks if that is "".
func TextTrait(of func(*instance.Type) string) *Trait {
	return &Trait{func(t *instance.Type) []string {
		if text := of(t); text != "" {
			return []string{text}
		}
		return nil
	}}
}

// NumberTrait is a label with one number, which a type lacks if that is 0.
func NumberTrait(of func(*instance.Type) int64) *Trait {
	return TextTrait(func(t *instance.Type) string {
		if n := of(t); n != 0 {
			return strconv.FormatInt(n, 10)
		}
		return ""
	})
}

// Column is a catalogue's index of one trait. With it a requirement costs a few
// word operations for each value that it names.
type Column struct {
	Values  []string // sorted
	holders map[string]*holders
	present Set
	absent  Set
	several bool // some type has more than one value
}

// holders are the types with one value: a list, and a set too where that is the shorter.
type holders struct {
	list []int
	set  Set
}

// Column indexes a trait when it is first asked for.
func (c *Catalog) Column(t *Trait) *Column {
	if built, ok := c.columns.Load(t); ok {
		return built.(*Column)
	}
	col := &Column{holders: map[string]*holders{}, present: c.None(), absent: c.None()}
	for i := range c.Types {
		values := t.Of(&c.Types[i])
		col.several = col.several || len(values) > 1
		if len(values) == 0 {
			col.absent.add(i)
		}
		for _, value := range values {
			if col.holders[value] == nil {
				col.holders[value], col.Values = new(holders), append(col.Values, value)
			}
			col.holders[value].list = append(col.holders[value].list, i)
			col.present.add(i)
		}
	}
	slices.Sort(col.Values)
	for _, h := range col.holders {
		if len(h.list) > len(col.present) {
			set := c.None()
			h.addTo(set)
			h.set = set
		}
	}
	built, _ := c.columns.LoadOrStore(t, col)
	return built.(*Column)
}

func (h *holders) addTo(s Set) {
	if h.set != nil {
		s.AddAll(h.set)
		return
	}
	for _, i := range h.list {
		s.add(i)
	}
}

// Meeting returns the types that have an allowed value. As in Karpenter, those
// without the label meet only a set that rules values out.
func (col *Column) Meeting(allowed labelset.Set) Set {
	met := make(Set, len(col.present))
	if allowed.Bounded() || allowed.Open() && col.several {
		for _, value := range col.Values {
			if allowed.Has(value) {
				col.holders[value].addTo(met)
			}
		}
	} else {
		for _, value := range allowed.Listed() {
			if h := col.holders[value]; h != nil {
				h.addTo(met)
			}
		}
		if allowed.Open() {
			for w := range met {
				met[w] = col.present[w] &^ met[w]
			}
		}
	}
	if allowed.Negative() {
		met.AddAll(col.absent)
	}
	return met
}

// Count returns how many values the types have among them, up to enough.
func (col *Column) Count(types Set, enough int64) int64 {
	var n int64
	for _, value := range col.Values {
		if h := col.holders[value]; h.set != nil && h.set.Overlaps(types) || h.set == nil && slices.ContainsFunc(h.list, types.Has) {
			if n++; n >= enough {
				break
			}
		}
	}
	return n
}

// Has reports whether some type has the value.
func (col *Column) Has(value string) bool { return col.holders[value] != nil }
