package main

import (
	"flag"
	"fmt"
	"slices"
	"strings"

	"github.com/nodespec/nodespec"
)

var diffCommand = command{
	name: "diff", arguments: "[--kind K] [--fail-on IMPACT] [--exclude PATTERN] OLD NEW",
	summary:  "tell what a change does to the nodes",
	formats:  []string{"text", "json"},
	examples: []string{"--fail-on roll main/pool.yaml pool.yaml", "--fail-on roll main/ branch/", "--kind ocean-aws-cluster -o json old.json new.json"},
	define: func(s *session, flags *flag.FlagSet) func([]string) error {
		var failOn *nodespec.Impact
		flags.Func("fail-on", "fail on a change of this `impact` or more: none, in-place, new-nodes, roll, recreate", func(text string) error {
			failOn = new(nodespec.Impact)
			return failOn.UnmarshalText([]byte(text))
		})
		s.defineWalk(flags)
		return func(files []string) error { return s.diff(files, failOn) }
	},
}

func (s *session) diff(files []string, failOn *nodespec.Impact) error {
	if len(files) != 2 {
		return usagef("give the old and the new file; see nodespec diff --help")
	}
	old, err := s.load(files[:1], nil)
	if err != nil {
		return err
	}
	updated, err := s.load(files[1:], old)
	if err != nil {
		return err
	}
	comparison, err := updated.Diff(old)
	if err != nil {
		return ofSet(err)
	}
	for _, result := range updated.Check() {
		if !result.Report.Valid() {
			s.fail(blame(result.Object.File, result.Report.Errors))
		}
	}
	for _, d := range comparison.Differences {
		if failOn != nil && len(d.Changes) > 0 && d.Impact >= *failOn {
			s.raise(statusRefused)
		}
		if err := s.printDifference(d); err != nil {
			return err
		}
	}
	unread := slices.DeleteFunc(updated.Skipped(), func(each nodespec.Skipped) bool { return each.Cause == nodespec.SkipOtherKind })
	s.printSkipped("skipped", unread)
	s.printSkipped("changed but not compared", comparison.Skipped)
	if len(comparison.Differences) == 0 {
		return usagef("neither file has a document of a kind that nodespec models")
	}
	return nil
}

func (s *session) printDifference(d nodespec.Difference) error {
	if s.format == "json" {
		return printJSON(s.stdout, d)
	}
	place := ""
	if d.File != "" {
		place = " in " + printable(d.File)
	}
	fmt.Fprintf(s.stdout, "%s %q%s: %s, impact %s\n", printable(d.Kind), d.Name, place, counted(len(d.Changes), "change"), d.Impact)
	for _, c := range d.Changes {
		fmt.Fprintf(s.stdout, "  %s\n", c)
	}
	if d.Pools != nil {
		fmt.Fprintf(s.stdout, "  reaches the nodes of %s: %s\n", counted(len(d.Pools), "pool"), printable(strings.Join(d.Pools, ", ")))
	}
	for _, w := range d.Warnings {
		fmt.Fprintf(s.stdout, "  warning: %s\n", w)
	}
	return nil
}
