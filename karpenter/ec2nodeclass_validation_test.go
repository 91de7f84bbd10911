package karpenter_test

import (
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/karpenter"
)

// Paths in a class that the tables name often.
const (
	images       = "spec.amiSelectorTerms"
	subnets      = "spec.subnetSelectorTerms"
	groups       = "spec.securityGroupSelectorTerms"
	reservations = "spec.capacityReservationSelectorTerms"
	disks        = "spec.blockDeviceMappings"
	kubelet      = "spec.kubelet"
	interfaces   = "spec.networkInterfaces"
)

// nodeClass returns the least class that is valid, with the edits.
func nodeClass(t *testing.T, edits ...string) *karpenter.EC2NodeClass {
	t.Helper()
	return edit(t, laws.Parse[karpenter.EC2NodeClass](t, `{metadata: {name: a}, spec: {role: a,
		amiSelectorTerms: [{alias: al2023@latest}], subnetSelectorTerms: [{id: subnet-1}], securityGroupSelectorTerms: [{id: sg-1}]}}`), edits...)
}

func withVolume(ebs string) string { return at(disks, "[{deviceName: /dev/xvda, ebs: "+ebs+"}]") }

func withImages(terms string) string {
	return at("spec", "{amiFamily: Custom, amiSelectorTerms: "+terms+"}")
}

// inFamily returns YAML that gives a class the family's alias, and more fields of the spec.
func inFamily(name, fields string) string {
	return at("spec", "{amiSelectorTerms: [{alias: "+name+"@latest}], "+fields+"}")
}

// A boundary is an edit with a ? in it, values that pass in its place, and values that bring a finding.
type boundary struct {
	edit      string
	good, bad []string
	want      string
}

func (b boundary) try(t *testing.T, check func(name, want string, class *karpenter.EC2NodeClass)) {
	t.Helper()
	for want, values := range map[string][]string{"": b.good, b.want: b.bad} {
		for _, value := range values {
			text := strings.Replace(b.edit, "?", value, 1)
			check(text, want, nodeClass(t, text))
		}
	}
}

func validateAll(t *testing.T, table []boundary) {
	t.Helper()
	for _, b := range table {
		b.try(t, func(name, want string, class *karpenter.EC2NodeClass) { wantErrors(t, name, want, class.Validate()) })
	}
}

func TestClassImagesAndTerms(t *testing.T) {
	type values = []string
	validateAll(t, []boundary{
		{at(images, "[{alias: '?'}]"), values{"al2@v1", "windows2025@latest"}, values{"al2", "al2@", "AL2@latest", "ubuntu@latest", "windows2022@v1"},
			"Invalid " + images + "[0].alias"},
		{at(images, "[{alias: al2@?}]"), values{letters(26)}, values{letters(27)}, "TooLong " + images + "[0].alias"},
		{at("spec.amiFamily", "?"), values{"AL2023", "Custom"}, values{"AL2", "Bottlerocket"}, "Invalid spec.amiFamily"},
		{at(images, "?"), nil, values{"[{id: ami-1}]"}, "Required spec.amiFamily"},
		{withImages("[?]"), values{"{name: ''}", "{ssmParameter: a}", "{tags: {}}"}, values{"{}", "{owner: self}"}, "Required " + images + "[0]"},
		{withImages("[{id: ami-1, ?}]"), values{"ssmParameter: a"}, values{"name: a", "owner: a", "tags: {}", "alias: al2@v1"}, "Forbidden " + images + "[0]"},
		{withImages("[{id: ami-1}, ?]"), values{"{id: ami-2}"}, values{"{alias: al2@v1}"}, "Forbidden " + images},

		{at(subnets, "[{id: ?}]"), values{"subnet-0a", "my-subnet-1"}, values{"subnet-", "subnet-A", "sg-1"}, "Invalid " + subnets + "[0].id"},
		{at(subnets, "?"), nil, values{"[]"}, "Invalid " + subnets},
		{at(subnets, "[?]"), values{numbered(30, "{id: subnet-#}")}, values{numbered(31, "{id: subnet-#}")}, "TooMany " + subnets},
		{at(subnets, "[{id: subnet-1, tags: {a: b}}?]"), values{", {id: subnet-2}"}, values{"", ", {id: subnet-2, tags: {}}"}, "Forbidden " + subnets},
		{at(subnets, "[{tags: {a: '?'}}]"), values{"*"}, values{""}, "Invalid " + subnets + "[0].tags[a]"},
		{at(groups, "[?]"), values{"{name: a}", "{id: sg-1, tags: {}}, {name: a, tags: {}}"}, values{"{name: a, tags: {}}", "{id: sg-1, tags: {}}"}, "Forbidden " + groups},
		{at(reservations, "[?]"), values{"{instanceMatchCriteria: open}"}, values{"{ownerID: '111122223333'}"}, "Required " + reservations + "[0]"},
		{at(reservations, "[{id: ?}]"), values{"cr-1"}, values{"my-cr-1"}, "Invalid " + reservations + "[0].id"},
		{at(reservations, "[{tags: {}, ownerID: '?'}]"), values{"111122223333"}, values{"11112222333"}, "Invalid " + reservations + "[0].ownerID"},
		{at("spec.placementGroupSelector", "?"), values{"{name: a}", "{id: pg-1}"}, values{"{}"}, "Required spec.placementGroupSelector"},
		{at("spec.placementGroupSelector", "?"), nil, values{"{name: a, id: pg-1}"}, "Forbidden spec.placementGroupSelector"},
	})
}

