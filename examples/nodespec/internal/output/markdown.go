package output

import "strings"

// Markdown keeps a user's text text in GitHub's Markdown, also in a table's cell.
// It puts it in a code span, where no link, mention, emoji or HTML is made.
func Markdown(text string) string {
	text = strings.ReplaceAll(Printable(text), "|", `\|`)
	fence := "`"
	for strings.Contains(text, fence) {
		fence += fence
	}
	if fence != "`" || text == "" {
		text = " " + text + " "
	}
	return fence + text + fence
}
