package plan

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// addFields gives a struct the fields that encoding/json sees in it. Of several
// with one name the shallowest wins, then the one whose tag names it, and else none.
func (b builder) addFields(t *Type, as variant) {
	all := b.fields(t, []reflect.Type{t.Go}, &Field{Impact: Inherit}, as)
	for _, f := range all {
		hidden := slices.ContainsFunc(all, func(other *Field) bool {
			return other != f && other.Name == f.Name &&
				(len(other.index) < len(f.index) || len(other.index) == len(f.index) && (other.named || !f.named))
		})
		switch {
		case hidden:
			continue
		case f.Rest:
			t.Rest = f
		default:
			t.byName[f.Name] = f
		}
		f.Position, t.Fields = len(t.Fields), append(t.Fields, f)
	}
	t.Declared = slices.DeleteFunc(slices.Concat(t.Embedded, t.Fields), func(f *Field) bool { return f.Via != nil })
	t.Written = slices.DeleteFunc(slices.Clone(t.Declared), func(f *Field) bool { return f.Server })
}

// hasRest reports a struct whose JSON methods only put a map's entries beside its fields.
func hasRest(goType reflect.Type) bool {
	return goType.Kind() == reflect.Struct && slices.ContainsFunc(slices.Collect(goType.Fields()), isRest)
}

func isRest(sf reflect.StructField) bool { return sf.Tag.Get("nodespec") == "rest" }

// fields lists the fields of the last of structs, each of which embeds the next.
// outer is the field that embeds that last one.
func (b builder) fields(owner *Type, structs []reflect.Type, outer *Field, as variant) []*Field {
	var fields []*Field
	parent := structs[len(structs)-1]
	for sf := range parent.Fields() {
		name, options, _ := strings.Cut(sf.Tag.Get("json"), ",")
		inner := sf.Type
		if inner.Kind() == reflect.Pointer {
			inner = inner.Elem()
		}
		embeds := sf.Anonymous && inner.Kind() == reflect.Struct
		if sf.Tag.Get("json") == "-" && !isRest(sf) || !sf.IsExported() && (!embeds || name != "") {
			continue
		}
		f := &Field{Name: cmp.Or(name, sf.Name), Owner: owner, Tag: sf.Tag, index: slices.Concat(outer.index, sf.Index), named: name != ""}
		f.Impact, f.Secret, f.Server = outer.Impact, outer.Secret, outer.Server
		if f.below = as; len(structs) > 1 {
			f.Via = cmp.Or(outer.Via, outer)
		}
		f.readTags()
		f.Reads = append(f.Reads, outer.Reads...) // those of an embedding field hold for all that it brings
		f.Type = b.build(sf.Type, f.below)
		if !embeds || f.named {
			f.Quoted = slices.Contains(strings.Split(options, ","), "string") && f.Type.Deref().Kind == Scalar
			f.Rules.Lacked, f.Rules.Needed = hasWord(as.lacks, f.Name), hasWord(as.needs, f.Name)
			f.adoptKubernetes(parent, outer)
			fields = append(fields, f)
		} else if !slices.Contains(structs, inner) {
			if len(structs) == 1 {
				owner.Embedded = append(owner.Embedded, f)
			}
			fields = append(fields, b.fields(owner, append(structs, inner), f, f.below)...)
		}
	}
	return fields
}

func hasWord(words, word string) bool { return slices.Contains(strings.Fields(words), word) }

// adoptKubernetes stands in for the tags that we cannot write on Kubernetes's
// own structs. The field that embeds TypeMeta names its apiVersion and kind.
func (f *Field) adoptKubernetes(parent reflect.Type, outer *Field) {
	switch parent {
	case reflect.TypeFor[metav1.TypeMeta]():
		if only := map[string]string{"apiVersion": outer.apiVersion, "kind": outer.kind}[f.Name]; only != "" {
			f.Rules = parseRules("oneof=" + only)
		}
	case reflect.TypeFor[metav1.ObjectMeta]():
		switch f.Name {
		case "selfLink", "uid", "resourceVersion", "generation", "creationTimestamp",
			"deletionTimestamp", "deletionGracePeriodSeconds", "managedFields":
			f.Server = true
		case "labels", "annotations":
			f.KeepsNull = true
		case "finalizers", "ownerReferences":
			f.Unordered = true
		case "name", "namespace":
			f.Impact = len(ImpactNames) - 1 // another name is another object
			f.Reads = []Read{{Path: "generateName"}}
		}
	}
}
