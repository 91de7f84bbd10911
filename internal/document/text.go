package document

import (
	"bytes"
	"encoding/binary"
	"iter"
	"unicode/utf16"
	"unicode/utf8"
)

const (
	blanks = " \t\r\n"
	bom    = "\xef\xbb\xbf"
)

// toUTF8 returns a file's text as UTF-8 in which each line ends with \n.
func toUTF8(data []byte) ([]byte, *Fault) {
	starts := func(prefix string) bool { return bytes.HasPrefix(data, []byte(prefix)) }
	var order binary.ByteOrder
	switch {
	case starts("\xff\xfe\x00\x00") || starts("\x00\x00"):
		return nil, &Fault{Line: 1, Message: "the file is UTF-32 or not text; save it as UTF-8"}
	case starts("\xff\xfe") || len(data) > 1 && data[1] == 0:
		order = binary.LittleEndian
	case starts("\xfe\xff") || starts("\x00"):
		order = binary.BigEndian
	}
	if order != nil {
		var ok bool
		if data, ok = fromUTF16(data, order); !ok {
			return nil, &Fault{Line: lineAt(data, len(data)), Message: "the file starts as UTF-16 but is broken here; save it as UTF-8"}
		}
	}
	if !utf8.Valid(data) {
		at := 0
		for r, size := utf8.DecodeRune(data); r != utf8.RuneError || size > 1; r, size = utf8.DecodeRune(data[at:]) {
			at += size
		}
		return nil, &Fault{Line: lineAt(data, at), Message: "the file is not UTF-8 or UTF-16 text; save it as UTF-8"}
	}
	if bytes.IndexByte(data, '\n') < 0 && bytes.IndexByte(data, '\r') >= 0 {
		data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	}
	return data, nil
}

// fromUTF16 returns the text up to the first fault, and whether there was none.
func fromUTF16(data []byte, order binary.ByteOrder) ([]byte, bool) {
	text := make([]byte, 0, len(data)/2)
	for ; len(data) >= 2; data = data[2:] {
		r := rune(order.Uint16(data))
		if utf16.IsSurrogate(r) {
			if data = data[2:]; len(data) < 2 {
				return text, false
			}
			if r = utf16.DecodeRune(r, rune(order.Uint16(data))); r == utf8.RuneError {
				return text, false
			}
		}
		text = utf8.AppendRune(text, r)
	}
	return text, len(data) == 0
}

func lineAt(text []byte, offset int) int { return 1 + bytes.Count(text[:offset], []byte("\n")) }

// chunk is a part of a file, and the number of lines before it.
type chunk struct {
	text   []byte
	before int
}

func (c chunk) skip(n int) chunk { return chunk{c.text[n:], c.before + lineAt(c.text, n) - 1} }

// empty reports whether there is nothing but comments and YAML directives.
func (c chunk) empty() bool {
	for text := c.text; ; _, text, _ = bytes.Cut(text, []byte("\n")) {
		text = bytes.TrimLeft(text, blanks)
		if len(text) == 0 || text[0] != '#' && !bytes.HasPrefix(text, []byte("%YAML")) {
			return len(text) == 0
		}
	}
}

// chunks cuts a file at its document markers, as kubectl does. So a syntax
// error hides no other document, and a long file is never parsed whole.
func chunks(text []byte) iter.Seq[chunk] {
	return func(yield func(chunk) bool) {
		start, before, offset, lines := 0, 0, 0, 0
		cut := func(end int) bool {
			// Files that were joined may each bring a byte order mark.
			return yield(chunk{bytes.TrimPrefix(text[start:end], []byte(bom)), before})
		}
		for line := range bytes.Lines(text) {
			bare := bytes.TrimPrefix(line, []byte(bom))
			marker := bytes.HasPrefix(bare, []byte("---")) || bytes.HasPrefix(bare, []byte("..."))
			if marker && (len(bare) == 3 || bytes.ContainsAny(bare[3:4], blanks)) {
				if !cut(offset) {
					return
				}
				start, before = offset+len(line)-len(bytes.TrimLeft(bare[3:], " \t")), lines
				if bytes.HasPrefix(text[start:], []byte("\r\n"+bom)) || bytes.HasPrefix(text[start:], []byte("\n"+bom)) {
					start, before = offset+len(line), lines+1
				}
			}
			offset, lines = offset+len(line), lines+1
		}
		cut(len(text))
	}
}
