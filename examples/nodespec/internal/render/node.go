package render

import (
	"slices"
	"strconv"

	"go.yaml.in/yaml/v3"
)

// entry returns the key and the value of a map's member, or nils.
func entry(n *node, key string) (*node, *node) {
	for i := 0; n != nil && n.Kind == yaml.MappingNode && i+1 < len(n.Content); i += 2 {
		if n.Content[i].Value == key {
			return n.Content[i], resolved(n.Content[i+1])
		}
	}
	return nil, nil
}

func resolved(n *node) *node {
	if n.Alias != nil {
		return n.Alias
	}
	return n
}

func member(n *node, key string) *node {
	_, value := entry(n, key)
	return value
}

func textAt(n *node, key string) string {
	if value := member(n, key); value != nil {
		return value.Value
	}
	return ""
}

func nameOf(object *node) string { return textAt(member(object, "metadata"), "name") }

func itemsOf(n *node) []*node {
	if n == nil || n.Kind != yaml.SequenceNode {
		return nil
	}
	return n.Content
}

// valueAt returns the innermost value whose key or item starts at a line, or before it, in block style.
func valueAt(n *node, line int) ([]string, *node) {
	for i := len(n.Content) - 1; i >= 0; i-- {
		start, key := n.Content[i], strconv.Itoa(i)
		value := start
		if n.Kind == yaml.MappingNode {
			i--
			start, key = n.Content[i], n.Content[i].Value
		}
		if start.Line <= line {
			path, inner := valueAt(value, line)
			return append([]string{key}, path...), inner
		}
	}
	return nil, n
}

// lineOf returns the line of a path whose value is accepted, or 0. Items may have moved in their list.
func lineOf(n *node, path []string, accepts func(*node) bool) int {
	switch {
	case n == nil:
		return 0
	case len(path) == 0 && accepts(n):
		return n.Line
	case len(path) == 0:
		return 0
	case n.Kind == yaml.SequenceNode:
		items := n.Content
		if i, err := strconv.Atoi(path[0]); err == nil && i >= 0 && i < len(items) {
			items = slices.Concat(items[i:], items[:i])
		}
		for _, item := range items {
			if line := lineOf(resolved(item), path[1:], accepts); line > 0 {
				return line
			}
		}
		return 0
	}
	key, value := entry(n, path[0])
	line := lineOf(value, path[1:], accepts)
	if line > 0 && len(path) == 1 {
		return key.Line
	}
	return line
}

// same compares a value with a built one, which has no aliases.
func same(n, built *node) bool {
	if n = resolved(n); n.Kind != built.Kind || n.Value != built.Value || len(n.Content) != len(built.Content) {
		return false
	}
	if n.Kind != yaml.MappingNode {
		return slices.EqualFunc(n.Content, built.Content, same)
	}
	for i := 0; i < len(built.Content); i += 2 {
		if value := member(n, built.Content[i].Value); value == nil || !same(value, built.Content[i+1]) {
			return false
		}
	}
	return true
}
