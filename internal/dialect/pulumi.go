package dialect

import (
	"cmp"
	"regexp"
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
	variables := variablesOf(program)
	for _, resource := range program.Member("resources").Members() {
		if !noDuplicates(yield, &resource) {
			return false
		}
		d := document.Document{
			Written: resource.Member("properties"), Line: resource.KeyLine, Name: resource.Key,
			PulumiType: resource.MemberText("type"), NotKnown: "the value is not known until Pulumi runs",
			Program: program, Resource: &resource,
		}
		if d.PulumiType == "" || resource.Member("get") != nil { // get reads a resource, and gives no inputs
			continue
		}
		if d.Written == nil || d.Written.Class == document.Null {
			d.Written = &document.Node{Class: document.Object, Line: d.Line}
		}
		if d.Root = new(variables.plainForm(*d.Written)); !yield(asObject(d), nil) {
			return false
		}
	}
	return true
}

// asObject returns a custom resource of the Kubernetes provider as the object that it is, and any other as it came.
func asObject(d document.Document) document.Document {
	token := strings.Split(d.PulumiType, ":")
	if len(token) != 3 || token[0] != "kubernetes" || !strings.Contains(token[1], ".") || strings.HasPrefix(token[1], "helm.sh/") || !d.Root.Is(document.Object) {
		return d
	}
	var members []document.Node
	for _, member := range d.Root.Members() {
		if (member.Key == "others" || member.Key == "otherFields") && member.Is(document.Object) {
			members = append(members, member.Items...)
		} else {
			members = append(members, member)
		}
	}
	d.Root.Items = members
	object := Plain(d.Root, token[1], token[2])
	d.APIVersion, d.Kind, d.Namespace, d.Name = object.APIVersion, object.Kind, object.Namespace, cmp.Or(object.Name, d.Name)
	return d
}

var idOfResource = regexp.MustCompile(`^\$\{([^.}]+)(?:\.id)?\}$`)

// ResourceOfID returns the name in ${name} or ${name.id}, and "" for any other text.
func ResourceOfID(expression string) string {
	if match := idOfResource.FindStringSubmatch(expression); match != nil {
		return match[1]
	}
	return ""
}

// plainForm returns the plain form of a value. What Pulumi works out when it runs, an fn:: call
// or a ${…} that is no plain variable, becomes an unknown string that holds the expression.
func (v *variables) plainForm(n document.Node) document.Node {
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
		if filled, known := v.fill(n); known {
			return filled
		}
		n.Marks |= document.Unknown
	default:
		n.Text, n.Items = strings.ReplaceAll(n.Text, "$${", "${"), slices.Clone(n.Items)
		for i, item := range n.Items {
			item.Key = strings.ReplaceAll(item.Key, "$${", "${")
			n.Items[i] = v.plainForm(item)
		}
	}
	return n
}
