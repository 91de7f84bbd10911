package fit

import "github.com/nodespec/nodespec"

// planned is the resources of Terraform plans from which a pool was made.
type planned []*nodespec.Object

// hide returns a text, or other words if it shows a value that a plan marks as sensitive.
func (p planned) hide(text string) string {
	for _, o := range p {
		if o.Hides("spec") || o.Kind != nil && o.KubernetesKind == "" && o.Hides("") {
			return "a value that is hidden, since it is marked as sensitive, decides this"
		}
	}
	return text
}

// name returns a pool's name, or its address if the name may not be shown.
func (p planned) name(name string) string {
	if p != nil && (p[0].Hides("metadata.name") || p[0].Hides("name")) {
		return p[0].Address
	}
	return name
}

// addPool takes a pool, its document and its class, which may be nil.
func (c *contents) addPool(pool Pool, o, class *nodespec.Object) {
	var from planned
	for _, source := range []*nodespec.Object{o, class} {
		if source != nil && source.Address != "" {
			from = append(from, source)
		}
	}
	for i, w := range pool.Warnings {
		pool.Warnings[i].Message = from.hide(w.Message)
	}
	c.pools, c.planned[pool.Name] = append(c.pools, inFile[Pool]{o, pool}), append(c.planned[pool.Name], from...)
}

// hideSensitive takes what plans mark as sensitive out of what an answer says of their pools.
func (c *contents) hideSensitive(a *Answer) {
	for i, n := range a.Nodes {
		a.Nodes[i].Pool = c.planned[n.Pool].name(n.Pool)
	}
	for i, r := range a.Reasons {
		a.Reasons[i].Pool, a.Reasons[i].Message = c.planned[r.Pool].name(r.Pool), c.planned[r.Pool].hide(r.Message)
	}
}
