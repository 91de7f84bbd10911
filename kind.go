package nodespec

import (
	"errors"
	"fmt"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/decode"
	"github.com/nodespec/nodespec/internal/live"
	"github.com/nodespec/nodespec/internal/plan"
)

// System is what one package brings to a [Set]: its kinds, and its rules between
// documents. Nothing registers itself. Give a [Reader] the systems that you want.
type System struct {
	// Kinds are the kinds of document that the system models.
	Kinds []Kind
	// Check returns what is wrong or doubtful between the documents of a set. A
	// finding without a code is an error. The set fills in the lines. It may be nil.
	Check func(set *Set) map[*Object]Findings
	// Diff amends the differences between two sets, or adds to them. It also gets
	// one without changes for each document that no kind models and that differs;
	// if it gives that one no change or warning, it counts as skipped. It may be nil.
	Diff func(old, updated *Set, found []Difference) []Difference
}

// Kind says how the documents of one model are recognised. Each version of a
// Kubernetes kind is a Kind of its own, and they share a name.
type Kind struct {
	// Name is the kind's name in this project, such as "karpenter-nodepool".
	Name string
	// APIVersion and KubernetesKind are those of a Kubernetes object, or "".
	APIVersion, KubernetesKind string
	// PulumiType is the short type of a Pulumi resource, such as "spotinst:aws:Ocean", or "".
	PulumiType string
	// Terraform is the resource that holds the kind in a plan, or nil. A Kubernetes
	// kind needs none: it is found in kubectl_manifest and kubernetes_manifest.
	Terraform TerraformResource
	// Evidence marks a document that does not name its kind, among unrelated files.
	// It must have all the top-level fields of one of these lists.
	Evidence [][]string
	// Retired holds the advice for each apiVersion that is no longer modelled.
	Retired map[string]string
	// Secondary is set for a kind that only serves another, as a node class
	// serves a pool. [Set.Main] passes over it.
	Secondary bool
	// Verbs joins the kind to its Go type.
	Verbs Verbs
}

// String returns the name, and the apiVersion if there is one.
func (k Kind) String() string {
	if k.APIVersion == "" {
		return k.Name
	}
	return k.Name + " of " + k.APIVersion
}

// Schema is [Schema] for the kind's type.
func (k Kind) Schema() ([]byte, error) { return k.schema(false) }

// LayerSchema is [LayerSchema] for the kind's type.
func (k Kind) LayerSchema() ([]byte, error) { return k.schema(true) }

func (k Kind) schema(layer bool) ([]byte, error) {
	if k.Verbs == nil {
		return nil, fmt.Errorf("the kind %q has no verbs; make them with VerbsOf", k.Name)
	}
	return k.Verbs.schema(layer)
}

// is reports whether two kinds are the same, also if two readers hold them.
func (k *Kind) is(other *Kind) bool { return k.Name == other.Name && k.APIVersion == other.APIVersion }

// Verbs is a [Model] with its Go type hidden, so that all kinds fit in one list.
// [VerbsOf] and [VerbsWith] make one. Each any below is a pointer to the model.
type Verbs interface {
	plan() *plan.Type
	countFields(doc Document) (known, unknown int)
	decode(doc Document) (any, error)
	decodeKnown(doc Document) (any, Findings)
	check(doc Document, old any, how checking) checked
	diff(old, updated any) []Change
	merge(layers []*Object, guards []guardRule, options MergeOptions) (Merged, error)
	update(old, updated *Object) (live.Update, error)
	schema(layer bool) ([]byte, error)
}

// VerbsOf returns the verbs of the model T.
func VerbsOf[T any, M Model[T]]() Verbs { return VerbsWith[T, M](VerbFuncs[T]{}) }

// VerbFuncs stand in for methods of a [Model], as those of an older release do.
// Where one is nil, the model's own method serves.
type VerbFuncs[T any] struct {
	// ValidateUpdate gets a nil old for a new object.
	ValidateUpdate func(value, old *T) field.ErrorList
	// Lint returns the warnings.
	Lint func(value *T) []Warning
	// Diff returns the changes from old to value.
	Diff func(value, old *T) []Change
}

// VerbsWith is [VerbsOf] with some of the model's methods replaced.
func VerbsWith[T any, M Model[T]](funcs VerbFuncs[T]) Verbs {
	if funcs.ValidateUpdate == nil {
		funcs.ValidateUpdate = func(value, old *T) field.ErrorList { return M(value).ValidateUpdate(old) }
	}
	if funcs.Lint == nil {
		funcs.Lint = func(value *T) []Warning { return M(value).Lint() }
	}
	if funcs.Diff == nil {
		funcs.Diff = func(value, old *T) []Change { return M(value).Diff(old) }
	}
	return &verbs[T, M]{funcs}
}

type verbs[T any, M Model[T]] struct{ VerbFuncs[T] }

// checking is how a document is checked.
type checking struct {
	partial bool
}

// checked is the outcome for one document alone.
type checked struct {
	report         Report
	extra          bool          // it has an unknown field, allowed or not
	holes, secrets decode.Places // where a value is not known, and where it must not be shown
	value          any           // nil unless the document is valid and no patch
}

func (verbs[T, M]) plan() *plan.Type { return plan.For[T]() }

func (verbs[T, M]) countFields(doc Document) (known, unknown int) { return CountFields[T](doc) }

func (verbs[T, M]) decode(doc Document) (any, error) { return Decode[T](doc) }

func (v verbs[T, M]) check(doc Document, old any, how checking) checked {
	stored, _ := old.(*T)
	value, report, decoded := checkDocument(doc.parsed, decode.Options{}, func(value *T) (field.ErrorList, []Warning) {
		errs, warnings := v.ValidateUpdate(value, stored), v.Lint(value)
		if how.partial {
			return aboutPatch(v.plan(), doc, errs, warnings)
		}
		return errs, warnings
	})
	extra := decoded.Extra != nil || hasUnknownField(decoded)
	if !report.Valid() || how.partial {
		return checked{report: report, extra: extra, holes: decoded.Holes, secrets: decoded.Secrets}
	}
	return checked{report: report, extra: extra, value: value, holes: decoded.Holes, secrets: decoded.Secrets}
}

func (v verbs[T, M]) diff(old, updated any) []Change { return v.Diff(updated.(*T), old.(*T)) }

func (v verbs[T, M]) merge(objects []*Object, guards []guardRule, options MergeOptions) (Merged, error) {
	layers, err := decodeLayers[T](objects)
	if err != nil {
		return Merged{}, err
	}
	value, origins, err := resolveFiles(layers, guards)
	if err = errors.Join(err, unjudged(value, objects, guards)); err != nil {
		return Merged{}, err
	}
	if options.Defaults {
		M(value).Default()
	}
	data, unknown, err := v.write(value, objects, options)
	if err != nil {
		return Merged{}, err
	}
	findings := blame(objects, origins, unplaced(v.ValidateUpdate(value, nil), append(v.Lint(value), origins.Warnings()...)))
	return Merged{Document: data, Origins: origins, Findings: append(unknown, findings...)}, nil
}

func (verbs[T, M]) schema(layer bool) ([]byte, error) {
	if layer {
		return LayerSchema[T]()
	}
	return Schema[T]()
}
