package terraform

import (
	"bytes"
	"encoding/json"
	"iter"
	"strings"
)

const blanks = " \t\r\n"

// span is one JSON value of a file, not yet parsed. Most of a plan is of no use
// here, and encoding/json's Decoder would copy all that it passes over.
// The zero span is a value that is absent.
type span struct {
	text []byte
	at   int // where text starts in the file
}

// cut returns the first value of the span, and what follows it. It looks at
// quotes and brackets alone, so the value is valid JSON only if the span is.
func (s span) cut() (value, rest span) {
	text := bytes.TrimLeft(s.text, ",:"+blanks)
	at := s.at + len(s.text) - len(text)
	end := valueEnd(text)
	return span{text[:end], at}, span{text[end:], at + end}
}

func valueEnd(text []byte) int {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			i = closingQuote(text, i)
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		default:
			if depth == 0 && i+1 < len(text) && strings.IndexByte(",]}"+blanks, text[i+1]) < 0 {
				continue // inside a number or a word
			}
		}
		if depth <= 0 {
			return min(i+1, len(text))
		}
	}
	return len(text)
}

func closingQuote(text []byte, opening int) int {
	i := opening + 1
	for ; i < len(text) && text[i] != '"'; i++ {
		if text[i] == '\\' {
			i++
		}
	}
	return i
}

func (s span) startsWith(first byte) bool { return len(s.text) > 0 && s.text[0] == first }

func (s span) isTrue() bool { return string(s.text) == "true" }

// inside gives the values between the span's brackets, if it opens with opener.
func (s span) inside(opener byte) iter.Seq[span] {
	return func(yield func(span) bool) {
		if !s.startsWith(opener) {
			return
		}
		value, rest := span{s.text[1:], s.at + 1}.cut()
		for len(value.text) > 0 && !value.startsWith('}') && !value.startsWith(']') && yield(value) {
			value, rest = rest.cut()
		}
	}
}

// items gives the items of a list, and nothing for any other value.
func (s span) items() iter.Seq[span] { return s.inside('[') }

// members gives the keys and values of an object, and nothing for any other value.
func (s span) members() iter.Seq2[span, span] {
	return func(yield func(key, value span) bool) {
		var key span
		for value := range s.inside('{') {
			switch {
			case key.text == nil:
				key = value
			case !yield(key, value):
				return
			default:
				key = span{}
			}
		}
	}
}

// pick finds several members of an object in one pass.
func (s span) pick(wanted map[string]*span) {
	for key, value := range s.members() {
		if place := wanted[string(bytes.Trim(key.text, `"`))]; place != nil {
			*place = value
		}
	}
}

// get follows a path of members.
func (s span) get(names ...string) span {
	for _, name := range names {
		var member span
		s.pick(map[string]*span{name: &member})
		s = member
	}
	return s
}

// String returns the text of a string, and "" for any other value.
func (s span) String() string {
	switch {
	case !s.startsWith('"'):
		return ""
	case !bytes.Contains(s.text, []byte(`\`)):
		return string(bytes.Trim(s.text, `"`))
	}
	var text string
	_ = json.Unmarshal(s.text, &text) // a broken string is none
	return text
}
