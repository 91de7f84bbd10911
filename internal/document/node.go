package document

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"math"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/nodespec/nodespec/internal/suggest"
)

const (
	nullTag   = "!!null"
	boolTag   = "!!bool"
	intTag    = "!!int"
	floatTag  = "!!float"
	stringTag = "!!str"
	mergeTag  = "!!merge"
)

// Class is the JSON type of a node.
type Class uint8

// The classes.
const (
	Null Class = iota
	Bool
	Number
	String
	List
	Object
)

// ClassOf returns what a node is to kubectl, which reads YAML 1.1: there, bare
// yes, no, on and off are booleans.
func ClassOf(n *yaml.Node) Class {
	switch {
	case n.Kind == yaml.MappingNode:
		return Object
	case n.Kind == yaml.SequenceNode:
		return List
	case n.Tag == nullTag:
		return Null
	case n.Tag == intTag || n.Tag == floatTag:
		return Number
	}
	if _, ok := ParseBool(n.Value); ok && (n.Style == 0 || n.Tag == boolTag) {
		return Bool
	}
	return String
}

// ParseBool reads a boolean of YAML 1.1.
func ParseBool(text string) (value, ok bool) {
	switch text {
	case "true", "True", "TRUE", "yes", "Yes", "YES", "y", "Y", "on", "On", "ON":
		return true, true
	case "false", "False", "FALSE", "no", "No", "NO", "n", "N", "off", "Off", "OFF":
		return false, true
	}
	return false, false
}

// ParseInt reads a whole number of YAML 1.1, such as 10, 0x1f, 1_000 or 4.0.
func ParseInt(text string) (int64, bool) {
	if n, err := strconv.ParseInt(strings.ReplaceAll(text, "_", ""), 0, 64); err == nil {
		return n, true
	}
	const exact = 1 << 53 // above it a float no longer holds every whole number
	f, ok := parseFloat(text)
	return int64(f), ok && f == math.Trunc(f) && math.Abs(f) < exact
}

// ParseNumber reads a finite number of YAML 1.1.
func ParseNumber(text string) (float64, bool) {
	if n, ok := ParseInt(text); ok {
		return float64(n), true
	}
	return parseFloat(text)
}

func parseFloat(text string) (float64, bool) {
	f, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64)
	return f, err == nil && !math.IsInf(f, 0) && !math.IsNaN(f)
}

// Text returns a scalar as kubectl would spell it in a string, as it does with keys.
func Text(n *yaml.Node) string {
	switch ClassOf(n) {
	case Bool:
		value, _ := ParseBool(n.Value)
		return strconv.FormatBool(value)
	case Number:
		if whole, ok := ParseInt(n.Value); ok {
			return strconv.FormatInt(whole, 10)
		}
	case String:
		if text := ""; n.Tag == "!!binary" && n.Decode(&text) == nil {
			return text
		}
	}
	return n.Value
}

// Members gives the keys and values of a mapping, and nothing for other nodes.
func Members(n *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) {
		if n == nil || n.Kind != yaml.MappingNode {
			return
		}
		for i := 0; i+1 < len(n.Content) && yield(n.Content[i], n.Content[i+1]); i += 2 {
			continue
		}
	}
}

// Member returns the value of a mapping's key, or nil.
func Member(n *yaml.Node, name string) *yaml.Node {
	for key, value := range Members(n) {
		if key.Value == name {
			return value
		}
	}
	return nil
}

// MemberText returns the scalar at a mapping's key, or "".
func MemberText(n *yaml.Node, name string) string {
	if value := Member(n, name); value != nil && value.Tag != nullTag {
		return value.Value
	}
	return ""
}

// AppendJSON appends a node as JSON. It fails on a key that is written twice
// and on a number that JSON cannot hold.
func AppendJSON(data []byte, n *yaml.Node) ([]byte, error) {
	switch ClassOf(n) {
	case Null:
		return append(data, "null"...), nil
	case Bool:
		return append(data, Text(n)...), nil
	case String:
		return appendString(data, Text(n)), nil
	case Number:
		if json.Valid([]byte(Text(n))) {
			return append(data, Text(n)...), nil
		}
		f, ok := ParseNumber(n.Value)
		if !ok {
			return nil, errors.New("a number must be finite")
		}
		return strconv.AppendFloat(data, f, 'g', -1, 64), nil
	}
	return appendContent(data, n)
}

func appendContent(data []byte, n *yaml.Node) ([]byte, error) {
	brackets, seen := "[]", map[string]bool{}
	if n.Kind == yaml.MappingNode {
		brackets = "{}"
	}
	data = append(data, brackets[0])
	for i, inner := range n.Content {
		if i > 0 && data[len(data)-1] != ':' {
			data = append(data, ',')
		}
		if n.Kind == yaml.MappingNode && i%2 == 0 {
			key := Text(inner)
			if seen[key] {
				return nil, fmt.Errorf("duplicate key %s on line %d", suggest.Quote(key), inner.Line)
			}
			seen[key] = true
			data = append(appendString(data, key), ':')
			continue
		}
		var err error
		if data, err = AppendJSON(data, inner); err != nil {
			return nil, err
		}
	}
	return append(data, brackets[1]), nil
}

func appendString(data []byte, text string) []byte {
	quoted, _ := json.Marshal(text) // a string always marshals
	return append(data, quoted...)
}
