package forecast

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/suggest"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/scheduling/fit"
	"github.com/nodespec/nodespec/scheduling/fit/snapshot"
)

// DefaultDrain is the [Question.Drain] of a question that gives none.
const DefaultDrain = 10 * time.Minute

// MaxDrain is the longest [Question.Drain]: 720h.
const MaxDrain = 30 * 24 * time.Hour

// lastYear leaves room for RFC 3339 to spell a roll's end.
const lastYear = 9000

// Question is a cluster, a change and a time.
type Question struct {
	// Running is the cluster as it is. Required. As in Karpenter, only a claim with the condition Launched drifts.
	Running *snapshot.Cluster
	// Catalog holds the instance types that new nodes may have. Required.
	Catalog *fit.Catalog
	// Change is what is applied. With none, the answer is what is under way.
	Change Change
	// At is when it is applied, before the year 9000. Required.
	At time.Time
	// Drain is the caller's estimate of how long it takes to start a replacement
	// and drain a node. It is at most [MaxDrain], and by default [DefaultDrain].
	Drain time.Duration
}

// Change is some pools and classes. Each replaces the cluster's of its name, or is new.
type Change struct {
	// Pools may be in any order.
	Pools []*karpenter.NodePool
	// Classes may be in any order.
	Classes []karpenter.NodeClass
	// Deleted names pools of the cluster that go. One that is among Pools too is made anew.
	Deleted []string
	// Prune deletes all the cluster's pools that are not among Pools.
	Prune bool
	// Unread names what may hold further pools or classes, and could not be read. Every pool's answer warns of it.
	Unread []string
	// Sensitive leaves out of the answer's words all that could show a value of the change. States, codes and counts stay.
	Sensitive bool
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
	case q.At.UTC().Year() < 0 || q.At.Year() >= lastYear:
		return fmt.Errorf("the time of the change, %s, must be from the year 0 to %d", moment(q.At), lastYear-1)
	case q.Drain < 0 || q.Drain > MaxDrain:
		return fmt.Errorf("the time to drain a node, %s, must be above 0 and at most %s", spell(q.Drain), spell(MaxDrain))
	}
	return nil
}

// cluster is the running cluster under the change, as one question plays it through.
type cluster struct {
	at        time.Time
	drain     time.Duration
	change    Change
	pools     []*pool // by name
	named     map[string]*pool
	holder    *holder
	rehearsal *fit.Rehearsal
	events    []event // of the roll, by time
	gone      int     // the nodes that the roll has taken
	hasPods   bool

	strayDeletions []nodespec.Warning
}

func newCluster(q Question) (*cluster, error) {
	c := &cluster{at: q.At.UTC(), drain: cmp.Or(q.Drain, DefaultDrain), change: q.Change, named: map[string]*pool{}}
	view := *q.Running
	var err error
	if c.pools, err = apply(&view, q.Change); err != nil {
		return nil, err
	}
	for _, p := range c.pools {
		c.named[p.Name] = p
	}
	c.noteStrayDeletions()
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

// noteStrayDeletions warns of the first deleted pool that the cluster lacks. That is no error, since a plan may be late.
func (c *cluster) noteStrayDeletions() {
	if i := slices.IndexFunc(c.change.Deleted, func(name string) bool { return c.named[name] == nil }); i >= 0 {
		name := c.change.Deleted[i]
		c.strayDeletions = []nodespec.Warning{{Code: code.MissingReference, Message: c.change.unlessSensitive(fmt.Sprintf(
			"the change deletes the NodePool %s, which the cluster does not have%s", suggest.Quote(name), suggest.DidYouMean(name, slices.Sorted(maps.Keys(c.named)))))}}
	}
}

// unlessSensitive returns words that may show the values of the change, or says why it does not.
func (c Change) unlessSensitive(words string) string {
	if c.Sensitive {
		return "the details are hidden, since the change has a value that is marked as sensitive"
	}
	return words
}
