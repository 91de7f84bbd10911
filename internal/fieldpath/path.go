// Package fieldpath names places in a value: struct fields, map keys, list
// positions, and the items of a keyed list, as in taints[key=gpu].
package fieldpath

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/suggest"
)

// Kind tells what a Step goes into.
type Kind uint8

// The kinds of step.
const (
	FieldStep Kind = iota
	KeyStep
	IndexStep
	MatchStep
)

// Step is one part of a Path.
type Step struct {
	Kind  Kind
	Index int         // of an IndexStep
	Name  string      // the JSON name of a FieldStep, or the key of a KeyStep
	Field *plan.Field // of a FieldStep; nil if the type has no such field
	Match []Pair      // of a MatchStep
}

// Pair is a key field of a list item and the value that it must have.
type Pair struct {
	Key   *plan.Field
	Value string
}

// Field returns the step into a struct field.
func Field(f *plan.Field) Step { return Step{Name: f.Name, Field: f} }

// Key returns the step to a map's entry.
func Key(key string) Step { return Step{Kind: KeyStep, Name: key} }

// Index returns the step to a list position.
func Index(i int) Step { return Step{Kind: IndexStep, Index: i} }

// Item returns the step to the items of a keyed list that have item's key.
func Item(list *plan.Field, item reflect.Value) Step {
	step := Step{Kind: MatchStep}
	for _, key := range list.Keys {
		step.Match = append(step.Match, Pair{key, plan.KeyText(key, item)})
	}
	return step
}

// Path leads from a value to a place in it. The walkers use it as a stack, so
// that a path costs nothing until something is reported.
type Path []Step

// Push adds a step.
func (p *Path) Push(step Step) { *p = append(*p, step) }

// Pop takes the last step off.
func (p *Path) Pop() { *p = (*p)[:len(*p)-1] }

// Secret reports whether the path leads to or into a secret field, or a key that names a secret.
func (p Path) Secret() bool {
	return slices.ContainsFunc(p, func(step Step) bool {
		return step.Field != nil && step.Field.Secret || step.Field == nil && suggest.NamesSecret(step.Name)
	})
}

// Server reports whether the path leads to or into a field that a server owns.
func (p Path) Server() bool {
	return p.passes(func(f *plan.Field) bool { return f.Server })
}

// NoEmpty reports whether the path leads to or into a field that refuses "".
func (p Path) NoEmpty() bool {
	return p.passes(func(f *plan.Field) bool { return f.NoEmpty })
}

func (p Path) passes(test func(*plan.Field) bool) bool {
	return slices.ContainsFunc(p, func(step Step) bool { return step.Field != nil && test(step.Field) })
}

// Written returns the path as a document has it, where the entries of a rest
// map are members of the object around it.
func (p Path) Written() Path {
	at := slices.IndexFunc(p, func(s Step) bool { return s.Field != nil && s.Field.Rest })
	if at < 0 {
		return p
	}
	written := slices.Concat(p[:at], p[at+1:].Written())
	if at < len(written) {
		written[at] = Member(written[at].Name)
	}
	return written
}

// Member returns the step to a member that has no field: after a dot, if that reads back.
func Member(name string) Step {
	if name == "" || strings.ContainsAny(name, `.[]"`) {
		return Key(name)
	}
	return Step{Name: name}
}

// Under returns the path as a field.Path below base, which may be nil.
func (p Path) Under(base *field.Path) *field.Path {
	for _, step := range p.Written() {
		if step.Kind == FieldStep {
			base = base.Child(step.Name)
		} else {
			base = base.Key(step.subscript(plain))
		}
	}
	return base
}

// spelling is how the keys of a path are written. Each includes the one before.
type spelling uint8

const (
	plain  spelling = iota
	quoted          // a map's key is quoted if it would not read back
	hidden          // a key that is a secret is left out
)

// Plain returns the path as a field.Error spells it.
func (p Path) Plain() string { return p.text(plain) }

// String returns the path as Parse reads it.
func (p Path) String() string { return p.text(quoted) }

// Shown is String with each key hidden that is a secret.
func (p Path) Shown() string { return p.text(hidden) }

func (p Path) text(how spelling) string {
	text := make([]byte, 0, 128)
	for i, step := range p.Written() {
		switch {
		case step.Kind != FieldStep:
			text = append(append(append(text, '['), step.subscript(how)...), ']')
		case i > 0:
			text = append(append(text, '.'), step.Name...)
		default:
			text = append(text, step.Name...)
		}
	}
	return string(text)
}

// subscript returns what stands between a step's brackets.
func (s Step) subscript(how spelling) string {
	spell := func(key string, secret, quote bool) string {
		if how == hidden && (secret || suggest.IsSecret(key)) {
			return "(hidden)"
		} else if quote {
			return strconv.Quote(key)
		}
		return key
	}
	switch s.Kind {
	case IndexStep:
		return strconv.Itoa(s.Index)
	case KeyStep:
		return spell(s.Name, false, how >= quoted && (s.Name == "" || strings.ContainsAny(s.Name, `]"`)))
	}
	pairs := make([]string, len(s.Match))
	for i, pair := range s.Match {
		pairs[i] = pair.Key.Name + "=" + spell(pair.Value, pair.Key.Secret, strings.ContainsAny(pair.Value, `],"`))
	}
	return strings.Join(pairs, ",")
}

// Parent returns a path's text without its last step, and false for "".
func Parent(path string) (string, bool) {
	opener := ".["
	if strings.HasSuffix(path, "]") {
		opener = "["
	}
	return path[:max(strings.LastIndexAny(path, opener), 0)], path != ""
}

// Join puts a dot between the texts of two paths, of which either may be empty.
func Join(outer, inner string) string {
	if outer == "" || inner == "" {
		return outer + inner
	}
	return outer + "." + inner
}

// First returns the name of the field that a path's text starts with.
func First(path string) string {
	name, _ := cutAny(path, ".[")
	return name
}

// Within reports whether the text path names outer or a place inside it.
func Within(path, outer string) bool {
	rest, ok := strings.CutPrefix(path, outer)
	return ok && (outer == "" || rest == "" || rest[0] == '.' || rest[0] == '[')
}
