package fit

import (
	"iter"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/scheduling/fit/instance"
	"github.com/nodespec/nodespec/scheduling/fit/internal/index"
)

// InstanceType is one of EC2's machines. [instance.Type] lists its fields.
type InstanceType = instance.Type

// Device is the accelerators of one model in a machine.
type Device = instance.Device

// DeviceKind is the list in which EC2 describes a device.
type DeviceKind = instance.DeviceKind

// The kinds of device.
const (
	DeviceGPU       = instance.GPU
	DeviceNeuron    = instance.Neuron
	DeviceInference = instance.Inference
	DeviceFPGA      = instance.FPGA
	DeviceMedia     = instance.Media
)

// Catalog is a list of instance types. It never changes, and any number of
// goroutines may use it. [ReadCatalog] makes one from EC2's own answer, and
// package ec2, below this one, has one built in. A nil Catalog has no types.
type Catalog struct {
	index  index.Catalog
	prices Prices
}

// NewCatalog makes a catalogue of copies of the types. The origin says where and
// when they were listed, as in "eu-west-1 on 2026-03-01"; a message about a
// missing type quotes it, and it may be "". A type may be listed again with
// the same figures. The error is a [nodespec.Findings].
func NewCatalog(origin string, types []InstanceType) (*Catalog, error) {
	indexed, errs := index.New(origin, types)
	if errs != nil {
		return nil, nodespec.NewFindings(errs)
	}
	return &Catalog{index: *indexed}, nil
}

func (c *Catalog) indexed() *index.Catalog { return &rules.OrEmpty(c).index }

// Len returns the number of types.
func (c *Catalog) Len() int { return len(c.indexed().Types) }

// All gives a copy of each type, in the order of their names.
func (c *Catalog) All() iter.Seq[InstanceType] {
	return func(yield func(InstanceType) bool) {
		for i := range c.Len() {
			if !yield(index.Clone(&c.index.Types[i])) {
				return
			}
		}
	}
}

// Lookup returns a copy of the type with the name, and whether there is one.
func (c *Catalog) Lookup(name string) (InstanceType, bool) {
	if i, ok := c.indexed().Find(name); ok {
		return index.Clone(&c.index.Types[i]), true
	}
	return InstanceType{}, false
}
