package main

import (
	"bytes"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/nodespec/nodespec"
)

var checkCommand = command{
	name: "check", arguments: "[--kind K] [--old FILE] [--strict] FILE...",
	summary:  "report all that is wrong or doubtful in each document",
	formats:  []string{"text", "json"},
	examples: []string{"pools/", "--old live.yaml pool.yaml", "--strict -o json Pulumi.yaml", "--kind palette-openstack-pool -"},
	define: func(flags *flag.FlagSet) func(*session, []string) error {
		old := flags.String("old", "", "check each document as an update of the one of its name in this `file`")
		strict := flags.Bool("strict", false, "fail on a warning too")
		return func(s *session, files []string) error { return s.check(files, *old, *strict) }
	},
}

func (m model[T, M]) check(doc nodespec.Document, old *input) (nodespec.Report, error) {
	stored, err := m.decode(old)
	if err != nil {
		return nodespec.Report{}, err
	}
	return nodespec.CheckUpdate[T, M](doc, stored), nil
}

// checked is the outcome for one file, or the sum for all.
type checked struct {
	documents, invalid, warnings int
	skipped                      []string // the kind of each, or its file if it names none
	output                       bytes.Buffer
	failures                     []error
}

func (s *session) check(names []string, oldFile string, strict bool) error {
	if len(names) == 0 {
		return usagef("give a file, a directory or -; see nodespec check --help")
	}
	var stored versions
	if oldFile != "" {
		inputs, err := s.loadSome(oldFile)
		if err != nil {
			return err
		}
		if stored, err = newVersions(inputs); err != nil {
			return err
		}
	}
	files := s.expand(names)

	// Each file is checked in its own goroutine. The queue bounds how many run,
	// and gives their results in the order of the files.
	queue := make(chan chan *checked, 2*runtime.GOMAXPROCS(0))
	go func() {
		defer close(queue)
		for _, file := range files {
			result := make(chan *checked, 1)
			queue <- result
			go func() { result <- s.checkFile(file, stored, len(files) == 1) }()
		}
	}()
	var sum checked
	for result := range queue {
		c := <-result
		_, _ = c.output.WriteTo(s.stdout) // its error comes again at the last flush
		for _, err := range c.failures {
			s.fail(err)
		}
		sum.documents, sum.invalid = sum.documents+c.documents, sum.invalid+c.invalid
		sum.warnings, sum.skipped = sum.warnings+c.warnings, append(sum.skipped, c.skipped...)
	}
	return s.summarize(&sum, strict)
}

func (s *session) summarize(sum *checked, strict bool) error {
	skipped := ""
	if len(sum.skipped) > 0 {
		const most = 8
		kinds := slices.Compact(slices.Sorted(slices.Values(sum.skipped)))
		if len(kinds) > most {
			kinds = append(kinds[:most], "…")
		}
		skipped = nodespec.Finding{Message: "; skipped " + counted(len(sum.skipped), "other document") + ": " + strings.Join(kinds, ", ")}.String()
	}
	switch {
	case sum.documents == 0 && s.status == statusFine:
		return usagef("nothing to check%s", skipped)
	case sum.invalid > 0 || strict && sum.warnings > 0:
		s.raise(statusRefused)
	}
	if sum.documents > 0 && (s.format == "text" || skipped != "") {
		fmt.Fprintf(s.stderr, "%s: %d invalid, %s%s\n", counted(sum.documents, "document"), sum.invalid, counted(sum.warnings, "warning"), skipped)
	}
	return nil
}

func (s *session) checkFile(file inputFile, stored versions, onlyFile bool) *checked {
	c := new(checked)
	data, err := s.read(file.name)
	if err != nil {
		c.failures = append(c.failures, err)
		return c
	}
	alone := onlyFile && len(stored.all) == 1 && s.holdsOne(data)
	for doc, err := range nodespec.Split(data) {
		in := input{Document: doc, file: file.name}
		if err == nil {
			in.kind, err = s.detect(doc, stored.onlyKind(), file.found)
		}
		var report nodespec.Report
		switch {
		case errors.As(err, &report.Errors):
		case err != nil:
			c.failures = append(c.failures, in.blame(err))
			continue
		case in.kind == nil:
			c.skipped = append(c.skipped, cmp.Or(doc.PulumiType, doc.Kind, file.name))
			continue
		default:
			if report, err = in.kind.check(doc, stored.of(in, alone)); err != nil {
				c.failures = append(c.failures, err)
				continue
			}
		}
		c.add(in, report, s.format)
	}
	return c
}

// holdsOne reports whether a file has at most one document that is not someone else's.
func (s *session) holdsOne(data []byte) bool {
	ours := 0
	for doc := range nodespec.Split(data) {
		if k, err := s.detect(doc, nil, false); k != nil || err != nil {
			ours++
		}
	}
	return ours <= 1
}

func (c *checked) add(in input, report nodespec.Report, format string) {
	c.documents++
	c.warnings += len(report.Warnings)
	if !report.Valid() {
		c.invalid++
	}
	if format == "text" {
		printFindings(&c.output, in.file, append(report.Errors, report.Warnings...))
		return
	}
	line := struct {
		File     string            `json:"file"`
		Kind     string            `json:"kind"`
		Valid    bool              `json:"valid"`
		Errors   nodespec.Findings `json:"errors"`
		Warnings nodespec.Findings `json:"warnings"`
	}{in.file, "", report.Valid(), append(nodespec.Findings{}, report.Errors...), append(nodespec.Findings{}, report.Warnings...)}
	if in.kind != nil {
		line.Kind = in.kind.id().name
	}
	if err := printJSON(&c.output, line); err != nil {
		c.failures = append(c.failures, err)
	}
}
