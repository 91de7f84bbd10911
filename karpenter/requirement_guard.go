package karpenter

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/guard"
	"github.com/nodespec/nodespec/internal/labelset"
	"github.com/nodespec/nodespec/internal/suggest"
)

// everyTypeHas lists the names of the clouds' labels that no instance type lacks.
var everyTypeHas = []string{
	"instance-category", "instance-cpu", "instance-cpu-manufacturer", "instance-encryption-in-transit-supported",
	"instance-family", "instance-generation", "instance-hypervisor", "instance-memory", "instance-size", "instance-tenancy",
	"sku-cpu", "sku-family", "sku-memory", "sku-name", "sku-version", "region", "zone-id",
}

// describesMachine reports whether a label comes with the instance, so that
// asking for it picks instances. Any other is only written onto the node.
func describesMachine(key string) (describes, always bool) {
	domain, name, _ := strings.Cut(key, "/")
	always = slices.Contains(everyNodeHas, key)
	describes = always || strings.HasPrefix(domain, "karpenter.") || strings.HasPrefix(domain, "topology.") ||
		domain == "eks.amazonaws.com" || key == "node.kubernetes.io/windows-build"
	return describes, always || describes && slices.Contains(everyTypeHas, name)
}

// launchable returns what each label of a new node may be. The template's own
// labels are requirements too.
func (t *NodeClaimTemplate) launchable() allowedLabels {
	allowed := allowedBy(t.Spec.Requirements)
	for key, value := range t.Metadata.Labels {
		key = currentKey(key)
		if describes, _ := describesMachine(key); describes || !allowed.of(key).Has(value) {
			allowed[key] = allowed.of(key).Intersect(labelset.New("In", []string{value}))
		}
	}
	return allowed
}

// asLaunched returns a key's set as Karpenter reads it. It joins the requirements
// first, and takes an instance without the label if the result reads as NotIn or
// DoesNotExist. So NotIn beside Exists on a GPU's name admits the types with no GPU.
func (a allowedLabels) asLaunched(key string) labelset.Set {
	set, constrained := a[key]
	if !constrained {
		set = labelset.All()
	}
	switch describes, always := describesMachine(key); {
	case always:
		set.Absent = false
	case describes && constrained:
		set.Absent = set.Negative()
	default:
		set.Absent = set.Absent || !set.HasValues()
	}
	return set
}

// validateWithin gives one error for each label on which t allows more than bound.
func (t *NodeClaimTemplate) validateWithin(bound *NodeClaimTemplate, pathOf func(key string) *field.Path) field.ErrorList {
	was, now := bound.launchable(), t.launchable()
	fewestWas, fewestNow := minValuesOf(bound.Spec.Requirements), minValuesOf(t.Spec.Requirements)
	ruledOut := t.ruledOut(bound, was)
	var errs field.ErrorList
	for _, key := range slices.Sorted(maps.Keys(was)) {
		before, after := was.asLaunched(key), now.asLaunched(key)
		values := after
		values.Absent = false
		switch value, named := ruledOut[key]; {
		case named:
			errs = append(errs, guard.Loosens(pathOf(key), "names %s, which was ruled out", suggest.Quote(value)))
		case !values.Within(before):
			errs = append(errs, guard.Loosens(pathOf(key), "allows values that were ruled out"))
		case !after.Within(before):
			errs = append(errs, guard.Loosens(pathOf(key), "allows nodes without the label, as Karpenter reads these requirements together; list the wanted values with In"))
		case fewestNow[key] < fewestWas[key]:
			errs = append(errs, guard.Loosens(pathOf(key), "drops or lowers minValues, which was %d", fewestWas[key]))
		}
	}
	return errs
}

// ruledOut returns for each key a value that t names anew, and that bound does not allow.
func (t *NodeClaimTemplate) ruledOut(bound *NodeClaimTemplate, allowed allowedLabels) map[string]string {
	named := map[[2]string]bool{}
	for _, pair := range bound.namedValues() {
		named[pair] = true
	}
	found := map[string]string{}
	for _, pair := range slices.Backward(t.namedValues()) {
		if key, value := pair[0], pair[1]; !named[pair] && !allowed.of(key).Has(value) {
			found[key] = value
		}
	}
	return found
}

// namedValues lists the keys and values that the template asks for by name.
func (t *NodeClaimTemplate) namedValues() [][2]string {
	var pairs [][2]string
	for _, r := range t.Spec.Requirements {
		for i := 0; r.Operator == nodespec.OperatorIn && i < len(r.Values); i++ {
			pairs = append(pairs, [2]string{currentKey(r.Key), r.Values[i]})
		}
	}
	for _, key := range slices.Sorted(maps.Keys(t.Metadata.Labels)) {
		pairs = append(pairs, [2]string{currentKey(key), t.Metadata.Labels[key]})
	}
	return pairs
}

func minValuesOf(requirements []Requirement) map[string]int64 {
	most := map[string]int64{}
	for _, r := range requirements {
		if key := currentKey(r.Key); r.MinValues != nil {
			most[key] = max(most[key], *r.MinValues)
		}
	}
	return most
}
