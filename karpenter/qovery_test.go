package karpenter_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"pgregory.net/rapid"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/karpenter"
)

const (
	stable        = pools + ".stable_override"
	gpu           = pools + ".gpu_override"
	consolidation = stable + ".consolidation"
	families      = pools + ".requirements"
)

var (
	withWindow = at(consolidation, "{enabled: true, days: [MONDAY], start_time: 'PT22:30', duration: PT2H45M}")
	withLimits = at(stable+".limits", "{enabled: true, max_cpu_in_vcpu: 6, max_memory_in_gibibytes: 10}")
)

func family(values string) string {
	return at(families, "[{key: InstanceFamily, operator: In, values: ["+values+"]}]")
}

func TestQoveryValidateFields(t *testing.T) {
	type values = []string
	for _, tc := range []struct {
		path       string
		valid, not values
		want       string
	}{
		{"spot_enabled", values{"true"}, values{"null"}, "Required"},
		{"disk_size_in_gib", nil, values{"null"}, "Required"},
		{"disk_size_in_gib", values{"0"}, values{"-1"}, "Invalid"},
		{gpu + ".disk_size_in_gib", values{"0"}, values{"-1"}, "Invalid"},
		{"disk_iops", values{"3000", "16000"}, values{"2999", "16001"}, "Invalid"},
		{gpu + ".disk_throughput", values{"125", "1000"}, values{"124", "1001"}, "Invalid"},
		{"default_service_architecture", values{"ARM64"}, values{"arm64"}, "NotSupported"},
		{families, values{"[]"}, values{"null"}, "Required"},
		{families, values{"[" + numbered(99, "{key: Arch, operator: In, values: [AMD64]}") + "]"},
			values{"[" + numbered(100, "{key: Arch, operator: In, values: [AMD64]}") + "]"}, "TooMany"},
		{pools + ".default_override.consolidate_after", values{"0s", "24h", "1440m", "86400s"}, values{"25h", "1441m", "86401s", "1h30m", "1d", "Never"}, "Invalid"},
		{pools + ".cronjob_override.consolidate_after", values{"24h"}, values{"25h"}, "Invalid"},
		{gpu + ".consolidate_after", values{"24h"}, values{"25h"}, "Invalid"},
		{stable + ".limits.enabled", values{"false"}, values{"null"}, "Required"},
		{stable + ".limits.max_cpu_in_vcpu", values{"0"}, values{"-1"}, "Invalid"},
		{stable + ".limits.max_memory_in_gibibytes", nil, values{"null"}, "Required"},
		{stable + ".limits.max_gpu", values{"0", "null"}, values{"-1"}, "Invalid"},
		{consolidation + ".enabled", values{"false"}, values{"null"}, "Required"},
		{consolidation + ".days", values{"[]"}, values{"null"}, "Required"},
		{consolidation + ".start_time", nil, values{"null"}, "Required"},
		{consolidation + ".start_time", values{"'PT00:00'", "'PT23:59'"}, values{"'PT24:00'", "'PT22:60'", "'22:30'", "'PT2:30'", "PT22H30M"}, "Invalid"},
		{consolidation + ".duration", nil, values{"null"}, "Required"},
		{consolidation + ".duration", values{"PT04H00M", "PT4H", "PT30M", "PT200H"}, values{"'PT04:00'", "4h", "PT"}, "Invalid"},
	} {
		for i, value := range append(tc.not, tc.valid...) {
			want := ""
			if i < len(tc.not) {
				want = tc.want + " " + tc.path
			}
			wantErrors(t, at(tc.path, value), want, parameters(t, withWindow, withLimits, at(tc.path, value)).Validate())
		}
	}
}

func TestQoveryValidateItems(t *testing.T) {
	for edit, want := range map[string]string{
		family("m7g"):        "",
		family(""):           "Invalid " + families + "[0].values",
		family("'m7g, c7g'"): "Invalid " + families + "[0].values[0]",
		at(families, "[{key: Zone, operator: NotIn, values: [a]}]"):           "NotSupported " + families + "[0].key; NotSupported " + families + "[0].operator",
		at(consolidation+".days", "[SUNDAY, Monday]"):                         "NotSupported " + consolidation + ".days[1]",
		at(consolidation, "{enabled: false, days: [Monday], duration: null}"): "",
	} {
		wantErrors(t, edit, want, parameters(t, withWindow, edit).Validate())
	}
}

