package supply

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nodespec/nodespec/internal/suggest"
	"github.com/nodespec/nodespec/scheduling/fit/internal/amount"
	"github.com/nodespec/nodespec/scheduling/fit/internal/index"
	"github.com/nodespec/nodespec/scheduling/fit/internal/pods"
	"github.com/nodespec/nodespec/scheduling/fit/internal/words"
)

// LackOfRoom says why none of the types holds one pod.
func (s *Supply) LackOfRoom(types index.Set, needs *pods.Needs, ports []pods.HostPort) string {
	if name := needs.Unknown; name != "" && !s.System.Sizeless {
		request := needs.Requests[name]
		return fmt.Sprintf("needs %s of %s, which no instance type is known to have; drop the request, or declare the resource in a NodeOverlay", &request, name)
	}
	for _, res := range needs.Asked {
		if best := s.roomiest(types, res); s.Left[best][res] < needs.Amounts[res] {
			return s.lackOf(needs, best, res)
		}
	}
	fitting := types.Where(func(i int) bool { return needs.MetBy(&s.Left[i]) })
	if fitting.Empty() {
		for _, res := range needs.Asked {
			if enough := types.Where(func(i int) bool { return s.Left[i][res] >= needs.Amounts[res] }); !enough.Empty() {
				types = enough
				continue
			}
			best := s.roomiest(types, res)
			return fmt.Sprintf("needs %s on one node; of the types with enough of the rest, %s has the most %s: %s",
				spelled(needs), s.Catalog.Names[best], amount.Names[res], s.leftOf(best, res))
		}
	}
	for _, d := range s.daemons {
		if port, shared := pods.SharedPort(ports, d.Ports); shared && d.on.Overlaps(fitting) {
			return fmt.Sprintf("needs the host port %d, which DaemonSet %q has on its nodes; use another port", port, d.Name)
		}
		if d.Needs.Unknown != "" && d.on.Overlaps(fitting) {
			return fmt.Sprintf("DaemonSet %q needs %s, which no instance type is known to have; keep it off this pool", d.Name, d.Needs.Unknown)
		}
	}
	best := s.roomiest(fitting, amount.Memory)
	res := max(slices.IndexFunc(s.Left[best][:], func(left int64) bool { return left < 0 }), 0)
	return fmt.Sprintf("its nodes are full before the first pod: %s is %s of %s short%s; allow a type with more, or take less of it",
		s.Catalog.Names[best], amount.Spell(res, -s.Left[best][res]), amount.Names[res], s.takers(best, res))
}

func (s *Supply) lackOf(needs *pods.Needs, best, res int) string {
	need := "needs " + amount.SpellNeed(res, needs.Amounts[res]) + " of " + string(amount.Names[res])
	_, allocatable := s.machines.Size(&s.Catalog.Types[best])
	switch {
	case res == amount.Pods:
		return fmt.Sprintf("needs room for a pod; its largest type, %s, takes %s pods and has %s; raise maxPods, or allow a larger type",
			s.Catalog.Names[best], amount.Spell(res, allocatable[res]), s.leftOf(best, res))
	case res > amount.Pods && allocatable[res] == 0:
		return need + ", and none of its types has any; allow a type that has"
	case res == amount.Storage:
		return fmt.Sprintf("%s; its largest type, %s, has %s; ask for less, or %s", need, s.Catalog.Names[best], s.leftOf(best, res), s.machines.LargerDisk())
	}
	return fmt.Sprintf("%s; its largest type, %s, has %s; ask for less, or allow a larger type", need, s.Catalog.Names[best], s.leftOf(best, res))
}

func spelled(n *pods.Needs) string {
	var items []string
	for _, res := range n.Asked {
		if res != amount.Pods {
			items = append(items, amount.SpellNeed(res, n.Amounts[res])+" of "+string(amount.Names[res]))
		}
	}
	return words.SomeOf(items)
}

// roomiest returns the type with the most left of a resource.
func (s *Supply) roomiest(types index.Set, res int) int {
	best := -1
	for i := range types.All() {
		if best < 0 || s.Left[i][res] > s.Left[best][res] {
			best = i
		}
	}
	return best
}

// leftOf words what a type has left of a resource, and who took the rest.
func (s *Supply) leftOf(i, res int) string {
	takers := s.takers(i, res)
	if takers != "" {
		takers = " left" + takers
	}
	return amount.Spell(res, max(s.Left[i][res], 0)) + takers
}

func (s *Supply) takers(i, res int) string {
	var takers, daemons []string
	if capacity, allocatable := s.machines.Size(&s.Catalog.Types[i]); capacity[res] > allocatable[res] {
		takers = append(takers, s.System.Keeper)
	}
	for _, d := range s.daemons {
		if d.on.Has(i) && d.Needs.Amounts[res] > 0 {
			daemons = append(daemons, suggest.Quote(d.Name))
		}
	}
	switch {
	case len(daemons) == 1:
		takers = append(takers, "DaemonSet "+daemons[0])
	case len(daemons) > 1:
		takers = append(takers, "DaemonSets "+words.SomeOf(daemons))
	case takers == nil:
		return ""
	}
	return " after " + strings.Join(takers, " and ")
}
