package document

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// nodeCost is what a node that an alias repeats counts for, beside its text.
const nodeCost = 16

// extent is the size of a node with its aliases written out.
type extent struct{ bytes, depth int }

type anchored struct {
	node Node
	size extent
}

// expander makes our nodes of YAML's. It resolves aliases and merge keys, and
// holds the result to the limits. An anchored node is built once and then shared.
type expander struct {
	before   int // lines of the file before this document
	anchors  map[*yaml.Node]anchored
	repeated int // bytes that aliases add
	fault    *Fault
}

func (e *expander) fail(fault *Fault) (Node, extent) {
	if e.fault == nil {
		e.fault = fault
	}
	return Node{}, extent{}
}

func (e *expander) expand(y *yaml.Node, depth int) (Node, extent) {
	n, size := Node{Line: y.Line + e.before, Text: y.Value, Class: classOf(y)}, extent{bytes: nodeCost + len(y.Value)}
	switch {
	case y.Kind == yaml.AliasNode:
		return e.follow(y.Alias, n.Line, depth)
	case y.Kind != yaml.ScalarNode && depth >= MaxDepth:
		return e.fail(pastLimit(n.Line, tooDeep))
	case y.Kind != yaml.ScalarNode:
		n.Items, size = e.items(y, depth)
	case y.Tag == "!!binary":
		if text := ""; y.Decode(&text) == nil {
			n.Text = text
		}
	}
	if y.Style&yaml.TaggedStyle != 0 && !slices.Contains(standardTags, y.Tag) {
		n.Marks, n.Text = Tagged, y.Tag
	}
	if y.Anchor != "" {
		e.anchors[y] = anchored{n, size}
	}
	return n, size
}

var standardTags = strings.Fields("! !!null !!bool !!int !!float !!str !!binary !!timestamp !!seq !!map !!merge")

// classOf returns what a node is to kubectl, for which bare yes, no, on and off are booleans.
func classOf(y *yaml.Node) Class {
	switch _, isBool := ParseBool(y.Value); {
	case y.Kind == yaml.MappingNode:
		return Object
	case y.Kind == yaml.SequenceNode:
		return List
	case y.Tag == "!!null":
		return Null
	case y.Tag == "!!int" || y.Tag == "!!float":
		return Number
	case isBool && (y.Style == 0 || y.Tag == "!!bool"):
		return Bool
	}
	return String
}

func (e *expander) items(y *yaml.Node, depth int) ([]Node, extent) {
	step, size := 1, extent{nodeCost, 1}
	if y.Kind == yaml.MappingNode {
		step = 2
	}
	next := func(i int) Node {
		n, inner := e.expand(y.Content[i], depth+1)
		size = extent{size.bytes + inner.bytes, max(size.depth, inner.depth+1)}
		y.Content[i] = nil // so that the two trees need not both fit in memory
		return n
	}
	items := make([]Node, 0, len(y.Content)/step)
	var merges []int
	for i := 0; i < len(y.Content) && e.fault == nil; i += step {
		if step == 1 {
			items = append(items, next(i))
			continue
		}
		if y.Content[i].Tag == "!!merge" {
			merges = append(merges, len(items))
		}
		key, member := next(i), next(i+1)
		member.Key, member.KeyLine = key.Text, key.Line
		switch {
		case key.Class >= List:
			e.fail(&Fault{Line: key.Line, Message: "a key must be text; if this is a template, render it first", Rule: RuleSyntax})
		case key.Has(Tagged):
			member.Marks, member.Text = Tagged, key.Text
		case key.Class == Bool || key.Class == Number:
			member.Marks |= BareKey
		}
		items = append(items, member)
	}
	if merges != nil {
		items = e.merge(items, merges)
	}
	return items, size
}

func (e *expander) follow(anchor *yaml.Node, line, depth int) (Node, extent) {
	target, done := e.anchors[anchor]
	switch e.repeated += target.size.bytes; {
	case !done:
		return e.fail(&Fault{Line: line, Message: "an alias refers to the value that holds it", Rule: RuleSyntax})
	case e.repeated > MaxBytes:
		return e.fail(pastLimit(line, tooWide))
	case depth+target.size.depth > MaxDepth:
		return e.fail(pastLimit(line, tooDeep))
	}
	return target.node, target.size
}

// merge writes out the merge keys at the given positions as kubectl does: of a
// key and a "<<" the later one wins, and of the mappings in one "<<" the first.
// A key that is written twice stays twice, for the decoder to report.
func (e *expander) merge(members []Node, merges []int) (merged []Node) {
	positions, written := map[string]int{}, map[string]bool{}
	put := func(member Node, again bool) {
		if at, ok := positions[member.Key]; ok && !again {
			merged[at] = member
			return
		}
		positions[member.Key], merged = len(merged), append(merged, member)
	}
	for i, member := range members {
		if _, isMerge := slices.BinarySearch(merges, i); !isMerge {
			put(member, written[member.Key])
			written[member.Key] = true
			continue
		}
		sources := []Node{member}
		if member.Class == List {
			sources = member.Items
		}
		for _, source := range slices.Backward(sources) {
			if member.Has(Tagged) || source.Has(Tagged) {
				e.fail(&Fault{Line: member.KeyLine, Message: "the merge key << has a YAML tag of another tool; render the file first", Rule: RuleSyntax})
			} else if source.Class != Object {
				e.fail(&Fault{Line: member.KeyLine, Message: "the merge key << takes a mapping or a list of mappings", Rule: RuleSyntax})
			}
			for _, inner := range source.Members() {
				put(inner, false)
			}
		}
	}
	return merged
}
