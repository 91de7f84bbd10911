package ocean

import (
	"reflect"
	"strconv"
)

const defaultDrainingTimeout = 300

// setDefaults fills each field that has a default tag and is not set. It makes
// no object, because to the provider an empty one is not an absent one.
func setDefaults[T any](model *T) {
	walk(model, nil, func(p part) {
		for _, f := range p.Fields {
			text := f.Tag.Get("default")
			if text == "" || p.has(f) || p.lacking(f) {
				continue
			}
			v := f.In(p.value)
			if v.Kind() == reflect.String {
				v.SetString(text)
			} else if n, err := strconv.ParseInt(text, 10, 32); err == nil {
				v.Set(reflect.ValueOf(new(int32(n))))
			} else {
				v.Set(reflect.ValueOf(new(text == "true")))
			}
		}
	})
}

// Default fills in what the provider and Spot would. It leaves spotPercentage
// and maxScaleDownPercentage unset, so that a launch spec may still set them.
func (c *AWSCluster) Default() {
	setDefaults(c)
	if c != nil && valueOr(c.DrainingTimeout, 0) == 0 {
		c.DrainingTimeout = new(int32(defaultDrainingTimeout))
	}
}

// Default fills in what the provider and Spot would. It leaves spotPercentage
// unset, so that a launch spec may still set it.
func (c *ECSCluster) Default() { setDefaults(c) }

// Default fills in what the provider and Spot would. It leaves
// preemptiblePercentage unset, so that a launch spec may still set it.
func (c *GKECluster) Default() { setDefaults(c) }

// Default fills in what the provider and Spot would, but nothing that the cluster passes down.
func (s *AWSLaunchSpec) Default() { setDefaults(s) }

// Default fills in what the provider and Spot would, but nothing that the cluster passes down.
func (s *ECSLaunchSpec) Default() { setDefaults(s) }

// Default fills in what the provider and Spot would, but nothing that the cluster passes down.
func (s *GKELaunchSpec) Default() { setDefaults(s) }
