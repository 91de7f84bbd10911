package decode

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/suggest"
)

func (d *decoder) scalar(t *plan.Type, n *document.Node, v reflect.Value) bool {
	fits := func(want document.Class) bool { return n.Class == want || n.Has(document.Loose) && n.IsScalar() }
	ok := false
	switch {
	case v.Kind() == reflect.String && fits(document.String):
		if n.Text == "" && d.path.NoEmpty() && d.path.Last().Kind == fieldpath.FieldStep {
			return d.refuse(n, `"": may not be empty; give a value or leave the field out`)
		}
		v.SetString(n.Text)
		ok = true
	case t.TakesNumber && n.Class == document.Number:
		// The API server takes a whole number here, but no fraction.
		if _, ok = document.ParseInt(n.Text); ok && strings.ContainsAny(n.Text, "eE") && !strings.ContainsAny(n.Text, "xX") {
			v.SetString(n.Text) // its exponent is yet to be checked
		} else if ok {
			v.SetString(n.Spelled())
		}
	case v.Kind() == reflect.Bool && fits(document.Bool):
		var value bool
		value, ok = document.ParseBool(n.Text)
		v.SetBool(value)
	case fits(document.Number):
		ok = setNumber(v, n.Text)
	}
	return ok || d.refuse(n, d.wrongType(t, n))
}

func setNumber(v reflect.Value, text string) bool {
	if number, ok := document.ParseNumber(text); v.CanFloat() && ok && !v.OverflowFloat(number) {
		v.SetFloat(number)
		return true
	}
	whole, ok := document.ParseInt(text)
	if v.CanInt() && ok && !v.OverflowInt(whole) {
		v.SetInt(whole)
		return true
	}
	if ok {
		text = strconv.FormatInt(whole, 10)
	}
	if natural, err := strconv.ParseUint(text, 10, 64); v.CanUint() && err == nil && !v.OverflowUint(natural) {
		v.SetUint(natural)
		return true
	}
	return false
}

// written returns a scalar as a message shows it.
func written(n *document.Node) string {
	switch {
	case !n.IsScalar():
		return classNames[n.Class]
	case n.Class == document.String || len(n.Text) > 100:
		return suggest.Quote(n.Text)
	}
	return n.Text
}

// shown returns a part of a message that repeats the value, or "" if that may be a secret.
func (d *decoder) shown(t *plan.Type, text string) string {
	if d.path.Secret() || t.HasSecret || len(d.path) == 0 || d.Secrets.Cover(d.path) {
		return ""
	}
	return text
}

var classNames = [...]string{"null", "a boolean", "a number", "a string", "a list", "an object"}

// wrongType words the fault of a node that is not what the type takes.
func (d *decoder) wrongType(t *plan.Type, n *document.Node) string {
	class, value, typed := n.Class, "", "it"
	if n.IsScalar() {
		value, typed = d.shown(t, written(n)+": "), typed+d.shown(t, ": "+suggest.Quote(n.Text))
	}
	want, kind := wanted(t), t.Go.Kind()
	probe := reflect.New(t.Go).Elem()
	_, isBool := document.ParseBool(n.Text)
	switch {
	case t.TakesNumber && class == document.Number:
		return value + "only a whole number can do without quotes here; quote " + typed
	case t.Go.Name() == "Duration" && kind == reflect.String && class == document.Number:
		return value + "must be a string with a unit, as in 30m"
	case kind == reflect.String && (class == document.Number || class == document.Bool):
		return fmt.Sprintf("%smust be %s, but reads as %s; quote %s", value, want, classNames[class], typed)
	case class == document.String && (kind == reflect.Bool && isBool || t.Kind == plan.Scalar && setNumber(probe, n.Text)):
		return value + "must be " + want + ", not a string; remove the quotes"
	case class == document.Number && (probe.CanInt() || probe.CanUint()):
		return fmt.Sprintf("%smust be a whole number that fits in %d bits", value, t.Go.Bits())
	case class == document.Number && t.Kind == plan.Scalar && kind != reflect.Bool:
		return value + "is out of range for " + want
	case t.Kind == plan.List && class != document.Null:
		return value + "must be a list, not " + classNames[class] + `; put it in [ ], or start each item with "- "`
	}
	return value + "must be " + want + ", not " + classNames[class]
}

func wanted(t *plan.Type) string {
	switch kind := t.Go.Kind(); {
	case t.Go == reflect.TypeFor[metav1.Time]():
		return "a time in RFC 3339, as in 2027-01-02T15:04:05Z"
	case t.Go == reflect.TypeFor[intstr.IntOrString]():
		return "a whole number that fits in 32 bits, or a string"
	case t.OwnForm || t.Kind == plan.Opaque:
		return "a valid " + t.Go.String()
	case t.Kind == plan.List:
		return "a list"
	case t.Kind != plan.Scalar:
		return "an object"
	case t.TakesNumber:
		return "a string or a whole number"
	case kind == reflect.String:
		return "a string"
	case kind == reflect.Bool:
		return "true or false"
	case kind == reflect.Float32 || kind == reflect.Float64:
		return "a number"
	}
	return "a whole number"
}
