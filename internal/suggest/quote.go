package suggest

import (
	"strconv"
	"strings"
)

// PulumiSecret marks a secret in a Pulumi program. A decoded call keeps it in its text.
const PulumiSecret = "fn::secret"

// Quote returns a user's text as a message shows it: quoted, so that it stays
// text in a terminal, and cut short if it is long.
func Quote(text string) string {
	const most = 100
	if strings.Contains(text, PulumiSecret) {
		return `"(hidden)"`
	}
	if len(text) <= most {
		return strconv.Quote(text)
	}
	return strconv.Quote(strings.ToValidUTF8(text[:most], "")) + "… (" + strconv.Itoa(len(text)) + " bytes)"
}
