package detect

import (
	"bytes"
	"crypto/sha256"
	"slices"
	"strings"
	"sync"

	"github.com/nodespec/nodespec/internal/dialect"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/result"
	"github.com/nodespec/nodespec/internal/suggest"
)

// Detector reads files. It is safe for use by many goroutines.
type Detector struct {
	Kinds Kinds
	// Related is true of the Kubernetes kinds that shape nodes, also if they are not among Kinds.
	Related func(kubernetesKind string) bool
	// Given is set if the user has named the kind, so that Kinds are its versions.
	Given        bool
	AllowUnknown bool
	// Former is the kind of the one document that the files replace, or nil. FormerFile is its relative path.
	Former     *Kind
	FormerFile string
}

// Read tells the kind of each document in a file, and judges each alone.
func (d *Detector) Read(file File) *Source {
	s := d.newSource(file)
	if !s.readTerraform() && !s.skipLarge() {
		s.readDocuments()
	}
	needed := func(e *Entry) bool { return e.IsObject() || e.candidates != nil }
	if s.Plan == nil && !slices.ContainsFunc(s.Entries, needed) && !dialect.IsStackConfig(s.Name) {
		s.Digest()
		s.Data = nil
	}
	return s
}

func (s *Source) readDocuments() {
	rest := unparsed{Source: s, parts: sync.OnceValue(func() document.Parts { return document.PartsOf(s.Data) })}
	isTemplate, position := s.isTemplate(), -1
	for doc, fault := range s.split() {
		position++
		switch e := s.newEntry(doc, position); {
		case fault != nil || isTemplate:
			rest.add(e, fault, isTemplate)
		case s.isKustomization(doc):
			s.readKustomization(e, doc)
		default:
			e.read(doc)
			s.Entries = append(s.Entries, e)
		}
	}
}

func (e *Entry) read(doc document.Document) {
	d, found := e.Source.detector, e.Source.Root != ""
	switch {
	case doc.PulumiType != "" && doc.Kind == "":
		e.take(d.Kinds.ByPulumiType(doc.PulumiType), doc)
	case doc.Kind != "" && doc.APIVersion == "" && found && !d.Given && d.Kinds.byFields(doc, 1) == nil:
		e.Skip = Unrelated
	case doc.Kind != "" && (doc.APIVersion != "" || !d.Given):
		e.readObject(doc)
	case d.Former != nil && (!found || e.Source.Relative() == d.FormerFile):
		e.judgeAs(d.Former, doc)
	case d.Given:
		versions := d.Kinds.inVersion(doc.APIVersion)
		if versions == nil {
			versions = d.Kinds
		}
		best, _ := versions.bestFit(doc)
		e.judgeAs(best[0], doc)
	case found && d.Kinds.inVersion(doc.APIVersion) != nil:
		e.readWithoutKind(doc)
	default:
		e.readPlain(doc)
	}
}

// take gives a document that names its type that type's kind, which may be nil.
func (e *Entry) take(kind *Kind, doc document.Document) {
	if kind != nil {
		e.judgeAs(kind, doc)
		return
	}
	e.Skip, e.Related = OtherKind, doc.Kind != "" && e.Source.detector.Related(doc.Kind)
	e.Judge(doc, nil)
}

// readObject reads a document that names its Kubernetes kind.
func (e *Entry) readObject(doc document.Document) {
	kind, faults := e.Source.detector.Kinds.byAPIVersion(doc)
	if kind == nil && faults == nil {
		faults = e.Source.detector.runTogether(doc.Root)
	}
	if faults == nil {
		e.take(kind, doc)
		return
	}
	e.Judge(doc, nil)
	e.refuse(doc.Root.Digest(), faults...)
}

// runTogether finds a document of ours that follows another with no marker between them.
func (d *Detector) runTogether(root *document.Node) []result.Finding {
	first := root.Member("kind")
	for i, member := range root.Members() {
		if member.Key == "kind" && &root.Items[i] != first && d.wantsKind(member.Text) {
			return []result.Finding{{Path: "kind", Line: member.KeyLine, Rule: document.RuleDuplicate,
				Message: document.Duplicate(first.KeyLine) + "; if a second document starts here, put a line of --- before it"}}
		}
	}
	return nil
}

func (d *Detector) wantsKind(kind string) bool {
	return kind != "" && (d.Related(kind) || slices.ContainsFunc(d.Kinds, func(k *Kind) bool { return strings.EqualFold(k.KubernetesKind, kind) }))
}

