package names

import (
	"strconv"
	"strings"
)

// Taken holds the names that objects have, each with the last number that was tried after it.
type Taken map[string]int

// Add notes a name that an object has already.
func (t Taken) Add(name string) { t[name] = 1 }

// Claim returns a name like wanted that is not taken, and takes it. It is short
// enough for the label in which each node carries its pool's or its class's name.
func (t Taken) Claim(wanted string) string {
	const longest = 63
	cut := func(suffix string) string {
		return strings.TrimRight(wanted[:min(len(wanted), longest-len(suffix))], "-.") + suffix
	}
	plain := cut("")
	name := plain
	for t[name] > 0 {
		t[plain]++
		name = cut("-" + strconv.Itoa(t[plain]))
	}
	t.Add(name)
	return name
}
