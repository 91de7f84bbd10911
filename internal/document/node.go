package document

import (
	"math"
	"strconv"
	"strings"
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

// Marks is what a reader or a dialect knows of a node beside its value.
type Marks uint8

// The marks. Unknown and Secret cover all that is below the node.
const (
	// Unknown is a value that some tool works out later. Text is its expression, or "".
	Unknown Marks = 1 << iota
	// Secret is a value that no message may show.
	Secret
	// Loose is a scalar that may be spelled in another type: '0' for 0, or 80 for "80".
	Loose
	// Tagged is a value under a YAML tag of another tool, such as !Ref. Text is that tag.
	Tagged
	// BareKey is a key that YAML reads as a boolean or a number.
	BareKey
)

// Node is a value of a document. Aliases share their Items, so a dialect that
// changes a node must copy it.
type Node struct {
	Key     string // of an object's member, as it is written
	Text    string // of a scalar, as it is written
	Items   []Node // a list's items, or an object's members
	Line    int    // of the value, from 1 at the start of the file
	KeyLine int    // of a member's key; 0 for other nodes
	Class   Class
	Marks   Marks
}

// Is reports whether the node is there and of the class.
func (n *Node) Is(class Class) bool { return n != nil && n.Class == class }

// Has reports whether the node has any of the marks.
func (n *Node) Has(marks Marks) bool { return n.Marks&marks != 0 }

// IsNull reports a null that is written, and not one that stands for what some tool works out.
func (n *Node) IsNull() bool { return n.Is(Null) && !n.Has(Unknown|Tagged) }

// IsScalar reports whether the node is a boolean, a number or a string.
func (n *Node) IsScalar() bool { return Bool <= n.Class && n.Class <= String }

// Members returns the members of an object, and nothing for nil and other nodes.
func (n *Node) Members() []Node {
	if !n.Is(Object) {
		return nil
	}
	return n.Items
}

// Member returns an object's first member with the key, or nil.
func (n *Node) Member(key string) *Node {
	for i := range n.Members() {
		if n.Items[i].Key == key {
			return &n.Items[i]
		}
	}
	return nil
}

// ByKey returns an object's members, for a caller that looks up many.
func (n *Node) ByKey() map[string]*Node {
	members := make(map[string]*Node, len(n.Members()))
	for i, member := range n.Members() {
		members[member.Key] = &n.Items[i]
	}
	return members
}

// MemberText returns the scalar at an object's key, or "".
func (n *Node) MemberText(key string) string {
	if member := n.Member(key); member != nil && member.IsScalar() {
		return member.Text
	}
	return ""
}

// Spelled returns a scalar as JSON spells it: yes is true, and 0x10 is 16.
func (n *Node) Spelled() string {
	if n.Class == String {
		return n.Text
	}
	return spell(n.Text)
}

// SpelledKey returns a member's key as kubectl puts it in a map.
func (n *Node) SpelledKey() string {
	if !n.Has(BareKey) {
		return n.Key
	}
	return spell(n.Key)
}

func spell(text string) string {
	if value, ok := ParseBool(text); ok {
		return strconv.FormatBool(value)
	}
	if whole, ok := ParseInt(text); ok {
		return strconv.FormatInt(whole, 10)
	}
	return text
}

// ParseBool reads a boolean of YAML 1.1, which is what kubectl reads.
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
