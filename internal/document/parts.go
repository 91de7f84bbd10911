package document

import (
	"cmp"
	"slices"
)

// Parts is the text of a file's documents, for a look at those that do not parse.
type Parts struct{ chunks []chunk }

// PartsOf cuts a file as Split does. What is not text is one part.
func PartsOf(data []byte) Parts {
	text, fault := toUTF8(data)
	if fault != nil {
		return Parts{[]chunk{{text: data}}}
	}
	return Parts{slices.Collect(chunks(text))}
}

// At returns the text of the document that holds a line, and its first line.
func (p Parts) At(line int) (text []byte, first int) {
	after, _ := slices.BinarySearchFunc(p.chunks, line, func(c chunk, line int) int { return cmp.Compare(c.before, line) })
	c := p.chunks[max(after-1, 0)]
	return c.text, c.before + 1
}