// readWithoutKind reads a document of a folder that has one of our apiVersions, which kubectl refuses without a kind.
func (e *Entry) readWithoutKind(doc document.Document) {
	best, _ := e.Source.detector.Kinds.inVersion(doc.APIVersion).bestFit(doc)
	doc.Notes = append(doc.Notes, result.Finding{Path: "kind", Line: doc.Line, Rule: "required", Message: "required; write kind: " + best[0].KubernetesKind})
	e.judgeAs(best[0], doc)
}

// readPlain reads a document that says nothing of its kind. In a folder it takes evidence, since most files there are not ours.
func (e *Entry) readPlain(doc document.Document) {
	const fewestInAFolder = 3
	kinds, found := e.Source.detector.Kinds, e.Source.Root != ""
	if !found {
		e.candidates = kinds.byFields(doc, 1)
	} else if kinds.areEvident(doc.Root) {
		e.candidates = kinds.byFields(doc, fewestInAFolder)
	}
	if named := kinds.namedBy(e.Source.Name); named != nil && len(e.candidates) != 1 && slices.Contains(kinds.byFields(doc, 1), named) {
		e.candidates = Kinds{named}
	}
	switch {
	case len(e.candidates.Names()) == 1:
		e.judgeAs(e.candidates[0], doc)
	case !found:
		e.Err = e.candidates.unclear(doc.Line)
	case e.candidates == nil:
		e.Skip = Unrelated
	default:
		e.Skip, e.unread = Ambiguous, &Unread{content: doc.Root.Digest(), advice: e.candidates.unclear(doc.Line).Error()}
	}
}

// unparsed looks at the text of the documents of one file that are templates, or
// that failed to parse. One part of a file can hold many documents and many
// faults, so the verdict on the last part is kept.
type unparsed struct {
	*Source
	parts            func() document.Parts
	line             int // where the last part starts
	content          document.Digest
	template, faulty bool
}

func (u *unparsed) add(e *Entry, fault *document.Fault, isTemplate bool) {
	if text, line := u.parts().At(e.Line); line != u.line {
		u.line = line
		u.judge(text, isTemplate)
	}
	if !u.faulty {
		return
	}
	finding := *fault
	if u.template {
		finding.Message += "; this looks like a template with a placeholder: " + suggest.RenderFirst
	}
	e.refuse(u.content, finding)
	u.Entries = append(u.Entries, e)
}

func (u *unparsed) judge(text []byte, isTemplate bool) {
	tooLarge, ours := len(text) > document.MaxBytes, u.detector.Mentions(text)
	u.template = isTemplate || !tooLarge && hasAction(text)
	if u.faulty = u.Root == "" || (!u.template || u.Rendered) && (ours || u.detector.Given && !isKustomizationFile(u.Name)); u.faulty || ours {
		u.content = digestOfText(text)
	}
	if u.faulty {
		return
	}
	e := u.skip(Unparsed, u.line)
	if u.template {
		e.Skip = Template
	} else if tooLarge {
		e.Skip = TooLarge
	}
	if !tooLarge {
		e.KubernetesKind = kindOfText(text)
	}
	if isKustomizationFile(u.Name) && !u.Rendered {
		e.KubernetesKind = kustomizationKind
	}
	if ours {
		e.unread = &Unread{content: u.content, advice: renderBoth}
	}
}

const renderBoth = "render both versions first, and compare the output"

func digestOfText(text []byte) document.Digest {
	return sha256.Sum256(bytes.TrimSpace(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))))
}

// skip adds an entry for a part of the file that has no tree.
func (s *Source) skip(cause string, line int) *Entry {
	e := &Entry{Source: s, Skip: cause}
	e.Line, e.Tree, s.Entries = line, func() document.Document { return document.Document{Line: line} }, append(s.Entries, e)
	return e
}

// skipLarge skips a large file in a directory, such as a lock file, if a search
// of its text shows it to be unrelated. Its tree would take ten times its size.
func (s *Source) skipLarge() bool {
	const large = 1 << 20
	if len(s.Data) < large || s.Root == "" || s.detector.Given {
		return false
	}
	searchable := bytes.IndexByte(s.Data, 0) < 0 // UTF-16 is not
	if !searchable || bytes.Contains(s.Data, []byte("apiVersion")) || s.detector.Mentions(s.Data) {
		return false
	}
	if e := s.skip(Unrelated, 1); len(s.Data) > document.MaxBytes {
		e.Skip = TooLarge
	}
	return true
}
