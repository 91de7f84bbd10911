package diff

import (
	"reflect"
	"slices"

	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
)

// keyed pairs items by their keys.
func (d *differ) keyed(list *plan.Field, impact int, old, updated []reflect.Value) {
	groups := make([][2][]reflect.Value, 0, 4) // the old and the new items of each key
	positions := map[string]int{}
	for side, all := range [2][]reflect.Value{old, updated} {
		for i, item := range all {
			key := list.KeyOf(item)
			at, known := positions[key]
			if !known {
				at, groups = len(groups), append(groups, [2][]reflect.Value{})
				positions[key] = at
			}
			if group := &groups[at][side]; *group == nil {
				*group = all[i : i+1 : i+1]
			} else {
				*group = append(*group, item)
			}
		}
	}
	for _, group := range groups {
		switch elem, was, now := list.Type.Elem, group[0], group[1]; {
		case slices.EqualFunc(was, now, func(a, b reflect.Value) bool { return identical(elem, a, b) }):
		case len(was) == 1 && len(now) == 1:
			d.at(fieldpath.Item(list, now[0]), elem, fieldpath.Untagged, impact, was[0], now[0])
		case len(was) != len(now) || !slices.Equal(itemMeanings(elem, list, was), itemMeanings(elem, list, now)):
			d.whole(fieldpath.Item(list, slices.Concat(was, now)[0]), elem, impact, was, now)
		}
	}
}

// listed pairs items by position. In an unordered list, the items that both
// sides have are set aside first.
func (d *differ) listed(elem *plan.Type, list *plan.Field, impact int, old, updated []reflect.Value) {
	var before, after []string
	if list.Unordered && !list.Object {
		before, after = itemMeanings(elem, fieldpath.Untagged, old), itemMeanings(elem, fieldpath.Untagged, updated)
	}
	was, now := unmatched(len(old), before, after), unmatched(len(updated), after, before)
	for i := range max(len(was), len(now)) {
		switch {
		case i < len(was) && i < len(now):
			d.at(fieldpath.Index(now[i]), elem, fieldpath.Untagged, impact, old[was[i]], updated[now[i]])
		case list.Object && i < len(now):
			d.at(fieldpath.Index(i), elem, fieldpath.Untagged, impact, absent, updated[i])
		case list.Object:
			d.at(fieldpath.Index(i), elem, fieldpath.Untagged, impact, old[i], absent)
		case i < len(now):
			d.whole(fieldpath.Index(now[i]), elem, impact, nil, updated[now[i]:now[i]+1])
		default:
			d.whole(fieldpath.Index(was[i]), elem, impact, old[was[i]:was[i]+1], nil)
		}
	}
}

// unmatched returns the positions up to size, but for those whose meaning in mine is in theirs too.
func unmatched(size int, mine, theirs []string) (left []int) {
	spare := make(map[string]int, len(theirs))
	for _, meaning := range theirs {
		spare[meaning]++
	}
	for i := range size {
		if mine != nil && spare[mine[i]] > 0 {
			spare[mine[i]]--
		} else {
			left = append(left, i)
		}
	}
	return left
}

// whole reports items as one change, with the greatest impact of their fields.
func (d *differ) whole(step fieldpath.Step, elem *plan.Type, impact int, old, updated []reflect.Value) {
	before := len(d.changes)
	d.path.Push(step)
	for _, item := range slices.Concat(old, updated) {
		d.compare(elem, fieldpath.Untagged, impact, absent, item)
	}
	d.reportSeveral(d.withdraw(before, impact), old, updated)
	d.path.Pop()
}

func items(list reflect.Value) []reflect.Value {
	if !list.IsValid() {
		return nil
	}
	all := make([]reflect.Value, list.Len())
	for i := range all {
		all[i] = list.Index(i)
	}
	return all
}
