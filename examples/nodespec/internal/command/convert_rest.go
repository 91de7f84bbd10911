package command

import (
	"encoding/json"
	"errors"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/examples/nodespec/internal/cli"
	"github.com/nodespec/nodespec/examples/nodespec/internal/output"
)

const rest = "rest"

// restModel is a model that has a form in its vendor's REST API.
type restModel interface {
	MarshalREST() ([]byte, []nodespec.Warning, error)
	UnmarshalREST(data []byte) ([]nodespec.Warning, error)
}

// readREST does not validate: what the vendor has stored is worth having as it is.
func (m model[T]) readREST(o *nodespec.Object) (*T, []nodespec.Warning, error) {
	value := new(T)
	reader, ok := any(value).(restModel)
	if !ok {
		return nil, nil, output.Usagef("--from rest: a %s has no REST form", m.name)
	}
	if faults, _ := errors.AsType[nodespec.Findings](o.Err()); len(faults) == 1 && faults[0].Path == "response" {
		return nil, nil, faults // the document was taken out of an envelope that is not its vendor's
	}
	body, err := o.Document().MarshalJSON()
	if err != nil {
		return nil, nil, err
	}
	warnings, err := reader.UnmarshalREST(body)
	return value, warnings, withoutLines(err)
}

// withoutLines is for the error of a body that was written anew, whose lines are not its file's.
func withoutLines(err error) error {
	faults, ok := errors.AsType[nodespec.Findings](err)
	if !ok {
		return err
	}
	for i := range faults {
		faults[i].Line = 0
	}
	return faults
}

// runUpdate prints the body that updates the one document of a file to that of another.
func runUpdate(s *cli.Session, oldFile, file string, fromREST bool) error {
	if oldFile == "-" && file == "-" {
		return output.Usagef("only one of the two files can be standard input")
	}
	updated, err := loadOne(s, file)
	if err != nil {
		return err
	}
	if !kindOf(updated).convertsTo(rest) {
		return output.Usagef("--to rest: a %s has no REST form", updated.Kind)
	}
	s.Input.Kind = updated.Kind.Name
	old, err := loadOne(s, oldFile)
	if err != nil {
		return err
	}
	result, err := kindOf(updated).update(old, updated, fromREST)
	output.Findings(s.Stderr, updated.File, append(updated.Document().References(), output.AsFindings(result.warnings)...))
	if err != nil {
		return output.Blame(updated.File, err)
	}
	return s.Document(result.documents[0])
}

func loadOne(s *cli.Session, file string) (*nodespec.Object, error) {
	set, err := s.Input.LoadPrimary(file)
	if err != nil {
		return nil, err
	}
	objects := slices.DeleteFunc(set.Objects(), func(o *nodespec.Object) bool { return o.Kind == nil })
	if len(objects) != 1 {
		return nil, output.Blame(file, output.Usagef("--old needs one document in each file, and this has %d; choose with --kind, or split it", len(objects)))
	}
	return objects[0], nil
}

// update gives the whole body if the vendor takes no difference.
func (m model[T]) update(old, updated *nodespec.Object, fromREST bool) (converted, error) {
	read := func(o *nodespec.Object) (*T, []nodespec.Warning, error) {
		if fromREST {
			return m.readREST(o)
		}
		value, err := nodespec.Decode[T](o.Document())
		return value, nil, err
	}
	before, _, err := read(old)
	if err != nil {
		return converted{}, output.Blame(old.File, err)
	}
	after, warnings, err := read(updated)
	if err != nil {
		return converted{}, err
	}
	if errs := any(after).(interface{ ValidateUpdate(*T) field.ErrorList }).ValidateUpdate(before); len(errs) > 0 && !fromREST {
		return converted{}, updated.Locate(updated.Report(nodespec.NewFindings(errs)).Errors)
	}
	write := any(after).(restModel).MarshalREST
	if byDifference, ok := any(after).(interface {
		MarshalRESTUpdate(*T) ([]byte, []nodespec.Warning, error)
	}); ok {
		write = func() ([]byte, []nodespec.Warning, error) { return byDifference.MarshalRESTUpdate(before) }
	}
	body, more, err := write()
	return converted{[]json.RawMessage{body}, append(warnings, more...)}, err
}
