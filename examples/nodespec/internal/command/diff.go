package command

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/examples/nodespec/internal/cli"
	"github.com/nodespec/nodespec/examples/nodespec/internal/input"
	"github.com/nodespec/nodespec/examples/nodespec/internal/output"
	"github.com/nodespec/nodespec/examples/nodespec/internal/reach"
)

var diffCommand = cli.Command{
	Name: "diff", Arguments: "[--fail-on IMPACT] [--strict] [--ignore CODE] [--render CMD] OLD NEW | --base REF DIR... | PLAN",
	Summary: "tell what a change does to the nodes",
	Formats: []string{"text", "json", "markdown", "github", "patch"},
	Examples: []string{
		"--fail-on roll --base origin/main .", "--fail-on roll main/pool.yaml pool.yaml", "--fail-on roll plan.json",
		`--base HEAD --render "helm template . -f prod.yaml" -o markdown charts/pools`,
	},
	Define: func(s *cli.Session, flags *pflag.FlagSet) func([]string) error {
		options := diffOptions{warnings: cli.DefineWarnings(flags)}
		flags.Func("fail-on", "fail on a change of this `impact` or more: none, in-place, new-nodes, roll, recreate", func(text string) error {
			options.failOn = new(nodespec.Impact)
			return options.failOn.UnmarshalText([]byte(text))
		})
		flags.StringVar(&options.base, "base", "", "take the old side from this `commit` of git")
		flags.BoolVar(&options.showSecrets, "show-secrets", false, "show user data and other secrets that changed")
		s.DefineCatalog(flags)
		s.DefineWalk(flags)
		return s.WithAllowUnknown(flags, func(files []string) error { return runDiff(s, files, options) })
	},
}

type diffOptions struct {
	base        string
	failOn      *nodespec.Impact
	warnings    *cli.Warnings
	showSecrets bool
}

func (o diffOptions) fails(d nodespec.Difference) bool {
	return o.failOn != nil && len(d.Changes) > 0 && d.Impact >= *o.failOn || o.warnings.Strict && len(d.Warnings) > 0
}

func runDiff(s *cli.Session, files []string, options diffOptions) error {
	var versions input.Versions
	var err error
	switch {
	case options.base != "" && len(files) > 0:
		var done func()
		versions, done, err = s.Input.ReadSince(options.base, files)
		defer done()
	case options.base == "" && len(files) == 2:
		versions, err = s.Input.ReadVersions(files[0], files[1])
	case options.base == "" && len(files) == 1:
		plan, comparison, err := comparePlan(s, files)
		if err != nil {
			return err
		}
		if len(comparison.Differences) == 0 && s.Status() == output.StatusFine {
			fmt.Fprintln(s.Stderr, "the plan has no resource that nodespec can compare")
		}
		return printComparison(s, plan, comparison, options)
	default:
		return output.Usagef("give the old and the new file, --base and a directory, or one Terraform plan; see nodespec diff --help")
	}
	if err != nil {
		return err
	}
	comparison := compareVersions(s, versions)
	// A repository's gate may exclude all its pools, for another step to compare them.
	if len(comparison.Differences) == 0 && !versions.HasUnread && !s.Input.ExcludesAny() && s.Status() == output.StatusFine {
		s.Skipped("skipped", s.Input.Skipped(versions.New))
		return output.Usagef("neither file has a document of a kind that nodespec models")
	}
	return printComparison(s, versions.New, comparison, options)
}

func compareVersions(s *cli.Session, versions input.Versions) nodespec.Comparison {
	comparison, err := versions.New.Diff(versions.Old)
	if err != nil {
		s.Fail(output.OfSet(err)) // the other documents are still compared
	}
	return withUnread(comparison, versions.Unread)
}

