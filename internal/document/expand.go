package document

import "go.yaml.in/yaml/v3"

// nodeCost is what a node that an alias repeats counts for, beside its text.
const nodeCost = 16

// extent is the size of a node with its aliases written out.
type extent struct{ bytes, depth int }

// expander resolves aliases and merge keys in place, and holds the result to
// the limits. An anchored node is measured once and then shared.
type expander struct {
	before   int // lines of the file before this document
	anchors  map[*yaml.Node]extent
	repeated int // bytes that aliases add
	fault    *Fault
}

func (e *expander) fail(n *yaml.Node, message string) extent {
	if e.fault == nil {
		e.fault = &Fault{Line: n.Line, Message: message}
	}
	return extent{}
}

func (e *expander) expand(place **yaml.Node, depth int) extent {
	n := *place
	n.Line += e.before
	if n.Kind == yaml.AliasNode {
		return e.follow(place, depth)
	}
	size := extent{bytes: nodeCost + len(n.Value)}
	if n.Kind != yaml.ScalarNode {
		if size.depth = 1; depth >= MaxDepth {
			return e.fail(n, tooDeep)
		}
	}
	merges := false
	for i := range n.Content {
		inner := e.expand(&n.Content[i], depth+1)
		if e.fault != nil {
			return extent{}
		}
		size = extent{size.bytes + inner.bytes, max(size.depth, inner.depth+1)}
		if key := n.Content[i]; n.Kind == yaml.MappingNode && i%2 == 0 {
			if key.Kind != yaml.ScalarNode {
				return e.fail(key, "a key must be text; if this is a template, render it first")
			}
			merges = merges || key.Tag == mergeTag
		}
	}
	if merges {
		e.merge(n)
	}
	if n.Anchor != "" {
		if e.anchors == nil {
			e.anchors = map[*yaml.Node]extent{}
		}
		e.anchors[n] = size
	}
	return size
}

func (e *expander) follow(place **yaml.Node, depth int) extent {
	alias := *place
	size, done := e.anchors[alias.Alias]
	switch e.repeated += size.bytes; {
	case !done:
		return e.fail(alias, "an alias refers to the value that holds it")
	case e.repeated > MaxBytes:
		return e.fail(alias, tooWide)
	case depth+size.depth > MaxDepth:
		return e.fail(alias, tooDeep)
	}
	*place = alias.Alias
	return size
}

// merge writes out the merge keys of a mapping as kubectl does: of a key and a
// "<<" the later one wins, and of the mappings in one "<<" the first. A key
// that is written twice stays twice, for the decoder to report.
func (e *expander) merge(mapping *yaml.Node) {
	var content []*yaml.Node
	positions, written := map[string]int{}, map[string]bool{}
	put := func(key, value *yaml.Node, again bool) {
		if at, ok := positions[key.Value]; ok && !again {
			content[at], content[at+1] = key, value
			return
		}
		positions[key.Value] = len(content)
		content = append(content, key, value)
	}
	for key, value := range Members(mapping) {
		if key.Tag != mergeTag {
			put(key, value, written[key.Value])
			written[key.Value] = true
			continue
		}
		sources := []*yaml.Node{value}
		if value.Kind == yaml.SequenceNode {
			sources = value.Content
		}
		for i := len(sources) - 1; i >= 0; i-- {
			if sources[i].Kind != yaml.MappingNode {
				e.fail(key, "the merge key << takes a mapping or a list of mappings")
			}
			for key, value := range Members(sources[i]) {
				put(key, value, false)
			}
		}
	}
	mapping.Content = content
}
