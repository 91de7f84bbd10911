package fitjudge

import (
	"context"
	"reflect"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	karpv1 "sigs.k8s.io/karpenter/pkg/apis/v1"
)

// server answers the reads of Karpenter's scheduler from memory, as an informer's cache
// does. The fake client of controller-runtime would take most of the scheduler's time.
type server struct {
	client.Client
	pools      karpv1.NodePoolList
	daemons    appsv1.DaemonSetList
	pods       []*corev1.Pod
	namespaces []*corev1.Namespace
	named      map[objectKey]client.Object
}

type objectKey struct {
	kind reflect.Type
	name client.ObjectKey
}

func (s *server) put(o client.Object) {
	if s.named == nil {
		s.named = map[objectKey]client.Object{}
	}
	s.named[objectKey{reflect.TypeOf(o), client.ObjectKeyFromObject(o)}] = o
}

func (s *server) Get(_ context.Context, key client.ObjectKey, into client.Object, _ ...client.GetOption) error {
	// A namespace means nothing for a kind that has none.
	for _, name := range []client.ObjectKey{key, {Name: key.Name}} {
		if found := s.named[objectKey{reflect.TypeOf(into), name}]; found != nil {
			reflect.ValueOf(into).Elem().Set(reflect.ValueOf(found.DeepCopyObject()).Elem())
			return nil
		}
	}
	return apierrors.NewNotFound(schema.GroupResource{}, key.Name)
}

func (s *server) List(_ context.Context, list client.ObjectList, given ...client.ListOption) error {
	options := (&client.ListOptions{LabelSelector: labels.Everything(), FieldSelector: fields.Everything()}).ApplyOptions(given)
	switch list := list.(type) {
	case *karpv1.NodePoolList:
		s.pools.DeepCopyInto(list)
	case *appsv1.DaemonSetList:
		s.daemons.DeepCopyInto(list)
	case *corev1.PodList:
		list.Items = nil
		node, byNode := options.FieldSelector.RequiresExactMatch("spec.nodeName")
		for _, pod := range s.pods {
			if (!byNode || pod.Spec.NodeName == node) && (options.Namespace == "" || pod.Namespace == options.Namespace) && options.LabelSelector.Matches(labels.Set(pod.Labels)) {
				list.Items = append(list.Items, *pod.DeepCopy())
			}
		}
	case *corev1.NamespaceList:
		for _, namespace := range s.namespaces {
			if options.LabelSelector.Matches(labels.Set(namespace.Labels)) {
				list.Items = append(list.Items, *namespace)
			}
		}
	}
	return nil
}
