package karpenter_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/karpenter"
)

const (
	fullAKSClass = "../testdata/release-3/karpenter-aksnodeclass.json" // it has every field

	sysctls = "spec.linuxOSConfig.sysctls"
	vnetDNS = "spec.localDNS.vnetDNSOverrides"
	kubeDNS = "spec.localDNS.kubeDNSOverrides"
)

func aksClass(t *testing.T, edits ...string) *karpenter.AKSNodeClass {
	t.Helper()
	return edit(t, laws.Parse[karpenter.AKSNodeClass](t, "metadata: {name: a}"), edits...)
}

// override returns a valid DNS override, with each old text replaced by the new one after it.
func override(zone, destination string, oldAndNew ...string) string {
	return strings.NewReplacer(oldAndNew...).Replace("{zone: '" + zone + "', forwardDestination: " + destination + ", queryLogging: Error, protocol: PreferUDP, " +
		"forwardPolicy: Random, maxConcurrent: 0, cacheDuration: 1h, serveStale: Verify, serveStaleDuration: 1h}")
}

var baseZones = override(".", "VnetDNS") + ", " + override("cluster.local", "ClusterCoreDNS")

func withDNS(vnet, kube string) string {
	return at("spec.localDNS", "{mode: Required, vnetDNSOverrides: ["+vnet+"], kubeDNSOverrides: ["+kube+"]}")
}

func withKubeOverride(item string) string { return withDNS(baseZones, baseZones+", "+item) }

func TestAKSNodeClassLaws(t *testing.T) {
	sample, full := laws.Read[karpenter.AKSNodeClass](t, samples+"azure.yaml"), laws.Read[karpenter.AKSNodeClass](t, fullAKSClass)
	laws.Model(t, sample, full)
	t.Run("spec", func(t *testing.T) { laws.Part(t, &sample.Spec, &full.Spec) })
}

