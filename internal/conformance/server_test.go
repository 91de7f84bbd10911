package conformance

import (
	"context"
	"errors"
	"slices"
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
	endpoints "k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/apiserver/pkg/registry/rest"
	"k8s.io/klog/v2"
	upstream "sigs.k8s.io/karpenter/pkg/apis/v1"
)

func TestMain(m *testing.M) {
	// The server logs each error that it finds twice.
	klog.SetLogger(logr.Discard())
	// Linking AWS's types restricts their label domain, which for us is a warning.
	upstream.RestrictedLabelDomains.Delete("karpenter.k8s.aws")
	m.Run()
}

// A fault is one reason why the real system refuses an object.
type fault struct {
	path string
	// kind is the server's type of error, or the name of one of the controller's checks.
	kind   string
	detail string
}

func (f fault) String() string { return f.path + ": " + f.kind + ": " + f.detail }

// unreadable is the kind of fault that stops a request before validation.
const unreadable = "Unreadable"

// A server treats one kind as kube-apiserver does, with its own code and strict field validation.
type server struct {
	*subject
	schema    *schema.Structural
	validator validation.SchemaValidator
	strategy  rest.RESTCreateUpdateStrategy
	// edgeTrials serves two tests, and is much of their time.
	edgeTrials func() []trial
}

func newServer(of *subject, crd object) *server {
	version := parse[apiextensionsv1.CustomResourceDefinitionVersion](encode(crd))
	var props apiextensions.JSONSchemaProps
	var sub apiextensions.CustomResourceSubresources
	err := errors.Join(
		apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(version.Schema.OpenAPIV3Schema, &props, nil),
		apiextensionsv1.Convert_v1_CustomResourceSubresources_To_apiextensions_CustomResourceSubresources(version.Subresources, &sub, nil),
	)
	structural := must(schema.NewStructural(must(&props, err)))
	validator, _, err := validation.NewSchemaValidator(&props)
	kind := runtimeschema.GroupVersionKind{Group: of.group, Version: version.Name, Kind: of.kind}
	s := &server{subject: of, schema: structural, validator: validator, strategy: customresource.NewStrategy(
		crdserverscheme.NewUnstructuredObjectTyper(), false, kind, must(validator, err), nil, structural, sub.Status, sub.Scale, nil)}
	s.edgeTrials = sync.OnceValue(func() []trial { return slices.Collect(s.try(s.edgeRequests())) })
	return s
}

// read prunes, drops nulls and sets defaults, as the server does with a request's body and with what it has stored.
func (s *server) read(doc object) (*unstructured.Unstructured, []fault) {
	sent := &unstructured.Unstructured{Object: clone(doc)}
	meta, found, unknown, err := objectmeta.GetObjectMetaWithOptions(sent.Object, objectmeta.ObjectMetaOptions{ReturnUnknownFieldPaths: true})
	if err == nil && found {
		err = objectmeta.SetObjectMeta(sent.Object, meta)
	}
	if err != nil {
		return sent, []fault{{"metadata", unreadable, err.Error()}}
	}
	unknown = append(unknown, pruning.PruneWithOptions(sent.Object, s.schema, true, schema.UnknownFieldPathOptions{TrackUnknownFieldPaths: true})...)
	defaulting.PruneNonNullableNullsWithoutDefaults(sent.Object, s.schema)
	defaulting.Default(sent.Object, s.schema)

	var faults []fault
	for _, path := range unknown {
		// A later release's field that is null leaves no trace in a Go value, so we cannot refuse it.
		if parent, name, _ := strings.Cut(path, "."); parent != "spec" || strings.ContainsAny(name, ".[") || get(doc, path) != nil {
			faults = append(faults, fault{path, unreadable, "unknown field"})
		}
	}
	return sent, faults
}

var clusterScope = endpoints.WithNamespace(context.Background(), metav1.NamespaceNone)

// create returns the object as it would be stored, and the server's reasons to refuse it.
func (s *server) create(doc object) (object, []fault) {
	sent, faults := s.read(doc)
	if faults != nil {
		return nil, faults
	}
	rest.WipeObjectMetaSystemFields(sent)
	rest.FillObjectMetaSystemFields(sent)
	if sent.GetName() == "" && sent.GetGenerateName() != "" {
		sent.SetName(s.strategy.GenerateName(sent.GetGenerateName()))
	}
	return sent.Object, causes(rest.BeforeCreate(s.strategy, clusterScope, sent))
}

// update is create for an object that replaces a stored one, which need not be valid.
func (s *server) update(doc, stored object) (object, []fault) {
	sent, faults := s.read(doc)
	if faults != nil {
		return nil, faults
	}
	old, _ := s.read(stored)
	old.SetNamespace("")
	s.strategy.PrepareForCreate(clusterScope, old)
	// Like kubectl, send the version that is stored.
	old.SetResourceVersion("1")
	sent.SetResourceVersion("1")
	return sent.Object, causes(rest.BeforeUpdate(s.strategy, clusterScope, sent, old))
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

// judge gives the real system's reasons to refuse a request. The server ratchets its own faults. Of the controller's,
// those that the stored object has already do not count.
func (s *server) judge(r request) []fault {
	if r.stored == nil {
		sent, faults := s.create(r.doc)
		if faults != nil {
			return faults
		}
		return s.controllerFaults(sent)
	}
	sent, faults := s.update(r.doc, r.stored)
	if faults != nil {
		return faults
	}
	old, _ := s.read(r.stored)
	known := map[fault]int{}
	for _, f := range s.controllerFaults(old.Object) {
		known[f]++
	}
	return slices.DeleteFunc(s.controllerFaults(sent), func(f fault) bool {
		known[f]--
		return known[f] >= 0
	})
}
