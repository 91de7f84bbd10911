package layers

import (
	"reflect"
	"slices"
	"strings"

	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/guard"
	"github.com/nodespec/nodespec/internal/merge"
	"github.com/nodespec/nodespec/internal/plan"
)

type lock struct {
	path   fieldpath.Path
	owner  int
	scope  guard.Scope // what tightenOnly would cover on the same path
	locked held
	latest held // after the last layer, so that only the culprit is named
}

// held is what a path names at one time.
type held struct {
	values  []reflect.Value
	meaning string
}

func (l *lock) brokenBy(now held) bool {
	return now.meaning != l.locked.meaning && now.meaning != l.latest.meaning
}

// narrowed goes down to the first member of a locked object that breaks the lock, so
// that a message need not show two whole objects.
func (l *lock) narrowed(now held) (*lock, held) {
	if len(l.locked.values) != 1 || len(now.values) != 1 || l.locked.shown(l.path) == diff.Hidden || now.shown(l.path) == diff.Hidden {
		return l, now
	}
	var steps []fieldpath.Step
	switch t := plan.Of(now.values[0].Type()); t.Deref().Kind {
	case plan.Struct:
		for _, f := range t.Deref().Fields {
			if !f.Server {
				steps = append(steps, fieldpath.Field(f))
			}
		}
	case plan.Map:
		_, before := t.Follow(l.locked.values[0])
		_, after := t.Follow(now.values[0])
		for _, key := range plan.SortedKeys(before, after) {
			steps = append(steps, fieldpath.Key(key.String()))
		}
	}
	for _, step := range steps {
		path := append(slices.Clip(l.path), step)
		inner := &lock{path: path, locked: l.locked.enter(path), latest: l.latest.enter(path)}
		if value := now.enter(path); inner.brokenBy(value) {
			return inner.narrowed(value)
		}
	}
	return l, now
}

func hold(path fieldpath.Path, values []reflect.Value) held {
	var meanings []string
	for _, v := range values {
		meanings = append(meanings, diff.Meaning(plan.Of(v.Type()), path.Last().Field, v))
	}
	slices.Sort(meanings)
	return held{values, strings.Join(meanings, ",")}
}

// copied returns what no later layer changes.
func (h held) copied() held {
	copies := make([]reflect.Value, len(h.values))
	for i, v := range h.values {
		copies[i] = merge.Fresh(plan.Of(v.Type()), v)
	}
	return held{copies, h.meaning}
}

// enter takes the last step of a path.
func (h held) enter(path fieldpath.Path) held {
	var inner []reflect.Value
	for _, v := range h.values {
		inner = append(inner, new(fieldpath.Finder).Enter(*path.Last(), v)...)
	}
	return hold(path, inner)
}

func (h held) shown(path fieldpath.Path) string {
	if data := diff.Render(path.Secret(), h.values...); data != nil {
		return string(data)
	}
	return "unset"
}
