package v1alpha2_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/findings"
	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/internal/testkit/schedulingtest"
	"github.com/nodespec/nodespec/scheduling"
	"github.com/nodespec/nodespec/scheduling/v1alpha2"
	"github.com/nodespec/nodespec/scheduling/v1beta1"
)

func TestConversionRoundTrips(t *testing.T) {
	generator := schedulingtest.NewGenerator(schedulingtest.V1alpha2, 1)
	text := func(kind string) string { return string(schedulingtest.JSON(generator.Valid(kind))) }
	for range 300 {
		roundTrip(t, laws.Parse[v1alpha2.PodGroup](t, text(schedulingtest.PodGroup)), (*v1alpha2.PodGroup).ToV1beta1, v1alpha2.PodGroupFromV1beta1)

		w := laws.Parse[v1alpha2.Workload](t, text(schedulingtest.Workload))
		for i, first := 0, w.Spec.PodGroupTemplates[0]; i < len(w.Spec.PodGroupTemplates); i++ {
			w.Spec.PodGroupTemplates[i].Priority, w.Spec.PodGroupTemplates[i].PriorityClassName = first.Priority, first.PriorityClassName
		}
		roundTrip(t, w, (*v1alpha2.Workload).ToV1beta1, v1alpha2.WorkloadFromV1beta1)
	}
}

func roundTrip[A, B any, AM nodespec.Model[A], BM nodespec.Model[B]](t *testing.T, value *A,
	there func(*A) (*B, []nodespec.Warning, error), back func(*B) (*A, []nodespec.Warning, error),
) {
	t.Helper()
	before := AM(value).DeepCopy()
	next, lost, err := there(value)
	if err != nil || len(lost) > 0 || len(BM(next).Validate()) > 0 {
		t.Fatalf("%+v gives %+v, %v, %v", value, next, lost, err)
	}
	again, lost, err := back(next)
	if diff := cmp.Diff([]*A{before, before}, []*A{value, again}); err != nil || len(lost) > 0 || diff != "" {
		t.Fatalf("%v, %v; the input and the result (-want +got):\n%s", lost, err, diff)
	}
}

// outcome words what a conversion lost, or why it failed.
func outcome[T any](_ *T, warnings []nodespec.Warning, err error) string {
	aggregate, _ := errors.AsType[utilerrors.Aggregate](err)
	if aggregate == nil {
		return findings.Warnings(warnings)
	}
	var errs field.ErrorList
	for _, err := range aggregate.Errors() {
		fault, _ := errors.AsType[*field.Error](err)
		errs = append(errs, fault)
	}
	return findings.Errors(errs)
}

func TestWhatCannotBeCarried(t *testing.T) {
	findings.Run(t, podGroup(t), findings.Table{
		"spec: {podGroupTemplateRef: {workload: null}}": "spec.podGroupTemplateRef.workload Required",
	}, func(g *v1alpha2.PodGroup) string { return outcome(g.ToV1beta1()) })

	findings.Run(t, workload(t), findings.Table{
		moreTemplates(1, ""):                     "",
		moreTemplates(1, "priority: 0"):          "spec.podGroupTemplates[1].priority Invalid",
		moreTemplates(1, "priorityClassName: a"): "spec.podGroupTemplates[1].priorityClassName Invalid",
		moreTemplates(1, "disruptionMode: all"):  "spec.podGroupTemplates[1].disruptionMode NotSupported",
	}, func(w *v1alpha2.Workload) string { return outcome(w.ToV1beta1()) })

	findings.Run(t, laws.Read[v1beta1.PodGroup](t, samples+"podgroup.yaml"), findings.Table{
		"spec: {preemptionPolicy: PreemptLowerPriority}": "",
		"spec: {preemptionPolicy: Never}":                "spec.preemptionPolicy not-carried",
		"spec: {parentCompositePodGroupName: a}":         "spec.parentCompositePodGroupName not-carried",
		"spec: {disruptionMode: {all: null}}":            "spec.disruptionMode Required",
	}, func(g *v1beta1.PodGroup) string { return outcome(v1alpha2.PodGroupFromV1beta1(g)) })

	const basic = "schedulingPolicy: {basic: {}}"
	findings.Run(t, &v1beta1.Workload{ObjectMeta: metav1.ObjectMeta{Name: "w"}}, findings.Table{
		"spec: {}": "spec Required",
		"spec: {podGroupTemplates: [{name: a, preemptionPolicy: Never, " + basic + "}]}":                                "spec.podGroupTemplates[0].preemptionPolicy not-carried",
		"spec: {compositePodGroupTemplates: [{name: c, " + basic + ", podGroupTemplates: [{name: a, " + basic + "}]}]}": "spec.compositePodGroupTemplates Forbidden",
	}, func(w *v1beta1.Workload) string { return outcome(v1alpha2.WorkloadFromV1beta1(w)) })
}

func TestConversionOfAStoredGroup(t *testing.T) {
	stored := podGroup(t)
	stored.ManagedFields = []metav1.ManagedFieldsEntry{{Manager: "kubectl"}}
	stored.OwnerReferences = []metav1.OwnerReference{
		{APIVersion: "batch/v1", Kind: "Job", Name: "a", UID: "1"},
		{APIVersion: v1alpha2.APIVersion, Kind: "Workload", Name: "a", UID: "2"},
	}
	stored.Status.Conditions = []metav1.Condition{{Type: scheduling.ConditionDisruptionTarget}, {Type: v1alpha2.ConditionScheduled}}
	g, lost, err := stored.ToV1beta1()
	if err != nil {
		t.Fatal(err)
	}
	got := []string{
		findings.Warnings(lost), fmt.Sprint(g.ManagedFields),
		g.OwnerReferences[0].APIVersion, g.OwnerReferences[1].APIVersion, g.Status.Conditions[0].Type, g.Status.Conditions[1].Type,
	}
	want := []string{"metadata.managedFields not-carried", "[]", "batch/v1", v1beta1.APIVersion, "DisruptionTarget", "PodGroupInitiallyScheduled"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
