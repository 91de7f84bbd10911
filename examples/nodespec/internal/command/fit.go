package command

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/examples/nodespec/internal/cli"
	"github.com/nodespec/nodespec/examples/nodespec/internal/input"
	"github.com/nodespec/nodespec/examples/nodespec/internal/output"
	"github.com/nodespec/nodespec/scheduling/fit"
	"github.com/nodespec/nodespec/scheduling/fit/snapshot"
)

var fitCommand = cli.Command{
	Name: "fit", Arguments: "[--cluster DUMP] [--alone] [--by pool] [--pending] [--prices FILE] [--zones A,B] [FILE...]",
	Summary: "tell which nodes the workloads get, and if none, why",
	Formats: []string{"text", "json"},
	Examples: []string{
		"pools/ app.yaml",
		"--cluster dump.json --pending",
		"--by pool --prices prices.json clusters/prod",
		"--zones eu-west-1a,eu-west-1b --catalog types.json -o json .",
	},
	Define: func(s *cli.Session, flags *pflag.FlagSet) func([]string) error {
		var ask fitRequest
		flags.StringVar(&ask.dump, "cluster", "", "place the pods beside what runs, from the `file` that this printed: "+snapshot.Command)
		flags.BoolVar(&ask.alone, "alone", false, "ask for each workload on an empty cluster; by default all are placed together")
		flags.Func("by", "print a line for each `pool`, with its cost and its use of its limits; by default one for each workload", func(text string) error {
			if ask.byPool = text == "pool"; !ask.byPool && text != "workload" {
				return errors.New("must be pool or workload")
			}
			return nil
		})
		flags.BoolVar(&ask.pending, "pending", false, "print only the workloads that have a pending pod")
		flags.StringVar(&ask.prices, "prices", "", "the `file` of each type's price by the hour; by default the built-in list prices")
		flags.Func("zones", "the `zones` in which nodes can start, with commas; by default those of a class's status, or else any", func(text string) error {
			for zone := range strings.SplitSeq(text, ",") {
				ask.zones = append(ask.zones, strings.TrimSpace(zone))
			}
			return nil
		})
		s.DefineCatalog(flags)
		s.DefineWalk(flags)
		s.Input.NeedsWorkloads = true
		return func(files []string) error {
			for _, name := range []string{"cluster", "prices"} { // as an unset variable leaves them
				if f := flags.Lookup(name); f.Changed && f.Value.String() == "" {
					return output.Usagef("--%s needs the name of a file", name)
				}
			}
			return runFit(s, files, ask)
		}
	},
}

type fitRequest struct {
	dump, prices           string
	zones                  []string
	alone, byPool, pending bool
}

func runFit(s *cli.Session, files []string, ask fitRequest) error {
	switch {
	case len(files) == 0 && ask.dump == "":
		return output.Usagef("give the files or directories of the pools and the workloads, or --cluster a dump; see nodespec fit --help")
	case ask.byPool && ask.alone:
		return output.Usagef("--by pool adds up workloads that are placed together; leave out --alone")
	case ask.byPool && ask.pending:
		return output.Usagef("--pending picks among workloads, which --by pool does not print; leave out one")
	}
	catalog, err := s.Input.PricedCatalog(ask.prices)
	if err != nil {
		return err
	}
	set, dump, err := s.Input.LoadWithDump(files, ask.dump)
	if err != nil {
		return err
	}
	placed, err := fit.PlaceSet(set, fit.SetConfig{Catalog: catalog, Zones: ask.zones, Dump: dump, Alone: ask.alone})
	if _, isArgument := err.(nodespec.Findings); isArgument { //nolint:errorlint // a document's findings are wrapped, with its file
		return output.Usage(err)
	} else if err != nil {
		return input.WithKubectlLine(err)
	}
	s.Skipped("skipped", slices.Concat(placed.Skipped, s.Input.Skipped(nil)))
	if len(placed.Results) == 0 && !placed.HasDump {
		return output.Usagef("there is no workload: give a Pod, Deployment, ReplicaSet, StatefulSet, Job, CronJob or Rollout")
	}
	report := newFitReport(s.Printer, placed, catalog, ask)
	if report.total.pending > 0 {
		s.Raise(output.StatusRefused)
	}
	switch {
	case s.Format == "text":
		report.text()
		return nil
	case ask.byPool:
		return report.poolLines()
	}
	return report.answerLines()
}

// fitReport is a placement on its way out.
type fitReport struct {
	out     *output.Printer
	ask     fitRequest
	catalog *fit.Catalog
	results []fit.Result // those without an error
	pools   []fit.ClusterPool
	total   fitTotal

	cheapest map[*string]string // the words for a list of types, by its first item, since answers share their lists
}

// newFitReport reports the workloads that are at fault.
func newFitReport(out *output.Printer, placed fit.SetPlacement, catalog *fit.Catalog, ask fitRequest) *fitReport {
	r := &fitReport{out: out, ask: ask, catalog: catalog, pools: placed.Pools, cheapest: map[*string]string{}}
	r.results = slices.DeleteFunc(placed.Results, func(result fit.Result) bool {
		if result.Err != nil {
			out.Fail(result.Err)
			r.total.faulty++
		}
		return result.Err != nil
	})
	r.total.add(r.results, r.pools)
	return r
}

// answerLine is the JSON line for one workload. A warning's path is a part of its message.
type answerLine struct {
	fit.Answer
	Warnings []answerWarning `json:"warnings"`
}

type answerWarning struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

func (r *fitReport) answerLines() error {
	for _, result := range r.results {
		if r.ask.pending && result.Answer.Fits() {
			continue
		}
		line := answerLine{result.Answer, []answerWarning{}}
		for _, w := range result.Answer.Warnings {
			line.Warnings = append(line.Warnings, answerWarning{w.Code, strings.TrimPrefix(w.Path+": "+w.Message, ": ")})
		}
		if err := output.JSON(r.out.Stdout, line); err != nil {
			return err
		}
	}
	return nil
}

// poolLines puts on standard error what a pool's line has no place for.
func (r *fitReport) poolLines() error {
	for _, p := range r.pools {
		if err := output.JSON(r.out.Stdout, p); err != nil {
			return err
		}
	}
	for _, line := range slices.Concat(r.warningLines(r.sharedWarnings()), r.priceLines(), []string{r.totalLine()}) {
		fmt.Fprintln(r.out.Stderr, output.Printable(line))
	}
	return nil
}
