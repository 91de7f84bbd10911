package karpenter_test

import (
	"strings"
	"testing"

	"github.com/nodespec/nodespec/karpenter"
)

func lintAll(t *testing.T, table []boundary) {
	t.Helper()
	for _, b := range table {
		b.try(t, func(name, want string, class *karpenter.EC2NodeClass) {
			wantErrors(t, name, "", class.Validate())
			wantWarnings(t, name, want, class.Lint())
		})
	}
}

func TestClassDoubts(t *testing.T) {
	type values = []string
	const data = "blockDeviceMappings: [{deviceName: /dev/xvda}"
	lintAll(t, []boundary{
		{at("spec.role", "'?'"), values{"nodes"}, values{"arn:aws:iam::111122223333:role/nodes"}, "arn-for-name spec.role"},
		{at("spec.instanceProfile", "'?'"), values{"nodes"}, values{"arn:aws-cn:iam::1:instance-profile/nodes"}, "arn-for-name spec.instanceProfile"},
		{inFamily("bottlerocket", `userData: "?"`), values{"", `# tuned\n\n[settings.kernel]`, "settings.motd = 'a'", `#!toml\n[settings.a]`},
			values{`#!/bin/bash\nA=1`, "echo ready", "MIME-Version: 1.0", "apiVersion: node.eks.aws/v1alpha1"}, "user-data-format spec.userData"},
		{inFamily("al2023", `userData: "?"`), values{`#!/bin/bash\n[ -f a ]`}, values{"[settings.kubernetes]"}, "user-data-format spec.userData"},
		{inFamily("bottlerocket", data+"?"), values{", {deviceName: /dev/xvdb}]", "], instanceStorePolicy: RAID0"}, values{"]"}, "no-data-disk " + disks},
		{inFamily("bottlerocket", "blockDeviceMappings: [{deviceName: /dev/xvda, ebs: {volumeSize: 4Gi}, rootVolume: ?}, {deviceName: /dev/xvdb}]"),
			values{"false"}, values{"true"}, "disk-not-counted " + disks + "[0].rootVolume"},
		{inFamily("al2023", "blockDeviceMappings: [{deviceName: /dev/sdb, ebs: {volumeSize: ?"),
			values{"20Gi}}]", "21Gi}, rootVolume: true}]", "21Gi}}, {deviceName: /dev/xvda}]", "21Gi}}], instanceStorePolicy: RAID0"}, values{"21Gi}}]"}, "disk-not-counted " + disks + "[0].deviceName"},
		{inFamily("windows2022", "blockDeviceMappings: [{deviceName: ?, ebs: {volumeSize: 51Gi}}]"), values{"/dev/sda1"}, values{"/dev/xvda"}, "disk-not-counted " + disks + "[0].deviceName"},
		{at(kubelet+".maxPods", "?"), values{"110"}, values{"'110'", "vcpus * 8"}, "kubelet-expression " + kubelet + ".maxPods"},
		{at(kubelet+".kubeReserved", "{memory: ?}"), values{"1Gi"}, values{"1GB", "max_pods * 11"}, "kubelet-expression " + kubelet + ".kubeReserved[memory]"},
		{at(kubelet, "{?: 1}"), values{"registryBurst"}, values{"maxPod"}, "unknown-kubelet-field " + kubelet + ".maxPod"},
		{at(kubelet+".memorySwap", "{?: NoSwap}"), values{"swapBehavior"}, values{"swapBehaviour"}, "unknown-kubelet-field " + kubelet + ".memorySwap.swapBehaviour"},
	})
}

