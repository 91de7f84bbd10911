package supply

import (
	"fmt"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/scheduling/fit/internal/amount"
	"github.com/nodespec/nodespec/scheduling/fit/internal/index"
	"github.com/nodespec/nodespec/scheduling/fit/internal/pods"
	"github.com/nodespec/nodespec/scheduling/fit/internal/words"
)

// Doubts returns what may keep pods from running on new nodes of some types, though a scheduler puts them there.
func (f *Fleet) Doubts(s *Supply, types index.Set, used *amount.List) (warnings []nodespec.Warning) {
	if doubt := s.lacksAddresses(types); doubt != "" {
		warnings = append(warnings, words.OfPool(s.Name, code.TooFewAddresses, doubt))
	}
	if used[amount.NVIDIA] > 0 {
		if doubt := s.lacksGPUPlugin(f.Daemons); doubt != "" {
			warnings = append(warnings, words.OfPool(s.Name, code.NoDevicePlugin, doubt))
		}
	}
	if f.Assumed(s) {
		warnings = append(warnings, words.OfPool(s.Name, code.NodeClassAssumed,
			"the pods get these nodes only if its class differs from what is assumed, such as by a larger disk or another image; give the class"))
	}
	return warnings
}

func (s *Supply) lacksAddresses(types index.Set) string {
	for _, d := range s.daemons {
		if !d.AddressPerPod {
			continue
		}
		for i := range types.All() {
			most, addresses := s.Capacity[i][amount.Pods], s.machines.Addresses(&s.Catalog.Types[i])
			if d.on.Has(i) && most < amount.Plenty && most > addresses*amount.Whole {
				return fmt.Sprintf("maxPods lets a node take more pods than some of its types have addresses for, and those past that hang in ContainerCreating; "+
					"lower it, or set ENABLE_PREFIX_DELEGATION to true in DaemonSet %q", d.Name)
			}
		}
	}
	return ""
}

// lacksGPUPlugin says nothing if no plugin is known, since the image or an operator may bring one.
func (s *Supply) lacksGPUPlugin(daemons []*pods.Daemon) (doubt string) {
	for _, d := range daemons {
		if !d.OffersGPUs {
			continue
		}
		taint := pods.Untolerated(s.Taints, d.Tolerations, true)
		if taint == nil {
			return ""
		}
		doubt = fmt.Sprintf("DaemonSet %q does not tolerate its taint %s, so its nodes never offer a GPU; give the DaemonSet a toleration for it", d.Name, taint.ToString())
	}
	return doubt
}
