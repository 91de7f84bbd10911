package manifest

import (
	"strings"
	"testing"

	"github.com/nodespec/nodespec/internal/dialect"
)

func decoded(t *testing.T, text string) Read {
	t.Helper()
	doc, fault := dialect.Only([]byte(text))
	if fault != nil {
		t.Fatal(fault)
	}
	return Decode(doc)
}

func TestRoleOf(t *testing.T) {
	for kind, want := range map[[2]string]Role{
		{"apps/v1", "Deployment"}: Workload, {"extensions/v1beta1", "Deployment"}: Workload, {"", "Deployment"}: Workload,
		{"batch/v1beta1", "CronJob"}: Workload, {"batch.volcano.sh/v1alpha1", "Job"}: None, {"rollouts.kruise.io/v1beta1", "Rollout"}: None,
		{"apps/v1", "DaemonSet"}: Daemon, {"autoscaling/v2beta2", "HorizontalPodAutoscaler"}: Scaler, {"v1", "Service"}: None,
	} {
		if got := RoleOf(kind[0], kind[1]); got != want {
			t.Errorf("%v: %d, want %d", kind, got, want)
		}
	}
}

func TestDecode(t *testing.T) {
	const pod = "apiVersion: v1\nkind: Pod\n"
	for text, want := range map[string]string{
		pod + "metadata: {labels: {a: b, c: d, a: b}}":                                   "",
		pod + "spec: {containers: [{name: a}, {name: a, name: a}]}":                      "",
		pod + "spec: {nodeSelector: {a: b}, nodeSelector: {a: b}}":                       "",
		pod + "spec: {nodeSelector: {a: b}, nodeSelector: {a: c}}":                       "line 3: spec.nodeSelector: duplicate key",
		pod + "metadata: {labels: {a: '1', a: 1}}":                                       "duplicate key",
		pod + "spec: {nodeSelecter: {}}":                                                 "spec.nodeSelecter is unknown",
		"apiVersion: batch/v1beta1\nkind: CronJob":                                       `"batch/v1beta1": Kubernetes serves no CronJob in this version, and refuses the object; write batch/v1`,
		"apiVersion: argoproj.io/v1alpha1\nkind: Rollout\nspec: {strategy: {canary: 1}}": "",
		"apiVersion: argoproj.io/v1alpha1\nkind: Rollout\nspec: {template: {specs: {}}}": "spec.template.specs is unknown",
	} {
		read := decoded(t, text)
		got := read.Faults.Error()
		for _, w := range read.Warnings {
			got += w.Path + " is unknown"
		}
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s:\ngot  %s\nwant %s", text, got, want)
		}
	}
}

func TestScale(t *testing.T) {
	const hpa, keda = "{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, spec: {", "{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, spec: {"
	for _, c := range []struct {
		text                 string
		replicas, pods, most int64
	}{
		{hpa + "minReplicas: 3, maxReplicas: 9, metrics: []", 1, 3, 9},
		{hpa + "minReplicas: 3, maxReplicas: 9", 5, 5, 9},
		{hpa + "minReplicas: 3, maxReplicas: 9", 10, 9, 9},
		{hpa + "minReplicas: 3, maxReplicas: 9", 0, 0, 0},
		{keda + "minReplicaCount: 2", 0, 2, 100},
	} {
		scaler := decoded(t, c.text+"}}").Object.(*Autoscaler)
		if pods, most := scaler.Scale(c.replicas); pods != c.pods || most != c.most || scaler.Validate() != nil {
			t.Errorf("%s with %d replicas: %d, at most %d, %v", c.text, c.replicas, pods, most, scaler.Validate())
		}
	}
	if decoded(t, hpa+"minReplicas: 3, maxReplicas: 2}}").Object.(*Autoscaler).Validate() == nil {
		t.Error("a maximum below the minimum passes")
	}
}
