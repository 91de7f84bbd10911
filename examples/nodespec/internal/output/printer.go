// Package output words results and errors for people and programs, and keeps the exit status.
package output

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/nodespec/nodespec"
)

// Printer is where one run of the command writes, and how it has gone.
type Printer struct {
	Stdout, Stderr io.Writer
	Format         string // -o
	ListSkipped    bool   // --list-skipped
	// SawUnknown is set once an unknown field has been refused.
	SawUnknown bool

	// Locate gives the place in a source for a line of what was built from it.
	Locate func(file string, line int) (string, int)

	buffer    *bufio.Writer
	progress  *progress
	status    int
	documents int                           // written so far
	said      map[nodespec.FileFinding]bool // two steps, or two overlays of one base, can find one fault
	failures  []nodespec.FileFinding
}

// New returns a printer that buffers standard output. End with [Printer.Close].
func New(stdout, stderr io.Writer) *Printer {
	shown := newProgress(stderr)
	if isTerminal(stderr) {
		shown.start(quietFor)
	}
	buffer := bufio.NewWriter(shown.beside(stdout))
	return &Printer{
		Stdout: buffer, Stderr: flushFirst{buffer, shown.beside(stderr)}, buffer: buffer, progress: shown, said: map[nodespec.FileFinding]bool{},
		Locate: func(file string, line int) (string, int) { return file, line },
	}
}

// Close writes what is buffered, and returns the exit status.
func (p *Printer) Close() int {
	p.progress.stop()
	if err := p.buffer.Flush(); err != nil {
		p.Fail(Usage(err))
	}
	return p.status
}

// flushFirst keeps the two streams in order on a terminal.
type flushFirst struct {
	stdout *bufio.Writer
	stderr io.Writer
}

func (w flushFirst) Write(data []byte) (int, error) {
	_ = w.stdout.Flush() // its error comes again at the last flush
	return w.stderr.Write(data)
}

// Raise makes the exit status at least this one.
func (p *Printer) Raise(status int) { p.status = max(p.status, status) }

// Status returns the exit status so far.
func (p *Printer) Status() int { return p.status }

// NoteUnknown sets SawUnknown if the error is for an unknown field.
func (p *Printer) NoteUnknown(err error) {
	p.SawUnknown = p.SawUnknown || errors.Is(err, nodespec.ErrUnknownField)
}

// Fail reports an error on standard error.
func (p *Printer) Fail(err error) {
	if several, ok := err.(interface{ Unwrap() []error }); ok {
		for _, each := range several.Unwrap() {
			p.Fail(each)
		}
		return
	}
	p.Raise(StatusRefused)
	p.NoteUnknown(err)
	if errors.As(err, new(usageError)) {
		p.Raise(StatusUsage)
	}
	file := "nodespec"
	if in, ok := errors.AsType[*nodespec.FileError](err); ok {
		file, err = in.File, in.Err
	}
	if errors.Is(err, nodespec.ErrUnclearKind) {
		err = fmt.Errorf("%w, with --kind", err)
	}
	for _, f := range p.Fresh(file, FindingsIn(err)) {
		p.failures = append(p.failures, f)
		Findings(p.Stderr, f.File, nodespec.Findings{f.Finding})
	}
}

// Failures returns what Fail has reported, for the formats that are read without standard error.
func (p *Printer) Failures() []nodespec.FileFinding { return p.failures }

// Placed puts each finding at the place in a source that it is about.
func (p *Printer) Placed(file string, findings nodespec.Findings) []nodespec.FileFinding {
	placed := make([]nodespec.FileFinding, len(findings))
	for i, f := range findings {
		placed[i].Finding = f
		placed[i].File, placed[i].Line = p.Locate(file, f.Line)
	}
	return placed
}

// Fresh is Placed without the findings that it has returned before.
func (p *Printer) Fresh(file string, findings nodespec.Findings) []nodespec.FileFinding {
	return slices.DeleteFunc(p.Placed(file, findings), func(f nodespec.FileFinding) bool {
		said := p.said[f]
		p.said[f] = true
		return said
	})
}

// Findings is the function [Findings] for those of a set, in which a file may have been built.
func (p *Printer) Findings(w io.Writer, file string, findings nodespec.Findings) {
	for _, f := range p.Fresh(file, findings) {
		Findings(w, f.File, nodespec.Findings{f.Finding})
	}
}

// Findings writes "file:line: path: message" for each.
func Findings(w io.Writer, file string, findings nodespec.Findings) {
	for _, f := range findings {
		place := file
		if f.Line > 0 {
			place += ":" + strconv.Itoa(f.Line)
		}
		if f.Code != "" {
			f.Message = "warning: " + f.Message
		}
		fmt.Fprintln(w, Printable(place+": "+f.String()))
	}
}

// AsFindings returns warnings as findings without lines.
func AsFindings(warnings []nodespec.Warning) nodespec.Findings {
	var findings nodespec.Findings
	for _, w := range warnings {
		findings = append(findings, nodespec.Finding{Path: w.Path, Code: w.Code, Message: w.Message})
	}
	return findings
}

// Counted gives a number with its noun, as in "2 nodes".
func Counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}
