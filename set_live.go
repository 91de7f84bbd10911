package nodespec

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/nodespec/nodespec/internal/decode"
	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/live"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/suggest"
)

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
	update := newUpdate(old.Document().tree().Root, doc.Root, value, v.Diff)
	if faults != nil {
		return update, &FileError{updated.File, findingsOf(faults...)}
	}
	return update, nil
}

// write returns a merged value as JSON, with the unknown fields of its layers and a warning for each.
func (v verbs[T, M]) write(value *T, layers []part, options MergeOptions) (data []byte, warnings []FileFinding, err error) {
	t := plan.For[T]()
	var trees []*document.Node
	for _, o := range layers {
		doc := o.Document.tree()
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
func passThrough(o part, options MergeOptions) ([]byte, error) {
	if options.ForApply {
		return live.ForeignForApply(o.Document.tree().Root)
	}
	return o.Document.MarshalJSON()
}
