package fit

// FirstRound answers by the first round alone. If stepwise, it plays out every pattern in full.
func (c *Cluster) FirstRound(stepwise bool, workloads ...Workload) []Answer {
	asked, answers := c.ask(workloads)
	result := c.solver.FirstRound(asked, stepwise)
	for i := range answers {
		newAnswerer().complete(&answers[i], &result.Answers[i], nil)
	}
	return answers
}

// Work returns how many steps the placing of some workloads takes.
func (c *Cluster) Work(workloads ...Workload) int {
	asked, _ := c.ask(workloads)
	return c.solver.Place(asked, nil).Steps
}
