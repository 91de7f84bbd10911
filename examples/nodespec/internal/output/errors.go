package output

import (
	"errors"
	"fmt"

	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
)

// The exit statuses. The highest one that applies is given.
const (
	StatusFine    = 0
	StatusRefused = 1 // a document is invalid, or a threshold is reached
	StatusUsage   = 2 // wrong usage, a file that cannot be opened, or nothing to check
)

type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

// Usage returns an error that gives [StatusUsage]. Any other gives [StatusRefused].
func Usage(err error) error { return usageError{err} }

// Usagef is [Usage] with a format.
func Usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// Blame puts an error in a file, unless it has one.
func Blame(file string, err error) error {
	if err == nil || errors.As(err, new(*nodespec.FileError)) {
		return err
	}
	return &nodespec.FileError{File: file, Err: err}
}

// OfSet takes an error of a set. One that is no document's fault is wrong usage.
func OfSet(err error) error {
	if several, ok := err.(interface{ Unwrap() []error }); ok {
		var errs []error
		for _, each := range several.Unwrap() {
			errs = append(errs, OfSet(each))
		}
		return errors.Join(errs...)
	}
	if err == nil || errors.As(err, new(nodespec.Findings)) {
		return err
	}
	return usageError{err}
}

// FindingsIn words any error as findings, and field errors as check does.
func FindingsIn(err error) nodespec.Findings {
	if findings, ok := errors.AsType[nodespec.Findings](err); ok {
		return findings
	}
	if fault, ok := errors.AsType[*field.Error](err); ok {
		return nodespec.NewFindings(field.ErrorList{fault})
	}
	aggregate, ok := errors.AsType[utilerrors.Aggregate](err)
	if !ok {
		return nodespec.Findings{{Message: err.Error()}}
	}
	var findings nodespec.Findings
	for _, each := range aggregate.Errors() {
		findings = append(findings, FindingsIn(each)...)
	}
	return findings
}
