package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"slices"

	"github.com/nodespec/nodespec"
)

var checkCommand = command{
	name: "check", arguments: "[--kind K] [--old FILE] [--strict] [--allow-unknown] [--exclude PATTERN] [--ignore CODE] FILE...",
	summary: "report all that is wrong or doubtful in each document",
	formats: []string{"text", "json", "github", "sarif"},
	examples: []string{
		"pools/", "--exclude legacy --ignore unlimited-disruption -o github .", "--old live.yaml pool.yaml",
		"--strict -o json Pulumi.yaml", "--kind palette-openstack-pool -",
	},
	define: func(s *session, flags *flag.FlagSet) func([]string) error {
		var options checkOptions
		flags.StringVar(&options.old, "old", "", "check each document as an update of the one of its name in this `file`")
		flags.BoolVar(&options.strict, "strict", false, "fail on a warning too")
		flags.Func("ignore", "leave out the warnings with this `code`; repeatable", func(code string) error {
			options.ignore = append(options.ignore, code)
			_, err := nodespec.ParseWarningCode(code)
			return err
		})
		s.defineCatalog(flags)
		s.defineWalk(flags)
		return s.withAllowUnknown(flags, func(files []string) error { return s.check(files, options) })
	},
}

type checkOptions struct {
	old    string
	strict bool
	ignore []string
}

func (s *session) check(names []string, options checkOptions) error {
	if len(names) == 0 {
		return usagef("give a file, a directory or -; see nodespec check --help")
	}
	var old *nodespec.Set
	var err error
	if options.old != "" {
		if old, err = s.loadPrimary(options.old); err != nil {
			return err
		}
	}
	set, err := s.readSet(names, old)
	if set == nil {
		return err
	} else if err != nil {
		s.fail(err) // the other files are still checked
	}
	all, err := set.CheckUpdate(old)
	if err != nil {
		return ofSet(err)
	}
	var results []nodespec.Result
	for _, result := range all {
		if result.Err != nil {
			s.fail(ofSet(result.Err))
			continue
		}
		s.noteUnknown(result.Object.Err())
		result.Report.Warnings = slices.DeleteFunc(result.Report.Warnings, func(f nodespec.Finding) bool { return slices.Contains(options.ignore, f.Code) })
		results = append(results, result)
	}
	return errors.Join(s.printResults(results), s.summarize(results, set, options.strict))
}

func (s *session) printResults(results []nodespec.Result) error {
	if s.format == "sarif" {
		return printJSON(s.stdout, newSARIF(results))
	}
	for _, result := range results {
		switch file := result.Object.File; s.format {
		case "text":
			printFindings(s.stdout, file, findingsOf(result))
		case "github":
			printAnnotations(s.stdout, file, findingsOf(result))
		default:
			if err := printJSON(s.stdout, newCheckLine(result)); err != nil {
				return err
			}
		}
	}
	return nil
}

func findingsOf(result nodespec.Result) nodespec.Findings {
	return result.Object.Locate(slices.Concat(result.Report.Errors, result.Report.Warnings))
}

// checkLine is the JSON line for one document.
type checkLine struct {
	File     string            `json:"file"`
	Kind     string            `json:"kind"`
	Name     string            `json:"name"`
	Valid    bool              `json:"valid"`
	Errors   nodespec.Findings `json:"errors"`
	Warnings nodespec.Findings `json:"warnings"`
}

func newCheckLine(result nodespec.Result) checkLine {
	o, report := result.Object, result.Report
	line := checkLine{
		File: o.File, Name: cmp.Or(o.Address, o.Name), Valid: report.Valid(),
		Errors: append(nodespec.Findings{}, report.Errors...), Warnings: append(nodespec.Findings{}, report.Warnings...),
	}
	if o.Kind != nil {
		line.Kind = o.Kind.Name
	}
	return line
}

func (s *session) summarize(results []nodespec.Result, set *nodespec.Set, strict bool) error {
	skipped := set.Skipped()
	invalid, warnings, others := 0, 0, ""
	for _, result := range results {
		if warnings += len(result.Report.Warnings); !result.Report.Valid() {
			invalid++
		}
	}
	if s.listEachSkipped("skipped", skipped); len(skipped) > 0 {
		others = "; skipped " + sumUpSkipped(skipped)
	}
	switch {
	case len(results) == 0 && s.status == statusFine && !set.IsPlan(): // a plan may well have none of ours
		return usagef("nothing to check%s", others)
	case invalid > 0 || strict && warnings > 0:
		s.raise(statusRefused)
	}
	if (len(results) > 0 || set.IsPlan()) && (s.format != "json" || others != "") {
		fmt.Fprintf(s.stderr, "%s: %d invalid, %s%s\n", counted(len(results), "document"), invalid, counted(warnings, "warning"), others)
	}
	return nil
}
