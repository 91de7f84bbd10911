package snapshot_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/nodespec/nodespec/scheduling/fit/snapshot"
)

const (
	dumpedNode = "---\n{apiVersion: v1, kind: Node, metadata: {name: n1}, status: {allocatable: {cpu: 2}}}\n"
	dumpedPod  = "---\n{apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {nodeName: n1, containers: [{name: a}]}, status: {phase: Running}}\n"
)

func TestRead(t *testing.T) {
	c, err := snapshot.Read(strings.NewReader(dumpedPod + dumpedNode))
	if err != nil || len(c.Nodes) != 1 || c.Nodes[0].Allocatable.Cpu().Value() != 2 || c.Nodes[0].Pods[0].Name != "web" {
		t.Errorf("%+v, %v", c, err)
	}
	if _, err := snapshot.Read(strings.NewReader(dumpedPod)); !errors.As(err, new(*snapshot.IncompleteError)) {
		t.Errorf("a pod without its node: %v", err)
	}
}

func TestIsDump(t *testing.T) {
	for text, want := range map[string]bool{
		dumpedNode: true, dumpedPod + "---\n[": true, strings.Replace(dumpedPod, "phase: Running", "", 1): false,
		"{apiVersion: longhorn.io/v1beta2, kind: Node}": false, "": false,
	} {
		if got := snapshot.IsDump(strings.NewReader(text)); got != want {
			t.Errorf("%q: %t", text, got)
		}
	}
}

func TestACloneHasEveryKindAndSharesNone(t *testing.T) {
	text := dumpedNode + dumpedPod
	for _, kind := range []string{
		"v1, kind: Namespace", "v1, kind: PersistentVolume", "v1, kind: PersistentVolumeClaim", "apps/v1, kind: DaemonSet", "policy/v1, kind: PodDisruptionBudget",
		"storage.k8s.io/v1, kind: StorageClass", "karpenter.sh/v1, kind: NodePool", "karpenter.sh/v1, kind: NodeClaim", "karpenter.k8s.aws/v1, kind: EC2NodeClass",
	} {
		text += "---\n{apiVersion: " + kind + ", metadata: {name: web}}\n"
	}
	var b snapshot.Builder
	if err := b.Read(strings.NewReader(text)); err != nil {
		t.Fatal(err)
	}
	want, _ := b.Build()
	for field, value := range reflect.ValueOf(*want).Fields() {
		if value.IsZero() && field.Name != "Pending" {
			t.Errorf("the dump has no %s", field.Name)
		}
	}
	clone := b.Clone()
	if err := b.Read(strings.NewReader(strings.NewReplacer("web", "other", "n1", "n2").Replace(text))); err != nil {
		t.Fatal(err)
	}
	if got, err := clone.Build(); err != nil || !equality.Semantic.DeepEqual(want, got) {
		t.Error(err, cmp.Diff(want, got))
	}
}
