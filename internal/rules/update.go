package rules

import (
	"reflect"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/suggest"
)

// Immutable returns the error for a string that an update changed and may not.
func Immutable(path *field.Path, value, was string) *field.Error {
	return field.Invalid(path, value, "cannot change from "+suggest.Quote(was)+"; create a new object instead")
}

// Ratchet returns the errors that the stored object does not have too. A fault
// stays the same fault when its item moves within a list.
func Ratchet(errs, stored field.ErrorList) field.ErrorList {
	if len(stored) == 0 {
		return errs
	}
	had := map[string]int{}
	for _, err := range stored {
		had[identity(err)]++
	}
	var fresh field.ErrorList
	for _, err := range errs {
		if id := identity(err); had[id] > 0 {
			had[id]--
		} else {
			fresh = append(fresh, err)
		}
	}
	return fresh
}

func identity(err *field.Error) string {
	var id strings.Builder
	for part := range strings.SplitSeq(err.Field, "[") {
		if rest := strings.TrimLeft(part, "0123456789"); strings.HasPrefix(rest, "]") {
			part = rest
		}
		id.WriteString(part)
	}
	if text, ok := err.BadValue.(string); ok {
		id.WriteString(text) // ErrorBody leaves it out for some types of error
	}
	return id.String() + ": " + err.ErrorBody()
}

// Unchanged reports whether two values are exactly alike at a path. Where the
// path goes on past what the type has, it compares the last place that exists.
func Unchanged[T any](value, old *T, path string) bool {
	steps, _ := fieldpath.Parse(plan.For[T](), path)
	var finder fieldpath.Finder
	now, before := finder.Select(steps, reflect.ValueOf(value)), finder.Select(steps, reflect.ValueOf(old))
	if len(now) != len(before) {
		return false
	}
	for i := range now {
		if !reflect.DeepEqual(now[i].Interface(), before[i].Interface()) {
			return false
		}
	}
	return true
}