func TestTermsThatSlipThrough(t *testing.T) {
	type values = []string
	lintAll(t, []boundary{
		{at(subnets, "[{id: subnet-1}, ?]"), values{"{tags: {a: b}}"}, values{"{id: subnet-2, tags: {a: b}}"}, "mixed-term " + subnets + "[1]"},
		{at(groups, "[{id: sg-1}, ?]"), values{"{name: a}"}, values{"{id: sg-2, name: a}", "{name: a, tags: {a: b}}"}, "mixed-term " + groups + "[1]"},
		{at(reservations, "[{id: cr-1}, ?]"), values{"{tags: {a: b}, ownerID: '111122223333'}"}, values{"{id: cr-2, tags: {a: b}}"}, "mixed-term " + reservations + "[1]"},
		{withImages("[{ssmParameter: a?}]"), values{""}, values{", id: ami-1", ", alias: al2@v1", ", name: a"}, "mixed-term " + images + "[0]"},
		{withImages("[?]"), values{"{name: a, tags: {}}"}, values{"{tags: {}}", "{name: '', owner: self}"}, "empty-term " + images + "[0]"},
		{at(subnets, "[?]"), nil, values{"{tags: {}}"}, "empty-term " + subnets + "[0]"},
		{at(groups, "[?]"), nil, values{"{tags: {}}", "{name: ''}"}, "empty-term " + groups + "[0]"},
		{at(reservations, "[{tags: {}?}]"), values{", instanceMatchCriteria: open"}, values{""}, "empty-term " + reservations + "[0]"},
		{at(subnets, "[{id: '?'}]"), values{"subnet-0a"}, values{"subnet-1,subnet-2", "my-subnet-1", "subnet-1 "}, "malformed-id " + subnets + "[0].id"},
		{at(images, "[{alias: ?}]"), values{"al2023@latest"}, values{"al2023@@latest"}, "malformed-id " + images + "[0].alias"},
	})
}

func TestDisksThatEC2Refuses(t *testing.T) {
	type values = []string
	refused := func(name string) string { return "disk-refused " + disks + "[0].ebs." + name }
	lintAll(t, []boundary{
		{withVolume("{volumeSize: 1Ti, throughput: 250, volumeType: ?}"), values{"gp3", "null"}, values{"gp2", "st1"}, refused("throughput")},
		{withVolume("{volumeSize: 1Ti, volumeType: gp3, iops: 9000, throughput: ?}"), values{"125", "2000"}, values{"124", "2001"}, refused("throughput")},
		{withVolume("{volumeSize: 1Ti, volumeType: gp3, throughput: ?}"), values{"750"}, values{"751", "9223372036854775807"}, refused("throughput")},
		{withVolume("{volumeSize: 1Ti, iops: 3000, volumeType: ?}"), values{"gp3", "io1", "io2", "null"}, values{"gp2", "sc1", "standard"}, refused("iops")},
		{withVolume("{volumeSize: 1Ti, volumeType: ?}"), values{"gp3"}, values{"io1", "io2"}, refused("iops")},
		{withVolume("{volumeSize: 1Ti, volumeType: gp3, iops: ?}"), values{"3000", "80000"}, values{"2999", "80001"}, refused("iops")},
		{withVolume("{volumeSize: 4Gi, volumeType: gp3, iops: ?}"), values{"3000"}, values{"3001"}, refused("iops")},
		{withVolume("{volumeSize: 20Gi, volumeType: io1, iops: ?}"), values{"1000"}, values{"1001"}, refused("iops")},
		{withVolume("{volumeType: st1, volumeSize: ?}"), values{"125Gi", "134G", "16Ti"}, values{"124Gi", "125G", "17Ti"}, refused("volumeSize")},
		{withVolume("{volumeSize: ?}"), values{"1Ti"}, values{"Ti"}, refused("volumeSize")},
		{withVolume("{volumeSize: 1Ti, kmsKeyID: a, encrypted: ?}"), values{"true", "null"}, values{"false"}, refused("kmsKeyID")},
		{at(disks, "[{deviceName: a}, ?]"), values{"{deviceName: b}"}, values{"{deviceName: a}", "{}"}, "disk-refused " + disks + "[1].deviceName"},
	})
}

func TestClassAdviceNamesTheWayOut(t *testing.T) {
	for text, want := range map[string]string{
		at("spec.role", "'arn:aws:iam::111122223333:role/team/nodes'"):     `write "nodes"`,
		at(kubelet+".serialiseImagePulls", "false"):                        `did you mean "serializeImagePulls"?`,
		withVolume("{volumeSize: 1Ti, volumeType: gp3, throughput: 1000}"): "raise iops to 4000",
	} {
		if got := nodeClass(t, text).Lint(); len(got) != 1 || !strings.Contains(got[0].Message, want) {
			t.Errorf("%s: want %s, got %v", text, want, got)
		}
	}
}
