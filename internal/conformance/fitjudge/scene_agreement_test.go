package fitjudge

import (
	"encoding/json"
	"flag"
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var scenes = flag.Int("scenes", 300, "how many running clusters to generate")

func TestTogetherAgreesWithKarpenter(t *testing.T) {
	verdicts := map[string]int{}
	for number := *first; number < *first+*scenes; number++ {
		s := generateScene(*seed, number)
		ours := ourPlacement(s)
		c := s.controller()
		verdict := "differs"
		var theirs placement
		least := int64(1000)
		for run := 0; run < 100; run++ {
			theirs, _ = c.round()
			least = min(least, sum(theirs.Pending))
			if reflect.DeepEqual(theirs, ours) {
				verdict = "exact"
				if run > 0 {
					verdict = "tie"
				}
				break
			}
			a, b := theirs, ours
			a.Shares, b.Shares = nil, nil
			if reflect.DeepEqual(a, b) {
				verdict = "coarse"
			}
		}
		if verdict == "differs" && sum(ours.Pending) < least {
			verdict = "later, other"
			for range 30 {
				if end := s.controller().pendingInTheEnd(); end <= sum(ours.Pending) {
					verdict = "later"
					break
				}
			}
		}
		if p := sum(ours.Pending); p > 0 && s.controller().pendingInTheEnd() < p && s.controller().pendingInTheEnd() < p && s.controller().pendingInTheEnd() < p {
			verdict = "more"
		}
		verdicts[verdict]++
		if verdict == "more" || verdict == "differs" || verdict == "coarse" || verdict == "later, other" {
			t.Log(number, verdict, sum(theirs.NewNodes))
			if *scenes == 1 {
				for _, a := range must(s.cluster().FitTogether(s.workloads()...)).Answers {
t.Log("\n+", a.Name, a.Pending, a.OnRunning, a.Reasons)
}
t.Errorf("%s\nSCENE %s", cmp.Diff(theirs, ours), must(json.Marshal(s)))
			}
		}
	}
	t.Log(verdicts)
}
