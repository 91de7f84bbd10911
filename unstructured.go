package nodespec

import (
	"encoding/json"

	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/nodespec/nodespec/internal/dialect"
	"github.com/nodespec/nodespec/internal/document"
)

// FromUnstructured reads the content of an unstructured Kubernetes object as a
// T, as strictly as [Decode]. Use it in place of runtime.DefaultUnstructuredConverter,
// which fails on a quantity that is a number. To keep the fields that T lacks,
// use [DocumentOf] and [DecodeLive].
func FromUnstructured[T any](object map[string]any) (*T, error) {
	doc, err := DocumentOf(object)
	if err != nil {
		return nil, err
	}
	return Decode[T](doc)
}

// ToUnstructured returns a value as the content of an unstructured Kubernetes
// object. A whole number is an int64, and a [Quantity] is a string.
func ToUnstructured[T any](value *T) (map[string]any, error) {
	data, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	var object map[string]any
	err = utiljson.Unmarshal(data, &object)
	return object, err
}

// DocumentOf returns the content of an unstructured Kubernetes object as a
// document. Its findings have no lines.
func DocumentOf(object map[string]any) (Document, error) {
	if object == nil {
		return Document{}, nil
	}
	data, err := json.Marshal(object)
	if err != nil {
		return Document{}, Findings{{Message: "the object is not JSON: " + err.Error()}}
	}
	root, fault := document.ParseJSON(data, 0)
	if fault != nil {
		return Document{}, findingsOf(*fault)
	}
	d := dialect.Plain(root, "", "")
	return Document{APIVersion: d.APIVersion, Kind: d.Kind, Name: d.Name, Namespace: d.Namespace, holder: document.Hold(d)}, nil
}
