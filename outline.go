package nodespec

import (
	"encoding/json"
	"fmt"
)

// Outline is a group of nodes in one shape for every system. Each model of such a
// group gives it by its method Outline. That of an Ocean launch spec takes the
// cluster, and Qovery's Outlines gives one for each pool.
//
// It is what the settings say, with the system's defaults. It follows no schedule,
// does not validate, and shares no memory with the model.
type Outline struct {
	// Name is "" if the group has none yet.
	Name string `json:"name"`
	// Labels are those that the group's settings put on each node. A real node has more.
	Labels Stated[map[string]string] `json:"labels"`
	// Taints stay on each node. Those that it has only while it starts are not among them.
	Taints Stated[[]Taint] `json:"taints"`
	// MinNodes is the fewest nodes that the system keeps.
	MinNodes Stated[int64] `json:"minNodes"`
	// MaxNodes is the most that it runs. It is open if nothing caps their number.
	MaxNodes Stated[int64] `json:"maxNodes"`
	// MachineTypes are the only types to launch, sorted. It is open if the group
	// does not list them. Requirements and Filters hold either way.
	MachineTypes Stated[[]string] `json:"machineTypes"`
	// Requirements are the conditions on a node's labels.
	Requirements []Requirement `json:"requirements,omitempty"`
	// Filters are the conditions on a machine that no label stands for, by their
	// names in the system, such as Ocean's minVcpu. Each value is JSON.
	Filters map[string]json.RawMessage `json:"filters,omitempty"`
	// Zones are the only zones to launch in, sorted. It is open if the group does not
	// list them, as when they follow from subnets.
	Zones Stated[[]string] `json:"zones"`
	// Spot says whether any of the nodes may be spot or preemptible machines.
	Spot Stated[bool] `json:"spot"`
}

// Stated is a value that a system may leave open. The zero Stated is open, which
// differs from a stated 0, false or empty list. In JSON an open one is null.
type Stated[T any] struct {
	// Value means nothing unless Known is true.
	Value T
	// Known is false if the value is open.
	Known bool
}

// Known returns a value that is not open.
func Known[T any](value T) Stated[T] { return Stated[T]{value, true} }

// Get returns the value, and false if it is open.
func (s Stated[T]) Get() (T, bool) { return s.Value, s.Known }

// String returns the value as fmt prints it, or "open".
func (s Stated[T]) String() string {
	if !s.Known {
		return "open"
	}
	return fmt.Sprint(s.Value)
}

// MarshalJSON writes the value, or null if it is open. Outlines state an empty list or map, never a nil one.
func (s Stated[T]) MarshalJSON() ([]byte, error) {
	if !s.Known {
		return []byte("null"), nil
	}
	return json.Marshal(s.Value)
}

// UnmarshalJSON reads null as open.
func (s *Stated[T]) UnmarshalJSON(data []byte) error {
	var value *T
	if err := json.Unmarshal(data, &value); err != nil {
		return err
	}
	if *s = (Stated[T]{}); value != nil {
		*s = Known(*value)
	}
	return nil
}
