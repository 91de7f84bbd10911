// Package cli turns a command line into a call of a subcommand: the flags, and the help.
package cli

import (
	"errors"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/nodespec/nodespec/examples/nodespec/internal/input"
	"github.com/nodespec/nodespec/examples/nodespec/internal/output"
)

// Command is one subcommand.
type Command struct {
	Name, Arguments, Summary string
	// Formats are for -o. The first is the default.
	Formats []string
	// Examples are arguments. The overview shows the first.
	Examples []string
	// NewestOnly is set for a command that has no --karpenter.
	NewestOnly bool
	// Define declares the command's own flags, and returns what runs it.
	Define func(*Session, *pflag.FlagSet) func(files []string) error
}

// Session is one run: where it writes, and where it reads.
type Session struct {
	*output.Printer
	Input *input.Loader
}

// Run finds the command that args name, runs it, and returns the exit status.
func Run(commands []Command, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	out := output.New(stdout, stderr)
	s := &Session{out, input.New(stdin, out)}
	if err := s.dispatch(commands, args); err != nil {
		s.Fail(err)
	}
	return s.Close()
}

func (s *Session) dispatch(commands []Command, args []string) error {
	if len(args) == 0 {
		s.overview(s.Stderr, commands)
		return output.Usagef("give a command")
	}
	if slices.Contains([]string{"help", "-h", "-help", "--help"}, args[0]) {
		if len(args) > 1 && args[0] == "help" {
			return s.dispatch(commands, []string{args[1], "--help"})
		}
		s.overview(s.Stdout, commands)
		return nil
	}
	var names []string
	for _, c := range commands {
		if c.Name == args[0] {
			return s.start(c, args[1:])
		}
		names = append(names, c.Name)
	}
	return output.Usagef("there is no command %q; the commands are %s", args[0], strings.Join(names, ", "))
}

func (s *Session) start(c Command, args []string) error {
	flags := pflag.NewFlagSet(c.Name, pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVar(&s.Input.Kind, "kind", "", "the `kind` of the documents; by default it is found from each")
	flags.StringVarP(&s.Format, "output", "o", c.Formats[0], "the output `format`: "+strings.Join(c.Formats, ", "))
	if !c.NewestOnly {
		flags.TextVar(&s.Input.Karpenter, "karpenter", s.Input.Karpenter, "hold pools and classes to Karpenter's release `1.N`, from 1.8 on; by default the newest")
	}
	action := c.Define(s, flags)
	switch err := flags.Parse(args); {
	case errors.Is(err, pflag.ErrHelp):
		s.help(c, flags)
		return nil
	case err != nil:
		return output.Usagef("%w; see nodespec %s --help", err, c.Name)
	case !slices.Contains(c.Formats, s.Format):
		return output.Usagef("-o %q: the formats of %s are %s", s.Format, c.Name, strings.Join(c.Formats, ", "))
	case s.Input.Kind != "" && len(s.Input.Named(s.Input.Kind)) == 0:
		return output.Usagef("--kind %q: the kinds are %s", s.Input.Kind, strings.Join(s.Input.KindNames(), ", "))
	}
	if err := s.Input.ReadCatalog(); err != nil {
		return err
	}
	if err := action(flags.Args()); err != nil || s.Status() == output.StatusUsage {
		return err
	}
	return s.Input.CheckRender()
}

// TuneCollector sets the garbage collector's limit in bytes and its percentage, where the environment does not.
func TuneCollector(limit int64, percent int) {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(limit)
	}
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(percent)
	}
}
