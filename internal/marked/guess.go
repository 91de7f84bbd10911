package marked

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"

	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
)

// guess is one way to make up the unknown values. The zero guess makes each
// boolean true, each number 1, and each text one that no document has. The others
// depart from it in one field, so a model's fields bound their number.
type guess struct {
	field *plan.Field
	text  string
	omit  bool // all come to null
}

type guesser struct {
	guess
	guesses     []guess
	met         map[*plan.Field]bool // those whose guesses are listed
	expressions map[string]string    // those of the updated tree, by their places
	old         bool                 // the old tree is being filled
	open        []*plan.Type         // the structs that are being made up, since one may hold itself
}

// fill returns copies of the trees in which all is known.
func (g *guesser) fill(t *plan.Type, old, updated *document.Node, how guess) (before, after *document.Node) {
	g.guess, g.old = how, false
	after = new(g.filled(t, fieldpath.Untagged, *updated, ""))
	g.old = true
	return new(g.filled(t, fieldpath.Untagged, *old, "")), after
}

func (g *guesser) filled(t *plan.Type, holder *plan.Field, n document.Node, place string) document.Node {
	if n.Has(document.Unknown) {
		if !g.old {
			g.expressions[place] = n.Text
		}
		var made document.Node
		switch {
		case g.omit:
		case t == nil: // a member of free form
			made = document.Node{Class: document.String, Text: cmp.Or(n.Text, diff.Unknown)}
		default:
			made = g.makeUp(t.Deref(), holder, n.Text, g.old && (n.Text == "" || g.expressions[place] != n.Text))
		}
		made.Key, made.KeyLine, made.Line = n.Key, n.KeyLine, n.Line
		return made
	}
	if !isMarked(&n) {
		return n
	}
	n.Items = slices.Clone(n.Items)
	for i, item := range n.Items {
		step, inner := strconv.Itoa(i), holder
		if n.Class == document.Object {
			step = strconv.Quote(item.Key)
		}
		if t != nil && t.Deref().Field(item.Key) != nil {
			inner = t.Deref().Field(item.Key)
		}
		n.Items[i] = g.filled(typeOf(t, &item), inner, item, place+"/"+step)
	}
	return n
}

// makeUp returns a value with all its parts. With contrary it differs from the one without.
func (g *guesser) makeUp(t *plan.Type, holder *plan.Field, expression string, contrary bool) document.Node {
	switch t.Kind {
	case plan.List:
		return document.Node{Class: document.List, Items: []document.Node{g.makeUp(t.Elem.Deref(), holder, expression, contrary)}}
	case plan.Map:
		entry := g.makeUp(t.Elem.Deref(), holder, expression, contrary)
		entry.Key = diff.Unknown
		return document.Node{Class: document.Object, Items: []document.Node{entry}}
	case plan.Struct:
		return g.makeUpObject(t, expression, contrary)
	}
	values := candidates(t, holder, expression)
	if !g.met[holder] {
		g.met[holder] = true
		for _, text := range values[1:] {
			g.guesses = append(g.guesses, guess{field: holder, text: text})
		}
	}
	text := values[0]
	if g.field == holder {
		text = g.text
	}
	if contrary && t.Go.Kind() == reflect.String {
		text = values[0]
	} else if contrary {
		text = values[1-slices.Index(values, text)]
	}
	if t.Go.Kind() == reflect.String {
		return document.Node{Class: document.String, Text: text}
	}
	return document.Node{Class: document.Number, Text: text, Marks: document.Loose}
}

func (g *guesser) makeUpObject(t *plan.Type, expression string, contrary bool) document.Node {
	object := document.Node{Class: document.Object}
	if slices.Contains(g.open, t) {
		return object
	}
	g.open = append(g.open, t)
	for _, f := range t.Fields {
		member := g.makeUp(f.Type.Deref(), f, expression, contrary)
		member.Key = f.Name
		object.Items = append(object.Items, member)
	}
	g.open = g.open[:len(g.open)-1]
	return object
}

// candidates returns what a scalar may come to, the zero guess first.
func candidates(t *plan.Type, holder *plan.Field, expression string) []string {
	switch t.Go.Kind() {
	case reflect.Bool:
		return []string{"true", "false"}
	case reflect.String:
		values := slices.Compact([]string{cmp.Or(expression, diff.Unknown), diff.Unknown})
		for _, rule := range slices.Concat(holder.Rules.Self, holder.Rules.Item) {
			values = append(values, rule.Choices...)
		}
		return values
	}
	return []string{"1", "2"}
}
