package nodespec

import (
	"fmt"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/result"
	"github.com/nodespec/nodespec/internal/suggest"
)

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
//
//	Path    string // the JSON path of the value, spelled as in a field.Error
//	Code    string // a stable kebab-case word; WarningCodes lists them
//	Message string // for people; a later release may reword it
//
// Its String is "path: message (code)", and its Finding is a [Finding] without a line.
type Warning = result.Warning

// WarningCode is one kind of warning.
type WarningCode struct {
	// Code is the word in [Warning.Code] and [Finding.Code]. It never changes.
	Code string `json:"code"`
	// Summary says in one sentence what such a warning is about.
	Summary string `json:"summary"`
}

// ParseWarningCode returns the entry for a code. Its error offers the nearest one.
func ParseWarningCode(text string) (WarningCode, error) {
	var known []string
	for _, c := range WarningCodes() {
		if c.Code == text {
			return c, nil
		}
		known = append(known, c.Code)
	}
	return WarningCode{}, fmt.Errorf("no warning has the code %s%s", suggest.Quote(text), suggest.DidYouMean(text, known))
}

// WarningCodes returns the codes of all warnings of this module, sorted.
func WarningCodes() []WarningCode {
	var codes []WarningCode
	for _, entry := range code.Table() {
		codes = append(codes, WarningCode(entry))
	}
	return codes
}

// Impact is what a change does to nodes. It is an integer: compare impacts with < and >=.
// Its String, MarshalText and UnmarshalText spell it "none", "in-place", "new-nodes", "roll" or "recreate".
type Impact = result.Impact

// The impacts, from least to most.
const (
	// ImpactNone is a change that nothing acts on.
	ImpactNone = result.None
	// ImpactInPlace takes effect without replacing a node.
	ImpactInPlace = result.InPlace
	// ImpactNewNodes reaches only the nodes that are launched from now on.
	ImpactNewNodes = result.NewNodes
	// ImpactRoll replaces running nodes.
	ImpactRoll = result.Roll
	// ImpactRecreate touches an immutable field: the object must be made anew.
	ImpactRecreate = result.Recreate
)

// Change is one difference in meaning between two values.
//
//	Path     string          // the JSON path; it names a keyed list's item by its key, as a Layer does
//	Old, New json.RawMessage // the values: nil for none, and the string "(hidden)" for a secret
//	Impact   Impact          // what the change does to nodes
//
//	LinesAdded, LinesRemoved int // of a hidden boot script, such as user data; its Lines words them
//
// Its String is "path: old -> new (impact)".
type Change = result.Change

// MaxImpact returns the greatest impact among the changes, or ImpactNone.
func MaxImpact(changes []Change) Impact { return result.MaxImpact(changes) }

// Diff returns what differs in meaning between two values: 60m equals 1h, and
// reordered taints are equal. Nil counts as an empty value, and what a server
// owns is ignored.
//
// For a [Model] it is updated.Diff(old). It also takes a struct of yours, and
// compares each model that it holds or embeds in that way. In a part that has no Diff of its own,
// a change has the impact of its field alone.
func Diff[T any](old, updated *T) []Change {
	if model, ok := any(updated).(interface{ Diff(old *T) []Change }); ok {
		return model.Diff(old)
	}
	return diff.ChangesOfHolder(old, updated)
}

// Span is a stretch of time with one value. It is half open.
//
//	From, To time.Time // the first moment, and the first one after the span, in UTC
//	Value    V         // what holds in between
//
// What changes with time has a method XAt for one moment, and XTimeline for the
// spans between two. A timeline has no gaps, joins equal neighbours and agrees
// with XAt everywhere. One of over a million spans is refused.
type Span[V any] = result.Span[V]
