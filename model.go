package nodespec

import "k8s.io/apimachinery/pkg/util/validation/field"

// Model is the set of verbs that every model has, on *T. Each takes a nil
// receiver, which counts as an empty value.
type Model[T any] interface {
	*T

	// Default fills in what the real system would. A second call changes nothing.
	Default()
	// Validate returns all that the real system would refuse, or accept and
	// never carry out. The verdict is the same before and after Default.
	Validate() field.ErrorList
	// ValidateUpdate returns the faults that the change from old brings, and
	// what may not change. A fault that old has too is left out, so that a
	// stored object can still be mended. With a nil old it is Validate.
	ValidateUpdate(old *T) field.ErrorList
	// Lint returns what is accepted, but surely not meant.
	Lint() []Warning
	// Diff returns what differs in meaning from old, and what that does to nodes.
	Diff(old *T) []Change
	// DeepCopy returns a copy that shares no memory.
	DeepCopy() *T
}

// Warning is something that the real system accepts, but that is surely not meant.
type Warning struct {
	// Path is the JSON path of the value, spelled as in a [field.Error].
	Path string `json:"path"`
	// Code is a stable kebab-case word for the kind of warning. The manual lists them.
	Code string `json:"code"`
	// Message is for people, and may be reworded in a later release.
	Message string `json:"message"`
}

// String returns "path: message (code)".
func (w Warning) String() string {
	return Finding{Path: w.Path, Code: w.Code, Message: w.Message}.String()
}
