package document

import (
	"cmp"
	"fmt"
	"strings"

	"go.yaml.in/yaml/v3"
)

// receiver takes a document or a fault, and returns false to stop.
type receiver = func(Document, *Fault) bool

// unwrap gives the objects in a Kubernetes list, a Pulumi program or a response
// of Spot's API, and else the tree itself. apiVersion and kind are those that
// the list around it implies. It returns false when yield does.
func unwrap(root *yaml.Node, apiVersion, kind string, yield receiver) bool {
	d := Document{
		Root:       root,
		Line:       root.Line,
		APIVersion: cmp.Or(MemberText(root, "apiVersion"), apiVersion),
		Kind:       cmp.Or(MemberText(root, "kind"), kind),
		Name:       cmp.Or(MemberText(Member(root, "metadata"), "name"), MemberText(root, "name")),
		Namespace:  MemberText(Member(root, "metadata"), "namespace"),
	}
	itemKind, isList := strings.CutSuffix(d.Kind, "List")
	items, response := Member(root, "items"), Member(root, "response")
	switch {
	case d.Kind == "" && isPulumiProgram(root):
		return noDuplicates(yield, root, Member(root, "resources")) && resources(root, yield)
	case d.Kind == "":
		items = Member(response, "items")
	case !isList:
		items = nil
	}
	if items == nil || items.Kind != yaml.SequenceNode && items.Tag != nullTag {
		return yield(d, nil)
	}
	if !noDuplicates(yield, root, response) {
		return false
	}
	if itemKind == "" {
		d.APIVersion = ""
	}
	for _, item := range items.Content {
		if !unwrap(item, d.APIVersion, itemKind, yield) {
			return false
		}
	}
	return true
}

// noDuplicates reports the keys that a wrapper has twice. No decoder sees a
// wrapper, and the second key's documents would be lost.
func noDuplicates(yield receiver, wrappers ...*yaml.Node) bool {
	for _, wrapper := range wrappers {
		lines := map[string]int{}
		for key := range Members(wrapper) {
			if first := lines[key.Value]; first > 0 && !yield(Document{Line: key.Line}, &Fault{key.Value, Duplicate(first), key.Line}) {
				return false
			}
			lines[key.Value] = key.Line
		}
	}
	return true
}

// Duplicate words the fault of a key that stands on an earlier line too.
func Duplicate(line int) string { return fmt.Sprintf("duplicate key; it is on line %d too", line) }

func isPulumiProgram(root *yaml.Node) bool {
	for _, resource := range Members(Member(root, "resources")) {
		if strings.Contains(MemberText(resource, "type"), ":") {
			return true
		}
	}
	return Member(root, "runtime") != nil && Member(root, "name") != nil
}

func resources(program *yaml.Node, yield receiver) bool {
	for name, resource := range Members(Member(program, "resources")) {
		if !noDuplicates(yield, resource) {
			return false
		}
		d := Document{Root: Member(resource, "properties"), Line: name.Line, Name: name.Value, PulumiType: MemberText(resource, "type")}
		if d.PulumiType == "" || Member(resource, "get") != nil { // get reads a resource, and gives no inputs
			continue
		}
		if d.Root == nil || d.Root.Tag == nullTag {
			d.Root = &yaml.Node{Kind: yaml.MappingNode, Line: name.Line}
		}
		if !yield(d, nil) {
			return false
		}
	}
	return true
}
