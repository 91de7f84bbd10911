package main

import (
	"encoding/json"
	"flag"
	"slices"

	"github.com/nodespec/nodespec"
)

var mergeCommand = command{
	name: "merge", arguments: "[--kind K] [--defaults] [--origins] BASE OVERRIDE...",
	summary:  "lay overrides over a base, and check the result",
	formats:  []string{"yaml", "json"},
	examples: []string{"--origins base.yaml staging.yaml team.yaml", "--defaults pool.yaml"},
	define: func(s *session, flags *flag.FlagSet) func([]string) error {
		var options nodespec.MergeOptions
		flags.BoolVar(&options.Defaults, "defaults", false, "fill in the defaults after merging")
		origins := flags.Bool("origins", false, "also say which file set each value")
		return func(files []string) error { return s.merge(files, options, *origins) }
	},
}

// mergeFiles lays the other files over the first.
func (s *session) mergeFiles(files []string, options nodespec.MergeOptions) ([]nodespec.Merged, error) {
	base, err := s.loadSome(files[0])
	if err != nil {
		return nil, err
	}
	overrides := s.expand(files[1:])
	for i := range overrides {
		if overrides[i].Data, err = s.read(overrides[i].Name); err != nil {
			return nil, err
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

func (s *session) merge(files []string, options nodespec.MergeOptions, withOrigins bool) error {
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
		if withOrigins {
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
