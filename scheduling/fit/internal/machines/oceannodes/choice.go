package oceannodes

import (
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/ocean"
	"github.com/nodespec/nodespec/scheduling/fit/instance"
	"github.com/nodespec/nodespec/scheduling/fit/internal/index"
)

// Choice is what decides the instance types of a launch spec.
type Choice struct {
	listed  sets.Set[string] // the only types to launch, if there are any
	denied  sets.Set[string]
	filters *ocean.EC2Filters
	// families remembers which pass the filters, so that each pattern is tried once for a family.
	families *sync.Map
}

// AWSChoice returns the choice of a launch spec under its cluster.
func AWSChoice(cluster *ocean.AWSCluster, spec *ocean.AWSLaunchSpec) Choice {
	return NewChoice(&cluster.EC2InstanceTypes, spec.InstanceTypes, spec.InstanceTypesFilters)
}

// NewChoice takes a launch spec's own list and filters, which replace the cluster's.
func NewChoice(cluster *ocean.EC2InstanceTypes, listed []string, filters *ocean.EC2Filters) Choice {
	if len(listed) == 0 && filters == nil {
		listed, filters = cluster.Whitelists, cluster.Filters
	}
	return Choice{sets.New(listed...), sets.New(cluster.Blacklists...), filters.DeepCopy(), new(sync.Map)}
}

func (o Choice) allows(t *instance.Type) bool {
	return !o.denied.Has(t.Name) && (len(o.listed) == 0 || o.listed.Has(t.Name)) && o.passesFilters(t)
}

// Lists returns the only types that may be launched, if there are any, and those that may not. Both are sorted.
func (o Choice) Lists() (listed, denied []string) { return sets.List(o.listed), sets.List(o.denied) }

func (o Choice) passesFilters(t *instance.Type) bool {
	f := o.filters
	if f == nil {
		return true
	}
	passes, known := o.families.Load(t.Family())
	if !known {
		passes = passesFamily(f, t.Family())
		o.families.Store(t.Family(), passes)
	}
	return passes.(bool) && passesSizes(f, t) && passesTraits(f, t)
}

// Among returns the catalogue's types that the choice allows, in the order of their names.
func (o Choice) Among(c *index.Catalog) []*instance.Type {
	var allowed []*instance.Type
	for i := range c.Types {
		if o.allows(&c.Types[i]) {
			allowed = append(allowed, &c.Types[i])
		}
	}
	return allowed
}

// missing returns the listed types that the catalogue lacks, sorted.
func (o Choice) missing(c *index.Catalog) []string {
	return slices.DeleteFunc(sets.List(o.listed.Difference(o.denied)), func(name string) bool {
		_, known := c.Find(name)
		return known
	})
}

func passesFamily(f *ocean.EC2Filters, family string) bool {
	matches := func(pattern string) bool { return matchesFamily(pattern, family) }
	return (len(f.IncludeFamilies) == 0 || slices.ContainsFunc(f.IncludeFamilies, matches)) &&
		!slices.ContainsFunc(f.ExcludeFamilies, matches) &&
		offersOneOf(f.Categories, string(category(family)))
}

// matchesFamily ignores letter case, as Spot's own examples do. Only the asterisk is special.
func matchesFamily(pattern, family string) bool {
	matched, _ := path.Match(strings.ToLower(pattern), family)
	return matched && !strings.ContainsAny(pattern, `?[\`)
}

func passesSizes(f *ocean.EC2Filters, t *instance.Type) bool {
	return between(float64(t.VCPUs), f.MinVCPU, f.MaxVCPU) &&
		between(float64(t.MemoryMiB)/1024, f.MinMemoryGiB, f.MaxMemoryGiB) &&
		between(float64(t.GPUs()), f.MinGPU, f.MaxGPU) &&
		between(float64(t.NetworkInterfaces), f.MinENIs, nil) &&
		between(float64(t.PeakMbps)/1000, f.MinNetworkPerformance, f.MaxNetworkPerformance)
}

// between includes both bounds. A negative bound is not set.
func between[N int32 | nodespec.Fraction](value float64, least, most *N) bool {
	return (least == nil || value >= float64(*least)) && (most == nil || *most < 0 || value <= float64(*most))
}

func passesTraits(f *ocean.EC2Filters, t *instance.Type) bool {
	if t.BareMetal && ptr.Deref(f.ExcludeMetal, false) {
		return false
	}
	if f.IsENASupported != "" && f.IsENASupported != strconv.FormatBool(t.ENA) {
		return false
	}
	return offersOneOf(f.Architectures, t.Architectures...) &&
		offersOneOf(f.Hypervisors, t.Hypervisor) &&
		offersOneOf(f.RootDeviceTypes, t.RootDeviceTypes...) &&
		offersOneOf(f.VirtualizationTypes, t.VirtualizationTypes...) &&
		offersOneOf(f.DiskTypes, diskTypes(t)...)
}

// offersOneOf passes every type if nothing is wanted.
func offersOneOf[S ~string](wanted []S, offered ...string) bool {
	return len(wanted) == 0 || slices.ContainsFunc(offered, func(trait string) bool { return slices.Contains(wanted, S(trait)) })
}

// diskTypes reads EBS as "has no local disk", as EC2's own lists do.
func diskTypes(t *instance.Type) []string {
	switch {
	case t.LocalDiskGB == 0:
		return []string{string(ocean.EC2DiskTypeEBS)}
	case t.LocalNVMe:
		return []string{string(ocean.EC2DiskTypeNVMe), strings.ToUpper(t.LocalDiskType)}
	}
	return []string{strings.ToUpper(t.LocalDiskType)}
}

// category goes by the letters that start a family's name, since EC2's answer has no category.
func category(family string) ocean.Category {
	switch leadingLetters(family) {
	case "a", "m", "mac", "t":
		return ocean.CategoryGeneralPurpose
	case "c", "cc", "hpc":
		return ocean.CategoryComputeOptimized
	case "cr", "r", "u", "x", "z":
		return ocean.CategoryMemoryOptimized
	case "d", "h", "hs", "i", "im", "is":
		return ocean.CategoryStorageOptimized
	case "dl", "f", "g", "gr", "inf", "p", "trn", "vt":
		return ocean.CategoryAcceleratedComputing
	}
	return ""
}

func leadingLetters(family string) string {
	rest := strings.TrimLeftFunc(family, unicode.IsLetter)
	return strings.TrimSuffix(family, rest)
}
