package scheduling_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/scheduling"
)

func TestResolvePriority(t *testing.T) {
	const (
		high  = "{metadata: {name: high}, value: 100, preemptionPolicy: Never}"
		low   = "{metadata: {name: low}, value: -5, globalDefault: true}"
		mid   = "{metadata: {name: mid}, value: 7, globalDefault: true}"
		mid2  = "{metadata: {name: also-mid}, value: 7, globalDefault: true}"
		blank = "{metadata: {name: blank}, globalDefault: false}"
	)
	for _, c := range []struct {
		name    string
		classes []string
		want    string
	}{
		{"high", []string{low, high}, "{high 100 Never} <nil>"},
		{"blank", []string{blank}, "{blank 0 PreemptLowerPriority} <nil>"},
		{"system-cluster-critical", nil, "{system-cluster-critical 2000000000 PreemptLowerPriority} <nil>"},
		{"system-node-critical", nil, "{system-node-critical 2000001000 PreemptLowerPriority} <nil>"},
		{"", []string{high, blank}, "{ 0 PreemptLowerPriority} <nil>"},
		{"", []string{high, mid}, "{mid 7 PreemptLowerPriority} <nil>"},
		{"", []string{mid, low, mid2}, "{low -5 PreemptLowerPriority} <nil>"},
		{"", []string{mid, mid2}, "{also-mid 7 PreemptLowerPriority} <nil>"},
		{"", []string{mid2, mid}, "{also-mid 7 PreemptLowerPriority} <nil>"},
		{"gone", []string{mid}, `{ 0 } no PriorityClass is named "gone"`},
	} {
		list := laws.Parse[scheduling.PriorityClassList](t, "items: ["+strings.Join(c.classes, ",")+"]")
		if got := fmt.Sprint(scheduling.ResolvePriority(c.name, list.Items)); got != c.want {
			t.Errorf("%q among %v: got %s, want %s", c.name, c.classes, got, c.want)
		}
	}
}
