package snapshot

import (
	"io"
	"maps"

	"k8s.io/apimachinery/pkg/types"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/suggest"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/scheduling/fit/internal/dump"
)

// MaxBytes is the size of the largest dump that is read: 1 GiB.
const MaxBytes = document.MaxStreamBytes

// Read returns the snapshot of a dump, as [Builder.Read] and [Builder.Build] do.
func Read(r io.Reader) (*Cluster, error) {
	var b Builder
	if err := b.Read(r); err != nil {
		return nil, err
	}
	return b.Build()
}

// Read adds the objects of a dump: what [Command] prints, as JSON or YAML, in Lists or
// one after another. It holds few at a time, and passes over the kinds and fields that
// it does not know. A dump that is truncated, or has none of its kinds, is an error. One dump may
// come in several parts, but a pool that the builder has already is the sign of a second dump, and an error too.
// The error is a [nodespec.Findings], and shows no pod's environment or annotations.
func (b *Builder) Read(r io.Reader) error {
	earlier := Builder{pools: maps.Clone(b.pools)}
	for object, err := range dump.Objects(r) {
		if err != nil {
			return err
		}
		if pool, ok := object.Object.(*karpenter.NodePool); ok && earlier.HasPool(pool.Name) {
			return nodespec.Findings{{Line: object.Line, Message: "another dump has the pool " + suggest.Quote(pool.Name) + " too; give one"}}
		}
		if err := b.Add(object.Object); err != nil {
			return nodespec.Findings{{Line: object.Line, Message: err.Error()}}
		}
	}
	return nil
}

// HasPool reports whether a NodePool of this name has been added. A nil builder has none.
func (b *Builder) HasPool(name string) bool {
	return b != nil && b.pools[types.NamespacedName{Name: name}] != nil
}

// IsDump reports whether a file holds a Node, a NodeClaim or a Pod with a status,
// which only a cluster can have written. It reads no further than the first.
func IsDump(r io.Reader) bool {
	for doc, fault := range document.Stream(r) {
		if fault == nil && (dump.IsNode(doc.APIVersion, doc.Kind) || dump.IsLivePod(doc)) {
			return true
		}
	}
	return false
}

// Clone returns a builder with the same objects, to which others can be added apart. That of nil is empty.
func (b *Builder) Clone() *Builder {
	if b == nil {
		return new(Builder)
	}
	return &Builder{
		pools: maps.Clone(b.pools), classes: maps.Clone(b.classes), nodeClaims: maps.Clone(b.nodeClaims), nodes: maps.Clone(b.nodes),
		pods: maps.Clone(b.pods), daemonSets: maps.Clone(b.daemonSets), budgets: maps.Clone(b.budgets), namespaces: maps.Clone(b.namespaces),
		volumeClaims: maps.Clone(b.volumeClaims), volumes: maps.Clone(b.volumes), storageClasses: maps.Clone(b.storageClasses),
	}
}
