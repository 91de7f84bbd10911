package result

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/suggest"
)

// Impact is what a change does to nodes.
type Impact int

// The impacts, from least to most.
const (
	None Impact = iota
	InPlace
	NewNodes
	Roll
	Recreate
)

// String returns "none", "in-place", "new-nodes", "roll" or "recreate".
func (i Impact) String() string {
	if i < None || i > Recreate {
		return fmt.Sprintf("Impact(%d)", int(i))
	}
	return plan.ImpactNames[i]
}

// MarshalText writes the impact as String does.
func (i Impact) MarshalText() ([]byte, error) { return []byte(i.String()), nil }

// UnmarshalText reads what String writes.
func (i *Impact) UnmarshalText(text []byte) error {
	at := slices.Index(plan.ImpactNames[:], string(text))
	if at < 0 {
		return fmt.Errorf("%s: an impact must be one of %s", suggest.Quote(string(text)), strings.Join(plan.ImpactNames[:], ", "))
	}
	*i = Impact(at)
	return nil
}

// Change is one difference in meaning between two values.
type Change struct {
	// Path is the JSON path of the value. It names an item of a keyed list by
	// its key, as the paths of a layer do.
	Path string `json:"path"`
	// Old is the value before, as JSON: nil if there was none, and the string
	// "(hidden)" for a secret.
	Old json.RawMessage `json:"old"`
	// New is the value after, in the same form.
	New json.RawMessage `json:"new"`
	// Impact is what the change does to nodes.
	Impact Impact `json:"impact"`
	// LinesAdded and LinesRemoved count the lines of a hidden boot script, such as
	// user data. Both are 0 for any other value, and where the lines cannot be told.
	LinesAdded   int `json:"linesAdded,omitempty"`
	LinesRemoved int `json:"linesRemoved,omitempty"`
}

// String returns "path: old -> new (impact)", with its Lines before the impact.
func (c Change) String() string {
	show := func(value json.RawMessage) string {
		if len(value) == 0 || string(value) == "null" {
			return "unset"
		}
		return string(value)
	}
	lines := c.Lines()
	if lines != "" {
		lines = ", " + lines
	}
	return Finding{Path: c.Path, Message: fmt.Sprintf("%s -> %s%s (%s)", show(c.Old), show(c.New), lines, c.Impact)}.String()
}

// Lines words the two counts, as in "3 lines added and 1 removed". It is "" if both are 0.
func (c Change) Lines() string {
	count := func(n int) string {
		if n == 1 {
			return "1 line"
		}
		return fmt.Sprintf("%d lines", n)
	}
	switch {
	case c.LinesAdded > 0 && c.LinesRemoved > 0:
		return fmt.Sprintf("%s added and %d removed", count(c.LinesAdded), c.LinesRemoved)
	case c.LinesAdded > 0:
		return count(c.LinesAdded) + " added"
	case c.LinesRemoved > 0:
		return count(c.LinesRemoved) + " removed"
	}
	return ""
}

// MaxImpact returns the greatest impact among the changes, or None.
func MaxImpact(changes []Change) Impact {
	impact := None
	for _, c := range changes {
		impact = max(impact, c.Impact)
	}
	return impact
}
