// Package words has the turns of phrase that fit's messages share.
package words

import (
	"fmt"
	"strings"

	"github.com/nodespec/nodespec"
)

// SomeOf joins a few items, and counts the rest.
func SomeOf(items []string) string {
	const most = 6
	switch last := len(items) - 1; {
	case last >= most:
		return fmt.Sprintf("%s and %d more", strings.Join(items[:most-1], ", "), len(items)-most+1)
	case last > 0:
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}

// OfPool returns a warning that names a pool.
func OfPool(pool, code, message string) nodespec.Warning {
	return nodespec.Warning{Code: code, Message: fmt.Sprintf("pool %q: %s", pool, message)}
}
