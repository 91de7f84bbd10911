package pods

// Volumes is where a pod's volumes let it run.
type Volumes struct {
	// Choices has at least one item, unless there is a Fault. A node must meet one.
	Choices []Requirements
	// Fault says why no node will do, with the way out, or is "".
	Fault string
}

// Key is equal only for equal volumes. That of nil is "".
func (v *Volumes) Key() string {
	if v == nil {
		return ""
	}
	key := []byte(v.Fault)
	for _, choice := range v.Choices {
		key = choice.AppendKey(key)
	}
	return string(key)
}
