package rest

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/document"
)

// unwrap takes off what Spot puts around and into an item.
func (r *reader) unwrap(item members, wrapper string) (_ members, path *field.Path) {
	if response := item["response"]; response != nil {
		delete(item, "request")
		r.reportBeside(item, "response", nil)
		path = field.NewPath("response", "items")
		items := r.members(response, path.Root())["items"]
		if !items.Is(document.List) || len(items.Items) != 1 {
			r.fail(response, path, ruleType, "must be a list of one item")
			return nil, path
		}
		path = path.Index(0)
		item = r.members(&items.Items[0], path)
	}
	if inner := item[wrapper]; inner != nil {
		r.reportBeside(item, wrapper, path)
		path = path.Child(wrapper)
		item = r.members(inner, path)
	}
	for _, other := range [...]string{"cluster", "launchSpec", "statefulNode"} {
		if value := item[other]; value != nil {
			r.fail(value, path.Child(other), document.RuleUnknownField, "the body of another kind of resource; this kind is under %q", wrapper)
			delete(item, other)
		}
	}
	for _, name := range [...]string{"id", "createdAt", "updatedAt"} {
		if value := item[name]; value != nil {
			r.warn(value, path.Child(name), code.ServerOwned, "left out: Spot sets this field, and it is not an input")
			delete(item, name)
		}
	}
	return item, path
}

// reportBeside reports what stands beside the one member that is read.
func (r *reader) reportBeside(item members, name string, path *field.Path) {
	r.reportUnknown(nil, &place{children: []*place{{name: name}}}, item, path)
}
