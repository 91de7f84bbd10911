package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"

	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/scheduling/fit"
)

// session is one run of the command: where it reads and writes, and how it has gone.
type session struct {
	stdin          *standardInput
	stdout, stderr io.Writer
	kindName       string            // --kind
	format         string            // -o
	exclude        []string          // --exclude
	allowUnknown   bool              // --allow-unknown
	sawUnknown     bool              // an unknown field was refused
	listSkipped    bool              // --list-skipped
	karpenter      karpenter.Release // --karpenter
	catalogFile    string            // --catalog
	givenCatalog   *fit.Catalog
	status         int
	documents      int                           // written so far
	said           map[nodespec.FileFinding]bool // by fail, since two steps can find one fault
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

// blame puts an error in a file, unless it has one.
func blame(file string, err error) error {
	if err == nil || errors.As(err, new(*nodespec.FileError)) {
		return err
	}
	return &nodespec.FileError{File: file, Err: err}
}

// ofSet takes an error of a set. One that is no document's fault is wrong usage.
func ofSet(err error) error {
	if several, ok := err.(interface{ Unwrap() []error }); ok {
		var errs []error
		for _, each := range several.Unwrap() {
			errs = append(errs, ofSet(each))
		}
		return errors.Join(errs...)
	}
	if err == nil || errors.As(err, new(nodespec.Findings)) {
		return err
	}
	return usageError{err}
}

// fail reports an error on standard error.
func (s *session) fail(err error) {
	if several, ok := err.(interface{ Unwrap() []error }); ok {
		for _, each := range several.Unwrap() {
			s.fail(each)
		}
		return
	}
	s.raise(statusRefused)
	s.noteUnknown(err)
	if errors.As(err, new(usageError)) {
		s.raise(statusUsage)
	}
	file := "nodespec"
	if in, ok := errors.AsType[*nodespec.FileError](err); ok {
		file, err = in.File, in.Err
	}
	for _, f := range findingsIn(err) {
		if said := (nodespec.FileFinding{File: file, Finding: f}); !s.said[said] {
			s.said[said] = true
			printFindings(s.stderr, file, nodespec.Findings{f})
		}
	}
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
	for _, f := range findings {
		place := file
		if f.Line > 0 {
			place += ":" + strconv.Itoa(f.Line)
		}
		if f.Code != "" {
			f.Message = "warning: " + f.Message
		}
		fmt.Fprintln(w, printable(place+": "+f.String()))
	}
}

func asFindings(warnings []nodespec.Warning) nodespec.Findings {
	var findings nodespec.Findings
	for _, w := range warnings {
		findings = append(findings, nodespec.Finding{Path: w.Path, Code: w.Code, Message: w.Message})
	}
	return findings
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}
