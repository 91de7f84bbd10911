package rest

import (
	"errors"
	"math"
	"reflect"
	"strconv"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/decode"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/plan"
)

func isNull(n *document.Node) bool { return n.Class == document.Null && !n.Has(document.Tagged) }

// removal is an input that a layer's null removes.
type removal struct {
	input input
	node  *document.Node
}

func (r *reader) readNull(at *place, null *document.Node, path *field.Path, to *target) {
	switch {
	case !r.layer && r.style == byDifference:
		r.warn(null, path, code.NotCarried, "null is read as not set, and is not written back; in an update, Spot takes it to delete the field")
	case !r.layer, r.style == sparse:
	case r.style == verbatim && at.input != nil && at.input.last().Type.Kind == plan.List:
	default:
		to.remove(at, null)
	}
}

// remove notes all inputs at and below a place, each object before its fields.
func (to *target) remove(at *place, null *document.Node) {
	for _, owner := range at.owners {
		to.nulls = append(to.nulls, removal{owner.input, null})
	}
	if at.input != nil {
		to.nulls = append(to.nulls, removal{at.input, null})
	}
	for _, c := range at.children {
		to.remove(c, null)
	}
}

// warnOfUnset names a scalar that the API takes for a value, and the model for "not set".
func (r *reader) warnOfUnset(at *place, given *document.Node, path *field.Path) {
	if r.style == sparse || at.Otherwise != nil || !given.IsScalar() {
		return
	}
	switch f := at.input.last(); {
	case given.Class == document.String && given.Text == "" && f.Type.Go.Kind() == reflect.String:
		r.warn(given, path, code.NotCarried, `"" means "not set" to the model, so it is not written back`)
	case given.Class != document.String && f.Unset.Exists:
		if value := decode.Part(f.Type, f, given); plan.Said(value) && !f.IsSet(value) {
			r.warn(given, path, code.NotCarried, `%s means "not set" to the model, so it is not written back, and a default may take its place`, given.Text)
		}
	}
}

// readPercent rounds down, since a smaller share of spot is the safer one.
func (r *reader) readPercent(value document.Node, path *field.Path) document.Node {
	share, ok := document.ParseNumber(value.Text)
	if whole := math.Floor(share); ok && value.Class == document.Number && whole != share && 0 < share && share < 100 {
		r.warn(&value, path, code.Approximate, "%v is read as %v, since the provider's input has no fraction", share, whole)
		value.Text = strconv.Itoa(int(whole))
	}
	return value
}

func (r *reader) readText(as *Codec, value document.Node, path *field.Path) document.Node {
	if as.read != nil {
		text, err := as.read(&value)
		if _, kept := errors.AsType[altered](err); kept {
			r.warn(&value, path, code.NotCarried, "%v", err)
		} else if err != nil {
			r.fail(&value, path, ruleType, "%v", err)
		}
		value.Class, value.Text, value.Items = document.String, text, nil
	} else if out, _ := as.write(value.Text); out == nil && value.Class == document.String && value.Text != "" {
		r.warn(&value, path, code.NotCarried, "this text is read, and is not written back in this place")
	}
	return value
}
