package nodespec

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/detect"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/suggest"
)

// File is a file that the caller has read.
type File struct {
	// Name is its path, with forward slashes.
	Name string
	// Root is the directory in which it was found, and with which Name starts; "."
	// for the current one. Such a file is taken for ours only on clear evidence.
	// Root is "" for a file that the user named.
	Root string
	// Data is its content. A set keeps it, so do not change it afterwards.
	Data []byte
	// Rendered is set if Data is all that a tool built of the source that Name names, such as a
	// kustomization. In a diff, no other file then stands in for a document that it has lost.
	Rendered bool
}

// FileError is an error that belongs to a file. Err is a [Findings] if a document
// is at fault. Else the file cannot serve as it was asked to.
type FileError struct {
	// File is the file's name.
	File string
	// Err is what is wrong.
	Err error
}

// Error returns the file's name and the error.
func (e *FileError) Error() string {
	e = rules.OrEmpty(e)
	return fmt.Sprintf("%s: %v", printable(e.File), e.Err)
}

// Unwrap returns Err.
func (e *FileError) Unwrap() error { return rules.OrEmpty(e).Err }

// Is reports whether target is [ErrUnknownField], and the error has one.
func (e *FileError) Is(target error) bool {
	findings, _ := errors.AsType[Findings](e.Unwrap())
	return target == ErrUnknownField && slices.ContainsFunc(findings, func(f Finding) bool { return f.Code == "" && f.Rule == code.UnknownField })
}

// The errors that an option mends. Match them with [errors.Is].
var (
	// ErrUnknownField is an error with an unknown field among its findings. [ReadOptions.AllowUnknown] lets those pass.
	ErrUnknownField = errors.New("unknown field")
	// ErrUnclearKind is an error for want of a kind. [ReadOptions.Kind] gives one.
	ErrUnclearKind = detect.ErrUnclear
)

// ReadOptions vary how files are read. The zero value is the default.
type ReadOptions struct {
	// Kind is the name of the only kind to read. A document that names no kind has
	// it. By default each document's kind is found from the document.
	Kind string
	// Replaces is the set that these files are a new version of. If it has one main
	// document, a document that names no kind has the kind of that one.
	Replaces *Set
	// AllowUnknown makes a field that a kind lacks a warning with the code
	// "unknown-field". [Set.Merge] carries it through, and [Set.Diff] gives a change
	// of it the worst impact. [Decode] passes over it in an [Object.Document].
	AllowUnknown bool
}

// Reader reads files into sets. It is safe for use by many goroutines.
type Reader struct {
	systems  []System
	kinds    []*Kind
	detector detect.Detector
}

// NewReader returns a reader of the systems' kinds. It fails if options.Kind is
// none of them, or if two systems have the same kind, as two releases of one do.
func NewReader(options ReadOptions, systems ...System) (*Reader, error) {
	r := &Reader{detector: detect.Detector{Given: options.Kind != "", AllowUnknown: options.AllowUnknown}}
	former, _ := options.Replaces.Main()
	var all detect.Kinds
	for _, system := range systems {
		before := len(r.kinds)
		for _, k := range system.Kinds {
			if k.Name == "" || k.model == nil {
				return nil, fmt.Errorf("the kind %s needs a name, and KindOf must make it", suggest.Quote(k.Name))
			}
			if slices.ContainsFunc(all, func(other *detect.Kind) bool { return other.Name == k.Name && other.APIVersion == k.APIVersion }) {
				return nil, fmt.Errorf("the kind %s is given twice; give each system once", k)
			}
			plain := &detect.Kind{
				Name: k.Name, APIVersion: k.APIVersion, KubernetesKind: k.KubernetesKind, SameVersions: k.SameVersions, Retired: k.Retired,
				PulumiType: k.PulumiType, TerraformType: k.TerraformType, Evidence: k.Evidence, Parent: k.Parent, Model: k.model, Position: len(r.kinds),
			}
			if all = append(all, plain); options.Kind != "" && k.Name != options.Kind {
				continue
			}
			r.kinds, r.detector.Kinds = append(r.kinds, &k), append(r.detector.Kinds, plain)
			if former != nil && former.Kind.is(&k) {
				r.detector.Former, r.detector.FormerFile = plain, former.entry.Source.Relative()
			}
		}
		if system.Kinds == nil || len(r.kinds) > before {
			r.systems = append(r.systems, system)
		}
	}
	if options.Kind != "" && r.kinds == nil {
		return nil, fmt.Errorf("%s: the kinds are %s", suggest.Quote(options.Kind), strings.Join(all.Names(), ", "))
	}
	r.detector.Related = func(kind string) bool {
		return slices.ContainsFunc(r.systems, func(s System) bool { return s.Related != nil && s.Related(kind) })
	}
	return r, nil
}

