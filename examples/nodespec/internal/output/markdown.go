package output

import "strings"

// Markdown keeps a user's text text in GitHub's Markdown, also in a table's cell.
// It puts it in a code span, where no link, mention, emoji or HTML is made.
func Markdown(text string) string {
	return codeSpan(strings.ReplaceAll(Printable(text), "|", `\|`))
}

// codeSpan is for outside a table, where an escaped bar would show its backslash.
func codeSpan(text string) string {
	fence := "`"
	for strings.Contains(text, fence) {
		fence += fence
	}
	if fence != "`" || text == "" {
		text = " " + text + " "
	}
	return fence + text + fence
}
