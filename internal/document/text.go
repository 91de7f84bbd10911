package document

import (
	"bytes"
	"iter"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

const (
	blanks = " \t\r\n"
	bom    = "\xef\xbb\xbf"
)

// Text returns a file's text as UTF-8 without a byte order mark, and false if it is no text.
func Text(data []byte) ([]byte, bool) {
	text, fault := toUTF8(data)
	return bytes.TrimPrefix(text, []byte(bom)), fault == nil
}

// toUTF8 returns a file's text as UTF-8 in which each line ends with \n.
func toUTF8(data []byte) ([]byte, *Fault) {
	starts := func(prefix string) bool { return bytes.HasPrefix(data, []byte(prefix)) }
	if starts("\xff\xfe\x00\x00") || bytes.IndexByte(data[:min(len(data), 2)], 0) >= 0 {
		return nil, &Fault{Line: 1, Message: "the file is UTF-32, UTF-16 without a byte order mark, or not text; save it as UTF-8", Rule: RuleSyntax}
	}
	if big := starts("\xfe\xff"); big || starts("\xff\xfe") {
		codec := unicode.UTF16(unicode.Endianness(!big), unicode.IgnoreBOM)
		text, _ := codec.NewDecoder().Bytes(data) // it puts U+FFFD for what is broken
		if again, _ := codec.NewEncoder().Bytes(text); !bytes.Equal(again, data) {
			return nil, notText(text, "the file starts as UTF-16 but is broken here")
		}
		data = text
	}
	if !utf8.Valid(data) {
		return nil, notText(data, "the file is not UTF-8 or UTF-16 text")
	}
	if bytes.IndexByte(data, '\n') < 0 && bytes.IndexByte(data, '\r') >= 0 {
		data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	}
	return data, nil
}

func notText(text []byte, message string) *Fault {
	return &Fault{Line: lineAt(text, max(bytes.IndexRune(text, utf8.RuneError), 0)), Message: message + "; save it as UTF-8", Rule: RuleSyntax}
}

func lineAt(text []byte, offset int) int { return 1 + bytes.Count(text[:offset], []byte("\n")) }

// chunk is a part of a file, and the number of lines before it.
type chunk struct {
	text   []byte
	before int
	copied string // the start of text, which the JSON values in it share
}

func (c chunk) skip(n int) chunk {
	return chunk{c.text[n:], c.before + lineAt(c.text, n) - 1, c.copied[min(n, len(c.copied)):]}
}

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
			return yield(chunk{text: bytes.TrimPrefix(text[start:end], []byte(bom)), before: before})
		}
		for line := range bytes.Lines(text) {
			bare := bytes.TrimPrefix(line, []byte(bom))
			if isMarker(bare) {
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

// isMarker reports whether a line starts or ends a YAML document.
func isMarker(line []byte) bool {
	marker := bytes.HasPrefix(line, []byte("---")) || bytes.HasPrefix(line, []byte("..."))
	return marker && (len(line) == 3 || bytes.ContainsAny(line[3:4], blanks))
}
