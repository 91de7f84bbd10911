// Package running turns a snapshot into what the solver reads, and finds the pods of a workload in it.
package running

import (
	"slices"
	"strings"
	"sync"

	"github.com/nodespec/nodespec/scheduling/fit/internal/pods"
	"github.com/nodespec/nodespec/scheduling/fit/internal/solver"
	"github.com/nodespec/nodespec/scheduling/fit/internal/volumes"
	"github.com/nodespec/nodespec/scheduling/fit/snapshot"
)

// Index is a snapshot as the solver reads it. It never changes.
type Index struct {
	solver.Running
	Volumes volumes.Store
	// Pods has the snapshot's pod for each of the residents. Those that wait come last, from FirstPending on.
	Pods         []*snapshot.Pod
	FirstPending int
	// Places has that of each node.
	Places map[*snapshot.Node]int

	byOwner func() map[Owner][]int
}

// Owner is a workload's object.
type Owner struct{ Kind, Namespace, Name string }

// NewIndex keeps parts of the snapshot, which may be nil.
func NewIndex(c *snapshot.Cluster) *Index {
	x := new(Index)
	x.byOwner = sync.OnceValue(x.indexOwners)
	if c == nil {
		return x
	}
	count := len(c.Pending)
	for _, n := range c.Nodes {
		count += len(n.Pods)
	}
	x.Volumes, x.Namespaces = volumes.NewStore(c.VolumeClaims, c.Volumes, c.StorageClasses), c.Namespaces
	x.Residents, x.Pods, x.Places = make([]solver.Resident, 0, count), make([]*snapshot.Pod, 0, count), make(map[*snapshot.Node]int, len(c.Nodes))
	for i, n := range c.Nodes {
		x.Places[n], x.Nodes = i, append(x.Nodes, solver.Node{
			Name: n.Name, Pool: n.Pool, Labels: n.Labels, Taints: n.Taints, Capacity: n.Capacity, Allocatable: n.Allocatable,
			Starting: !n.Initialized, Expected: !n.HasNode, Leaving: n.Deleting,
		})
		for _, p := range n.Pods {
			x.add(p, i, volumes.Moved)
		}
	}
	x.FirstPending = len(x.Pods)
	for _, p := range c.Pending {
		x.add(p, -1, volumes.Waiting)
	}
	return x
}

func (x *Index) add(p *snapshot.Pod, node int, stage volumes.Stage) {
	place, _ := x.Volumes.Place(p.Namespace, ClaimsOf(p), stage)
	x.Pods, x.Residents = append(x.Pods, p), append(x.Residents, solver.Resident{
		Pod:     solver.Pod{Namespace: p.Namespace, Labels: p.Labels, Spec: p.Spec, Made: true, Created: p.Created, UID: string(p.UID)},
		Volumes: place, Node: node, Daemon: p.OwnerKind == "DaemonSet", Terminating: p.Terminating, Movable: p.Reschedulable(), Waiting: node < 0 && p.Unschedulable,
	})
}

// ClaimsOf returns a pod's claims.
func ClaimsOf(p *snapshot.Pod) (claims []volumes.Claim) {
	for _, name := range p.Claims {
		claims = append(claims, volumes.Claim{Name: name})
	}
	return claims
}

// hashKeys has the label by which each kind of workload tells its ReplicaSets apart.
var hashKeys = map[string]string{"Deployment": "pod-template-hash", "Rollout": "rollouts-pod-template-hash"}

// ownersOf gives a pod itself, its controller, and that one's.
func ownersOf(p *snapshot.Pod) []Owner {
	owners := []Owner{{"Pod", p.Namespace, p.Name}, {p.OwnerKind, p.Namespace, p.OwnerName}}
	dash := strings.LastIndex(p.OwnerName, "-")
	if dash < 0 {
		return owners
	}
	stem, suffix := p.OwnerName[:dash], p.OwnerName[dash+1:]
	if p.OwnerKind == "Job" && pods.IsWholeNumber(suffix) {
		return append(owners, Owner{"CronJob", p.Namespace, stem})
	}
	for kind, key := range hashKeys {
		if p.OwnerKind == "ReplicaSet" && p.Labels[key] == suffix {
			return append(owners, Owner{kind, p.Namespace, stem})
		}
	}
	return owners
}

func (x *Index) indexOwners() map[Owner][]int {
	found := map[Owner][]int{}
	for id, p := range x.Pods {
		for _, owner := range ownersOf(p) {
			if owner.Kind != "" {
				found[owner] = append(found[owner], id)
			}
		}
	}
	return found
}

// PodsOf returns the IDs of a workload's pods. Of those that its selector has, one counts unless it is known to be another's.
func (x *Index) PodsOf(owner Owner, selected []int32) []int {
	ids := slices.Clone(x.byOwner()[owner])
	for _, id := range selected {
		if p := x.Pods[id]; p.OwnerKind == "" || p.OwnerKind == "ReplicaSet" && hashKeys[owner.Kind] != "" && len(ownersOf(p)) == 2 {
			ids = append(ids, int(id))
		}
	}
	return ids
}
