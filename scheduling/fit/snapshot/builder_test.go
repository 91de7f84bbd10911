package snapshot_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/scheduling/fit/snapshot"
)

func typed[T any](text string) *T {
	value := new(T)
	if err := yaml.UnmarshalStrict([]byte("{"+text+"}"), value); err != nil {
		panic(err)
	}
	return value
}

func built(t *testing.T, objects ...runtime.Object) *snapshot.Cluster {
	t.Helper()
	c, err := snapshot.Of(objects...)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

var (
	webPool  = typed[karpenter.NodePool]("metadata: {name: web}")
	webClaim = typed[karpenter.NodeClaim](`metadata: {name: web-1, labels: {karpenter.sh/nodepool: web, from: claim}},
		spec: {taints: [{key: team, effect: NoSchedule}], startupTaints: [{key: agent, effect: NoSchedule}]},
		status: {providerID: i-1, nodeName: n1, allocatable: {cpu: "4", nvidia.com/gpu: "1"}}`)
	plainNode = typed[corev1.Node]("metadata: {name: n1}")
)

func webNode(labels string) *corev1.Node {
	return typed[corev1.Node](`metadata: {name: n1, labels: {karpenter.sh/nodepool: web, from: node, ` + labels + `}},
		spec: {providerID: i-1, taints: [{key: agent, effect: NoSchedule}, {key: node.kubernetes.io/not-ready, effect: NoSchedule}, {key: own, effect: NoSchedule}]},
		status: {allocatable: {cpu: "3", nvidia.com/gpu: "0"}}`)
}

func TestANodeIsItsClaimUntilItIsThere(t *testing.T) {
	const registered = "karpenter.sh/registered: 'true'"
	for labels, want := range map[string]string{
		"":         "claim team 3 1",
		registered: "node own 3 1",
		registered + ", karpenter.sh/initialized: 'true'": "node agent node.kubernetes.io/not-ready own 3 0",
	} {
		n := built(t, webNode(labels), webClaim, webPool).Nodes[0]
		got := []string{n.Labels["from"]}
		for _, taint := range n.Taints {
			got = append(got, taint.Key)
		}
		got = append(got, n.Allocatable.Cpu().String(), n.Allocatable.Name("nvidia.com/gpu", "").String())
		if strings.Join(got, " ") != want || n.Name != "n1" || n.Pool != "web" {
			t.Errorf("with {%s} got %v, want %s", labels, got, want)
		}
	}
}

func TestPodsAreFiled(t *testing.T) {
	c := built(t,
		typed[corev1.Pod]("metadata: {name: b, annotations: {karpenter.sh/do-not-disrupt: 5m}}, spec: {nodeName: n1, containers: [{name: b, image: b}]}"),
		typed[corev1.Pod]("metadata: {name: a, annotations: {karpenter.sh/do-not-disrupt: 'yes'}}, spec: {nodeName: n1, containers: [{name: a, image: a}]}"),
		typed[corev1.Pod]("metadata: {name: done}, spec: {nodeName: n1}"),
		typed[corev1.Pod]("metadata: {name: done}, spec: {nodeName: n1}, status: {phase: Succeeded}"),
		typed[corev1.Pod]("metadata: {name: orphan}, spec: {nodeName: gone}"),
		typed[corev1.Pod]("metadata: {name: agent, ownerReferences: [{kind: DaemonSet, name: agent}]}"),
		typed[corev1.Pod](`metadata: {name: waits}, spec: {volumes: [{name: tmp, ephemeral: {}}]}, status: {conditions: [{type: PodScheduled, reason: Unschedulable}]}`),
		typed[storagev1.StorageClass]("metadata: {name: gp3}"), plainNode)
	running := c.Nodes[0].Pods
	if len(running) != 2 || running[0].DoNotDisrupt || running[1].DoNotDisruptFor != 5*time.Minute || running[0].Spec != running[1].Spec {
		t.Errorf("on the node: %+v", running)
	}
	if len(c.Pending) != 1 || !c.Pending[0].Unschedulable || !cmp.Equal(c.Pending[0].Claims, []string{"waits-tmp"}) {
		t.Errorf("pending: %+v", c.Pending)
	}
}

func TestNoSecretIsKept(t *testing.T) {
	const meta = "metadata: {name: a, annotations: {note: hunter2, karpenter.sh/do-not-disrupt: hunter2}}"
	const spec = "spec: {containers: [{name: a, args: [hunter2], env: [{name: ENABLE_PREFIX_DELEGATION, value: hunter2}]}]}"
	c := built(t, typed[corev1.Pod](meta+", "+spec), typed[corev1.Node](meta), typed[appsv1.DaemonSet](meta+", spec: {template: {"+spec+"}}"))
	if data, err := json.Marshal(c); err != nil || strings.Contains(string(data), "hunter2") {
		t.Errorf("%s, %v", data, err)
	}
}

func TestAKindThatWasLeftOutIsNamed(t *testing.T) {
	withVolume := typed[corev1.Pod]("metadata: {name: db}, spec: {nodeName: n1, volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}")
	bound := typed[corev1.PersistentVolumeClaim]("metadata: {name: data}, spec: {volumeName: pv}")
	waiting, onEC2 := withVolume.DeepCopy(), webClaim.DeepCopy()
	waiting.Spec.NodeName, onEC2.Spec.NodeClassRef = "", &karpenter.NodeClassReference{Kind: "EC2NodeClass", Name: "default"}
	for _, test := range []struct {
		missing string
		objects []runtime.Object
	}{
		{"", nil},
		{"", []runtime.Object{plainNode, bound}},
		{"nodeclaims", []runtime.Object{webPool, webNode("")}},
		{"nodes", []runtime.Object{webPool, webClaim}},
		{"nodes", []runtime.Object{withVolume}},
		{"nodepools", []runtime.Object{webClaim, webNode("")}},
		{"ec2nodeclasses", []runtime.Object{webPool, onEC2, webNode("")}},
		{"", []runtime.Object{webPool, onEC2, webNode(""), typed[karpenter.EC2NodeClass]("metadata: {name: default}")}},
		{"persistentvolumeclaims", []runtime.Object{waiting}},
		{"", []runtime.Object{waiting, typed[storagev1.StorageClass]("metadata: {name: gp3}")}},
		{"persistentvolumes", []runtime.Object{waiting, bound}},
		{"persistentvolumeclaims", []runtime.Object{plainNode, withVolume}},
		{"persistentvolumes", []runtime.Object{plainNode, withVolume, bound}},
	} {
		_, err := snapshot.Of(test.objects...)
		if incomplete, ok := errors.AsType[*snapshot.IncompleteError](err); ok && incomplete.Resource != test.missing || !ok && (err != nil || test.missing != "") {
			t.Errorf("without %q: %v", test.missing, err)
		}
	}
}

func TestAClaimStaysBound(t *testing.T) {
	c := built(t, typed[corev1.PersistentVolumeClaim]("metadata: {name: data}, spec: {volumeName: pv}"), typed[corev1.PersistentVolumeClaim]("metadata: {name: data, namespace: default}"))
	if len(c.VolumeClaims) != 1 || c.VolumeClaims[0].Spec.VolumeName != "pv" {
		t.Error(c.VolumeClaims)
	}
}

func TestWhatCannotBeKeptIsAnError(t *testing.T) {
	for says, object := range map[string]runtime.Object{
		"is nil":               (*corev1.Pod)(nil),
		"*v1.Secret":           new(corev1.Secret),
		"status.capacity[cpu]": typed[karpenter.NodeClaim]("status: {capacity: {cpu: many}}"),
		"requests[cpu]":        typed[corev1.Pod]("spec: {containers: [{name: a, resources: {requests: {cpu: -1}}}]}"),
	} {
		if _, err := snapshot.Of(object); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %s", err, says)
		}
	}
}
