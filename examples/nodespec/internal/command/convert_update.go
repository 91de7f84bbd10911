package command

import (
	"slices"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/examples/nodespec/internal/cli"
	"github.com/nodespec/nodespec/examples/nodespec/internal/output"
)

// runUpdate prints the body that updates the one document of a file to that of another.
func runUpdate(s *cli.Session, oldFile, file string, fromREST bool) error {
	if oldFile == "-" && file == "-" {
		return output.Usagef("only one of the two files can be standard input")
	}
	updated, err := loadOne(s, file)
	if err != nil {
		return err
	}
	if !slices.Contains(updated.Targets(), rest) {
		return output.Usagef("--to rest: a %s has no REST form", updated.Kind)
	}
	s.Input.Kind = updated.Kind.Name
	old, err := loadOne(s, oldFile)
	if err != nil {
		return err
	}
	documents, warnings, err := updated.Convert(nodespec.ConvertOptions{To: rest, FromREST: fromREST, Old: old})
	output.Findings(s.Stderr, updated.File, append(updated.Document().References(), output.AsFindings(warnings)...))
	if err != nil {
		return err
	}
	return s.Document(documents[0])
}

func loadOne(s *cli.Session, file string) (*nodespec.Object, error) {
	set, err := s.Input.LoadPrimary(file)
	if err != nil {
		return nil, err
	}
	objects := slices.DeleteFunc(set.Objects(), func(o *nodespec.Object) bool { return o.Kind == nil })
	if len(objects) != 1 {
		return nil, output.Blame(file, output.Usagef("--old needs one document in each file, and this has %d; choose with --kind, or split it", len(objects)))
	}
	return objects[0], nil
}