func TestAKSNodeClassRules(t *testing.T) {
	const subnet = "/subscriptions/s/resourceGroups/?/providers/Microsoft.Network/virtualNetworks/v/subnets/n"
	const ports = sysctls + ".netIPv4IPLocalPortRange"
	inGroup := func(name string) string { return strings.Replace(subnet, "?", name, 1) }
	for _, b := range []boundary{
		{at("apiVersion", "karpenter.azure.com/?"), []string{"v1beta1", "v1alpha2"}, []string{"v1"}, "NotSupported apiVersion"},
		{at("spec", "{fipsMode: FIPS, imageFamily: ?}"), []string{"Ubuntu", "AzureLinux", "null"}, []string{"Ubuntu2204", "Ubuntu2404"}, "Invalid spec.fipsMode"},
		{at("spec", "{fipsMode: FIPS, imageFamily: ?, security: {trustedLaunch: {vtpm: true}}}"), []string{"Ubuntu", "Ubuntu2204", "null"}, []string{"AzureLinux", "Ubuntu2404"}, "Invalid spec.fipsMode"},
		{at("spec", "{fipsMode: FIPS, imageFamily: Ubuntu2204, security: {trustedLaunch: {secureBoot: ?}}}"), []string{"true"}, []string{"false"}, "Invalid spec.fipsMode"},
		{at("spec.vnetSubnetID", "'?'"), []string{inGroup("a.b_(c)"), strings.ToUpper(inGroup(letters(90)))},
			[]string{"n", inGroup("a."), inGroup(letters(91)), inGroup("a") + "/", inGroup("a")[1:], strings.TrimSuffix(inGroup("a"), "n")}, "Invalid spec.vnetSubnetID"},
		{at("spec.tags", "{a: '?'}"), []string{"", strings.Repeat("é", 256)}, []string{letters(257)}, "Invalid spec.tags[a]"},
		{at("spec.tags", "{'?': a}"), []string{"a/b", letters(512)}, []string{`a\b`}, `Invalid spec.tags[a\b]`},
		{at("spec.tags", "{'?': a}"), nil, []string{letters(513)}, "Invalid spec.tags[" + letters(513) + "]"},
		{at(kubelet, "{imageGCHighThresholdPercent: ?, imageGCLowThresholdPercent: 80}"), []string{"81"}, []string{"80"}, "Invalid " + kubelet + ".imageGCHighThresholdPercent"},
		{at(kubelet+".containerLogMaxSize", "'?'"), []string{"1K", "0Ei"}, []string{"10", "Mi", "1k", "1MB", "1.5Gi", "1i", "1KM"}, "Invalid " + kubelet + ".containerLogMaxSize"},
		{at(kubelet+".cpuCFSQuotaPeriod", "'?'"), []string{"0.5s", "10000us"}, []string{"100", "1d", "Never"}, "Invalid " + kubelet + ".cpuCFSQuotaPeriod"},
		{at("spec", "{linuxOSConfig: {swapFileSize: 1Gi}, kubelet: ?}"), []string{"{failSwapOn: false}"}, []string{"{failSwapOn: true}", "{}", "null"}, "Forbidden spec.linuxOSConfig.swapFileSize"},
		{at(sysctls, "{netCoreRmemDefault: ?, netCoreRmemMax: 300000}"), []string{"300000"}, []string{"300001"}, "Invalid " + sysctls + ".netCoreRmemDefault"},
		{at(sysctls, "{netCoreWmemDefault: ?, netCoreWmemMax: 300000}"), []string{"300000"}, []string{"300001"}, "Invalid " + sysctls + ".netCoreWmemDefault"},
		{at(sysctls, "{netIPv4NeighDefaultGcThresh1: ?, netIPv4NeighDefaultGcThresh2: 600}"), []string{"600"}, []string{"601"}, "Invalid " + sysctls + ".netIPv4NeighDefaultGcThresh1"},
		{at(sysctls, "{netIPv4NeighDefaultGcThresh2: ?, netIPv4NeighDefaultGcThresh3: 2000}"), []string{"2000"}, []string{"2001"}, "Invalid " + sysctls + ".netIPv4NeighDefaultGcThresh2"},
		{at(ports, "'?'"), []string{"1024 32768", "60999 65535", "40000 40000"},
			[]string{"1023 40000", "61000 65535", "1024 32767", "1024 65536", "40001 40000", "1024-40000", "1024  40000", "+1024 40000"}, "Invalid " + ports},
		{withDNS(baseZones, "?"), []string{baseZones}, []string{override(".", "VnetDNS"), override("cluster.local", "ClusterCoreDNS")}, "Required " + kubeDNS},
		{withKubeOverride(override("?", "ClusterCoreDNS")), []string{"a", "a_b.C.", letters(63)}, []string{"..", ".a", "a-", "a..b", letters(64)}, "Invalid " + kubeDNS + "[2].zone"},
		{withKubeOverride(override("?", "VnetDNS")), []string{"cluster.local."}, []string{"svc.cluster.local", "mycluster.local"}, "Invalid " + kubeDNS + "[2].forwardDestination"},
		{withDNS(baseZones+", "+override("?", "ClusterCoreDNS"), baseZones), []string{"svc.cluster.local"}, []string{"example.com"}, "Invalid " + vnetDNS + "[2].forwardDestination"},
		{withKubeOverride(override("a", "VnetDNS", "PreferUDP", "ForceTCP", "Verify", "?")), []string{"Immediate"}, []string{"Verify"}, "Invalid " + kubeDNS + "[2].serveStale"},
	} {
		for want, values := range map[string][]string{"": b.good, b.want: b.bad} {
			for _, value := range values {
				text := strings.Replace(b.edit, "?", value, 1)
				class := laws.Parse[karpenter.AKSNodeClass](t, text)
				class.Name = "a"
				wantErrors(t, text, want, class.Validate())
			}
		}
	}
}

