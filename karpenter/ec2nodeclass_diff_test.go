package karpenter_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/karpenter"
)

func TestClassDiff(t *testing.T) {
	twoDisks := func(first, second string) string {
		return at(disks, "[{deviceName: "+first+"}, {deviceName: "+second+"}]")
	}
	for _, tc := range []struct{ old, updated, want string }{
		{"", at("spec.tags", "{a: b}"), "roll spec.tags[a]"},
		{"", at("spec.tags", "{}"), "roll spec.tags"},
		{"", at("spec.role", "b"), "roll spec.role"},
		{"", at("spec.detailedMonitoring", "false"), "roll spec.detailedMonitoring"},
		{"", at("spec.userData", "''"), "roll spec.userData"},
		{"", at("spec.ipPrefixCount", "1"), "new-nodes spec.ipPrefixCount"},
		{"", at("spec.metadataOptions", "{httpTokens: required, httpPutResponseHopLimit: 1}"), ""},
		{"", at("spec.metadataOptions", "{httpPutResponseHopLimit: 2}"), "roll spec.metadataOptions.httpPutResponseHopLimit"},
		{"", at("spec.amiFamily", "AL2023"), ""},
		{"", at("spec.amiFamily", "Custom"), "roll spec.amiFamily"},
		{"", at("metadata.labels", "{a: b}"), "in-place metadata.labels[a]"},
		{"", at("metadata.annotations", "{karpenter.k8s.aws/ec2nodeclass-hash: '1'}"), ""},
		{at("metadata.finalizers", "[karpenter.k8s.aws/termination]"), at("metadata.finalizers", "[]"), ""},
		{at("metadata.finalizers", "[karpenter.k8s.aws/termination, a.b/c]"), at("metadata.finalizers", "[]"), "in-place metadata.finalizers"},
		{"", at("metadata.name", "b"), "recreate metadata.name"},

		{withVolume("{volumeSize: 1Ti}"), withVolume("{volumeSize: 1024Gi}"), ""},
		{withVolume("{volumeSize: 1Ti}"), withVolume("{volumeSize: 1T}"), "roll " + disks + "[deviceName=/dev/xvda].ebs.volumeSize"},
		{twoDisks("a", "b"), twoDisks("b", "a, rootVolume: false"), ""},

		{"", at(kubelet+".failSwapOn", "false"), "roll " + kubelet + ".failSwapOn"},
		{at(kubelet+".featureGates", "{A: true, B: true}"), at(kubelet+".featureGates", "{B: true, A: true}"), ""},
		// Each of these three changes the hash in some releases.
		{"", at(kubelet, "{}"), "roll " + kubelet},
		{at(kubelet+".clusterDNS", "[a, b]"), at(kubelet+".clusterDNS", "[b, a]"), "roll " + kubelet + ".clusterDNS"},
		{at(kubelet+".evictionSoftGracePeriod", "{a: 1m}"), at(kubelet+".evictionSoftGracePeriod", "{a: 60s}"), "roll " + kubelet + ".evictionSoftGracePeriod[a]"},

		{"", at(images, "[{alias: al2023@v1}]"), "roll " + images + "[0].alias"},
		{"", at(groups, "[{id: sg-1}, {id: sg-2}]"), "roll " + groups + "[1]"},
		{"", at(groups, "[{id: sg-1}, {id: sg-1}]"), ""},
		{"", at(subnets, "[{id: subnet-2}, {id: subnet-1}]"), "new-nodes " + subnets + "[0]"},
		{"", at(subnets, "[{id: subnet-2}]"), "roll " + subnets + "[0].id"},
		{at(subnets, "[{id: subnet-1}, {id: subnet-2}]"), at(subnets, "[{id: subnet-2}, {id: subnet-1}]"), ""},
		{"", at(reservations, "[{id: cr-1}]"), "new-nodes " + reservations + "[0]"},
		{at(reservations, "[{id: cr-1}]"), "", "roll " + reservations + "[0]"},
	} {
		wantChanges(t, tc.old+" to "+tc.updated, tc.want, nodeClass(t, tc.updated).Diff(nodeClass(t, tc.old)))
	}
}

func TestAClassThatIsBeingDeletedCanLoseKarpentersFinalizer(t *testing.T) {
	stuck := laws.Parse[karpenter.EC2NodeClass](t, "metadata: {deletionTimestamp: '2027-01-01T00:00:00Z', finalizers: [karpenter.k8s.aws/termination]}")
	if changes := new(karpenter.EC2NodeClass).Diff(stuck); len(changes) != 1 || changes[0].Path != "metadata.finalizers" {
		t.Errorf("got %v", changes)
	}
}

func TestUserDataIsASecret(t *testing.T) {
	old, updated := nodeClass(t, at("spec.userData", "hunter1")), nodeClass(t, inFamily("bottlerocket", "userData: hunter2"))
	if said := fmt.Sprint(updated.Diff(old), updated.Lint()); strings.Contains(said, "hunter") || !strings.Contains(said, "spec.userData") {
		t.Error(said)
	}
}
