package document

import (
	"bytes"
	"slices"
)

// flow reads a value in brackets: JSON, or YAML as "kubectl -o kyaml" prints it.
func (s *stream) flow() {
	list := &Node{Class: Object}
	give := func(root *Node) { s.give(root, list) }
	for {
		c := s.punctuation(1)
		switch {
		case s.over:
			return
		case s.depth == 0:
			s.trees(s.cut(), give)
			return
		case c == '[' && s.depth == 1:
			s.cut()
			s.flowItems(give)
			return
		case c == '[' && opensItems(s.piece.text):
			head := s.cut()
			s.members(list, chunk{text: slices.Concat(head.text, []byte("]}")), before: head.before})
			s.flowItems(give)
			s.piece.text = append(s.piece.text, `{"items":[]`...) // so that the rest parses
		case s.depth == 2: // some other member's value
			s.punctuation(1)
		}
		if len(list.Items) > 0 {
			s.punctuation(0)
			s.members(list, s.cut())
			s.checkLastPage(list)
			return
		}
	}
}

// opensItems reports whether a text that ends in a bracket has the key "items" before it.
func opensItems(text []byte) bool {
	key := bytes.TrimRight(text[:len(text)-1], blanks+":")
	before, bare := bytes.CutSuffix(key, []byte("items"))
	return bytes.HasSuffix(key, []byte(`"items"`)) || bare && bytes.ContainsAny(before[len(before)-1:], blanks+"{,")
}

// flowItems reads the items of the list that has just opened, and its closing bracket.
func (s *stream) flowItems(give func(*Node)) {
	for inside := s.depth; s.depth >= inside && !s.over; {
		if c := s.punctuation(inside); c == ',' || c == ']' && s.depth < inside {
			item := s.cut()
			item.text = item.text[:len(item.text)-1]
			s.trees(item, give)
		} else if s.depth < inside {
			s.fail(&Fault{Line: s.line(), Message: "not valid JSON: a } closes a list"})
		}
	}
}

// significant holds the bytes at which punctuation has something to decide.
var significant = [256]bool{'"': true, '\'': true, '\\': true, '#': true, '\n': true, ',': true, '[': true, ']': true, '{': true, '}': true}

// punctuation takes the text through the next comma or bracket that has at most
// so many open brackets around it, and returns that byte.
func (s *stream) punctuation(level int) byte {
	var closer byte // of the string or the comment that is open
	escaped := false
	for !s.over {
		next := s.peek(1)
		if len(next) == 0 {
			s.cutShort("it ends before its brackets close")
		}
		for i, c := range next {
			around := s.depth
			switch {
			case escaped || !significant[c]:
				escaped = false
				continue
			case closer != 0:
				if escaped = c == '\\' && closer == '"'; c == closer {
					closer = 0
				}
				continue
			case c == '"' || c == '\'':
				closer = c
				continue
			case c == '#':
				closer = '\n'
				continue
			case c == '[' || c == '{':
				s.depth++
			case c == ']' || c == '}':
				s.depth--
				around--
			case c != ',':
				continue
			}
			if around <= level {
				if s.take(next[:i+1]); s.over {
					return 0
				}
				return c
			}
		}
		s.take(next)
	}
	return 0
}
