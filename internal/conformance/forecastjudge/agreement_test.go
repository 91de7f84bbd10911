package forecastjudge

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"

	"github.com/nodespec/nodespec/karpenter/forecast"
)

var (
	clusters = flag.Int("clusters", 100, "how many clusters to judge node by node")
	rolls    = flag.Int("rolls", 100, "how many rolls to judge")
	first    = flag.Int("first", 0, "the number of the first cluster")
	seed     = flag.Uint64("seed", 1, "the seed of the generator")
	show     = flag.Bool("show", false, "print the clusters on which the two differ")
)

func ourVerdicts(answer []forecast.Pool) verdicts {
	v := verdicts{}
	for _, pool := range answer {
		v[pool.Name] = fmt.Sprint("allowed ", pool.Allowed)
		for _, n := range pool.Nodes {
			v[n.Name] = fmt.Sprint(n.State, " ", n.Cause)
		}
	}
	return v
}

// judged holds Karpenter's verdicts on the first clusters, for the planted mistakes.
var judged = map[int]verdicts{}

const mistakesWithin = 300

func verdictsOn(number int) verdicts {
	if v := judged[number]; v != nil {
		return v
	}
	v := theirVerdicts(generate(*seed, number, false))
	if number < mistakesWithin {
		judged[number] = v
	}
	return v
}

func report(t *testing.T, number int, difference string, s *scene) {
	t.Helper()
	t.Errorf("cluster %d (-karpenter +forecast):\n%s", number, difference)
	if *show {
		t.Logf("%s", must(json.Marshal(s)))
	}
}

func TestNodesAgreeWithKarpenter(t *testing.T) {
	states, causes, drifted, failures := map[string]int{}, map[string]int{}, 0, 0
	for number := *first; number < *first+*clusters && failures < 20; number++ {
		s, theirs := generate(*seed, number, false), verdictsOn(number)
		if difference := cmp.Diff(theirs, ourVerdicts(s.ourAnswer(s.objects()))); difference != "" {
			failures++
			report(t, number, difference, s)
		}
		for _, claim := range s.Claims {
			state, cause, _ := strings.Cut(theirs[claim.Name], " ")
			if states[state]++; cause != "" {
				causes[cause]++
				drifted++
			}
		}
	}
	t.Logf("%d clusters, %d drifted nodes; states: %v; causes: %v", *clusters, drifted, states, causes)
	for _, state := range []string{"stays", "replaced", "blocked", "stuck"} {
		if *clusters >= 100 && states[state]*20 < drifted {
			t.Errorf("too few nodes are %s", state)
		}
	}
}

func ourRolls(answer []forecast.Pool) map[string]*rolled {
	pools := map[string]*rolled{}
	for _, pool := range answer {
		if pool.Roll == nil {
			continue
		}
		r := &rolled{Waves: map[string]int{}}
		for _, wave := range pool.Roll.Steps {
			r.Waves[wave.From.Sub(now).String()] = wave.Value
		}
		for _, n := range pool.Nodes {
			if n.Left != nil {
				r.Left = append(r.Left, n.Name)
			}
		}
		pools[pool.Name] = r
	}
	return pools
}

func TestRollsAgreeWithKarpenter(t *testing.T) {
	waves, late, failures := 0, 0, 0
	for number := *first; number < *first+*rolls && failures < 20; number++ {
		s := generate(*seed, number, true)
		answer := s.ourAnswer(s.objects())
		if difference := cmp.Diff(theirRolls(s), ourRolls(answer)); difference != "" {
			failures++
			report(t, number, difference, s)
		}
		for _, pool := range answer {
			if pool.Roll != nil {
				waves += pool.Roll.Waves
			}
			for _, n := range pool.Nodes {
				if n.State == forecast.StateReplaced && n.Left != nil {
					late++
				}
			}
		}
	}
	t.Logf("%d clusters, %d waves, %d nodes that could go first and are left", *rolls, waves, late)
	if *rolls >= 100 && late == 0 {
		t.Error("no roll starts well and stops later")
	}
}

// mistakes are ways in which forecast could be wrong. Each changes the scene that forecast alone is given.
var mistakes = map[string]func(*scene){
	"forgets PDBs":               func(s *scene) { s.PDBs = nil },
	"forgets the class's change": func(s *scene) { s.NewClass = s.Class },
	"forgets pods' annotations":  eachPod(func(p *corev1.Pod) { p.Annotations = nil }),
	"forgets when pods started":  eachPod(func(p *corev1.Pod) { p.Status.StartTime = nil }),
	"forgets tolerations":        eachPod(func(p *corev1.Pod) { p.Spec.Tolerations = nil }),
	"forgets node selectors":     eachPod(func(p *corev1.Pod) { p.Spec.NodeSelector = nil }),
	"forgets unready pods":       eachPod(func(p *corev1.Pod) { p.Status.Conditions = nil }),
	"forgets volumes":            eachPod(func(p *corev1.Pod) { p.Spec.Volumes = nil }),
	"forgets grace periods": func(s *scene) {
		for _, claim := range s.Claims {
			claim.Spec.TerminationGracePeriod = nil
		}
	},
	"forgets unready nodes": func(s *scene) {
		for _, node := range s.Nodes {
			node.Status.Conditions[0].Status = corev1.ConditionTrue
		}
	},
	"forgets limits": func(s *scene) {
		for _, pool := range s.NewPools {
			pool.Spec.Limits = nil
		}
	},
	"takes the old budgets": func(s *scene) {
		for i, pool := range s.NewPools {
			pool.Spec.Disruption = s.Pools[i].Spec.Disruption
		}
	},
}

func eachPod(change func(*corev1.Pod)) func(*scene) {
	return func(s *scene) {
		for _, pod := range s.Pods {
			change(pod)
		}
	}
}

func TestPlantedMistakesAreCaught(t *testing.T) {
	for name, plant := range mistakes {
		caught := false
		for number := 0; number < mistakesWithin && !caught; number++ {
			s := generate(*seed, number, false)
			plant(s)
			caught = !maps.Equal(verdictsOn(number), ourVerdicts(s.ourAnswer(s.objects())))
		}
		if !caught {
			t.Errorf("a forecast that %s passes", name)
		}
	}
}
