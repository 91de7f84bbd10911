package terraform

import "github.com/nodespec/nodespec/internal/document"

// mark puts a mark on each node that is true in the mirror, which is one of
// after_unknown, before_sensitive and after_sensitive. An unknown member is
// missing from its object, and is added.
func mark(n, mirror *document.Node, marks document.Marks) {
	switch {
	case mirror.Is(document.Bool) && mirror.Text == "true" && marks == document.Unknown:
		n.Class, n.Text, n.Items, n.Marks = document.Null, "", nil, n.Marks|marks
	case mirror.Is(document.Bool) && mirror.Text == "true":
		markAll(n, marks)
	case mirror.Is(document.List) && n.Is(document.List):
		for i := range min(len(n.Items), len(mirror.Items)) {
			mark(&n.Items[i], &mirror.Items[i], marks)
		}
	case mirror.Is(document.Object) && n.Is(document.Object) && len(mirror.Items) > 0:
		markMembers(n, mirror, marks)
	case marks == document.Unknown && n.Class == document.Null && holdsTrue(mirror):
		n.Marks |= marks
	}
}

func markMembers(n, mirror *document.Node, marks document.Marks) {
	positions := make(map[string]int, len(n.Items))
	for i := range n.Items {
		positions[n.Items[i].Key] = i
	}
	for i := range mirror.Items {
		inner := &mirror.Items[i]
		if at, ok := positions[inner.Key]; ok {
			mark(&n.Items[at], inner, marks)
		} else if marks == document.Unknown && holdsTrue(inner) {
			n.Items = append(n.Items, document.Node{Key: inner.Key, Line: n.Line, KeyLine: n.Line, Marks: marks})
		}
	}
}

func holdsTrue(mirror *document.Node) bool {
	for i := 0; mirror != nil && i < len(mirror.Items); i++ {
		if holdsTrue(&mirror.Items[i]) {
			return true
		}
	}
	return mirror.Is(document.Bool) && mirror.Text == "true"
}

func markAll(n *document.Node, marks document.Marks) {
	n.Marks |= marks
	for i := range n.Items {
		markAll(&n.Items[i], marks)
	}
}

func absent(n *document.Node) bool {
	return n == nil || n.Class == document.Null && !n.Has(document.Unknown)
}

// member returns an object's member, and nil for one that is null. What is unknown has only unknown members.
func member(n *document.Node, name string) *document.Node {
	if n != nil && n.Has(document.Unknown) {
		return n
	}
	if n = n.Member(name); absent(n) {
		return nil
	}
	return n
}

// item is member for a list.
func item(n *document.Node, position int) *document.Node {
	if n != nil && n.Has(document.Unknown) {
		return n
	}
	if !n.Is(document.List) || position >= len(n.Items) || absent(&n.Items[position]) {
		return nil
	}
	return &n.Items[position]
}

// items returns a list's items. Any other value stands for itself.
func items(n *document.Node) (all []*document.Node) {
	if n != nil && n.Class != document.List {
		return []*document.Node{n}
	}
	for i := 0; n != nil && i < len(n.Items); i++ {
		all = append(all, &n.Items[i])
	}
	return all
}
