package document

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxStreamBytes is the limit on all that Stream reads. Each object is held to the limits of one document.
const MaxStreamBytes = 1 << 30

// StreamTooLarge is the message for more than MaxStreamBytes.
var StreamTooLarge = fmt.Sprintf("it is larger than the limit of %d GiB", MaxStreamBytes>>30)

// Stream gives the objects that kubectl printed, as JSON or YAML, in Lists or one
// after another. It holds only a few at a time, and ends at the first fault.
func Stream(r io.Reader) iter.Seq2[Document, *Fault] { return streamUpTo(r, MaxStreamBytes) }

func streamUpTo(r io.Reader, most int64) iter.Seq2[Document, *Fault] {
	return func(yield func(Document, *Fault) bool) {
		limited := &io.LimitedReader{R: r, N: most + 1}
		s := stream{yield: yield, limited: limited}
		s.in = bufio.NewReaderSize(transform.NewReader(limited, unicode.BOMOverride(transform.Nop)), 64<<10)
		for !s.over {
			switch first, found := s.start(); {
			case !found:
				s.fail(nil)
			case first == '{' || first == '[':
				s.flow()
			default:
				s.block()
			}
		}
	}
}

// stream cuts its input into pieces that parse alone.
type stream struct {
	in      *bufio.Reader
	limited *io.LimitedReader
	err     error // of the input, other than its end
	yield   func(Document, *Fault) bool
	over    bool

	piece chunk // what was read since the last cut
	depth int   // of the brackets that are open
}

// fail ends the stream. A fault of the input itself is the cause of any other.
func (s *stream) fail(fault *Fault) {
	switch {
	case s.err != nil:
		fault = &Fault{Line: s.line(), Message: "it cannot be read: " + s.err.Error()}
	case s.limited.N == 0:
		fault = pastLimit(s.line(), StreamTooLarge)
	}
	if !s.over && fault != nil {
		s.yield(Document{}, fault)
	}
	s.over = true
}

func (s *stream) line() int { return s.piece.before + lineAt(s.piece.text, len(s.piece.text)) }

func (s *stream) cutShort(how string) {
	s.fail(&Fault{Line: s.line(), Message: "it is truncated: " + how + "; save it again, whole"})
}

// peek returns the next bytes: at least that many, unless the input ends.
func (s *stream) peek(least int) []byte {
	next, err := s.in.Peek(max(least, s.in.Buffered()))
	if err != nil && !errors.Is(err, io.EOF) {
		s.err = err
	}
	return next
}

// take moves bytes that peek gave into the piece.
func (s *stream) take(next []byte) {
	if len(s.piece.text)+len(next) > MaxBytes {
		s.fail(pastLimit(s.piece.before+1, tooLarge))
		return
	}
	s.piece.text = append(s.piece.text, next...)
	_, _ = s.in.Discard(len(next)) // they are in the buffer
}

// takeThrough takes the bytes up to the first of some, and that one.
func (s *stream) takeThrough(ends string) {
	for next := s.peek(1); len(next) > 0 && !s.over; next = s.peek(1) {
		if at := bytes.IndexAny(next, ends); at >= 0 {
			s.take(next[:at+1])
			return
		}
		s.take(next)
	}
}

// cut returns the piece, which is good until the next take, and starts another.
func (s *stream) cut() chunk {
	piece := s.piece
	s.piece = chunk{text: piece.text[:0], before: s.line() - 1}
	return piece
}

// lookAhead is more than the indentation of any line that starts a document or an item.
const lookAhead = 256

// start passes over what stands between documents, and returns the first byte of the next that is no blank.
func (s *stream) start() (first byte, found bool) {
	for s.cut(); !s.over; s.cut() {
		next := s.peek(lookAhead)
		content := bytes.TrimLeft(next, " \t")
		switch {
		case len(next) == 0:
			return 0, false
		case bytes.HasPrefix(next, []byte(bom)) || isMarker(next):
			s.take(next[:3])
		case len(content) == 0:
			s.take(next)
		case bytes.ContainsAny(content[:1], "#%\r\n"):
			s.takeThrough("\r\n")
		default:
			return content[0], true
		}
	}
	return 0, false
}

// trees gives the values of a piece.
func (s *stream) trees(c chunk, each func(*Node)) {
	var fault *Fault
	if c.text, fault = toUTF8(c.text); fault != nil {
		fault.Line += c.before
	}
	for fault == nil && !s.over && !c.empty() {
		var root *Node
		if root, c, fault = parse(c); fault == nil && root != nil {
			each(root)
		}
	}
	if fault != nil {
		s.fail(fault)
	}
}

// members adds to a list's own members those in a piece before or after its items.
func (s *stream) members(list *Node, c chunk) {
	s.trees(c, func(part *Node) {
		if !part.Is(Object) {
			s.fail(&Fault{Line: part.Line, Message: "this is neither an item of the list nor one of its keys"})
		}
		list.Items = append(list.Items, part.Members()...)
	})
}

// give yields an object, or the items of a List. The list around it may be nil.
func (s *stream) give(root, list *Node) {
	d := Document{Root: root, Line: root.Line, APIVersion: root.MemberText("apiVersion"), Kind: root.MemberText("kind")}
	switch items := root.Member("items"); {
	case s.over || root.Is(Null):
	case root.Is(List):
		for i := range root.Items {
			s.give(&root.Items[i], list)
		}
	case strings.HasSuffix(d.Kind, "List") && (items.Is(List) || items.Is(Null)):
		s.give(items, root)
		s.checkLastPage(root)
	default:
		// The API server names the kind once for a list, as in PodList.
		if kind := strings.TrimSuffix(list.MemberText("kind"), "List"); kind != "" {
			d.APIVersion, d.Kind = cmp.Or(d.APIVersion, list.MemberText("apiVersion")), cmp.Or(d.Kind, kind)
		}
		s.over = !s.yield(d, nil)
	}
}

func (s *stream) checkLastPage(list *Node) {
	if token := list.Member("metadata").Member("continue"); token.Is(String) && token.Text != "" {
		s.fail(&Fault{Path: "metadata.continue", Line: token.Line, Message: "it is truncated: more objects follow this page of the list"})
	}
}
