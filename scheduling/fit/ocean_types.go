package fit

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
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/ocean"
)

// OceanTypes returns the sorted names of the types that a launch spec may start
// under its cluster. Its own instanceTypes or filters replace the cluster's
// whitelists and filters, and the cluster's blacklists always hold. With a nil
// launch spec the answer is for the cluster's own nodes. The cluster may be nil too.
//
// Spot does not define all of its filters. A category goes by the letters that
// start a family's name, the disk type EBS means no local disk, and network
// performance is the peak.
func (c *Catalog) OceanTypes(cluster *ocean.AWSCluster, spec *ocean.AWSLaunchSpec) []string {
	var names []string
	for _, t := range awsChoice(rules.OrEmpty(cluster), rules.OrEmpty(spec)).among(rules.OrEmpty(c)) {
		names = append(names, t.Name)
	}
	return names
}

// oceanChoice is what decides the instance types of a launch spec.
type oceanChoice struct {
	listed  sets.Set[string] // the only types to launch, if there are any
	denied  sets.Set[string]
	filters *ocean.EC2Filters
	// families remembers which pass the filters, so that each pattern is tried once for a family.
	families *sync.Map
}

func awsChoice(cluster *ocean.AWSCluster, spec *ocean.AWSLaunchSpec) oceanChoice {
	return newOceanChoice(&cluster.EC2InstanceTypes, spec.InstanceTypes, spec.InstanceTypesFilters)
}

func newOceanChoice(cluster *ocean.EC2InstanceTypes, listed []string, filters *ocean.EC2Filters) oceanChoice {
	if len(listed) == 0 && filters == nil {
		listed, filters = cluster.Whitelists, cluster.Filters
	}
	return oceanChoice{sets.New(listed...), sets.New(cluster.Blacklists...), filters.DeepCopy(), new(sync.Map)}
}

func (o oceanChoice) allows(t *InstanceType) bool {
	if o.denied.Has(t.Name) || len(o.listed) > 0 && !o.listed.Has(t.Name) {
		return false
	}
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

// among returns the catalogue's types that the choice allows, in the order of their names.
func (o oceanChoice) among(c *Catalog) []*InstanceType {
	var allowed []*InstanceType
	for i := range c.types {
		if o.allows(&c.types[i]) {
			allowed = append(allowed, &c.types[i])
		}
	}
	return allowed
}

// missing returns the listed types that the catalogue lacks, sorted.
func (o oceanChoice) missing(c *Catalog) []string {
	return slices.DeleteFunc(sets.List(o.listed.Difference(o.denied)), func(name string) bool {
		_, known := c.find(name)
		return known
	})
}

func passesFamily(f *ocean.EC2Filters, family string) bool {
	matches := func(pattern string) bool { return matchesFamily(pattern, family) }
	return (len(f.IncludeFamilies) == 0 || slices.ContainsFunc(f.IncludeFamilies, matches)) &&
		!slices.ContainsFunc(f.ExcludeFamilies, matches) &&
		offersOneOf(f.Categories, string(oceanCategory(family)))
}

// matchesFamily ignores letter case, as Spot's own examples do. Only the asterisk is special.
func matchesFamily(pattern, family string) bool {
	matched, _ := path.Match(strings.ToLower(pattern), family)
	return matched && !strings.ContainsAny(pattern, `?[\`)
}

func passesSizes(f *ocean.EC2Filters, t *InstanceType) bool {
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

func passesTraits(f *ocean.EC2Filters, t *InstanceType) bool {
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
		offersOneOf(f.DiskTypes, oceanDiskTypes(t)...)
}

// offersOneOf passes every type if nothing is wanted.
func offersOneOf[S ~string](wanted []S, offered ...string) bool {
	return len(wanted) == 0 || slices.ContainsFunc(offered, func(trait string) bool { return slices.Contains(wanted, S(trait)) })
}

// oceanDiskTypes reads EBS as "has no local disk", as EC2's own lists do.
func oceanDiskTypes(t *InstanceType) []string {
	switch {
	case t.LocalDiskGB == 0:
		return []string{string(ocean.EC2DiskTypeEBS)}
	case t.LocalNVMe:
		return []string{string(ocean.EC2DiskTypeNVMe), strings.ToUpper(t.LocalDiskType)}
	}
	return []string{strings.ToUpper(t.LocalDiskType)}
}

// oceanCategory goes by the letters that start a family's name, since EC2's answer has no category.
func oceanCategory(family string) ocean.Category {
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
