package main

import (
	"encoding/json"
	"reflect"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/nodespec/nodespec/examples/webhook/internal/everything"
)

// filling is how a test value says every field of its type.
type filling int

const (
	withValues filling = iota
	withZeros          // numbers are 0 and booleans false
	withEmpty          // lists and maps are empty too
)

func fill(v reflect.Value, how filling, above map[reflect.Type]int) {
	switch value := v.Addr().Interface().(type) {
	case *metav1.ObjectMeta: // of embedded metadata, controller-gen keeps these
		*value = metav1.ObjectMeta{Name: "a", Namespace: "b", Labels: map[string]string{"c": ""}, Annotations: map[string]string{"d": "e"}, Finalizers: []string{"f"}}
		return
	case *metav1.Time:
		*value = metav1.Unix(1_800_000_000, 0)
		return
	case *intstr.IntOrString:
		*value = intstr.FromInt32(int32(how))
		return
	case *map[string]json.RawMessage: // the kubelet's free-form members, of which JSON has no empty map
		*value = map[string]json.RawMessage{"key": json.RawMessage(`{"a":1}`)}
		return
	case *metav1.Condition: // it brings its own rules
		*value = metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Ready", LastTransitionTime: metav1.Unix(1_800_000_000, 0)}
		return
	}
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem(), how, above)
	case reflect.Struct:
		above[v.Type()]++
		for i := 0; i < v.NumField() && above[v.Type()] <= 2; i++ {
			fill(v.Field(i), how, above)
		}
		above[v.Type()]--
	case reflect.Slice, reflect.Map:
		fillCollection(v, how, above)
	case reflect.String:
		v.SetString("text")
	case reflect.Bool:
		v.SetBool(how == withValues)
	default:
		if how == withValues {
			v.Set(reflect.ValueOf(2.5).Convert(v.Type()))
		}
	}
}

func fillCollection(v reflect.Value, how filling, above map[reflect.Type]int) {
	item := reflect.New(v.Type().Elem()).Elem()
	fill(item, how, above)
	if v.Kind() == reflect.Slice {
		if v.Set(reflect.MakeSlice(v.Type(), 0, 1)); how != withEmpty {
			v.Set(reflect.Append(v, item))
		}
	} else if v.Set(reflect.MakeMap(v.Type())); how != withEmpty {
		v.SetMapIndex(reflect.ValueOf("key"), item)
	}
}

func (c cluster) testStorage(t *testing.T) {
	values := []everything.Models{{}, {}, {}, {}}
	for how := withValues; how <= withEmpty; how++ {
		fill(reflect.ValueOf(&values[how]).Elem(), how, map[reflect.Type]int{})
	}
	// In the last each model says nothing: no field may be required or get a default.
	for _, model := range reflect.ValueOf(&values[3]).Elem().Fields() {
		model.Set(reflect.New(model.Type().Elem()))
	}
	for i, models := range values {
		sent := everything.Everything{Spec: models}
		sent.APIVersion, sent.Kind, sent.Name = "test.nodespec.example.com/v1", "Everything", "value-"+strconv.Itoa(i)
		data, err := json.Marshal(sent)
		must(t, err)
		object := new(unstructured.Unstructured)
		must(t, object.UnmarshalJSON(data))
		must(t, c.Create(t.Context(), object, client.FieldValidation(metav1.FieldValidationStrict)))

		fetched := new(unstructured.Unstructured)
		fetched.SetGroupVersionKind(object.GroupVersionKind())
		must(t, c.Get(t.Context(), client.ObjectKeyFromObject(object), fetched))
		data, err = fetched.MarshalJSON()
		must(t, err)
		var stored everything.Everything
		must(t, json.Unmarshal(data, &stored))
		if diff := cmp.Diff(models, stored.Spec); diff != "" {
			t.Errorf("%s (-sent +stored):\n%s", sent.Name, diff)
		}
	}
}
