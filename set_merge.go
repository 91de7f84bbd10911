package nodespec

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/layers"
	"github.com/nodespec/nodespec/internal/live"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/suggest"
)

// MergeOptions vary [Set.Merge]. The zero value is the default.
type MergeOptions struct {
	// Defaults fills in the defaults after merging.
	Defaults bool
	// Origins fills in [Merged.Origins], which takes many times the memory of the documents.
	Origins bool
	// Guards are files that each hold a [Guard]. They bind from the base on. A path
	// binds each document whose kind has it, and is an error if none does.
	Guards []File
	// ForApply writes each result as [Live.ApplyBody] does.
	ForApply bool
}

// Merged is one document of what [Set.Merge] gives.
type Merged struct {
	// Document is the result as JSON. It holds the secrets of its layers.
	Document json.RawMessage `json:"document"`
	// Origins names the file that set each value. It is empty unless
	// [MergeOptions.Origins] is set, and for a document of another kind.
	Origins Origins `json:"origins"`
	// Findings are the result's errors and warnings, each in the file that set the value.
	Findings []FileFinding `json:"-"`
	// Base is the document that the overrides were laid over, or that was passed through.
	Base *Object `json:"-"`
}

// Valid reports whether the result has no error.
func (m Merged) Valid() bool {
	return !slices.ContainsFunc(m.Findings, func(f FileFinding) bool { return f.Code == "" })
}

// Merge lays the documents of the overrides over those of the set, as [Resolve]
// does, and checks each result. An override goes to the document of its kind and
// name. It need not say either if that leaves no doubt: it then goes to [Set.Main].
// Kubernetes objects of other kinds are passed through. So is, with a warning, a
// [Kind.Secondary] document that cannot be read and that no override is for.
//
// It fails if an override cannot be read or has no base, so that none is lost,
// and if one breaks a guard. A result that is invalid is no failure: ask [Merged.Valid].
// A Terraform plan is refused, since the result would show its sensitive values.
func (s *Set) Merge(options MergeOptions, overrides ...File) ([]Merged, error) {
	s = s.orEmpty()
	beside := s.besidePrimary()
	if err := errorsOf(filter(s.objects, func(o *Object) bool { return o.Kind == nil && !beside(o) })); err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(s.sources, func(s source) bool { return s.Plan != nil }); i >= 0 {
		return nil, &FileError{s.sources[i].Name, errors.New("a Terraform plan is no base for overrides; give it to check or diff")}
	}
	if len(s.modelled()) == 0 {
		return nil, errNoDocument
	}
	guards, err := s.readGuards(options.Guards)
	if err != nil {
		return nil, err
	}
	bases := each(s.objects, func(o *Object) *layers.Base {
		return &layers.Base{Entry: o.entry, Secondary: o.Kind != nil && o.Kind.Secondary}
	})
	sorter := layers.NewSorter(&s.reader.detector, bases)
	for _, file := range overrides {
		if fault, err := sorter.Add(file.Name, file.Data); fault != nil {
			return nil, &FileError{file.Name, Findings{*fault}}
		} else if err != nil {
			return nil, &FileError{file.Name, err}
		}
	}
	m, position := merging{MergeOptions: options, guards: guards}, -1
	for o, doc := range s.Documents() {
		position++
		base, over := layers.Source{Name: o.File, Document: doc.tree()}, bases[position].Overrides
		switch unread := beside(o) && over == nil && o.unreadable(); {
		case o.Kind != nil && !unread:
			m.merge(o, append([]layers.Source{base}, over...))
		case o.KubernetesKind == "" || s.reader.detector.Given:
		case unread:
			m.pass(o, base, FileFinding{o.File, Finding{Code: code.NotModelled, Line: o.Line, Message: fmt.Sprintf(
				"the %s %s cannot be read, so it is passed through as it is; check tells why", o.KubernetesKind, suggest.Quote(o.Name))}})
		default:
			m.pass(o, base)
		}
	}
	for _, other := range sorter.Passed {
		doc := other.Document
		m.pass(&Object{File: other.Name, Line: doc.Line, APIVersion: doc.APIVersion, KubernetesKind: doc.Kind, Name: doc.Name, Namespace: doc.Namespace}, other)
	}
	if m.errs != nil {
		return nil, errors.Join(m.errs...)
	}
	return m.results, nil
}

func (s *Set) readGuards(files []File) (all layers.FileGuards, _ error) {
	var types []*plan.Type
	for _, o := range s.modelled() {
		if !slices.Contains(types, o.Kind.model.Type) {
			types = append(types, o.Kind.model.Type)
		}
	}
	for _, file := range files {
		guards, faults := layers.ReadGuardFile(file.Name, file.Data, types)
		if faults != nil {
			return nil, &FileError{file.Name, findingsOf(faults...)}
		}
		all = append(all, guards...)
	}
	return all, nil
}

// besidePrimary returns a test for the objects that only serve another in the set,
// as a class serves its pool. Their version need not be modelled.
func (s *Set) besidePrimary() func(*Object) bool {
	hasPrimary := slices.ContainsFunc(s.objects, func(o *Object) bool { return o.Kind != nil && !o.Kind.Secondary })
	return func(o *Object) bool {
		return hasPrimary && o.KubernetesKind != "" &&
			slices.ContainsFunc(s.reader.kinds, func(k *Kind) bool { return k.Secondary && k.KubernetesKind == o.KubernetesKind })
	}
}

// unreadable reports whether a document of ours gives no value, not even an invalid one.
func (o *Object) unreadable() bool {
	if o.Kind == nil {
		return !o.foreign()
	}
	return o.entry.Faults() != nil
}

// merging gathers the results of one Merge.
type merging struct {
	MergeOptions

	guards  layers.FileGuards
	results []Merged
	errs    []error
}

func (m *merging) merge(base *Object, sources []layers.Source) {
	data, outcome := base.Kind.typed.merge(sources, layers.FileOptions{Guards: m.guards, Defaults: m.Defaults, ForApply: m.ForApply})
	for _, f := range inFiles(outcome.Refused) {
		m.errs = append(m.errs, &FileError{f.File, Findings{f.Finding}})
	}
	result := Merged{Document: data, Findings: inFiles(outcome.Findings), Base: base}
	if m.Origins {
		result.Origins = Origins{outcome.Origins}
	}
	m.results = append(m.results, result)
}

// inFiles takes the findings of layers that are named for their files.
func inFiles(findings Findings) (all []FileFinding) {
	for _, f := range slices.Concat(findings.With(SeverityError).capped(), findings.With(SeverityWarning).capped()) {
		file := f.Layer
		f.Layer = ""
		all = append(all, FileFinding{file, f})
	}
	return all
}

// pass adds a Kubernetes object that is not merged.
func (m *merging) pass(o *Object, source layers.Source, findings ...FileFinding) {
	data, err := documentOf(source.Document).MarshalJSON()
	if m.ForApply {
		data, err = live.ForeignForApply(source.Document.Root)
	}
	if err != nil {
		m.errs = append(m.errs, &FileError{o.File, Findings{{Message: err.Error(), Line: o.Line, Rule: document.RuleType}}})
	}
	m.results = append(m.results, Merged{Document: data, Findings: findings, Base: o})
}

func (v verbs[T, M]) merge(sources []layers.Source, options layers.FileOptions) ([]byte, layers.Outcome) {
	judge := func(value *T) (field.ErrorList, []Warning) { return v.ValidateUpdate(value, nil), v.Lint(value) }
	return layers.MergeFiles(sources, layers.Verbs[T]{Judge: judge, Default: func(value *T) { M(value).Default() }, Diff: v.Diff}, options)
}