// withUnread gives each input the worst impact, in place of what the set alone could say of it.
func withUnread(c nodespec.Comparison, unread []reach.Change) nodespec.Comparison {
	files, places := map[string]bool{}, map[nodespec.Skipped]bool{}
	for _, each := range unread {
		if each.Object == nil {
			files[each.File] = true
		} else {
			places[nodespec.Skipped{File: each.File, Line: each.Object.Line}] = true
		}
	}
	c.Skipped = slices.DeleteFunc(c.Skipped, func(each nodespec.Skipped) bool { return places[nodespec.Skipped{File: each.File, Line: each.Line}] })
	c.Differences = slices.DeleteFunc(c.Differences, func(d nodespec.Difference) bool { return d.Kind == "file" && files[d.Name] })
	for _, each := range unread {
		c.Differences = append(c.Differences, differenceOf(each))
	}
	return c
}

func differenceOf(unread reach.Change) nodespec.Difference {
	d := nodespec.Difference{Kind: "file", Name: unread.File, Impact: nodespec.ImpactRecreate, Changes: []nodespec.Change{{Impact: nodespec.ImpactRecreate}}}
	d.Warnings = nodespec.Findings{{Code: output.NotCompared, Message: "this may feed pools, and counts as the worst; " + unread.Advice}}
	if o := unread.Object; o != nil {
		d.Kind, d.Name, d.File, d.Old = o.KubernetesKind, o.Name, o.File, o
		if unread.Is {
			d.Old, d.New = nil, o
		}
	}
	if unread.Was {
		d.Changes[0].Old = json.RawMessage(`"(document)"`)
	}
	if unread.Is {
		d.Changes[0].New = json.RawMessage(`"(document)"`)
	}
	return d
}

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

func printComparison(s *cli.Session, updated *nodespec.Set, comparison nodespec.Comparison, options diffOptions) error {
	answer := output.Diff{Fails: options.fails}
	for _, d := range comparison.Differences {
		if d.Errors != nil {
			s.Fail(output.Blame(d.New.File, d.New.Locate(d.Errors)))
		}
		if output.IsUnread(d) && options.warnings.Ignores(nodespec.Finding{Code: output.NotCompared}) {
			answer.Ignored++
			continue
		}
		if d.Warnings = slices.DeleteFunc(d.Warnings, options.warnings.Ignores); options.fails(d) {
			s.Raise(output.StatusRefused)
		}
		if options.showSecrets {
			showSecrets(d)
		}
		answer.Differences = append(answer.Differences, d)
	}
	if err := printDiff(s, answer); err != nil {
		return err
	}
	if s.ListSkipped || s.Format == "json" {
		s.Skipped("skipped", slices.DeleteFunc(s.Input.Skipped(updated), func(each nodespec.Skipped) bool { return each.Cause == nodespec.SkipOtherKind }))
	} else {
		s.ListEachSkipped("skipped", updated.Skipped())
	}
	s.Skipped("changed but not compared", comparison.Skipped)
	if s.Format == "text" || s.Format == "github" {
		s.DiffSummary(answer)
	}
	return nil
}

func printDiff(s *cli.Session, answer output.Diff) error {
	switch s.Format {
	case "text":
		s.DiffText(answer)
	case "markdown":
		s.DiffMarkdown(answer)
	case "github":
		s.DiffAnnotations(answer)
	case "patch":
		return printPatch(s, answer.Differences)
	default:
		for _, d := range answer.Differences {
			if err := output.JSON(s.Stdout, d); err != nil {
				return err
			}
		}
	}
	return nil
}

func printPatch(s *cli.Session, differences []nodespec.Difference) error {
	if s.Input.Kind != "" { // a changed node class is compared under any --kind
		differences = slices.DeleteFunc(slices.Clone(differences), func(d nodespec.Difference) bool { return d.Kind != s.Input.Kind })
	}
	switch len(differences) {
	case 0:
		return nil
	case 1:
	default:
		return output.Usagef("a patch is for one object, and these files have %d; --kind picks by kind", len(differences))
	}
	patch, err := differences[0].Patch(nodespec.PatchOptions{})
	if err != nil {
		return output.OfSet(err)
	}
	return output.JSON(s.Stdout, json.RawMessage(patch))
}
