package layers

import (
	"encoding/json"
	"slices"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/live"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/result"
)

// Verbs are those of a model that MergeFiles needs.
type Verbs[T any] struct {
	Judge   Judge[T]
	Default func(value *T)
	Diff    func(value, old *T) []result.Change
}

// FileOptions vary MergeFiles.
type FileOptions struct {
	Guards   FileGuards
	Defaults bool // fills them in
	ForApply bool // writes the body of a server-side apply
}

// MergeFiles is Compose for layers that are named for their files, and writes the value
// as JSON unless something is refused. A value that no layer gives is asked of the base.
func MergeFiles[T any](sources []Source, verbs Verbs[T], options FileOptions) ([]byte, Outcome) {
	t := plan.For[T]()
	sources[0].Guard = options.Guards.on(t)
	value, outcome := Compose(sources, verbs.Judge, 0)
	options.Guards.claim(outcome.Refused)
	trees := make([]*document.Node, len(sources))
	for i, s := range sources {
		trees[i] = s.Document.Root
	}
	extra := slices.ContainsFunc(outcome.Findings, func(f result.Finding) bool { return f.Code == code.UnknownField })
	if extra && options.Guards != nil {
		outcome.Refused = append(outcome.Refused, unjudged(value, sources, trees, options.Guards, outcome.Refused == nil)...)
	}
	if outcome.Refused != nil {
		return nil, outcome
	}
	if options.Defaults {
		verbs.Default(value)
	}
	data, err := write(value, trees, extra, options.ForApply, verbs)
	if err != nil {
		outcome.Refused = []result.Finding{{Message: "the result cannot be written: " + err.Error(), Rule: document.RuleType, Layer: sources[0].Name}}
	}
	return data, outcome
}

// write returns a merged value as JSON, with the unknown fields of its documents if they have extra ones.
func write[T any](value *T, trees []*document.Node, extra, forApply bool, verbs Verbs[T]) ([]byte, error) {
	if !extra && !forApply {
		return json.Marshal(value)
	}
	tree, err := live.Restore(plan.For[T](), value, trees, live.Options{Spelling: forApply})
	switch {
	case err != nil:
		return nil, err
	case forApply:
		return live.ForApply(tree, value, verbs.Diff(value, nil))
	}
	return document.AppendJSON(nil, tree)
}
