package diff

import (
	"bytes"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
)

// Meaning returns text that is equal for two values exactly when a diff finds
// no change between them. It is "" for a value that says nothing. holder is
// the field whose value v is, or nil.
func Meaning(t *plan.Type, holder *plan.Field, v reflect.Value) string {
	if holder == nil {
		holder = fieldpath.Untagged
	} else if !isSet(holder, v) {
		return ""
	}
	return meaning(t, holder, v)
}

func meaning(t *plan.Type, holder *plan.Field, v reflect.Value) string {
	holder = holding(t, holder)
	var parts []string
	switch t, v = t.Follow(v); {
	case !v.IsValid():
		return ""
	case t.Kind == plan.Struct:
		for _, f := range t.Fields {
			if f.Server {
				continue
			}
			if inner := Meaning(f.Type, f, f.In(v)); inner != "" {
				parts = append(parts, f.Name+":"+inner)
			}
		}
	case t.Elem == nil:
		return leafMeaning(t, v)
	case v.Kind() == reflect.Map:
		for _, key := range plan.SortedKeys(v) {
			if inner := meaning(t.Elem, present, v.MapIndex(key)); inner != "" {
				parts = append(parts, quote(plan.KeyName(key))+":"+inner)
			}
		}
	default:
		if parts = itemMeanings(t.Elem, holder, items(v)); len(parts) > 0 || presenceCounts(t, holder) {
			return "[" + strings.Join(parts, ",") + "]"
		}
	}
	if len(parts) == 0 && !presenceCounts(t, holder) {
		return ""
	}
	return "{" + strings.Join(parts, ",") + "}"
}

func itemMeanings(elem *plan.Type, holder *plan.Field, list []reflect.Value) []string {
	parts := make([]string, len(list))
	for i, item := range list {
		parts[i] = Meaning(elem, nil, item)
	}
	switch {
	case holder.Object && strings.Join(parts, "") == "":
		return nil
	case holder.Unordered || holder.Keys != nil && !holder.Ordered:
		slices.Sort(parts)
		if elem.Kind == plan.Scalar {
			return slices.Compact(parts)
		}
	}
	return parts
}

func leafMeaning(t *plan.Type, v reflect.Value) string {
	if t.Go == reflect.TypeFor[string]() { // as most are
		return quote(v.String())
	}
	switch value := v.Interface().(type) {
	case interface{ Canonical() string }: // a text, such as a duration, that has several spellings
		return quote(value.Canonical())
	case time.Time:
		return value.UTC().Format(time.RFC3339Nano)
	case resource.Quantity:
		digits, exponent := value.AsCanonicalBytes(nil)
		if value.IsZero() {
			exponent = 0
		}
		return string(digits) + "e" + strconv.Itoa(int(exponent))
	}
	if v.Kind() == reflect.String && t.Go != reflect.TypeFor[json.Number]() {
		return quote(v.String())
	}
	data := marshal(v)
	if t.Kind == plan.Opaque { // free-form JSON: blanks and the order of keys do not count
		var free any
		decoder := json.NewDecoder(bytes.NewReader(data))
		decoder.UseNumber()
		if decoder.Decode(&free) != nil || free == nil {
			return ""
		}
		data = marshal(reflect.ValueOf(free))
	}
	return string(data)
}

// quote spares most texts the search for what does not print, since nobody reads a meaning.
func quote(text string) string {
	if strings.ContainsRune(text, '"') || strings.ContainsRune(text, '\\') {
		return strconv.Quote(text)
	}
	return `"` + text + `"`
}

// present holds a map's entry, or what is in an interface: to be there is to say something.
var present = &plan.Field{Presence: true}

func holding(t *plan.Type, holder *plan.Field) *plan.Field {
	if t.Go.Kind() == reflect.Interface && !holder.Secret {
		return present
	}
	return holder
}

// presenceCounts reports whether an empty value differs from an absent one.
func presenceCounts(t *plan.Type, holder *plan.Field) bool {
	return holder.Presence || t.Kind == plan.Struct && (len(t.Fields) == 0 || holder.Rivals != nil)
}

// said returns a field's value, or an invalid one if it says nothing.
func said(f *plan.Field, parent reflect.Value) reflect.Value {
	if parent.IsValid() {
		if v := f.In(parent); isSet(f, v) {
			return v
		}
	}
	return absent
}

// isSet is Field.IsSet, and knows that a quantity that is no pointer has "0" for its zero.
func isSet(f *plan.Field, v reflect.Value) bool {
	if v.Kind() == reflect.Struct && v.Type() == reflect.TypeFor[resource.Quantity]() {
		return !new(v.Interface().(resource.Quantity)).IsZero()
	}
	return f.IsSet(v)
}

// plainlyDiffer finds two lists of strings of which one starts with an item that the other lacks. It spares their meanings.
func plainlyDiffer(a, b reflect.Value) bool {
	if !a.CanAddr() || !b.CanAddr() || a.Type() != reflect.TypeFor[[]string]() || b.Type() != a.Type() {
		return false
	}
	x, y := *a.Addr().Interface().(*[]string), *b.Addr().Interface().(*[]string)
	return len(x) > 0 && len(y) > 0 && (!slices.Contains(y, x[0]) || !slices.Contains(x, y[0]))
}

// identical reports whether two values are spelled alike. Most of an update is,
// and this finds that out without building a path or a text.
func identical(t *plan.Type, a, b reflect.Value) bool {
	switch {
	case !a.IsValid() || !b.IsValid():
		return a.IsValid() == b.IsValid()
	case a.Kind() == reflect.String:
		return a.String() == b.String()
	case t.Kind == plan.Scalar:
		return a.Equal(b)
	case t.Kind == plan.Pointer:
		return identical(t.Elem, a.Elem(), b.Elem())
	case t.Kind == plan.Struct:
		for _, f := range t.Fields {
			if !f.Server && !identical(f.Type, f.In(a), f.In(b)) {
				return false
			}
		}
		return true
	case a.IsZero() || b.IsZero():
		return a.IsZero() == b.IsZero()
	case t.Kind == plan.List:
		same := a.Len() == b.Len()
		for i := 0; same && i < a.Len(); i++ {
			same = identical(t.Elem, a.Index(i), b.Index(i))
		}
		return same
	case t.Go == reflect.TypeFor[map[string]string]():
		return maps.Equal(a.Interface().(map[string]string), b.Interface().(map[string]string))
	}
	return reflect.DeepEqual(a.Interface(), b.Interface())
}
