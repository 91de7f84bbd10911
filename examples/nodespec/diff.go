package main

import (
	"cmp"
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/nodespec/nodespec"
)

var diffCommand = command{
	name: "diff", arguments: "[--kind K] [--fail-on IMPACT] [--allow-unknown] [--exclude PATTERN] OLD NEW | PLAN",
	summary: "tell what a change does to the nodes",
	formats: []string{"text", "json", "patch"},
	examples: []string{
		"--fail-on roll main/pool.yaml pool.yaml", "--fail-on roll main/ branch/", "--fail-on roll plan.json",
		"--kind ocean-aws-cluster -o json old.json new.json",
	},
	define: func(s *session, flags *flag.FlagSet) func([]string) error {
		var failOn *nodespec.Impact
		flags.Func("fail-on", "fail on a change of this `impact` or more: none, in-place, new-nodes, roll, recreate", func(text string) error {
			failOn = new(nodespec.Impact)
			return failOn.UnmarshalText([]byte(text))
		})
		s.defineCatalog(flags)
		s.defineWalk(flags)
		return s.withAllowUnknown(flags, func(files []string) error { return s.diff(files, failOn) })
	},
}

func (s *session) diff(files []string, failOn *nodespec.Impact) error {
	compare := s.compareVersions
	switch len(files) {
	case 1:
		compare = s.comparePlan
	case 2:
	default:
		return usagef("give the old and the new file, or one Terraform plan; see nodespec diff --help")
	}
	updated, comparison, err := compare(files)
	if err != nil {
		return err
	}
	shown := comparison.Differences
	if s.format == "patch" && s.kindName != "" { // a changed node class is compared under any --kind
		shown = slices.DeleteFunc(slices.Clone(shown), func(d nodespec.Difference) bool { return d.Kind != s.kindName })
	}
	if s.format == "patch" && len(shown) > 1 {
		return usagef("a patch is for one object, and these files have %d; --kind picks by kind", len(shown))
	}
	if slices.ContainsFunc(comparison.Differences, func(d nodespec.Difference) bool { return failOn != nil && len(d.Changes) > 0 && d.Impact >= *failOn }) {
		s.raise(statusRefused)
	}
	for _, d := range shown {
		if err := s.printDifference(d); err != nil {
			return err
		}
	}
	unread := slices.DeleteFunc(updated.Skipped(), func(each nodespec.Skipped) bool { return each.Cause == nodespec.SkipOtherKind })
	s.printSkipped("skipped", unread)
	s.printSkipped("changed but not compared", comparison.Skipped)
	switch {
	case len(comparison.Differences) > 0 || s.status != statusFine:
	case len(files) == 2:
		return usagef("neither file has a document of a kind that nodespec models")
	default:
		fmt.Fprintln(s.stderr, "the plan has no resource that nodespec can compare")
	}
	return nil
}

// compareVersions also reports the faults of the new version.
func (s *session) compareVersions(files []string) (updated *nodespec.Set, comparison nodespec.Comparison, err error) {
	old, err := s.readSet(files[:1], nil)
	if err != nil {
		return nil, comparison, err
	}
	if updated, err = s.readSet(files[1:], old); err != nil {
		return nil, comparison, err
	}
	if comparison, err = updated.Diff(old); err != nil {
		s.fail(ofSet(err)) // the other documents are still compared
	}
	for _, result := range updated.Check() {
		if !result.Report.Valid() {
			s.fail(blame(result.Object.File, result.Object.Locate(result.Report.Errors)))
		}
	}
	return updated, comparison, nil
}

// comparePlan also reports the faults that the plan brings. A field that may not
// change is no fault here: its change has the impact recreate.
func (s *session) comparePlan(files []string) (plan *nodespec.Set, comparison nodespec.Comparison, err error) {
	if plan, err = s.readSet(files, nil); err != nil {
		return nil, comparison, err
	}
	if comparison, err = plan.DiffPlan(); !plan.IsPlan() {
		return nil, comparison, ofSet(blame(files[0], err))
	} else if err != nil {
		s.fail(ofSet(err)) // the other documents are still compared
	}
	// As an update of itself no field changes, which leaves the errors between documents.
	unchanged, err := plan.CheckUpdate(plan)
	if err != nil {
		return nil, comparison, ofSet(err)
	}
	for i, result := range plan.Check() {
		if result.Object.Err() == nil {
			result = unchanged[i]
		}
		if !result.Report.Valid() {
			s.fail(blame(result.Object.File, result.Object.Locate(result.Report.Errors)))
		}
	}
	return plan, comparison, nil
}

func (s *session) printDifference(d nodespec.Difference) error {
	switch s.format {
	case "json":
		return printJSON(s.stdout, d)
	case "patch":
		return s.printPatch(d)
	}
	say := func(format string, args ...any) { fmt.Fprintln(s.stdout, printable(fmt.Sprintf(format, args...))) }
	place := ""
	if d.File != "" {
		place = " in " + d.File
	}
	name := strconv.Quote(d.Name)
	if o := cmp.Or(d.New, d.Old); o != nil && o.Address != "" {
		name = d.Name // as Terraform takes it
	}
	say("%s %s%s: %s, impact %s", d.Kind, name, place, counted(len(d.Changes), "change"), d.Impact)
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
