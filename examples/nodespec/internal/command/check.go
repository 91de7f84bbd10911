package command

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/examples/nodespec/internal/cli"
	"github.com/nodespec/nodespec/examples/nodespec/internal/output"
)

var checkCommand = cli.Command{
	Name: "check", Arguments: "[--kind K] [--old FILE] [--strict] [--allow-unknown] [--exclude PATTERN] [--ignore CODE] FILE...",
	Summary: "report all that is wrong or doubtful in each document",
	Formats: []string{"text", "json", "github", "sarif"},
	Examples: []string{
		"pools/", "--exclude legacy --ignore unlimited-disruption -o github .", "--old live.yaml pool.yaml",
		"--strict -o json Pulumi.yaml", "--kind palette-openstack-pool -",
	},
	Define: func(s *cli.Session, flags *pflag.FlagSet) func([]string) error {
		var options checkOptions
		flags.StringVar(&options.old, "old", "", "check each document as an update of the one of its name in this `file`")
		flags.BoolVar(&options.strict, "strict", false, "fail on a warning too")
		flags.Func("ignore", "leave out the warnings with this `code`; repeatable", func(code string) error {
			options.ignore = append(options.ignore, code)
			_, err := nodespec.ParseWarningCode(code)
			return err
		})
		s.DefineCatalog(flags)
		s.DefineWalk(flags)
		return s.WithAllowUnknown(flags, func(files []string) error { return runCheck(s, files, options) })
	},
}

type checkOptions struct {
	old    string
	strict bool
	ignore []string
}

func runCheck(s *cli.Session, names []string, options checkOptions) error {
	if len(names) == 0 {
		return output.Usagef("give a file, a directory or -; see nodespec check --help")
	}
	var old *nodespec.Set
	var err error
	if options.old != "" {
		if old, err = s.Input.LoadPrimary(options.old); err != nil {
			return err
		}
	}
	set, err := s.Input.ReadSet(names, old)
	if set == nil {
		return err
	} else if err != nil {
		s.Fail(err) // the other files are still checked
	}
	all, err := set.CheckUpdate(old)
	if err != nil {
		return output.OfSet(err)
	}
	var results []nodespec.Result
	for _, result := range all {
		if result.Err != nil {
			s.Fail(output.OfSet(result.Err))
			continue
		}
		s.NoteUnknown(result.Object.Err())
		result.Report.Warnings = slices.DeleteFunc(result.Report.Warnings, func(f nodespec.Finding) bool { return slices.Contains(options.ignore, f.Code) })
		results = append(results, result)
	}
	return errors.Join(printResults(s, results), summarize(s, results, set, options.strict))
}

func printResults(s *cli.Session, results []nodespec.Result) error {
	if s.Format == "sarif" {
		var all []nodespec.FileFinding
		for _, result := range results {
			for _, f := range findingsOf(result) {
				all = append(all, nodespec.FileFinding{File: result.Object.File, Finding: f})
			}
		}
		return output.SARIF(s.Stdout, all)
	}
	for _, result := range results {
		switch file := result.Object.File; s.Format {
		case "text":
			output.Findings(s.Stdout, file, findingsOf(result))
		case "github":
			output.Annotations(s.Stdout, file, findingsOf(result))
		default:
			if err := output.JSON(s.Stdout, newCheckLine(result)); err != nil {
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

func summarize(s *cli.Session, results []nodespec.Result, set *nodespec.Set, strict bool) error {
	skipped := set.Skipped()
	invalid, warnings, others := 0, 0, ""
	for _, result := range results {
		if warnings += len(result.Report.Warnings); !result.Report.Valid() {
			invalid++
		}
	}
	if s.ListEachSkipped("skipped", skipped); len(skipped) > 0 {
		others = "; skipped " + output.SumUpSkipped(skipped)
	}
	switch {
	case len(results) == 0 && s.Status() == output.StatusFine && !set.IsPlan(): // a plan may well have none of ours
		return output.Usagef("nothing to check%s", others)
	case invalid > 0 || strict && warnings > 0:
		s.Raise(output.StatusRefused)
	}
	if (len(results) > 0 || set.IsPlan()) && (s.Format != "json" || others != "") {
		fmt.Fprintf(s.Stderr, "%s: %d invalid, %s%s\n", output.Counted(len(results), "document"), invalid, output.Counted(warnings, "warning"), others)
	}
	return nil
}
