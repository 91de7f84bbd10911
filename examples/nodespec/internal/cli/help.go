package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/pflag"
)

func (s *Session) overview(w io.Writer, commands []Command) {
	fmt.Fprint(w, "nodespec answers questions about node pool settings, offline.\n\nCommands:\n")
	for _, c := range commands {
		fmt.Fprintf(w, "  %-9s %s\n", c.Name, c.Summary)
	}
	fmt.Fprint(w, "\nExamples:\n")
	for _, c := range commands {
		fmt.Fprintf(w, "  nodespec %s %s\n", c.Name, c.Examples[0])
	}
	fmt.Fprint(w, "\nKinds:")
	listKinds(w, s.Input.KindNames())
	fmt.Fprint(w, `

A file is YAML or JSON, and - is standard input. Flags may follow the files.
Exit status: 0 fine; 1 invalid, or a threshold is reached; 2 wrong usage, a file
that cannot be opened, or nothing to check. See nodespec COMMAND --help.
`)
}

// listKinds takes sorted names, and starts a line for each system.
func listKinds(w io.Writer, names []string) {
	const width = 100
	column, last := 0, ""
	for _, name := range names {
		switch system, _, _ := strings.Cut(name, "-"); {
		case system != last:
			column, _ = fmt.Fprint(w, "\n  ", name)
			last = system
		case column+len(name) >= width:
			column, _ = fmt.Fprint(w, "\n    ", name)
		default:
			fmt.Fprint(w, " ", name)
			column += 1 + len(name)
		}
	}
}

func (s *Session) help(c Command, flags *pflag.FlagSet) {
	fmt.Fprintf(s.Stdout, "nodespec %s: %s\n\nUsage:\n  nodespec %[1]s %[3]s\n\nFlags:\n", c.Name, c.Summary, c.Arguments)
	flags.VisitAll(func(f *pflag.Flag) {
		value, usage := pflag.UnquoteUsage(f)
		name := "--" + f.Name
		if f.Shorthand != "" {
			name = "-" + f.Shorthand
		}
		fmt.Fprintf(s.Stdout, "  %-18s %s\n", name+" "+value, usage)
	})
	fmt.Fprint(s.Stdout, "\nExamples:\n")
	for _, example := range c.Examples {
		fmt.Fprintf(s.Stdout, "  nodespec %s %s\n", c.Name, example)
	}
}
