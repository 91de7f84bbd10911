package main

import (
	"encoding/json"
	"flag"
)

var schemaCommand = command{
	name: "schema", arguments: "--kind K [--override]",
	summary:  "print a JSON Schema for editors",
	formats:  []string{"text", "json"},
	examples: []string{"--kind karpenter-nodepool > nodepool.schema.json", "--kind ocean-aws-cluster --override"},
	define: func(s *session, flags *flag.FlagSet) func([]string) error {
		override := flags.Bool("override", false, "describe an override, in which nothing is required")
		return func(files []string) error { return s.schema(files, *override) }
	},
}

func (s *session) schema(files []string, override bool) error {
	if len(files) > 0 || s.kindName == "" {
		return usagef("give --kind and no file; see nodespec schema --help")
	}
	either := struct {
		Dialect  string            `json:"$schema"`
		Versions []json.RawMessage `json:"anyOf"`
	}{Dialect: "http://json-schema.org/draft-07/schema#"}
	for _, k := range s.named(s.kindName) {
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
	encoder := json.NewEncoder(s.stdout)
	if s.format == "text" {
		encoder.SetIndent("", "  ")
	}
	if len(either.Versions) == 1 {
		return encoder.Encode(either.Versions[0])
	}
	return encoder.Encode(either)
}
