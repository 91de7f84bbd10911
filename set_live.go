package nodespec

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/nodespec/nodespec/internal/decode"
	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/live"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/suggest"
)

// ErrUnknownField is matched, with [errors.Is], by an error of a [Set] or an
// [Object] that has an unknown field among its findings. [ReadOptions.AllowUnknown] lets those pass.
var ErrUnknownField = errors.New("unknown field")

type unknownFieldError struct{ error }

func (e unknownFieldError) Unwrap() error { return e.error }

func (unknownFieldError) Is(target error) bool { return target == ErrUnknownField }

func hasUnknownField(decoded decode.Result) bool {
	return slices.ContainsFunc(decoded.Faults, func(f document.Fault) bool { return f.Rule == document.RuleUnknownField })
}

// markUnknown makes the error of decoding a document match ErrUnknownField, if it should.
func markUnknown[T any](doc Document, err error) error {
	if err != nil && doc.parsed.Root != nil && hasUnknownField(decode.Into(new(T), doc.parsed, decode.Options{Layer: true})) {
		return unknownFieldError{err}
	}
	return err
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
	update, err := d.New.Kind.Verbs.update(d.Old, d.New)
	if err != nil {
		return nil, err
	}
	return update.Patch(options.Precondition)
}

func (o *Object) isWhole() bool {
	return o.Kind != nil && o.source != nil && !o.Patch && o.planned == nil
}

// update returns two versions of a document. With an error, the value lacks what did not decode.
func (v verbs[T, M]) update(old, updated *Object) (live.Update, error) {
	doc, value := updated.Document().parsed, new(T)
	faults := decode.Into(value, doc, decode.Options{}).Faults
	update := newUpdate(old.Document().parsed.Root, doc.Root, value, v.Diff)
	if faults != nil {
		return update, &FileError{updated.File, findingsOf(faults...)}
	}
	return update, nil
}

// unknownValue stands for the value of an unknown field, which may be a secret.
const unknownValue = `"(unknown field)"`

// withUnknownFields adds the unknown fields that differ, each with the worst
// impact. A server may have filled in those that only a stored object has, so they are just warned of.
func (d Difference) withUnknownFields() (Difference, error) {
	if !d.Old.checked.extra && !d.New.checked.extra {
		return d, nil
	}
	update, _ := d.New.Kind.Verbs.update(d.Old, d.New) // a value that is not known yet does not matter here
	changed, err := live.UnknownChanges(update.Type, update.Defaulted, []*document.Node{update.Old}, []*document.Node{update.New})
	isStored := update.Old.Member("metadata").MemberText("resourceVersion") != ""
	for _, c := range changed {
		change := Change{Path: c.Path, Impact: ImpactRecreate}
		warning := notCompared("nodespec does not know this field")[0]
		if warning.Path = c.Path; c.Was {
			change.Old = json.RawMessage(unknownValue)
		}
		if c.Is {
			change.New = json.RawMessage(unknownValue)
		}
		if c.Is || !isStored {
			d.Changes = append(d.Changes, change)
		} else {
			warning.Message = "only the stored object has this field, which nodespec does not know; a patch leaves it alone"
		}
		d.Warnings = append(d.Warnings, warning)
	}
	return d, err
}

// write returns a merged value as JSON, with the unknown fields of its layers and a warning for each.
func (v verbs[T, M]) write(value *T, layers []*Object, options MergeOptions) (data []byte, warnings []FileFinding, err error) {
	t := plan.For[T]()
	var trees []*document.Node
	for _, o := range layers {
		doc := o.Document().parsed
		if trees = append(trees, doc.Root); doc.AllowExtra {
			for _, w := range unknownFields(decode.Into(new(T), doc, decode.Options{Layer: true})) {
				warnings = append(warnings, FileFinding{o.File, w})
			}
		}
	}
	if warnings == nil && !options.ForApply {
		data, err = json.Marshal(value)
		return data, nil, err
	}
	tree, err := live.Restore(t, value, trees, live.Options{Spelling: options.ForApply})
	switch {
	case err != nil:
	case options.ForApply:
		data, err = live.ForApply(t, tree, pathsOf(v.Diff(value, nil)), diff.Defaulted(value))
	default:
		data, err = document.AppendJSON(nil, tree)
	}
	if err != nil {
		return nil, nil, &FileError{layers[0].File, Findings{{Message: "an unknown field cannot be carried through: " + err.Error()}}}
	}
	return data, warnings, nil
}

// passThrough returns a Kubernetes object of another kind as JSON.
func passThrough(o *Object, options MergeOptions) ([]byte, error) {
	if options.ForApply {
		return live.ForeignForApply(o.Document().parsed.Root)
	}
	return o.Document().MarshalJSON()
}
