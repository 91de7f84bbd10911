package nodespec

import (
	"encoding/json"
	"fmt"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/convert"
	"github.com/nodespec/nodespec/internal/jsonschema"
	"github.com/nodespec/nodespec/internal/judge"
	"github.com/nodespec/nodespec/internal/layers"
	"github.com/nodespec/nodespec/internal/live"
	"github.com/nodespec/nodespec/internal/plan"
)

// System is what one package brings to a [Set]: its kinds, and its rules between
// documents. Nothing registers itself. Give a [Reader] the systems that you want.
type System struct {
	// Kinds are the kinds of document that the system models, each made by [KindOf].
	Kinds []Kind
	// Rules are its rules between documents.
	Rules []Rule
	// Related is true of the Kubernetes kinds that have no namespace and shape nodes, also where no
	// kind models them. A plan's manifests and templates are then searched for them. It may be nil.
	Related func(kubernetesKind string) bool
}

// Kind says how the documents of one model are recognised. Each version of a
// Kubernetes kind is a Kind of its own, and they share a name.
type Kind struct {
	// Name is the kind's name in this project, such as "karpenter-nodepool".
	Name string
	// APIVersion and KubernetesKind are those of a Kubernetes object, or "".
	APIVersion, KubernetesKind string
	// SameVersions are further apiVersions that have the same fields.
	SameVersions []string
	// Retired holds the advice for each apiVersion that is no longer modelled.
	Retired map[string]string
	// ClusterScoped is set if the server ignores the object's namespace.
	ClusterScoped bool
	// PulumiType is the short type of a Pulumi resource, such as "spotinst:aws:Ocean", or "".
	PulumiType string
	// TerraformType is the resource that holds the kind in a plan, or "". In one that this module does not
	// know, an attribute is the snake_case of its field, and an object is a block. A Kubernetes kind needs none.
	TerraformType string
	// Evidence marks a document that does not name its kind, among unrelated files.
	// It must have all the top-level fields of one of these lists.
	Evidence [][]string
	// Parent is the name of the kind that it belongs to, or "". A document that fits several
	// kinds has the only one that stands beside it, or whose parent does.
	Parent string
	// Secondary is set for a kind that only serves another, as a node class
	// serves a pool. [Set.Main] passes over it.
	Secondary bool

	model *judge.Model
	typed typed
}

// Hooks are what a kind does besides the verbs of its [Model], or in their place. Each may be nil.
type Hooks[T any] struct {
	// ValidateUpdate stands in for the method, as that of an older release does. It gets a nil old for a new object.
	ValidateUpdate func(value, old *T) field.ErrorList
	// Lint stands in for the method.
	Lint func(value *T) []Warning
	// Timeline serves [Object.Timeline].
	Timeline func(value *T, options TimelineOptions) ([]Track, error)
	// Conversions serve [Object.Convert], by the name of their target. Each gives JSON documents.
	Conversions map[string]func(value *T) ([]json.RawMessage, []Warning, error)
	// FromVersion converts a valid document of the kind's other version, whose package cannot import this one.
	FromVersion func(other Document) (*T, []Warning, error)
}

// KindOf joins a kind to its model T.
func KindOf[T any, M Model[T]](kind Kind, hooks Hooks[T]) Kind {
	if hooks.ValidateUpdate == nil {
		hooks.ValidateUpdate = func(value, old *T) field.ErrorList { return M(value).ValidateUpdate(old) }
	}
	if hooks.Lint == nil {
		hooks.Lint = func(value *T) []Warning { return M(value).Lint() }
	}
	v := verbs[T, M]{hooks}
	kind.model, kind.typed = judge.ModelOf(v.ValidateUpdate, v.Lint, v.Diff), v
	return kind
}

// typed is what needs a kind's Go type.
type typed interface {
	merge(sources []layers.Source, options layers.FileOptions) ([]byte, layers.Outcome)
	update(old, updated *Object) (live.Update, error)
	timeline(o *Object, options TimelineOptions) ([]Track, error)
	targets(o *Object) []string
	convert(o *Object, options ConvertOptions) ([]json.RawMessage, []Warning, error)
	fromVersion() convert.Func[Document]
}

type verbs[T any, M Model[T]] struct{ Hooks[T] }

func (verbs[T, M]) Diff(value, old *T) []Change { return M(value).Diff(old) }

// String returns the name, and the apiVersion if there is one.
func (k Kind) String() string {
	if k.APIVersion == "" {
		return k.Name
	}
	return k.Name + " of " + k.APIVersion
}

// is reports whether two kinds are the same, also if two readers hold them.
func (k *Kind) is(other *Kind) bool {
	return k != nil && other != nil && k.Name == other.Name && k.APIVersion == other.APIVersion
}

// Schema returns a JSON Schema (draft 7) for documents of T, for editors. It
// holds the fields, types, enums and ranges, but no rule across fields: it
// accepts more than Validate does.
func Schema[T any]() ([]byte, error) { return json.Marshal(jsonschema.Of(plan.For[T](), false)) }

// LayerSchema is [Schema] for the partial documents that [DecodeLayer] reads.
func LayerSchema[T any]() ([]byte, error) { return json.Marshal(jsonschema.Of(plan.For[T](), true)) }

// Schema is [Schema] for the kind's type.
func (k Kind) Schema() ([]byte, error) { return k.schema(false) }

// LayerSchema is [LayerSchema] for the kind's type.
func (k Kind) LayerSchema() ([]byte, error) { return k.schema(true) }

func (k Kind) schema(layer bool) ([]byte, error) {
	if k.model == nil {
		return nil, fmt.Errorf("the kind %q has no model; make it with KindOf", k.Name)
	}
	return json.Marshal(jsonschema.Of(k.model.Type, layer))
}
