package solver

import (
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/scheduling/fit/internal/amount"
	"github.com/nodespec/nodespec/scheduling/fit/internal/pods"
	"github.com/nodespec/nodespec/scheduling/fit/internal/supply"
)

// Running is the nodes and pods that a cluster has.
type Running struct {
	// Nodes are tried in this order, but those that are starting last.
	Nodes     []Node
	Residents []Resident
	// Namespaces has the labels of those that are known.
	Namespaces map[string]map[string]string
}

// Node is a node that runs, or that has been launched.
type Node struct {
	Name, Pool            string
	Labels                map[string]string
	Taints                []corev1.Taint
	Capacity, Allocatable corev1.ResourceList
	Starting              bool
	Expected              bool // it is launched, and Kubernetes does not have it yet
	Leaving               bool // it takes no pod, and does not count against limits
}

// Resident is a pod that the cluster has.
type Resident struct {
	Pod
	Volumes     *pods.Volumes // or nil
	Node        int           // its place among the nodes, or -1
	Daemon      bool          // it is a DaemonSet's
	Terminating bool          // it takes room, but the rules among pods pass over it
	Movable     bool          // it needs a place when its node goes
	Waiting     bool          // it has no node, and one is being sought
}

const nowhere = -1

// running is Running with its indexes. A resident's ID is its place.
type running struct {
	Running
	hosts   []host
	leaving []int
	where   []int32 // by ID: the host
	demands map[*corev1.PodSpec]*demand
	// marked has the Fleet's Marks that some node with no known pool has.
	marked map[string]*supply.Supply

	byAnchor func() map[anchor][]int32
	guards   directory[*term]   // the required anti-affinities of residents
	owners   map[string][]int32 // of those, by the term's ID
}

// demand is what a pod takes of a node.
type demand struct {
	needs pods.Needs
	ports []pods.HostPort
}

func demandOf(spec *corev1.PodSpec) demand { return demand{pods.NeedsOf(spec), pods.HostPortsOf(spec)} }

func newRunning(fleet *supply.Fleet, now Running) *running {
	r := &running{Running: now}
	if len(now.Nodes)+len(now.Residents) == 0 {
		return r
	}
	r.hosts, r.where = make([]host, len(now.Nodes)), make([]int32, len(now.Residents))
	r.demands, r.owners, r.byAnchor = map[*corev1.PodSpec]*demand{}, map[string][]int32{}, sync.OnceValue(r.indexResidents)
	pools, marks := map[string]*supply.Supply{}, fleet.Marks()
	for _, pool := range fleet.Pools {
		pools[pool.Name] = pool
	}
	for i := range now.Nodes {
		n, h := &now.Nodes[i], &r.hosts[i]
		*h = host{Node: n, pool: pools[n.Pool], closed: n.Leaving}
		h.free, h.extra = amount.Read(n.Allocatable)
		for key, sharer := range marks {
			if _, has := n.Labels[key]; has && h.pool == nil {
				h.sharer = sharer
				setIn(&r.marked, key, sharer)
			}
		}
		if n.Leaving {
			r.leaving = append(r.leaving, i)
		}
	}
	ofDaemons := make([]amount.List, len(now.Nodes))
	for id := range now.Residents {
		p := &now.Residents[id]
		if r.demands[p.Spec] == nil {
			r.demands[p.Spec] = new(demandOf(p.Spec))
		}
		r.where[id] = int32(p.Node)
		r.fileGuards(int32(id))
		if p.Node == nowhere {
			continue
		}
		h := &r.hosts[p.Node]
		h.take(r.demands[p.Spec], 1)
		if h.residents = append(h.residents, int32(id)); p.Daemon {
			ofDaemons[p.Node].Add(&r.demands[p.Spec].needs.Amounts, 1)
		}
	}
	for i := range r.hosts {
		h := &r.hosts[i]
		h.keepRoom(fleet.Daemons, &ofDaemons[i])
		h.residents, h.ports = slices.Clip(h.residents), slices.Clip(h.ports) // states append to them
	}
	return r
}

// keepRoom takes off what the daemons that should run on the host will ask, beyond what those that do run ask.
func (h *host) keepRoom(daemons []*pods.Daemon, running *amount.List) {
	var expected amount.List
	for _, d := range daemons {
		if pods.Untolerated(h.Taints, d.Tolerations, true) == nil && slices.ContainsFunc(d.Terms, h.meets) {
			expected.Add(&d.Needs.Amounts, 1)
		}
	}
	for res := range expected {
		expected[res] = max(expected[res]-running[res], 0)
	}
	h.free.Take(&expected)
	h.overdrawn = h.free.Overdrawn()
}

func (r *running) fileGuards(id int32) {
	p := &r.Residents[id]
	anti := rules.OrEmpty(rules.OrEmpty(p.Spec.Affinity).PodAntiAffinity).RequiredDuringSchedulingIgnoredDuringExecution
	for i := range anti {
		t := affinityTerm(&p.Pod, &anti[i], pods.Apart).inverse(&p.Pod)
		owners, filed := r.owners[t.id]
		if !filed {
			r.guards.file(t.selection, t)
		}
		if len(owners) == 0 || owners[len(owners)-1] != id {
			r.owners[t.id] = append(owners, id)
		}
	}
}

func (r *running) indexResidents() map[anchor][]int32 {
	found := map[anchor][]int32{}
	for id := range r.Residents {
		for a := range anchorsOf(&r.Residents[id].Pod) {
			found[a] = append(found[a], int32(id))
		}
	}
	return found
}

// selectedBy returns the IDs of the residents that a selection has.
func (r *running) selectedBy(s *selection) (ids []int32) {
	if len(r.Residents) == 0 {
		return nil
	}
	add := func(id int32) {
		if s.has(&r.Residents[id].Pod, r.Namespaces) {
			ids = append(ids, id)
		}
	}
	anchors := leastUsed(s, r.byAnchor())
	for _, a := range anchors {
		for _, id := range r.byAnchor()[a] {
			add(id)
		}
	}
	for id := 0; anchors == nil && id < len(r.Residents); id++ {
		add(int32(id))
	}
	return ids
}

// Selected returns the IDs of the residents that a workload's selector has. An empty one has none.
func (c *Cluster) Selected(namespace string, selector *metav1.LabelSelector) []int32 {
	s := &selection{labels: parsed(selector), namespaces: []string{namespace}}
	if s.labels.Empty() || selector == nil {
		return nil
	}
	return c.running.selectedBy(s)
}
