package plan

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// readTags reads what does not depend on the field's type. link reads the rest.
func (f *Field) readTags() {
	// A user's struct may state its rules for a stock validator, and they show in its JSON Schema.
	f.Rules = parseRules(cmp.Or(f.Tag.Get("rules"), f.Tag.Get("validate")))
	f.Hint, f.Pattern = f.Tag.Get("hint"), f.Tag.Get("pattern")
	if name, ok := f.Tag.Lookup("impact"); ok {
		if f.Impact = slices.Index(ImpactNames[:], name); f.Impact < 0 {
			f.Misuse = "unknown impact " + name
		}
	}
	if entries, ok := f.Tag.Lookup("retired"); ok {
		f.Retired = map[string]string{}
		for entry := range strings.SplitSeq(entries, " | ") {
			name, advice, _ := strings.Cut(entry, ": ")
			f.Retired[name] = advice
		}
	}
	flags := map[string]*bool{
		"unordered": &f.Unordered, "ordered": &f.Ordered, "presence": &f.Presence,
		"secret": &f.Secret, "server": &f.Server, "noempty": &f.NoEmpty, "rest": &f.Rest,
	}
	texts := map[string]*string{"union": &f.union, "apiVersion": &f.apiVersion, "kind": &f.kind}
	lists := map[string]*string{"lacks": &f.below.lacks, "needs": &f.below.needs}
	for option := range strings.SplitSeq(f.Tag.Get("nodespec"), ",") {
		name, value, _ := strings.Cut(option, "=")
		switch {
		case option == "":
			continue
		case flags[option] != nil:
			*flags[option] = true
		case texts[name] != nil:
			*texts[name] = value
		case lists[name] != nil && !strings.Contains(*lists[name], " "+value+" "): // a type may hold itself
			*lists[name] += " " + value + " "
		}
		f.options = append(f.options, [2]string{name, value})
	}
}

// options holds each option of the nodespec tag. Its function finishes reading
// it once all types are built, and reports whether it fits the field.
var options = map[string]func(f *Field, value string) bool{
	"secret": flag, "server": flag, "noempty": flag, "presence": flag,
	"apiVersion": embedsTypeMeta, "kind": embedsTypeMeta,
	"lacks": namesFieldsBelow, "needs": namesFieldsBelow,
	"rest":      func(f *Field, value string) bool { return value == "" && f.Type.Kind == Map && hasOwnForm(f.Owner.Go) },
	"unordered": func(f *Field, value string) bool { return value == "" && f.Type.Kind == List },
	"ordered":   func(f *Field, value string) bool { return value == "" && f.Keys != nil },
	"object": func(f *Field, value string) bool {
		f.Object = value == "" && f.Type.Kind == List && f.Type.Elem.Kind == Struct
		return f.Object
	},
	"key": func(f *Field, name string) bool {
		if f.Type.Kind != List || f.Type.Elem.Deref().Field(name) == nil {
			return false
		}
		f.Keys = append(f.Keys, f.Type.Elem.Deref().Field(name))
		return true
	},
	"union": func(f *Field, name string) bool {
		for _, other := range f.Owner.Fields {
			if other.union == name && other != f {
				f.Rivals = append(f.Rivals, other)
			}
		}
		return f.Rivals != nil
	},
	"unset": func(f *Field, value string) bool {
		number, err := strconv.ParseInt(value, 10, 64)
		known := err == nil || value == "zero" || value == "nonpositive"
		f.Unset = Sentinel{Exists: known, Number: number, AndLower: value == "nonpositive"}
		return known && f.Type.Deref().Kind == Scalar && (value == "zero" || f.Type.Deref().Go.Kind() != reflect.String)
	},
	"default": func(f *Field, value string) bool {
		v := reflect.New(f.Type.Deref().Go)
		if v.Elem().Kind() == reflect.String {
			value = strconv.Quote(value)
		}
		if f.Type.Deref().Kind == Scalar && json.Unmarshal([]byte(value), v.Interface()) == nil {
			f.Default = v.Elem()
		}
		return f.Default.IsValid()
	},
	"tighten": readDirection,
	"known": func(f *Field, keys string) bool {
		f.Known = strings.Fields(keys)
		return f.Type.Kind == Map
	},
	"describes": func(f *Field, name string) bool {
		f.Describes = f.Owner.Field(name)
		return f.Describes != nil
	},
	"switch": func(f *Field, name string) bool {
		f.Switch = name
		return f.Type.Deref().Field(name) != nil
	},
	"reads": func(f *Field, entries string) bool {
		for entry := range strings.FieldsSeq(entries) {
			rule, path, ok := strings.Cut(entry, ":")
			if !ok {
				rule, path = "", entry
			}
			f.Reads = append(f.Reads, Read{rule, path})
		}
		return f.Reads != nil
	},
}

func flag(_ *Field, value string) bool { return value == "" }

func embedsTypeMeta(f *Field, _ string) bool { return f.Type.Go == reflect.TypeFor[metav1.TypeMeta]() }

func namesFieldsBelow(f *Field, names string) bool {
	missing := strings.Fields(names)
	f.Type.Walk(func(t *Type) {
		missing = slices.DeleteFunc(missing, func(name string) bool { return t.Field(name) != nil })
	})
	return len(missing) == 0
}

func (f *Field) link() {
	for _, option := range f.options {
		if read := options[option[0]]; read == nil || !read(f, option[1]) {
			f.Misuse = "the option " + option[0] + "=" + option[1] + " is unknown, or does not fit the field"
		}
	}
}
