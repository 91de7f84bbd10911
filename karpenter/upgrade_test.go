package karpenter_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/karpenter"
)

const (
	oldNetwork = "subnetSelectorTerms: [{id: subnet-1}], securityGroupSelectorTerms: [{id: sg-1}]"
	awsClass   = "nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: c}"
)

// poolText and classText give one line each, so a line's number tells the document.
func poolText(version, name, node, spec string) string {
	return fmt.Sprintf("--- {apiVersion: karpenter.sh/%s, kind: NodePool, metadata: {name: %s}, spec: {template: {spec: {requirements: [], %s}}, %s}}\n", version, name, node, spec)
}

func classText(version, name, spec string) string {
	return fmt.Sprintf("--- {apiVersion: karpenter.k8s.aws/%s, kind: EC2NodeClass, metadata: {name: %s}, spec: {role: r, %s, %s}}\n", version, name, oldNetwork, spec)
}

func oldPool(name, node string) string {
	return poolText("v1beta1", name, "nodeClassRef: {name: c}, "+node, "")
}

var oldClass = classText("v1beta1", "c", "amiFamily: AL2, metadataOptions: {httpPutResponseHopLimit: 2}")

func upgradeFiles(t testing.TB, files ...nodespec.File) ([]karpenter.Upgraded, error) {
	t.Helper()
	reader, err := nodespec.NewReader(nodespec.ReadOptions{}, karpenter.System())
	if err != nil {
		t.Fatal(err)
	}
	return karpenter.Upgrade(reader.Read(files...))
}

func upgradeText(t testing.TB, text string) []karpenter.Upgraded {
	t.Helper()
	upgraded, err := upgradeFiles(t, nodespec.File{Name: "a.yaml", Data: []byte(text)})
	if err != nil {
		t.Fatal(text, err)
	}
	return upgraded
}

func wantUpgradeWarnings(t *testing.T, name, want string, found nodespec.Findings) {
	t.Helper()
	wantFindings(t, name, want, found, func(f nodespec.Finding) string { return f.Code + " " + f.Path })
}

func TestUpgradeKeepsWhatAPoolMeant(t *testing.T) {
	const (
		named  = "nodeClassRef: {name: c}"
		atOnce = "disruption: {consolidationPolicy: WhenEmptyOrUnderutilized, consolidateAfter: 0s"
		azure  = "nodeClassRef: {group: karpenter.azure.com, kind: AKSNodeClass, name: c}"
	)
	for _, tc := range []struct{ node, spec, wantNode, wantSpec, warnings string }{
		{named, "weight: 5", awsClass, atOnce + "}, weight: 5", ""},
		{named, "disruption: null", awsClass, atOnce + "}", ""},
		{named, "disruption: {consolidationPolicy: WhenUnderutilized, expireAfter: 168h}", awsClass + ", expireAfter: 168h", atOnce + "}", ""},
		{named, "disruption: {budgets: []}", awsClass, atOnce + ", budgets: []}", ""},
		{named, "disruption: {consolidateAfter: Never}", awsClass, "disruption: {consolidationPolicy: WhenEmptyOrUnderutilized, consolidateAfter: Never}", ""},
		{named, "disruption: {consolidationPolicy: WhenEmpty, consolidateAfter: 30s}", awsClass, "disruption: {consolidationPolicy: WhenEmpty, consolidateAfter: 30s}", ""},
		{named, "disruption: {budgets: [{nodes: '0'}]}", awsClass, atOnce + ", budgets: [{nodes: '0'}]}", "changed-meaning " + budgets},
		{named, "disruption: {expireAfter: Never, budgets: [{nodes: '0'}]}", awsClass + ", expireAfter: Never", atOnce + ", budgets: [{nodes: '0'}]}", ""},
		{named + ", resources: {}, kubelet: {}", "", awsClass, atOnce + "}", ""},
		{named + ", resources: {requests: {cpu: 1}}", "", awsClass, atOnce + "}", "not-carried " + node + ".resources"},
		{"nodeClassRef: {apiVersion: karpenter.k8s.aws/v1beta1, name: c}", "", awsClass, atOnce + "}", ""},
		{"nodeClassRef: {apiVersion: v1beta1, kind: EC2NodeClass, name: c}", "", awsClass, atOnce + "}", ""},
		{"nodeClassRef: {kind: AKSNodeClass, name: c}", "", azure, atOnce + "}", ""},
		{"nodeClassRef: {kind: AKSNodeClass, name: c}, kubelet: {maxPods: 1}", "", azure, atOnce + "}", "not-carried " + node + ".kubelet"},
		{
			"nodeClassRef: {name: d}, kubelet: {maxPods: 1}", "", strings.Replace(awsClass, "name: c", "name: d", 1), atOnce + "}",
			"node-class-assumed " + node + ".nodeClassRef; not-carried " + node + ".kubelet",
		},
	} {
		text := poolText("v1beta1", "a", tc.node, tc.spec)
		got := upgradeText(t, text+oldClass)[0]
		if diff := cmp.Diff(laws.Parse[karpenter.NodePool](t, poolText("v1", "a", tc.wantNode, tc.wantSpec)), got.NodePool); diff != "" {
			t.Errorf("%s%s", text, diff)
		}
		wantUpgradeWarnings(t, text, tc.warnings, got.Warnings)
	}
}

