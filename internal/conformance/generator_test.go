package conformance

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

var (
	cases = flag.Int("cases", 4000, "how many cases each test generates")
	seed  = flag.Uint64("seed", 1, "the seed of the generators")
)

// A generator makes valid pools, and changes to them.
type generator struct{ *rand.Rand }

// newGenerator starts case i afresh, so that it is the same whatever the number of cases.
func newGenerator(i int) generator { return generator{rand.New(rand.NewPCG(*seed, uint64(i)))} }

func pick[T any](g generator, from ...T) T { return from[g.IntN(len(from))] }

func (g generator) oneIn(n int) bool { return g.IntN(n) == 0 }

// some returns between least and most of the values, in any order.
func (g generator) some(least, most int, from ...string) []string {
	from = slices.Clone(from)
	g.Shuffle(len(from), func(i, j int) { from[i], from[j] = from[j], from[i] })
	return from[:least+g.IntN(min(most, len(from))-least+1)]
}

// sometimes leaves a field out one time in three.
func (g generator) sometimes(value any) any {
	if g.oneIn(3) {
		return absent{}
	}
	return value
}

// A part is a field of a pool, and a source of valid values for it.
type part struct {
	path  string
	value func(generator) any
}

var parts = []part{
	{"metadata.labels", generator.labels},
	{"metadata.annotations", generator.labels},
	{templateLabels, generator.labels},
	{templateAnnotations, generator.labels},
	{nodeClassRef + ".name", func(g generator) any { return pick(g, "default", "gpu") }},
	{requirements, generator.requirements},
	{taints, func(g generator) any { return g.taints("dedicated", "example.com/gpu", "spot") }},
	{startupTaints, func(g generator) any { return g.taints("node.cilium.io/agent-not-ready", "warming") }},
	{expireAfter, func(g generator) any { return g.sometimes(pick(g, "Never", "720h", "43200m", "0s", g.duration())) }},
	{gracePeriod, func(g generator) any { return g.sometimes(pick(g, "1h", "60m", "0s", g.duration())) }},
	{"spec.disruption", generator.disruption},
}

func (g generator) pool() object {
	pool := object{"apiVersion": "karpenter.sh/v1", "kind": "NodePool"}
	set(pool, "metadata.name", "general")
	set(pool, nodeClassRef, object{"group": "karpenter.k8s.aws", "kind": "EC2NodeClass"})
	for _, p := range parts {
		set(pool, p.path, p.value(g))
	}
	if g.oneIn(5) {
		set(pool, "spec.replicas", 0)
	}
	g.resize(pool)
	return pool
}

// resize sets the fields that differ between a static pool and a dynamic one.
func (g generator) resize(pool object) {
	if get(pool, "spec.replicas") != nil {
		set(pool, "spec.replicas", g.IntN(20))
		set(pool, limits, g.sometimes(object{"nodes": g.IntN(40)}))
		return
	}
	set(pool, "spec.weight", g.sometimes(1+g.IntN(100)))
	set(pool, limits, g.sometimes(object{"cpu": pick[any](g, 100, "100", "1.5", "100000m"), "memory": pick(g, "1Ti", "1024Gi", "1e12")}))
}

// revise makes one valid change, or by chance none.
func (g generator) revise(pool object) {
	if g.oneIn(len(parts)) {
		g.resize(pool)
		return
	}
	p := pick(g, parts...)
	set(pool, p.path, p.value(g))
}

func (g generator) labels() any {
	labels := object{}
	for _, key := range g.some(0, 3, "team", "example.com/tier", since(9, "app.kubernetes.io/name", "name"), since(9, "node-role.kubernetes.io/edge", "edge")) {
		labels[key] = pick(g, "", "a", "b", "4")
	}
	return g.sometimes(labels)
}

func (g generator) taints(keys ...string) any {
	items := list{}
	for _, key := range g.some(0, 2, keys...) {
		for _, effect := range g.some(1, 2, "NoSchedule", "PreferNoSchedule", "NoExecute") {
			taint := object{"key": key, "effect": effect}
			set(taint, "value", g.sometimes(pick(g, "true", "a/b")))
			if g.oneIn(10) {
				taint["timeAdded"] = pick(g, "2026-01-01T00:00:00Z", "2026-01-01T01:00:00+01:00", "2026-06-01T00:00:00Z")
			}
			items = append(items, taint)
		}
	}
	return g.sometimes(items)
}

var (
	// requirementKeys has two spellings of one label, and a key that the template's labels can have too.
	requirementKeys = []string{"kubernetes.io/arch", "beta.kubernetes.io/arch", "karpenter.k8s.aws/instance-cpu", "team"}
	operators       = []string{"In", "NotIn", "Exists", "DoesNotExist", "Gt", "Gte", "Lt", "Lte"}
	reasons         = []string{"Underutilized", "Empty", "Drifted"}
)

func (g generator) requirements() any {
	items := list{}
	for range g.IntN(5) {
		items = append(items, g.requirement())
	}
	return items
}

