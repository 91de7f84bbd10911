// Command nodespec checks, merges, compares and converts the documents that the
// nodespec library models. Run it with --help for examples.
//
// It holds the only I/O of the project, uses only the library's exported API,
// and has no rule of its own.
package main

import (
	"bufio"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/nodespec/nodespec"
)

// The exit statuses. The highest one that applies is given.
const (
	statusFine    = 0
	statusRefused = 1 // a document is invalid, or a threshold is reached
	statusUsage   = 2 // wrong usage, a file that cannot be opened, or nothing to check
)

// usageError is an error that gives statusUsage.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// command is one subcommand. define declares its own flags, and returns what runs it.
type command struct {
	name, arguments, summary string
	formats                  []string // for -o; the first is the default
	examples                 []string
	define                   func(*session, *flag.FlagSet) func(files []string) error
}

func commands() []command {
	return []command{checkCommand, mergeCommand, explainCommand, diffCommand, fitCommand, timelineCommand, convertCommand, schemaCommand}
}

func main() {
	// Most of the heap is the YAML parser's garbage, so collecting it less often saves
	// time. The limit keeps a large input, with the program itself, within 256 MiB.
	tuneCollector(200<<20, 400)
	os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// tuneCollector sets what the environment does not.
func tuneCollector(limit int64, percent int) {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(limit)
	}
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(percent)
	}
}

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	out := bufio.NewWriter(stdout)
	s := &session{stdin: &standardInput{Reader: stdin}, stdout: out, stderr: flushFirst{out, stderr}, said: map[nodespec.FileFinding]bool{}}
	if err := s.dispatch(args); err != nil {
		s.fail(err)
	}
	if err := out.Flush(); err != nil {
		s.stderr = stderr
		s.fail(usageError{err})
	}
	return s.status
}

func (s *session) dispatch(args []string) error {
	if len(args) == 0 {
		s.overview(s.stderr)
		return usagef("give a command")
	}
	if slices.Contains([]string{"help", "-h", "-help", "--help"}, args[0]) {
		if len(args) > 1 && args[0] == "help" {
			return s.dispatch([]string{args[1], "--help"})
		}
		s.overview(s.stdout)
		return nil
	}
	var names []string
	for _, c := range commands() {
		if c.name == args[0] {
			return s.start(c, args[1:])
		}
		names = append(names, c.name)
	}
	return usagef("there is no command %q; the commands are %s", args[0], strings.Join(names, ", "))
}

func (s *session) start(c command, args []string) error {
	flags := flag.NewFlagSet(c.name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVar(&s.kindName, "kind", "", "the `kind` of the documents; by default it is found from each")
	flags.StringVar(&s.format, "o", c.formats[0], "the output `format`: "+strings.Join(c.formats, ", "))
	if c.name != schemaCommand.name { // a schema is always the newest release's
		flags.TextVar(&s.karpenter, "karpenter", s.karpenter, "hold pools and classes to Karpenter's release `1.N`, from 1.8 on; by default the newest")
	}
	action := c.define(s, flags)
	files, err := parseAnywhere(flags, args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		s.help(c, flags)
		return nil
	case err != nil:
		return usagef("%w; see nodespec %s --help", err, c.name)
	case !slices.Contains(c.formats, s.format):
		return usagef("-o %q: the formats of %s are %s", s.format, c.name, strings.Join(c.formats, ", "))
	case s.kindName != "" && len(s.named(s.kindName)) == 0:
		return usagef("--kind %q: the kinds are %s", s.kindName, strings.Join(s.kindNames(), ", "))
	}
	if err := s.readCatalog(); err != nil {
		return err
	}
	return action(files)
}

// parseAnywhere lets flags follow the files, up to a "--".
func parseAnywhere(flags *flag.FlagSet, args []string) ([]string, error) {
	var files, tail []string
	if i := slices.Index(args, "--"); i >= 0 {
		args, tail = args[:i], args[i+1:]
	}
	for {
		if err := flags.Parse(args); err != nil || flags.NArg() == 0 {
			return append(files, tail...), err
		}
		files, args = append(files, flags.Arg(0)), flags.Args()[1:]
	}
}
