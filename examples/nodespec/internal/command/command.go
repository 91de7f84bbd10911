// Package command holds the subcommands, one to a file.
package command

import (
	"io"

	"github.com/nodespec/nodespec/examples/nodespec/internal/cli"
)

// Run carries out a command line, and returns the exit status.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	commands := []cli.Command{
		checkCommand,
		mergeCommand,
		explainCommand,
		diffCommand,
		fitCommand,
		forecastCommand,
		timelineCommand,
		convertCommand,
		schemaCommand,
	}
	return cli.Run(commands, args, stdin, stdout, stderr)
}
