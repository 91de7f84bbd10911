package ocean

import (
	"fmt"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
)

const defaultMaxSize = 1000

// Capacity bounds the number of a cluster's nodes.
type Capacity struct {
	// MinSize is the fewest nodes to keep.
	MinSize *int32 `json:"minSize,omitempty" rules:"min=0" nodespec:"reads=maxSize,tighten=higher bounds:desiredCapacity"`
	// MaxSize is the most nodes to run. The default is 1000.
	MaxSize *int32 `json:"maxSize,omitempty" rules:"min=0" nodespec:"default=1000,tighten=lower bounds:desiredCapacity"`
	// DesiredCapacity is the number of nodes to start with.
	DesiredCapacity *int32 `json:"desiredCapacity,omitempty" rules:"min=0" nodespec:"reads=minSize maxSize"`
}

func (c *Capacity) most() int32 { return valueOr(c.MaxSize, defaultMaxSize) }

func (c *Capacity) check(path *field.Path) field.ErrorList {
	return notAbove(path, "minSize", c.MinSize, "maxSize", new(c.most()))
}

func (c *Capacity) lint(w *warnings, path *field.Path) {
	fewest := valueOr(c.MinSize, 0)
	desired := valueOr(c.DesiredCapacity, fewest)
	if c.DesiredCapacity != nil && (desired < fewest || desired > c.most()) {
		w.Add(path.Child("desiredCapacity"), code.OutsideLimits, "%d is not between minSize, %d, and maxSize, %d", desired, fewest, c.most())
	}
}

// InstanceLimits bounds the number of a launch spec's nodes.
type InstanceLimits struct {
	// MinInstanceCount is the fewest nodes to keep. -1 means not set.
	MinInstanceCount *int32 `json:"minInstanceCount,omitempty" rules:"min=0" nodespec:"unset=-1,reads=maxInstanceCount,tighten=higher"`
	// MaxInstanceCount is the most nodes to run. -1 means not set.
	MaxInstanceCount *int32 `json:"maxInstanceCount,omitempty" rules:"min=0" nodespec:"unset=-1,tighten=lower"`
}

func (l *InstanceLimits) check(path *field.Path) field.ErrorList {
	return notAbove(path, "minInstanceCount", l.MinInstanceCount, "maxInstanceCount", l.MaxInstanceCount)
}

// notAbove passes over a negative maximum, which is not set or has its own error.
func notAbove[N int32 | nodespec.Fraction](path *field.Path, lowName string, low *N, highName string, high *N) field.ErrorList {
	if low != nil && high != nil && *high >= 0 && *low > *high {
		return field.ErrorList{field.Invalid(path.Child(lowName), *low, fmt.Sprintf("must be at most %s, which is %v", highName, *high)).WithOrigin("not-above")}
	}
	return nil
}
