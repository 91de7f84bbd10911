package palette

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// +kubebuilder:object:generate=false

// Pool is a pointer to the pool T of some cloud. Any struct that embeds
// [MachinePool] is one; it overrides ValidateAt to check its own fields too.
type Pool[T any] interface {
	*T
	ValidateAt(path *field.Path) field.ErrorList
	shared() *MachinePool
	managed() bool
	nodes() int32
}

func (p *MachinePool) shared() *MachinePool { return p }

// managed reports whether the cloud's own service runs the control plane.
func (*MachinePool) managed() bool { return false }

// nodes returns the number that the pool starts with.
func (p *MachinePool) nodes() int32 { return valueOf(p.Size) }

// ValidatePools checks each pool of a cluster, and all of them together: there
// is one control plane, every pool has a name of its own, and workloads have
// somewhere to run. That is a worker pool that has nodes or may scale up, or a
// control plane that is used as a worker. Taints do not count against a worker
// pool, since workloads may tolerate them.
//
// On EKS, AKS and GKE the cloud runs the control plane, so no pool need be one,
// and only worker pools take workloads.
//
// The errors stand below path, which is that of the list. Nil stands for
// machinePoolConfig, its name in the API.
func ValidatePools[T any, P Pool[T]](pools []T, path *field.Path) field.ErrorList {
	if path == nil {
		path = field.NewPath("machinePoolConfig")
	}
	var errs field.ErrorList
	named := make(map[string]bool, len(pools))
	var hasControlPlane, hasRoom bool
	managed := P(new(T)).managed()
	for i := range pools {
		at, pool := path.Index(i), P(&pools[i]).shared()
		errs = append(errs, P(&pools[i]).ValidateAt(at)...)
		if pool.Name == "" {
			errs = append(errs, field.Required(at.Child("name"), "each pool of a cluster needs a name").WithOrigin("required"))
		} else if named[pool.Name] {
			errs = append(errs, field.Duplicate(at.Child("name"), pool.Name).WithOrigin("unique"))
		}
		named[pool.Name] = true
		switch nodes := P(&pools[i]).nodes(); {
		case !valueOf(pool.IsControlPlane):
			hasRoom = hasRoom || nodes > 0 || valueOf(pool.MaxSize) > 0
		case !managed:
			errs = append(errs, validateAsControlPlane(nodes, hasControlPlane, at)...)
			hasControlPlane = true
			hasRoom = hasRoom || !slices.ContainsFunc(pool.NodeTaints(), isControlPlaneTaint)
		}
	}
	if !hasControlPlane && !managed {
		errs = append(errs, field.Required(path, "one pool must have isControlPlane: true").WithOrigin("one-control-plane"))
	}
	if !hasRoom {
		advice := "workloads have nowhere to run; give a worker pool a size or a maxSize"
		if !managed {
			advice += ", or set useControlPlaneAsWorker on the control plane"
		}
		errs = append(errs, field.Required(path, advice).WithOrigin("needs-worker"))
	}
	return errs
}

// validateAsControlPlane holds the rules that a pool may break alone, as part of an override, but not in a cluster.
func validateAsControlPlane(nodes int32, isSecond bool, path *field.Path) field.ErrorList {
	switch {
	case isSecond:
		return field.ErrorList{field.Invalid(path.Child("isControlPlane"), true, "a cluster has only one control plane").WithOrigin("one-control-plane")}
	case nodes == 0:
		return field.ErrorList{field.Required(path.Child("size"), "a cluster's control plane needs 1, 3 or 5 nodes").WithOrigin("control-plane-size")}
	}
	return nil
}
