package document

import (
	"bytes"
	"slices"
	"strings"
)

// streamBatchBytes is about how much of a list in YAML is parsed at once. An alias
// reaches only within its batch, so a list that someone wrote by hand should fit.
const streamBatchBytes = 512 << 10

// block reads a YAML document that does not start with a bracket.
func (s *stream) block() {
	for s.inDocument() {
		start := len(s.piece.text)
		if s.takeThrough("\n"); string(bytes.TrimRight(s.piece.text[start:], blanks)) == "items:" {
			s.blockList()
			return
		}
	}
	s.trees(s.cut(), func(root *Node) { s.give(root, nil) })
}

func (s *stream) inDocument() bool {
	next := s.peek(lookAhead)
	return !s.over && len(next) > 0 && !isMarker(bytes.TrimPrefix(next, []byte(bom)))
}

// blockList reads the rest of a document after its line "items:".
func (s *stream) blockList() {
	list := &Node{Class: Object}
	give := func(root *Node) { s.give(root, list) }
	s.members(list, s.cut())
	whole := 0 // the length of the piece's items that another follows
	for column := -1; s.inDocument(); s.takeThrough("\n") {
		next := s.peek(lookAhead)
		content := bytes.TrimLeft(next, " \t")
		if len(content) == 0 || bytes.ContainsAny(content[:1], "#\r\n") {
			continue
		}
		indent := len(next) - len(content)
		if column < 0 {
			column = indent
		}
		if indent == 0 && content[0] != '-' {
			break
		}
		if indent == column && content[0] == '-' {
			if len(s.piece.text) >= streamBatchBytes {
				s.trees(s.cut(), give)
			}
			whole = len(s.piece.text)
		}
	}
	last := s.cut()
	last.text = slices.Clone(last.text)
	for s.inDocument() {
		s.takeThrough("\n")
	}
	// kubectl prints the kind last, so a file that was cut off lacks it.
	if !strings.HasSuffix(list.MemberText("kind"), "List") && !bytes.Contains(s.piece.text, []byte("List")) {
		s.trees(chunk{text: last.text[:whole], before: last.before}, give)
		s.cutShort(`no "kind: List" follows its items`)
	}
	s.members(list, s.cut())
	s.trees(last, give)
	s.checkLastPage(list)
}
