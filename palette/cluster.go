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
	own := make([]field.ErrorList, len(pools)+1) // the last is for the list as a whole
	members := make([]P, len(pools))
	for i := range pools {
		members[i] = &pools[i]
		own[i] = members[i].ValidateAt(path.Index(i))
	}
	for _, f := range faultsTogether[T](members) {
		if f.pool == allPools {
			own[len(pools)] = append(own[len(pools)], f.at(path))
		} else {
			own[f.pool] = append(own[f.pool], f.at(path.Index(f.pool).Child(f.field)))
		}
	}
	return slices.Concat(own...)
}

// allPools stands for a position where the pools are meant together.
const allPools = -1

// fault is a broken rule between the pools of a cluster.
type fault struct {
	pool  int
	field string
	err   *field.Error // without its path
	// reads are the fields that the rule read, in the pool at other.
	other int
	reads []string
}

func (f fault) at(path *field.Path) *field.Error {
	err := *f.err
	err.Field = path.String()
	return &err
}

// faultsTogether holds the rules that a pool may break alone, as part of an override, but not in a cluster.
func faultsTogether[T any, P Pool[T]](pools []P) []fault {
	var faults []fault
	add := func(pool int, name, rule string, err *field.Error, other int, reads ...string) {
		faults = append(faults, fault{pool, name, err.WithOrigin(rule), other, reads})
	}
	managed, named := P(new(T)).managed(), make(map[string]int, len(pools))
	controlPlane, hasRoom := -1, false
	for i, p := range pools {
		pool := p.shared()
		if first, taken := named[pool.Name]; pool.Name == "" {
			add(i, "name", "required", field.Required(nil, "each pool of a cluster needs a name"), i)
		} else if taken {
			add(i, "name", "unique", field.Duplicate(nil, pool.Name), first, "name")
		} else {
			named[pool.Name] = i
		}
		switch {
		case !valueOf(pool.IsControlPlane):
			hasRoom = hasRoom || p.nodes() > 0 || valueOf(pool.MaxSize) > 0
			continue
		case managed:
			continue
		case controlPlane >= 0:
			add(i, "isControlPlane", "one-control-plane", field.Invalid(nil, true, "a cluster has only one control plane"), controlPlane, "isControlPlane")
		case p.nodes() == 0:
			add(i, "size", "control-plane-size", field.Required(nil, "a cluster's control plane needs 1, 3 or 5 nodes"), i, "isControlPlane", "hosts")
		}
		controlPlane, hasRoom = i, hasRoom || !slices.ContainsFunc(pool.NodeTaints(), isControlPlaneTaint)
	}
	if controlPlane < 0 && !managed {
		add(allPools, "", "one-control-plane", field.Required(nil, "one pool must have isControlPlane: true"), allPools, "isControlPlane")
	}
	if !hasRoom {
		advice := "workloads have nowhere to run; give a worker pool a size or a maxSize"
		if !managed {
			advice += ", or set useControlPlaneAsWorker on the control plane"
		}
		add(allPools, "", "needs-worker", field.Required(nil, advice), allPools, "size", "maxSize", "hosts", "isControlPlane", "useControlPlaneAsWorker")
	}
	return faults
}
