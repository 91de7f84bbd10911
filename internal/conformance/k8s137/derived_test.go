package k8s137

import (
	"encoding/json"
	"testing"

	schedulingv1beta1 "k8s.io/api/scheduling/v1beta1"
	"k8s.io/component-helpers/scheduling/schedulingv1/workloadbuilder"

	"github.com/nodespec/nodespec/internal/conformance/k8s136/judge"
	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/internal/testkit/schedulingtest"
	"github.com/nodespec/nodespec/scheduling/v1alpha2"
	"github.com/nodespec/nodespec/scheduling/v1beta1"
)

func marshal(t *testing.T, value any) []byte {
	t.Helper()
	data, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestServerTakesWhatWeConvert(t *testing.T) {
	generator, converted := schedulingtest.NewGenerator(schedulingtest.V1alpha2, 1), 0
	for range 500 {
		group, _, err := laws.Parse[v1alpha2.PodGroup](t, string(marshal(t, generator.Valid(schedulingtest.PodGroup)))).ToV1beta1()
		if err != nil {
			t.Fatal(err)
		}
		results := []any{group}
		if workload, _, err := laws.Parse[v1alpha2.Workload](t, string(marshal(t, generator.Valid(schedulingtest.Workload)))).ToV1beta1(); err == nil {
			results = append(results, workload)
			converted++
		}
		for _, result := range results {
			if err := judge.Create(marshal(t, result)); err != nil {
				t.Fatalf("%v in %s", err, marshal(t, result))
			}
		}
	}
	if converted < 250 {
		t.Errorf("only %d of 500 Workloads converted", converted)
	}
}

func TestNewPodGroupAgreesWithKubernetes(t *testing.T) {
	generator, compared := schedulingtest.NewGenerator(schedulingtest.V1beta1, 1), 0
	for range 600 {
		doc := generator.Valid(schedulingtest.Workload)
		doc["metadata"] = schedulingtest.Object{"name": "llm", "namespace": "research"}
		ours, theirs := laws.Parse[v1beta1.Workload](t, string(marshal(t, doc))), new(schedulingv1beta1.Workload)
		if err := json.Unmarshal(marshal(t, doc), theirs); err != nil {
			t.Fatal(err)
		}
		if len(theirs.Spec.CompositePodGroupTemplates) > 0 {
			continue // the builder finds no template below a composite
		}
		builder := workloadbuilder.NewBuilderFromExistingWorkload(theirs, workloadbuilder.BuildOptions{})
		// Most of the strings are no template's name.
		for object, key := range schedulingtest.Strings(doc) {
			name := object[key].(string)
			got, ourErr := ours.NewPodGroup("group", name)
			want, theirErr := builder.NewPodGroup("group", name)
			if (ourErr == nil) != (theirErr == nil) {
				t.Fatalf("template %q: we say %v, and Kubernetes %v", name, ourErr, theirErr)
			}
			if ourErr != nil {
				continue
			}
			if err := judge.Create(marshal(t, got)); err != nil {
				t.Fatal(err)
			}
			got.Spec.PreemptionPolicy = nil // the builder does not copy it
			if changes := got.Diff(laws.Parse[v1beta1.PodGroup](t, string(marshal(t, want)))); len(changes) > 0 {
				t.Fatalf("template %q: %v", name, changes)
			}
			compared++
		}
	}
	if compared < 300 {
		t.Errorf("compared only %d groups", compared)
	}
}
