package forecast

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/scheduling/fit"
	"github.com/nodespec/nodespec/scheduling/fit/snapshot"
)

// DefaultDrain is the [Question.Drain] of a question that gives none.
const DefaultDrain = 10 * time.Minute

const longestDrain = 30 * 24 * time.Hour

// Question is a cluster, a change and a time.
type Question struct {
	// Running is the cluster as it is. Required.
	Running *snapshot.Cluster
	// Catalog holds the instance types that new nodes may have. Required.
	Catalog *fit.Catalog
	// Change is what is applied. With none, the answer is what is under way.
	Change Change
	// At is when it is applied. Required.
	At time.Time
	// Drain is the caller's estimate of how long it takes to start a replacement
	// and drain a node. It is at most 720h, and by default [DefaultDrain].
	Drain time.Duration
}

// Change is some pools and classes. Each replaces the cluster's of its name, or is new.
type Change struct {
	// Pools may be in any order.
	Pools []*karpenter.NodePool
	// Classes may be in any order.
	Classes []karpenter.NodeClass
	// Deleted names pools of the cluster that go.
	Deleted []string
	// Prune deletes all the cluster's pools that are not among Pools.
	Prune bool
}

// Of answers for every pool of the cluster and of the change, by name. It changes
// nothing that it is given, so many goroutines may ask about one cluster. The error
// for an invalid pool or class names it, and wraps a [nodespec.Findings].
func Of(q Question) ([]Pool, error) {
	if err := q.validate(); err != nil {
		return nil, err
	}
	c, err := newCluster(q)
	if err != nil {
		return nil, err
	}
	c.deletePools()
	for _, p := range c.pools {
		c.judge(p)
	}
	c.roll()
	answers := make([]Pool, len(c.pools))
	for i, p := range c.pools {
		answers[i] = c.answer(p)
	}
	return answers, nil
}

func (q *Question) validate() error {
	switch {
	case q.Running == nil:
		return errors.New("the running cluster is required")
	case q.At.IsZero():
		return errors.New("the time of the change is required")
	case q.Drain < 0 || q.Drain > longestDrain:
		return fmt.Errorf("the time to drain a node, %s, must be above 0 and at most %s", q.Drain, spell(longestDrain))
	}
	return nil
}

// cluster is the running cluster under the change, as one question plays it through.
type cluster struct {
	at        time.Time
	drain     time.Duration
	pools     []*pool // by name
	named     map[string]*pool
	holder    *holder
	rehearsal *fit.Rehearsal
	events    []event // of the roll, by time
	gone      int     // the nodes that the roll has taken
}

func newCluster(q Question) (*cluster, error) {
	c := &cluster{at: q.At.UTC(), drain: cmp.Or(q.Drain, DefaultDrain), named: map[string]*pool{}}
	view := *q.Running
	var err error
	if c.pools, err = apply(&view, q.Change); err != nil {
		return nil, err
	}
	for _, p := range c.pools {
		c.named[p.Name] = p
	}
	if c.holder, err = newHolder(view.Budgets); err != nil {
		return nil, err
	}
	for _, n := range view.Nodes {
		if err := c.addNode(n); err != nil {
			return nil, err
		}
	}
	fitted, err := fit.NewCluster(fit.Config{Catalog: q.Catalog, Running: &view})
	if err != nil {
		return nil, err
	}
	c.rehearsal = fitted.Rehearse()
	return c, nil
}
