package command

import (
	"errors"
	"fmt"
	"slices"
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
		ask := forecastRequest{at: time.Now().Truncate(time.Second)}
		flags.StringVar(&ask.dump, "cluster", "", "the `file` that this printed: "+snapshot.Command)
		flags.Func("at", "the `time` of the change, such as 2027-01-06T10:00:00Z; by default now", func(text string) error {
			if ask.at.UnmarshalText([]byte(text)) != nil {
				return errors.New("must be a time in RFC 3339, as in 2027-01-06T10:00:00Z")
			}
			return nil
		})
		flags.Func("drain", "your estimate of the `duration` of one node's replacement and drain; by default 10m", func(text string) (err error) {
			if ask.drain, err = nodespec.Duration(text).Parse(); err != nil || ask.drain <= 0 {
				return errors.New("must be a duration above zero, as in 10m or 1h30m")
			}
			return nil
		})
		most := flags.Uint("max-nodes", 0, "fail if more than this `number` of nodes go; by default any may")
		flags.BoolVar(&ask.prune, "prune", false, "take the cluster's pools that the files lack as deleted")
		s.DefineCatalog(flags)
		s.DefineWalk(flags)
		return func(files []string) error {
			if flags.Changed("max-nodes") {
				ask.most = most
			}
			return runForecast(s, files, ask)
		}
	},
}

type forecastRequest struct {
	dump  string
	at    time.Time
	drain time.Duration
	most  *uint
	prune bool
}

func runForecast(s *cli.Session, files []string, ask forecastRequest) error {
	switch {
	case ask.dump == "":
		return output.Usagef("give --cluster a dump; take it with: %s", snapshot.Command)
	case ask.prune && len(files) == 0:
		return output.Usagef("--prune needs the files that hold the pools to keep")
	}
	change, err := readChange(s, files)
	if err != nil {
		return err
	}
	running, err := s.Input.LoadSnapshot(ask.dump)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(running.Nodes, func(n *snapshot.Node) bool { return n.Claim != nil }) {
		return output.Blame(ask.dump, output.Usagef("there are no NodeClaims, and so no node of Karpenter's to forecast; take the dump with: %s", snapshot.Command))
	}
	change.Prune = ask.prune
	pools, err := forecast.Of(forecast.Question{Running: running, Catalog: s.Input.Catalog(), Change: change, At: ask.at, Drain: ask.drain})
	if err != nil {
		return output.OfSet(err)
	}
	if slices.ContainsFunc(pools, forecast.Pool.Held) {
		s.Raise(output.StatusRefused)
	}
	if err := printForecast(s, pools, ask.at.UTC()); err != nil {
		return err
	}
	going := 0
	for _, p := range pools {
		going += countNodes(p, goes)
	}
	if ask.most != nil && uint(going) > *ask.most {
		return fmt.Errorf("%s would go, and --max-nodes allows %d", output.Counted(going, "node"), *ask.most)
	}
	return nil
}

func readChange(s *cli.Session, files []string) (forecast.Change, error) {
	if len(files) == 0 {
		return forecast.Change{}, nil
	}
	set, err := s.Input.Load(files, nil)
	if err != nil {
		return forecast.Change{}, err
	}
	s.Skipped("skipped", set.Skipped())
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
		for _, w := range warningsOnce(pools) {
			fmt.Fprintln(s.Stderr, output.Printable("note: "+w.String()))
		}
	case "markdown":
		newForecastReport(pools, at).markdown(s.Stdout)
	default:
		newForecastReport(pools, at).text(s.Stdout)
	}
	return nil
}

func goes(n forecast.Node) bool { return n.Cause != "" && n.Left == nil }

func countNodes(p forecast.Pool, is func(forecast.Node) bool) int {
	count := 0
	for _, n := range p.Nodes {
		if is(n) {
			count++
		}
	}
	return count
}

func warningsOnce(pools []forecast.Pool) []nodespec.Warning {
	var all []nodespec.Warning
	said := map[nodespec.Warning]bool{}
	for _, p := range pools {
		for _, w := range p.Warnings {
			if !said[w] {
				all, said[w] = append(all, w), true
			}
		}
	}
	return all
}
