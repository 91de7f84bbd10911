package document

import (
	"cmp"
	"strings"

	"go.yaml.in/yaml/v3"
)

// unwrap gives the objects in a Kubernetes list, a Pulumi program or a response
// of Spot's API, and else the tree itself. apiVersion and kind are those that
// the list around it implies. It returns false when yield does.
func unwrap(root *yaml.Node, apiVersion, kind string, yield func(Document) bool) bool {
	d := Document{
		Root:       root,
		Line:       root.Line,
		APIVersion: cmp.Or(MemberText(root, "apiVersion"), apiVersion),
		Kind:       cmp.Or(MemberText(root, "kind"), kind),
		Name:       cmp.Or(MemberText(Member(root, "metadata"), "name"), MemberText(root, "name")),
		Namespace:  MemberText(Member(root, "metadata"), "namespace"),
	}
	itemKind, isList := strings.CutSuffix(d.Kind, "List")
	items := Member(root, "items")
	switch {
	case d.Kind == "" && isPulumiProgram(root):
		return resources(root, yield)
	case d.Kind == "":
		items = Member(Member(root, "response"), "items")
	case !isList:
		items = nil
	}
	if items == nil || items.Kind != yaml.SequenceNode && items.Tag != nullTag {
		return yield(d)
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

func isPulumiProgram(root *yaml.Node) bool {
	for _, resource := range Members(Member(root, "resources")) {
		if strings.Contains(MemberText(resource, "type"), ":") {
			return true
		}
	}
	return Member(root, "runtime") != nil && Member(root, "name") != nil
}

func resources(program *yaml.Node, yield func(Document) bool) bool {
	for name, resource := range Members(Member(program, "resources")) {
		d := Document{Root: Member(resource, "properties"), Line: name.Line, Name: name.Value, PulumiType: MemberText(resource, "type")}
		if d.PulumiType == "" || Member(resource, "get") != nil { // get reads a resource, and gives no inputs
			continue
		}
		if d.Root == nil || d.Root.Tag == nullTag {
			d.Root = &yaml.Node{Kind: yaml.MappingNode, Line: name.Line}
		}
		if !yield(d) {
			return false
		}
	}
	return true
}
