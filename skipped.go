package nodespec

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/suggest"
)

// SkipCause is why a document was not checked or compared. A later release may add causes.
type SkipCause string

// The causes.
const (
	// SkipOtherKind is a Kubernetes object or a resource of a kind that the reader does not have.
	SkipOtherKind SkipCause = "other-kind"
	// SkipUnrelated is a document with no sign of being one of ours.
	SkipUnrelated SkipCause = "unrelated"
	// SkipAmbiguous is a document that names no kind, and fits several.
	SkipAmbiguous SkipCause = "ambiguous"
	// SkipTemplate is a template, which has to be rendered first.
	SkipTemplate SkipCause = "template"
	// SkipUnparsed is a document that does not parse, and names none of our kinds.
	SkipUnparsed SkipCause = "unparsed"
	// SkipTerraform is a .tf file that names a resource which a plan of it would show as ours.
	SkipTerraform SkipCause = "terraform"
	// SkipNotKnown is a resource of a Terraform plan whose document is known only after apply.
	SkipNotKnown SkipCause = "not-known"
	// SkipTooLarge is a document of over 16 MiB that names none of our kinds.
	SkipTooLarge SkipCause = "too-large"
)

// Skipped is a document that was not checked or compared.
type Skipped struct {
	// File is the name of its file.
	File string `json:"file"`
	// Line is where it starts, from 1.
	Line int `json:"line"`
	// Cause is why it was skipped.
	Cause SkipCause `json:"cause"`
	// Type is the Kubernetes kind or the resource's type that it names, or "".
	Type string `json:"type,omitempty"`
	// Address is that of a resource in a Terraform plan, or "".
	Address string `json:"address,omitempty"`
}

func (o *Object) skip(cause SkipCause) Skipped {
	return Skipped{File: o.File, Line: o.Line, Cause: cause, Type: cmp.Or(o.PulumiType, o.KubernetesKind), Address: o.Address}
}

// unread is a skipped document that may well shape nodes, such as the template
// of a pool. A diff cannot pass over a change in it.
type unread struct {
	cause   SkipCause
	content [sha256.Size]byte
}

func (s *source) noteUnread(cause SkipCause, content []byte) {
	s.unread = append(s.unread, unread{cause, sha256.Sum256(content)})
}

// templateAction finds what Helm, Jinja, ERB and Terraform put into a template,
// outside a comment, and a variable in a place where YAML takes none.
var templateAction = regexp.MustCompile(`(?m)^[^#\n]*(\{\{|\{%|%\{|<%|(\[|[^$]\{)[^"'\n]*\$\{)|^[ \t]*\$\{`)

var goAction = regexp.MustCompile(`(?m)^[^#\n]*\{\{`)

var templateExtensions = []string{".tpl", ".tmpl", ".tftpl", ".gotmpl", ".j2", ".jinja", ".template"}

// isTemplate is true of a file in a directory that is a template even if it
// happens to parse: by its extension, or as a part of a Helm chart.
func (s *source) isTemplate() bool {
	if s.template == nil {
		inChart := slices.Contains(strings.Split(s.Name, "/"), "templates") && goAction.Match(s.Data)
		s.template = new(s.Root != "" && (inChart || slices.Contains(templateExtensions, path.Ext(s.Name))))
	}
	return *s.template
}

// unparsed looks at the text of the documents of one file that are templates, or
// that failed to parse. One part of a file can hold many documents and many
// faults, so the verdict on the last part is kept.
type unparsed struct {
	reader           *Reader
	source           *source
	parts            func() document.Parts
	line             int // where the last part starts
	template, faulty bool
}

// add takes a document, and its error if it has one.
func (u *unparsed) add(o *Object, err error) {
	if text, line := u.parts().At(o.Line); line != u.line {
		u.line = line
		u.judge(text)
	}
	if !u.faulty {
		return
	}
	if errors.As(err, &o.checked.report.Errors) && u.template {
		o.checked.report.Errors[0].Message += "; this looks like a template with a placeholder: " + suggest.RenderFirst
	}
	u.source.objects = append(u.source.objects, o)
}

func (u *unparsed) judge(text []byte) {
	s, tooLarge := u.source, len(text) > document.MaxBytes
	ours := u.reader.kinds.namedIn(string(text))
	u.template = s.isTemplate() || !tooLarge && templateAction.Match(text)
	if u.faulty = s.Root == "" || !u.template && (ours || u.reader.options.Kind != ""); u.faulty {
		return
	}
	cause := SkipUnparsed
	switch {
	case u.template:
		cause = SkipTemplate
	case tooLarge:
		cause = SkipTooLarge
	}
	s.skipped = append(s.skipped, Skipped{File: s.Name, Line: u.line, Cause: cause})
	if ours {
		s.noteUnread(cause, bytes.TrimSpace(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))))
	}
}

// skipLarge skips a large file in a directory, such as a lock file, if a search
// of its text shows it to be unrelated. Its tree would take ten times its size.
func (r *Reader) skipLarge(s *source) bool {
	const large = 1 << 20
	if len(s.Data) < large || s.Root == "" || r.options.Kind != "" {
		return false
	}
	searchable := bytes.IndexByte(s.Data, 0) < 0 // UTF-16 is not
	if !searchable || bytes.Contains(s.Data, []byte("apiVersion")) || r.kinds.namedIn(string(s.Data)) {
		return false
	}
	cause := SkipUnrelated
	if len(s.Data) > document.MaxBytes {
		cause = SkipTooLarge
	}
	s.skipped = append(s.skipped, Skipped{File: s.Name, Line: 1, Cause: cause})
	return true
}
