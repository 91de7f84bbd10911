// Package k8s136 compares our scheduling types with Kubernetes 1.36.
package k8s136

import (
	"context"
	"testing"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apiserver/pkg/registry/rest"

	"github.com/nodespec/nodespec/internal/conformance/k8s136/judge"
	"github.com/nodespec/nodespec/internal/testkit/schedulingtest"
	"github.com/nodespec/nodespec/scheduling/v1alpha2"
)

var release = judge.NewRelease[v1alpha2.PodGroup, v1alpha2.Workload](schedulingtest.V1alpha2)

func TestRelease(t *testing.T) { release.Test(t, v1alpha2.AddToScheme) }

func BenchmarkValidate(b *testing.B) {
	release.BenchmarkValidate(b, func(ctx context.Context, object runtime.Object, strategy rest.RESTCreateStrategy) field.ErrorList {
		return strategy.Validate(ctx, object) // it calls the declarative rules itself
	})
}
