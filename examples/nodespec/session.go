package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"

	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/yaml"

	"github.com/nodespec/nodespec"
)

// session is one run of the command: where it reads and writes, and how it has gone.
type session struct {
	stdin          *standardInput
	stdout, stderr io.Writer
	kinds          []kind
	kindName       string // --kind
	format         string // -o
	status         int
	documents      int // written so far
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

func (s *session) raise(status int) { s.status = max(s.status, status) }

// fileError is an error that belongs to a file.
type fileError struct {
	file string
	error
}

func (e fileError) Unwrap() error { return e.error }

// failures are the errors of several files.
type failures []error

func (f failures) Error() string { return errors.Join(f...).Error() }

// fail reports an error on standard error.
func (s *session) fail(err error) {
	if several, ok := errors.AsType[failures](err); ok {
		for _, each := range several {
			s.fail(each)
		}
		return
	}
	s.raise(statusRefused)
	if errors.As(err, new(usageError)) {
		s.raise(statusUsage)
	}
	file := "nodespec"
	if in, ok := errors.AsType[fileError](err); ok {
		file = in.file
	}
	printFindings(s.stderr, file, findingsIn(err))
}

// findingsIn words any error as findings, and field errors as check does.
func findingsIn(err error) nodespec.Findings {
	if findings, ok := errors.AsType[nodespec.Findings](err); ok {
		return findings
	}
	if fault, ok := errors.AsType[*field.Error](err); ok {
		return nodespec.NewFindings(field.ErrorList{fault})
	}
	aggregate, ok := errors.AsType[utilerrors.Aggregate](err)
	if !ok {
		return nodespec.Findings{{Message: err.Error()}}
	}
	var findings nodespec.Findings
	for _, each := range aggregate.Errors() {
		findings = append(findings, findingsIn(each)...)
	}
	return findings
}

// printFindings writes "file:line: path: message" for each.
func printFindings(w io.Writer, file string, findings nodespec.Findings) {
	file = nodespec.Finding{Message: file}.String() // a file's name is a user's text too
	for _, f := range findings {
		place := file
		if f.Line > 0 {
			place += ":" + strconv.Itoa(f.Line)
		}
		if f.Code != "" {
			f.Message = "warning: " + f.Message
		}
		fmt.Fprintf(w, "%s: %s\n", place, f)
	}
}

func asFindings(warnings []nodespec.Warning) nodespec.Findings {
	var findings nodespec.Findings
	for _, w := range warnings {
		findings = append(findings, nodespec.Finding{Path: w.Path, Code: w.Code, Message: w.Message})
	}
	return findings
}

// printJSON writes a value as one line.
func printJSON[V any](w io.Writer, value V) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// printDocument writes JSON as one line, or as the next document of a YAML stream.
func (s *session) printDocument(document json.RawMessage) error {
	if s.format == "json" {
		return printJSON(s.stdout, document)
	}
	data, err := yaml.JSONToYAML(document)
	if err != nil {
		return err
	}
	if s.documents++; s.documents > 1 {
		fmt.Fprintln(s.stdout, "---")
	}
	_, err = s.stdout.Write(data)
	return err
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}