func TestAKSNodeClassDefaults(t *testing.T) {
	const top = "imageFamily: Ubuntu, osDiskSizeGB: 128"
	for given, want := range map[string]string{
		"": top,
		"gpu: {}, kubelet: {cpuCFSQuota: false}": top + `, gpu: {mode: Driver}, kubelet: {cpuCFSQuota: false, cpuCFSQuotaPeriod: 100ms,
			cpuManagerPolicy: none, topologyManagerPolicy: none, containerLogMaxSize: 50Mi, containerLogMaxFiles: 5}`,
	} {
		got := laws.Parse[karpenter.AKSNodeClassSpec](t, "{"+given+"}")
		got.Default()
		if diff := cmp.Diff(laws.Parse[karpenter.AKSNodeClassSpec](t, "{"+want+"}"), got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", given, diff)
		}
	}
}

func TestAKSNodeClassUpdateKeepsAFaultByItsZone(t *testing.T) {
	bad := override("a", "VnetDNS", "Random", "Any")
	stored := aksClass(t, withKubeOverride(bad))
	for updated, want := range map[string]string{
		withDNS(baseZones, override("b", "VnetDNS")+", "+bad+", "+baseZones):    "",
		withKubeOverride(override("a", "VnetDNS", "Random", "Any", "1h", "2h")): "",
		withKubeOverride(override("b", "VnetDNS", "Random", "Any")):             "NotSupported " + kubeDNS + "[2].forwardPolicy",
	} {
		wantErrors(t, updated, want, aksClass(t, updated).ValidateUpdate(stored))
	}
}

func TestAKSNodeClassLint(t *testing.T) {
	const period, allowed = kubelet + ".cpuCFSQuotaPeriod", kubelet + ".allowedUnsafeSysctls"
	for text, want := range map[string]string{
		at(period, "1ms"): "", at(period, "1s"): "", at(period, "999us"): "against-reference " + period, at(period, "1001ms"): "against-reference " + period,
		at(allowed, "[kernel.msg*, net.*, fs.mqueue.*, vm.max_map_count]"): "against-reference " + allowed + "[3]",
	} {
		wantWarnings(t, text, want, aksClass(t, text).Lint())
	}
}

func TestAKSNodeClassDiff(t *testing.T) {
	const allowed = kubelet + ".allowedUnsafeSysctls"
	for _, tc := range []struct{ old, updated, want string }{
		{"", at("spec.tags", "{a: b}"), "in-place spec.tags[a]"},
		{"", at("spec.tags", "{}"), ""},
		{"", at("spec", "{osDiskSizeGB: 128, imageFamily: Ubuntu}"), ""},
		{"", at("spec.osDiskSizeGB", "129"), "roll spec.osDiskSizeGB"},
		{"", at("spec.fipsMode", "Disabled"), "roll spec.fipsMode"},
		{"", at("spec.security", "{}"), "roll spec.security"},
		{"", at("spec.artifactStreaming.enabled", "false"), "roll spec.artifactStreaming.enabled"},
		{"", at("spec.gpu", "{}"), "roll spec.gpu.mode"},
		{"", at("apiVersion", "karpenter.azure.com/v1alpha2"), "none apiVersion"},
		{"", at("metadata", "{annotations: {karpenter.azure.com/aksnodeclass-hash-version: v3}, finalizers: [karpenter.azure.com/termination]}"), ""},
		{at(kubelet, "{}"), at(kubelet+".cpuCFSQuotaPeriod", "0.1s"), ""},
		{at(kubelet, "{}"), at(kubelet+".containerLogMaxSize", "51200Ki"), "roll " + kubelet + ".containerLogMaxSize"},
		{at(kubelet, "{}"), at(allowed, "[]"), "roll " + allowed},
		{at(allowed, "[a, b]"), at(allowed, "[b, a]"), ""},
		{at(allowed, "[a]"), at(allowed, "[a, a]"), "roll " + allowed},
		{at(allowed, "[a]"), at(allowed, "[a, b, b]"), "new-nodes " + allowed},
		{withKubeOverride(override("a", "VnetDNS")), withDNS(baseZones, override("a", "VnetDNS", "1h", "60m")+", "+baseZones), ""},
		{withDNS(baseZones, baseZones), withKubeOverride(override("a", "VnetDNS")), "roll " + kubeDNS + "[zone=a]"},
	} {
		wantChanges(t, tc.old+" to "+tc.updated, tc.want, aksClass(t, tc.updated).Diff(aksClass(t, tc.old)))
	}
}

