// Package convert gives the typed conversions of the systems one shape, so that a kind can list them.
package convert

import (
	"encoding/json"

	"github.com/nodespec/nodespec/internal/result"
)

// Func turns a value into JSON documents, and warns of what they do not carry.
type Func[T any] = func(value *T) ([]json.RawMessage, []result.Warning, error)

// Same gives the value itself.
func Same[T any](value *T) ([]json.RawMessage, []result.Warning, error) {
	document, err := json.Marshal(value)
	return asDocument(document, nil, err)
}

// One takes a conversion that gives one value.
func One[T, U any](convert func(*T) (U, []result.Warning, error)) Func[T] {
	return Many(func(value *T) ([]U, []result.Warning, error) {
		converted, warnings, err := convert(value)
		return []U{converted}, warnings, err
	})
}

// Many takes a conversion that gives several values.
func Many[T, U any](convert func(*T) ([]U, []result.Warning, error)) Func[T] {
	return func(value *T) ([]json.RawMessage, []result.Warning, error) {
		values, warnings, err := convert(value)
		documents := make([]json.RawMessage, len(values))
		for i := 0; err == nil && i < len(values); i++ {
			documents[i], err = json.Marshal(values[i])
		}
		if err != nil {
			return nil, nil, err
		}
		return documents, warnings, nil
	}
}

// restModel is a model that has a form in its vendor's REST API.
type restModel interface {
	MarshalREST() ([]byte, []result.Warning, error)
	UnmarshalREST(data []byte) ([]result.Warning, error)
}

// HasREST reports whether T may be given to the three functions below.
func HasREST[T any]() bool {
	_, ok := any((*T)(nil)).(restModel)
	return ok
}

// FromREST reads a body or a response.
func FromREST[T any](body []byte) (*T, []result.Warning, error) {
	value := new(T)
	warnings, err := any(value).(restModel).UnmarshalREST(body)
	return value, warnings, err
}

// ToREST gives the body of a request that creates the value.
func ToREST[T any](value *T) ([]json.RawMessage, []result.Warning, error) {
	return asDocument(any(value).(restModel).MarshalREST())
}

// ToRESTUpdate gives the body of an update from old, which is the whole body if the vendor takes no difference.
func ToRESTUpdate[T any](old *T) Func[T] {
	return func(value *T) ([]json.RawMessage, []result.Warning, error) {
		if model, ok := any(value).(interface {
			MarshalRESTUpdate(old *T) ([]byte, []result.Warning, error)
		}); ok {
			return asDocument(model.MarshalRESTUpdate(old))
		}
		return ToREST(value)
	}
}

func asDocument(body []byte, warnings []result.Warning, err error) ([]json.RawMessage, []result.Warning, error) {
	if err != nil {
		return nil, warnings, err
	}
	return []json.RawMessage{body}, warnings, nil
}
