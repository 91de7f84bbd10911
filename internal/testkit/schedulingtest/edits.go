package schedulingtest

import (
	"iter"
	"maps"
	"reflect"
	"slices"
)

// Request is one call to the API server.
type Request struct {
	Kind string
	New  Object
	Old  Object // the stored object, or nil for a create
	// Status is true for an update of a PodGroup's status subresource.
	Status bool
}

// Request returns a create or an update, about half of which are valid. One
// stored object in five has been edited too, and so may be invalid.
func (g *Generator) Request() Request {
	request := Request{Kind: g.pick(PodGroup, PodGroup, Workload, Workload, Workload, PriorityClass).(string)}
	request.New = g.Valid(request.Kind)
	if g.oneIn(2) {
		if g.oneIn(5) {
			g.edit(request.New, "")
		}
		request.Old = clone(request.New).(Object)
		request.Status = request.Kind == PodGroup && g.oneIn(3)
	}
	part := g.pick("", "", "metadata", "spec").(string)
	if request.Status && !g.oneIn(4) {
		part = "status"
	}
	for range g.pick(0, 1, 1, 1, 1, 1, 2, 3).(int) {
		g.edit(request.New, part)
	}
	return request
}

// place is a field that an object has, or could have.
type place struct {
	object Object
	name   string
}

// edit changes one field of the document, within a top-level part if it has it.
func (g *Generator) edit(doc Object, part string) {
	object, holder := doc, doc["kind"].(string)
	if inner, ok := doc[part].(Object); ok {
		object, holder = inner, part
	}
	// Choosing a name first gives a rare field as many edits as a common one.
	byName := map[string][]place{}
	visit(object, holder, func(object Object, holder string) {
		added := g.additions(doc["kind"].(string), holder)
		for _, name := range slices.Concat(slices.Collect(maps.Keys(object)), added) {
			// The envelope picks the server's handler, and is not validated by it.
			if holder != doc["kind"] || name != "kind" && name != "apiVersion" {
				byName[name+" in "+holder] = append(byName[name+" in "+holder], place{object, name})
			}
		}
	})
	if len(byName) == 0 {
		return
	}
	places := byName[slices.Sorted(maps.Keys(byName))[g.random.IntN(len(byName))]]
	g.editField(doc, places[g.random.IntN(len(places))])
}

func (g *Generator) editField(doc Object, at place) {
	value, present := at.object[at.name]
	items, _ := value.(list)
	switch {
	case present && g.oneIn(6):
		delete(at.object, at.name)
	case g.oneIn(25):
		at.object[at.name] = nil
	case len(items) > 0 && !g.oneIn(4):
		at.object[at.name] = g.editList(at.name, items)
	case at.name == "name" && g.oneIn(3):
		at.object[at.name] = g.pick(namesIn(doc)...)
	case at.name == "podGroupTemplates" && g.oneIn(2):
		at.object[at.name] = g.templates(priorityIn(doc))
	case at.name == "disruptionMode" && !g.oneIn(8):
		at.object[at.name] = clone(g.pick(disruptionModes[g.version]...))
	case edges[at.name] != nil:
		at.object[at.name] = clone(g.pick(edges[at.name]...))
	case reflect.TypeOf(value) == reflect.TypeFor[string]():
		at.object[at.name] = g.pick("", "text", "a/b/c")
	default:
		at.object[at.name] = g.pick(Object{}, Object{}, Object{}, "text")
	}
}

func (g *Generator) editList(name string, items list) list {
	switch g.random.IntN(6) {
	case 0:
		return items[1:]
	case 1:
		twin := g.renamed(items[0])
		if object, ok := twin.(Object); ok && object["name"] != nil {
			object["name"] = items[0].(Object)["name"]
		}
		return append(items, twin)
	case 2:
		slices.Reverse(items)
		return items
	case 3:
		if first, ok := items[0].(Object); ok && name == "compositePodGroupTemplates" {
			return g.deepen(items, first)
		}
	}
	for size := g.pick(2, 4, 5, 8, 9).(int); len(items) < size; {
		items = append(items, g.renamed(items[0]))
	}
	return items
}

// deepen puts composite templates below up to three new levels.
func (g *Generator) deepen(items list, like Object) list {
	for range 1 + g.random.IntN(3) {
		parent := clone(like).(Object)
		delete(parent, "podGroupTemplates")
		parent["name"], parent["compositePodGroupTemplates"] = g.name("level-"), items
		items = list{parent}
	}
	return items
}

// renamed returns a copy in which every name is new.
func (g *Generator) renamed(item any) any {
	item = clone(item)
	visit(item, "", func(object Object, _ string) {
		if object["name"] != nil {
			object["name"] = g.name("copy-")
		}
	})
	return item
}

// priorityIn returns the priority fields of some template.
func priorityIn(doc Object) Object {
	priority := Object{}
	visit(doc["spec"], "", func(object Object, _ string) {
		for _, name := range []string{"priority", "priorityClassName"} {
			if value, ok := object[name]; ok {
				priority[name] = value
			}
		}
	})
	return priority
}

func namesIn(doc Object) list {
	found := list{"a"}
	visit(doc["spec"], "", func(object Object, _ string) {
		if name, ok := object["name"].(string); ok {
			found = append(found, name)
		}
	})
	return found
}

// visit calls f for each object at any depth, in a fixed order, with the name
// of the field that holds it.
func visit(value any, holder string, f func(object Object, holder string)) {
	switch value := value.(type) {
	case Object:
		f(value, holder)
		for _, name := range slices.Sorted(maps.Keys(value)) {
			visit(value[name], name, f)
		}
	case list:
		for _, item := range value {
			visit(item, holder, f)
		}
	}
}

func clone(value any) any {
	switch value := value.(type) {
	case Object:
		fresh := make(Object, len(value))
		for name, inner := range value {
			fresh[name] = clone(inner)
		}
		return fresh
	case list:
		fresh := make(list, len(value))
		for i, item := range value {
			fresh[i] = clone(item)
		}
		return fresh
	}
	return value
}

// Strings gives each field of a document that holds a string, as its object and
// its name.
func Strings(doc Object) iter.Seq2[Object, string] {
	return func(yield func(Object, string) bool) {
		more := true
		visit(doc, "", func(object Object, _ string) {
			for _, name := range slices.Sorted(maps.Keys(object)) {
				if _, ok := object[name].(string); ok && more {
					more = yield(object, name)
				}
			}
		})
	}
}
