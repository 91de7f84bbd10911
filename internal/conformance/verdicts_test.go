package conformance

import (
	"iter"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nodespec/nodespec"
)

// TestVerdicts holds our verdicts and defaults against the real system's.
func TestVerdicts(t *testing.T) {
	eachKind(t, func(t *testing.T, s *server) {
		t.Run("edges", func(t *testing.T) {
			t.Parallel()
			compareVerdicts(t, s, slices.Values(s.edgeTrials()))
		})
		t.Run("random", func(t *testing.T) {
			t.Parallel()
			if valid := compareVerdicts(t, s, s.try(s.randomRequests(*cases))); valid < *cases/3 || valid > *cases*2/3 {
				t.Errorf("%d of %d requests are valid, want between a third and two thirds", valid, *cases)
			}
		})
	})
}

// A trial is a request, the real system's reasons to refuse it, and how our answer differs, or "".
type trial struct {
	request
	faults       []fault
	disagreement string
}

func (s *server) try(requests iter.Seq[request]) iter.Seq[trial] {
	return func(yield func(trial) bool) {
		for r := range requests {
			if faults := s.judge(r); !yield(trial{r, faults, disagreement(r, faults, s)}) {
				return
			}
		}
	}
}

func compareVerdicts(t *testing.T, s *server, trials iter.Seq[trial]) (valid int) {
	var all, updates, ratcheted, failures int
	for tried := range trials {
		all++
		r, faults := tried.request, tried.faults
		if r.stored != nil {
			updates++
		} else if stored, refused := s.create(r.doc); refused == nil && s.controllerRefuses(stored) != (len(faults) > 0) {
			t.Fatalf("the controller's checks, taken one by one, find %v, and taken together disagree\n%v", faults, r)
		}
		if len(faults) == 0 {
			valid++
			if r.stored != nil && len(s.judge(request{doc: r.doc})) > 0 {
				ratcheted++
			}
		}
		if why := tried.disagreement; why != "" {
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
func disagreement(r request, faults []fault, s *server) string {
	defaulted, findings := s.answer(r)
	switch {
	case defaulted == nil && len(findings) == 0: // all that keeps it from decoding is beyond this judge
		return ""
	case len(faults) == 0 && len(findings) > 0:
		return "we refuse: " + findings.Error()
	case len(faults) > 0 && len(findings) == 0:
		return "we accept"
	case len(faults) == 0:
		return defaultsDiff(defaulted, r.doc, s)
	}
	for _, f := range faults {
		// A document that did not decode was not validated.
		if defaulted != nil && !slices.ContainsFunc(findings, func(ours nodespec.Finding) bool { return near(ours.Path, f.path) }) {
			return "we miss the fault at " + f.path + ", and report only: " + findings.Error()
		}
	}
	return ""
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
func defaultsDiff(ours, doc object, s *server) string {
	stored, _ := s.read(doc)
	want, got := s.respell(stored.Object), s.respell(ours)
	if reflect.DeepEqual(want, got) {
		return ""
	}
	return "the defaults differ (-real +ours):\n" + cmp.Diff(want, got)
}
