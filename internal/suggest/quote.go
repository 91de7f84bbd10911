package suggest

import (
	"strconv"
	"strings"
)

// secretMark is how a text says that it is a secret. A tree has a mark of its
// own for that, but a decoded string has only its text to carry one.
const secretMark = "fn::secret"

// IsSecret reports whether a text, or JSON that holds texts, is marked as a secret.
func IsSecret(text string) bool { return strings.Contains(text, secretMark) }

// Quote returns a user's text as a message shows it: quoted, so that it stays
// text in a terminal, and cut short if it is long.
func Quote(text string) string {
	const most = 100
	if IsSecret(text) {
		return `"(hidden)"`
	}
	if len(text) <= most {
		return strconv.Quote(text)
	}
	return strconv.Quote(strings.ToValidUTF8(text[:most], "")) + "… (" + strconv.Itoa(len(text)) + " bytes)"
}
