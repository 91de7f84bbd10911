package terraform

import (
	"slices"
	"strings"

	"github.com/nodespec/nodespec/internal/fieldpath"
)

// maxHops bounds the modules that a reference is followed through.
const maxHops = 32

// module is a module of a plan's configuration, indexed when it is first needed.
type module struct {
	source    span
	inputs    map[string]span // the expressions of its call
	outputs   map[string]span
	resources map[string]span // by their type and name
	calls     map[string]*module
}

func (m *module) index() *module {
	if m.calls != nil {
		return m
	}
	var resources, calls, outputs span
	m.source.pick(map[string]*span{"resources": &resources, "module_calls": &calls, "outputs": &outputs})
	m.outputs, m.resources, m.calls = byName(outputs), map[string]span{}, map[string]*module{}
	for resource := range resources.items() {
		m.resources[resource.get("address").String()] = resource
	}
	for name, call := range calls.members() {
		m.calls[name.String()] = &module{source: call.get("module"), inputs: byName(call.get("expressions"))}
	}
	return m
}

func byName(object span) map[string]span {
	members := map[string]span{}
	for name, value := range object.members() {
		members[name.String()] = value
	}
	return members
}

// instance is a module under one key of its count or for_each.
type instance struct {
	*module
	caller       *instance
	address, key string
}

func (i *instance) enter(call step) *instance {
	called := i.index().calls[call.name]
	if called == nil {
		return nil
	}
	return &instance{called, i, fieldpath.Join(i.address, "module."+call.name+call.key), call.key}
}

// resource returns the configuration of the resource at an address, its module, and its own key. The module is nil if there is none.
func (i *instance) resource(address string) (_ span, in *instance, key string) {
	path := steps(address)
	for hops := 0; len(path) > 2 && path[0].name == "module"; hops, path = hops+1, path[2:] {
		if i = i.enter(path[1]); i == nil || hops > maxHops {
			return span{}, nil, ""
		}
	}
	if len(path) != 2 {
		return span{}, nil, ""
	}
	return i.index().resources[path[0].name+"."+path[1].name], i, path[1].key
}

// referent returns the start of the address of what a resource's attribute refers to, or "".
func (i *instance) referent(address, attribute string) string {
	resource, in, key := i.resource(address)
	if in == nil {
		return ""
	}
	return in.follow(resource.get("expressions", attribute), key, 0)
}

// follow goes through variables and outputs. A plan does not show locals, so it stops at those.
// ownKey is what each.key or count.index is in the expression.
func (i *instance) follow(expression span, ownKey string, hops int) string {
	target, byOwnKey := soleReference(expression)
	if len(target) < 2 || hops > maxHops {
		return ""
	}
	if byOwnKey && target[1].key == "" {
		target[1].key = ownKey
	}
	switch target[0].name {
	case "var":
		if i.caller == nil || len(target) > 2 || target[1].key != "" {
			return ""
		}
		return i.caller.follow(i.inputs[target[1].name], i.key, hops+1)
	case "module":
		called := i.enter(target[1])
		switch {
		case called == nil:
			return ""
		case len(target) == 2: // after a key that is worked out, a plan leaves the output's name out
			return called.address
		}
		return called.follow(called.index().outputs[target[2].name].get("expression"), "", hops+1)
	}
	return fieldpath.Join(i.address, target[0].name+"."+target[1].name+target[1].key)
}

// soleReference returns the one thing that an expression refers to, or nil.
func soleReference(expression span) (target []step, byOwnKey bool) {
	var first string
	for item := range expression.get("references").items() {
		switch reference := item.String(); {
		case reference == "each.key" || reference == "count.index":
			byOwnKey = true
		case first == "":
			first = reference
		case reference == "" || !fieldpath.Within(first, reference): // a reference is followed by its own starts
			return nil, false
		}
	}
	return steps(first), byOwnKey
}

// link gives each resource the address of its parent: by the id, or while that
// is not known, by the reference in the configuration.
func link(changes []Change, root *instance) {
	var addresses []string
	byID := map[string]string{}
	for _, c := range changes {
		if c.resource.Parent == "" && c.resource.Root == "" && c.After.Root != nil && !c.IsManifest() {
			addresses, byID[c.id] = append(addresses, c.Address), c.Address
		}
	}
	slices.Sort(addresses)
	for i := range changes {
		switch c := &changes[i]; {
		case c.resource.Parent == "" || c.After.Root == nil || addresses == nil:
		case c.parentID != "":
			c.Parent = byID[c.parentID]
		default:
			c.Parent = soleWithin(addresses, root.referent(c.Address, c.resource.Parent))
		}
	}
}

// soleWithin returns the one of the sorted addresses that is start or lies below it, or "".
func soleWithin(addresses []string, start string) string {
	var found []string
	for _, prefix := range []string{start + ".", start + "["} {
		at, _ := slices.BinarySearch(addresses, prefix)
		for ; at < len(addresses) && len(found) < 2 && strings.HasPrefix(addresses[at], prefix); at++ {
			found = append(found, addresses[at])
		}
	}
	if _, ok := slices.BinarySearch(addresses, start); ok {
		return start
	}
	if len(found) != 1 {
		return ""
	}
	return found[0]
}