func TestUpgradeKeepsWhatAClassMeant(t *testing.T) {
	const hops, image = "metadataOptions: {httpPutResponseHopLimit: 2}, ", "amiSelectorTerms: [{id: ami-1}]"
	const disk = "blockDeviceMappings: [{deviceName: /dev/sda1, rootVolume: true, ebs: {volumeSize: 20Gi, volumeType: gp3, encrypted: true}}]"
	const assumed = "assumed spec.metadataOptions.httpPutResponseHopLimit"
	for _, tc := range []struct{ spec, want, warnings string }{
		{"amiFamily: AL2023", hops + "amiSelectorTerms: [{alias: al2023@latest}]", assumed},
		{"amiFamily: Windows2022, amiSelectorTerms: []", hops + "amiSelectorTerms: [{alias: windows2022@latest}]", assumed},
		{"amiFamily: AL2, " + image, hops + "amiFamily: AL2, " + image, assumed},
		{"amiFamily: Custom, metadataOptions: {httpTokens: optional}, " + image, "amiFamily: Custom, metadataOptions: {httpTokens: optional, httpPutResponseHopLimit: 2}, " + image, assumed},
		{"amiFamily: Custom, metadataOptions: {httpPutResponseHopLimit: 1}, " + image, "amiFamily: Custom, metadataOptions: {httpPutResponseHopLimit: 1}, " + image, ""},
		{"amiFamily: Ubuntu, " + image, hops + "amiFamily: AL2, " + image + ", " + disk, assumed + "; changed-meaning spec.amiFamily"},
		{"amiFamily: Ubuntu, blockDeviceMappings: [{deviceName: a}], " + image, hops + "amiFamily: AL2, blockDeviceMappings: [{deviceName: a}], " + image, assumed + "; changed-meaning spec.amiFamily"},
	} {
		got := upgradeText(t, classText("v1beta1", "c", tc.spec))[0]
		if diff := cmp.Diff(laws.Parse[karpenter.EC2NodeClass](t, classText("v1", "c", tc.want)), got.NodeClass); diff != "" {
			t.Errorf("%s\n%s", tc.spec, diff)
		}
		wantUpgradeWarnings(t, tc.spec, tc.warnings, got.Warnings)
	}
}

func TestUpgradeTakesAnObjectAsAClusterGivesIt(t *testing.T) {
	const metadata = "c, annotations: {team: a, kubectl.kubernetes.io/last-applied-configuration: '{}', " +
		"compatibility.karpenter.k8s.aws/v1-alias-version: v20240807}, managedFields: [{manager: kubectl}]"
	text := strings.Replace(classText("v1beta1", metadata, "amiFamily: AL2"), "spec:", "status: {amis: [{id: ami-1}]}, spec:", 1)
	want := classText("v1", "c, annotations: {team: a}", "metadataOptions: {httpPutResponseHopLimit: 2}, amiSelectorTerms: [{alias: al2@v20240807}]")
	if diff := cmp.Diff(laws.Parse[karpenter.EC2NodeClass](t, want), upgradeText(t, text)[0].NodeClass); diff != "" {
		t.Error(diff)
	}
}

