package solver

import (
	"fmt"
	"slices"

	"github.com/nodespec/nodespec/scheduling/fit/internal/amount"
	"github.com/nodespec/nodespec/scheduling/fit/internal/index"
)

// launched is what a host that a rehearsal has launched is made from.
type launched struct {
	shape   *shape
	machine int   // its type
	like    *host // the node that it stands in for, or nil
}

// launch adds a host of the cheapest of some types, and returns its place. Like is that of a host, or nowhere.
func (s *state) launch(as *shape, types index.Set, like int) int {
	pool, at := as.pool, len(s.hosts)
	l := &launched{shape: as}
	if l.machine, _ = pool.Catalog.Cheapest(types); like != nowhere {
		l.like = new(s.hosts[like])
	}
	s.hosts = append(s.hosts, host{
		Node: &Node{Name: fmt.Sprintf("%s (new node %d)", pool.Name, at-len(s.running.hosts)+1), Pool: pool.Name, Taints: pool.Taints},
		pool: pool, launched: l, free: pool.Left[l.machine], ports: pool.DaemonPorts(l.machine),
	})
	if h := &s.hosts[at]; pool.System.Sizeless && l.like != nil && l.like.Allocatable != nil { // else one node would hold all pods
		h.free, h.extra = amount.Read(l.like.Allocatable)
		h.keepRoom(s.fleet.Daemons, new(amount.List))
	}
	s.refresh(at)
	s.charge(at, 1)
	return at
}

// label picks, where several values are allowed, that of the node that it stands in for, and else the first.
func (l *launched) label(key string) (string, bool) {
	pool := l.shape.pool
	allowed, _ := l.shape.allowed(key)
	system, known := pool.Label(key)
	values := system.Values
	switch {
	case system.Trait != nil:
		values = system.Trait.Of(&pool.Catalog.Types[l.machine])
	case !allowed.Open() && (!known || system.AnyValue || system.NotModelled != ""):
		values = allowed.Listed()
	}
	if l.like != nil {
		open := values == nil && (system.AnyValue || !known && !allowed.Absent)
		if value, has := l.like.label(key); has && allowed.Has(value) && (open || slices.Contains(values, value)) {
			return value, true
		}
	}
	if i := slices.IndexFunc(values, allowed.Has); i >= 0 {
		return values[i], true
	}
	return "", false
}
