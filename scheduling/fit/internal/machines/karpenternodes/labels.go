package karpenternodes

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/scheduling/fit/instance"
	"github.com/nodespec/nodespec/scheduling/fit/internal/index"
	"github.com/nodespec/nodespec/scheduling/fit/internal/machines"
	"github.com/nodespec/nodespec/scheduling/fit/internal/pods"
	"github.com/nodespec/nodespec/scheduling/fit/internal/words"
)

const (
	capacityTypeKey = "karpenter.sh/capacity-type"
	zoneIDKey       = "topology.k8s.aws/zone-id"

	noReservations = "capacity reservations are not known offline"
)

var windowsBuilds = map[karpenter.AMIFamily]string{
	karpenter.AMIFamilyWindows2019: "10.0.17763",
	karpenter.AMIFamilyWindows2022: "10.0.20348",
	karpenter.AMIFamilyWindows2025: "10.0.26100",
}

func (m *ec2Machines) Label(key string) (machines.Label, bool) {
	switch build := windowsBuilds[m.family]; {
	case key == corev1.LabelOSStable && build != "":
		return machines.Label{Trait: machines.Windows}, true
	case key == corev1.LabelWindowsBuild:
		return machines.Label{Values: strings.Fields(build)}, true
	case key == capacityTypeKey && m.mayReserve:
		return machines.Label{Trait: capacityTypeTrait, LastResort: "reserved"}, true
	case key == capacityTypeKey:
		return machines.Label{Trait: capacityTypeTrait, Needs: reservedNeeds}, true
	case key == zoneIDKey:
		return machines.Label{AnyValue: true, NotModelled: "the ID of a zone differs by account"}, true
	}
	domain, name, _ := strings.Cut(key, "/")
	if domain != m.group {
		return machines.Whole{}.Label(key)
	}
	switch name {
	case "instance-tenancy":
		return machines.Label{Values: []string{"dedicated", "default"}}, true
	case "placement-group-id", "placement-group-partition":
		return machines.Label{NotModelled: "placement groups are not known offline"}, true
	case "capacity-reservation-id", "capacity-reservation-type", "capacity-reservation-interruptible":
		if m.mayReserve {
			return machines.Label{NotModelled: noReservations}, true
		}
		return machines.Label{}, true
	case "compute-type":
		return machines.Label{Values: []string{"auto"}}, m.group == AutoModeGroup
	}
	t, known := machines.Traits[name]
	return machines.Label{Trait: t, Unit: machines.Units[name]}, known
}

var reservedNeeds = map[string]string{"reserved": "reserved nodes need capacityReservationSelectorTerms in the node class"}

var capacityTypeTrait = &index.Trait{Of: func(t *instance.Type) []string {
	return slices.DeleteFunc(slices.Clone(t.UsageClasses), func(class string) bool { return class != "on-demand" && class != "spot" })
}}

// knownValues has the labels of which a pod must allow some value that Karpenter knows.
var knownValues = map[string][]string{
	capacityTypeKey:                {"on-demand", "reserved", "spot"},
	AWSGroup + "/instance-tenancy": {"dedicated", "default"},
}

// passesOver finds what makes Karpenter's controller leave a pod out before it schedules.
func passesOver(spec *corev1.PodSpec, at pods.Place) (first pods.Place, cause string) {
	check := func(key string, values []string, at pods.Place) {
		switch known := knownValues[key]; {
		case cause != "":
		case isRestricted(key):
			first, cause = at, "Karpenter passes over a pod that requires "+key+" before it looks for a node; select by another label"
		case known != nil && values != nil && !slices.ContainsFunc(values, func(v string) bool { return slices.Contains(known, v) }):
			first, cause = at, "Karpenter passes over a pod that requires "+key+" to be none of "+words.SomeOf(known)+"; mend the value"
		}
	}
	for _, key := range slices.Sorted(maps.Keys(spec.NodeSelector)) {
		check(key, []string{spec.NodeSelector[key]}, func() *field.Path { return at().Child("nodeSelector").Key(key) })
	}
	pods.EachNodeTerm(spec, at, func(term *corev1.NodeSelectorTerm, required bool, at pods.Place) {
		if required && cause == "" && len(term.MatchFields) > 0 {
			first = func() *field.Path { return at().Child("matchFields") }
			cause = "Karpenter passes over a pod that has matchFields before it looks for a node; select by a label"
		}
		for i := 0; required && i < len(term.MatchExpressions); i++ {
			e := term.MatchExpressions[i]
			if e.Operator != corev1.NodeSelectorOpIn {
				e.Values = nil
			}
			check(e.Key, e.Values, func() *field.Path { return at().Child("matchExpressions").Index(i).Child("key") })
		}
	})
	return first, cause
}

// isRestricted reports whether a key is the host's name, or in Karpenter's domains and not a well-known one.
func isRestricted(key string) bool {
	domain, _, hasDomain := strings.Cut("."+key, "/")
	if !hasDomain || !strings.HasSuffix(domain, ".karpenter.sh") && !strings.HasSuffix(domain, "."+AWSGroup) {
		return key == corev1.LabelHostname
	}
	_, wellKnown := (&ec2Machines{group: AWSGroup}).Label(key)
	return !wellKnown && key != nodePoolKey
}
