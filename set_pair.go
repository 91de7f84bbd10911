package nodespec

import (
	"cmp"
	"fmt"
	"path"

	"github.com/nodespec/nodespec/internal/suggest"
)

// pairing finds the old version of each document of a set.
type pairing struct {
	earlier map[*Object]*Object
	// shared lets one old document stand behind several new ones, as the live
	// pool does behind its copies in several folders.
	shared bool
}

// pairKeys tell documents apart. Each is used only among those that the ones
// before it leave together.
var pairKeys = []func(*Object) string{
	(*Object).identity,
	func(o *Object) string { return path.Dir(o.source.relative()) },
	func(o *Object) string { return o.source.relative() },
}

// identity is a document's kind and name. One without a name goes by its file's,
// and a patch by its file's path too, since its name is its base's.
func (o *Object) identity() string {
	to := o.reference()
	if o.Address != "" && o.APIVersion == "" {
		to.Name = o.Address + "/" + o.planned.Key
	}
	if to.Name == "" {
		to.Name = "/" + path.Base(o.File)
	}
	if o.Patch {
		to.Name += "/" + o.source.relative()
	}
	return to.Group + "/" + to.Kind + "/" + to.Namespace + "/" + to.Name
}

func (p pairing) pair(old, updated *Set) error {
	before, _ := old.Main()
	after, _ := updated.Main()
	// If each side is about one document, the two are a pair whatever their names.
	alone := before != nil && after != nil && before.Kind.Secondary == after.Kind.Secondary &&
		!before.Patch && !after.Patch && (!p.shared || len(updated.sources) == 1)
	if alone {
		p.earlier[after] = before
	}
	rest := func(o *Object) bool { return (o.Kind != nil || o.foreign()) && (!alone || o != before && o != after) }
	return p.refine(filter(old.objects, rest), filter(updated.objects, rest), pairKeys)
}

func (p pairing) refine(old, updated []*Object, keys []func(*Object) string) error {
	first := len(keys) == len(pairKeys)
	switch {
	case len(old) == 0 || len(updated) == 0:
		return nil
	case !first && len(old) == 1 && (len(updated) == 1 || p.shared):
		for _, o := range updated {
			p.pairUp(old[0], o)
		}
		return nil
	case len(keys) == 0:
		return p.inOrder(old, updated)
	}
	olds, updateds := groupBy(old, keys[0]), groupBy(updated, keys[0])
	for _, o := range updated {
		key := keys[0](o)
		if err := p.refine(olds[key], updateds[key], keys[1:]); err != nil {
			return err
		}
		delete(updateds, key)
	}
	return nil
}

// pairUp leaves apart a document that we model and one that we do not.
func (p pairing) pairUp(old, updated *Object) {
	if (old.Kind == nil) == (updated.Kind == nil) {
		p.earlier[updated] = old
	}
}

// inOrder pairs the documents of one name in one file, if each side has as many.
func (p pairing) inOrder(old, updated []*Object) error {
	if len(old) == len(updated) {
		for i := range old {
			p.pairUp(old[i], updated[i])
		}
		return nil
	}
	second := old[len(old)-1]
	if len(updated) > len(old) {
		second = updated[len(updated)-1]
	}
	if second.Kind == nil {
		return nil
	}
	return &FileError{second.File, fmt.Errorf("two documents of the kind %s have the name %s, so they cannot be paired", second.Kind.Name, suggest.Quote(second.Name))}
}

func groupBy[K comparable](objects []*Object, key func(*Object) K) map[K][]*Object {
	groups := map[K][]*Object{}
	for _, o := range objects {
		k := key(o)
		groups[k] = append(groups[k], o)
	}
	return groups
}

// kindName is the name of a modelled kind, or else what the document calls its own.
func (o *Object) kindName() string {
	if o.Kind != nil {
		return o.Kind.Name
	}
	return cmp.Or(o.PulumiType, o.KubernetesKind)
}
