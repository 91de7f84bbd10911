package v1beta1_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/findings"
	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/scheduling"
	"github.com/nodespec/nodespec/scheduling/v1beta1"
)

const samples = "../../examples/nodespec/samples/scheduling/"

func podGroup(t *testing.T) *v1beta1.PodGroup {
	return laws.Read[v1beta1.PodGroup](t, samples+"podgroup.yaml")
}

func claims(names ...string) string {
	return "spec: {resourceClaims: [{name: " + strings.Join(names, ", resourceClaimName: x}, {name: ") + ", resourceClaimName: x}]}"
}

func TestPodGroupLaws(t *testing.T) {
	laws.Model(t, podGroup(t), laws.Edit(t, podGroup(t), claims("a", "b")))
}

func TestPodGroupSpecLaws(t *testing.T) { laws.Part(t, &podGroup(t).Spec) }

func TestPodGroupValidate(t *testing.T) {
	table := findings.Table{
		"spec: {schedulingPolicy: {basic: {}}}":              "",
		"spec: {schedulingPolicy: null}":                     "spec.schedulingPolicy Required",
		"spec: {schedulingPolicy: {gang: {minCount: 1}}}":    "",
		"spec: {schedulingPolicy: {gang: {minCount: 0}}}":    "spec.schedulingPolicy.gang.minCount Invalid",
		"spec: {schedulingPolicy: {gang: {minCount: null}}}": "spec.schedulingPolicy.gang.minCount Required",
		"spec: {schedulingPolicy: {basic: {}, gang: {}}}":    "spec.schedulingPolicy Invalid",

		"spec: {schedulingConstraints: {}}":                               "",
		"spec: {schedulingConstraints: {topology: [{key: a.b/Rack}]}}":    "",
		"spec: {schedulingConstraints: {topology: [{key: a b}]}}":         "spec.schedulingConstraints.topology[0].key Invalid",
		"spec: {schedulingConstraints: {topology: [{key: a}, {key: b}]}}": "spec.schedulingConstraints.topology TooMany",

		claims("a", "b", "c", "d"):            "",
		claims("a", "b", "c", "d", "e"):       "spec.resourceClaims TooMany",
		claims("a", "a"):                      "spec.resourceClaims[1] Duplicate",
		claims("a.b"):                         "spec.resourceClaims[0].name Invalid",
		"spec: {resourceClaims: [{name: a}]}": "spec.resourceClaims[0] Required",
		"spec: {resourceClaims: [{name: a, resourceClaimTemplateName: b.c}]}":                     "",
		"spec: {resourceClaims: [{name: a, resourceClaimName: ''}]}":                              "spec.resourceClaims[0].resourceClaimName Invalid",
		"spec: {resourceClaims: [{name: a, resourceClaimName: b, resourceClaimTemplateName: c}]}": "spec.resourceClaims[0] Invalid",

		"spec: {priority: 1000000000}":                  "",
		"spec: {priority: 1000000001}":                  "spec.priority Invalid",
		"spec: {priorityClassName: High}":               "spec.priorityClassName Invalid",
		"spec: {preemptionPolicy: Never}":               "",
		"spec: {preemptionPolicy: Always}":              "spec.preemptionPolicy NotSupported",
		"spec: {disruptionMode: {single: {}}}":          "",
		"spec: {disruptionMode: {all: null}}":           "spec.disruptionMode Required",
		"spec: {disruptionMode: {single: {}, all: {}}}": "spec.disruptionMode Invalid",

		"spec: {workloadRef: null}":                                 "",
		"spec: {workloadRef: {workloadName: a.b}}":                  "",
		"spec: {workloadRef: {templateName: a.b}}":                  "spec.workloadRef.templateName Invalid",
		"spec: {parentCompositePodGroupName: a}":                    "",
		"spec: {parentCompositePodGroupName: a, workloadRef: null}": "spec.workloadRef Required",
	}
	findings.Run(t, podGroup(t), table, func(g *v1beta1.PodGroup) string { return findings.Errors(g.Validate()) })
	findings.Run(t, podGroup(t), table, func(g *v1beta1.PodGroup) string {
		return strings.ReplaceAll(findings.Errors(g.Spec.ValidateAt(field.NewPath("own"))), "own.", "spec.")
	})
}

func TestHabitsOfV1alpha2GetAdvice(t *testing.T) {
	for text, want := range map[string]string{
		"spec: {podGroupTemplateRef: {}}":  "write workloadRef",
		"spec: {disruptionMode: PodGroup}": "all: {} for PodGroup",
	} {
		if _, err := nodespec.Decode[v1beta1.PodGroup]([]byte(text)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want the advice %q", text, err, want)
		}
	}
}

func TestPodGroupUpdate(t *testing.T) {
	old := laws.Edit(t, podGroup(t), claims("a", "b"))
	const count = "spec.schedulingPolicy.gang.minCount"
	findings.Run(t, old, findings.Table{
		"spec: {schedulingPolicy: {gang: {minCount: 1}}}": " | " + count + " in-place",
		"spec: {schedulingPolicy: {gang: {minCount: 0}}}": count + " Invalid | " + count + " in-place",
		"spec: {schedulingPolicy: {basic: {}}}":           "spec.schedulingPolicy Invalid | spec.schedulingPolicy.basic recreate; " + count + " recreate",
		"spec: {preemptionPolicy: PreemptLowerPriority}":  " | ",
		"spec: {preemptionPolicy: Never}":                 "spec.preemptionPolicy Invalid | spec.preemptionPolicy recreate",
		"spec: {schedulingConstraints: {}}":               "spec.schedulingConstraints Invalid | spec.schedulingConstraints recreate",
		"spec: {priority: 0}":                             "spec.priority Invalid | spec.priority recreate",
		"spec: {workloadRef: {templateName: b}}":          "spec.workloadRef Invalid | spec.workloadRef.templateName recreate",
		"metadata: {labels: {a: b}, namespace: null}":     " | metadata.labels[a] in-place",
		"metadata: {namespace: other}":                    "metadata.namespace Invalid | metadata.namespace recreate",
	}, func(g *v1beta1.PodGroup) string {
		return findings.Errors(g.ValidateUpdate(old)) + " | " + findings.Changes(g.Diff(old))
	})

	reordered := old.DeepCopy()
	slices.Reverse(reordered.Spec.ResourceClaims)
	got := findings.Errors(reordered.ValidateUpdate(old)) + " | " + findings.Changes(reordered.Diff(old))
	if want := "spec.resourceClaims Invalid | spec.resourceClaims recreate"; got != want {
		t.Errorf("reordered claims: got %q, want %q", got, want)
	}
}

