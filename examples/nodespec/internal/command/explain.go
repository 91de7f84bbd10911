package command

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"
	"text/tabwriter"

	"github.com/spf13/pflag"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/examples/nodespec/internal/cli"
	"github.com/nodespec/nodespec/examples/nodespec/internal/output"
)

var explainCommand = cli.Command{
	Name: "explain", Arguments: "[--kind K] [--guard FILE] PATH BASE OVERRIDE...",
	Summary:  "show each layer that says a value, and which one wins",
	Formats:  []string{"text", "json"},
	Examples: []string{"spec.limits.cpu base.yaml staging.yaml team.yaml"},
	Define: func(s *cli.Session, flags *pflag.FlagSet) func([]string) error {
		var options nodespec.MergeOptions
		guardFlag(flags, &options)
		return func(args []string) error { return runExplain(s, args, options) }
	},
}

// explained is one line of JSON output.
type explained struct {
	Kind string `json:"kind"`
	Name string `json:"name,omitempty"`
	nodespec.Explanation
}

func runExplain(s *cli.Session, args []string, options nodespec.MergeOptions) error {
	if len(args) < 2 {
		return output.Usagef("give a path, a base and its overrides; see nodespec explain --help")
	}
	options.Origins = true
	results, err := mergeFiles(s, args[1:], options)
	if err != nil {
		return err
	}
	// Of several kinds of document, only some may have the path.
	var found []explained
	var refusal error
	for _, result := range results {
		if result.Base.Kind == nil {
			continue
		}
		if explanation, err := result.Origins.Explain(args[0]); err != nil {
			refusal = cmp.Or(refusal, err)
		} else {
			found = append(found, explained{result.Base.Kind.Name, result.Base.Name, explanation})
		}
	}
	if found == nil {
		return output.Usage(refusal)
	}
	for _, e := range found {
		if s.Format == "json" {
			err = output.JSON(s.Stdout, e)
		} else {
			err = printExplanation(s, e, len(found) > 1)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func printExplanation(s *cli.Session, e explained, named bool) error {
	safe := func(text string) string { return nodespec.Finding{Message: text}.String() }
	show := func(value json.RawMessage, absent string) string { return safe(cmp.Or(string(value), absent)) }
	if named {
		fmt.Fprintf(s.Stdout, "%s %s: ", e.Kind, safe(e.Name))
	}
	fmt.Fprintf(s.Stdout, "%s: %s\n", safe(e.Path), show(e.Value, "not set"))
	if len(e.Layers) == 0 {
		fmt.Fprintln(s.Stdout, "  no layer says it; merge --defaults shows its default, if it has one")
	}
	standing := 0
	for _, origin := range e.Layers {
		if !origin.Overridden {
			standing++
		}
	}
	table := tabwriter.NewWriter(s.Stdout, 0, 0, 2, ' ', 0)
	for _, origin := range e.Layers {
		outcome := "wins"
		if origin.Overridden {
			outcome = "overridden"
		} else if standing > 1 {
			outcome = "merged"
		}
		fmt.Fprintf(table, "  %s\t%s\t%s\n", safe(origin.Layer)+":"+strconv.Itoa(origin.Line), outcome, show(origin.Value, "removes it"))
	}
	return table.Flush()
}
