package karpenter_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/karpenter"
)

func TestQoveryNodeClassesPutTheDiskWherePodsLive(t *testing.T) {
	const added, fast = "volumeSize: 50Gi, volumeType: gp3, encrypted: true, deleteOnTermination: true", "{disk_iops: 4000, disk_throughput: 250}"
	for _, tc := range []struct{ alias, disks, edit, want string }{
		{"al2023", "", "", "{deviceName: /dev/xvda, ebs: {" + added + "}}"},
		{"al2023", "", fast, "{deviceName: /dev/xvda, ebs: {iops: 4000, throughput: 250, " + added + "}}"},
		{"windows2022", "", "", "{deviceName: /dev/sda1, ebs: {" + added + "}}"},
		{"bottlerocket", "", "", "{deviceName: /dev/xvda, ebs: {volumeSize: 4Gi, volumeType: gp3, encrypted: true}}, {deviceName: /dev/xvdb, ebs: {" + added + "}}"},
		{"al2", "{deviceName: /dev/xvda, ebs: {volumeSize: 9Gi, volumeType: gp2}}", "", "{deviceName: /dev/xvda, ebs: {volumeSize: 50Gi, volumeType: gp2}}"},
		{
			"al2", "{deviceName: /dev/xvdc, rootVolume: true, ebs: {volumeSize: 9Gi, volumeType: gp2}}", fast,
			"{deviceName: /dev/xvdc, rootVolume: true, ebs: {volumeSize: 50Gi, volumeType: gp3, iops: 4000, throughput: 250}}",
		},
	} {
		class := func(name, disks string) *karpenter.EC2NodeClass {
			return laws.Parse[karpenter.EC2NodeClass](t, fmt.Sprintf("{apiVersion: karpenter.k8s.aws/v1, kind: EC2NodeClass, metadata: {name: %s}, "+
				"spec: {role: r, amiSelectorTerms: [{alias: %s@latest}], %s, blockDeviceMappings: [%s]}}", name, tc.alias, oldNetwork, disks))
		}
		base := class("base", tc.disks)
		got, warnings, err := parameters(t, tc.edit).NodeClasses(base)
		if err != nil || warnings != nil || got[0].Validate() != nil || got[0].Lint() != nil {
			t.Fatalf("%+v: %v, %v, %+v", tc, err, warnings, got)
		}
		if diff := cmp.Diff([]karpenter.EC2NodeClass{*class("default", tc.want)}, got) + cmp.Diff(class("base", tc.disks), base); diff != "" {
			t.Errorf("%+v:\n%s", tc, diff)
		}
	}
}

func TestQoveryNodeClassesAreThoseThatThePoolsName(t *testing.T) {
	q := parameters(t, at(pools, "{gpu_override: {}, cronjob_override: {}}"))
	classes, warnings, err := q.NodeClasses(nil)
	if err != nil {
		t.Fatal(err)
	}
	wantWarnings(t, "no base", "missing-input ", warnings)
	sizes := map[string]string{}
	for _, class := range classes {
		sizes[class.Name] = string(class.Spec.BlockDeviceMappings[0].EBS.VolumeSize)
	}
	nodePools, _, _ := q.NodePools()
	var got []string
	for _, p := range nodePools {
		got = append(got, p.Name+" "+sizes[p.Spec.Template.Spec.NodeClassRef.Name])
	}
	if diff := cmp.Diff([]string{"default 50Gi", "stable 50Gi", "gpu 100Gi", "cronjob 50Gi"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestQoveryNodeClassesRefuse(t *testing.T) {
	for edit, want := range map[string]string{
		at("disk_size_in_gib", "1"):               "<nil>",
		at("disk_size_in_gib", "0"):               "from 1 to 59000",
		at(gpu+".disk_size_in_gib", "59000"):      "<nil>",
		at(gpu+".disk_size_in_gib", "59001"):      "gpu_override.disk_size_in_gib",
		at("default_service_architecture", "Z80"): "default_service_architecture",
	} {
		if _, _, err := parameters(t, edit).NodeClasses(nil); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q in it", edit, err, want)
		}
	}
}

func TestQoveryOnAzureNamesNoEC2NodeClass(t *testing.T) {
	parameters := qoveryWith(t, "")
	parameters.DiskSizeInGiB = new(int32(50))
	parameters.Pools.Requirements = []karpenter.QoveryRequirement{{Key: karpenter.QoveryRequirementKeySKUFamily, Operator: "In", Values: []string{"D"}}}
	if pools, _, err := parameters.NodePools(); err != nil || pools[0].Spec.Template.Spec.NodeClassRef.Kind != "AKSNodeClass" {
		t.Errorf("NodePools = %v, %v", pools, err)
	}
	if classes, _, err := parameters.NodeClasses(nil); err == nil {
		t.Errorf("NodeClasses = %v", classes)
	}
}
