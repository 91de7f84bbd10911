package judge

import (
	"context"
	"fmt"
	"testing"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apiserver/pkg/registry/rest"

	"github.com/nodespec/nodespec/internal/testkit/schedulingtest"
)

// Validator runs a strategy's hand-written and declarative rules, and no more.
type Validator func(ctx context.Context, object runtime.Object, strategy rest.RESTCreateStrategy) field.ErrorList

// BenchmarkValidate times Validate beside the server's validation, each on a
// valid object that it has decoded beforehand.
func (r Release) BenchmarkValidate(b *testing.B, theirs Validator) {
	for _, name := range []string{schedulingtest.PodGroup, schedulingtest.Workload} {
		data := schedulingtest.JSON(r.typical(name))
		object, theirErr := read(data)
		value, ourErr := r.kinds[name].decode(data)
		if theirErr != nil || ourErr != nil {
			b.Fatal(theirErr, ourErr)
		}
		ctx, strategy := object.context(""), strategies[name]
		peer := measure(b, name+"/kubernetes", 0, func() field.ErrorList { return theirs(ctx, object.Object, strategy) })
		measure(b, name+"/nodespec", peer, value.Validate)
	}
}

// measure returns the nanoseconds of one call, and reports the ratio to a peer's.
func measure(b *testing.B, name string, peer float64, validate func() field.ErrorList) (nanoseconds float64) {
	b.Run(name, func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			if errs := validate(); len(errs) > 0 {
				b.Fatal(errs)
			}
		}
		if nanoseconds = float64(b.Elapsed()) / float64(b.N); peer > 0 {
			b.ReportMetric(peer/nanoseconds, "times-as-fast")
		}
	})
	return nanoseconds
}

// typical returns a PodGroup that uses every feature of both releases, or a
// Workload with 8 such templates.
func (r Release) typical(kind string) schedulingtest.Object {
	type object = schedulingtest.Object
	group := func() object {
		return object{
			"schedulingPolicy":      object{"gang": object{"minCount": 16}},
			"schedulingConstraints": object{"topology": []object{{"key": "topology.kubernetes.io/zone"}}},
			"resourceClaims":        []object{{"name": "fabric", "resourceClaimTemplateName": "fabric-template"}},
			"priorityClassName":     "training",
		}
	}
	spec := group()
	switch {
	case kind == schedulingtest.Workload:
		templates := make([]object, 8)
		for i := range templates {
			templates[i] = group()
			templates[i]["name"] = fmt.Sprint("workers-", i)
		}
		spec = object{"controllerRef": object{"apiGroup": "batch", "kind": "Job", "name": "llm"}, "podGroupTemplates": templates}
	case r.version == schedulingtest.V1alpha2:
		spec["podGroupTemplateRef"] = object{"workload": object{"workloadName": "llm", "podGroupTemplateName": "workers"}}
	default:
		spec["workloadRef"] = object{"workloadName": "llm", "templateName": "workers"}
	}
	return object{
		"apiVersion": "scheduling.k8s.io/" + r.version, "kind": kind, "spec": spec,
		"metadata": object{"name": "llm", "namespace": "research", "labels": object{"example.com/team": "ml"}},
	}
}
