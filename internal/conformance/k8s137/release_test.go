// Package k8s137 compares our scheduling types with Kubernetes 1.37.
package k8s137

import (
	"context"
	"testing"

	"k8s.io/apimachinery/pkg/api/operation"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apiserver/pkg/registry/rest"

	"github.com/nodespec/nodespec/internal/conformance/k8s136/judge"
	"github.com/nodespec/nodespec/internal/testkit/schedulingtest"
	"github.com/nodespec/nodespec/scheduling/v1beta1"
)

var release = judge.NewRelease[v1beta1.PodGroup, v1beta1.Workload](schedulingtest.V1beta1)

func TestRelease(t *testing.T) { release.Test(t, v1beta1.AddToScheme) }

func BenchmarkValidate(b *testing.B) {
	release.BenchmarkValidate(b, func(ctx context.Context, object runtime.Object, strategy rest.RESTCreateStrategy) field.ErrorList {
		declarative := strategy.(rest.DeclarativeValidationStrategy)
		config := declarative.DeclarativeValidationConfig(ctx, object, nil)
		return declarative.ValidateDeclaratively(ctx, object, nil, strategy.Validate(ctx, object), operation.Create, config)
	})
}
