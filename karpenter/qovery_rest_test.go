package karpenter_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/internal/testkit/resttest"
	"github.com/nodespec/nodespec/karpenter"
)

func qoveryWith(t testing.TB, override string) *karpenter.QoveryParameters {
	return laws.Parse[karpenter.QoveryParameters](t,
		"{spot_enabled: false, disk_size_in_gib: 0, default_service_architecture: AMD64, qovery_node_pools: {requirements: [], "+override+"}}")
}

func TestQoveryBodyHasTheKeysThatARequestNeeds(t *testing.T) {
	for _, r := range []struct{ override, want, warnings string }{
		{`gpu_override: {}`, `"gpu_override":{}`, ""},
		{`default_override: {limits: {enabled: false, max_cpu_in_vcpu: 0, max_memory_in_gibibytes: 0}}`,
			`"default_override":{"limits":{"enabled":false,"max_cpu_in_vcpu":0,"max_gpu":0,"max_memory_in_gibibytes":0}}`, ""},
		{`cronjob_override: {consolidation: {enabled: false}}`, `"cronjob_override":{"consolidation":{"days":[],"duration":"","enabled":false,"start_time":""}}`, ""},
		{`stable_override: {consolidation: {enabled: false, days: [Monday, SUNDAY]}}`, `"days":["SUNDAY"]`, consolidation + ".days[0] not-carried"},
	} {
		parameters := qoveryWith(t, r.override)
		body, warnings, err := parameters.MarshalREST()
		if !strings.Contains(string(body), r.want) || laws.Summary(nil, warnings, nil) != r.warnings || err != nil {
			t.Errorf("%s: got %s, %v, %v", r.override, body, warnings, err)
		}
		resttest.RoundTrip(t, parameters)
	}
}

func TestQoveryBodyInventsNoWindow(t *testing.T) {
	body, _, err := qoveryWith(t, `stable_override: {consolidation: {enabled: true, days: [MONDAY], duration: PT1H00M}}`).MarshalREST()
	if findings, _ := errors.AsType[nodespec.Findings](err); body != nil || len(findings) != 1 || findings[0].Path != consolidation+".start_time" {
		t.Errorf("got %s, %v", body, err)
	}
}

func TestQoveryDefaultWritesMaxGPU(t *testing.T) {
	parameters := qoveryWith(t, `default_override: {limits: {enabled: true}}, stable_override: {}`)
	parameters.Default()
	if got := parameters.Pools; got.DefaultOverride.Limits.MaxGPU == nil || got.StableOverride.Limits != nil {
		t.Errorf("got %+v and %+v", got.DefaultOverride.Limits, got.StableOverride)
	}
}

func TestQoveryNullKeepsAPoolThatIsAskedFor(t *testing.T) {
	var got karpenter.QoveryParameters
	warnings, err := got.UnmarshalREST([]byte(`{"qovery_node_pools": {"gpu_override": {"spot_enabled": null}, "cronjob_override": null}}`))
	if got.Pools.GPUOverride == nil || got.Pools.CronjobOverride != nil || warnings != nil || err != nil {
		t.Errorf("got %+v, %v, %v", got.Pools, warnings, err)
	}
}

func FuzzQoveryREST(f *testing.F) {
	base, _, err := qoveryWith(f, `stable_override: {consolidation: {enabled: false, days: [MONDAY]}},
		gpu_override: {limits: {enabled: true, max_cpu_in_vcpu: 8, max_memory_in_gibibytes: 16}}`).MarshalREST()
	if err != nil {
		f.Fatal(err)
	}
	f.Add(base)
	f.Add([]byte(`{"qovery_node_pools": {"requirements": null, "gpu_override": {"limits": null}}}`))
	f.Fuzz(func(t *testing.T, body []byte) {
		var parameters karpenter.QoveryParameters
		if _, err := parameters.UnmarshalREST(body); err == nil && parameters.Validate() == nil {
			resttest.RoundTrip(t, &parameters)
		}
		resttest.FuzzLayer[karpenter.QoveryParameters](t, base, body)
	})
}
