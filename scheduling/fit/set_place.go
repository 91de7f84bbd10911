package fit

import (
	"errors"
	"fmt"
	"slices"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/scheduling"
	"github.com/nodespec/nodespec/scheduling/fit/internal/inventory"
	"github.com/nodespec/nodespec/scheduling/fit/internal/machines/karpenternodes"
	"github.com/nodespec/nodespec/scheduling/fit/internal/solver"
	"github.com/nodespec/nodespec/scheduling/fit/internal/supply"
	"github.com/nodespec/nodespec/scheduling/fit/internal/words"
)

// setAsker puts the clusters of one set to the solver.
type setAsker struct {
	SetConfig
	*inventory.Inventory
	measured *supply.Memo
	// triesMaxima says whether to ask again with the autoscalers at their maximum.
	triesMaxima bool
}

// place returns an answer for each of some valid workloads of a cluster.
func (a *setAsker) place(c *inventory.Cluster, read []*inventory.Workload) (Placement, error) {
	cluster, err := a.build(c)
	if err != nil {
		return Placement{}, err
	}
	p, err := a.ask(cluster, a.workloadsOf(c, read, false))
	if err == nil && a.triesMaxima && len(c.Scalers) > 0 {
		var atMost Placement
		if atMost, err = a.ask(cluster, a.workloadsOf(c, read, true)); err == nil {
			warnOfMaxima(c, read, &p, &atMost)
		}
	}
	if err != nil {
		return Placement{}, err
	}
	if !a.Alone {
		warnOfNamesakes(read, &p)
	}
	hide(&p, &c.Veil, read)
	for i, w := range read {
		p.Answers[i].Warnings = append(append(slices.Clip(p.Answers[i].Warnings), w.Warnings...), c.Warnings...)
	}
	for i := range p.Waiting {
		p.Waiting[i].Warnings = append(slices.Clip(p.Waiting[i].Warnings), c.Warnings...)
	}
	return p, nil
}

func (a *setAsker) build(c *inventory.Cluster) (*Cluster, error) {
	if c.Err != nil {
		return nil, c.Err
	}
	config := Config{Catalog: a.Catalog, Zones: a.Zones, DaemonSets: c.DaemonSets, Running: c.Running}
	for _, read := range c.NodePools {
		pool := karpenterPool(read.Pool, read.Class)
		if i := slices.IndexFunc(pool.Warnings, func(w nodespec.Warning) bool { return w.Code == code.NodeClassAssumed }); i >= 0 && read.Namesakes > 1 {
			pool.Warnings[i] = words.OfPool(pool.Name, code.NodeClassAssumed, fmt.Sprintf(
				"%d EC2NodeClasses are named %q, so %s", read.Namesakes, read.Pool.Spec.Template.Spec.NodeClassRef.Name, karpenternodes.AssumedClass))
		}
		config.Pools = append(config.Pools, pool)
	}
	var errs []error
	for _, family := range c.Ocean {
		for i, pool := range OceanPools(family.Model, family.Specs...) {
			if doubts, own, err := c.TakeOcean(family, i, pool.Name); own {
				for _, doubt := range doubts {
					pool.warn(code.NotKnown, "%s", doubt)
				}
				config.Pools, errs = append(config.Pools, pool), append(errs, err)
			}
		}
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	return newCluster(config, a.measured)
}

func (a *setAsker) workloadsOf(c *inventory.Cluster, read []*inventory.Workload, atMaximum bool) []Workload {
	workloads, members := make([]Workload, len(read)), map[*scheduling.GroupSpec]int64{}
	for i, from := range read {
		w := &workloads[i]
		*w, _ = WorkloadOf(from.Value)
		w.Kind, w.Pods = from.Object.KubernetesKind, c.PodsOf(from, w.Pods, atMaximum)
		if name := rules.OrEmpty(w.Spec.SchedulingGroup).PodGroupName; name != nil {
			w.Group = a.Group(from, *name)
			members[w.Group] += w.Pods
		}
	}
	for i := range workloads {
		if w := &workloads[i]; w.Group != nil {
			w.GroupPeers = members[w.Group] - w.Pods
		}
	}
	return workloads
}

func (a *setAsker) ask(c *Cluster, workloads []Workload) (Placement, error) {
	if !a.Alone {
		return c.FitTogether(workloads...)
	}
	asked, answers := make([]solver.Workload, len(workloads)), make([]Answer, len(workloads))
	for i := range workloads {
		one, started := c.ask(workloads[i : i+1])
		asked[i], answers[i] = one[0], started[0]
	}
	for id := c.running.FirstPending; id < len(c.running.Pods); id++ {
		one, started := c.askWaiting(id)
		asked, answers = append(asked, one), append(answers, started)
	}
	empty := c.solver.Empty()
	for i := range answers {
		newAnswerer().complete(&answers[i], &empty.Place(asked[i:i+1], nil).Answers[0], c.warnings)
	}
	return Placement{Answers: answers[:len(workloads)], Waiting: answers[len(workloads):]}, nil
}

// warnOfNamesakes tells of a workload that is there twice. The two may be meant for two namespaces, or for two clusters.
func warnOfNamesakes(read []*inventory.Workload, p *Placement) {
	first := map[[3]string]*nodespec.Object{}
	for i, w := range read {
		a := &p.Answers[i]
		name := [3]string{a.Kind, a.Namespace, a.Name}
		if other := first[name]; other == nil {
			first[name] = w.Object
		} else if w.Object.Name != "" {
			a.Warnings = append(slices.Clip(a.Warnings), nodespec.Warning{Code: code.NotModelled, Message: fmt.Sprintf(
				"the %s at %s:%d has this name too, and the pods of both are placed; if a cluster gets only one, leave the other out", a.Kind, other.File, other.Line)})
		}
	}
}

// warnOfMaxima tells each autoscaled workload that has more pods pending at its maximum, or
// if none has, each whose further pods take the room of others.
func warnOfMaxima(c *inventory.Cluster, read []*inventory.Workload, now, atMost *Placement) {
	more := pendingIn(atMost) - pendingIn(now)
	grows := func(i int) bool { return atMost.Answers[i].Pods > now.Answers[i].Pods }
	suffers := func(i int) bool { return grows(i) && atMost.Answers[i].Pending > now.Answers[i].Pending }
	for i := range read {
		if suffers(i) {
			more = 0
		}
	}
	for i, w := range read {
		most, scaler := &atMost.Answers[i], c.Scalers[w]
		var outcome string
		switch {
		case suffers(i):
			outcome = fmt.Sprintf("%d would stay pending", most.Pending)
			for _, r := range most.Likeliest()[:min(len(most.Reasons), 1)] {
				outcome += fmt.Sprintf("; pool %q: %s", r.Pool, r.Message)
			}
		case grows(i) && more > 0:
			outcome = fmt.Sprintf("they take the room of %d pods of other workloads", more)
		default:
			continue
		}
		now.Answers[i].Warnings = append(slices.Clip(now.Answers[i].Warnings), nodespec.Warning{Code: code.MaxReplicas, Message: fmt.Sprintf(
			"the %s of %s %q is %d pods; with all autoscalers at their maximum, %s", scaler.MostField(), scaler.Kind, scaler.Object.Title(), most.Pods, outcome)})
	}
}

func pendingIn(p *Placement) (pods int64) {
	for _, a := range slices.Concat(p.Answers, p.Waiting) {
		pods += a.Pending
	}
	return pods
}
