package decode

import (
	"reflect"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
)

// References returns the places in a Pulumi resource whose values are not known yet.
func References(doc document.Document) []document.Fault {
	var found []document.Fault
	var path fieldpath.Path
	var walk func(step fieldpath.Step, n *yaml.Node)
	inside := func(n *yaml.Node) {
		if isReference(n) {
			found = append(found, document.Fault{Path: path.Plain(), Message: notKnown, Line: n.Line})
			return
		}
		for key, value := range document.Members(n) {
			walk(fieldpath.Step{Name: key.Value}, value)
		}
		for i := 0; n.Kind == yaml.SequenceNode && i < len(n.Content); i++ {
			walk(fieldpath.Index(i), n.Content[i])
		}
	}
	walk = func(step fieldpath.Step, n *yaml.Node) {
		path.Push(step)
		inside(n)
		path.Pop()
	}
	if doc.PulumiType != "" {
		inside(doc.Root)
	}
	return found
}

const notKnown = "the value is not known until Pulumi runs"

// isReference reports whether Pulumi works a node's value out when it runs.
func isReference(n *yaml.Node) bool {
	if n.Kind == yaml.MappingNode {
		return len(n.Content) == 2 && strings.HasPrefix(strings.ToLower(n.Content[0].Value), "fn::")
	}
	return strings.Contains(strings.ReplaceAll(n.Value, "$$", ""), "${")
}

func (d *decoder) reference(t *plan.Type, n *yaml.Node, v reflect.Value) bool {
	switch {
	case d.Unknown != Refuse:
		return d.hole(t, v)
	case t.Kind == plan.List && t.Elem.Go.Kind() == reflect.String:
		v.Set(reflect.MakeSlice(t.Go, 1, 1))
		return d.reference(t.Elem, n, v.Index(0))
	case t.Go.Kind() != reflect.String:
		return d.refuse(t, n, v, notKnown+"; only a check can do without it")
	case n.Kind == yaml.ScalarNode:
		v.SetString(n.Value)
		return true
	}
	call, err := document.AppendJSON(nil, n)
	if err != nil {
		return d.refuse(t, n, v, err.Error())
	}
	v.SetString(string(call))
	return true
}

// refuse reports a value that does not decode, and leaves a hole.
func (d *decoder) refuse(t *plan.Type, n *yaml.Node, v reflect.Value, message string) bool {
	d.fault(n.Line, message)
	return d.hole(t, v)
}

// hole notes the current place as a hole. It reports whether v now says something.
func (d *decoder) hole(t *plan.Type, v reflect.Value) bool {
	if d.Holes == nil {
		d.Holes = map[string]bool{}
	}
	if len(d.Faults) <= MaxFaults {
		d.Holes[d.path.Plain()] = true
	}
	if d.Unknown == Pretend {
		pretend(t, v, len(d.Holes))
	}
	return d.Unknown == Pretend
}

// pretend gives v a value that says something, and differs from other holes.
func pretend(t *plan.Type, v reflect.Value, serial int) {
	switch {
	case t.Kind == plan.Pointer:
		v.Set(reflect.New(t.Elem.Go))
		pretend(t.Elem, v.Elem(), serial)
	case t.Kind == plan.List:
		v.Set(reflect.MakeSlice(t.Go, 1, 1))
		pretend(t.Elem, v.Index(0), serial)
	case t.Kind == plan.Map:
		v.Set(reflect.MakeMap(t.Go))
	case t.Kind == plan.Struct:
		for _, f := range t.Fields {
			if f.Type.Deref().Kind == plan.Scalar || f.Type.Kind == plan.List && f.Type.Elem.Kind == plan.Scalar {
				pretend(f.Type, f.In(v), serial)
			}
		}
	case v.Kind() == reflect.String:
		v.SetString("unknown-" + strconv.Itoa(serial))
	case v.Kind() == reflect.Bool:
		v.SetBool(true)
	default:
		setNumber(v, "1")
	}
}
