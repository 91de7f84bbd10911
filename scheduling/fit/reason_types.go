package fit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/nodespec/nodespec/internal/suggest"
)

// clash is requirements that no instance type meets together, though one would without any of them.
type clash struct {
	pool  *supply
	among requirements
	byPod requirements // what a pod had a say in
}

// clash finds the requirements that leave the pool no type. Those of a node come before the pool's.
func (s *supply) clash(node requirements) clash {
	// Both count: a pod's NotIn does not bring back the types that the pool's Exists ruled out.
	all := slices.Concat(s.labels, node)
	for i := 0; i < len(all); {
		types := slices.Clone(s.offered)
		for j, r := range all {
			if j != i {
				s.narrow(types, r)
			}
		}
		if types.empty() {
			all = slices.Delete(all, i, i+1)
		} else {
			i++
		}
	}
	return clash{s, all, node}
}

func (c clash) message() string {
	var named []string
	advice := ""
	for _, r := range c.among {
		if _, asked := c.byPod.get(r.key); asked || len(c.byPod) == 0 {
			named = append(named, r.String())
		} else {
			named = append(named, "the pool's "+r.String())
		}
		if advice == "" {
			advice = c.pool.adviceOn(r)
		}
	}
	switch {
	case len(named) == 0:
		return "its settings rule out every instance type in the catalogue; " + c.pool.catalog.mayBeOld()
	case len(named) == 1 && advice == "":
		return "no instance type has " + named[0] + "; allow another value"
	case len(named) == 1:
		return "no instance type has " + named[0] + advice
	}
	return "no instance type has " + someOf(named) + " together; loosen one of them" + advice
}

// adviceOn says what is wrong with a requirement that no type meets even alone, or returns "".
func (s *supply) adviceOn(r requirement) string {
	alone := slices.Clone(s.offered)
	if s.narrow(alone, r); !alone.empty() {
		return ""
	}
	l, _ := s.label(r.key)
	switch {
	case r.key == capacityTypeKey && r.allowed.Has("reserved"):
		return "; reserved nodes need capacityReservationSelectorTerms in the node class"
	case l.trait == nil && len(l.values) > 0:
		return "; there is only " + someOf(l.values)
	case l.trait == nil:
		return ""
	}
	col := s.catalog.column(l.trait)
	if !col.meeting(r.allowed).empty() {
		return "; there are such types, but not for this pool's image and settings"
	}
	if listed := r.allowed.Listed(); len(listed) > 0 && !r.allowed.Open() {
		return s.catalog.adviceOn(listed[0], col)
	}
	return "; " + s.catalog.mayBeOld()
}

// adviceOn ends a message about a value that no type has.
func (c *Catalog) adviceOn(value string, col *column) string {
	if meant := suggest.DidYouMean(value, col.values); meant != "" && !isWholeNumber(value) {
		return meant + " If not, " + c.mayBeOld()
	}
	if len(col.values) <= 4 {
		return "; there is only " + someOf(slices.DeleteFunc(slices.Clone(col.values), func(v string) bool { return v == "" }))
	}
	return "; " + c.mayBeOld()
}

// unlistedNote ends a reason with the types and families that the pool allows by name
// and the catalogue lacks, since one of those might take the pod. It is "" if there are none.
func (s *supply) unlistedNote() string {
	var names []string
	if m, isOcean := s.machines.(*oceanMachines); isOcean {
		names = m.choice.missing(s.catalog)
	}
	for _, r := range s.declared {
		if l, _ := s.label(r.key); (l.trait == nameTrait || l.trait == familyTrait) && !r.allowed.Open() && !s.sizeless {
			holders := s.catalog.column(l.trait).holders
			names = append(names, slices.DeleteFunc(slices.Clone(r.allowed.Listed()), func(name string) bool { return holders[name] != nil })...)
		}
	}
	if len(names) == 0 {
		return ""
	}
	return "; that leaves out " + someOf(names) + ", which the pool names and the catalogue lacks: " + s.catalog.mayBeOld()
}

// nearestKey offers the label that a mistyped key may have been meant to be.
func (s *supply) nearestKey(key string) string {
	known := []string{corev1.LabelInstanceTypeStable, corev1.LabelArchStable, corev1.LabelOSStable, corev1.LabelTopologyZone}
	for _, r := range s.labels {
		known = append(known, r.key)
	}
	name := key[strings.LastIndex(key, "/")+1:]
	for _, domain := range []string{"karpenter.sh/", awsGroup + "/", autoModeGroup + "/", "kubernetes.io/"} {
		if _, ok := s.label(domain + name); ok {
			return fmt.Sprintf("; did you mean %q?", domain+name)
		}
	}
	return suggest.DidYouMean(key, known)
}

