package fit

// FirstRound answers by the first round alone. If stepwise, it plays out every pattern in full.
func (c *Cluster) FirstRound(w Workload, stepwise bool) Answer {
	r := newQuestion(c, &w).newRound(false)
	for r.left > 0 && r.placeNext() {
		if stepwise {
			r.pattern = pattern{}
		}
	}
	return r.answer()
}

// Work returns how many steps the placing of a workload takes.
func (c *Cluster) Work(w Workload) int { return newQuestion(c, &w).placeGroup().work }
