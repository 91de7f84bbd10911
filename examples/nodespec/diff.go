package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"path"

	"github.com/nodespec/nodespec"
)

var diffCommand = command{
	name: "diff", arguments: "[--kind K] [--fail-on IMPACT] OLD NEW",
	summary:  "tell what a change does to the nodes",
	formats:  []string{"text", "json"},
	examples: []string{"--fail-on roll main/pool.yaml pool.yaml", "--kind ocean-aws-cluster -o json old.json new.json"},
	define: func(flags *flag.FlagSet) func(*session, []string) error {
		var failOn *nodespec.Impact
		flags.Func("fail-on", "fail on a change of this `impact` or more: none, in-place, new-nodes, roll, recreate", func(text string) error {
			failOn = new(nodespec.Impact)
			return failOn.UnmarshalText([]byte(text))
		})
		return func(s *session, files []string) error { return s.diff(files, failOn) }
	},
}

func (m model[T, M]) diff(old, updated *input) ([]nodespec.Change, error) {
	before, err := m.decode(old)
	if err != nil {
		return nil, err
	}
	after, err := m.decode(updated)
	if err != nil {
		return nil, err
	}
	return M(after).Diff(before), nil
}

// compared is the outcome for one pair of documents.
type compared struct {
	Kind    string            `json:"kind"`
	Name    string            `json:"name"`
	Impact  nodespec.Impact   `json:"impact"`
	Changes []nodespec.Change `json:"changes"`
}

func newCompared(in input, changes ...nodespec.Change) compared {
	return compared{in.kind.id().name, path.Join(in.Namespace, in.Name), nodespec.MaxImpact(changes), append([]nodespec.Change{}, changes...)}
}

func (s *session) diff(files []string, failOn *nodespec.Impact) error {
	if len(files) != 2 {
		return usagef("give the old and the new file; see nodespec diff --help")
	}
	old, err := s.load(files[0], nil)
	if err != nil {
		return err
	}
	stored, err := newVersions(old)
	if err != nil {
		return err
	}
	updated, err := s.load(files[1], stored.onlyKind())
	if err != nil {
		return err
	}
	if len(old)+len(updated) == 0 {
		return usagef("neither file has a document of a kind that nodespec models")
	}
	results, err := s.compare(stored, updated)
	if err != nil {
		return err
	}
	for _, result := range results {
		if failOn != nil && len(result.Changes) > 0 && result.Impact >= *failOn {
			s.raise(statusRefused)
		}
		if err := s.printCompared(result); err != nil {
			return err
		}
	}
	return nil
}

// compare pairs the documents. One that is added brings new nodes, and one that
// is removed takes its nodes with it.
func (s *session) compare(stored versions, updated []input) ([]compared, error) {
	whole := json.RawMessage(`"(document)"`)
	var results []compared
	paired := map[*input]bool{}
	for _, in := range updated {
		old := stored.of(in, len(updated) == 1)
		if paired[old] {
			return nil, in.repeated()
		}
		changes := []nodespec.Change{{New: whole, Impact: nodespec.ImpactNewNodes}}
		if old != nil {
			var err error
			if changes, err = in.kind.diff(old, &in); err != nil {
				return nil, err
			}
			paired[old] = true
		}
		if err := in.requireValid(); err != nil {
			s.fail(err)
		}
		results = append(results, newCompared(in, changes...))
	}
	for i := range stored.all {
		if !paired[&stored.all[i]] {
			results = append(results, newCompared(stored.all[i], nodespec.Change{Old: whole, Impact: nodespec.ImpactRecreate}))
		}
	}
	return results, nil
}

func (s *session) printCompared(result compared) error {
	if s.format == "json" {
		return printJSON(s.stdout, result)
	}
	fmt.Fprintf(s.stdout, "%s %q: %s, impact %s\n", result.Kind, result.Name, counted(len(result.Changes), "change"), result.Impact)
	for _, c := range result.Changes {
		fmt.Fprintf(s.stdout, "  %s\n", c)
	}
	return nil
}