func (g generator) requirement() object {
	if g.oneIn(6) {
		return requirement(capacityType, "In", g.some(1, 3, "spot", "on-demand", "reserved")...)
	}
	key := pick(g, requirementKeys...)
	switch operator := pick(g, pick(g, since(9, operators, []string{"Exists", "DoesNotExist", "Gt", "Lt"})...), pick(g, "In", "NotIn")); operator {
	case "In":
		values := g.some(1, 4, "a", "b", "3", "4", "5")
		r := requirement(key, operator, values...)
		if g.oneIn(4) {
			r["minValues"] = 1 + g.IntN(len(values))
		}
		return r
	case "NotIn":
		return requirement(key, operator, g.some(0, 3, "a", "b", "3", "4", "5")...)
	case "Exists", "DoesNotExist":
		return requirement(key, operator)
	default:
		return requirement(key, operator, strconv.Itoa(g.IntN(7)))
	}
}

func requirement(key, operator string, values ...string) object {
	r := object{"key": key, "operator": operator}
	if values != nil {
		r["values"] = values
	}
	return r
}

func (g generator) disruption() any {
	disruption := object{"consolidateAfter": pick(g, "Never", "0s", g.duration())}
	set(disruption, "consolidationPolicy", g.sometimes(pick(g, "WhenEmpty", "WhenEmptyOrUnderutilized", since(14, "Balanced", "WhenEmpty"))))
	set(disruption, "budgets", g.sometimes(g.budgets()))
	if g.oneIn(6) {
		return absent{}
	}
	return disruption
}

func (g generator) budgets() list {
	items := list{}
	for range g.IntN(5) {
		budget := object{}
		if !g.oneIn(8) {
			budget["nodes"] = pick(g, "0", strconv.Itoa(g.IntN(30)), fmt.Sprintf("%d%%", g.IntN(101)))
		}
		if g.oneIn(2) {
			budget["reasons"] = g.some(0, 3, reasons...)
		}
		if !g.oneIn(3) {
			budget["schedule"] = g.schedule()
			budget["duration"] = pick(g, fmt.Sprintf("%dm", g.IntN(90)), fmt.Sprintf("%dh", g.IntN(200)), fmt.Sprintf("%dh%dm0s", g.IntN(24), g.IntN(60)))
		}
		items = append(items, budget)
	}
	return items
}

func (g generator) duration() string {
	var text string
	for range 1 + g.IntN(3) {
		text += strconv.Itoa(g.IntN(100)) + pick(g, "s", "m", "h")
	}
	return text
}

func (g generator) schedule() string {
	if g.oneIn(8) {
		return pick(g, "@yearly", "@annually", "@monthly", "@weekly", "@daily", "@midnight", "@hourly", "0 0 29 2 *", "0 0 31 2 *")
	}
	return strings.Join([]string{
		g.cronField(4, 0, 59), g.cronField(3, 0, 23), g.cronField(1, 1, 31),
		g.cronField(1, 1, 12, "jan", "Feb", "MAR", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"),
		g.cronField(2, 0, 6, "sun", "Mon", "TUE", "wed", "thu", "fri", "sat"),
	}, " ")
}

// cronField restricts the field at the given odds to one.
func (g generator) cronField(odds, least, most int, names ...string) string {
	if g.oneIn(odds + 1) {
		return pick(g, "*", "*", "*", "?")
	}
	spell := func(n int) string {
		if names != nil && g.oneIn(2) {
			return names[n-least]
		}
		return strconv.Itoa(n)
	}
	terms := make([]string, pick(g, 1, 1, 1, 2, 3))
	for i := range terms {
		low := least + g.IntN(most-least+1)
		span := spell(low) + "-" + spell(low+g.IntN(most-low+1))
		step := "/" + strconv.Itoa(pick(g, 1, 2, 1+g.IntN(most+2)))
		terms[i] = pick(g, spell(low), spell(low), span, span+step, "*"+step, spell(low)+step)
	}
	return strings.Join(terms, ",")
}

// mistype changes one character of one text in the pool's spec. It finds the edges that nobody thought to list.
func (g generator) mistype(pool object) {
	var texts []func()
	var walk func(v any, put func(string))
	walk = func(v any, put func(string)) {
		switch v := v.(type) {
		case string:
			texts = append(texts, func() { put(g.typo(v)) })
		case list:
			for i := range v {
				walk(v[i], func(text string) { v[i] = text })
			}
		case object:
			for _, key := range sortedKeys(v) {
				walk(v[key], func(text string) { v[key] = text })
			}
		}
	}
	walk(pool["spec"], func(text string) { pool["spec"] = text })
	if texts != nil {
		pick(g, texts...)()
	}
}

func (g generator) typo(text string) string {
	runes := []rune(text)
	at := g.IntN(len(runes) + 1)
	typed := pick(g, []rune("0179-+./_,*?%@ \t\nahmsAEiKé")...)
	if at == len(runes) || g.oneIn(3) {
		return string(slices.Insert(runes, at, typed))
	}
	if len(runes) > 1 && g.oneIn(2) {
		return string(slices.Delete(runes, at, at+1))
	}
	runes[at] = typed
	return string(runes)
}
