package v1beta1_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/testkit/findings"
	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/scheduling"
	"github.com/nodespec/nodespec/scheduling/v1beta1"
)

func workload(t *testing.T) *v1beta1.Workload {
	return laws.Read[v1beta1.Workload](t, samples+"workload.yaml")
}

// leaf and branch write a template. more is further fields, each with a comma.
func leaf(name, more string) string {
	return "{" + more + " name: " + name + ", schedulingPolicy: {gang: {minCount: 2}}}"
}

func branch(name, more string) string {
	return "{" + more + " name: " + name + ", schedulingPolicy: {gang: {minGroupCount: 2}}}"
}

func leaves(items ...string) string {
	return "podGroupTemplates: [" + strings.Join(items, ", ") + "],"
}

func branches(items ...string) string {
	return "compositePodGroupTemplates: [" + strings.Join(items, ", ") + "],"
}

func spec(fields string) string { return "{metadata: {name: w}, spec: {" + fields + "}}" }

func manyLeaves(n int) string {
	items := make([]string, n)
	for i := range items {
		items[i] = leaf(fmt.Sprint("t", i), "")
	}
	return leaves(items...)
}

// nested returns a tree that is depth deep with its leaf.
func nested(depth int) string {
	fields := manyLeaves(1)
	for i := range depth - 1 {
		fields = branches(branch(fmt.Sprint("c", i), fields))
	}
	return fields
}

const (
	flat = "spec.podGroupTemplates"
	tree = "spec.compositePodGroupTemplates"
	down = ".compositePodGroupTemplates[0]"
)

func TestWorkloadLaws(t *testing.T) {
	laws.Model(t, workload(t), laws.Parse[v1beta1.Workload](t, spec(nested(3))))
}

func TestWorkloadSpecLaws(t *testing.T) { laws.Part(t, &workload(t).Spec) }

func TestWorkloadValidate(t *testing.T) {
	a, b := leaf("a", ""), leaf("b", "")
	findings.Run(t, new(v1beta1.Workload), findings.Table{
		spec(""):                        "spec Required",
		spec(leaves()):                  "spec Required",
		spec(manyLeaves(8)):             "",
		spec(manyLeaves(9)):             flat + " TooMany",
		spec(leaves(a, a)):              flat + "[1] Duplicate",
		spec(leaves(leaf("a.b", ""))):   flat + "[0].name Invalid",
		spec(leaves("{name: a}")):       flat + "[0].schedulingPolicy Required",
		spec(leaves(a) + nested(2)):     "spec Invalid",
		spec(nested(4)):                 "",
		spec(nested(5)):                 "spec" + down + down + down + down + " Forbidden",
		spec(nested(7)):                 "spec" + down + down + down + down + " Forbidden",
		spec(branches(branch("c", ""))): tree + "[0] Required",

		spec(branches(branch("c", manyLeaves(9)))):                     tree + "[0].podGroupTemplates TooMany",
		spec(branches(branch("a", leaves(a)))):                         tree + "[0].podGroupTemplates[0].name Duplicate",
		spec(branches(branch("c", leaves(a)), branch("d", leaves(b)))): "",
		spec(branches(branch("c", leaves(a)), branch("d", leaves(a)))): tree + "[1].podGroupTemplates[0].name Duplicate",
		spec(branches(branch("c", leaves(a)), branch("c", leaves(b)))): tree + "[1] Duplicate",
		spec(branches(branch("c", "disruptionMode: {},"+leaves(a)))):   tree + "[0].disruptionMode Required",

		spec(leaves(leaf("a", "priority: 0,"), leaf("b", "priority: 0,"))): "",
		spec(leaves(leaf("a", "priority: 0,"), leaf("b", "priority: 1,"))): flat + "[1].priority Invalid",
		spec(leaves(a, leaf("b", "priority: 0,"))):                         flat + "[1].priority Invalid",
		spec(branches(branch("c", "priorityClassName: x,"+leaves(a)))):     tree + "[0].podGroupTemplates[0].priorityClassName Invalid",

		spec(leaves(a) + "controllerRef: {kind: Job, name: '...'}"): "",
		spec(leaves(a) + "controllerRef: {kind: a/b, name: '..'}"):  "spec.controllerRef.kind Invalid; spec.controllerRef.name Invalid",
		spec(leaves(a) + "controllerRef: {apiGroup: batch/v1}"): "spec.controllerRef.apiGroup Invalid; " +
			"spec.controllerRef.kind Required; spec.controllerRef.name Required",
	}, func(w *v1beta1.Workload) string {
		if whole, part := findings.Errors(w.Validate()), findings.Errors(w.Spec.ValidateAt(field.NewPath("spec"))); whole != part {
			t.Errorf("Validate finds %q, but ValidateAt %q", whole, part)
		}
		return findings.Errors(w.Validate())
	})
}

