package conformance

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	clocktesting "k8s.io/utils/clock/testing"
	upstream "sigs.k8s.io/karpenter/pkg/apis/v1"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/karpenter"
)

const (
	day  = 24 * time.Hour
	week = 7 * day
)

func allowedUpstream(pool *upstream.NodePool, at time.Time, reason string, nodes int) int {
	return must(pool.GetAllowedDisruptionsByReason(clocktesting.NewFakeClock(at), nodes, upstream.DisruptionReason(reason)))
}

// TestBudgets holds AllowedDisruptionsAt and its timeline against Karpenter's own function, at random moments and on
// both sides of the changes.
func TestBudgets(t *testing.T) {
	t.Parallel()
	const momentsPerPool = 25
	var moments, edges, limited int
	for i := range *cases {
		g := newGenerator(i)
		doc := g.pool()
		theirs, ours := storedPool(doc), must(nodespec.Decode[karpenter.NodePool](encode(doc)))
		reason, nodes := pick(g, reasons...), pick(g, g.IntN(12), g.IntN(1000), g.IntN(1000)*100, g.IntN(karpenter.Unlimited))
		from := launched.Add(time.Duration(g.Int64N(int64(8 * 365 * day)))).In(time.FixedZone("", 1800*(g.IntN(48)-24)))
		spans := must(ours.AllowedDisruptionsTimeline(from, from.Add(pick(g, day, week, 6*week)), karpenter.DisruptionReason(reason), nodes))

		for range momentsPerPool {
			span := pick(g, spans...)
			at := span.From.Add(time.Duration(g.Int64N(int64(span.To.Sub(span.From)))))
			if len(spans) > 1 && g.oneIn(2) {
				at = pick(g, span.From, span.To.Add(-time.Nanosecond))
				edges++
			}
			at = at.In(from.Location())
			want := allowedUpstream(theirs, at, reason, nodes)
			if got := must(ours.AllowedDisruptionsAt(at, karpenter.DisruptionReason(reason), nodes)); got != want || span.Value != want {
				t.Fatalf("%s of %d nodes at %v: Karpenter allows %d, At %d and the timeline %d\n%s",
					reason, nodes, at, want, got, span.Value, encode(get(doc, "spec.disruption")))
			}
			if moments++; want != karpenter.Unlimited {
				limited++
			}
		}
	}
	t.Logf("%d moments, %d of them at the end of a span; %d with a limit", moments, edges, limited)
	if min(edges, limited, moments-limited) < moments/20 {
		t.Error("the moments are too much alike")
	}
}

// TestQoveryWindows shows, through Karpenter's own function, that the pools made from Qovery's parameters are valid
// and let underutilized nodes go in exactly the minutes of their window.
func TestQoveryWindows(t *testing.T) {
	t.Parallel()
	weekdays := []string{"SUNDAY", "MONDAY", "TUESDAY", "WEDNESDAY", "THURSDAY", "FRIDAY", "SATURDAY"}
	moments := 0
	for i := range *cases / 4 {
		g := newGenerator(i)
		days, enabled := g.some(0, 7, weekdays...), !g.oneIn(10)
		start := time.Duration(pick(g, 0, 24*60-1, g.IntN(24*60), g.IntN(24*60))) * time.Minute
		length := time.Duration(pick(g, 0, 1, 24*60-1, 24*60, g.IntN(24*60), g.IntN(24*60), g.IntN(8*24*60))) * time.Minute
		consolidation := object{
			"enabled": enabled, "days": days, "start_time": launched.Add(start).Format("PT15:04"),
			"duration": fmt.Sprintf("PT%dH%02dM", length/time.Hour, length%time.Hour/time.Minute),
		}
		open := func(at time.Time) bool {
			for opens := at.Truncate(day).Add(start - 9*day); enabled && !opens.After(at); opens = opens.Add(day) {
				if slices.Contains(days, strings.ToUpper(opens.Weekday().String())) && at.Before(opens.Add(length)) {
					return true
				}
			}
			return false
		}

		name := pick(g, "stable", "gpu", "cronjob")
		pool := qoveryPool(t, name, consolidation)
		for d := range 7 {
			midnight := launched.Add(time.Duration(i%400+d) * day)
			opens := midnight.Add(start)
			for _, change := range []time.Time{midnight, opens, opens.Add(length), midnight.Add(time.Duration(g.Int64N(int64(day))))} {
				for _, at := range []time.Time{change.Add(-time.Second), change} {
					if allowed := allowedUpstream(pool, at, "Underutilized", 10); (allowed > 0) != open(at) {
						t.Fatalf("%s, %s: Karpenter lets %d nodes go on %s\n%s", name, encode(consolidation), allowed, at.Format(time.RFC1123), encode(pool.Spec.Disruption))
					}
					moments++
				}
			}
			if other := pick(g, "Empty", "Drifted"); allowedUpstream(pool, midnight, other, 10) == 0 {
				t.Fatalf("%s, %s: the window blocks %s too", name, encode(consolidation), other)
			}
		}
	}
	t.Logf("%d windows, at %d moments", *cases/4, moments)
}

// qoveryPool returns the named pool of a cluster that gives it the consolidation, once the real system has taken it.
func qoveryPool(t *testing.T, name string, consolidation object) *upstream.NodePool {
	parameters := must(nodespec.Decode[karpenter.QoveryParameters](encode(object{
		"spot_enabled": true, "disk_size_in_gib": 50, "default_service_architecture": "ARM64",
		"qovery_node_pools": object{
			"requirements":     list{requirement("Arch", "In", "ARM64"), requirement("InstanceFamily", "In", "m7g")},
			name + "_override": object{"consolidation": consolidation, "limits": object{"enabled": true, "max_cpu_in_vcpu": 8, "max_memory_in_gibibytes": 32}},
		},
	})))
	pools, _, err := parameters.NodePools()
	if err != nil {
		t.Fatalf("%s: %v", encode(consolidation), err)
	}
	doc := parse[object](encode(pools[slices.IndexFunc(pools, func(p karpenter.NodePool) bool { return p.Name == name })]))
	if faults := upstreamServer().judge(request{doc: doc}); len(faults) > 0 {
		t.Fatalf("%s: %v", encode(doc), faults)
	}
	return storedPool(doc)
}
