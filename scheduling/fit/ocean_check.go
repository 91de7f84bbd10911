package fit

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/lint"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/suggest"
	"github.com/nodespec/nodespec/ocean"
)

// checkOcean holds the Ocean documents of a set to the catalogue, which it asks for only if there are any.
func checkOcean(set *nodespec.Set, catalog func() *Catalog, found map[*nodespec.Object]nodespec.Findings) {
	check := func(o *nodespec.Object, run func(*oceanCheck)) {
		c := oceanCheck{Catalog: catalog()}
		if c.Len() == 0 {
			found[o] = noCatalog()
			return
		}
		run(&c)
		for _, w := range c.warnings {
			found[o] = append(found[o], nodespec.Finding{Path: w.Path, Code: w.Code, Message: w.Message})
		}
	}
	for _, family := range ocean.AWSClusterFamilies(set) {
		cluster := rules.OrEmpty(nodespec.ValueOf[ocean.AWSCluster](family.Cluster))
		var choices []oceanChoice // the cluster's headroom may stand on the nodes of any of them
		allKnown := knowsTypes(family.Cluster)
		for _, o := range family.LaunchSpecs {
			spec := nodespec.ValueOf[ocean.AWSLaunchSpec](o)
			choices, allKnown = append(choices, awsChoice(cluster, spec)), allKnown && knowsTypes(o)
			check(o, func(c *oceanCheck) { c.launchSpec(cluster, spec, knowsTypes(o) && knowsTypes(family.Cluster)) })
		}
		if family.Cluster == nil {
			continue
		}
		if !ptr.Deref(cluster.UseAsTemplateOnly, false) {
			choices = append(choices, awsChoice(cluster, new(ocean.AWSLaunchSpec)))
		}
		check(family.Cluster, func(c *oceanCheck) {
			c.clusterTypes(&cluster.EC2InstanceTypes)
			if unit := rules.OrEmpty(cluster.Autoscaler).AutoscaleHeadroom; unit != nil && allKnown {
				c.headroom(*unit, c.machinesOf(choices...), field.NewPath("autoscaler", "autoscaleHeadroom"))
			}
		})
	}
	// ECS runs on EC2's types too.
	for o, cluster := range nodespec.Values[ocean.ECSCluster](set) {
		check(o, func(c *oceanCheck) { c.clusterTypes(&cluster.EC2InstanceTypes) })
	}
	for o, spec := range nodespec.Values[ocean.ECSLaunchSpec](set) {
		check(o, func(c *oceanCheck) { c.ecsLaunchSpec(spec, knowsTypes(o)) })
	}
}

// knowsTypes is false if a part of the choice of types is not known yet.
func knowsTypes(o *nodespec.Object) bool {
	return o == nil || o.Knows("instanceTypes") && o.Knows("instanceTypesFilters") && o.Knows("whitelists") && o.Knows("filters")
}

// oceanCheck gathers the warnings of one document.
type oceanCheck struct {
	*Catalog
	warnings lint.List
}

func (c *oceanCheck) clusterTypes(types *ocean.EC2InstanceTypes) {
	c.typeNames(types.Whitelists, field.NewPath("whitelists"))
	c.typeNames(types.Blacklists, field.NewPath("blacklists"))
	c.filters(types.Filters, field.NewPath("filters"))
}

func (c *oceanCheck) launchSpec(cluster *ocean.AWSCluster, spec *ocean.AWSLaunchSpec, typesAreKnown bool) {
	c.typeNames(spec.InstanceTypes, field.NewPath("instanceTypes"))
	c.typeNames(spec.PreferredSpotTypes, field.NewPath("preferredSpotTypes"))
	c.typeNames(spec.PreferredODTypes, field.NewPath("preferredOdTypes"))
	c.filters(spec.InstanceTypesFilters, field.NewPath("instanceTypesFilters"))
	if typesAreKnown {
		c.headrooms(spec.AutoscaleHeadrooms, spec.SchedulingTasks, awsChoice(cluster, spec))
	}
}

// ecsLaunchSpec goes by the launch spec's own types.
func (c *oceanCheck) ecsLaunchSpec(spec *ocean.ECSLaunchSpec, typesAreKnown bool) {
	c.typeNames(spec.InstanceTypes, field.NewPath("instanceTypes"))
	c.typeNames(spec.PreferredSpotTypes, field.NewPath("preferredSpotTypes"))
	units := slices.Clone(spec.AutoscaleHeadrooms)
	for i, unit := range units {
		// Here 1024 make a vCPU. Rounding up keeps one too many from fitting.
		units[i].CPUPerUnit = new((min(ptr.Deref(unit.CPUPerUnit, 0), plenty/whole)*whole + 1023) / 1024)
	}
	if typesAreKnown {
		c.headrooms(units, spec.SchedulingTasks, newOceanChoice(new(ocean.EC2InstanceTypes), spec.InstanceTypes, nil))
	}
}

