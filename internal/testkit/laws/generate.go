package laws

import (
	"encoding/json"
	"flag"
	"math"
	"reflect"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"pgregory.net/rapid"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/plan"
)

// secretMark starts every generated secret, so that a leak can be seen.
const secretMark = "s3cret"

// texts are strings on both sides of each format, and some that YAML, paths or
// a terminal could misread.
var texts = map[string][]string{
	"":         {"a", "b", "web", "example.com/team", "1", "10%", "yes", "1e3", "a b", "-x", "A_b", "a]b,c=d", "\"", "é\x1b[0m", "x\ny"},
	"cron":     {"0 9 * * 1-5", "*/15 * * * *", "30 19 * * *", "0 0 1 1 *", "0 0 31 2 *", "0 6 * * 7", "@daily", "TZ=UTC", "0 25 * * *", ","},
	"duration": {"1h", "60m", "30s", "0s", "8h", "2d", "Never", "PT2H45M", "9999999h", "-1m"},
	"window":   {"Fri:20:00-Mon:06:00", "Mon:03:00-Wed:02:30", "Sun:00:00-Sun:00:00", "Sat:08:00-Sun:08:00", "Mon:24:00-Tue:00:00"},
	"quantity": {"1", "1000m", "64Gi", "0", "-1", "1e-999999999", "100GB"},
}

// Values generates values of T, valid or not: the samples with some fields
// changed, and values made from nothing. It draws on what T's tags say. If T
// has a Validate method, most values come from [Valid].
func Values[T any](samples ...*T) *rapid.Generator[*T] {
	return valuesWith(Valid(samples...), samples)
}

func valuesWith[T any](valid *rapid.Generator[*T], samples []*T) *rapid.Generator[*T] {
	_, validates := any(new(T)).(validator)
	return rapid.Custom(func(t *rapid.T) *T {
		g := newGenerator(t)
		if validates && len(samples) > 0 && g.below(8) < 5 {
			return valid.Draw(t, "valid")
		}
		value := new(T)
		if i := g.below(len(samples) + 1); i < len(samples) {
			value = nodespec.Merge(samples[i])
		}
		g.vary(plan.For[T](), reflect.ValueOf(value).Elem(), place{})
		return value
	})
}

// Valid generates valid values of T: the samples, which must be valid, with
// those changes that leave them so.
func Valid[T any](samples ...*T) *rapid.Generator[*T] {
	// Making one takes hundreds of validations, so the laws share a stock of them.
	fresh, stock := rapid.Custom(func(t *rapid.T) *T { return validValue(newGenerator(t), samples) }), map[int]*T{}
	return rapid.Custom(func(t *rapid.T) *T {
		size := 2 * numberFlag("rapid.checks")
		i := generator{T: t}.below(size)
		if stock[i] == nil {
			stock[i] = fresh.Example(size*max(numberFlag("rapid.seed"), 1) + i)
		}
		return nodespec.Merge(stock[i])
	})
}

func numberFlag(name string) int {
	number, _ := strconv.Atoi(flag.Lookup(name).Value.String())
	return number
}

type validator interface{ Validate() field.ErrorList }

func isValid[T any](value *T) bool { return len(any(value).(validator).Validate()) == 0 }

func validValue[T any](g generator, samples []*T) *T {
	value := nodespec.Merge(pick(g, samples...))
	g.oneIn = min(g.oneIn, 12) // many changes are undone
	g.accepts = func() bool { return isValid(value) }
	g.vary(plan.For[T](), reflect.ValueOf(value).Elem(), place{})
	return value
}

type generator struct {
	*rapid.T
	oneIn   int         // the odds that a field is replaced
	accepts func() bool // whether the value may stay as it now is; nil accepts all
}

func newGenerator(t *rapid.T) generator {
	return generator{T: t, oneIn: rapid.SampledFrom([]int{2, 4, 12, 40}).Draw(t, "rarity")}
}

// place is what the generator knows about the value that it is making.
type place struct {
	depth   int
	secret  bool
	foreign bool // in one of Kubernetes's structs, which drop empty lists
	field   *plan.Field
	rules   []plan.Rule
}

func (p place) in(t *plan.Type, f *plan.Field) place {
	return place{p.depth + 1, p.secret || f.Secret, strings.HasPrefix(t.Go.PkgPath(), "k8s.io/") || f.Rest, f, f.Rules.Self}
}

