package builtin

import (
	"reflect"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/plan"
)

// Immutable refuses a value that differs from the stored one. As for the
// server, the order of a list counts, and an empty list equals none.
func Immutable[T any](value, old T, path *field.Path) field.ErrorList {
	if equality.Semantic.DeepEqual(value, old) {
		return nil
	}
	return field.ErrorList{field.Invalid(path, field.OmitValueType{},
		"cannot change from "+brief(old)+" to "+brief(value)+"; create a new object instead").WithOrigin("immutable")}
}

// brief words a value for a message: as JSON, cut short if it is long.
func brief[T any](value T) string {
	const most = 120
	v := reflect.ValueOf(&value).Elem()
	if !plan.Said(v) && v.Kind() != reflect.Struct {
		return "not set"
	}
	text := string(diff.Render(false, v))
	if len(text) > most {
		return strings.ToValidUTF8(text[:most], "") + "…"
	}
	return text
}

// OneOf checks a union of two members, where path is that of their object.
func OneOf(first string, hasFirst bool, second string, hasSecond bool, path *field.Path) field.ErrorList {
	switch {
	case hasFirst != hasSecond:
		return nil
	case hasFirst:
		return field.ErrorList{field.Invalid(path, field.OmitValueType{}, "has both "+first+" and "+second+"; keep one").WithOrigin("one-member")}
	}
	return field.ErrorList{field.Required(path, "give one of "+first+" and "+second).WithOrigin("one-member")}
}

// PathSegment checks text that becomes one part of a URL's path.
func PathSegment(text string, path *field.Path) field.ErrorList {
	if text == "." || text == ".." || strings.ContainsAny(text, "/%") {
		return field.ErrorList{field.Invalid(path, text, "may not contain '/' or '%', or be '.' or '..'").WithOrigin("path-segment")}
	}
	return nil
}
