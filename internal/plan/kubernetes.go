package plan

import (
	"reflect"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// adoptKubernetes stands in for the tags that we cannot write on Kubernetes's
// own structs. The field that embeds TypeMeta names its apiVersion and kind.
func (f *Field) adoptKubernetes(parent reflect.Type, outer reflect.StructTag) {
	switch parent {
	case reflect.TypeFor[metav1.TypeMeta]():
		if only, ok := outer.Lookup(f.Name); ok {
			f.Rules = parseRules("oneof=" + only)
		}
	case reflect.TypeFor[metav1.ObjectMeta]():
		switch f.Name {
		case "selfLink", "uid", "resourceVersion", "generation", "creationTimestamp",
			"deletionTimestamp", "deletionGracePeriodSeconds", "managedFields":
			f.Server = true
		case "labels", "annotations":
			f.KeepsNull = true
		case "finalizers", "ownerReferences":
			f.Unordered = true
		case "name", "namespace":
			f.Impact = len(ImpactNames) - 1 // another name is another object
		}
	}
}
