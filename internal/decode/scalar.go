package decode

import (
	"fmt"
	"reflect"
	"strings"

	"go.yaml.in/yaml/v3"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/suggest"
)

func (d *decoder) scalar(t *plan.Type, n *yaml.Node, class document.Class, v reflect.Value) bool {
	// Pulumi converts between scalars: '0' is a number and 80 is a string.
	fits := func(want document.Class) bool {
		return class == want || d.pulumi && document.Bool <= class && class <= document.String
	}
	ok := false
	switch {
	case v.Kind() == reflect.String && fits(document.String):
		text := d.text(n)
		if text == "" && d.path.NoEmpty() && d.path[len(d.path)-1].Kind == fieldpath.FieldStep {
			return d.refuse(t, n, v, `"": may not be empty; give a value or leave the field out`)
		}
		v.SetString(text)
		ok = true
	case t.TakesNumber && class == document.Number:
		// The API server takes a whole number here, but no fraction.
		if _, ok = document.ParseInt(n.Value); ok && strings.ContainsAny(n.Value, "eE") && n.Tag == "!!float" {
			v.SetString(n.Value) // its exponent is yet to be checked
		} else if ok {
			v.SetString(document.Text(n))
		}
	case v.Kind() == reflect.Bool && fits(document.Bool):
		var value bool
		value, ok = document.ParseBool(n.Value)
		v.SetBool(value)
	case fits(document.Number):
		ok = setNumber(v, n.Value)
	}
	return ok || d.refuse(t, n, v, d.wrongType(t, n, class))
}

func setNumber(v reflect.Value, text string) bool {
	if v.CanFloat() {
		number, ok := document.ParseNumber(text)
		if ok {
			v.SetFloat(number)
		}
		return ok
	}
	switch whole, ok := document.ParseInt(text); {
	case ok && v.CanInt() && !v.OverflowInt(whole):
		v.SetInt(whole)
	case ok && v.CanUint() && whole >= 0 && !v.OverflowUint(uint64(whole)):
		v.SetUint(uint64(whole))
	default:
		return false
	}
	return true
}

// text returns a scalar as a string.
func (d *decoder) text(n *yaml.Node) string {
	if d.pulumi {
		return strings.ReplaceAll(n.Value, "$${", "${")
	}
	return document.Text(n)
}

var classNames = [...]string{"null", "a boolean", "a number", "a string", "a list", "an object"}

// wrongType words the fault of a node that is not what the type takes.
func (d *decoder) wrongType(t *plan.Type, n *yaml.Node, class document.Class) string {
	value, typed := "", "it"
	if document.Bool <= class && class <= document.String && !d.path.Secret() && !t.HasSecret && len(d.path) > 0 {
		typed = "it: " + suggest.Quote(n.Value)
		if value = n.Value + ": "; class == document.String || n.Style != 0 || len(n.Value) > 100 {
			value = suggest.Quote(n.Value) + ": "
		}
	}
	want, kind := wanted(t), t.Go.Kind()
	probe := reflect.New(t.Go).Elem()
	_, isBool := document.ParseBool(n.Value)
	switch {
	case t.Kind == plan.Opaque:
		return value + "must be " + want
	case t.TakesNumber && class == document.Number:
		return value + "only a whole number can do without quotes here; quote " + typed
	case t.Go.Name() == "Duration" && kind == reflect.String && class == document.Number:
		return value + "must be a string with a unit, as in 30m"
	case kind == reflect.String && (class == document.Number || class == document.Bool):
		return fmt.Sprintf("%smust be %s, but reads as %s; quote %s", value, want, classNames[class], typed)
	case class == document.String && (kind == reflect.Bool && isBool || t.Kind == plan.Scalar && setNumber(probe, n.Value)):
		return value + "must be " + want + ", not a string; remove the quotes"
	case class == document.Number && probe.CanInt():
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
	case t.Kind == plan.Opaque:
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