func TestClassSettings(t *testing.T) {
	type values = []string
	const primary = "{networkCardIndex: 0, deviceIndex: 0, interfaceType: interface}"
	adapter := func(card, device string) string {
		return "{networkCardIndex: " + card + ", deviceIndex: " + device + ", interfaceType: efa-only}"
	}
	validateAll(t, []boundary{
		{at("spec", "?"), values{"{instanceProfile: a}"}, values{"{role: a, instanceProfile: a}"}, "Forbidden spec.instanceProfile"},
		{at("spec.role", "?"), nil, values{"null"}, "Required spec.role"},
		{at("spec.tags", "{kubernetes.io/?: a}"), values{"role"}, values{"cluster/a"}, "Invalid spec.tags[kubernetes.io/cluster/a]"},
		{at("spec.tags", "{karpenter.sh/?: a}"), values{"discovery"}, values{"nodepool"}, "Invalid spec.tags[karpenter.sh/nodepool]"},
		{withVolume("{volumeSize: ?}"), values{"1Gi", "59000Gi", "64000G", "17Ti", "20Ti", "58Ti", "64T"},
			values{"0Gi", "59001Gi", "64001G", "18Ti", "49Ti", "59Ti", "65T", "1.5Gi", "20", "20GB", "01Gi"}, "Invalid " + disks + "[0].ebs.volumeSize"},
		{withVolume("?"), values{"{snapshotID: a}"}, values{"{}"}, "Required " + disks + "[0].ebs.volumeSize"},
		{withVolume("{volumeSize: 1Gi, volumeInitializationRate: 100, snapshotID: ?}"), values{"a"}, values{"''", "null"},
			"Forbidden " + disks + "[0].ebs.volumeInitializationRate"},
		{at(disks, "[{deviceName: a, rootVolume: true}, {deviceName: b, rootVolume: ?}]"), values{"false"}, values{"true"}, "Forbidden " + disks},
		{at(interfaces, "[?]"), values{"", primary}, values{adapter("0", "0")}, "Required " + interfaces},
		{at(interfaces, "["+primary+", "+adapter("0", "1")+", ?]"), values{adapter("1", "1")}, values{primary, adapter("0", "2")}, "Forbidden " + interfaces},
		{at("spec.connectionTracking", "?"), values{"{udpTimeout: 30}"}, values{"{}"}, "Required spec.connectionTracking"},
		{at("spec.enclaveOptions", "?"), values{"{enabled: false}"}, values{"{}"}, "Required spec.enclaveOptions.enabled"},
		{at("spec.metadataOptions.httpPutResponseHopLimit", "?"), values{"1", "64"}, values{"0", "65"}, "Invalid spec.metadataOptions.httpPutResponseHopLimit"},
	})
}

