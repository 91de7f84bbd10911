package karpenter_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/karpenter"
)

var (
	ofAzure    = at(node+".nodeClassRef", "{group: karpenter.azure.com, kind: AKSNodeClass}")
	ofAutoMode = at(node+".nodeClassRef", "{group: eks.amazonaws.com, kind: NodeClass}")
)

func TestKeysOfAPoolOnAzure(t *testing.T) {
	for key, refused := range map[string]bool{
		"team": false, "example.com/agentpool": false, "karpenter.azure.com/sku-storage-ultra-ssd": false, "kubernetes.azure.com/hostedvm": false,
		"agentpool": true, "storageprofile": true, "storagetier": true, "accelerator": true, "karpenter.azure.com/sku-cpus": true,
		"my.karpenter.azure.com/sku-cpu": true, "kubernetes.azure.com/agentpool": true, "kubernetes.azure.com": true,
	} {
		uses, want := []string{at(labels, "{"+key+": 'true'}"), withRequirements("{key: " + key + ", operator: Exists}")}, ""
		if refused {
			want = "Invalid " + labels + "[" + key + "]; Invalid " + requirements + "[0].key"
		}
		onAzure := pool(t, uses[0], uses[1], ofAzure)
		wantErrors(t, key, want, onAzure.Validate())
		wantWarnings(t, key, "", onAzure.Lint())
		wantErrors(t, key+" elsewhere", "", pool(t, uses...).Validate())
	}
	errs := pool(t, ofAzure, at(labels, "{karpenter.azure.com/sku-cpus: a}")).Validate()
	if len(errs) != 1 || !strings.HasSuffix(errs[0].Detail, `did you mean "karpenter.azure.com/sku-cpu"?`) {
		t.Errorf("got %v, want the key that was meant", errs)
	}
}

func TestValuesOfAPoolOnAzure(t *testing.T) {
	for item, want := range map[string]string{
		"kubernetes.azure.com/os-sku, operator: In, values: [Ubuntu, azurelinux]": "unknown-value " + requirements + "[0].values[1]",
		"karpenter.sh/capacity-type, operator: In, values: [spot, reserved]":      "unknown-value " + requirements + "[0].values[1]",
	} {
		wantWarnings(t, item, want, pool(t, ofAzure, withRequirements("{key: "+item+"}")).Lint())
	}
}

func TestLifeOfANodeOnAutoMode(t *testing.T) {
	const expiry, grace = "Invalid " + node + ".expireAfter", "Invalid " + node + ".terminationGracePeriod"
	for fields, want := range map[string]string{
		"": "", "expireAfter: 480h": "", "expireAfter: 480h1s": expiry, "expireAfter: Never": expiry,
		"terminationGracePeriod: 168h": "", "terminationGracePeriod: 169h": grace,
		"expireAfter: 504h, terminationGracePeriod: 0s": "", "expireAfter: 500h, terminationGracePeriod: 5h": expiry,
		"expireAfter: 2562047h, terminationGracePeriod: 2562047h": expiry,
	} {
		p := pool(t, ofAutoMode, at(node, "{"+fields+"}"))
		wantErrors(t, fields, want, p.Validate())
		p.Default()
		wantErrors(t, fields+" with defaults", want, p.Validate())
		wantErrors(t, fields+" elsewhere", "", pool(t, at(node, "{"+fields+"}")).Validate())
	}
	for life, want := range map[nodespec.Duration]string{"336h": "", "720h": "roll " + node + ".expireAfter"} {
		wantChanges(t, string(life), want, pool(t, ofAutoMode, at(node+".expireAfter", string(life))).Diff(pool(t, ofAutoMode)))
	}
}

func TestAPoolIsHeldToItsAKSNodeClass(t *testing.T) {
	const system, fips = "kubernetes.azure.com/os-sku, operator: In, values: [Ubuntu]", "kubernetes.azure.com/fips_enabled, operator: "
	const arm = "kubernetes.io/arch, operator: In, values: [arm64]"
	reader, err := nodespec.NewReader(nodespec.ReadOptions{}, karpenter.System())
	if err != nil {
		t.Fatal(err)
	}
	for _, tc := range []struct {
		requirement, spec string
		warns             bool
	}{
		{system, "imageFamily: Ubuntu2404", false}, {system, "imageFamily: AzureLinux", true},
		{fips + "Exists", "fipsMode: FIPS", false}, {fips + "Exists", "", true},
		{fips + "DoesNotExist", "fipsMode: Disabled", false}, {fips + "DoesNotExist", "fipsMode: FIPS", true},
		{arm, "", false}, {arm, "artifactStreaming: {enabled: true}", true},
		{"kubernetes.io/os, operator: In, values: [windows]", "", true},
	} {
		text := `{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: a}, spec: {template: {spec: {
  nodeClassRef: {group: karpenter.azure.com, kind: AKSNodeClass, name: a}, requirements: [{key: ` + tc.requirement + `}]}}}}
---
{apiVersion: karpenter.azure.com/v1alpha2, kind: AKSNodeClass, metadata: {name: a}, spec: {` + tc.spec + `}}`
		var found nodespec.Findings
		for _, result := range reader.Read(nodespec.File{Name: "a.yaml", Data: []byte(text)}).Check() {
			found = slices.Concat(found, result.Report.Errors, result.Report.Warnings)
		}
		want := ""
		if tc.warns {
			want = "wrong-platform " + requirements + "[0]"
		}
		wantFindings(t, tc.requirement+" beside "+tc.spec, want, found, func(f nodespec.Finding) string { return f.Code + " " + f.Path })
	}
}