func TestWorkloadUpdate(t *testing.T) {
	a, b := leaf("a", ""), leaf("b", "")
	resize := strings.NewReplacer("Count: 2", "Count: 3").Replace
	for _, c := range []struct{ old, updated, want string }{
		{leaves(a, b), leaves(b, a), " | "},
		{leaves(a, b), leaves(resize(b), a), " | " + flat + "[name=b].schedulingPolicy.gang.minCount in-place"},
		{leaves(a), leaves(a, b), flat + "[1] Forbidden | " + flat + "[name=b] recreate"},
		{leaves(a, b), leaves(a), flat + " Forbidden | " + flat + "[name=b] recreate"},
		{leaves(a), leaves(a, a), flat + "[1] Duplicate | " + flat + "[name=a] recreate"},
		{leaves(a), leaves(leaf("a", "disruptionMode: {single: {}},")), flat + "[0].disruptionMode Invalid | " + flat + "[name=a].disruptionMode.single recreate"},
		{nested(2), resize(nested(2)), " | " + tree + "[name=c0].schedulingPolicy.gang.minGroupCount in-place; " +
			tree + "[name=c0].podGroupTemplates[name=t0].schedulingPolicy.gang.minCount in-place"},
		{nested(2), strings.Replace(nested(2), "minGroupCount: 2", "minGroupCount: 0", 1),
			tree + "[0].schedulingPolicy.gang.minGroupCount Invalid | " + tree + "[name=c0].schedulingPolicy.gang.minGroupCount in-place"},
		{nested(2), strings.Replace(nested(2), "gang: {minGroupCount: 2}", "basic: {}", 1), tree + "[0].schedulingPolicy Invalid | " +
			tree + "[name=c0].schedulingPolicy.basic recreate; " + tree + "[name=c0].schedulingPolicy.gang.minGroupCount recreate"},
		// A stored fault does not stand in the way of a resize.
		{leaves(leaf("A", "")), leaves(resize(leaf("A", ""))), " | " + flat + "[name=A].schedulingPolicy.gang.minCount in-place"},
	} {
		old, w := laws.Parse[v1beta1.Workload](t, spec(c.old)), laws.Parse[v1beta1.Workload](t, spec(c.updated))
		if diff := cmp.Diff(c.want, findings.Errors(w.ValidateUpdate(old))+" | "+findings.Changes(w.Diff(old))); diff != "" {
			t.Errorf("from %s to %s (-want +got):\n%s", c.old, c.updated, diff)
		}
	}
}

func TestWorkloadLint(t *testing.T) {
	const never = "preemptionPolicy: Never,"
	findings.Run(t, new(v1beta1.Workload), findings.Table{
		spec(manyLeaves(2)):            "",
		spec(leaves(leaf("a", never))): flat + "[0].preemptionPolicy PodGroupPreemptionPolicy",
		spec(branches(branch("c", never+leaves(leaf("a", "schedulingConstraints: {},"))))): tree + " CompositePodGroup; " +
			tree + "[0].preemptionPolicy PodGroupPreemptionPolicy; " +
			tree + "[0].podGroupTemplates[0].schedulingConstraints TopologyAwareWorkloadScheduling",
	}, func(w *v1beta1.Workload) string { return findings.Warnings(w.Lint()) })
}

func TestNewPodGroup(t *testing.T) {
	w := workload(t)
	g, err := w.NewPodGroup("llm-workers", "workers")
	if diff := cmp.Diff(podGroup(t), g); err != nil || diff != "" {
		t.Fatalf("%v (-want +got):\n%s", err, diff)
	}
	*g.Spec.SchedulingPolicy.Gang.MinCount, g.Spec.DisruptionMode.All = 1, nil
	if changes := w.Diff(workload(t)); len(changes) > 0 {
		t.Errorf("the group shares memory with its template: %v", changes)
	}

	deep := laws.Parse[v1beta1.Workload](t, spec(branches(branch("c", leaves(leaf("a", "preemptionPolicy: Never,"))))))
	if g, err := deep.NewPodGroup("g", "a"); err != nil || *g.Spec.PreemptionPolicy != scheduling.PreemptionPolicyNever {
		t.Errorf("a nested template gives %v, %v", g, err)
	}
	for w, want := range map[*v1beta1.Workload]string{
		deep: `the Workload "w" has no pod group template "c"; it has "a"`,
		nil:  "the Workload has no name yet, and a PodGroup must refer to it by name",
	} {
		if _, err := w.NewPodGroup("g", "c"); fmt.Sprint(err) != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
