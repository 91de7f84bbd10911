package diff

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/nodespec/nodespec/internal/plan"
)

// canonical is a text, such as a duration, that has several spellings.
type canonical interface{ Canonical() string }

var untagged plan.Field

// Meaning returns text that is equal for two values exactly when a diff finds
// no change between them. It is "" for a value that says nothing. holder is
// the field whose value v is, or nil.
func Meaning(t *plan.Type, holder *plan.Field, v reflect.Value) string {
	if holder == nil {
		holder = &untagged
	} else if !holder.IsSet(v) {
		return ""
	}
	if t, v = deref(t, v); !v.IsValid() {
		return ""
	}
	var parts []string
	switch t.Kind {
	case plan.Scalar, plan.Opaque:
		return leafMeaning(t, v)
	case plan.Struct:
		for _, f := range t.Fields {
			if f.Server {
				continue
			}
			if inner := Meaning(f.Type, f, f.In(v)); inner != "" {
				parts = append(parts, f.Name+":"+inner)
			}
		}
	case plan.Map:
		for _, key := range plan.SortedKeys(v) {
			parts = append(parts, strconv.Quote(key.String())+":"+Meaning(t.Elem, nil, v.MapIndex(key)))
		}
	case plan.List:
		parts = itemMeanings(t.Elem, holder, items(v))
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

// presenceCounts reports whether an empty value differs from an absent one.
func presenceCounts(t *plan.Type, holder *plan.Field) bool {
	return holder.Presence || t.Kind == plan.Struct && (len(t.Fields) == 0 || holder.Rivals != nil)
}

func leafMeaning(t *plan.Type, v reflect.Value) string {
	if text, ok := v.Interface().(canonical); ok {
		return strconv.Quote(text.Canonical())
	}
	if v.Kind() == reflect.String {
		return strconv.Quote(v.String())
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

// marshal never fails: what JSON cannot hold, such as NaN, comes as a string.
func marshal(v reflect.Value) []byte {
	addressable := reflect.New(v.Type())
	addressable.Elem().Set(v)
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	if encoder.Encode(addressable.Interface()) != nil {
		return marshal(reflect.ValueOf(fmt.Sprint(v)))
	}
	return bytes.TrimSpace(b.Bytes())
}

func deref(t *plan.Type, v reflect.Value) (*plan.Type, reflect.Value) {
	for ; t.Kind == plan.Pointer; t = t.Elem {
		if v.IsValid() {
			v = v.Elem()
		}
	}
	return t, v
}

func items(list reflect.Value) []reflect.Value {
	if !list.IsValid() {
		return nil
	}
	all := make([]reflect.Value, list.Len())
	for i := range all {
		all[i] = list.Index(i)
	}
	return all
}
