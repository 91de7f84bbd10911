package rest

import (
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
)

// speller gives the model's paths as one body has them.
type speller struct {
	model  *plan.Type
	layout *layout
	item   string                 // the body's path to the model as a whole
	from   map[string]*field.Path // by plain path
}

func (s speller) spell(path string) string {
	if steps, err := fieldpath.Parse(s.model, path); err == nil {
		path = steps.Plain() // with the [0] of a list that stands for an object
	}
	return s.within(s.layout, "", s.item, path)
}

// within spells the rest of a path inside a struct, which is at plain in the model and at body in the body.
func (s speller) within(p *layout, plain, body, rest string) string {
	var known string
	for input := range p.homes {
		if len(input) > len(known) && fieldpath.Within(rest, input) {
			known = input
		}
	}
	if known == "" {
		return fieldpath.Join(body, rest)
	}
	home := p.homes[known]
	plain, body, rest = fieldpath.Join(plain, known), fieldpath.Join(body, home.path), rest[len(known):]
	if given := s.from[plain]; given != nil {
		body = given.String()
	}
	subscript, inside, entered := strings.Cut(rest, "].")
	switch {
	case home.item != nil && entered:
		return s.within(home.item, plain+subscript+"]", body+subscript+"]", inside)
	case home.isObject && strings.HasPrefix(rest, "[0]"):
		return body + rest[len("[0]"):]
	}
	return body + rest
}

// text returns "" for the path of a whole body.
func text(path *field.Path) string {
	if path == nil {
		return ""
	}
	return path.String()
}