func (r *Reader) orEmpty() *Reader {
	if r == nil || r.detector.Related == nil {
		r, _ = NewReader(ReadOptions{}) // it has no kind to refuse
	}
	return r
}

// source is a file that a reader has read.
type source struct {
	*detect.Source
	reader *Reader
}

// Read finds the kind of each document in the files, and checks each alone. To
// use several cores, read some files on each and [Reader.Join] the sets.
//
// In a file that has a Root, a value with a ${NAME} is not known yet, and gets the warning "placeholder".
// The reader does not run Kustomize: a document that a kustomization finishes gets an error that says so.
func (r *Reader) Read(files ...File) *Set {
	r = r.orEmpty()
	sources := make([]source, len(files))
	for i, file := range files {
		sources[i] = source{r.detector.Read(detect.File(file)), r}
	}
	return newSet(r, sources)
}

// Join returns one set with the files of all, in their order.
func (r *Reader) Join(sets ...*Set) *Set {
	var sources []source
	for _, set := range sets {
		sources = append(sources, set.orEmpty().sources...)
	}
	return newSet(r.orEmpty(), sources)
}

// Mentions reports whether any text, such as a template or Terraform's configuration,
// names one of the reader's kinds or a related one.
func (r *Reader) Mentions(text []byte) bool { return r.orEmpty().detector.Mentions(text) }

// SkipCause is why a document was not checked or compared. A later release may add causes.
type SkipCause string

// The causes.
const (
	// SkipOtherKind is a Kubernetes object or a resource of a kind that the reader does not have.
	SkipOtherKind SkipCause = detect.OtherKind
	// SkipUnrelated is a document with no sign of being one of ours.
	SkipUnrelated SkipCause = detect.Unrelated
	// SkipAmbiguous is a document that names no kind, and fits several.
	SkipAmbiguous SkipCause = detect.Ambiguous
	// SkipTemplate is a template or a kustomization, which has to be rendered first.
	SkipTemplate SkipCause = detect.Template
	// SkipUnparsed is a document that does not parse, and names none of our kinds.
	SkipUnparsed SkipCause = detect.Unparsed
	// SkipTerraform is a .tf file that names a resource which a plan of it would show as ours.
	SkipTerraform SkipCause = detect.Terraform
	// SkipNotKnown is a resource of a Terraform plan whose document is known only after apply.
	SkipNotKnown SkipCause = detect.NotKnown
	// SkipTooLarge is a document of over 16 MiB that names none of our kinds.
	SkipTooLarge SkipCause = detect.TooLarge
)

// Skipped is a document that was not checked or compared.
type Skipped struct {
	// File is the name of its file.
	File string `json:"file"`
	// Line is where it starts, from 1.
	Line int `json:"line"`
	// Cause is why it was skipped.
	Cause SkipCause `json:"cause"`
	// Type is the Kubernetes kind or the resource's type that it names, the kinds that it fits, or "".
	Type string `json:"type,omitempty"`
	// Address is that of a resource in a Terraform plan, or "".
	Address string `json:"address,omitempty"`
}
