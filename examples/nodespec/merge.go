package main

import (
	"encoding/json"
	"flag"
	"math"
	"slices"

	"github.com/nodespec/nodespec"
)

var mergeCommand = command{
	name: "merge", arguments: "[--kind K] [--guard FILE] [--defaults] [--origins] [--allow-unknown] [--for-apply] BASE OVERRIDE...",
	summary:  "lay overrides over a base, and check the result",
	formats:  []string{"yaml", "json"},
	examples: []string{"--origins base.yaml staging.yaml team.yaml", "--guard guard.yaml base.yaml team.yaml", "--defaults pool.yaml"},
	define: func(s *session, flags *flag.FlagSet) func([]string) error {
		var options nodespec.MergeOptions
		flags.BoolVar(&options.Defaults, "defaults", false, "fill in the defaults after merging")
		guardFlag(flags, &options)
		flags.BoolVar(&options.ForApply, "for-apply", false, "write the body of a server-side apply, without what the server owns")
		flags.BoolVar(&options.Origins, "origins", false, "also say which file set each value")
		return s.withAllowUnknown(flags, func(files []string) error { return s.merge(files, options) })
	},
}

// guardFlag notes the names of the guards' files. mergeFiles reads them.
func guardFlag(flags *flag.FlagSet, options *nodespec.MergeOptions) {
	flags.Func("guard", "a `file` of the paths that overrides may not change (locked) or loosen (tightenOnly); may be repeated", func(name string) error {
		options.Guards = append(options.Guards, nodespec.File{Name: name})
		return nil
	})
}

// mergeFiles lays the other files over the first.
func (s *session) mergeFiles(files []string, options nodespec.MergeOptions) ([]nodespec.Merged, error) {
	base, err := s.loadPrimary(files[0])
	if err != nil {
		return nil, err
	}
	if options.Origins { // those of many documents pass the limit, and the collector would never stop
		tuneCollector(math.MaxInt64, 100)
	}
	overrides := s.expand(files[1:])
	for _, group := range [][]nodespec.File{options.Guards, overrides} {
		for i := range group {
			if group[i].Data, err = s.read(group[i].Name); err != nil {
				return nil, err
			}
		}
	}
	results, err := base.Merge(options, overrides...)
	if err != nil {
		return nil, ofSet(err)
	}
	passed := map[nodespec.Skipped]bool{}
	for _, m := range results {
		passed[nodespec.Skipped{File: m.Base.File, Line: m.Base.Line, Cause: nodespec.SkipOtherKind, Type: m.Base.KubernetesKind}] = true
	}
	s.printSkipped("skipped", slices.DeleteFunc(base.Skipped(), func(each nodespec.Skipped) bool { return passed[each] }))
	return results, nil
}

func (s *session) merge(files []string, options nodespec.MergeOptions) error {
	if len(files) == 0 {
		return usagef("give a base and its overrides; see nodespec merge --help")
	}
	results, err := s.mergeFiles(files, options)
	if err != nil {
		return err
	}
	for _, result := range results {
		for _, f := range result.Findings {
			if printFindings(s.stderr, f.File, nodespec.Findings{f.Finding}); f.Code == "" {
				s.raise(statusRefused)
			}
		}
		if options.Origins {
			if result.Document, err = json.Marshal(result); err != nil {
				return err
			}
		}
		if err := s.printDocument(result.Document); err != nil {
			return err
		}
	}
	return nil
}
