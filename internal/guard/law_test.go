package guard_test

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/sets"
	"pgregory.net/rapid"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/laws"
)

const samples = "../../examples/nodespec/samples/"

// admitted is what a value allows, in words: "m5.large", "7 nodes".
type admitted = sets.Set[string]

// law says that no sequence of accepted layers admits what the guarded base did
// not, and that neither does a whole value that the base admits. What a value
// admits is worked out by code that knows nothing of guards.
type law[T any] struct {
	// paths are guarded one at a time, since each must hold alone. Several
	// between blanks are guarded together.
	paths []string
	// edits are overrides in which each <a|b> is a choice. They vary the base too.
	edits  []string
	admits func(t *rapid.T, value *T) admitted
}

var choice = regexp.MustCompile(`<[^<>]*>`)

// override draws a layer of one or two edits.
func (l law[T]) override(t *rapid.T) nodespec.Layer[T] {
	all := nodespec.Layer[T]{Name: "override"}
	for range rapid.IntRange(1, 2).Draw(t, "edits") {
		text := spread(t, l.edits)
		for choice.MatchString(text) {
			text = choice.ReplaceAllStringFunc(text, func(options string) string { return spread(t, strings.Split(strings.Trim(options, "<>"), "|")) })
		}
		one, err := nodespec.DecodeLayer[T]("", []byte("{"+text+"}"))
		if err != nil {
			t.Fatalf("%v in %s", err, text)
		}
		all.Set, all.Unset = nodespec.Merge(all.Set, one.Set), append(all.Unset, one.Unset...)
	}
	return all
}

// spread is rapid.SampledFrom without its liking for the first.
func spread(t *rapid.T, options []string) string {
	return options[rapid.Uint32().Draw(t, "choice")*2654435761>>8%uint32(len(options))]
}

func hold[T any, M nodespec.Model[T]](t *testing.T, sample string, l law[T]) {
	t.Helper()
	start := laws.Read[T](t, samples+sample)
	// resolve returns nil for a result that is refused or not valid.
	resolve := func(layers ...nodespec.Layer[T]) *T {
		if merged, _, err := nodespec.Resolve(layers...); err == nil && len(M(merged).Validate()) == 0 {
			return merged
		}
		return nil
	}
	tightened, stopped := 0, 0
	laws.Check(t, func(t *rapid.T) {
		base := nodespec.Layer[T]{Name: "base", Set: start}
		for range 3 {
			if varied := resolve(base, l.override(t)); varied != nil {
				base.Set = varied
			}
		}
		base.TightenOnly = strings.Fields(spread(t, l.paths))
		allowed, layers, current := l.admits(t, base.Set), []nodespec.Layer[T]{base}, base.Set
		judge := func(how string, value *T) admitted {
			now := l.admits(t, value)
			if extra := sets.List(now.Difference(allowed)); len(extra) > 0 {
				t.Fatalf("%s admits %v:\n%s\nfrom the layers\n%s", how, extra[:min(len(extra), 5)], asJSON(value), asJSON(layers))
			}
			return now
		}
		for range 5 {
			override := l.override(t)
			lockIsNoWeaker(t, base, override)
			if unguarded := resolve(nodespec.Layer[T]{Set: current}, override); unguarded != nil && base.Admit(unguarded, nil) == nil {
				judge("a whole value that the base admits", unguarded)
			} else if unguarded != nil && !allowed.IsSuperset(l.admits(t, unguarded)) {
				stopped++
			}
			if merged := resolve(append(slices.Clip(layers), override)...); merged != nil {
				layers, current = append(layers, override), merged
				if errs := base.Admit(merged, nil); errs != nil {
					t.Fatalf("the base does not admit what its layers add up to: %v\n%s", errs, asJSON(layers))
				}
				if judge("the result", merged).Len() < allowed.Len() {
					tightened++
				}
			}
		}
	})
	t.Logf("%d accepted results were tighter, and %d overrides would have loosened without the guard", tightened, stopped)
	if (tightened == 0 || stopped == 0) && !testing.Short() { // few cases need not show both
		t.Error("the edits must both tighten and loosen, or the law shows nothing")
	}
}

// lockIsNoWeaker holds that locks on the paths of a base refuse all that its tightenOnly does, in a layer and in a whole value.
func lockIsNoWeaker[T any](t *rapid.T, base, override nodespec.Layer[T]) {
	locked := nodespec.Layer[T]{Set: base.Set, Locked: base.TightenOnly}
	whole, _, _ := nodespec.Resolve(nodespec.Layer[T]{Set: base.Set}, override)
	if _, _, err := nodespec.Resolve(locked, override); err == nil {
		if _, _, err := nodespec.Resolve(base, override); err != nil {
			t.Fatalf("a lock lets pass the layer %s, of which tightenOnly says: %v", asJSON(override), err)
		}
	}
	if locked.Admit(whole, nil) == nil && base.Admit(whole, nil) != nil {
		t.Fatalf("a lock admits %s, of which tightenOnly says: %v", asJSON(whole), base.Admit(whole, nil))
	}
}

func asJSON[V any](value V) string {
	data, _ := json.Marshal(value)
	return string(data)
}
