package nodespec

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/nodespec/nodespec/internal/decode"
	"github.com/nodespec/nodespec/internal/dialect"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/live"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/suggest"
)

// Live is a stored object that can be edited without loss. It remembers the
// fields that T lacks, as those of a newer release, and how each value was
// spelled. Change or replace Value, and then ask for what to send. All that it
// writes holds the object's secrets.
type Live[T any] struct {
	// Value is the object, with any overrides merged in.
	Value *T
	// Stored is the object as it was read, for ValidateUpdate and Diff. It shares no
	// memory with Value.
	Stored *T
	// Warnings has one with the code "unknown-field" for each field that T lacks,
	// and those of [Origins.Warnings] about the overrides.
	Warnings Findings

	trees []*document.Node // of the stored object, and then of each override
}

// DecodeLive is [Decode] with unknown fields allowed: it is the way to read what an
// API server sends, which may be of a newer release. It lays any overrides over the
// object as [Resolve] does, and their unknown fields with them. It does not validate.
func DecodeLive[T any, S Source](stored S, overrides ...S) (*Live[T], error) {
	l := &Live[T]{}
	var layers []Layer[T]
	for i, source := range append([]S{stored}, overrides...) {
		doc, findings := open(source, i > 0)
		if findings != nil {
			return nil, findings
		} else if doc.Root == nil {
			continue
		}
		value := new(T)
		decoded := decode.Into(value, doc, decode.Options{Layer: i > 0, AllowExtra: true})
		if decoded.Faults != nil {
			return nil, findingsOf(decoded.Faults...)
		}
		layers = append(layers, Layer[T]{Name: strconv.Itoa(i), Set: value, Unset: decoded.Unset})
		l.trees, l.Warnings = append(l.trees, doc.Root), append(l.Warnings, decoded.UnknownFields()...)
	}
	value, origins, err := Resolve(layers...)
	if err != nil {
		return nil, err
	}
	l.Stored, l.Value, l.Warnings = layers[0].Set, value, append(l.Warnings, each(origins.Warnings(), Warning.Finding)...)
	return l, nil
}

func (l *Live[T]) tree(options live.Options) (*document.Node, error) {
	return live.Restore(plan.For[T](), rules.OrEmpty(l.Value), l.trees, options)
}

// MarshalJSON returns the whole object, for an update: Value with the unknown
// fields, and with the old spelling of each value that did not change.
func (l Live[T]) MarshalJSON() ([]byte, error) {
	tree, err := l.tree(live.Options{Spelling: true, Nulls: true})
	if err != nil {
		return nil, err
	}
	return document.AppendJSON(nil, tree)
}

// PatchOptions vary [Live.Patch]. The zero value is the default.
type PatchOptions struct {
	// Precondition adds the stored resourceVersion to a patch that is not empty.
	// The server then refuses the patch if the object has changed since.
	Precondition bool
}

// Patch returns a JSON merge patch from the stored object to Value. It holds
// what [Diff] finds, and the unknown fields that an override changed. It removes an
// unknown field only with the item or object that holds it, and leaves alone what the
// server owns. It is {} if nothing changed. It does not validate Value.
func (l *Live[T]) Patch(options PatchOptions) ([]byte, error) {
	if l == nil || l.trees == nil {
		return nil, errors.New("a patch needs a stored object, from DecodeLive")
	}
	tree, err := l.tree(live.Options{Spelling: true})
	if err != nil {
		return nil, err
	}
	return live.NewUpdate(l.trees[0], tree, rules.OrEmpty(l.Value), func(value, old *T) []Change { return Diff(old, value) }).Patch(options.Precondition)
}

// ApplyOptions vary [Live.ApplyBody]. The zero value is the default.
type ApplyOptions struct {
	// OmitUnknown leaves the stored object's unknown fields to whoever set them.
	// Those in a list's items stay, since an apply would replace the list without them.
	OmitUnknown bool
}

// ApplyBody returns the body of a server-side apply: the whole object without
// what the server owns. A value that did not change keeps its spelling, so it
// does not conflict with its owner. For an object that is not stored yet, use
// a Live that has only a Value.
func (l *Live[T]) ApplyBody(options ApplyOptions) ([]byte, error) {
	l = rules.OrEmpty(l)
	tree, err := l.tree(live.Options{Spelling: true, OmitUnknown: options.OmitUnknown})
	if err != nil {
		return nil, err
	}
	return live.ForApply(tree, l.Value, Diff(nil, l.Value))
}

// Patch returns a JSON merge patch from the old version to the new one, as
// [Live.Patch] does. It fails for a document that was added or removed, or that no kind models.
func (d Difference) Patch(options PatchOptions) ([]byte, error) {
	switch {
	case d.Old == nil || d.New == nil:
		return nil, fmt.Errorf("a patch needs two versions of the %s %s, and only one side has it", printable(d.Kind), suggest.Quote(d.Name))
	case !d.Old.isWhole() || !d.New.isWhole():
		return nil, errors.New("a patch needs whole documents of a kind that nodespec models, and no Terraform plan")
	case !d.Old.Kind.is(d.New.Kind):
		return nil, fmt.Errorf("a patch cannot turn a %s into a %s", d.Old.Kind, d.New.Kind)
	}
	update, err := d.New.Kind.typed.update(d.Old, d.New)
	if err != nil {
		return nil, err
	}
	return update.Patch(options.Precondition)
}

func (o *Object) isWhole() bool {
	return o.Kind != nil && o.entry != nil && o.Address == ""
}

// update returns two versions of a document. With an error, the value lacks what did not decode.
func (v verbs[T, M]) update(old, updated *Object) (live.Update, error) {
	doc, value := updated.Document().tree(), new(T)
	faults := decode.Into(value, doc, decode.Options{}).Faults
	update := live.NewUpdate(old.Document().tree().Root, doc.Root, value, v.Diff)
	if faults != nil {
		return update, &FileError{updated.File, findingsOf(faults...)}
	}
	return update, nil
}

// FromUnstructured reads the content of an unstructured Kubernetes object as a
// T, as strictly as [Decode]. Use it in place of runtime.DefaultUnstructuredConverter,
// which fails on a quantity that is a number. To keep the fields that T lacks,
// use [DocumentOf] and [DecodeLive].
func FromUnstructured[T any](object map[string]any) (*T, error) {
	doc, err := DocumentOf(object)
	if err != nil {
		return nil, err
	}
	return Decode[T](doc)
}

// ToUnstructured returns a value as the content of an unstructured Kubernetes
// object. A whole number is an int64, and a [Quantity] is a string.
func ToUnstructured[T any](value *T) (map[string]any, error) {
	data, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	var object map[string]any
	err = utiljson.Unmarshal(data, &object)
	return object, err
}

// DocumentOf returns the content of an unstructured Kubernetes object as a
// document. Its findings have no lines.
func DocumentOf(object map[string]any) (Document, error) {
	if object == nil {
		return Document{}, nil
	}
	data, err := json.Marshal(object)
	if err != nil {
		return Document{}, Findings{{Message: "the object is not JSON: " + err.Error(), Rule: document.RuleType}}
	}
	root, fault := document.ParseJSON(data, 0)
	if fault != nil {
		return Document{}, findingsOf(*fault)
	}
	d := dialect.Plain(root, "", "")
	return Document{APIVersion: d.APIVersion, Kind: d.Kind, Name: d.Name, Namespace: d.Namespace, holder: document.Hold(d)}, nil
}
