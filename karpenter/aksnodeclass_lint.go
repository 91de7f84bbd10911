package karpenter

import (
	"time"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/suggest"
)

// Lint returns what is accepted but cannot work, or is surely not meant.
func (c *AKSNodeClass) Lint() []nodespec.Warning {
	return rules.OrEmpty(c).Spec.LintAt(specPath)
}

// namespacedSysctl is how the names start that a pod can set for itself.
var namespacedSysctl = pattern(`^(kernel[./](shm|msg|sem)|fs[./]mqueue[./]|net[./])`)

// LintAt is [AKSNodeClass.Lint] for a spec alone. The warnings stand below path.
func (s *AKSNodeClassSpec) LintAt(path *field.Path) []nodespec.Warning {
	k := rules.OrEmpty(rules.OrEmpty(s).Kubelet)
	var w warnings
	// Karpenter leaves a period of 0 out.
	if period, err := time.ParseDuration(string(k.CPUCFSQuotaPeriod)); err == nil && period != 0 && (period < time.Millisecond || period > time.Second) {
		w.Add(path.Child("kubelet", "cpuCFSQuotaPeriod"), code.AgainstReference,
			"%s: the kubelet takes 1ms to 1s, so no node may start", suggest.Quote(string(k.CPUCFSQuotaPeriod)))
	}
	for i, name := range k.AllowedUnsafeSysctls {
		if !w.Full() && !namespacedSysctl().MatchString(name) {
			w.Add(path.Child("kubelet", "allowedUnsafeSysctls").Index(i), code.AgainstReference,
				"%s: the kubelet allows only kernel.shm*, kernel.msg*, kernel.sem, fs.mqueue.* and net.*, so no node may start; "+
					"set a parameter of the whole node in linuxOSConfig.sysctls", suggest.Quote(name))
		}
	}
	return w
}
