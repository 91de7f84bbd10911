package document

import "bytes"

// countItems estimates the keys and list items of YAML text. The parser cannot
// be stopped halfway, so this goes by the punctuation outside of text.
func countItems(text []byte) int {
	c := counter{block: -1}
	for line := range bytes.Lines(text) {
		indent := len(line) - len(bytes.TrimLeft(line, blanks))
		if c.block < 0 || indent <= c.block && indent < len(line) {
			c.block = -1
			c.scan(line, indent)
		}
	}
	return c.items
}

type counter struct {
	items int
	flow  int  // brackets that are open
	quote byte // that is open
	block int  // in a block of text, the column of its key or dash; else -1
}

func (c *counter) scan(line []byte, indent int) {
	blankAt := func(i int) bool { return i < 0 || i >= len(line) || line[i] <= ' ' }
	fresh, start, owner := true, indent, max(indent-1, 0) // a value may start; where the last did; the column of its key
	for i := indent; i < len(line); i++ {
		switch char := line[i]; {
		case c.quote == '"' && char == '\\':
			i++
		case c.quote != 0 && char == c.quote:
			c.quote = 0
		case c.quote != 0 || blankAt(i):
		case char == '#' && blankAt(i-1):
			return
		case fresh && c.flow == 0 && (char == '|' || char == '>'):
			c.block = owner
			return
		case fresh && (char == '"' || char == '\''):
			c.quote, start = char, i
		case fresh && (char == '&' || char == '!'):
			for !blankAt(i+1) && (c.flow == 0 || line[i+1] != ',') {
				i++
			}
		case (char == '[' || char == '{') && (fresh || c.flow > 0):
			c.items, c.flow, fresh = c.items+1, c.flow+1, true
		case (char == ']' || char == '}') && c.flow > 0:
			c.flow--
		case char == ',' && c.flow > 0, char == ':' && (blankAt(i+1) || fresh && c.flow > 0):
			c.items, fresh, owner = c.items+1, true, start
		case fresh && (char == '-' || char == '?') && blankAt(i+1):
			c.items, owner = c.items+1, i
		case fresh:
			fresh, start = false, i
		}
	}
}
