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
	Name: "check", Arguments: "[--kind K] [--old FILE] [--strict] [--allow-unknown] [--exclude PATTERN] [--ignore CODE] [--render CMD] FILE...",
	Summary: "report all that is wrong or doubtful in each document",
	Formats: []string{"text", "json", "github", "sarif"},
	Examples: []string{
		"pools/", "--exclude legacy --ignore unlimited-disruption -o github .", "--old live.yaml pool.yaml",
		"--strict -o json Pulumi.yaml", "--kind palette-openstack-pool -",
	},
	Define: func(s *cli.Session, flags *pflag.FlagSet) func([]string) error {
		old := flags.String("old", "", "check each document as an update of the one of its name in this `file`")
		warnings := cli.DefineWarnings(flags)
		s.Input.NoWorkloads = true
		s.DefineCatalog(flags)
		s.DefineWalk(flags)
		return s.WithAllowUnknown(flags, func(files []string) error { return runCheck(s, files, *old, warnings) })
	},
}

func runCheck(s *cli.Session, names []string, oldFile string, warnings *cli.Warnings) error {
	if len(names) == 0 {
		return output.Usagef("give a file, a directory or -; see nodespec check --help")
	}
	var old *nodespec.Set
	var err error
	if oldFile != "" {
		if old, err = s.Input.LoadPrimary(oldFile); err != nil {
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
		result.Report.Warnings = slices.DeleteFunc(result.Report.Warnings, warnings.Ignores)
		results = append(results, result)
	}
	return errors.Join(printResults(s, results), summarize(s, results, set, warnings.Strict))
}

func printResults(s *cli.Session, results []nodespec.Result) error {
	all := s.Failures()
	for _, result := range results {
		switch file := result.Object.File; s.Format {
		case "json":
			if err := output.JSON(s.Stdout, newCheckLine(s, result)); err != nil {
				return err
			}
		case "text":
			s.Findings(s.Stdout, file, findingsOf(result))
		default:
			all = append(all, s.Fresh(file, findingsOf(result))...)
		}
	}
	switch s.Format {
	case "sarif":
		return output.SARIF(s.Stdout, all)
	case "github":
		output.Annotations(s.Stdout, all)
	}
	return nil
}

func findingsOf(result nodespec.Result) nodespec.Findings {
	return result.Object.Locate(slices.Concat(result.Report.Errors, result.Report.Warnings))
}

// checkLine is the JSON line for one document.
type checkLine struct {
	File     string         `json:"file"`
	Kind     string         `json:"kind"`
	Name     string         `json:"name"`
	Valid    bool           `json:"valid"`
	Errors   []checkFinding `json:"errors"`
	Warnings []checkFinding `json:"warnings"`
}

type checkFinding struct {
	nodespec.Finding
	File string `json:"file,omitempty"` // if the line is not one of the document's own file
}

func newCheckLine(s *cli.Session, result nodespec.Result) checkLine {
	o, report := result.Object, result.Report
	place := func(findings nodespec.Findings) []checkFinding {
		placed := []checkFinding{}
		for _, f := range s.Placed(o.File, findings) {
			if f.File == o.File {
				f.File = ""
			}
			placed = append(placed, checkFinding{f.Finding, f.File})
		}
		return placed
	}
	line := checkLine{File: o.File, Name: cmp.Or(o.Address, o.Name), Valid: report.Valid(), Errors: place(report.Errors), Warnings: place(report.Warnings)}
	if o.Kind != nil {
		line.Kind = o.Kind.Name
	}
	return line
}

func summarize(s *cli.Session, results []nodespec.Result, set *nodespec.Set, strict bool) error {
	skipped := s.Input.Skipped(set)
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
