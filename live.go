package nodespec

import (
	"errors"
	"strconv"

	"github.com/nodespec/nodespec/internal/decode"
	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/live"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/rules"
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
	// Warnings has one with the code "unknown-field" for each field that T lacks.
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
		l.trees, l.Warnings = append(l.trees, doc.Root), append(l.Warnings, unknownFields(decoded)...)
	}
	l.Stored = layers[0].Set
	var err error
	if l.Value, _, err = Resolve(layers...); err != nil {
		return nil, err
	}
	return l, nil
}

func unknownFields(decoded decode.Result) Findings {
	warnings := findingsOf(decoded.Extra...)
	for i := range warnings {
		warnings[i].Code = document.RuleUnknownField
	}
	return warnings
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
	return newUpdate(l.trees[0], tree, rules.OrEmpty(l.Value), func(value, old *T) []Change { return Diff(old, value) }).Patch(options.Precondition)
}

func newUpdate[T any](old, updated *document.Node, value *T, changes func(value, old *T) []Change) live.Update {
	differs := func(tree *document.Node) []string {
		from := new(T)
		decode.Into(from, document.Document{Root: tree}, decode.Options{AllowExtra: true})
		return pathsOf(changes(value, from))
	}
	return live.Update{Type: plan.For[T](), Old: old, New: updated, Value: value, Defaulted: diff.Defaulted(value), Differs: differs}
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
	return live.ForApply(plan.For[T](), tree, pathsOf(Diff(nil, l.Value)), diff.Defaulted(l.Value))
}

func pathsOf(changes []Change) []string {
	paths := make([]string, len(changes))
	for i, c := range changes {
		paths[i] = c.Path
	}
	return paths
}
