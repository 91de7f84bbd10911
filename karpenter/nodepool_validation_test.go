package karpenter_test

import (
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// TestValidateValues puts each value in the place of the ? in an edit.
func TestValidateValues(t *testing.T) {
	type values = []string
	hms := values{"0s", "90m", "30m1h", "2562047h47m16s"}
	notHMS := values{"never", "1d", "1.5h", "500ms", "-1h", "'30'", "' 1h'", "2562047h47m17s"}
	keys := values{"a", "A.b_c-9", letters(63), "example.com/" + letters(63), letters(252) + "/" + letters(63)}
	notKeys := values{"a-", "a b", "é", "a/b/c", "Example.com/a", letters(64), letters(254) + "/a"}
	restricted := values{"kubernetes.io/hostname", "karpenter.sh/nodepool", "karpenter.sh/a", "notkarpenter.sh/a", "karpenter.sh"}
	unrestricted := values{"kubernetes.io/a", "karpenter.sh/capacity-type", "karpenter.sh.io/a", "a/karpenter.sh"}

	for _, tc := range []struct {
		edit       string
		valid, not values
		want       string // for each that is not valid
	}{
		{at("metadata.name", "?"), values{"a.b-c", letters(253)}, values{"a_b", "A", letters(254)}, "Invalid metadata.name"},
		{at("apiVersion", "?"), values{"karpenter.sh/v1"}, values{"karpenter.sh/v1beta1"}, "NotSupported apiVersion"},
		{at("spec.weight", "?"), values{"1", "100"}, values{"0", "101"}, "Invalid spec.weight"},
		{at("spec.replicas", "?"), values{"0", "2147483647"}, values{"-1", "2147483648"}, "Invalid spec.replicas"},
		{at("spec", "{replicas: 1, weight: ?}"), values{"null"}, values{"1"}, "Forbidden spec.weight"},
		{at("spec", "{replicas: 1, limits: ?}"), values{"{}", "{nodes: 1}"}, values{"{cpu: 1}", "{cpu: 1, nodes: 1}"}, "Forbidden spec.limits[cpu]"},
		{at("spec.limits.memory", "?"), values{"0", "'1.5'", "1Gi", "'1e1000'"}, values{"1GB", "1 Gi", "Gi", "'1e1001'", "''"}, "Invalid spec.limits[memory]"},

		{at("spec.disruption.consolidateAfter", "?"), append(values{"Never"}, hms...), notHMS, "Invalid spec.disruption.consolidateAfter"},
		{at(node+".expireAfter", "?"), append(values{"Never"}, hms...), notHMS, "Invalid " + node + ".expireAfter"},
		{at(node+".terminationGracePeriod", "?"), hms, append(values{"Never"}, notHMS...), "Invalid " + node + ".terminationGracePeriod"},
		{at("spec.disruption", "?"), values{"null", "{}", "{budgets: []}"}, nil, ""},
		{at("spec.disruption", "{consolidateAfter: 0s, consolidationPolicy: ?}"), values{"WhenEmpty", "WhenEmptyOrUnderutilized", "Balanced"},
			values{"WhenUnderutilized", "whenempty"}, "NotSupported spec.disruption.consolidationPolicy"},

		{withBudgets("?"), values{"", numbered(50, "{}")}, values{numbered(51, "{}")}, "TooMany " + budgets},
		{withBudgets("{nodes: '?'}"), values{"0", "0%", "05%", "100%", "9223372036854775807"},
			values{"-1", "101%", "005%", "1.5%", "%", "9223372036854775808"}, "Invalid " + budgets + "[0].nodes"},
		{withBudgets("{reasons: [Empty, ?]}"), values{"Drifted", "Underutilized"}, values{"empty", "Expired"}, "NotSupported " + budgets + "[0].reasons[1]"},
		{withBudgets("{reasons: [Empty, ?]}"), nil, values{"Empty"}, "Duplicate " + budgets + "[0].reasons[1]"},
		{withBudgets(`{duration: 1h, schedule: "?"}`), values{"@daily", "59 23 31 12 6", " 0 0 1,15 JAN-jun sun-sat ", "5/20 * * * *", "0 0 31 2 *"},
			values{" @daily", "@every 1h", "* * * *", "* * * * * *", "60 * * * *", "* 24 * * *", "* * 0 * *", "* * * * 7", "* * * * sat-sun",
				"*/0 * * * *", "TZ=UTC", "TZ=UTC 0 0 * * *", `0 0 * * *\n`}, "Invalid " + budgets + "[0].schedule"},
		{withBudgets("{schedule: '@daily', duration: ?}"), values{"0m", "160h", "1h30m", "8h0m0s"},
			values{"0s", "1h30s", "30m1h", "1d", "Never", "2562048h"}, "Invalid " + budgets + "[0].duration"},
		{withBudgets("?"), nil, values{"{schedule: '@daily'}"}, "Required " + budgets + "[0].duration"},
		{withBudgets("?"), nil, values{"{duration: 1h}"}, "Required " + budgets + "[0].schedule"},

		{at(node+".nodeClassRef", "?"), nil, values{"null"}, "Required " + node + ".nodeClassRef"},
		{at(node+".nodeClassRef", "{?: null}"), nil, values{"group", "kind", "name"}, "Required " + node + ".nodeClassRef.?"},
		{at(node+".nodeClassRef.group", "?"), values{"karpenter.k8s.aws"}, values{"karpenter.k8s.aws/v1"}, "Invalid " + node + ".nodeClassRef.group"},

		{at(labels, "{?}"), values{numbered(100, "k#: v")}, values{numbered(101, "k#: v")}, "TooMany " + labels},
		{at(labels, "{?: spot}"), append(unrestricted, keys...), append(restricted, notKeys...), "Invalid " + labels + "[?]"},
		{at(labels, "{a: '?'}"), values{"", letters(63)}, values{"a/b", "-a", letters(64)}, "Invalid " + labels + "[a]"},

		{at(requirements, "?"), values{"[]"}, values{"null"}, "Required " + requirements},
		{withRequirements("?"), values{numbered(100, "{key: k#, operator: Exists}")}, values{numbered(101, "{key: k#, operator: Exists}")}, "TooMany " + requirements},
		{withRequirements("{key: ?, operator: Exists}"), append(unrestricted, keys...), append(restricted, notKeys...), "Invalid " + requirements + "[0].key"},
		{withRequirements("{key: ?, operator: Exists}"), nil, values{letters(253) + "/" + letters(63)}, "TooLong " + requirements + "[0].key"},
		{withRequirements("{key: a, operator: ?, values: ['1']}"), values{"In", "NotIn", "Exists", "DoesNotExist", "Gt", "Gte", "Lt", "Lte"},
			values{"in", "Equals"}, "NotSupported " + requirements + "[0].operator"},
		{withRequirements("{key: a, operator: ?, values: []}"), values{"NotIn", "Exists"}, values{"In"}, "Required " + requirements + "[0].values"},
		{withRequirements("{key: a, operator: ?, values: []}"), nil, values{"Gt", "Gte", "Lt", "Lte"}, "Invalid " + requirements + "[0].values"},
		{withRequirements("{key: a, operator: Gt, values: [?]}"), values{"'0'", "'9223372036854775807'"},
			values{"'1.5'", "a", "'1', '2'", "'9223372036854775808'"}, "Invalid " + requirements + "[0].values"},
		{withRequirements("{key: a, operator: In, values: ['?']}"), values{"", letters(63)}, values{"c5, m5", letters(64)}, "Invalid " + requirements + "[0].values[0]"},
		{withRequirements("{key: a, operator: Exists, minValues: ?}"), values{"1", "50"}, values{"0", "51"}, "Invalid " + requirements + "[0].minValues"},
		{withRequirements("{key: a, operator: In, values: [a, b], minValues: ?}"), values{"2"}, values{"3"}, "Invalid " + requirements + "[0].minValues"},
		{withRequirements("{key: karpenter.sh/capacity-type, operator: In, values: [?]}"), values{"spot", "on-demand", "reserved", "spot, ondemand"},
			values{"ondemand", "Spot"}, "Invalid " + requirements + "[0].values"},
		{withRequirements("{key: karpenter.sh/capacity-type, operator: In, values: [spot, other], minValues: ?}"), values{"1"}, values{"2"},
			"Invalid " + requirements + "[0].minValues"},

		{at(taints, "[{key: ?, effect: NoSchedule}]"), append(restricted, keys...), notKeys, "Invalid " + taints + "[0].key"},
		{at(taints, "[{key: a, value: ?, effect: NoSchedule}]"), keys, notKeys, "Invalid " + taints + "[0].value"},
		{at(taints, "[{key: a, effect: ?}]"), values{"NoSchedule", "PreferNoSchedule", "NoExecute"}, values{"NO_SCHEDULE"}, "NotSupported " + taints + "[0].effect"},
		{at(node, "{taints: [{key: a, effect: NoSchedule}], startupTaints: [{key: a, value: b, effect: ?}]}"), values{"NoExecute"}, values{"NoSchedule"},
			"Duplicate " + node + ".startupTaints[0]"},
	} {
		for i, value := range append(tc.not, tc.valid...) {
			edit, want := strings.Replace(tc.edit, "?", value, 1), strings.Replace(tc.want, "?", value, 1)
			if i >= len(tc.not) {
				want = ""
			}
			wantErrors(t, edit, want, pool(t, edit).Validate())
		}
	}
}

func TestValidateAt(t *testing.T) {
	spec := pool(t, at("spec", "{replicas: 1, weight: 0}")).Spec
	wantErrors(t, "a spec alone", "Invalid pools[2].weight; Forbidden pools[2].weight", spec.ValidateAt(field.NewPath("pools").Index(2)))
}

func TestMessagesGiveTheWayOut(t *testing.T) {
	for edit, want := range map[string]string{
		withBudgets("{schedule: 0 0 * * sat-sun, duration: 1h}"):                                "write sat,sun",
		withBudgets("{schedule: 0 0 * * 1-7, duration: 1h}"):                                    "write 0-6 or *",
		withBudgets("{schedule: TZ=Europe/Paris 0 9 * * *, duration: 1h}"):                      "give the hours in UTC",
		at(node+".expireAfter", "30d"):                                                          "write 720h",
		at(node+".nodeClassRef.group", "karpenter.k8s.aws/v1"):                                  `drop "/v1"`,
		at("spec.disruption", "{consolidateAfter: 0s, consolidationPolicy: WhenUnderutilized}"): "is now WhenEmptyOrUnderutilized",
	} {
		if errs := pool(t, edit).Validate(); len(errs) != 1 || !strings.Contains(errs[0].Detail, want) {
			t.Errorf("%s: got %v, want one error that says %q", edit, errs, want)
		}
	}
}
