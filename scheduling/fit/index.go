package fit

import (
	"slices"
	"strconv"

	"github.com/nodespec/nodespec/internal/labelset"
)

// trait gives the values that an instance type may have under one label: none
// if it lacks the label. A catalogue knows a trait by its address.
type trait struct {
	of func(*InstanceType) []string
}

// textTrait is a label with one value, which a type lacks if that is "".
func textTrait(of func(*InstanceType) string) *trait {
	return &trait{func(t *InstanceType) []string {
		if text := of(t); text != "" {
			return []string{text}
		}
		return nil
	}}
}

// numberTrait is a label with one number, which a type lacks if that is 0.
func numberTrait(of func(*InstanceType) int64) *trait {
	return textTrait(func(t *InstanceType) string {
		if n := of(t); n != 0 {
			return strconv.FormatInt(n, 10)
		}
		return ""
	})
}

// column is a catalogue's index of one trait. With it a requirement costs a few
// word operations for each value that it names.
type column struct {
	values  []string // sorted
	holders map[string]*holders
	present typeSet
	absent  typeSet
	several bool // some type has more than one value
}

// holders are the types with one value: a list, and a set too where that is the shorter.
type holders struct {
	list []int
	set  typeSet
}

// column indexes a trait when it is first asked for.
func (c *Catalog) column(t *trait) *column {
	if built, ok := c.columns.Load(t); ok {
		return built.(*column)
	}
	col := &column{holders: map[string]*holders{}, present: noTypes(c), absent: noTypes(c)}
	for i := range c.types {
		values := t.of(&c.types[i])
		col.several = col.several || len(values) > 1
		if len(values) == 0 {
			col.absent.add(i)
		}
		for _, value := range values {
			if col.holders[value] == nil {
				col.holders[value], col.values = new(holders), append(col.values, value)
			}
			col.holders[value].list = append(col.holders[value].list, i)
			col.present.add(i)
		}
	}
	slices.Sort(col.values)
	for _, h := range col.holders {
		if len(h.list) > len(col.present) {
			set := noTypes(c)
			h.addTo(set)
			h.set = set
		}
	}
	built, _ := c.columns.LoadOrStore(t, col)
	return built.(*column)
}

func (h *holders) addTo(s typeSet) {
	if h.set != nil {
		s.addAll(h.set)
		return
	}
	for _, i := range h.list {
		s.add(i)
	}
}

// meeting returns the types that have an allowed value. As in Karpenter, those
// without the label meet only a set that rules values out.
func (col *column) meeting(allowed labelset.Set) typeSet {
	met := make(typeSet, len(col.present))
	if allowed.Bounded() || allowed.Open() && col.several {
		for _, value := range col.values {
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
		met.addAll(col.absent)
	}
	return met
}

// count returns how many values the types have among them, up to enough.
func (col *column) count(types typeSet, enough int64) int64 {
	var n int64
	for _, value := range col.values {
		if h := col.holders[value]; h.set != nil && h.set.overlaps(types) || h.set == nil && slices.ContainsFunc(h.list, types.has) {
			if n++; n >= enough {
				break
			}
		}
	}
	return n
}
