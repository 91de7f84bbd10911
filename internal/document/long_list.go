package document

import (
	"bytes"
	"slices"

	"go.yaml.in/yaml/v3"
)

// batchBytes is about how much of a long list the parser gets at once.
const batchBytes = 64 << 10

// parseLongList reads a long List as kubectl prints it, a batch of items at a
// time, since the parser's own tree takes fifteen times the room of its text. It
// returns nil for any other document, and if a batch does not parse alone, as
// with an alias to an earlier one. The whole text then goes to the parser.
func parseLongList(c chunk) *Node {
	const key = "\nitems:"
	if len(c.text) < 2*batchBytes {
		return nil
	}
	at := bytes.Index(c.text, []byte(key))
	if at < 0 {
		return nil
	}
	keyLine := c.skip(at + 1)
	list := keyLine.skip(bytes.IndexByte(keyLine.text, '\n') + 1)
	batches, after := cutBatches(list)
	gap := bytes.Repeat([]byte("\n"), after.before-list.before) // keeps the later lines' numbers

	e := expander{anchors: map[*yaml.Node]anchored{}}
	root := e.alone(chunk{text: slices.Concat(c.text[:len(c.text)-len(list.text)], gap, after.text), before: c.before}, 0)
	items := root.Member("items")
	bare := string(bytes.TrimSpace(c.text[at:len(c.text)-len(list.text)])) == key[1:]
	if !bare || !items.Is(Null) || items.KeyLine != keyLine.before+1 {
		return nil
	}
	for i, batch := range batches {
		part := e.alone(batch, 1)
		if !part.Is(List) {
			return nil
		}
		if i == 0 {
			items.Class, items.Line = List, part.Line
		}
		items.Items = append(items.Items, part.Items...)
	}
	return root
}

// cutBatches cuts a block list before some of its items, and returns what follows it.
func cutBatches(list chunk) (batches []chunk, after chunk) {
	var dash []byte // an item's indentation and its dash
	size := 0
	for line := range bytes.Lines(list.text) {
		content := bytes.TrimLeft(line, blanks)
		if len(content) > 0 && content[0] != '#' {
			if dash == nil {
				dash = append(bytes.Repeat([]byte(" "), len(line)-len(content)), '-')
			}
			if len(content) == len(line) && line[0] != '-' {
				break
			}
			if size >= batchBytes && bytes.HasPrefix(line, dash) && len(content) > 1 && content[1] <= ' ' {
				batches, list, size = append(batches, chunk{text: list.text[:size], before: list.before}), list.skip(size), 0
			}
		}
		size += len(line)
	}
	return append(batches, chunk{text: list.text[:size], before: list.before}), list.skip(size)
}

// alone returns the tree of a text that stands at a depth, or nil if it has a fault.
func (e *expander) alone(c chunk, depth int) *Node {
	doc, err := parseOne(c.text)
	if err != nil || len(doc.Content) == 0 {
		return nil
	}
	e.before = c.before
	if n, _ := e.expand(doc.Content[0], depth); e.fault == nil {
		return &n
	}
	return nil
}
