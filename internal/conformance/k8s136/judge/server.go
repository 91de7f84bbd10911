// Package judge holds our scheduling types against the API server's own code.
// It compiles against Kubernetes 1.36 and 1.37 alike: the module that imports
// it picks the release.
package judge

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/apiserver/pkg/registry/rest"
	utilfeature "k8s.io/apiserver/pkg/util/feature"
	"k8s.io/klog/v2"
	"k8s.io/kubernetes/pkg/api/legacyscheme"
	_ "k8s.io/kubernetes/pkg/apis/scheduling/install" // fills legacyscheme
	"k8s.io/kubernetes/pkg/registry/scheduling/podgroup"
	"k8s.io/kubernetes/pkg/registry/scheduling/priorityclass"
	"k8s.io/kubernetes/pkg/registry/scheduling/workload"

	"github.com/nodespec/nodespec/internal/testkit/schedulingtest"
)

type strategy interface {
	rest.RESTCreateStrategy
	rest.RESTUpdateStrategy
}

var (
	strategies = map[string]strategy{
		schedulingtest.PodGroup:      podgroup.NewStrategy(),
		schedulingtest.Workload:      workload.Strategy,
		schedulingtest.PriorityClass: priorityclass.Strategy,
	}
	statusStrategy = podgroup.NewStatusStrategy(podgroup.NewStrategy())
	codecs         = serializer.NewCodecFactory(legacyscheme.Scheme, serializer.EnableStrict)
)

// gatesAtStart are the feature gates of a server that was given no flag.
var gatesAtStart = utilfeature.DefaultMutableFeatureGate.DeepCopy()

func init() {
	klog.SetSlogLogger(slog.New(slog.DiscardHandler)) // the server logs each error that it finds twice
	if err := utilfeature.DefaultMutableFeatureGate.SetFromMap(map[string]bool{"AllAlpha": true, "AllBeta": true}); err != nil {
		panic(err)
	}
}

// stored is a document in the server's internal form, with its defaults.
type stored struct {
	runtime.Object
	meta metav1.Object
	kind schema.GroupVersionKind
}

func read(data []byte) (stored, error) {
	object, kind, err := codecs.UniversalDecoder().Decode(data, nil, nil)
	if err != nil {
		return stored{}, err
	}
	return stored{object, object.(metav1.Object), *kind}, nil
}

// readVersioned returns a document in its k8s.io/api type, without defaults.
func readVersioned(data []byte) (runtime.Object, error) {
	object, _, err := codecs.UniversalDeserializer().Decode(data, nil, nil)
	return object, err
}

// context is that of a request to the object's own namespace.
func (s stored) context(subresource string) context.Context {
	namespace := cmp.Or(s.meta.GetNamespace(), metav1.NamespaceDefault)
	return request.WithRequestInfo(request.WithNamespace(context.Background(), namespace), &request.RequestInfo{
		IsResourceRequest: true, APIGroup: s.kind.Group, APIVersion: s.kind.Version,
		Resource: strings.ToLower(s.kind.Kind) + "s", Subresource: subresource,
	})
}

// create does what the handler and the store do before they write.
func create(object stored) field.ErrorList {
	strategy := strategies[object.kind.Kind]
	rest.WipeObjectMetaSystemFields(object.meta)
	rest.FillObjectMetaSystemFields(object.meta)
	if object.meta.GetName() == "" && object.meta.GetGenerateName() != "" {
		object.meta.SetName(strategy.GenerateName(object.meta.GetGenerateName()))
	}
	return causes(rest.BeforeCreate(strategy, object.context(""), object.Object))
}

// update is create's twin. Either side may be a manifest, so what the server
// would have given the stored object is filled in first.
func update(object, old stored, status bool) field.ErrorList {
	is, was := object.meta, old.meta
	is.SetResourceVersion("1")
	was.SetResourceVersion("1")
	if was.GetName() == "" && was.GetGenerateName() != "" {
		was.SetName("generated")
		if len(validation.IsDNS1123Subdomain(is.GetName())) == 0 {
			was.SetName(is.GetName())
		}
	}
	if is.GetName() == "" && is.GetGenerateName() != "" {
		is.SetName(was.GetName())
	}
	was.SetUID(cmp.Or(was.GetUID(), is.GetUID(), "uid"))
	was.SetGeneration(max(was.GetGeneration(), 0))
	if created := was.GetCreationTimestamp(); created.IsZero() {
		was.SetCreationTimestamp(metav1.Unix(1, 0))
	}
	var strategy rest.RESTUpdateStrategy = strategies[object.kind.Kind]
	if strategy.NamespaceScoped() {
		was.SetNamespace(cmp.Or(was.GetNamespace(), is.GetNamespace(), metav1.NamespaceDefault))
		is.SetNamespace(cmp.Or(is.GetNamespace(), was.GetNamespace()))
	} else {
		was.SetNamespace("")
	}
	subresource := ""
	if status {
		strategy, subresource = statusStrategy, "status"
	}
	return causes(rest.BeforeUpdate(strategy, object.context(subresource), object.Object, old.Object))
}

// Create returns why the server refuses a new object, or nil.
func Create(data []byte) error {
	object, err := read(data)
	if err != nil {
		return err
	}
	return create(object).ToAggregate()
}

func causes(err error) field.ErrorList {
	if err == nil {
		return nil
	}
	status, ok := errors.AsType[*apierrors.StatusError](err)
	if !ok || !apierrors.IsInvalid(err) {
		panic(err) // the request was made wrongly here
	}
	var errs field.ErrorList
	for _, cause := range status.ErrStatus.Details.Causes {
		kind := field.ErrorType(cause.Type)
		errs = append(errs, &field.Error{
			Type: kind, Field: cause.Field, BadValue: field.OmitValueType{}, Detail: strings.TrimPrefix(cause.Message, kind.String()+": "),
		})
	}
	return errs
}