func TestKubeletSettings(t *testing.T) {
	type values = []string
	const hard, soft, periods = kubelet + ".evictionHard", kubelet + ".evictionSoft", kubelet + ".evictionSoftGracePeriod"
	validateAll(t, []boundary{
		{at(kubelet+".maxPods", "?"), values{"0", "vcpus * 8"}, values{"-1"}, "Invalid " + kubelet + ".maxPods"},
		{at(kubelet+".podsPerCore", "?"), values{"0"}, values{"-1"}, "Invalid " + kubelet + ".podsPerCore"},
		{at(kubelet+".evictionMaxPodGracePeriod", "?"), values{"0"}, values{"-1"}, "Invalid " + kubelet + ".evictionMaxPodGracePeriod"},
		{at(kubelet, "{imageGCHighThresholdPercent: ?, imageGCLowThresholdPercent: 80}"), values{"81", "100"}, values{"80", "101"},
			"Invalid " + kubelet + ".imageGCHighThresholdPercent"},
		{at(kubelet+".kubeReserved", "{?: '1'}"), values{"cpu", "pid"}, values{"gpu"}, "Invalid " + kubelet + ".kubeReserved[gpu]"},
		{at(kubelet+".systemReserved", "{cpu: '?'}"), values{"0", "vcpus * 10"}, values{"-1"}, "Invalid " + kubelet + ".systemReserved[cpu]"},
		{at(hard, "{?: 5%}"), values{"pid.available"}, values{"memory"}, "Invalid " + hard + "[memory]"},
		{at(hard, "{pid.available: '?'}"), values{"0%", "100%", "5.123%", "1Gi"}, values{"101%", "-1%", "-1", "", "1GB", "1e-999999999"}, "Invalid " + hard + "[pid.available]"},
		{at(soft, "?"), values{"{}"}, values{"{pid.available: 5%}"}, "Forbidden " + soft + "[pid.available]"},
		{at(periods, "?"), values{"{}"}, values{"{pid.available: 1m}"}, "Forbidden " + periods + "[pid.available]"},
		{at(kubelet, "{evictionSoft: {pid.available: 5%}, evictionSoftGracePeriod: {pid.available: ?}}"), values{"0s", "1.5m"}, values{"-1s", "1d"},
			"Invalid " + periods + "[pid.available]"},

		{at(kubelet+".serializeImagePulls", "?"), values{"false"}, values{"'false'", "1", "{}"}, "Invalid " + kubelet + ".serializeImagePulls"},
		{at(kubelet+".shutdownGracePeriod", "?"), values{"30s"}, values{"30", "soon"}, "Invalid " + kubelet + ".shutdownGracePeriod"},
		{at(kubelet+".authentication.webhook.enabled", "?"), values{"true"}, values{"1"}, "Invalid " + kubelet + ".authentication.webhook.enabled"},
		{at(kubelet+".evictionMinimumReclaim", "{?: 1Gi}"), values{"pid.available"}, values{"pid"}, "Invalid " + kubelet + ".evictionMinimumReclaim[pid]"},
		{at(kubelet, "?"), values{"{ofALaterKubelet: 1}"}, values{"{registerWithTaints: []}"}, "Forbidden " + kubelet + ".registerWithTaints"},

		{inFamily("?", "kubelet: {failSwapOn: true}"), values{"al2023"}, values{"al2", "bottlerocket", "windows2022"}, "Forbidden " + kubelet + ".failSwapOn"},
		{inFamily("al2", "kubelet: {failSwapOn: true}, amiFamily: ?"), values{"Custom"}, values{"AL2"}, "Forbidden " + kubelet + ".failSwapOn"},
		{inFamily("al2", "kubelet: {clusterDNS: [?]}"), values{"a"}, values{"a, b"}, "Forbidden " + kubelet + ".clusterDNS"},
		{inFamily("?", "kubelet: {podsPerCore: 0}"), values{"al2"}, values{"bottlerocket"}, "Forbidden " + kubelet + ".podsPerCore"},
	})
}

