package fit

import "fmt"

// FirstRound answers by the first round alone. If stepwise, it plays out every pattern in full.
func (c *Cluster) FirstRound(stepwise bool, workloads ...Workload) []Answer {
	asked, answers := c.ask(workloads)
	result := c.solver.FirstRound(asked, stepwise)
	for i := range answers {
		newAnswerer().complete(&answers[i], &result.Answers[i], nil)
	}
	return answers
}

// NodesOfFirstRound counts that round's new nodes by pool, pods, requests and types.
func (c *Cluster) NodesOfFirstRound(stepwise bool, workloads ...Workload) map[string]int64 {
	asked, _ := c.ask(workloads)
	counts := map[string]int64{}
	for _, n := range c.solver.FirstRound(asked, stepwise).Nodes {
		counts[fmt.Sprint(n.Pool.Name, n.Pods, n.Used, n.Pool.Catalog.NamesOf(n.Types))] += n.Count
	}
	return counts
}

// Work returns how many steps the placing of some workloads takes.
func (c *Cluster) Work(workloads ...Workload) int {
	asked, _ := c.ask(workloads)
	return c.solver.Place(asked, nil).Steps
}
