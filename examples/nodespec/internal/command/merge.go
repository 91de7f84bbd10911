package command

import (
	"encoding/json"
	"math"
	"slices"

	"github.com/spf13/pflag"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/examples/nodespec/internal/cli"
	"github.com/nodespec/nodespec/examples/nodespec/internal/output"
)

var mergeCommand = cli.Command{
	Name: "merge", Arguments: "[--kind K] [--guard FILE] [--defaults] [--origins] [--allow-unknown] [--for-apply] BASE OVERRIDE...",
	Summary:  "lay overrides over a base, and check the result",
	Formats:  []string{"yaml", "json"},
	Examples: []string{"--origins base.yaml staging.yaml team.yaml", "--guard guard.yaml base.yaml team.yaml", "--defaults pool.yaml"},
	Define: func(s *cli.Session, flags *pflag.FlagSet) func([]string) error {
		var options nodespec.MergeOptions
		flags.BoolVar(&options.Defaults, "defaults", false, "fill in the defaults after merging")
		guardFlag(flags, &options)
		flags.BoolVar(&options.ForApply, "for-apply", false, "write the body of a server-side apply, without what the server owns")
		flags.BoolVar(&options.Origins, "origins", false, "also say which file set each value")
		return s.WithAllowUnknown(flags, func(files []string) error { return runMerge(s, files, options) })
	},
}

// guardFlag notes the names of the guards' files. mergeFiles reads them.
func guardFlag(flags *pflag.FlagSet, options *nodespec.MergeOptions) {
	flags.Func("guard", "a `file` of the paths that overrides may not change (locked) or loosen (tightenOnly); may be repeated", func(name string) error {
		options.Guards = append(options.Guards, nodespec.File{Name: name})
		return nil
	})
}

// mergeFiles lays the other files over the first.
func mergeFiles(s *cli.Session, files []string, options nodespec.MergeOptions) ([]nodespec.Merged, error) {
	base, err := s.Input.LoadPrimary(files[0])
	if err != nil {
		return nil, err
	}
	if options.Origins { // those of many documents pass the limit, and the collector would never stop
		cli.TuneCollector(math.MaxInt64, 100)
	}
	overrides := s.Input.Expand(files[1:])
	for _, group := range [][]nodespec.File{options.Guards, overrides} {
		for i := range group {
			if group[i].Data, err = s.Input.Read(group[i].Name); err != nil {
				return nil, err
			}
		}
	}
	results, err := base.Merge(options, overrides...)
	if err != nil {
		return nil, output.OfSet(err)
	}
	passed := map[nodespec.Skipped]bool{}
	for _, m := range results {
		passed[nodespec.Skipped{File: m.Base.File, Line: m.Base.Line, Cause: nodespec.SkipOtherKind, Type: m.Base.KubernetesKind}] = true
	}
	s.Skipped("skipped", slices.DeleteFunc(base.Skipped(), func(each nodespec.Skipped) bool { return passed[each] }))
	return results, nil
}

func runMerge(s *cli.Session, files []string, options nodespec.MergeOptions) error {
	if len(files) == 0 {
		return output.Usagef("give a base and its overrides; see nodespec merge --help")
	}
	results, err := mergeFiles(s, files, options)
	if err != nil {
		return err
	}
	for _, result := range results {
		for _, f := range result.Findings {
			if output.Findings(s.Stderr, f.File, nodespec.Findings{f.Finding}); f.Code == "" {
				s.Raise(output.StatusRefused)
			}
		}
		if options.Origins {
			if result.Document, err = json.Marshal(result); err != nil {
				return err
			}
		}
		if err := s.Document(result.Document); err != nil {
			return err
		}
	}
	return nil
}
