package migrate

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/ocean"
)

// writeOut narrows the requirements, which say what the labelled filters do, to
// what all the filters allow. It names whole families where it can, and single
// types for the rest.
func (c *conversion) writeOut(rs requirements, labelled, all *ocean.EC2Filters, path *field.Path) requirements {
	unlabelled := unlabelledFilters(all)
	for _, name := range unlabelled {
		c.warn(path.Child(name), code.Approximate, "Karpenter has no label for this, so the requirements name the families and types that pass it today; "+
			"review them when EC2 gains new ones")
	}
	if unlabelled == nil {
		return rs
	}
	allowed := sets.New(c.typesOf(all)...)
	if len(allowed) == 0 {
		c.fail(path, code.NoInstanceType, "no known instance type passes all of these filters; loosen them, or give a newer table of instance types")
		return rs
	}
	kept, dropped := sets.New[string](), sets.New[string]()
	for name := range allowed {
		kept.Insert(familyOf(name))
	}
	var singles []string
	for _, name := range c.typesOf(labelled) {
		if !kept.Has(familyOf(name)) {
			dropped.Insert(familyOf(name))
		} else if !allowed.Has(name) {
			singles = append(singles, name)
		}
	}
	if len(singles) >= len(allowed) {
		rs.add(labelInstanceType, nodespec.OperatorIn, sets.List(allowed)...)
		return rs
	}
	// A new family stays allowed only if the filters do nothing but exclude.
	rs = slices.DeleteFunc(rs, func(r karpenter.Requirement) bool { return r.Key == labelFamily && r.Operator == nodespec.OperatorIn })
	if len(all.IncludeFamilies) == 0 && slices.Equal(unlabelled, []string{"excludeFamilies"}) {
		rs.add(labelFamily, nodespec.OperatorNotIn, sets.List(dropped)...)
	} else {
		rs.add(labelFamily, nodespec.OperatorIn, sets.List(kept)...)
	}
	rs.add(labelInstanceType, nodespec.OperatorNotIn, singles...)
	return rs
}

// unlabelledFilters names the filters that are set, and that no label of Karpenter expresses.
func unlabelledFilters(f *ocean.EC2Filters) []string {
	var names []string
	add := func(name string, isSet bool) {
		if isSet {
			names = append(names, name)
		}
	}
	add("includeFamilies", hasWildcard(f.IncludeFamilies))
	add("excludeFamilies", hasWildcard(f.ExcludeFamilies))
	add("architectures", slices.Contains(f.Architectures, ocean.ArchitectureI386))
	add("categories", len(f.Categories) > 0)
	add("diskTypes", len(f.DiskTypes) > 0)
	add("rootDeviceTypes", len(f.RootDeviceTypes) > 0)
	add("virtualizationTypes", len(f.VirtualizationTypes) > 0)
	add("isEnaSupported", f.IsENASupported != "")
	add("minEnis", orUnset(f.MinENIs) > 0)
	// Karpenter's label holds the baseline bandwidth, and Spot's filter is read as the peak.
	add("minNetworkPerformance", orUnset(f.MinNetworkPerformance) > 0)
	add("maxNetworkPerformance", orUnset(f.MaxNetworkPerformance) >= 0)
	return names
}

func (m *migration) typesOf(filters *ocean.EC2Filters) []string {
	return m.Catalog.OceanTypes(nil, &ocean.AWSLaunchSpec{InstanceTypesFilters: filters})
}

func familyOf(instanceType string) string {
	family, _, _ := strings.Cut(instanceType, ".")
	return family
}

func (m *migration) gpuCountsAbove(most int64) []string {
	counts := sets.New[int64]()
	for t := range m.Catalog.All() {
		if t.GPUs() > most {
			counts.Insert(t.GPUs())
		}
	}
	var values []string
	for _, count := range sets.List(counts) {
		values = append(values, itoa(count))
	}
	return values
}

func (m *migration) metalSizes() []string {
	sizes := sets.New("metal")
	for t := range m.Catalog.All() {
		if _, size, _ := strings.Cut(t.Name, "."); t.BareMetal {
			sizes.Insert(size)
		}
	}
	return sets.List(sizes)
}
