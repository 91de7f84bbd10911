package main

import (
	"flag"
	"fmt"
	"io"
)

func (s *session) overview(w io.Writer) {
	fmt.Fprint(w, "nodespec answers questions about node pool settings, offline.\n\nCommands:\n")
	for _, c := range commands() {
		fmt.Fprintf(w, "  %-9s %s\n", c.name, c.summary)
	}
	fmt.Fprint(w, "\nExamples:\n")
	for _, c := range commands() {
		fmt.Fprintf(w, "  nodespec %s %s\n", c.name, c.examples[0])
	}
	fmt.Fprint(w, "\nKinds:\n")
	for _, name := range s.kindNames() {
		fmt.Fprintf(w, "  %s\n", name)
	}
	fmt.Fprint(w, `
A file is YAML or JSON, and - is standard input. Flags may follow the files.
Exit status: 0 fine; 1 invalid, or a threshold is reached; 2 wrong usage, a file
that cannot be opened, or nothing to check. See nodespec COMMAND --help.
`)
}

func (s *session) help(c command, flags *flag.FlagSet) {
	fmt.Fprintf(s.stdout, "nodespec %s: %s\n\nUsage:\n  nodespec %[1]s %[3]s\n\nFlags:\n", c.name, c.summary, c.arguments)
	flags.VisitAll(func(f *flag.Flag) {
		value, usage := flag.UnquoteUsage(f)
		dashes := "--"
		if len(f.Name) == 1 {
			dashes = "-"
		}
		fmt.Fprintf(s.stdout, "  %-18s %s\n", dashes+f.Name+" "+value, usage)
	})
	fmt.Fprint(s.stdout, "\nExamples:\n")
	for _, example := range c.examples {
		fmt.Fprintf(s.stdout, "  nodespec %s %s\n", c.name, example)
	}
}
