package v1alpha2_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/testkit/findings"
	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/scheduling/v1alpha2"
)

// The rules that both versions have are tested in package v1beta1.

const samples = "../../examples/nodespec/samples/scheduling/"

func podGroup(t *testing.T) *v1alpha2.PodGroup {
	return laws.Read[v1alpha2.PodGroup](t, samples+"podgroup-v1alpha2.yaml")
}

func workload(t *testing.T) *v1alpha2.Workload {
	return laws.Read[v1alpha2.Workload](t, samples+"workload-v1alpha2.yaml")
}

// moreTemplates is an override that adds n templates to the sample's one.
func moreTemplates(n int, fields string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = fmt.Sprintf("{name: t%d, schedulingPolicy: {basic: {}}, %s}", i, fields)
	}
	return "spec: {podGroupTemplates: [" + strings.Join(items, ", ") + "]}"
}

func TestPodGroupLaws(t *testing.T) { laws.Model(t, podGroup(t)) }

func TestWorkloadLaws(t *testing.T) { laws.Model(t, workload(t)) }

func TestTemplateLaws(t *testing.T) { laws.Part(t, &workload(t).Spec.PodGroupTemplates[0]) }

func TestPodGroupValidate(t *testing.T) {
	const ref = "spec.podGroupTemplateRef.workload"
	findings.Run(t, podGroup(t), findings.Table{
		"spec: {disruptionMode: PodGroup}":              "",
		"spec: {disruptionMode: pod}":                   "spec.disruptionMode NotSupported",
		"spec: {disruptionMode: ''}":                    "spec.disruptionMode NotSupported",
		"spec: {schedulingPolicy: null}":                "spec.schedulingPolicy Required",
		"spec: {podGroupTemplateRef: null}":             "",
		"spec: {podGroupTemplateRef: {workload: null}}": ref + " Required",
		"spec: {podGroupTemplateRef: {workload: {workloadName: a.b, podGroupTemplateName: a.b}}}": ref + ".podGroupTemplateName Invalid",
	}, func(g *v1alpha2.PodGroup) string {
		if whole, part := findings.Errors(g.Validate()), findings.Errors(g.Spec.ValidateAt(field.NewPath("spec"))); whole != part {
			t.Errorf("Validate finds %q, but ValidateAt %q", whole, part)
		}
		return findings.Errors(g.Validate())
	})
}

func TestWorkloadValidate(t *testing.T) {
	findings.Run(t, workload(t), findings.Table{
		"spec: {podGroupTemplates: null}":        "spec.podGroupTemplates Required",
		"spec: {podGroupTemplates: []}":          "spec.podGroupTemplates Invalid",
		moreTemplates(7, "priority: 5"):          "",
		moreTemplates(8, ""):                     "spec.podGroupTemplates TooMany",
		"spec: {podGroupTemplates: [{name: b}]}": "spec.podGroupTemplates[1].schedulingPolicy Required",
		"spec: {controllerRef: {name: a%b}}":     "spec.controllerRef.name Invalid",
		"apiVersion: scheduling.k8s.io/v1beta1":  "apiVersion NotSupported",
	}, func(w *v1alpha2.Workload) string { return findings.Errors(w.Validate()) })
}

func TestPodGroupUpdate(t *testing.T) {
	const count = "spec.schedulingPolicy.gang.minCount"
	old := podGroup(t)
	findings.Run(t, old, findings.Table{
		"metadata: {labels: {a: b}}":                      " | metadata.labels[a] in-place",
		"spec: {disruptionMode: Pod, resourceClaims: []}": " | ",
		"spec: {disruptionMode: PodGroup}":                "spec.disruptionMode Invalid | spec.disruptionMode recreate",
		"spec: {schedulingPolicy: {gang: {minCount: 5}}}": count + " Invalid | " + count + " recreate",
		"spec: {schedulingPolicy: {gang: {minCount: 0}}}": count + " Invalid | " + count + " recreate",
	}, func(g *v1alpha2.PodGroup) string {
		return findings.Errors(g.ValidateUpdate(old)) + " | " + findings.Changes(g.Diff(old))
	})
}

func TestWorkloadUpdate(t *testing.T) {
	const list = "spec.podGroupTemplates"
	old := laws.Edit(t, workload(t), moreTemplates(1, ""))
	both := func(w *v1alpha2.Workload) string {
		return findings.Errors(w.ValidateUpdate(old)) + " | " + findings.Changes(w.Diff(old))
	}
	findings.Run(t, old, findings.Table{
		moreTemplates(1, "resourceClaims: []"):  " | ",
		moreTemplates(1, "disruptionMode: Pod"): list + "[1].disruptionMode Invalid | " + list + "[name=t0].disruptionMode recreate",
		moreTemplates(2, ""):                    list + " Invalid | " + list + "[name=t1] recreate",
		"spec: {controllerRef: {name: b}}":      "spec.controllerRef Invalid | spec.controllerRef.name recreate",
	}, both)

	reordered := old.DeepCopy()
	slices.Reverse(reordered.Spec.PodGroupTemplates)
	if got, want := both(reordered), list+" Invalid | "+list+" recreate"; got != want {
		t.Errorf("reordered templates: got %q, want %q", got, want)
	}
}

func TestLint(t *testing.T) {
	const gate = " WorkloadAwarePreemption"
	findings.Run(t, podGroup(t), findings.Table{
		"spec: {disruptionMode: Pod}":               "",
		"spec: {disruptionMode: PodGroup}":          "spec.disruptionMode" + gate,
		"spec: {priorityClassName: a, priority: 1}": "spec.priorityClassName" + gate + "; spec.priority" + gate,
	}, func(g *v1alpha2.PodGroup) string { return findings.Warnings(g.Lint()) })

	const mode = "spec.podGroupTemplates[1].disruptionMode"
	findings.Run(t, workload(t), findings.Table{
		moreTemplates(1, ""):                         "",
		moreTemplates(1, "disruptionMode: PodGroup"): mode + " contradiction; " + mode + gate,
	}, func(w *v1alpha2.Workload) string { return findings.Warnings(w.Lint()) })
}

func TestNewPodGroup(t *testing.T) {
	g, err := workload(t).NewPodGroup("render-frames", "frames")
	if diff := cmp.Diff(podGroup(t), g); err != nil || diff != "" {
		t.Fatalf("%v (-want +got):\n%s", err, diff)
	}
	if errs := g.AssignPriority(nil); len(errs) > 0 || *g.Spec.Priority != 0 {
		t.Errorf("with no classes the priority is %v, with %v", g.Spec.Priority, errs)
	}
	if _, err := workload(t).NewPodGroup("g", "other"); err == nil {
		t.Error("made a group from a template that is not there")
	}
}
