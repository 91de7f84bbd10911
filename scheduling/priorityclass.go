package scheduling

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// +kubebuilder:object:root=true

// PriorityClass gives a name to a priority. It belongs to no namespace.
type PriorityClass struct {
	// TypeMeta may be empty. Default fills it in.
	metav1.TypeMeta `json:",inline" nodespec:"apiVersion=scheduling.k8s.io/v1,kind=PriorityClass"`
	// ObjectMeta needs a name. The prefix "system-" is kept for the two built-in classes.
	metav1.ObjectMeta `json:"metadata,omitzero" nodespec:"reads=built-in-class:value built-in-class:globalDefault"`

	// Value is the priority, by default 0. It may be negative, is at most
	// [HighestUserPriority] but for the built-in classes, and is immutable.
	Value *int32 `json:"value,omitempty" nodespec:"reads=metadata.name" impact:"recreate"`
	// GlobalDefault gives this class to whatever names none. The default is false.
	GlobalDefault *bool `json:"globalDefault,omitempty" nodespec:"unset=zero"`
	// Description is free text for people.
	Description string `json:"description,omitempty"`
	// PreemptionPolicy is [PreemptionPolicyPreemptLowerPriority] by default, and is immutable.
	PreemptionPolicy *PreemptionPolicy `json:"preemptionPolicy,omitempty" rules:"oneof=PreemptLowerPriority Never" impact:"recreate"`
}

// +kubebuilder:object:root=true

// PriorityClassList is what the API server answers to a list request.
type PriorityClassList struct {
	// TypeMeta names the list's own kind.
	metav1.TypeMeta `json:",inline" nodespec:"apiVersion=scheduling.k8s.io/v1,kind=PriorityClassList"`
	// ListMeta holds the continue token and the shard.
	metav1.ListMeta `json:"metadata,omitzero"`

	// Items are the classes.
	Items []PriorityClass `json:"items,omitzero"`
}

// PreemptionPolicy says whether something that waits may evict what runs.
type PreemptionPolicy string

// The preemption policies.
const (
	// PreemptionPolicyPreemptLowerPriority evicts pods of a lower priority to make room.
	PreemptionPolicyPreemptLowerPriority PreemptionPolicy = "PreemptLowerPriority"
	// PreemptionPolicyNever waits until there is room.
	PreemptionPolicyNever PreemptionPolicy = "Never"
)
