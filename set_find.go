package nodespec

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"sync"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/decode"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/suggest"
)

// Reference names what a document refers to.
type Reference struct {
	// Group is the API group of a Kubernetes kind, without a version. It is "" for
	// a kind that is not Kubernetes's.
	Group string
	// Kind is a Kubernetes kind, whether it is modelled or not, or else a [Kind.Name].
	Kind string
	// Namespace is "" for an object that has none.
	Namespace string
	// Name is the object's name. "" stands for any name, in any namespace.
	Name string
}

func (r Reference) anyName() Reference { return Reference{Group: r.Group, Kind: r.Kind} }

func (o *Object) reference() Reference {
	if o.APIVersion == "" && o.Kind != nil {
		return Reference{groupOf(o.Kind.APIVersion), cmp.Or(o.Kind.KubernetesKind, o.Kind.Name), o.Namespace, o.Name}
	}
	return Reference{groupOf(o.APIVersion), cmp.Or(o.PulumiType, o.KubernetesKind), o.Namespace, o.Name}
}

// scope is a name within a file, within a folder, or with neither in the whole set.
type scope struct{ namespace, name, file, folder string }

// scopes returns where an object looks for a name, nearest first.
func (o *Object) scopes(to Reference) [3]scope {
	return [...]scope{{to.Namespace, to.Name, o.File, ""}, {to.Namespace, to.Name, "", path.Dir(o.File)}, {to.Namespace, to.Name, "", ""}}
}

// index finds objects by kind and then by scope. A kind is indexed when it is first asked for.
type index map[Reference]func() map[scope][]*Object

func newIndex(objects []*Object) index {
	byKind := index{}
	whole := filter(objects, func(o *Object) bool { return !o.Patch })
	for kind, members := range groupBy(whole, func(o *Object) Reference { return o.reference().anyName() }) {
		byKind[kind] = sync.OnceValue(func() map[scope][]*Object {
			byScope := map[scope][]*Object{}
			for _, o := range members {
				for _, to := range slices.Compact([]Reference{kind, o.reference()}) {
					for _, in := range o.scopes(to) {
						byScope[in] = append(byScope[in], o)
					}
				}
			}
			return byScope
		})
	}
	return byKind
}

// Find returns the objects that a reference from an object can mean: those in
// its file, else those in its folder, else all. With a nil from it returns all.
// It never returns a patch. Do not change the slice.
func (s *Set) Find(from *Object, to Reference) []*Object {
	ofKind := s.orEmpty().index()[to.anyName()]
	if ofKind == nil {
		return nil
	}
	if to.Name == "" {
		to = to.anyName()
	}
	if from == nil {
		return slices.Clip(ofKind()[scope{namespace: to.Namespace, name: to.Name}])
	}
	for _, in := range from.scopes(to) {
		if found := ofKind()[in]; found != nil {
			return slices.Clip(found)
		}
	}
	return nil
}

// Follow returns the object that a reference means, or nil if [Set.Find] finds
// none or several. If it finds none, though the set has others of that kind, there
// is a warning too. It stands at path, which is that of the name in from.
func (s *Set) Follow(from *Object, path string, to Reference) (*Object, Findings) {
	switch found := s.Find(from, to); {
	case to.Name == "" || len(found) > 1:
		return nil, nil
	case len(found) == 1:
		return found[0], nil
	}
	const most = 100 // so that many missing names cost linear time
	others := s.Find(from, to.anyName())
	var names []string
	for _, o := range others[:min(len(others), most)] {
		if o.Name == to.Name && (o.Namespace == "" || to.Namespace == "") {
			return nil, nil // the namespace may be given when the files are applied
		}
		if o.Name != to.Name {
			names = append(names, o.Name)
		}
	}
	if others == nil {
		return nil, nil
	}
	where := "among these files"
	if to.Namespace != "" {
		where += " in the namespace " + suggest.Quote(to.Namespace)
	}
	return nil, Findings{{Path: path, Code: code.MissingReference, Message: fmt.Sprintf(
		"no %s %s is named %s%s", to.Kind, where, suggest.Quote(to.Name), suggest.DidYouMean(to.Name, names))}}
}

var pulumiID = regexp.MustCompile(`^\$\{([^.}]+)(?:\.id)?\}$`)

// Link returns the resource whose id stands at a path, as ${cluster.id} does in
// a Pulumi program or a reference does in a Terraform plan, or nil.
func (o *Object) Link(path string) *Object {
	if o = rules.OrEmpty(o); o.planned != nil {
		return o.planned.link(o, path)
	}
	if o.PulumiType == "" || o.source == nil {
		return nil
	}
	locator := decode.Locator{Document: o.Document().parsed}
	n, _ := locator.Find(o.parse(path))
	if match := pulumiID.FindStringSubmatch(rules.OrEmpty(n).Text); match != nil {
		if named := o.source.byName()[match[1]]; len(named) == 1 {
			return named[0]
		}
	}
	return nil
}