func TestUpgradeGivesEachPoolItsKubelet(t *testing.T) {
	const few, many = "kubelet: {maxPods: 10}", "kubelet: {maxPods: 20}"
	newClass := func(name, more string) string {
		return classText("v1", name, "amiSelectorTerms: [{alias: al2@latest}], "+more)
	}
	for _, tc := range []struct{ text, want string }{
		{oldPool("a", few) + oldClass, "a>c c=10"},
		{oldClass + oldPool("a", few) + oldPool("b", "kubelet: {maxPods: 0xa}"), "c=10 a>c b>c"},
		{oldPool("a", few) + oldPool("b", many) + oldPool("d", many) + oldClass, "a>c b>c-b! d>c-b! c=10 c-b=20"},
		{oldPool("a", few) + oldPool("b", "") + oldClass, "a>c-a! b>c c c-a=10"},
		{oldPool("a", few) + poolText("v1", "b", awsClass, "") + oldClass, "a>c-a! b>c c c-a=10"},
		{oldPool("a", few) + newClass("c", few), "a>c c=10"},
		{oldPool("a", few) + newClass("c", many) + newClass("c-a", ""), "a>c-a-2! c=20 c-a-2=10 c-a"},
		{oldPool(letters(63), few) + newClass("c", many), letters(63) + ">c-" + letters(61) + "! c=20 c-" + letters(61) + "=10"},
		{oldPool("a", few) + oldClass + oldClass, "a>c! c c"},
	} {
		var got []string
		for _, u := range upgradeText(t, tc.text) {
			var word string
			if u.NodePool != nil {
				word = u.NodePool.Name + ">" + u.NodePool.Spec.Template.Spec.NodeClassRef.Name
			} else if word = u.NodeClass.Name; u.NodeClass.Spec.Kubelet != nil {
				word += "=" + u.NodeClass.Spec.Kubelet.MaxPods.String()
			}
			got = append(got, word+strings.Repeat("!", len(u.Warnings)))
		}
		if diff := cmp.Diff(tc.want, strings.Join(got, " ")); diff != "" {
			t.Errorf("%s%s", tc.text, diff)
		}
	}
}

func TestUpgradeMovesTheKubeletOutOfItsAnnotation(t *testing.T) {
	const key = "compatibility.karpenter.sh/v1beta1-kubelet-conversion"
	annotated := func(settings string) string {
		return poolText("v1", "a, annotations: {"+key+": '"+settings+"'}", awsClass, "")
	}
	text := annotated(`{"maxPods": 20}`)
	if w := laws.Parse[karpenter.NodePool](t, text).Lint(); len(w) != 1 || w[0].Code != "retired-annotation" || w[0].Path != "metadata.annotations["+key+"]" {
		t.Errorf("Lint = %v", w)
	}
	if got := upgradeText(t, text+oldClass); len(got[0].NodePool.Annotations) > 0 || got[1].NodeClass.Spec.Kubelet.MaxPods.IntVal != 20 {
		t.Errorf("got %v and %v", got[0].NodePool.Annotations, got[1].NodeClass.Spec.Kubelet)
	}
	alone := upgradeText(t, text)[0]
	if wantUpgradeWarnings(t, text, "not-carried metadata.annotations["+key+"]", alone.Warnings); alone.NodePool.Annotations[key] == "" {
		t.Error("the settings are lost")
	}
	for _, bad := range []string{`{"maxPods":`, `[]`, `{"maxPods": "20"}`, `{"maxPods": -1}`} {
		if _, err := upgradeFiles(t, nodespec.File{Name: "a.yaml", Data: []byte(annotated(bad) + oldClass)}); err == nil || !strings.Contains(err.Error(), key) {
			t.Errorf("%s: got %v", bad, err)
		}
	}
}

