package palette

import (
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
)

// validateRoles holds the two roles to one host each, or to none.
func (p *EdgeNativeMachinePool) validateRoles(path *field.Path) field.ErrorList {
	var errs field.ErrorList
	for i, role := range [...]string{"primary", "secondary"} {
		other := [...]string{"secondary", "primary"}[i]
		switch holders := p.hostsOf(role); {
		case len(holders) > 1:
			errs = append(errs, roleError(path, holders[1], role, "only one host may have this role"))
		case len(holders) == 1 && p.hostsOf(other) == nil:
			errs = append(errs, roleError(path, holders[0], role, "another host must be "+other))
		}
	}
	return errs
}

func roleError(path *field.Path, host int, role, detail string) *field.Error {
	return field.Invalid(path.Child("hosts").Index(host).Child("twoNodeCandidatePriority"), role, detail).WithOrigin("two-node-roles")
}

// hostsOf returns the positions of the hosts that have a role.
func (p *EdgeNativeMachinePool) hostsOf(role string) []int {
	var positions []int
	for i := range p.Hosts {
		if p.Hosts[i].TwoNodeCandidatePriority == role {
			positions = append(positions, i)
		}
	}
	return positions
}

// whileSwapping is the size of a control plane of three while one host replaces another.
const whileSwapping = 4

func (p *EdgeNativeMachinePool) validateQuorum(path *field.Path) field.ErrorList {
	nodes := p.nodes()
	if !valueOf(p.IsControlPlane) || nodes <= 0 || nodes%2 == 1 || nodes == whileSwapping || nodes == 2 && p.hostsOf("primary") != nil {
		return nil
	}
	return field.ErrorList{field.Invalid(p.sizePath(path), nodes,
		"a control plane must have 1, 3 or 5 nodes, or 2 of which one is primary and one secondary").WithOrigin("control-plane-size")}
}

// sizePath is the field that gives the number of nodes.
func (p *EdgeNativeMachinePool) sizePath(path *field.Path) *field.Path {
	if valueOf(p.Size) == 0 {
		return path.Child("hosts")
	}
	return path.Child("size")
}

func (p *EdgeNativeMachinePool) validateGrowth(old *EdgeNativeMachinePool) field.ErrorList {
	skips := p.SkipK8sUpgrade == SkipK8sUpgradeEnabled && old.SkipK8sUpgrade == SkipK8sUpgradeEnabled && !valueOf(p.IsControlPlane)
	if skips && len(p.Hosts) > len(old.Hosts) {
		return field.ErrorList{field.Forbidden(field.NewPath("hosts"), "a pool that skips upgrades cannot grow; put the new hosts in another pool").WithOrigin("cannot-grow")}
	}
	return nil
}

func (p *EdgeNativeMachinePool) lint(w *warnings, path *field.Path) {
	if size := valueOf(p.Size); size > 0 && len(p.Hosts) > 0 && int(size) != len(p.Hosts) {
		w.Add(path.Child("size"), code.Contradiction, "%d is not the number of hosts, which is %d", size, len(p.Hosts))
	}
	if valueOf(p.IsControlPlane) && p.nodes() == whileSwapping {
		w.Add(p.sizePath(path), code.AgainstReference, "a control plane has 4 nodes only while a host is swapped; go back to 3 afterwards")
	}
}

// mendImpacts takes a further host for a larger size, which keeps the other nodes.
func (p *EdgeNativeMachinePool) mendImpacts(old *EdgeNativeMachinePool, changes []nodespec.Change) {
	impact := nodespec.ImpactInPlace
	if p.validateGrowth(old) != nil {
		impact = nodespec.ImpactRecreate
	}
	for i, c := range changes {
		if strings.HasPrefix(c.Path, "hosts[") && strings.HasSuffix(c.Path, "]") && (c.Old == nil || impact == nodespec.ImpactRecreate) {
			changes[i].Impact = impact
		}
	}
}
