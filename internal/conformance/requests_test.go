package conformance

import (
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"
)

// A request creates an object, or updates a stored one.
type request struct{ doc, stored object }

func (r request) String() string {
	if r.stored == nil {
		return fmt.Sprintf("create %.3000s", encode(r.doc))
	}
	return fmt.Sprintf("update %.3000s\n    to %.3000s", encode(r.stored), encode(r.doc))
}

// edgeRequests tries every edge alone: in a new object, as a change, and in a stored object, where ratcheting depends
// on whether the change is near it.
func (s *server) edgeRequests() iter.Seq[request] {
	return func(yield func(request) bool) {
		for i, e := range s.edges {
			g := newGenerator(-1 - i)
			valid := s.valid(g)
			set(valid, "spec.replicas", absent{}) // a static pool would hide some edges
			edged := clone(valid)
			e.apply(g, edged)
			requests := []request{{doc: edged}, {edged, valid}}
			if s.storable(edged) {
				far, near := clone(edged), clone(edged)
				set(far, "metadata.labels", object{"touched": "yes"})
				s.touch(g, near, e.path)
				requests = append(requests, request{far, edged}, request{near, edged}, request{valid, edged})
			}
			for _, r := range requests {
				if s.isCovered(r) && !yield(r) {
					return
				}
			}
		}
	}
}

// randomRequests mixes edges, typing errors and valid changes. Half are updates, some of an invalid stored object.
func (s *server) randomRequests(n int) iter.Seq[request] {
	return func(yield func(request) bool) {
		for i := range n {
			g := newGenerator(i)
			r := s.request(g)
			for !s.isCovered(r) {
				r = s.request(g)
			}
			if !yield(r) {
				return
			}
		}
	}
}

func (s *server) isCovered(r request) bool {
	return s.covers == nil || s.covers(r.doc) && (r.stored == nil || s.covers(r.stored))
}

func (s *server) request(g generator) request {
	r := request{doc: s.valid(g)}
	faults := pick(g, 0, 1, 1, 1, 2, 3)
	if g.oneIn(2) {
		r.stored = clone(r.doc)
		if path := s.strain(g, r.doc); g.oneIn(3) || !s.storable(r.doc) {
			r.doc = clone(r.stored)
		} else {
			r.stored, faults = clone(r.doc), faults/2
			if g.oneIn(2) {
				s.touch(g, r.doc, path)
			}
		}
		s.revise(g, r.doc)
	}
	for range faults {
		s.strain(g, r.doc)
	}
	if r.stored != nil {
		// We never refuse an update that changes nothing. The server may, to no effect.
		put(r.doc, "metadata.labels", "touched", "yes")
	}
	return r
}

// strain applies an edge or a typing error, and says where.
func (s *server) strain(g generator, doc object) (path string) {
	if g.oneIn(4) {
		g.mistype(doc)
		return pick(g, s.parts...).path
	}
	e := pick(g, s.edges...)
	e.apply(g, doc)
	return e.path
}

var cameWithRules = regexp.MustCompile(`"[GL]te"|windows2025`)

// storable says whether an object, valid or not, can play the stored one. A laxer CRD may have let in any value, but
// no server lets in bad metadata, or keeps a field that it does not know. And our types must be able to say it: most
// of their strings have no "" beside "not said".
func (s *server) storable(doc object) bool {
	if !s.decodes(doc) || get(doc, "metadata.name") == nil || !s.canBeStored(doc) {
		return false
	}
	// Release 1.8 has no rule on how these are used, and 1.9 brought them with their rules. So none has let in a misuse.
	if !isAtLeast(9) && cameWithRules.Match(encode(doc)) {
		return false
	}
	_, faults := s.create(doc)
	return !slices.ContainsFunc(faults, func(f fault) bool {
		return f.kind == unreadable || !strings.HasPrefix(strings.TrimPrefix(f.path, "."), "spec")
	})
}
