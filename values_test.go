package nodespec_test

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/laws"
)

type spelled interface{ Canonical() string }

func TestCanonicalIsEqualForEqualMeaning(t *testing.T) {
	groups := [][]spelled{
		{nodespec.Duration("24h"), nodespec.Duration("1440m"), nodespec.Duration("1d"), nodespec.Duration("PT24H00M")},
		{nodespec.Never}, {nodespec.Duration("soon")},
		{nodespec.Quantity("1"), nodespec.Quantity("1000m"), nodespec.Quantity("+1.0")},
		{nodespec.Quantity("1k"), nodespec.Quantity("1e3"), nodespec.Quantity("1000")},
		{nodespec.Quantity("1Ki"), nodespec.Quantity("1024")},
		{nodespec.Quantity("0"), nodespec.Quantity("0Gi")},
		{nodespec.Cron("@daily"), nodespec.Cron(" 0 0 * * * "), nodespec.Cron("0 0 * * 1-7"), nodespec.Cron("0 0 1 * 0-6")},
		{nodespec.Cron("0 0 * * sun"), nodespec.Cron("0 0 ? * 7")},
		{nodespec.Cron("0 0 1 * sun")},
		{nodespec.Window("Fri:20:00-Mon:06:00"), nodespec.Window("fri:20:00-MON:6:00")},
	}
	seen := map[string]int{}
	for i, group := range groups {
		for _, value := range group {
			if other, ok := seen[value.Canonical()]; ok && other != i || value.Canonical() != group[0].Canonical() {
				t.Errorf("%q is spelled %q", value, value.Canonical())
			}
			seen[value.Canonical()] = i
		}
	}
}

func TestQuantityParse(t *testing.T) {
	for text, valid := range map[nodespec.Quantity]bool{
		"64Gi": true, ".5": true, "-1": true, "1E": true, "1e1000": true, "1e-1000": true,
		"1e1001": false, "1e-1001": false, "1E-99999999999999999999": false, "Gi": false, "": false, "100GB": false, "1 Gi": false, "1e1.5": false,
	} {
		if _, err := text.Parse(); (err == nil) != valid {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestCronFailsWithoutAFiring(t *testing.T) {
	for _, text := range []nodespec.Cron{"0 0 31 2 *", "TZ=UTC", ""} {
		if at, err := text.Last(time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)); err == nil {
			t.Errorf("%q fired at %v", text, at)
		}
	}
}

func paths(errs field.ErrorList) (all string) {
	for _, err := range errs {
		all += " " + err.Field
	}
	return all
}

func TestSharedValuesFollowKubernetes(t *testing.T) {
	at := field.NewPath("x")
	taints := func(text string) field.ErrorList {
		return nodespec.ValidateTaints(*laws.Parse[[]nodespec.Taint](t, text), at)
	}
	toleration := func(text string) field.ErrorList { return laws.Parse[nodespec.Toleration](t, text).ValidateAt(at) }
	requirement := func(text string) field.ErrorList { return laws.Parse[nodespec.Requirement](t, text).ValidateAt(at) }
	for i, c := range []struct {
		errs field.ErrorList
		want string
	}{
		{taints("[{key: a, effect: NoSchedule}, {key: a, effect: NoExecute, value: b}]"), ""},
		{taints("[{key: a, effect: NoSchedule}, {key: a, effect: NoSchedule, value: b/c}]"), " x[1].value x[1]"},
		{(*nodespec.Taint)(nil).ValidateAt(at), " x.key x.effect"},
		{toleration("{operator: Exists}"), ""},
		{toleration("{value: a}"), " x.key"},
		{toleration("{key: a, operator: Exists, value: b}"), " x.value"},
		{toleration("{key: a, effect: NoExecute, tolerationSeconds: 0}"), ""},
		{toleration("{key: a, tolerationSeconds: 0}"), " x.tolerationSeconds"},
		{toleration("{key: a, value: b/c}"), " x.value"},
		{toleration("{key: a, operator: Gt, value: '-5'}"), ""},
		{toleration("{key: a, operator: Lt, value: '05'}"), " x.value"},
		{requirement("{key: a, operator: In, values: [b]}"), ""},
		{requirement("{key: a, operator: NotIn}"), " x.values"},
		{requirement("{key: a, operator: Exists, values: [b]}"), " x.values"},
		{requirement("{key: a, operator: Gt, values: ['1']}"), ""},
		{requirement("{key: a, operator: Gt, values: ['1', '2']}"), " x.values"},
		{requirement("{key: a, operator: Lt, values: [b]}"), " x.values[0]"},
		{nodespec.ValidateLabels(map[string]string{"b": "-", "a/b/c": "", "ok": ""}, at), " x[a/b/c] x[b]"},
	} {
		if diff := cmp.Diff(c.want, paths(c.errs)); diff != "" {
			t.Errorf("row %d: %v\n%s", i, c.errs, diff)
		}
	}
}

func TestTolerates(t *testing.T) {
	taint := nodespec.Taint{Key: "a", Value: "b", Effect: nodespec.TaintEffectNoSchedule}
	for text, want := range map[string]bool{
		"{operator: Exists}": true, "{key: a, value: b}": true, "{key: a, operator: Exists, effect: NoSchedule}": true,
		"{key: a}": false, "{key: c, operator: Exists}": false, "{key: a, value: b, effect: NoExecute}": false, "{key: a, value: b, operator: Gt}": false,
	} {
		if laws.Parse[nodespec.Toleration](t, text).Tolerates(taint) != want {
			t.Errorf("%s: want %t", text, want)
		}
	}
}

func TestToleratesByNumber(t *testing.T) {
	for _, r := range []struct {
		bound, value string
		gt, lt       bool
	}{
		{"900", "950", true, false}, {"900", "900", false, false}, {"900", "99", false, true}, {"-1", "0", true, false},
		{"900", "0950", false, false}, {"+9", "950", false, false}, {"-0", "1", false, false}, {"1", "9223372036854775808", false, false},
	} {
		for operator, want := range map[nodespec.TolerationOperator]bool{nodespec.TolerationOperatorGt: r.gt, nodespec.TolerationOperatorLt: r.lt} {
			if (nodespec.Toleration{Key: "a", Operator: operator, Value: r.bound}).Tolerates(nodespec.Taint{Key: "a", Value: r.value}) != want {
				t.Errorf("%s %s against %s: want %t", operator, r.bound, r.value, want)
			}
		}
	}
}

func TestMatches(t *testing.T) {
	labels := map[string]string{"cores": "8"}
	for text, want := range map[string]bool{
		"{key: cores, operator: Gt, values: ['7']}": true, "{key: cores, operator: Gt, values: ['8']}": false,
		"{key: zone, operator: NotIn, values: [a]}": true, "{key: zone, operator: Exists}": false,
	} {
		if laws.Parse[nodespec.Requirement](t, text).Matches(labels) != want {
			t.Errorf("%s: want %t", text, want)
		}
	}
}

func TestSharedValueLaws(t *testing.T) {
	t.Run("Taint", func(t *testing.T) { laws.Part[nodespec.Taint](t) })
	t.Run("Toleration", func(t *testing.T) { laws.Part[nodespec.Toleration](t) })
	t.Run("Requirement", func(t *testing.T) { laws.Part[nodespec.Requirement](t) })
}