// item is the place of a list's items, or of a map's values.
func (p place) item() place {
	p.field, p.rules = &plan.Field{}, p.field.Rules.Item
	return p
}

func (g generator) below(n int) int {
	// rapid favours small numbers; the product spreads them out, and keeps 0.
	return int(rapid.Uint32().Draw(g.T, "choice") * 2654435761 >> 8 % uint32(n))
}

func pick[V any](g generator, values ...V) V { return values[g.below(len(values))] }

// vary replaces some of the fields at any depth of v.
func (g generator) vary(t *plan.Type, v reflect.Value, at place) {
	switch t.Kind {
	case plan.Pointer:
		if !v.IsNil() {
			g.vary(t.Elem, v.Elem(), at)
		}
	case plan.List:
		for i := range v.Len() {
			g.vary(t.Elem, v.Index(i), at)
		}
	case plan.Struct:
		for _, f := range t.Fields {
			if f.Type.Kind == plan.Struct || g.below(g.oneIn) != 1 || !g.replace(f.Type, f.In(v), at.in(t, f)) {
				g.vary(f.Type, f.In(v), at.in(t, f))
			}
		}
	}
}

// replace gives v a new value, or none. It reports whether one was accepted.
func (g generator) replace(t *plan.Type, v reflect.Value, at place) bool {
	const tries = 3
	before := reflect.New(t.Go).Elem()
	before.Set(v)
	for range tries {
		if v.SetZero(); g.below(5) > 0 {
			g.fill(t, v, at)
		}
		if g.accepts == nil || g.accepts() {
			return true
		}
	}
	v.Set(before)
	return false
}

func (g generator) fill(t *plan.Type, v reflect.Value, at place) {
	switch t.Kind {
	case plan.Scalar:
		g.scalar(v, at)
	case plan.Opaque:
		for _, text := range []string{`"2027-01-02T03:04:05Z"`, `{"a":1}`} {
			if json.Unmarshal([]byte(text), v.Addr().Interface()) == nil {
				return
			}
		}
	case plan.Pointer:
		v.Set(reflect.New(t.Elem.Go))
		g.fill(t.Elem, v.Elem(), at)
	case plan.Struct:
		for _, f := range t.Fields {
			if odds := 1 + at.depth/2 + len(t.Fields)/8; at.depth < 9 && (g.below(odds+1) == 1 || f.Rules.Required && g.below(8) > 0) {
				g.fill(f.Type, f.In(v), at.in(t, f))
			}
		}
	default:
		g.collection(t, v, at)
	}
}

func (g generator) collection(t *plan.Type, v reflect.Value, at place) {
	size := pick(g, 1, 1, 2, 3, 0)
	if at.foreign {
		size = max(size, 1)
	}
	inner := at.item()
	if t.Kind == plan.List {
		v.Set(reflect.MakeSlice(t.Go, size, size))
		for i := range size {
			g.fill(t.Elem, v.Index(i), inner)
		}
		return
	}
	v.Set(reflect.MakeMap(t.Go))
	for range size {
		value := reflect.New(t.Elem.Go).Elem()
		if g.below(6) != 1 || t.Elem.Go.Kind() != reflect.String {
			g.fill(t.Elem, value, inner)
		}
		v.SetMapIndex(reflect.ValueOf(pick(g, texts[""]...)).Convert(t.Go.Key()), value)
	}
}

func (g generator) scalar(v reflect.Value, at place) {
	words, numbers := texts[""], []float64{0, 1, 2, 3, 50, 1024, -1, math.MaxInt32}
	if own := texts[strings.ToLower(v.Type().Name())]; own != nil {
		words = own
	}
	for _, rule := range at.rules {
		switch bound, _ := strconv.ParseFloat(rule.Param, 64); rule.Name {
		case "oneof":
			words = append(strings.Fields(strings.Repeat(rule.Param+" ", 3)), "other")
		case "min", "max":
			numbers = append(numbers, bound, bound, bound, bound-1, bound+1)
		}
	}
	switch {
	case v.Kind() == reflect.String && at.secret:
		v.SetString(secretMark + pick(g, words...))
	case v.Kind() == reflect.String:
		v.SetString(pick(g, words...))
	case v.Kind() == reflect.Bool:
		v.SetBool(g.below(2) == 1)
	case v.CanInt():
		v.SetInt(int64(pick(g, numbers...)))
	case v.CanFloat():
		v.SetFloat(pick(g, numbers...))
	}
}
