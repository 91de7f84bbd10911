package conformance

import (
	"context"
	"errors"
	"strings"
	"sync"
	"testing"

	"github.com/go-logr/logr"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apiextensions-apiserver/pkg/crdserverscheme"
	"k8s.io/apiextensions-apiserver/pkg/registry/customresource"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	runtimeschema "k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/apiserver/pkg/registry/rest"
	"k8s.io/klog/v2"
	"sigs.k8s.io/karpenter/pkg/apis"
	"sigs.k8s.io/yaml"
)

func TestMain(m *testing.M) {
	// The server logs each error that it finds twice.
	klog.SetLogger(logr.Discard())
	m.Run()
}

// A fault is one reason why the real system refuses a pool.
type fault struct {
	path string
	// kind is the server's type of error, or the name of one of the controller's checks.
	kind   string
	detail string
}

func (f fault) String() string { return f.path + ": " + f.kind + ": " + f.detail }

// unreadable is the kind of fault that stops a request before validation.
const unreadable = "Unreadable"

// upstreamCRD returns a fresh copy of the NodePool CRD's only version.
func upstreamCRD() object {
	crd := parse[object](must(yaml.YAMLToJSON(apis.NodePoolCRD)))
	return getObject(crd, "spec.versions.0")
}

// A server treats NodePools as kube-apiserver does, with its own code and strict field validation.
type server struct {
	schema    *schema.Structural
	validator validation.SchemaValidator
	strategy  rest.RESTCreateUpdateStrategy
}

var upstreamServer = sync.OnceValue(func() *server { return newServer(upstreamCRD()) })

func newServer(crd object) *server {
	version := parse[apiextensionsv1.CustomResourceDefinitionVersion](encode(crd))
	var props apiextensions.JSONSchemaProps
	var sub apiextensions.CustomResourceSubresources
	err := errors.Join(
		apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(version.Schema.OpenAPIV3Schema, &props, nil),
		apiextensionsv1.Convert_v1_CustomResourceSubresources_To_apiextensions_CustomResourceSubresources(version.Subresources, &sub, nil),
	)
	structural := must(schema.NewStructural(must(&props, err)))
	validator, _, err := validation.NewSchemaValidator(&props)
	kind := runtimeschema.GroupVersionKind{Group: apis.Group, Version: version.Name, Kind: "NodePool"}
	return &server{structural, validator, customresource.NewStrategy(
		crdserverscheme.NewUnstructuredObjectTyper(), false, kind, must(validator, err), nil, structural, sub.Status, sub.Scale, nil)}
}

// read prunes, drops nulls and sets defaults, as the server does with a request's body and with what it has stored.
func (s *server) read(doc object) (*unstructured.Unstructured, []fault) {
	pool := &unstructured.Unstructured{Object: clone(doc)}
	meta, found, unknown, err := objectmeta.GetObjectMetaWithOptions(pool.Object, objectmeta.ObjectMetaOptions{ReturnUnknownFieldPaths: true})
	if err == nil && found {
		err = objectmeta.SetObjectMeta(pool.Object, meta)
	}
	if err != nil {
		return pool, []fault{{"metadata", unreadable, err.Error()}}
	}
	unknown = append(unknown, pruning.PruneWithOptions(pool.Object, s.schema, true, schema.UnknownFieldPathOptions{TrackUnknownFieldPaths: true})...)
	defaulting.PruneNonNullableNullsWithoutDefaults(pool.Object, s.schema)
	defaulting.Default(pool.Object, s.schema)

	var faults []fault
	for _, path := range unknown {
		faults = append(faults, fault{path, unreadable, "unknown field"})
	}
	return pool, faults
}

var clusterScope = request.WithNamespace(context.Background(), metav1.NamespaceNone)

// create returns the pool as it would be stored, and the server's reasons to refuse it.
func (s *server) create(doc object) (object, []fault) {
	pool, faults := s.read(doc)
	if faults != nil {
		return nil, faults
	}
	rest.WipeObjectMetaSystemFields(pool)
	rest.FillObjectMetaSystemFields(pool)
	if pool.GetName() == "" && pool.GetGenerateName() != "" {
		pool.SetName(s.strategy.GenerateName(pool.GetGenerateName()))
	}
	return pool.Object, causes(rest.BeforeCreate(s.strategy, clusterScope, pool))
}

// update is create for a pool that replaces a stored one, which need not be valid.
func (s *server) update(doc, stored object) (object, []fault) {
	pool, faults := s.read(doc)
	if faults != nil {
		return nil, faults
	}
	old, _ := s.read(stored)
	old.SetNamespace("")
	s.strategy.PrepareForCreate(clusterScope, old)
	// Like kubectl, send the version that is stored.
	old.SetResourceVersion("1")
	pool.SetResourceVersion("1")
	return pool.Object, causes(rest.BeforeUpdate(s.strategy, clusterScope, pool, old))
}

func causes(err error) []fault {
	if err == nil {
		return nil
	}
	var status *apierrors.StatusError
	if !errors.As(err, &status) || !apierrors.IsInvalid(err) {
		return []fault{{"", unreadable, err.Error()}}
	}
	var faults []fault
	for _, cause := range status.Status().Details.Causes {
		// This one only says that other faults kept the CEL rules from running.
		if !strings.Contains(cause.Message, "some validation rules were not checked") {
			faults = append(faults, fault{cause.Field, string(cause.Type), cause.Message})
		}
	}
	return faults
}
