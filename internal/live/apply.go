package live

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/result"
)

// ForeignForApply is ForApply for a Kubernetes object of which we have no type.
func ForeignForApply(n *node) ([]byte, error) {
	type object struct {
		Metadata metav1.ObjectMeta `json:"metadata"`
		Status   any               `json:"status" nodespec:"server"`
	}
	return document.AppendJSON(nil, new(withoutServer(plan.For[object](), *n)))
}

// ForApply returns the tree of a value as the body of a server-side apply. said holds
// the value's changes from an empty one. An annotation that is none of them is a
// tool's own note, and is left out with what the server owns.
func ForApply[T any](n *node, value *T, said []result.Change) ([]byte, error) {
	t := plan.For[T]()
	filled, err := treeOf(diff.Defaulted(value))
	if err != nil {
		return nil, err
	}
	body := withoutServer(t, *n)
	for _, key := range []string{"kind", "apiVersion"} {
		if implied := filled.Member(key); implied != nil && body.Member(key) == nil {
			body.Items = slices.Insert(body.Items, 0, *implied)
		}
	}
	if metadata := body.Member("metadata"); metadata.Member("annotations").Is(document.Object) {
		annotations, users := metadata.Member("annotations"), placesOf(t, pathsOf(said)).at("metadata").at("annotations")
		annotations.Items = slices.DeleteFunc(annotations.Items, func(entry node) bool { return users.at(entry.SpelledKey()) == nil })
		metadata.Items = slices.DeleteFunc(metadata.Items, func(m node) bool { return m.Key == "annotations" && len(m.Items) == 0 })
	}
	return document.AppendJSON(nil, &body)
}

// withoutServer returns a copy of a tree without the fields that a server owns.
func withoutServer(t *plan.Type, n node) node {
	if t = t.Deref(); !hasMembers(t) || n.Class != document.Object {
		return n
	}
	members := n.Items
	n.Items = nil
	for _, m := range members {
		if inner, f := member(t, m.SpelledKey()); inner == nil {
			n.Items = append(n.Items, m)
		} else if !f.Server {
			n.Items = append(n.Items, withoutServer(inner, m))
		}
	}
	return n
}

func pathsOf(changes []result.Change) []string {
	paths := make([]string, len(changes))
	for i, c := range changes {
		paths[i] = c.Path
	}
	return paths
}
