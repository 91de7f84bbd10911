package suggest

import (
	"regexp"
	"slices"
)

// RenderFirst is the way out of a template.
const RenderFirst = "render the file first, and check the output"

var placeholder = regexp.MustCompile(`\$\{[^}]+\}|<<[^<>]+>>|__[A-Za-z0-9][\w-]*__|\{\{.*\}\}|%\{.*\}`)

// Placeholder returns a clause for a refused value or key that some tool has
// yet to fill in, or "".
func Placeholder(texts ...string) string {
	if slices.ContainsFunc(texts, placeholder.MatchString) {
		return "; this looks like a placeholder: " + RenderFirst
	}
	return ""
}
