package karpenter

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/labelset"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/suggest"
)

// The least limits that Qovery's console takes.
const (
	leastLimitCores = 6
	leastLimitGiB   = 10
)

// Lint returns what Qovery's API accepts, but is surely not meant.
func (q *QoveryParameters) Lint() []nodespec.Warning { return q.LintAt(nil) }

// LintAt is Lint for parameters inside an object of yours. The warnings stand below path.
func (q *QoveryParameters) LintAt(path *field.Path) []nodespec.Warning {
	q = rules.OrEmpty(q)
	var w warnings
	lintDisk(&w, q.DiskSizeInGiB, path)
	allowed := lintQoveryRequirements(&w, q.Pools.Requirements, path.Child(qoveryPools, "requirements"))
	lintProviderKeys(&w, q.Pools.Requirements, path.Child(qoveryPools, "requirements"))
	if arch, set := string(q.DefaultServiceArchitecture), allowed.of(labelArch); arch != "" && set.HasValues() && !set.Has(strings.ToLower(arch)) {
		w.Add(path.Child("default_service_architecture"), code.Contradiction,
			"services are built for %s, but the Arch requirement allows no such node", suggest.Quote(arch))
	}
	for _, pool := range q.pools(path) {
		if pool.name == gpuPool {
			lintQoveryRequirements(&w, pool.requirements, pool.path.Child("requirements"))
			lintDisk(&w, q.Pools.GPUOverride.DiskSizeInGiB, pool.path)
		}
		pool.Limits.lint(&w, pool.path.Child("limits"))
		pool.Consolidation.lint(&w, pool.path.Child("consolidation"))
	}
	return w
}

func lintDisk(w *warnings, size *int32, parent *field.Path) {
	if size != nil && *size == 0 {
		w.Add(parent.Child("disk_size_in_gib"), code.DiskTooSmall, "0: Qovery's API takes it, but no node can start without a disk")
	}
}

// lintProviderKeys finds the keys that Qovery's Terraform provider asks for on AWS.
func lintProviderKeys(w *warnings, requirements []QoveryRequirement, path *field.Path) {
	if requirements == nil || slices.ContainsFunc(requirements, QoveryRequirement.isAzure) {
		return
	}
	var missing []string
	for _, key := range []QoveryRequirementKey{QoveryRequirementKeyInstanceFamily, QoveryRequirementKeyInstanceSize, QoveryRequirementKeyArch} {
		if !slices.ContainsFunc(requirements, func(r QoveryRequirement) bool { return r.Key == key }) {
			missing = append(missing, string(key))
		}
	}
	if missing != nil {
		w.Add(path, code.MissingInput, "Qovery's API takes these, but its Terraform provider also asks for a requirement on %s", strings.Join(missing, " and on "))
	}
}

func lintQoveryRequirements(w *warnings, requirements []QoveryRequirement, path *field.Path) allowedLabels {
	allowed := allowedLabels{}
	for i, given := range requirements[:min(len(requirements), maxLabels-1)] {
		r := given.karpenter()
		if r.Key == "" || len(r.Values) == 0 {
			continue
		}
		r.lintValues(w, path, i)
		before := allowed.of(r.Key)
		if allowed[r.Key] = before.Intersect(labelset.New("In", r.Values)); before.HasValues() && !allowed[r.Key].HasValues() {
			w.Add(path.Index(i), code.Contradiction, "no node can meet all the requirements on %s; list the values in one", given.Key)
		}
	}
	return allowed
}

func (l *QoveryLimits) enabled() bool { return l != nil && l.Enabled != nil && *l.Enabled }

func (l *QoveryLimits) lint(w *warnings, path *field.Path) {
	if !l.enabled() {
		return
	}
	atLeast := func(name string, value *int32, least int32, unit string) {
		if value != nil && 0 <= *value && *value < least {
			w.Add(path.Child(name), code.LimitTooLow, "%d: Qovery's console asks for at least %d %s", *value, least, unit)
		}
	}
	atLeast("max_cpu_in_vcpu", l.MaxCPUInVCPU, leastLimitCores, "vCPU")
	atLeast("max_memory_in_gibibytes", l.MaxMemoryInGibibytes, leastLimitGiB, "GiB")
}

func (c *QoveryConsolidation) lint(w *warnings, path *field.Path) {
	if c == nil {
		return
	}
	errs := c.validate(path)
	switch {
	case c.switchedOff():
		for _, err := range errs {
			if err.Type != field.ErrorTypeRequired && !w.Full() {
				*w = append(*w, nodespec.Warning{Path: err.Field, Code: code.InvalidIfEnabled, Message: rules.Message(err)})
			}
		}
	case errs == nil && len(c.windows()) == 0:
		w.Add(path, code.NoEffect, "consolidation is enabled, but with no day or no length its window never opens")
	}
}
