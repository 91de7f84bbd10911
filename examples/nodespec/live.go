package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"

	"github.com/nodespec/nodespec"
)

// withAllowUnknown gives a command --allow-unknown, and a hint at it after the findings.
func (s *session) withAllowUnknown(flags *flag.FlagSet, action func([]string) error) func([]string) error {
	flags.BoolVar(&s.allowUnknown, "allow-unknown", false, "take an unknown field for a warning, and carry it through")
	return func(files []string) error {
		if err := action(files); err != nil {
			s.fail(err)
		}
		if s.sawUnknown && !s.allowUnknown {
			fmt.Fprintln(s.stderr, "hint: if an unknown field is of a newer release, --allow-unknown lets it pass")
		}
		return nil
	}
}

func (s *session) noteUnknown(err error) {
	s.sawUnknown = s.sawUnknown || errors.Is(err, nodespec.ErrUnknownField)
}

func (s *session) printPatch(d nodespec.Difference) error {
	patch, err := d.Patch(nodespec.PatchOptions{})
	if err != nil {
		return ofSet(err)
	}
	return printJSON(s.stdout, json.RawMessage(patch))
}
