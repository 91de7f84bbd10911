package karpenter_test

import "testing"

func TestImmutableFields(t *testing.T) {
	static := at("spec.replicas", "1")
	for _, tc := range []struct{ old, updated, want string }{
		{"", at(node+".nodeClassRef.name", "b"), ""},
		{"", at(node+".nodeClassRef.group", "b"), "Invalid " + node + ".nodeClassRef.group"},
		{"", at(node+".nodeClassRef.kind", "B"), "Invalid " + node + ".nodeClassRef.kind"},
		{"", at("metadata.name", "b"), "Invalid metadata.name"},
		{"", at("metadata", "{name: null, generateName: a-}"), "Required metadata.name"},
		{static, at("spec.replicas", "0"), ""},
		{static, "", "Forbidden spec.replicas"},
		{"", static, "Forbidden spec.replicas"},
	} {
		wantErrors(t, tc.old+" to "+tc.updated, tc.want, pool(t, tc.updated).ValidateUpdate(pool(t, tc.old)))
	}
}

// TestRatcheting stores a pool with a fault, and then changes it far from the
// fault and beside it.
func TestRatcheting(t *testing.T) {
	type forgiven int
	const (
		never forgiven = iota
		whileUnchanged
		always
	)
	const twin = "{key: a, effect: NoSchedule}"
	// A place gives the stored pool, and the same with a valid neighbour.
	type place [2]string
	inList := func(in func(string) string, neighbour string) func(string) place {
		return func(item string) place { return place{in(item), in(neighbour + ", " + item)} }
	}
	budget := inList(withBudgets, "{nodes: '7'}")
	requirement := inList(withRequirements, "{key: b, operator: Exists}")
	taint := inList(func(items string) string { return at(taints, "["+items+"]") }, "{key: b, effect: NoExecute}")
	label := inList(func(entries string) string { return at(labels, "{"+entries+"}") }, "b: b")
	inSpec := inList(func(fields string) string { return at("spec", "{"+fields+"}") }, "template: {spec: {expireAfter: 1h}}")

	for _, tc := range []struct {
		place
		forgiven
	}{
		{inSpec("weight: 0"), always},
		{inSpec("limits: {cpu: 1GB}"), always},
		{inSpec("replicas: 1, weight: 1"), whileUnchanged},
		{inSpec("replicas: -1"), never},

		{label("a: a b"), always},
		{label("a b: a"), always},
		{label("karpenter.sh/a: a"), whileUnchanged},
		{label(numbered(101, "k#: v")), whileUnchanged},

		{budget("{nodes: 101%}"), whileUnchanged},
		{budget("{nodes: '9223372036854775808'}"), always},
		{budget("{schedule: '@reboot', duration: 1h}"), whileUnchanged},
		{budget("{schedule: 0 0 * * 7, duration: 1h}"), always},
		{budget("{schedule: '@daily', duration: 1d}"), whileUnchanged},
		{budget("{schedule: '@daily', duration: 2562048h}"), always},
		{budget("{schedule: '@daily'}"), whileUnchanged},
		{budget("{reasons: [Empty, Empty]}"), always},

		{taint("{key: a b, effect: NoSchedule}"), whileUnchanged},
		{taint("{key: " + letters(64) + ", effect: NoSchedule}"), always},
		{taint("{key: a, value: " + letters(64) + ", effect: NoSchedule}"), always},
		{taint("{key: a, effect: Sometimes}"), whileUnchanged},
		{place{at(node, "{taints: ["+twin+"], startupTaints: ["+twin+"]}"), at(taints, "["+numbered(2, twin)+"]")}, always},
		{taint(numbered(2, twin)), always},

		{requirement("{key: karpenter.sh/a, operator: Exists}"), whileUnchanged},
		{requirement("{key: " + letters(316) + ", operator: Exists}"), always},
		{requirement("{key: " + letters(317) + ", operator: Exists}"), whileUnchanged},
		{requirement("{key: a, operator: In, values: [a b]}"), always},
		{requirement("{key: a, operator: In, values: []}"), whileUnchanged},
		{requirement("{key: a, operator: In, values: [a], minValues: 2}"), whileUnchanged},
		{requirement("{key: karpenter.sh/capacity-type, operator: In, values: [a]}"), always},
		{requirement("{key: karpenter.sh/capacity-type, operator: In, values: [a, spot], minValues: 2}"), always},
		{requirement("{key: a, operator: Gt, values: ['1', '2']}"), whileUnchanged},
		{requirement("{key: a, operator: Gt, values: [a]}"), never},
		{requirement("{key: a, operator: In}"), never},
		{requirement("{key: a}"), never},
	} {
		stored := pool(t, tc.place[0])
		far, beside := edit(t, stored, at("metadata.labels", "{a: b}")), pool(t, tc.place[1])
		if stored.Validate() == nil {
			t.Errorf("%.200s has no fault", tc.place[0])
		}
		if errs := far.ValidateUpdate(stored); (len(errs) == 0) != (tc.forgiven != never) {
			t.Errorf("%.200s, changed far from its fault: got %v", tc.place[0], errs)
		}
		if errs := beside.ValidateUpdate(stored); (len(errs) == 0) != (tc.forgiven == always) {
			t.Errorf("%.200s, changed beside its fault: got %v", tc.place[0], errs)
		}
	}
}

func TestAnOldFaultHidesNoNewOne(t *testing.T) {
	const bad = "{schedule: 0 0 * * 7, duration: 1h}"
	for _, tc := range []struct{ old, updated, want string }{
		{at("spec.weight", "0"), at("spec.weight", "101"), "Invalid spec.weight"},
		{withBudgets(bad), withBudgets("{schedule: 0 1 * * 7, duration: 1h}"), "Invalid " + budgets + "[0].schedule"},
		{withBudgets(bad), withBudgets(bad + ", " + bad), "Invalid " + budgets + "[1].schedule"},
	} {
		wantErrors(t, tc.updated, tc.want, pool(t, tc.updated).ValidateUpdate(pool(t, tc.old)))
	}
}
