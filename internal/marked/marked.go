// Package marked compares two documents whose trees hold unknown or secret
// values, in any dialect.
//
// What a change does is the model's to say, and may hang on other fields. So the
// unknown values are made up in several ways, the model compares each outcome,
// and every change keeps the worst impact that it had.
package marked

import (
	"encoding/json"

	"github.com/nodespec/nodespec/internal/decode"
	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/result"
)

func isMarked(n *document.Node) bool { return n.Holds(document.Unknown | document.Secret) }

// Changes compares two trees of type t. compare does so for two in which all is known.
// One expression at one place of both trees is one value, whatever it comes to.
func Changes(t *plan.Type, old, updated *document.Node, compare func(old, updated *document.Node) []result.Change) []result.Change {
	c := comparison{t: t, positions: map[string]int{}, marked: places{}, secret: places{}}
	for i, root := range []*document.Node{old, updated} {
		c.sides[i] = decode.Locator{Document: document.Document{Root: root}}
		c.findPlaces(t, fieldpath.Untagged, root, nil)
	}
	g := guesser{expressions: map[string]string{}, met: map[*plan.Field]bool{}}
	g.guesses = []guess{{}, {omit: true}}
	for i := 0; i < len(g.guesses); i++ { // the first one finds the others
		before, after := g.fill(t, old, updated, g.guesses[i])
		for _, change := range compare(before, after) {
			c.add(change, i == 0)
		}
	}
	return c.changes
}

type comparison struct {
	t              *plan.Type
	sides          [2]decode.Locator
	marked, secret places
	changes        []result.Change
	positions      map[string]int // in changes, by path
}

// add takes a change of one guess. The first guess tells what changes apart from the marks.
func (c *comparison) add(change result.Change, first bool) {
	path, _ := fieldpath.Parse(c.t, change.Path) // as far as it goes
	path, atMark := c.marked.widen(path)
	if atMark {
		change.Path = path.String()
	}
	at, seen := c.positions[change.Path]
	switch {
	case seen && (atMark || !first):
		c.changes[at].Impact = max(c.changes[at].Impact, change.Impact)
		return
	case atMark:
		change.Old, change.New = c.show(&c.sides[0], path), c.show(&c.sides[1], path)
		change.LinesAdded, change.LinesRemoved = 0, 0 // they may be those of a text that was made up
	case !first:
		return
	}
	c.positions[change.Path] = len(c.changes)
	c.changes = append(c.changes, change)
}

// show returns what one side has at a path, in place of what was made up for it.
func (c *comparison) show(side *decode.Locator, path fieldpath.Path) json.RawMessage {
	n, _ := side.Find(path)
	if n == nil || n.Class == document.Null && !n.Has(document.Unknown) {
		return nil
	}
	if _, isSecret := c.secret.widen(path); isSecret || path.Secret() {
		return json.RawMessage(diff.Hidden)
	}
	return render(path.TypeIn(c.t), n)
}
