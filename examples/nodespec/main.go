// Command nodespec checks, merges, compares and converts the documents that the
// nodespec library models. Run it with --help for examples.
//
// It holds the only I/O of the project, and uses only the library's exported API.
package main

import (
	"os"

	"github.com/nodespec/nodespec/examples/nodespec/internal/cli"
	"github.com/nodespec/nodespec/examples/nodespec/internal/command"
)

func main() {
	tuneCollector()
	os.Exit(command.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// Most of the heap is the YAML parser's garbage, so collecting it less often saves
// time. The limit keeps a large input, with the program itself, within 256 MiB.
func tuneCollector() { cli.TuneCollector(200<<20, 400) }
