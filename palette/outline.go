package palette

import (
	"cmp"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/outline"
	"github.com/nodespec/nodespec/internal/rules"
)

// Outline returns the part that all clouds share, in the shape that all systems
// share. The machine types, the zones and the use of spot are open.
func (p *MachinePool) Outline() nodespec.Outline {
	p = rules.OrEmpty(p)
	o := nodespec.Outline{Name: p.Name, Labels: outline.Labels(p.NodeLabels()), Taints: outline.Taints(p.NodeTaints())}
	p.span().addTo(&o)
	return o
}

func (s span) addTo(o *nodespec.Outline) {
	o.MinNodes, o.MaxNodes = nodespec.Known(int64(s.fewest)), nodespec.Known(int64(s.most))
}

func (c *cloud[T, P]) outlineOf(p *T) nodespec.Outline {
	o := c.shared(p).Outline()
	o.Spot = nodespec.Known(false)
	c.outline(rules.OrEmpty(p), &o)
	return o
}

func (m *EC2Machines) addTo(o *nodespec.Outline) {
	o.MachineTypes, o.Zones = outline.Listed(m.InstanceType), outline.Listed(m.zoning().inForce()...)
	o.Spot = nodespec.Known(m.CapacityType == CapacityTypeSpot)
}

func (m *AzureMachines) addTo(o *nodespec.Outline) {
	o.MachineTypes, o.Zones = outline.Listed(m.InstanceType), outline.Listed(m.AZs...)
	o.Spot = nodespec.Known(m.SpotVMOptions != nil)
}

func (m *GCPMachines) addTo(o *nodespec.Outline) {
	o.MachineTypes, o.Zones = outline.Listed(m.InstanceType), outline.Listed(m.zoning().inForce()...)
}

func (p *OpenStackMachinePool) addTo(o *nodespec.Outline) {
	o.MachineTypes, o.Zones = outline.Listed(valueOf(p.FlavorConfig).Name), outline.Listed(p.AZs...)
}

func (p *CloudStackMachinePool) addTo(o *nodespec.Outline) {
	o.MachineTypes = outline.Listed(cmp.Or(valueOf(p.Offering).Name, valueOf(p.Offering).ID))
}

func (p *VSphereMachinePool) addTo(o *nodespec.Outline) { outline.AddFilters(o, p.InstanceType) }

func (p *MAASMachinePool) addTo(o *nodespec.Outline) {
	o.Zones = outline.Listed(p.AZs...)
	outline.AddFilters(o, p.InstanceType)
	if p.ResourcePool != "" {
		outline.AddFilter(o, "resourcePool", p.ResourcePool)
	}
	if len(p.Tags) > 0 {
		outline.AddFilter(o, "tags", p.Tags)
	}
}

func (p *EdgeNativeMachinePool) addTo(o *nodespec.Outline) { p.span().addTo(o) }
