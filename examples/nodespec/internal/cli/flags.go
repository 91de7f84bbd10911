package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/scheduling/fit/ec2"
)

// DefineWalk declares the flags of a command that takes a whole repository, and makes it render what it reads.
func (s *Session) DefineWalk(flags *pflag.FlagSet) {
	flags.Func("exclude", "leave out the files and directories that match this `pattern`; repeatable", s.Input.Exclude)
	s.Input.Renders = true
	flags.StringVar(&s.Input.RenderCommand, "render", "", "run this shell `command` in each directory, and read its output instead")
	flags.BoolVar(&s.ListSkipped, "list-skipped", false, "list each document that is skipped, and why")
}

// Warnings is what --strict and --ignore say.
type Warnings struct {
	Strict bool
	ignore []string
}

// DefineWarnings declares --strict and --ignore.
func DefineWarnings(flags *pflag.FlagSet) *Warnings {
	w := new(Warnings)
	flags.BoolVar(&w.Strict, "strict", false, "fail on a warning too")
	flags.Func("ignore", "leave out the warnings with this `code`; repeatable", func(code string) error {
		w.ignore = append(w.ignore, code)
		_, err := nodespec.ParseWarningCode(code)
		return err
	})
	return w
}

// Ignores reports whether a finding is to be left out.
func (w *Warnings) Ignores(f nodespec.Finding) bool { return slices.Contains(w.ignore, f.Code) }

// DefineCatalog declares --catalog.
func (s *Session) DefineCatalog(flags *pflag.FlagSet) {
	flags.StringVar(&s.Input.CatalogFile, "catalog", "", "the `file` of instance types that aws ec2 describe-instance-types printed; by default the table of "+ec2.Date())
}

// WithAllowUnknown gives a command --allow-unknown, and a hint at it after the findings.
func (s *Session) WithAllowUnknown(flags *pflag.FlagSet, action func([]string) error) func([]string) error {
	flags.BoolVar(&s.Input.AllowUnknown, "allow-unknown", false, "take an unknown field for a warning, and carry it through")
	return func(files []string) error {
		if err := action(files); err != nil {
			s.Fail(err)
		}
		if s.SawUnknown && !s.Input.AllowUnknown {
			fmt.Fprintln(s.Stderr, "hint: if an unknown field is of a newer release, --allow-unknown lets it pass")
		}
		return nil
	}
}
