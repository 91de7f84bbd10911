package fit

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/scheduling/fit/internal/inventory"
	"github.com/nodespec/nodespec/scheduling/fit/internal/machines/karpenternodes"
	"github.com/nodespec/nodespec/scheduling/fit/internal/supply"
)

// spareNodes takes the roll out of each change of a requirement that all the nodes of the old pool meet.
func spareNodes(pass *nodespec.DiffPass, catalog func() *Catalog) {
	for _, d := range pass.Differences {
		old, updated := nodespec.ValueOf[karpenter.NodePool](d.Old), nodespec.ValueOf[karpenter.NodePool](d.New)
		if old != nil && updated != nil && nodespec.MaxImpact(d.Changes) >= nodespec.ImpactRoll && d.Old.Knows("spec.template") && d.New.Knows("spec.template") {
			karpenternodes.Spare(d.Changes, old, updated, catalog().indexed())
		}
	}
}

// fate is what becomes of a workload in one cluster.
type fate struct {
	answer *Answer
	err    error
}

func (f fate) fits() bool { return f.err == nil && f.answer.Fits() }

// side is one version of a set. It places a cluster when it is first asked about.
type side struct {
	setAsker
	fates map[*inventory.Cluster]map[*inventory.Workload]fate
}

func newSide(set *nodespec.Set, catalog *Catalog, measured *supply.Memo) *side {
	return &side{setAsker{SetConfig{Catalog: catalog}, inventory.Take(set, nil, validateObject), measured, false}, map[*inventory.Cluster]map[*inventory.Workload]fate{}}
}

func (s *side) fateOf(w *inventory.Workload, c *inventory.Cluster) fate {
	if w.Err != nil {
		return fate{err: w.Err}
	}
	if s.fates[c] == nil {
		s.fates[c] = map[*inventory.Workload]fate{}
		workloads := c.WorkloadsWhere(func(*inventory.Workload) bool { return true })
		p, err := s.place(c, workloads)
		for i, each := range workloads {
			if s.fates[c][each] = (fate{err: err}); err == nil {
				s.fates[c][each] = fate{answer: &p.Answers[i]}
			}
		}
	}
	return s.fates[c][w]
}

// diffWorkloads warns of each workload that fitted in the old set and does not in the new one.
func diffWorkloads(pass *nodespec.DiffPass, catalog func() *Catalog) {
	paired := slices.DeleteFunc(slices.Clone(pass.Differences), func(d *nodespec.Difference) bool { return d.Old == nil || !inventory.IsWorkload(d.New) })
	if len(paired) == 0 || !slices.ContainsFunc(pass.Old.Objects(), inventory.IsPool) || catalog().Len() == 0 {
		return
	}
	measured := new(supply.Memo)
	now := newSide(pass.New, catalog(), measured)
	before := sync.OnceValue(func() *side { return newSide(pass.Old, catalog(), measured) }) // most changes leave nothing pending
	pairs := sync.OnceValue(func() inventory.Pairs { return inventory.Pair(before().Inventory, now.Inventory, pass.Differences) })
	said := map[string]bool{}
	for _, d := range paired {
		w := now.Workload(d.New)
		for i := 0; w != nil && i < len(w.Clusters); i++ {
			c := w.Clusters[i]
			is := now.fateOf(w, c)
			if is.fits() {
				continue
			}
			old := before().Workload(d.Old)
			earlier := pairs().Earlier(w, c, old)
			if earlier == nil {
				continue
			}
			if now.Err != nil && before().Err == nil { // what the change has broken may be its pool
				is = fate{err: now.Err}
			}
			switch was := before().fateOf(old, earlier); {
			case was.err == nil && is.err == nil && was.fits() && was.answer.Pods > 0:
				warnOfPending(pass, d, is.answer, w.Among(c))
			case was.fits() && is.err != nil:
				warnOfFault(pass, d, is.err, said)
			case was.err != nil && is.err == nil:
				warnOfFault(pass, d, was.err, said)
			}
		}
	}
}

// warnOfFault tells of each fault once, since one of the pools is that of many workloads.
func warnOfFault(pass *nodespec.DiffPass, d *nodespec.Difference, err error, said map[string]bool) {
	if why, _, _ := strings.Cut(err.Error(), "\n"); !said[why] {
		said[why] = true
		pass.Warn(d, nodespec.Finding{Code: code.NotCompared, Message: "whether it still fits cannot be told, nor of any other workload that this touches: " + why})
	}
}

// warnOfPending takes the name of the cluster if the workload goes to several.
func warnOfPending(pass *nodespec.DiffPass, d *nodespec.Difference, a *Answer, cluster string) {
	var message strings.Builder
	if cluster != "" {
		fmt.Fprintf(&message, "on the pools of %s, ", cluster)
	}
	if a.Pods == 1 {
		message.WriteString("it fitted before; now its pod would stay pending")
	} else {
		fmt.Fprintf(&message, "it fitted before; now %d of its %d pods would stay pending", a.Pending, a.Pods)
	}
	const most = 5
	for _, r := range a.Likeliest()[:min(len(a.Reasons), most)] {
		fmt.Fprintf(&message, ". Pool %q: %s", r.Pool, r.Message)
	}
	if len(a.Reasons) > most {
		fmt.Fprintf(&message, ". The other %d pools take none either", len(a.Reasons)-most)
	}
	pass.Warn(d, nodespec.Finding{Code: code.NoLongerFits, Message: message.String()})
	for _, w := range a.Warnings {
		pass.Warn(d, w.Finding())
	}
}
