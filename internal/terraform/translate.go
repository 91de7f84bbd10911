package terraform

import (
	"strconv"

	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
)

// translator turns a resource's attributes into the plain tree of its model. Beside
// each value it has the other: the one at the same place on the other side of the change.
type translator struct {
	*Resource
	update bool
	after  bool // it is the side after the change
	extra  []document.Node
}

// place is where a value stands in its resource.
type place struct {
	attribute string // without list positions, as the tables of a Resource have it
	path      string
	inSet     bool
}

func (p place) child(name string) place {
	return place{fieldpath.Join(p.attribute, name), fieldpath.Join(p.path, name), p.inSet}
}

func (p place) item(position int) place {
	p.path += "[" + strconv.Itoa(position) + "]"
	return p
}

func (t *translator) object(model *plan.Type, n, other *document.Node, at place) document.Node {
	fields := make(map[string]*plan.Field, len(model.Fields))
	for _, f := range model.Fields {
		fields[t.Name(f.Name)] = f
	}
	plain := *n
	plain.Class, plain.Items = document.Object, nil
	for i := range n.Items {
		attribute := n.Items[i]
		inner := at.child(attribute.Key)
		if f := fields[attribute.Key]; f != nil {
			delete(fields, attribute.Key)
			if value, said := t.field(f, &attribute, member(other, attribute.Key), inner); said {
				plain.Items = append(plain.Items, value)
			}
		} else if !isZero(&attribute) {
			attribute.Key = inner.path
			t.extra = append(t.extra, attribute)
		}
	}
	return plain
}

// field translates an attribute, and reports whether it says anything.
func (t *translator) field(f *plan.Field, n, other *document.Node, at place) (document.Node, bool) {
	if absent(n) || t.fills(f, n, other, at) {
		return document.Node{}, false
	}
	keyLine := n.KeyLine
	if t.isBlock(f.Type) && n.Class == document.List && len(n.Items) == 1 {
		n, other, at = &n.Items[0], item(other, 0), at.item(0)
	}
	plain := t.value(f.Type.Deref(), f, n, other, at)
	plain.Key, plain.KeyLine = f.Name, keyLine
	return plain, true
}

func (t *translator) value(model *plan.Type, holder *plan.Field, n, other *document.Node, at place) document.Node {
	switch {
	case model.Kind == plan.Struct && (n.Class == document.Object || absent(n)): // a block with nothing in it can be null
		return t.object(model, n, other, at)
	case model.Kind != plan.List || n.Class != document.List:
		return *n
	}
	if holder.Unordered || holder.Keys != nil {
		other, at.inSet = nil, true // a position pairs nothing
	}
	plain := *n
	plain.Items = make([]document.Node, len(n.Items))
	for i := range n.Items {
		plain.Items[i] = t.value(model.Elem.Deref(), holder, &n.Items[i], item(other, i), at.item(i))
	}
	return plain
}
