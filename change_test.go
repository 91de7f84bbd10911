package nodespec_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/karpenter"
)

func TestDiff(t *testing.T) {
	for _, c := range []struct {
		old, updated string
		want         []string
	}{
		{"{wait: 1h, limits: {a: 1, b: 1Ki}}", "{wait: 60m, limits: {a: 1000m, b: 1024}}", nil},
		{"{zones: [a, b], taints: [{key: a}, {key: b}]}", "{zones: [b, a], taints: [{key: b}, {key: a}]}", nil},
		{"{}", "{size: -1, zones: [], labels: {}, login: {}, bounds: [{}], status: {min: 1}}", nil},
		{"{}", "{size: 0, spot: false, labels: {a: ''}}", []string{"size: unset -> 0 (in-place)", "spot: unset -> false (in-place)", `labels[a]: unset -> "" (in-place)`}},
		{"steps: [a, b]", "steps: [b, a]", []string{`steps: ["a","b"] -> ["b","a"] (in-place)`}},
		{"zones: [a]", "{}", []string{`zones: ["a"] -> unset (new-nodes)`}},
		{"{}", "bounds: [{min: 1}]", []string{"bounds[0].min: unset -> 1 (in-place)"}},
		{"taints: [{key: a, effect: x}, {key: b, effect: x}]", "taints: [{key: b, effect: x, value: v}]", []string{
			`taints[key=a,effect=x]: {"key":"a","effect":"x"} -> unset (roll)`, `taints[key=b,effect=x].value: unset -> "v" (roll)`,
		}},
		{"login: {password: a}", "login: {password: b}", []string{`login.password: "(hidden)" -> "(hidden)" (recreate)`}},
		{"{}", "accounts: [{user: u, password: p}]", []string{`accounts[0]: unset -> {"user":"u","password":"(hidden)"} (recreate)`}},
		{"{}", "resources: {a: {type: 'x:y', properties: {name: {fn::secret: hunter2}, steps: '${all}'}}}", []string{
			`name: unset -> "(hidden)" (in-place)`, `steps: unset -> ["${all}"] (in-place)`,
		}},
		{"{}", `labels: {"\e[2J": a}`, []string{`labels[\x1b[2J]: unset -> "a" (in-place)`}},
	} {
		var got []string
		for _, change := range nodespec.Diff(laws.Parse[machine](t, c.old), laws.Parse[machine](t, c.updated)) {
			got = append(got, change.String())
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s to %s (-want +got):\n%s", c.old, c.updated, diff)
		}
	}
}

func TestDiffOfAPart(t *testing.T) {
	const want = `[{"path":"min","old":null,"new":1,"impact":"in-place"}]`
	if got := compact(t, nodespec.Diff(nil, &bounds{Min: new(int64(1))})); got != want {
		t.Errorf("got %s", got)
	}
}

func TestDiffOfAHolderAsksEachModel(t *testing.T) {
	type holder struct {
		Pool *karpenter.NodePool `json:"pool"`
	}
	old := holder{laws.Read[karpenter.NodePool](t, "examples/nodespec/samples/karpenter/web.yaml")}
	wider := holder{laws.Edit(t, old.Pool, "spec: {template: {spec: {requirements: [{key: kubernetes.io/arch, $patch: delete}]}}}")}
	wider.Pool.Default()
	changes := nodespec.Diff(&old, &wider)
	if len(changes) != 1 || changes[0].Path != "pool.spec.template.spec.requirements[key=kubernetes.io/arch]" || changes[0].Impact != nodespec.ImpactNewNodes {
		t.Errorf("got %v", changes)
	}
}

func TestImpactText(t *testing.T) {
	for want, name := range []string{"none", "in-place", "new-nodes", "roll", "recreate"} {
		var got nodespec.Impact
		if err := got.UnmarshalText([]byte(name)); err != nil || int(got) != want || got.String() != name {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
	if err := new(nodespec.Impact).UnmarshalText([]byte("Roll")); err == nil {
		t.Error("Roll is accepted")
	}
}
