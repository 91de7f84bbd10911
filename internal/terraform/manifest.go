package terraform

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/nodespec/nodespec/internal/dialect"
	"github.com/nodespec/nodespec/internal/document"
)

// The resources that hold a Kubernetes object.
var (
	kubectlManifest       = &Resource{Type: "kubectl_manifest", Root: "yaml_body", Framework: true}
	kubernetesManifest    = &Resource{Type: "kubernetes_manifest", Root: "manifest", Framework: true}
	kustomizationResource = &Resource{Type: "kustomization_resource", Root: "manifest", Framework: true}

	manifests = []*Resource{kubectlManifest, kubernetesManifest, kustomizationResource}
)

// manifest reads a resource that holds a Kubernetes object. It returns the
// object's kind instead, if nobody wants that.
func (r *reader) manifest(c Change, e *entry) (_ []Change, otherKind string) {
	wanted := false
	for _, side := range []span{e.before, e.after} {
		if !side.startsWith('{') {
			continue
		}
		if c.resource == kubernetesManifest {
			side = firstObject(side.get("manifest"), side.get("object"))
		}
		kinds := []string{side.get("kind").String()}
		if kinds[0] == "" {
			kinds = kindsIn(side.get(c.resource.Root).String())
		}
		if wanted = wanted || kinds == nil || slices.ContainsFunc(kinds, r.WantsKind); kinds != nil {
			otherKind = kinds[0]
		}
	}
	if !wanted {
		return nil, cmp.Or(otherKind, c.Type)
	}
	if c.resource == kubernetesManifest {
		c.Before, c.After = r.kubernetesObject(e, e.before, span{}), r.kubernetesObject(e, e.after, e.unknown)
		if e.does("update") || c.Before.Root == nil {
			c.Before = r.running(e, c.Before, c.After)
		}
	} else {
		c.Before, c.After = r.body(c.resource, e, e.before, span{}), r.body(c.resource, e, e.after, e.unknown)
		c.noteDrift(e)
	}
	return []Change{c}, ""
}

// firstObject returns a, or b if a is no object.
func firstObject(a, b span) span {
	if a.startsWith('{') || !b.startsWith('{') {
		return a
	}
	return b
}

var kindValue = regexp.MustCompile(`\A["']?[ \t]*:[ \t]*["']?(\w*)`)

// kindsIn returns the value of each key "kind" in YAML or JSON, without the cost
// of parsing it. It is nil if one of them cannot be told in that way.
func kindsIn(text string) (kinds []string) {
	for _, rest, found := strings.Cut(text, "kind"); found; _, rest, found = strings.Cut(rest, "kind") {
		match := kindValue.FindStringSubmatch(rest)
		if match != nil && match[1] == "" {
			return nil
		} else if match != nil {
			kinds = append(kinds, strings.Clone(match[1]))
		}
	}
	return kinds
}

// kubernetesObject reads manifest, which is as the user wrote it. The attribute
// object has every field of the kind, most of them unknown.
func (r *reader) kubernetesObject(e *entry, side, unknown span) Version {
	root, fault := r.marked(e, side, unknown, "manifest")
	if root == nil {
		return Version{Fault: fault}
	}
	markAll(root, document.Loose) // the provider gives scalars their types only later
	if kind, version := member(root, "kind"), member(root, "apiVersion"); kind != nil && kind.Has(document.Unknown) || version != nil && version.Has(document.Unknown) {
		return unknownVersion(e.line)
	}
	return versionOf(root, e.line)
}

func versionOf(root *document.Node, line int) Version {
	doc := dialect.Plain(root, "", "")
	doc.Line, doc.NotKnown = line, NotKnown
	return Version{Document: doc}
}

// body reads a manifest that is a text. A plan always marks a yaml_body as sensitive, so the mark says nothing.
func (r *reader) body(resource *Resource, e *entry, side, unknown span) Version {
	var body, namespace, sensitive span
	side.pick(map[string]*span{resource.Root: &body, "override_namespace": &namespace, "sensitive_fields": &sensitive})
	switch {
	case unknown.isTrue() || unknown.get(resource.Root).isTrue():
		return unknownVersion(e.line)
	case !body.startsWith('"'):
		return Version{}
	}
	line := r.lineAt(body.at)
	doc, fault := dialect.Only([]byte(body.String()))
	if problem := bodyProblem(doc, fault); problem != "" {
		return Version{Fault: &document.Fault{Path: resource.Root, Message: problem, Line: line}}
	}
	doc.Root, doc.Line, doc.Namespace = new(onLine(*doc.Root, line)), e.line, cmp.Or(namespace.String(), doc.Namespace)
	doc.NotKnown = NotKnown
	r.rest.secrets().mark(doc.Root)
	for field := range sensitive.items() {
		n := doc.Root
		for name := range strings.SplitSeq(field.String(), ".") {
			n = n.Member(name)
		}
		if n != nil {
			markAll(n, document.Secret)
		}
	}
	return Version{Document: doc}
}

// bodyProblem words what [dialect.Only] gave, if that is not one document. A
// body stands on one line of the plan, so the message gives the line within it.
func bodyProblem(doc document.Document, fault *document.Fault) string {
	switch {
	case fault == nil && doc.Root == nil:
		return "there is no document"
	case fault == nil:
		return ""
	case doc.Root != nil:
		return fmt.Sprintf("a second document starts on its line %d, and the provider applies only the first; give each its own kubectl_manifest", fault.Line)
	}
	return fmt.Sprintf("on its line %d: %s", fault.Line, fault.Message)
}

func unknownVersion(line int) Version {
	return Version{Document: document.Document{Root: &document.Node{Marks: document.Unknown, Line: line}, Line: line, NotKnown: NotKnown}}
}

// onLine returns a copy of a tree that was written inside one line of the plan.
func onLine(n document.Node, line int) document.Node {
	n.Line, n.KeyLine, n.Items = line, min(n.KeyLine, 1)*line, slices.Clone(n.Items)
	for i := range n.Items {
		n.Items[i] = onLine(n.Items[i], line)
	}
	return n
}
