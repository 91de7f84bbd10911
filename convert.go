package nodespec

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nodespec/nodespec/internal/convert"
	"github.com/nodespec/nodespec/internal/suggest"
)

// REST is the target of a conversion that gives the body of a request to the vendor's API.
const REST = "rest"

// ConvertOptions say what [Object.Convert] makes.
type ConvertOptions struct {
	// To is one of [Object.Targets].
	To string
	// FromREST takes the document for a body or a response of the vendor's API.
	// It is then not validated: what the vendor has stored is worth having as it is.
	FromREST bool
	// Old, with the target [REST], asks for the body of an update from that document, which
	// is read in the same way. Where the vendor takes no difference, that is the whole body.
	Old *Object
}

// Targets returns what the object converts to, sorted: its kind's own name and apiVersion,
// [REST] if its model has MarshalREST, and what [Hooks] add. It is nil if it has no kind.
func (o *Object) Targets() []string {
	if o.entryOrNil() == nil || o.Kind == nil {
		return nil
	}
	return o.Kind.typed.targets(o)
}

// Convert returns the JSON documents that the object becomes, and a warning for what they do not carry.
// They hold its secrets. A Pulumi reference stays as text. An error in a document is a [*FileError].
func (o *Object) Convert(options ConvertOptions) ([]json.RawMessage, []Warning, error) {
	switch targets := o.Targets(); {
	case targets == nil:
		return nil, nil, errNoDocument
	case !slices.Contains(targets, options.To):
		return nil, nil, fmt.Errorf("%s: a %s converts to %s", suggest.Quote(options.To), o.Kind, strings.Join(targets, ", "))
	case options.FromREST && !slices.Contains(targets, REST):
		return nil, nil, fmt.Errorf("a %s has no REST form", o.Kind.Name)
	case options.Old != nil && (options.To != REST || !o.Kind.is(options.Old.Kind)):
		return nil, nil, errors.New("an update needs the target rest, and two documents of one kind")
	}
	documents, warnings, err := o.Kind.typed.convert(o, options)
	return documents, warnings, o.blame(err)
}

// blame puts an error in the object's file, unless it has one.
func (o *Object) blame(err error) error {
	if err == nil || errors.As(err, new(*FileError)) {
		return err
	}
	return &FileError{o.File, err}
}

func (v verbs[T, M]) conversions(o *Object) map[string]convert.Func[T] {
	k := o.Kind
	all := map[string]convert.Func[T]{k.Name: convert.Same[T]}
	if k.APIVersion != "" {
		all[k.APIVersion] = convert.Same[T]
	}
	if convert.HasREST[T]() {
		all[REST] = convert.ToREST[T]
	}
	for _, other := range o.set.reader.kinds {
		if from := other.typed.fromVersion(); from != nil && other.Name == k.Name && !other.is(k) {
			all[other.APIVersion] = func(*T) ([]json.RawMessage, []Warning, error) { return from(new(o.Document())) }
		}
	}
	maps.Copy(all, v.Conversions)
	return all
}

func (v verbs[T, M]) targets(o *Object) []string { return slices.Sorted(maps.Keys(v.conversions(o))) }

func (v verbs[T, M]) fromVersion() convert.Func[Document] {
	if v.FromVersion == nil {
		return nil
	}
	return convert.One(func(other *Document) (*T, []Warning, error) { return v.FromVersion(*other) })
}

func (v verbs[T, M]) convert(o *Object, options ConvertOptions) ([]json.RawMessage, []Warning, error) {
	read := func(o *Object) (value *T, warnings []Warning, err error) {
		switch {
		case options.FromREST:
			return fromREST[T](o)
		case options.Old != nil: // an update may keep a fault
			value, err = Decode[T](o.Document())
		default:
			value, err = wholeValue[T](o)
		}
		return value, nil, err
	}
	value, warnings, err := read(o)
	if err != nil {
		return nil, nil, err
	}
	write := v.conversions(o)[options.To]
	if options.Old != nil {
		old, _, err := read(options.Old)
		if err != nil {
			return nil, nil, options.Old.blame(err)
		}
		if errs := v.ValidateUpdate(value, old); len(errs) > 0 && !options.FromREST {
			return nil, nil, o.Locate(o.Report(NewFindings(errs)).Errors)
		}
		write = convert.ToRESTUpdate(old)
	}
	documents, more, err := write(value)
	return documents, append(warnings, more...), err
}

// wholeValue is [ValueOf] with each value that is not known yet as text, and with the reason if there is none.
func wholeValue[T any](o *Object) (*T, error) {
	if err := o.Err(); err != nil {
		return nil, err
	}
	if value := ValueOf[T](o); value != nil && o.Knows("") {
		return value, nil
	}
	return Decode[T](o.Document())
}

func fromREST[T any](o *Object) (*T, []Warning, error) {
	if faults, _ := errors.AsType[Findings](o.Err()); len(faults) == 1 && faults[0].Path == "response" {
		return nil, nil, faults // the document was taken out of an envelope that is not its vendor's
	}
	body, err := o.Document().MarshalJSON()
	if err != nil {
		return nil, nil, err
	}
	value, warnings, err := convert.FromREST[T](body)
	faults, _ := errors.AsType[Findings](err)
	for i := range faults {
		faults[i].Line = 0 // the body was written anew, so its lines are not the file's
	}
	return value, warnings, err
}