func TestStatusUpdate(t *testing.T) {
	old := laws.Edit(t, podGroup(t), claims("a", "b"))
	const condition = "{type: DisruptionTarget, reason: Test, lastTransitionTime: '2026-01-01T00:00:00Z', status: "
	for text, want := range map[string]string{
		"resourceClaimStatuses: [{name: a, resourceClaimName: x}, {name: b}]": "",
		"resourceClaimStatuses: [{name: c}]":                                  "status.resourceClaimStatuses[0].name Invalid",
		"resourceClaimStatuses: [{name: a}, {name: a}]":                       "status.resourceClaimStatuses[1] Duplicate",
		"resourceClaimStatuses: [{name: a, resourceClaimName: X}]":            "status.resourceClaimStatuses[0].resourceClaimName Invalid",
		"conditions: [" + condition + "'True'}]":                              "",
		"conditions: [" + condition + "Maybe}]":                               "status.conditions[0].status NotSupported",
	} {
		g := old.DeepCopy()
		g.Status = *laws.Parse[scheduling.PodGroupStatus](t, text)
		if errs := append(g.Validate(), g.ValidateUpdate(old)...); len(errs) > 0 {
			t.Errorf("%s: a create or an update looks at the status: %v", text, errs)
		}
		if got := findings.Errors(g.ValidateStatusUpdate(nil)); got != want {
			t.Errorf("%s, with no old: got %q, want %q", text, got, want)
		}
		g.Spec = v1beta1.PodGroupSpec{}
		if got := findings.Errors(g.ValidateStatusUpdate(old)); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestStatusUpdateForgivesOnlyTheSameEntry(t *testing.T) {
	old := laws.Edit(t, podGroup(t), claims("a", "b"))
	old.Status = *laws.Parse[scheduling.PodGroupStatus](t, "resourceClaimStatuses: [{name: a, resourceClaimName: X}]")
	for entries, want := range map[string]string{
		"[{name: b}, {name: a, resourceClaimName: X}]": "",
		"[{name: b, resourceClaimName: X}]":            "status.resourceClaimStatuses[0].resourceClaimName Invalid",
	} {
		g := old.DeepCopy()
		g.Status = *laws.Parse[scheduling.PodGroupStatus](t, "resourceClaimStatuses: "+entries)
		if got := findings.Errors(g.ValidateStatusUpdate(old)); got != want {
			t.Errorf("%s: got %q, want %q", entries, got, want)
		}
	}
}

func TestPodGroupLint(t *testing.T) {
	findings.Run(t, podGroup(t), findings.Table{
		"spec: {priority: 5, preemptionPolicy: PreemptLowerPriority, resourceClaims: []}": "",

		"spec: {preemptionPolicy: Never}":        "spec.preemptionPolicy PodGroupPreemptionPolicy",
		"spec: {parentCompositePodGroupName: a}": "spec.parentCompositePodGroupName CompositePodGroup",
		"spec: {schedulingConstraints: {}}":      "spec.schedulingConstraints TopologyAwareWorkloadScheduling",
		claims("a"):                              "spec.resourceClaims DRAWorkloadResourceClaims",

		"spec: {schedulingPolicy: {basic: {}}}":                       "spec.disruptionMode contradiction",
		"spec: {schedulingPolicy: {basic: {}}, disruptionMode: null}": "",
		"spec: {priorityClassName: system-node-critical}":             "spec.priorityClassName system-priority-class",
		"spec: {priorityClassName: null, priority: 1}":                "spec.priority priority-without-class",
		"spec: {priorityClassName: null, priority: 0}":                "",
	}, func(g *v1beta1.PodGroup) string { return findings.Warnings(g.Lint()) })
}

func TestPodGroupAssignPriority(t *testing.T) {
	classes := laws.Parse[scheduling.PriorityClassList](t, `items:
- {metadata: {name: training}, value: 10, preemptionPolicy: Never}
- {metadata: {name: batch}, value: 1, globalDefault: true}`).Items
	findings.Run(t, podGroup(t), findings.Table{
		"spec: {priority: 10}":                           "training 10 Never",
		"spec: {priorityClassName: null}":                "batch 1 PreemptLowerPriority",
		"spec: {priority: 11}":                           "spec.priority Invalid",
		"spec: {preemptionPolicy: PreemptLowerPriority}": "spec.preemptionPolicy Invalid",
		"spec: {priorityClassName: gone}":                "spec.priorityClassName NotFound",
	}, func(g *v1beta1.PodGroup) string {
		before := g.DeepCopy()
		if errs := g.AssignPriority(classes); len(errs) > 0 {
			return findings.Errors(errs) + findings.Changes(g.Diff(before))
		}
		return fmt.Sprint(g.Spec.PriorityClassName, " ", *g.Spec.Priority, " ", *g.Spec.PreemptionPolicy)
	})
}
