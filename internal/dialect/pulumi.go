package dialect

import (
	"slices"
	"strings"

	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/suggest"
)

func isPulumiProgram(root *document.Node) bool {
	typed := func(resource document.Node) bool { return strings.Contains(resource.MemberText("type"), ":") }
	return slices.ContainsFunc(root.Member("resources").Members(), typed) || root.Member("runtime") != nil && root.Member("name") != nil
}

// pulumiResources gives the properties of each resource of a program.
func pulumiResources(program *document.Node, yield receiver) bool {
	if !noDuplicates(yield, program, program.Member("resources")) {
		return false
	}
	for _, resource := range program.Member("resources").Members() {
		if !noDuplicates(yield, &resource) {
			return false
		}
		d := document.Document{
			Written: resource.Member("properties"), Line: resource.KeyLine, Name: resource.Key,
			PulumiType: resource.MemberText("type"), NotKnown: "the value is not known until Pulumi runs",
		}
		if d.PulumiType == "" || resource.Member("get") != nil { // get reads a resource, and gives no inputs
			continue
		}
		if d.Written == nil || d.Written.Class == document.Null {
			d.Written = &document.Node{Class: document.Object, Line: d.Line}
		}
		if d.Root = new(fromPulumi(*d.Written)); !yield(d, nil) {
			return false
		}
	}
	return true
}

// fromPulumi returns the plain form of a value. What Pulumi works out when it
// runs, a ${…} or an fn:: call, becomes an unknown string that holds the expression.
func fromPulumi(n document.Node) document.Node {
	n.Marks = n.Marks&^document.BareKey | document.Loose
	switch {
	case n.Has(document.Tagged):
	case len(n.Members()) == 1 && strings.HasPrefix(strings.ToLower(n.Items[0].Key), "fn::"):
		call, _ := document.AppendJSON(nil, &n) // one that JSON cannot hold stays without an expression
		n.Class, n.Items, n.Text, n.Marks = document.String, nil, string(call), n.Marks|document.Unknown
		if suggest.IsSecret(n.Text) {
			n.Marks |= document.Secret
		}
	case strings.Contains(strings.ReplaceAll(n.Text, "$$", ""), "${"):
		n.Marks |= document.Unknown
	default:
		n.Text, n.Items = strings.ReplaceAll(n.Text, "$${", "${"), slices.Clone(n.Items)
		for i, item := range n.Items {
			item.Key = strings.ReplaceAll(item.Key, "$${", "${")
			n.Items[i] = fromPulumi(item)
		}
	}
	return n
}
