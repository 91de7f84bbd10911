package conformance

import (
	"errors"
	"fmt"
	"iter"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/karpenter"
)

// TestVerdicts holds our verdicts and defaults against the real system's.
func TestVerdicts(t *testing.T) {
	t.Parallel()
	t.Run("edges", func(t *testing.T) {
		t.Parallel()
		compareVerdicts(t, edgeRequests())
	})
	t.Run("random", func(t *testing.T) {
		t.Parallel()
		if valid := compareVerdicts(t, randomRequests(*cases)); valid < *cases/3 || valid > *cases*2/3 {
			t.Errorf("%d of %d requests are valid, want between a third and two thirds", valid, *cases)
		}
	})
}

func compareVerdicts(t *testing.T, requests iter.Seq[poolRequest]) (valid int) {
	s := upstreamServer()
	var all, updates, ratcheted, failures int
	for r := range requests {
		all++
		faults := s.judge(r)
		if r.stored != nil {
			updates++
		} else if pool, refused := s.create(r.pool); refused == nil && controllerRefuses(pool) != (len(faults) > 0) {
			t.Fatalf("the controller's checks, taken one by one, find %v, and taken together disagree\n%v", faults, r)
		}
		if len(faults) == 0 {
			valid++
			if r.stored != nil && len(s.judge(poolRequest{pool: r.pool})) > 0 {
				ratcheted++
			}
		}
		if why := disagreement(r, faults, s); why != "" {
			t.Errorf("%s\n%v\nthe real system's faults: %.300v", why, r, faults)
			if failures++; failures == 10 {
				t.FailNow()
			}
		}
	}
	t.Logf("%d requests, %d of them updates; %d valid, %d of those only by ratcheting", all, updates, valid, ratcheted)
	return valid
}

// disagreement says how our answer to a request differs from that of a server which found these faults, or "".
func disagreement(r poolRequest, faults []fault, s *server) string {
	pool, findings := ourAnswer(r)
	switch {
	case len(faults) == 0 && len(findings) > 0:
		return "we refuse: " + findings.Error()
	case len(faults) > 0 && len(findings) == 0:
		return "we accept"
	case len(faults) == 0:
		return defaultsDiff(pool, r.pool, s)
	}
	for _, f := range faults {
		// A document that did not decode was not validated.
		if pool != nil && !slices.ContainsFunc(findings, func(ours nodespec.Finding) bool { return near(ours.Path, f.path) }) {
			return "we miss the fault at " + f.path + ", and report only: " + findings.Error()
		}
	}
	return ""
}

func ourAnswer(r poolRequest) (*karpenter.NodePool, nodespec.Findings) {
	pool, err := nodespec.Decode[karpenter.NodePool](encode(r.pool))
	if findings, ok := errors.AsType[nodespec.Findings](err); ok {
		return nil, findings
	}
	if r.stored == nil {
		return pool, nodespec.NewFindings(pool.Validate())
	}
	return pool, nodespec.NewFindings(pool.ValidateUpdate(must(nodespec.Decode[karpenter.NodePool](encode(r.stored)))))
}

// near says whether one path lies inside the other. The two sides spell map keys differently, and in the metadata
// the server leaves out indexes.
func near(a, b string) bool {
	if strings.HasPrefix(a, "metadata") {
		return strings.HasPrefix(b, "metadata")
	}
	plain := func(path string) string {
		return strings.NewReplacer("[", ".", "]", "").Replace(strings.TrimPrefix(path, ".")) + "."
	}
	return strings.HasPrefix(plain(a), plain(b)) || strings.HasPrefix(plain(b), plain(a))
}

// defaultsDiff compares the two specs after defaulting, as JSON.
func defaultsDiff(pool *karpenter.NodePool, doc object, s *server) string {
	pool.Default()
	stored, _ := s.read(doc)
	want, got := respell(stored.Object), respell(parse[object](encode(pool)))
	if reflect.DeepEqual(want, got) {
		return ""
	}
	return "the defaults differ (-real +ours):\n" + cmp.Diff(want, got)
}

// respell returns a pool's spec, with one spelling of the few things that our types write in their own way.
func respell(pool object) any {
	for name, amount := range getObject(pool, limits) {
		getObject(pool, limits)[name] = fmt.Sprint(amount)
	}
	for _, taint := range slices.Concat(getList(pool, taints), getList(pool, startupTaints)) {
		if added := get(taint, "timeAdded"); added != nil {
			set(taint.(object), "timeAdded", parse[metav1.Time](encode(added)))
		}
	}
	if metadata := getObject(pool, "spec.template.metadata"); metadata != nil && len(metadata) == 0 {
		set(pool, "spec.template.metadata", absent{})
	}
	return pool["spec"]
}
