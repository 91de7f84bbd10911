package main

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/karpenter"
)

const classFile = "../nodespec/samples/karpenter/class.yaml"

func (c cluster) testNodeClass(t *testing.T) {
	// The CRD alone accepts both of these faults.
	class := laws.Read[karpenter.EC2NodeClass](t, classFile)
	class.Spec.Kubelet.EvictionSoft = map[string]string{"memory.available": "-1Gi"}
	class.Spec.Kubelet.EvictionSoftGracePeriod = map[string]string{"memory.available": "1 minute"}
	want := []string{"spec.kubelet.evictionSoftGracePeriod[memory.available]", "spec.kubelet.evictionSoft[memory.available]"}
	if diff := cmp.Diff(want, causes(t, c.Create(t.Context(), class))); diff != "" {
		t.Error(diff)
	}

	c.applyAll(t, classFile, []step{
		{accepted: true},
		{"  role:", "  ipPrefixCount: 2\n  role:", true, ""},
		{"maxPods: 110", "evictionMaxPodGracePeriod: -1", false, "must be at least 0"},
		{"volumeType: gp3", "volumeType: gp2, throughput: 250", true, "Warning: spec.blockDeviceMappings[0].ebs.throughput: EC2 refuses"},
		{"v20260901", "v20261001", true, "Warning: this replaces nodes: spec.amiSelectorTerms[0].alias"},
		{"  role:", "  userData: hunter2\n  role:", true, `Warning: this replaces nodes: spec.userData: `},
	})

	// Karpenter's hash tells each of these from no value, so they must pass the defaulting webhook.
	class = laws.Read[karpenter.EC2NodeClass](t, classFile)
	class.Name, class.Spec.Tags, class.Spec.UserData, class.Spec.DetailedMonitoring = "bare", map[string]string{}, new(""), new(false)
	sent, stored := class.DeepCopy(), new(karpenter.EC2NodeClass)
	must(t, c.Create(t.Context(), class))
	must(t, c.Get(t.Context(), client.ObjectKeyFromObject(class), stored))
	sent.Default()
	if diff := cmp.Diff(sent.Spec, stored.Spec); diff != "" {
		t.Errorf("(-defaulted by us +stored):\n%s", diff)
	}
}
