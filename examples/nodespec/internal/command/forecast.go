package command

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/pflag"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/examples/nodespec/internal/cli"
	"github.com/nodespec/nodespec/examples/nodespec/internal/output"
	"github.com/nodespec/nodespec/karpenter/forecast"
	"github.com/nodespec/nodespec/scheduling/fit/snapshot"
)

var forecastCommand = cli.Command{
	Name: "forecast", Arguments: "--cluster DUMP [--at TIME] [--drain 10m] [--max-nodes N] [--prune] [FILE...]",
	Summary: "tell which running nodes a change replaces, when, and what holds them",
	Formats: []string{"text", "json", "markdown", "svg"},
	Examples: []string{
		"--cluster dump.json",
		"--cluster dump.json --max-nodes 20 -o markdown clusters/prod",
		"--cluster dump.json --at 2027-01-06T10:00:00Z --drain 15m -o svg pool.yaml > roll.svg",
	},
	Define: func(s *cli.Session, flags *pflag.FlagSet) func([]string) error {
		ask := forecastRequest{at: time.Now().Truncate(time.Second), most: math.MaxInt}
		flags.StringVar(&ask.dump, "cluster", "", "the `file` that this printed: "+snapshot.Command)
		flags.Func("at", "the `time` of the change, such as 2027-01-06T10:00:00Z; by default now", func(text string) error {
			if ask.at.UnmarshalText([]byte(text)) != nil {
				return errors.New("must be a time in RFC 3339, as in 2027-01-06T10:00:00Z")
			}
			return nil
		})
		flags.Func("drain", "your estimate of the `duration` of one node's replacement and drain; by default 10m", func(text string) (err error) {
			if ask.drain, err = nodespec.Duration(text).Parse(); err != nil || ask.drain < time.Second || ask.drain > forecast.MaxDrain {
				return errors.New("must be a duration from 1s to 720h, as in 10m or 1h30m")
			}
			return nil
		})
		flags.Func("max-nodes", "fail if more than this `number` of nodes go; by default any may", func(text string) (err error) {
			if ask.most, err = strconv.Atoi(text); err != nil || ask.most < 0 {
				return errors.New("must be a whole number from 0")
			}
			return nil
		})
		flags.BoolVar(&ask.prune, "prune", false, "take the cluster's pools that the files lack as deleted")
		s.DefineCatalog(flags)
		s.DefineWalk(flags)
		s.Input.NoWorkloads = true
		return func(files []string) error { return runForecast(s, files, ask) }
	},
}

type forecastRequest struct {
	dump  string
	at    time.Time
	drain time.Duration
	most  int
	prune bool
}

func runForecast(s *cli.Session, files []string, ask forecastRequest) error {
	switch {
	case ask.dump == "":
		return output.Usagef("give --cluster a dump; take it with: %s", snapshot.Command)
	case ask.prune && len(files) == 0:
		return output.Usagef("--prune needs the files that hold the pools to keep")
	}
	cli.TuneCollector(420<<20, 400) // under the usual limit, it would never stop for a large cluster
	running, err := s.Input.LoadSnapshot(ask.dump)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(running.Nodes, func(n *snapshot.Node) bool { return n.Claim != nil }) {
		return output.Blame(ask.dump, output.Usagef("there are no NodeClaims, and so no node of Karpenter's to forecast; take the dump with: %s", snapshot.Command))
	}
	change, err := readChange(s, files)
	if err != nil {
		return err
	}
	change.Prune = ask.prune
	pools, err := forecast.Of(forecast.Question{Running: running, Catalog: s.Input.Catalog(), Change: change, At: ask.at, Drain: ask.drain})
	if err != nil {
		return output.OfSet(err)
	}
	if err := printForecast(s, pools, ask.at.UTC()); err != nil {
		return err
	}
	if slices.ContainsFunc(pools, forecast.Pool.Held) {
		s.Raise(output.StatusRefused)
	}
	if going := countNodes(pools, goes); going > ask.most {
		s.Fail(fmt.Errorf("%s would go, and --max-nodes allows %d", output.Counted(going, "node"), ask.most))
	}
	if change.Unread != nil {
		s.Fail(fmt.Errorf("the forecast is not whole without %s; render or plan such a file, or leave it out with --exclude", output.SomeOf(change.Unread)))
	}
	return nil
}

func readChange(s *cli.Session, files []string) (forecast.Change, error) {
	if len(files) == 0 {
		return forecast.Change{}, s.Input.CheckRender()
	}
	set, err := s.Input.Load(files, nil)
	if err = cmp.Or(err, s.Input.CheckRender()); err != nil {
		return forecast.Change{}, err
	}
	s.Skipped("skipped", s.Input.Skipped(set))
	change, err := forecast.ChangeIn(set)
	return change, output.OfSet(err)
}

func printForecast(s *cli.Session, pools []forecast.Pool, at time.Time) error {
	switch s.Format {
	case "json":
		for _, p := range pools {
			if err := output.JSON(s.Stdout, p); err != nil {
				return err
			}
		}
	case "svg":
		drawForecast(s.Stdout, pools, at)
		for _, note := range notesOn(pools) {
			fmt.Fprintln(s.Stderr, output.Printable("note: "+note))
		}
	case "markdown":
		newForecastReport(pools, at).markdown(s.Stdout)
	default:
		newForecastReport(pools, at).text(s.Stdout)
	}
	return nil
}

func goes(n forecast.Node) bool { return n.Cause != "" && n.Left == nil }

func countNodes(pools []forecast.Pool, is func(forecast.Node) bool) int {
	count := 0
	for _, p := range pools {
		for _, n := range p.Nodes {
			if is(n) {
				count++
			}
		}
	}
	return count
}
