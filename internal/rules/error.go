package rules

import (
	"cmp"
	"reflect"
	"strings"

	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/result"
)

// Finding words a field error as a finding without a line.
func Finding(err *field.Error) result.Finding {
	return result.Finding{Path: strings.TrimPrefix(err.Field, (*field.Path)(nil).String()), Message: Message(err), Rule: err.Origin, Type: err.Type}
}

// FieldError is the way back from Finding. The value stays in the message.
func FieldError(f result.Finding) *field.Error {
	err := &field.Error{Type: cmp.Or(f.Type, field.ErrorTypeInvalid), Field: f.Path, BadValue: field.OmitValueType{}, Detail: f.Message, Origin: f.Rule}
	if err.Type == field.ErrorTypeRequired {
		err.Detail = strings.TrimPrefix(strings.TrimPrefix(f.Message, "required"), ": ")
	}
	return err
}

// Error returns field errors as one error, or nil if there are none. It is their
// Aggregate, and errors.As finds the root's Findings in it too.
func Error(errs field.ErrorList) error {
	findings := make([]result.Finding, len(errs))
	for i, err := range errs {
		findings[i] = Finding(err)
	}
	return PlacedError(errs, findings)
}

// PlacedError is Error for a caller that knows the findings' lines and layers.
func PlacedError(errs field.ErrorList, findings []result.Finding) error {
	if len(errs) == 0 {
		return nil
	}
	return &contentError{errs.ToAggregate(), findings}
}

type contentError struct {
	utilerrors.Aggregate

	findings []result.Finding
}

// As fills in any list of findings, since an engine cannot name the root's.
func (e *contentError) As(target any) bool {
	list, findings := reflect.ValueOf(target).Elem(), reflect.ValueOf(e.findings)
	if list.Kind() != reflect.Slice || !findings.Type().AssignableTo(list.Type()) {
		return false
	}
	list.Set(findings)
	return true
}