func TestUpgradePairsAPoolWithTheNearestClass(t *testing.T) {
	var files []nodespec.File
	for i, folder := range []string{"dev", "prod"} {
		files = append(files,
			nodespec.File{Name: folder + "/class.yaml", Data: []byte(oldClass)},
			nodespec.File{Name: folder + "/pool.yaml", Data: []byte(oldPool("a", fmt.Sprintf("kubelet: {maxPods: %d}", i+1)))})
	}
	got, err := upgradeFiles(t, files...)
	if err != nil || len(got) != 4 || got[0].NodeClass.Spec.Kubelet.MaxPods.IntVal != 1 || got[2].NodeClass.Spec.Kubelet.MaxPods.IntVal != 2 {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestUpgradeNamesFaultsAsTheFileHasThem(t *testing.T) {
	const named = "nodeClassRef: {name: c}"
	for text, want := range map[string]string{
		poolText("v1beta1", "a", named, "disruption: {\n expireAfter: 30d}"):            "line 3: spec.disruption.expireAfter: ",
		poolText("v1beta1", "a", named, "disruption: {consolidationPolicy: WhenEmpty}"): "line 2: spec.disruption.consolidateAfter: required",
		poolText("v1beta1", "a", named, "disruption: soon"):                             "line 2: spec.disruption: ",
		poolText("v1beta1", "a", named, "wieght: 1"):                                    `spec.wieght: unknown field; did you mean "weight"?`,
		poolText("v1beta1", "a", "nodeClassRef: {kind: Other, name: c}", ""):            "nodeClassRef.group: required",
		oldPool("a", "kubelet: {\n podsPerCore: many}"):                                 "line 3: " + node + ".kubelet.podsPerCore: ",
		oldPool("a", "kubelet: {\n podsPerCore: -1}"):                                   "line 3: " + node + ".kubelet.podsPerCore: -1",
		oldPool("a", "kubelet: {maxPods: '58'}"):                                        "without quotes",
		strings.Replace(oldPool("a", ""), "NodePool", "Nodepool", 1):                    `kind: "Nodepool": must be NodePool`,
		oldPool("a", "kubelet: !Ref settings"):                                          "line 2: " + node + ".kubelet: ",
		oldPool("a", "kubelet: {}, kubelet: {}"):                                        node + ".kubelet: ",
		classText("v1beta1", "d", "amiFamily: Ubuntu"):                                  "line 2: spec.amiSelectorTerms: required: v1 has no family Ubuntu",
		classText("v1beta1", "d", "amiFamily: Custom"):                                  "line 2: spec.amiSelectorTerms: required",
		poolText("v1alpha9", "a", named, ""):                                            "line 2: apiVersion",
		"--- {a: [":                                                                     "line 2",
	} {
		if got, err := upgradeFiles(t, nodespec.File{Name: "a.yaml", Data: []byte(oldClass + text)}); got != nil || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%sgot %v, want %q in it", text, err, want)
		}
	}
}

func TestUpgradeLeavesTheSetAsItIs(t *testing.T) {
	reader, err := nodespec.NewReader(nodespec.ReadOptions{}, karpenter.System())
	if err != nil {
		t.Fatal(err)
	}
	text := poolText("v1beta1", "a", "nodeClassRef: {apiVersion: karpenter.k8s.aws/v1beta1, name: c}, kubelet: {maxPods: 1}", "disruption: {expireAfter: 1h}")
	set := reader.Read(nodespec.File{Name: "a.yaml", Data: []byte(text + oldClass)})
	before, _ := set.Objects()[0].Document().MarshalJSON()
	_, err = karpenter.Upgrade(set)
	if after, _ := set.Objects()[0].Document().MarshalJSON(); err != nil || string(before) != string(after) {
		t.Errorf("%v\n%s\nbecame\n%s", err, before, after)
	}
}

func TestUpgradeQuotesReservedAmounts(t *testing.T) {
	kubelet := upgradeText(t, oldPool("a", "kubelet: {systemReserved: {cpu: 1, memory: 1Gi}, kubeReserved: {pid: 1000}}")+oldClass)[1].NodeClass.Spec.Kubelet
	if got := fmt.Sprint(kubelet.SystemReserved, kubelet.KubeReserved); got != "map[cpu:1 memory:1Gi] map[pid:1000]" {
		t.Error(got)
	}
}

func TestUpgradeFollowsTheRelease(t *testing.T) {
	twoServers := oldPool("a", "kubelet: {clusterDNS: [10.0.0.1, 10.0.0.2]}") + oldClass
	balanced := poolText("v1beta1", "a", awsClass, "disruption: {consolidationPolicy: Balanced}")
	for _, tc := range []struct{ release, text, want string }{
		{"1.14", twoServers, "<nil>"}, {"1.15", twoServers, "a second address"},
		{"1.13", balanced, "needs Karpenter 1.14"}, {"1.14", balanced, "<nil>"},
	} {
		release, _ := karpenter.ParseRelease(tc.release)
		reader, _ := nodespec.NewReader(nodespec.ReadOptions{}, release.System())
		if _, err := release.Upgrade(reader.Read(nodespec.File{Name: "a.yaml", Data: []byte(tc.text)})); !strings.Contains(fmt.Sprint(err), tc.want) {
			t.Errorf("%s: got %v, want %s", tc.release, err, tc.want)
		}
	}
}

func TestUpgradeOfAPlanHidesAndNames(t *testing.T) {
	for marks, want := range map[string]string{
		`"after_sensitive": {"manifest": {"spec": {"weight": true}}}`: "sensitive",
		`"after_unknown": {"manifest": {"spec": {"weight": true}}}`:   "not known until Terraform",
	} {
		_, err := upgradeFiles(t, nodespec.File{Name: "plan.json", Data: []byte(`{"format_version": "1.2", "resource_changes": [
			{"address": "kubernetes_manifest.a", "type": "kubernetes_manifest", "change": {"actions": ["create"], ` + marks + `, "after": {"manifest":
				{"apiVersion": "karpenter.sh/v1beta1", "kind": "NodePool", "metadata": {"name": "a"},
				"spec": {"weight": 4711, "template": {"spec": {"requirements": [], "nodeClassRef": {"name": "c"}}}}}}}}]}`)})
		said := fmt.Sprint(err)
		if !strings.Contains(said, want) || !strings.Contains(said, "kubernetes_manifest.a: manifest.spec.weight") || strings.Contains(said, "4711") {
			t.Errorf("want %q, got %s", want, said)
		}
	}
}

func TestUpgradeNumbersCopiesWhoseNamesAreCutAlike(t *testing.T) {
	name := strings.Repeat("c", 63)
	text := classText("v1beta1", name, "amiFamily: AL2")
	for i := 1; i <= 3; i++ {
		text += poolText("v1beta1", fmt.Sprint("p", i), fmt.Sprintf("nodeClassRef: {name: %s}, kubelet: {maxPods: %d}", name, 10*i), "")
	}
	upgraded := upgradeText(t, text)
	for i, want := range []string{name, name[:61] + "-2", name[:61] + "-3"} {
		if got := upgraded[i].NodeClass.Name; got != want {
			t.Errorf("class %d is %s, want %s", i, got, want)
		}
	}
}

func FuzzUpgrade(f *testing.F) {
	f.Add(oldPool("a", "kubelet: {maxPods: 1}") + oldPool("b", "resources: {}") + oldClass)
	f.Add(poolText("v1beta1", "a", "nodeClassRef: &r {apiVersion: a.b/v1, kind: K, name: c}", "disruption: {expireAfter: Never, consolidationPolicy: WhenUnderutilized}"))
	f.Add(classText("v1beta1", "c", "amiFamily: Ubuntu, amiSelectorTerms: [{id: ami-1}]"))
	f.Fuzz(func(t *testing.T, text string) {
		upgraded, _ := upgradeFiles(t, nodespec.File{Name: "a.yaml", Data: []byte(text)})
		for _, u := range upgraded {
			switch {
			case (u.NodePool == nil) == (u.NodeClass == nil):
				t.Fatalf("%+v is not one object", u)
			case u.NodePool != nil && u.NodePool.Validate() != nil, u.NodeClass != nil && u.NodeClass.Validate() != nil:
				t.Fatalf("%+v is not valid", u)
			}
		}
	})
}

func ExampleUpgrade() {
	const old = `
apiVersion: karpenter.sh/v1beta1
kind: NodePool
metadata: {name: web}
spec:
  template:
    spec:
      nodeClassRef: {name: private}
      requirements: []
      kubelet: {maxPods: 58}
  disruption: {consolidationPolicy: WhenUnderutilized, expireAfter: 168h}
---
apiVersion: karpenter.k8s.aws/v1beta1
kind: EC2NodeClass
metadata: {name: private}
spec:
  amiFamily: AL2023
  role: nodes
  subnetSelectorTerms: [{id: subnet-1}]
  securityGroupSelectorTerms: [{id: sg-1}]
`
	reader, err := nodespec.NewReader(nodespec.ReadOptions{}, karpenter.System())
	if err != nil {
		panic(err)
	}
	upgraded, err := karpenter.Upgrade(reader.Read(nodespec.File{Name: "web.yaml", Data: []byte(old)}))
	if err != nil {
		panic(err)
	}
	pool, class := upgraded[0].NodePool, upgraded[1].NodeClass
	fmt.Println(pool.Spec.Disruption.ConsolidationPolicy, pool.Spec.Template.Spec.ExpireAfter)
	fmt.Println(class.Spec.AMISelectorTerms[0].Alias, class.Spec.Kubelet.MaxPods)
	// Output:
	// WhenEmptyOrUnderutilized 168h
	// al2023@latest 58
}
