package main

import (
	"cmp"
	"encoding/json"
	"flag"

	"github.com/nodespec/nodespec"
)

var mergeCommand = command{
	name: "merge", arguments: "[--kind K] [--defaults] [--origins] BASE OVERRIDE...",
	summary:  "lay overrides over a base, and check the result",
	formats:  []string{"yaml", "json"},
	examples: []string{"--origins base.yaml staging.yaml team.yaml", "--defaults pool.yaml"},
	define: func(flags *flag.FlagSet) func(*session, []string) error {
		defaults := flags.Bool("defaults", false, "fill in the defaults after merging")
		origins := flags.Bool("origins", false, "also say which file set each value")
		return func(s *session, files []string) error { return s.merge(files, *defaults, *origins) }
	},
}

// merged is the result of a merge, and what is wrong with it.
type merged struct {
	Document json.RawMessage  `json:"document"`
	Origins  nodespec.Origins `json:"origins"`

	errors, warnings nodespec.Findings
}

func (model[T, M]) merge(inputs []input, defaults bool) (merged, error) {
	var layers []nodespec.Layer[T]
	var faulty failures
	for _, in := range inputs {
		layer, err := nodespec.DecodeLayer[T](in.file, in.Document)
		if err != nil {
			faulty = append(faulty, in.blame(err))
		}
		layers = append(layers, layer)
	}
	if faulty != nil {
		return merged{}, faulty
	}
	value, origins, err := nodespec.Resolve(layers...)
	if err != nil {
		return merged{}, err
	}
	if defaults {
		M(value).Default()
	}
	data, err := json.Marshal(value)
	return merged{data, origins, nodespec.NewFindings(M(value).Validate()), asFindings(M(value).Lint())}, err
}

func (s *session) merge(files []string, defaults, withOrigins bool) error {
	if len(files) == 0 {
		return usagef("give a base and its overrides; see nodespec merge --help")
	}
	base, err := s.loadOne(files[0])
	if err != nil {
		return err
	}
	inputs := []input{base}
	for _, file := range s.expand(files[1:]) {
		overrides, err := s.loadOverrides(file.name, base.kind)
		if err != nil {
			return err
		}
		inputs = append(inputs, overrides...)
	}
	result, err := base.kind.merge(inputs, defaults)
	if err != nil {
		return err
	}
	unknown := map[[2]string]bool{} // by file and path
	for _, in := range inputs {
		references := in.References()
		printFindings(s.stderr, in.file, references)
		for _, reference := range references {
			unknown[[2]string{in.file, reference.Path}] = true
		}
	}
	for _, f := range append(result.errors, result.warnings...) {
		file := cmp.Or(result.Origins.Of(f.Path), base.file)
		if unknown[[2]string{file, f.Path}] {
			continue
		}
		if printFindings(s.stderr, file, nodespec.Findings{f}); f.Code == "" {
			s.raise(statusRefused)
		}
	}
	if withOrigins {
		if result.Document, err = json.Marshal(result); err != nil {
			return err
		}
	}
	return s.printDocument(result.Document)
}

// loadOverrides takes every document of a file as a layer of the base's kind. To
// skip one, as check does with other kinds, would lose an override in silence.
func (s *session) loadOverrides(file string, base kind) ([]input, error) {
	data, err := s.read(file)
	if err != nil {
		return nil, err
	}
	var inputs []input
	name := ""
	for doc, err := range nodespec.Split(data) {
		if err != nil {
			return nil, fileError{file, err}
		}
		if name = cmp.Or(name, doc.Name); doc.Name != "" && doc.Name != name {
			return nil, fileError{file, usagef("it holds both %q and %q, and an override is for one object", name, doc.Name)}
		}
		inputs = append(inputs, input{Document: doc, file: file, kind: base})
	}
	return inputs, nil
}
