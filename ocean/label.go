package ocean

import "github.com/nodespec/nodespec"

// KeyValue is an EC2 tag, an ECS attribute or an entry of GKE metadata.
type KeyValue struct {
	// Key is any text. Required.
	Key string `json:"key,omitempty" rules:"required"`
	// Value is any text. It is a pointer because the provider tells "" from none.
	Value *string `json:"value,omitempty" hint:"the provider asks for one here; an empty string will do"`
}

// Label is a Kubernetes label of a node.
type Label struct {
	// Key is a label key. Required.
	Key string `json:"key,omitempty" rules:"required,labelkey"`
	// Value is a label value. It is a pointer because the provider tells "" from none.
	Value *string `json:"value,omitempty" rules:"labelvalue" hint:"the provider asks for one here; an empty string will do"`
}

// Taint is a Kubernetes taint of a node.
type Taint struct {
	// Key is a label key. Required.
	Key string `json:"key,omitempty" rules:"required,labelkey"`
	// Value is a label value. It is a pointer because the provider tells "" from none.
	Value *string `json:"value,omitempty" rules:"labelvalue" hint:"the provider asks for one here; an empty string will do"`
	// Effect is required.
	Effect nodespec.TaintEffect `json:"effect,omitempty" rules:"required,oneof=NoSchedule PreferNoSchedule NoExecute"`
}

// Kubernetes returns the taint as the node gets it.
func (t Taint) Kubernetes() nodespec.Taint {
	return nodespec.Taint{Key: t.Key, Value: valueOr(t.Value, ""), Effect: t.Effect}
}