func TestClassSpecStandsAnywhere(t *testing.T) {
	spec, path := &nodeClass(t, at("spec", "{role: 'arn:aws:iam::1:role/a', ipPrefixCount: -1, tags: {'': a}}")).Spec, field.NewPath("class")
	wantErrors(t, "errors", "Invalid class.ipPrefixCount; Invalid class.tags[]", spec.ValidateAt(path))
	wantWarnings(t, "warnings", "arn-for-name class.role", spec.LintAt(path))
	wantChanges(t, "changes", "roll role; roll tags[\"\"]; new-nodes ipPrefixCount", spec.Diff(&nodeClass(t).Spec))
}

func TestAClassDocumentMayNotWriteAnEmptyName(t *testing.T) {
	for text, refused := range map[string]bool{"role": true, "instanceProfile": true, "amiFamily": true, "userData": false, "context": false} {
		if _, err := nodespec.Decode[karpenter.EC2NodeClass]([]byte(at("spec."+text, "''"))); (err != nil) != refused {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

// TestClassRatcheting stores a class with a fault, and then changes it far from
// the fault, elsewhere in the spec, and beside the fault.
func TestClassRatcheting(t *testing.T) {
	old := parseRelease(t, "1.14")
	for _, tc := range []struct {
		release        karpenter.Release
		stored, beside string
		forgiven       int // how many of the three changes
	}{
		{old, at("spec.ipPrefixCount", "-1"), at("spec.role", "b"), 3},
		{old, at("spec.role", "null"), at("spec.tags", "{}"), 1},
		{karpenter.Release{}, at("spec", "{role: null, kubelet: {maxPods: 1}}"), at("spec.tags", "{}"), 1},
		{karpenter.Release{}, at("spec", "{role: null, kubelet: {kubeReserved: {cpu: '1'}}}"), at("spec.tags", "{}"), 0},
		{old, at(images, "null"), at("spec.tags", "{}"), 0},
		{old, at("spec.tags", "{karpenter.sh/nodepool: a}"), at("spec.tags", "{a: b}"), 2},
		{old, at(subnets, "[{id: a}]"), at(subnets, "[{id: a}, {id: subnet-1}]"), 2},
		{old, at(kubelet+".kubeReserved", "{gpu: '1'}"), at(kubelet+".kubeReserved", "{cpu: '1'}"), 2},
		{karpenter.Release{}, at(kubelet+".kubeReserved", "{gpu: '1'}"), at(kubelet+".kubeReserved", "{cpu: '1'}"), 3},
		{old, at(kubelet+".evictionSoft", "{pid.available: 5%}"), at(kubelet+".maxPods", "1"), 0},
		{karpenter.Release{}, at(kubelet+".evictionSoft", "{pid.available: 5%}"), at(kubelet+".maxPods", "1"), 3},
		{karpenter.Release{}, inFamily("al2", "kubelet: {failSwapOn: true}"), at(kubelet+".failSwapOn", "false"), 2},
		{old, at("spec.enclaveOptions.enabled", "true"), at("spec.tags", "{}"), 0},
	} {
		stored := nodeClass(t, tc.stored)
		if tc.release.ValidateEC2NodeClass(stored, nil) == nil {
			t.Errorf("%s has no fault", tc.stored)
		}
		for i, change := range []string{at("metadata.labels", "{a: b}"), at("spec.context", "a"), tc.beside} {
			if errs := tc.release.ValidateEC2NodeClass(edit(t, stored, change), stored); (len(errs) == 0) != (i < tc.forgiven) {
				t.Errorf("under %v, %s changed by %s: got %v", tc.release, tc.stored, change, errs)
			}
		}
	}
}
