package command

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/examples/nodespec/internal/cli"
	"github.com/nodespec/nodespec/examples/nodespec/internal/output"
)

var diffCommand = cli.Command{
	Name: "diff", Arguments: "[--kind K] [--fail-on IMPACT] [--allow-unknown] [--exclude PATTERN] OLD NEW | PLAN",
	Summary: "tell what a change does to the nodes",
	Formats: []string{"text", "json", "patch"},
	Examples: []string{
		"--fail-on roll main/pool.yaml pool.yaml", "--fail-on roll main/ branch/", "--fail-on roll plan.json",
		"--kind ocean-aws-cluster -o json old.json new.json",
	},
	Define: func(s *cli.Session, flags *pflag.FlagSet) func([]string) error {
		var failOn *nodespec.Impact
		flags.Func("fail-on", "fail on a change of this `impact` or more: none, in-place, new-nodes, roll, recreate", func(text string) error {
			failOn = new(nodespec.Impact)
			return failOn.UnmarshalText([]byte(text))
		})
		s.DefineCatalog(flags)
		s.DefineWalk(flags)
		return s.WithAllowUnknown(flags, func(files []string) error { return runDiff(s, files, failOn) })
	},
}

func runDiff(s *cli.Session, files []string, failOn *nodespec.Impact) error {
	compare := compareVersions
	switch len(files) {
	case 1:
		compare = comparePlan
	case 2:
	default:
		return output.Usagef("give the old and the new file, or one Terraform plan; see nodespec diff --help")
	}
	updated, comparison, err := compare(s, files)
	if err != nil {
		return err
	}
	for _, d := range comparison.Differences {
		if d.Errors != nil {
			s.Fail(output.Blame(d.New.File, d.New.Locate(d.Errors)))
		}
	}
	shown := comparison.Differences
	if s.Format == "patch" && s.Input.Kind != "" { // a changed node class is compared under any --kind
		shown = slices.DeleteFunc(slices.Clone(shown), func(d nodespec.Difference) bool { return d.Kind != s.Input.Kind })
	}
	if s.Format == "patch" && len(shown) > 1 {
		return output.Usagef("a patch is for one object, and these files have %d; --kind picks by kind", len(shown))
	}
	if slices.ContainsFunc(comparison.Differences, func(d nodespec.Difference) bool { return failOn != nil && len(d.Changes) > 0 && d.Impact >= *failOn }) {
		s.Raise(output.StatusRefused)
	}
	for _, d := range shown {
		if err := printDifference(s, d); err != nil {
			return err
		}
	}
	unread := slices.DeleteFunc(updated.Skipped(), func(each nodespec.Skipped) bool { return each.Cause == nodespec.SkipOtherKind })
	s.Skipped("skipped", unread)
	s.Skipped("changed but not compared", comparison.Skipped)
	switch {
	case len(comparison.Differences) > 0 || s.Status() != output.StatusFine:
	case len(files) == 2:
		return output.Usagef("neither file has a document of a kind that nodespec models")
	default:
		fmt.Fprintln(s.Stderr, "the plan has no resource that nodespec can compare")
	}
	return nil
}

// compareVersions also reports the faults of the new version.
func compareVersions(s *cli.Session, files []string) (updated *nodespec.Set, comparison nodespec.Comparison, err error) {
	old, err := s.Input.ReadSet(files[:1], nil)
	if err != nil {
		return nil, comparison, err
	}
	if updated, err = s.Input.ReadSet(files[1:], old); err != nil {
		return nil, comparison, err
	}
	if comparison, err = updated.Diff(old); err != nil {
		s.Fail(output.OfSet(err)) // the other documents are still compared
	}
	return updated, comparison, nil
}

// comparePlan also reports the faults that the plan brings. A field that may not
// change is no fault here: its change has the impact recreate.
func comparePlan(s *cli.Session, files []string) (plan *nodespec.Set, comparison nodespec.Comparison, err error) {
	if plan, err = s.Input.ReadSet(files, nil); err != nil {
		return nil, comparison, err
	}
	if comparison, err = plan.DiffPlan(); !plan.IsPlan() {
		return nil, comparison, output.OfSet(output.Blame(files[0], err))
	} else if err != nil {
		s.Fail(output.OfSet(err)) // the other documents are still compared
	}
	return plan, comparison, nil
}

func printDifference(s *cli.Session, d nodespec.Difference) error {
	switch s.Format {
	case "json":
		return output.JSON(s.Stdout, d)
	case "patch":
		return printPatch(s, d)
	}
	say := func(format string, args ...any) {
		fmt.Fprintln(s.Stdout, output.Printable(fmt.Sprintf(format, args...)))
	}
	place := ""
	if d.File != "" {
		place = " in " + d.File
	}
	name := strconv.Quote(d.Name)
	if o := cmp.Or(d.New, d.Old); o != nil && o.Address != "" {
		name = d.Name // as Terraform takes it
	}
	say("%s %s%s: %s, impact %s", d.Kind, name, place, output.Counted(len(d.Changes), "change"), d.Impact)
	for _, c := range d.Changes {
		say("  %s", c)
	}
	if d.Pools != nil {
		say("  pools that use it: %s", strings.Join(d.Pools, ", "))
	}
	for _, w := range d.Warnings {
		say("  warning: %s", w)
	}
	return nil
}

func printPatch(s *cli.Session, d nodespec.Difference) error {
	patch, err := d.Patch(nodespec.PatchOptions{})
	if err != nil {
		return output.OfSet(err)
	}
	return output.JSON(s.Stdout, json.RawMessage(patch))
}
