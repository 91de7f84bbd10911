package document

import "slices"

// Without returns a copy of the document that has no member of this key, at any depth.
func (d Document) Without(key string) Document {
	d.Root = new(without(*d.Root, key))
	return d
}

func without(n Node, key string) Node {
	n.Items = slices.DeleteFunc(slices.Clone(n.Items), func(item Node) bool { return item.Key == key })
	for i, item := range n.Items {
		n.Items[i] = without(item, key)
	}
	return n
}
