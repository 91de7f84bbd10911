package live

import (
	"cmp"
	"slices"

	"github.com/nodespec/nodespec/internal/decode"
	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/plan"
)

func (o Options) items(t *plan.Type, holder *plan.Field, n *node, lists []source) {
	if o.Spelling && meaningOf(t, holder, n) == meaningOf(t, holder, lists[0].node) {
		sortLike(n, pair(t.Elem, holder, n.Items, lists[0].Items))
	}
	sources := make([][]source, len(n.Items))
	for _, list := range lists {
		counterparts := pair(t.Elem, holder, n.Items, list.Items)
		for i, at := range counterparts {
			if holder.Object && len(n.Items) == 1 && len(list.Items) > 0 { // all its items merge
				for j := range list.Items {
					sources[i] = append(sources[i], source{node: &list.Items[j], overridden: list.overridden, keepsNulls: list.keepsNulls})
				}
				continue
			}
			if at != none || len(list.Items) == 0 {
				sources[i] = o.override(sources[i])
			}
			if at != none {
				sources[i] = append(sources[i], source{node: &list.Items[at], overridden: list.overridden, keepsNulls: list.keepsNulls})
			}
		}
	}
	for i := range n.Items {
		o.restore(t.Elem, untagged, &n.Items[i], sources[i])
	}
}

// sortLike puts the items in the order of their counterparts, if each has one.
func sortLike(list *node, counterparts []int) {
	if slices.ContainsFunc(counterparts, func(at int) bool { return at == none || at >= len(list.Items) }) {
		return
	}
	sorted := make([]node, len(list.Items))
	for i, at := range counterparts {
		sorted[at] = list.Items[i]
	}
	list.Items = sorted
}

const none = -1

// pair returns for each item the position of the same item among others, or none.
// That is one of equal meaning, and else the most similar one of its key.
func pair(elem *plan.Type, list *plan.Field, items, others []node) []int {
	identify := func(item *node) (key, meaning string) {
		v := decode.Part(elem, untagged, item)
		if list.Keys != nil {
			key = list.KeyOf(v)
		}
		return key, diff.Meaning(elem, nil, v)
	}
	byMeaning, byKey := map[string][]int{}, map[string][]int{}
	for i := range others {
		if others[i].Member("$patch") == nil {
			key, meaning := identify(&others[i])
			byMeaning[meaning], byKey[key] = append(byMeaning[meaning], i), append(byKey[key], i)
		}
	}
	counterparts, taken := make([]int, len(items)), make([]bool, len(others))
	changed := map[string][]int{} // by key
	for i := range items {
		key, meaning := identify(&items[i])
		if equal := byMeaning[meaning]; len(equal) > 0 {
			counterparts[i], taken[equal[0]], byMeaning[meaning] = equal[0], true, equal[1:]
		} else {
			counterparts[i], changed[key] = none, append(changed[key], i)
		}
	}
	for key, mine := range changed {
		theirs := slices.DeleteFunc(byKey[key], func(i int) bool { return taken[i] })
		for _, c := range candidates(items, others, mine, theirs) {
			if counterparts[c.item] == none && !taken[c.other] {
				counterparts[c.item], taken[c.other] = c.other, true
			}
		}
	}
	return counterparts
}

type candidate struct{ item, other, shared int }

// candidates returns the pairs that may be one item, the likeliest first.
func candidates(items, others []node, mine, theirs []int) []candidate {
	const reach = 16 // how far an item may have moved, so that long lists stay cheap
	var all []candidate
	for distance := range reach {
		for i, item := range mine {
			for _, j := range slices.Compact([]int{i + distance, i - distance}) {
				if j >= 0 && j < len(theirs) {
					all = append(all, candidate{item, theirs[j], shared(&items[item], &others[theirs[j]])})
				}
			}
		}
	}
	slices.SortStableFunc(all, func(a, b candidate) int { return cmp.Compare(b.shared, a.shared) })
	return all
}

// shared scores an item's members: one point for each that the other has too, and more if it is equal.
func shared(item, other *node) (score int) {
	theirs := byKey(other)
	for i := range item.Members() {
		if m := theirs[item.Items[i].Key]; equal(m, &item.Items[i]) {
			score += 3
		} else if m != nil {
			score++
		}
	}
	return score
}
