package command

import (
	"encoding/json"

	"github.com/spf13/pflag"

	"github.com/nodespec/nodespec/examples/nodespec/internal/cli"
	"github.com/nodespec/nodespec/examples/nodespec/internal/output"
)

var schemaCommand = cli.Command{
	Name: "schema", Arguments: "--kind K [--override]",
	Summary:    "print a JSON Schema for editors",
	Formats:    []string{"text", "json"},
	Examples:   []string{"--kind karpenter-nodepool > nodepool.schema.json", "--kind ocean-aws-cluster --override"},
	NewestOnly: true,
	Define: func(s *cli.Session, flags *pflag.FlagSet) func([]string) error {
		override := flags.Bool("override", false, "describe an override, in which nothing is required")
		return func(files []string) error { return runSchema(s, files, *override) }
	},
}

func runSchema(s *cli.Session, files []string, override bool) error {
	if len(files) > 0 || s.Input.Kind == "" {
		return output.Usagef("give --kind and no file; see nodespec schema --help")
	}
	either := struct {
		Dialect  string            `json:"$schema"`
		Versions []json.RawMessage `json:"anyOf"`
	}{Dialect: "http://json-schema.org/draft-07/schema#"}
	for _, k := range s.Input.Named(s.Input.Kind) {
		describe := k.Schema
		if override {
			describe = k.LayerSchema
		}
		schema, err := describe()
		if err != nil {
			return err
		}
		either.Versions = append(either.Versions, schema)
	}
	encoder := json.NewEncoder(s.Stdout)
	if s.Format == "text" {
		encoder.SetIndent("", "  ")
	}
	if len(either.Versions) == 1 {
		return encoder.Encode(either.Versions[0])
	}
	return encoder.Encode(either)
}