// lackOfRoom says why none of the types holds one pod.
func (q *question) lackOfRoom(pool *supply, types typeSet) string {
	if name := q.needs.unknown; name != "" && !pool.sizeless {
		request := q.needs.requests[name]
		return fmt.Sprintf("needs %s of %s, which no instance type is known to have; drop the request, or declare the resource in a NodeOverlay", &request, name)
	}
	for _, res := range q.needs.asked {
		if best := pool.roomiest(types, res); pool.left[best][res] < q.needs.amounts[res] {
			return q.lackOf(pool, best, res)
		}
	}
	fitting := types.where(func(i int) bool { return q.needs.metBy(&pool.left[i]) })
	if fitting.empty() {
		for _, res := range q.needs.asked {
			if enough := types.where(func(i int) bool { return pool.left[i][res] >= q.needs.amounts[res] }); !enough.empty() {
				types = enough
				continue
			}
			best := pool.roomiest(types, res)
			return fmt.Sprintf("needs %s on one node; of the types with enough of the rest, %s has the most %s: %s",
				q.needs.spelled(), pool.catalog.names[best], resourceNames[res], pool.leftOf(best, res))
		}
	}
	for _, d := range pool.daemons {
		if port, shared := sharedPort(q.ports, d.ports); shared && d.on.overlaps(fitting) {
			return fmt.Sprintf("needs the host port %d, which DaemonSet %q has on its nodes; use another port", port, d.name)
		}
		if d.needs.unknown != "" && d.on.overlaps(fitting) {
			return fmt.Sprintf("DaemonSet %q needs %s, which no instance type is known to have; keep it off this pool", d.name, d.needs.unknown)
		}
	}
	best := pool.roomiest(fitting, resMemory)
	res := max(slices.IndexFunc(pool.left[best][:], func(amount int64) bool { return amount < 0 }), 0)
	return fmt.Sprintf("its nodes are full before the first pod: %s is %s of %s short%s; allow a type with more, or take less of it",
		pool.catalog.names[best], spell(res, -pool.left[best][res]), resourceNames[res], pool.takers(best, res))
}

func (q *question) lackOf(pool *supply, best, res int) string {
	need := "needs " + spellNeed(res, q.needs.amounts[res]) + " of " + string(resourceNames[res])
	_, allocatable := pool.machines.size(&pool.catalog.types[best])
	switch {
	case res == resPods:
		return fmt.Sprintf("needs room for a pod; its largest type, %s, takes %s pods and has %s; raise maxPods, or allow a larger type",
			pool.catalog.names[best], spell(res, allocatable[res]), pool.leftOf(best, res))
	case res > resPods && allocatable[res] == 0:
		return need + ", and none of its types has any; allow a type that has"
	case res == resStorage:
		return fmt.Sprintf("%s; its largest type, %s, has %s; ask for less, or give the nodes a larger disk", need, pool.catalog.names[best], pool.leftOf(best, res))
	}
	return fmt.Sprintf("%s; its largest type, %s, has %s; ask for less, or allow a larger type", need, pool.catalog.names[best], pool.leftOf(best, res))
}

// spellNeed rounds bytes up, so that a need never reads as equal to the room that it exceeds.
func spellNeed(res int, amount int64) string {
	if (res == resMemory || res == resStorage) && amount > mebibyte && amount%(gigabyte/1000) != 0 && amount < plenty {
		amount += (mebibyte - amount%mebibyte) % mebibyte
	}
	return spell(res, amount)
}

func (n *needs) spelled() string {
	var items []string
	for _, res := range n.asked {
		if res != resPods {
			items = append(items, spellNeed(res, n.amounts[res])+" of "+string(resourceNames[res]))
		}
	}
	return someOf(items)
}

// roomiest returns the type with the most left of a resource.
func (s *supply) roomiest(types typeSet, res int) int {
	best := -1
	for i := range types.all() {
		if best < 0 || s.left[i][res] > s.left[best][res] {
			best = i
		}
	}
	return best
}

// leftOf words what a type has left of a resource, and who took the rest.
func (s *supply) leftOf(i, res int) string {
	takers := s.takers(i, res)
	if takers != "" {
		takers = " left" + takers
	}
	return spell(res, max(s.left[i][res], 0)) + takers
}

func (s *supply) takers(i, res int) string {
	var takers, daemons []string
	if capacity, allocatable := s.machines.size(&s.catalog.types[i]); capacity[res] > allocatable[res] {
		takers = append(takers, s.machines.keeper())
	}
	for _, d := range s.daemons {
		if d.on.has(i) && d.needs.amounts[res] > 0 {
			daemons = append(daemons, suggest.Quote(d.name))
		}
	}
	switch {
	case len(daemons) == 1:
		takers = append(takers, "DaemonSet "+daemons[0])
	case len(daemons) > 1:
		takers = append(takers, "DaemonSets "+someOf(daemons))
	case takers == nil:
		return ""
	}
	return " after " + strings.Join(takers, " and ")
}

// overLimits says why none of the types is within a budget, and returns the resource at fault. Which describes the types.
func (s *supply) overLimits(types typeSet, budget *amounts, which string) (res int, message string) {
	smallest := s.cheapest(types, budget)
	res = s.limited[max(slices.IndexFunc(s.limited, func(res int) bool { return s.capacity[smallest][res] > budget[res] }), 0)]
	name := "limits[" + string(resourceNames[res]) + "]"
	if m, isOcean := s.machines.(*oceanMachines); isOcean {
		name = cmp.Or(m.limitNames[res], name)
	}
	limit := name + " is " + spell(res, s.limits[res])
	switch {
	case res == resNodes:
		return res, limit + ", which allows no further node; raise it"
	case budget[res] != s.limits[res]:
		limit += ", of which " + spell(res, budget[res]) + " is left"
	}
	return res, fmt.Sprintf("%s, and the smallest type %s, %s, counts as %s; raise the limit",
		limit, which, s.catalog.names[smallest], spellNeed(res, s.capacity[smallest][res]))
}
