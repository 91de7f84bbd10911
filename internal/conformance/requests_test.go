package conformance

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/karpenter"
)

// A poolRequest creates a pool, or updates a stored one.
type poolRequest struct{ pool, stored object }

func (r poolRequest) String() string {
	if r.stored == nil {
		return fmt.Sprintf("create %.3000s", encode(r.pool))
	}
	return fmt.Sprintf("update %.3000s\n    to %.3000s", encode(r.stored), encode(r.pool))
}

// edgeRequests tries every edge alone: in a new pool, as a change, and in a stored pool, where ratcheting depends on
// whether the change is near it.
func edgeRequests() iter.Seq[poolRequest] {
	return func(yield func(poolRequest) bool) {
		for i, e := range edges {
			g := newGenerator(-1 - i)
			valid := g.pool()
			set(valid, "spec.replicas", absent{})
			edged := clone(valid)
			e.apply(g, edged)
			requests := []poolRequest{{pool: edged}, {edged, valid}}
			if storable(edged) {
				far, near := clone(edged), clone(edged)
				set(far, "metadata.labels", object{"touched": "yes"})
				g.touch(near, e.path)
				requests = append(requests, poolRequest{far, edged}, poolRequest{near, edged}, poolRequest{valid, edged})
			}
			for _, r := range requests {
				if !yield(r) {
					return
				}
			}
		}
	}
}

// touch makes a valid change in the list or map at a path, or else beside it.
func (g generator) touch(pool object, path string) {
	switch path {
	case requirements:
		g.insert(pool, path, g.requirement())
	case taints, startupTaints:
		g.insert(pool, path, object{"key": "touched", "effect": "NoExecute"})
	case budgets:
		g.insert(pool, path, object{"nodes": "7"})
	case templateLabels, limits:
		put(pool, path, "nodes", "7")
	case "spec.disruption", consolidateAfter:
		set(pool, consolidationPolicy, "Balanced")
	default:
		set(pool, nodeClassRef+".name", "touched")
	}
}

// randomRequests mixes edges, typing errors and valid changes. Half are updates, some of an invalid stored pool.
func randomRequests(n int) iter.Seq[poolRequest] {
	return func(yield func(poolRequest) bool) {
		for i := range n {
			if !yield(newGenerator(i).request()) {
				return
			}
		}
	}
}

func (g generator) request() poolRequest {
	r := poolRequest{pool: g.pool()}
	faults := pick(g, 0, 1, 1, 1, 2, 3)
	if g.oneIn(2) {
		r.stored = clone(r.pool)
		if path := g.strain(r.pool); g.oneIn(3) || !storable(r.pool) {
			r.pool = clone(r.stored)
		} else {
			r.stored, faults = clone(r.pool), faults/2
			if g.oneIn(2) {
				g.touch(r.pool, path)
			}
		}
		g.revise(r.pool)
	}
	for range faults {
		g.strain(r.pool)
	}
	if r.stored != nil {
		// We never refuse an update that changes nothing. The server may, to no effect.
		put(r.pool, "metadata.labels", "touched", "yes")
	}
	return r
}

// strain applies an edge or a typing error, and says where.
func (g generator) strain(pool object) (path string) {
	if g.oneIn(4) {
		g.mistype(pool)
		return pick(g, parts...).path
	}
	e := pick(g, edges...)
	e.apply(g, pool)
	return e.path
}

// storable says whether a pool, valid or not, can play the stored one. A laxer CRD may have let in any value, but
// no server lets in bad metadata, and no CRD has done without the node class. And our types must be able to say it:
// they have no "" beside "not said".
func storable(pool object) bool {
	if _, err := nodespec.Decode[karpenter.NodePool](encode(pool)); err != nil {
		return false
	}
	_, faults := upstreamServer().create(pool)
	inMetadata := func(f fault) bool { return !strings.HasPrefix(strings.TrimPrefix(f.path, "."), "spec") }
	missing := func(path string) bool { return get(pool, path) == nil }
	return !slices.ContainsFunc(faults, inMetadata) &&
		!slices.ContainsFunc([]string{"metadata.name", nodeClassRef + ".group", nodeClassRef + ".kind"}, missing)
}
