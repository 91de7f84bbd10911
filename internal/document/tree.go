package document

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"hash"
	"iter"
	"slices"
	"strconv"
)

// All gives the node and all below it, each before its items.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.each(yield) }
}

func (n *Node) each(yield func(*Node) bool) bool {
	more := n == nil || yield(n)
	for i := 0; n != nil && more && i < len(n.Items); i++ {
		more = n.Items[i].each(yield)
	}
	return more
}

// Holds reports whether the node, or one below it, has any of the marks.
func (n *Node) Holds(marks Marks) bool {
	return !n.each(func(inner *Node) bool { return !inner.Has(marks) })
}

// Clone returns a tree that may be changed: it shares no items, not even with itself.
func (n *Node) Clone() *Node {
	fresh := *n
	for inner := range fresh.All() {
		inner.Items = slices.Clone(inner.Items)
	}
	return &fresh
}

// Digest stands for a content.
type Digest [sha256.Size]byte

// Digest is equal for two trees that differ only in their spelling and in the order of their members.
func (n *Node) Digest() Digest {
	h := sha256.New()
	n.writeTo(h)
	return Digest(h.Sum(nil))
}

func (n *Node) writeTo(h hash.Hash) {
	if n == nil {
		return
	}
	text, items := n.Spelled(), n.Items
	switch n.Class {
	case Null:
		text = ""
	case Number:
		if _, whole := ParseInt(text); !whole {
			number, _ := ParseNumber(text)
			text = strconv.FormatFloat(number, 'g', -1, 64)
		}
	case Object:
		items = slices.Clone(items)
		slices.SortStableFunc(items, func(a, b Node) int { return cmp.Compare(a.SpelledKey(), b.SpelledKey()) })
	}
	fmt.Fprintf(h, "%d %q %d;", n.Class, text, len(items))
	for i := range items {
		fmt.Fprintf(h, "%q", items[i].SpelledKey())
		items[i].writeTo(h)
	}
}

// Same reports whether two trees surely say the same. One with another tool's
// tag does not, nor one with an unknown value that has no expression.
func Same(a, b *Node) bool {
	told := func(n *Node) bool { return !n.Has(Tagged) && (!n.Has(Unknown) || n.Text != "") }
	return a.each(told) && b.each(told) && a.Digest() == b.Digest()
}

// Holder keeps a document inside a public type, where only this module's packages can get at it.
// It holds a pointer, so that the type can be compared.
type Holder struct{ document *Document }

// Hold returns a holder of a document.
func Hold(d Document) Holder { return Holder{&d} }

func (h Holder) held() Document {
	if h.document == nil {
		return Document{}
	}
	return *h.document
}

// Of returns the document of a value that embeds a Holder, such as a nodespec.Document.
func Of(holder interface{ held() Document }) Document { return holder.held() }