func TestQoveryLint(t *testing.T) {
	const (
		sizes = "{key: InstanceFamily, operator: In, values: [m7g]}, {key: InstanceSize, operator: In, values: [large]}, "
		arch  = "{key: Arch, operator: In, values: "
	)
	for edit, want := range map[string]string{
		at(families, "[{key: Arch, $patch: delete}]"):                                              "missing-input " + families,
		at(families, "[{key: Arch, $patch: delete}, {key: SkuFamily, operator: In, values: [D]}]"): "",
		"":                                 "",
		at("disk_size_in_gib", "1"):        "",
		at("disk_size_in_gib", "0"):        "disk-too-small disk_size_in_gib",
		at(gpu+".disk_size_in_gib", "0"):   "disk-too-small " + gpu + ".disk_size_in_gib",
		at(families, "["+arch+"[AMD64]}]"): "",
		at(families, "["+arch+"[ARM64]}]"): "contradiction default_service_architecture",
		at(families, "["+arch+"[AMD64]}, "+arch+"[ARM64]}]"):         "contradiction " + families + "[3]",
		at(stable+".limits.max_cpu_in_vcpu", "5"):                    "limit-too-low " + stable + ".limits.max_cpu_in_vcpu",
		at(stable+".limits.max_memory_in_gibibytes", "9"):            "limit-too-low " + stable + ".limits.max_memory_in_gibibytes",
		at(stable+".limits", "{enabled: false, max_cpu_in_vcpu: 0}"): "",
		at(consolidation+".days", "[]"):                              "no-effect " + consolidation,
		at(consolidation+".duration", "PT0M"):                        "no-effect " + consolidation,
		at(consolidation, "{enabled: false, duration: soon}"):        "invalid-if-enabled " + consolidation + ".duration",
	} {
		wantWarnings(t, edit, want, parameters(t, at(families, "["+sizes+arch+"[AMD64]}]"), withWindow, withLimits, edit).Lint())
	}
}

func TestQoveryNodePools(t *testing.T) {
	const shared = `{apiVersion: karpenter.sh/v1, kind: NodePool, spec: {weight: 10,
		template: {spec: {expireAfter: 720h, terminationGracePeriod: 1h, nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}}},
		disruption: {consolidateAfter: 30s, consolidationPolicy: WhenEmpty, budgets: [{nodes: 10%}, {nodes: "0", reasons: [Underutilized]}]}}}`
	needs := func(requirement, capacity string) string {
		return withRequirements(requirement + ", {key: karpenter.sh/capacity-type, operator: In, values: [" + capacity + "]}")
	}
	const arm, moves = "{key: kubernetes.io/arch, operator: In, values: [arm64]}", "consolidationPolicy: WhenEmptyOrUnderutilized"
	want := []*karpenter.NodePool{
		pool(t, shared, at("metadata.name", "default"), needs(arm, "spot, on-demand"),
			at("spec", "{weight: 50, disruption: {consolidateAfter: 1m, budgets: [{nodes: 10%}], "+moves+"}}")),
		pool(t, shared, at("metadata.name", "stable"), needs(arm, "on-demand"), at(taints, "[{key: nodepool/stable, effect: NoSchedule}]"),
			at("spec", "{limits: {cpu: 6, memory: 10Gi}, disruption: {"+moves+"}}"),
			at(budgets, "[{nodes: 10%}, {nodes: '0', reasons: [Underutilized], schedule: 15 1 * * 2, duration: 165h15m}]")),
		pool(t, shared, at("metadata.name", "gpu"), needs("{key: karpenter.k8s.aws/instance-size, operator: In, values: [xlarge]}", "on-demand"),
			at(taints, "[{key: nodepool/gpu, effect: NoSchedule}, {key: nvidia.com/gpu, effect: NoSchedule}]"), at(node+".nodeClassRef.name", "gpu"),
			at(labels, "{nvidia.com/gpu.present: 'true', feature.node.kubernetes.io/pci-10de.present: 'true'}"),
			at(budgets, "[{nodes: 100%}, {nodes: '0', reasons: [Underutilized]}]")),
		pool(t, shared, at("metadata.name", "cronjob"), needs(arm, "spot, on-demand"), at(taints, "[{key: nodepool/cronjob, effect: NoSchedule}]"),
			at("spec.disruption.consolidateAfter", "5m")),
	}
	got, warnings, err := parameters(t, withWindow, withLimits, `{spot_enabled: true, qovery_node_pools: {
		requirements: [{key: Arch, operator: In, values: [ARM64]}], stable_override: {spot_enabled: false, limits: {max_gpu: 1}},
		gpu_override: {requirements: [{key: InstanceSize, operator: In, values: [xlarge]}]}, cronjob_override: {consolidate_after: 5m}}}`).NodePools()
	if err != nil || len(got) != len(want) {
		t.Fatalf("got %d pools and %v, want %d", len(got), err, len(want))
	}
	for i := range want {
		if diff := cmp.Diff(want[i], &got[i]); diff != "" {
			t.Errorf("pool %d (-want +got):\n%s", i, diff)
		}
	}
	wantWarnings(t, "what has no place", "not-carried disk_size_in_gib; not-carried default_service_architecture; not-carried "+stable+".limits.max_gpu", warnings)
}

