// Package scheme registers models in a runtime.Scheme.
package scheme

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Types holds the types of each apiVersion.
type Types map[string][]runtime.Object

// AddTo registers all the types, or none if the scheme has another type for one
// of their kinds. The scheme itself would panic at that.
func (ts Types) AddTo(scheme *runtime.Scheme) error {
	if scheme == nil {
		return errors.New("cannot add types to a nil scheme")
	}
	var taken []string
	for apiVersion, objects := range ts {
		for _, object := range objects {
			ours := reflect.TypeOf(object).Elem()
			if theirs := scheme.AllKnownTypes()[schema.FromAPIVersionAndKind(apiVersion, ours.Name())]; theirs != nil && theirs != ours {
				taken = append(taken, fmt.Sprintf("%s of %s from %s", ours.Name(), apiVersion, theirs.PkgPath()))
			}
		}
	}
	if taken != nil {
		return fmt.Errorf("the scheme already has %s, and holds one type for each kind; use a scheme of its own, from runtime.NewScheme", slices.Min(taken))
	}
	for apiVersion, objects := range ts {
		version := schema.FromAPIVersionAndKind(apiVersion, "").GroupVersion()
		scheme.AddKnownTypes(version, objects...)
		metav1.AddToGroupVersion(scheme, version)
	}
	return nil
}