func (c *oceanCheck) headrooms(units []nodespec.Headroom, tasks []ocean.HeadroomTask, choice oceanChoice) {
	if len(units)+len(tasks) == 0 {
		return
	}
	machines := c.machinesOf(choice)
	for i, unit := range units {
		c.headroom(unit, machines, field.NewPath("autoscaleHeadrooms").Index(i))
	}
	for i, task := range tasks {
		for j := 0; j < len(task.TaskHeadrooms) && ptr.Deref(task.IsEnabled, false); j++ {
			c.headroom(task.TaskHeadrooms[j], machines, field.NewPath("schedulingTasks").Index(i).Child("taskHeadrooms").Index(j))
		}
	}
}

// mostMistyped bounds the searches for a nearest name in one list.
const mostMistyped = 20

func (c *oceanCheck) typeNames(names []string, path *field.Path) {
	c.mistyped(names, path, "instance type", nameTrait, func(name string) bool {
		_, known := c.find(name)
		return known
	})
}

func (c *oceanCheck) families(patterns []string, path *field.Path) {
	c.mistyped(patterns, path, "family", familyTrait, func(pattern string) bool {
		return slices.ContainsFunc(c.column(familyTrait).values, func(family string) bool { return matchesFamily(pattern, family) })
	})
}

func (c *oceanCheck) mistyped(names []string, path *field.Path, what string, of *trait, exists func(string) bool) {
	for i, left := 0, mostMistyped; i < len(names) && left > 0; i++ {
		// An empty one is not known yet, and Ocean's own lint has a warning for several names in one.
		if name := names[i]; name != "" && !strings.ContainsAny(name, ",; \t\n") && !exists(name) {
			c.warnings.Add(path.Index(i), code.UnknownInstanceType, "no %s is named %s%s", what, suggest.Quote(name), c.adviceOn(name, c.column(of)))
			left--
		}
	}
}

func (c *oceanCheck) filters(f *ocean.EC2Filters, path *field.Path) {
	if f == nil {
		return
	}
	before := len(c.warnings)
	c.families(f.IncludeFamilies, path.Child("includeFamilies"))
	if len(c.warnings) == before && !slices.Contains(f.IncludeFamilies, "") && c.nonePasses(f) {
		c.warnings.Add(path, code.NoInstanceType, "no instance type passes %s, so no node can start; loosen that, or else %s", c.clashOf(f), c.mayBeOld())
	}
	c.families(f.ExcludeFamilies, path.Child("excludeFamilies"))
}

func (c *oceanCheck) nonePasses(filters *ocean.EC2Filters) bool {
	return newOceanChoice(new(ocean.EC2InstanceTypes), nil, filters).among(c.Catalog) == nil
}

// clashOf names filters that together leave no type, none of which could be left out.
func (c *oceanCheck) clashOf(filters *ocean.EC2Filters) string {
	var needed []string
	rest := *filters
	for _, f := range plan.For[ocean.EC2Filters]().Fields {
		without := rest
		f.In(reflect.ValueOf(&without).Elem()).SetZero()
		if c.nonePasses(&without) {
			rest = without
		} else {
			needed = append(needed, f.Name)
		}
	}
	return strings.Join(needed, " together with ")
}

// machinesOf returns the types that some choice allows. It is nil if one lists a type whose size is not known.
func (c *oceanCheck) machinesOf(choices ...oceanChoice) (machines []*InstanceType) {
	seen := map[*InstanceType]bool{}
	for _, choice := range choices {
		if len(choice.missing(c.Catalog)) > 0 {
			return nil
		}
		for _, t := range choice.among(c.Catalog) {
			if !seen[t] {
				seen[t], machines = true, append(machines, t)
			}
		}
	}
	return machines
}

// headroom warns of a unit that is larger than the whole of every machine. Spot's own share of a node is not public.
func (c *oceanCheck) headroom(unit nodespec.Headroom, machines []*InstanceType, path *field.Path) {
	cpu, memory, gpus := ptr.Deref(unit.CPUPerUnit, 0), ptr.Deref(unit.MemoryPerUnit, 0), ptr.Deref(unit.GPUPerUnit, 0)
	if len(machines) == 0 || ptr.Deref(unit.NumOfUnits, 0) <= 0 || c.warnings.Full() {
		return
	}
	// The nearest type is the one that has the largest share of what it lacks most.
	var nearest *InstanceType
	best := -1.0
	for _, t := range machines {
		share := min(shareOf(t.VCPUs*whole, cpu), shareOf(t.MemoryMiB, memory), shareOf(t.GPUs(), gpus))
		if share >= 1 {
			return
		}
		if share > best {
			nearest, best = t, share
		}
	}
	c.warnings.Add(path, code.HeadroomTooLarge, "a unit must fit on one node, and no allowed type holds %s; the nearest, %s, has %s; use more and smaller units, or allow a larger type",
		spellUnit(cpu, memory, gpus, gpus > 0), nearest.Name, spellUnit(nearest.VCPUs*whole, nearest.MemoryMiB, nearest.GPUs(), gpus > 0))
}

func shareOf(has, needs int64) float64 {
	if needs <= 0 {
		return 1
	}
	return float64(has) / float64(needs)
}

func spellUnit(millicores, mib, gpus int64, withGPUs bool) string {
	if withGPUs {
		return fmt.Sprintf("%d millicores, %d MiB and %d GPUs", millicores, mib, gpus)
	}
	return fmt.Sprintf("%d millicores and %d MiB", millicores, mib)
}
