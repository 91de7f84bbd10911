package detect

import (
	"slices"

	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/suggest"
)

// keys counts those of a document that a type has a field for, also in snake_case or
// another letter case, and those that it has none for.
type keys struct{ known, strange int }

func (k *Kind) count(doc document.Document) (c keys) {
	c.add(k.Model.Type, doc.Root)
	return c
}

func (c *keys) add(t *plan.Type, n *document.Node) {
	switch t = t.Deref(); {
	case t.Kind == plan.Struct:
		for i, member := range n.Members() {
			switch f := t.Field(member.Key); {
			case f != nil:
				c.known++
				c.add(f.Type, &n.Items[i])
			case t.Rest != nil:
			case c.strange < mostRespelled && suggest.Respelled(member.Key, t.FieldNames()) != "":
				c.known++
			default:
				c.strange++
			}
		}
	case t.Kind == plan.List && n.Is(document.List), t.Kind == plan.Map && n.Is(document.Object):
		for i := range n.Items {
			c.add(t.Elem, &n.Items[i])
		}
	}
}

// mostRespelled bounds the search for other spellings in a document that is plainly someone else's.
const mostRespelled = 1000

// fitsWhole reports whether the kind knows all of a document's keys, and these
// are more than the few that any Kubernetes object has.
func (k *Kind) fitsWhole(doc document.Document) bool {
	c := k.count(doc)
	return c.strange == 0 && c.known >= 10
}

// bestFit returns the kinds that know the most of a document's keys, and the count of the first.
func (ks Kinds) bestFit(doc document.Document) (best Kinds, highest keys) {
	for _, k := range ks {
		switch c := k.count(doc); {
		case best == nil || c.known-c.strange > highest.known-highest.strange:
			best, highest = Kinds{k}, c
		case c.known-c.strange == highest.known-highest.strange:
			best = append(best, k)
		}
	}
	return best, highest
}

// byFields returns the kinds that fit equally well, if they know most of a document's keys and at least a number of them.
func (ks Kinds) byFields(doc document.Document, fewest int) Kinds {
	if best, c := ks.bestFit(doc); c.known > c.strange && c.known >= fewest {
		return best
	}
	return nil
}

// areEvident reports whether an object has all the keys that mark one of the kinds.
func (ks Kinds) areEvident(root *document.Node) bool {
	var names []string
	for _, member := range root.Members() {
		names = append(names, member.Key)
	}
	lacks := func(name string) bool { return suggest.Respelled(name, names) == "" }
	return slices.ContainsFunc(ks, func(k *Kind) bool {
		return slices.ContainsFunc(k.Evidence, func(evidence []string) bool { return !slices.ContainsFunc(evidence, lacks) })
	})
}