func TestQoveryPoolsThatExist(t *testing.T) {
	for edit, want := range map[string]string{
		"":                                  "default stable <nil>",
		at(gpu, "{}"):                       "default stable gpu <nil>",
		at(pools+".cronjob_override", "{}"): "default stable cronjob <nil>",
		at("spot_enabled", "null"):          "spot_enabled: Required value",
	} {
		made, _, err := parameters(t, edit).NodePools()
		var got []string
		for _, p := range made {
			got = append(got, p.Name)
		}
		if got := strings.Join(append(got, fmt.Sprint(err)), " "); got != want {
			t.Errorf("%s: got %q, want %q", edit, got, want)
		}
	}
}

func TestValidParametersGiveValidPools(t *testing.T) {
	values, valid := laws.Values(qovery(t), parameters(t, withWindow, withLimits)), 0
	laws.Check(t, func(t *rapid.T) {
		for range 10 {
			made, _, err := values.Draw(t, "parameters").NodePools()
			if err == nil {
				valid++
			}
			for _, p := range made {
				if errs := p.Validate(); errs != nil {
					t.Fatalf("pool %s: %v", p.Name, errs)
				}
			}
		}
	})
	if valid < 50 {
		t.Errorf("only %d of the generated parameters were valid", valid)
	}
}

func TestQoveryDiff(t *testing.T) {
	const spot = "{spot_enabled: true}"
	ownSpot := at(pools, "{default_override: "+spot+", stable_override: "+spot+"}")
	for _, tc := range []struct {
		old, edit string
		want      nodespec.Impact
	}{
		{"", at("default_service_architecture", "ARM64"), nodespec.ImpactNone},
		{"", at(stable+".consolidate_after", "30s"), nodespec.ImpactNone},
		{"", at(stable+".consolidate_after", "31s"), nodespec.ImpactInPlace},
		{"", withLimits, nodespec.ImpactInPlace},
		{withLimits, at(stable+".limits.max_gpu", "1"), nodespec.ImpactNone},
		{withWindow, at(consolidation+".days", "[TUESDAY]"), nodespec.ImpactInPlace},
		{at(consolidation+".enabled", "false"), at(consolidation+".days", "[TUESDAY]"), nodespec.ImpactNone},
		{"", spot, nodespec.ImpactNewNodes},
		{ownSpot, spot, nodespec.ImpactNone},
		{spot, at(stable+".spot_enabled", "false"), nodespec.ImpactRoll},
		{family("m7g"), family("m7g, c7g"), nodespec.ImpactNewNodes},
		{family("m7g, c7g"), family("m7g"), nodespec.ImpactRoll},
		{"", at("disk_size_in_gib", "51"), nodespec.ImpactRoll},
		{"", at("disk_iops", "3000"), nodespec.ImpactRoll},
		{"", at(gpu, "{}"), nodespec.ImpactNewNodes},
		{at(gpu, "{}"), at(gpu+".disk_size_in_gib", "101"), nodespec.ImpactRoll},
		{at(gpu, "{}"), at(gpu, "null"), nodespec.ImpactRoll},
		{at(pools+".cronjob_override", "{}"), at(pools+".cronjob_override", "null"), nodespec.ImpactRoll},
	} {
		changes := parameters(t, tc.old, tc.edit).Diff(parameters(t, tc.old))
		if got := nodespec.MaxImpact(changes); got != tc.want || changes == nil {
			t.Errorf("%s, then %s: got %v, want changes that come to %v", tc.old, tc.edit, changes, tc.want)
		}
	}
}

func TestQoveryParametersInsideAnotherObject(t *testing.T) {
	q, path := laws.Edit(t, qovery(t), "{disk_size_in_gib: 0, qovery_node_pools: {cronjob_override: {consolidate_after: 25h}}}"), field.NewPath("spec")
	const want = "spec.qovery_node_pools.cronjob_override.consolidate_after Invalid, spec.disk_size_in_gib disk-too-small"
	if got := laws.Summary(q.ValidateAt(path), q.LintAt(path), nil); got != want {
		t.Errorf("got %s", got)
	}
}