func TestBothClassesAreNodeClasses(t *testing.T) {
	ec2, aks := nodeClass(t), aksClass(t)
	liveEC2, liveAKS := nodeClass(t, at("spec.role", "b")), aksClass(t, at("spec.maxPods", "30"))
	liveEC2.Status.InstanceProfile, liveAKS.Status.KubernetesVersion = "b", "1.35.2"
	wantEC2, wantAKS := ec2.DeepCopy(), aks.DeepCopy()
	wantEC2.Status, wantAKS.Status = liveEC2.Status, liveAKS.Status
	for _, tc := range []struct {
		class, live, other, withStatus karpenter.NodeClass
		group, kind, changes           string
	}{
		{ec2, liveEC2, liveAKS, wantEC2, "karpenter.k8s.aws", "EC2NodeClass", "roll spec.role"},
		{aks, liveAKS, liveEC2, wantAKS, "karpenter.azure.com", "AKSNodeClass", "roll spec.maxPods"},
	} {
		wantChanges(t, tc.kind, tc.changes, tc.class.DiffClass(tc.live))
		want := []any{karpenter.NodeClassReference{Group: tc.group, Kind: tc.kind, Name: "a"}, tc.withStatus, tc.class}
		if diff := cmp.Diff(want, []any{tc.class.Reference(), tc.class.WithStatusOf(tc.live), tc.class.WithStatusOf(tc.other)}); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}
}

func FuzzAKSNodeClass(f *testing.F) {
	for _, name := range []string{samples + "azure.yaml", fullAKSClass} {
		data, err := os.ReadFile(name)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	f.Add([]byte(withKubeOverride("{zone: ., protocol: ForceTCP}")))
	stored := laws.Read[karpenter.AKSNodeClass](f, fullAKSClass)
	f.Fuzz(func(t *testing.T, data []byte) {
		class, err := nodespec.Decode[karpenter.AKSNodeClass](data)
		if err != nil {
			return
		}
		class.Lint()
		class.Diff(stored)
		class.ValidateUpdate(stored)
		updated := class.DeepCopy()
		updated.Default()
		if changes := updated.Diff(class); len(changes) > 0 || len(updated.Validate()) != len(class.Validate()) {
			t.Errorf("Default changes the verdict, or the meaning: %v", changes)
		}
		updated.Spec.Tags = map[string]string{"touched": "yes"}
		if errs := updated.ValidateUpdate(class); len(class.Validate()) == 0 && class.Name != "" && len(errs) > 0 {
			t.Errorf("a tag is refused: %v", errs)
		}
	})
}

func TestAResourceGroupIsWhatItsPatternTakes(t *testing.T) {
	pattern := regexp.MustCompile(`^(?i)[\w().-]{0,89}[\w()-]$`)
	names := []string{"", strings.Repeat("a", 90), strings.Repeat("a", 91), strings.Repeat("\u212a", 90)}
	for r := range rune(0x2200) {
		names = append(names, "a"+string(r), string(r)+"a")
	}
	for _, name := range names {
		spec := karpenter.AKSNodeClassSpec{VNetSubnetID: "/subscriptions/a/resourceGroups/" + name + "/providers/Microsoft.Network/virtualNetworks/a/subnets/a"}
		if errs := spec.ValidateAt(nil); (len(errs) == 0) != pattern.MatchString(name) {
			t.Errorf("%q: got %v", name, errs)
		}
	}
}
