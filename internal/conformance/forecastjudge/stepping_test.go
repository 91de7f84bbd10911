package forecastjudge

import (
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	karpv1 "sigs.k8s.io/karpenter/pkg/apis/v1"
	"sigs.k8s.io/karpenter/pkg/controllers/disruption"
	scheduler "sigs.k8s.io/karpenter/pkg/controllers/provisioning/scheduling"
	"sigs.k8s.io/karpenter/pkg/scheduling"
	podutils "sigs.k8s.io/karpenter/pkg/utils/pod"

	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/karpenter/forecast"
)

// rolled is what is judged of a pool's roll.
type rolled struct {
	Waves map[string]int // the nodes that go, by the time since the change
	Left  []string
}

// stepper plays the API server, the kubelets and EC2 around Karpenter's choice of the next node.
type stepper struct {
	*scene
	k        *controllers
	at       time.Time
	launched int
	pools    map[string]*rolled
}

func theirRolls(given *scene) map[string]*rolled {
	s := &stepper{scene: convert[scene](given), at: now, pools: map[string]*rolled{}}
	s.k = start(s.scene, now, true)
	for _, claim := range s.Claims {
		if claim.StatusConditions().Get(karpv1.ConditionTypeDrifted).IsTrue() {
			s.pools[claim.Labels[karpv1.NodePoolLabelKey]] = &rolled{Waves: map[string]int{}}
		}
	}
	// While no node goes, only the full hours bring a change: a budget's window, or the end of a pod's annotation.
	for last := now; s.drifted() != nil && s.at.Before(s.patience(last)); s.k.clock.SetTime(s.at) {
		if s.wave() {
			last, s.at = s.at, s.at.Add(forecast.DefaultDrain)
		} else {
			s.at = s.nextChange()
		}
	}
	for _, claim := range s.drifted() {
		pool := s.pools[claim.Labels[karpv1.NodePoolLabelKey]]
		pool.Left = append(pool.Left, claim.Name)
	}
	return s.pools
}

func (s *stepper) drifted() []*karpv1.NodeClaim {
	var claims []*karpv1.NodeClaim
	for _, claim := range s.Claims {
		if claim.StatusConditions().Get(karpv1.ConditionTypeDrifted).IsTrue() {
			claims = append(claims, claim)
		}
	}
	return claims
}

// annotationEnds returns when the pods' timed annotations end.
func (s *stepper) annotationEnds() []time.Time {
	var ends []time.Time
	for _, pod := range s.Pods {
		if period, err := time.ParseDuration(pod.Annotations[karpv1.DoNotDisruptAnnotationKey]); err == nil && pod.Status.StartTime != nil {
			ends = append(ends, pod.Status.StartTime.Add(period))
		}
	}
	return ends
}

// patience is a day after the last wave or annotation, which holds every window.
func (s *stepper) patience(last time.Time) time.Time {
	return slices.MaxFunc(append(s.annotationEnds(), last), time.Time.Compare).Add(25 * time.Hour)
}

func (s *stepper) nextChange() time.Time {
	times := slices.DeleteFunc(s.annotationEnds(), func(t time.Time) bool { return !t.After(s.at) })
	return slices.MinFunc(append(times, s.at.Truncate(6*time.Hour).Add(6*time.Hour)), time.Time.Compare)
}

// wave takes nodes one at a time, as many as the budgets allow now. It reports whether any went.
func (s *stepper) wave() (went bool) {
	for allowed := s.k.allowed(s.at); ; went = true {
		drift := disruption.NewDrift(s.k.client, s.k.cluster, s.k.provisioner, silence{}, s.k.clock)
		commands := must(drift.ComputeCommands(defaults, allowed, s.k.candidates()...))
		if len(commands) == 0 {
			return went
		}
		c := commands[0].Candidates[0]
		if c.Node.Status.Conditions[0].Status == corev1.ConditionTrue { // else the budget has counted it already
			allowed[c.NodePool.Name]--
		}
		s.pools[c.NodePool.Name].Waves[s.at.Sub(now).String()]++
		s.replace(c.Node, commands[0].Results)
	}
}

// replace removes a node. Its pods go where the simulation put them, and those that it left out to the provisioner.
func (s *stepper) replace(old *corev1.Node, results scheduler.Results) {
	s.Nodes = slices.DeleteFunc(s.Nodes, func(n *corev1.Node) bool { return n.Name == old.Name })
	s.Claims = slices.DeleteFunc(s.Claims, func(c *karpv1.NodeClaim) bool { return c.Name == old.Name })
	s.Pods = slices.DeleteFunc(s.Pods, func(p *corev1.Pod) bool { return p.Spec.NodeName == old.Name && !podutils.IsReschedulable(p) })
	s.bind(old, results)
	evicted := false
	for _, pod := range s.Pods {
		if pod.Spec.NodeName == old.Name {
			makePending(pod)
			evicted = true
		}
	}
	if s.k = start(s.scene, s.at, false); evicted {
		s.bind(old, must(s.k.provisioner.Schedule(defaults)))
		s.k = start(s.scene, s.at, false)
	}
}

// bind launches each new node as the cheapest type, and like the old one where it may, as fit does.
func (s *stepper) bind(old *corev1.Node, results scheduler.Results) {
	for _, node := range results.ExistingNodes {
		s.move(node.Pods, node.Name())
	}
	for _, claim := range results.NewNodeClaims {
		it := cheapest(claim.InstanceTypeOptions)
		open := scheduling.NewRequirements(it.Requirements.Values()...)
		open.Add(claim.Requirements.Values()...)
		choose := func(key string) string {
			if open.Get(key).Has(old.Labels[key]) {
				return old.Labels[key]
			}
			return slices.Min(open.Get(key).Values())
		}
		s.launched++
		name := fmt.Sprintf("z%03d", s.launched)
		pool := s.NewPools[slices.IndexFunc(s.NewPools, func(p *karpenter.NodePool) bool { return p.Name == claim.NodePoolName })]
		s.launch(name, pool, s.NewClass, it, choose(corev1.LabelTopologyZone), choose(karpv1.CapacityTypeLabelKey))
		s.move(claim.Pods, name)
	}
}

func (s *stepper) move(pods []*corev1.Pod, node string) {
	for _, moved := range pods {
		pod := s.Pods[slices.IndexFunc(s.Pods, func(p *corev1.Pod) bool { return p.Name == moved.Name })]
		pod.Spec.NodeName, pod.Status.Phase, pod.Status.StartTime = node, corev1.PodRunning, &metav1.Time{Time: s.at}
	}
}
