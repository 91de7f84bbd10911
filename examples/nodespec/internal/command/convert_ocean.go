package command

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/spf13/pflag"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/examples/nodespec/internal/cli"
	"github.com/nodespec/nodespec/examples/nodespec/internal/output"
	"github.com/nodespec/nodespec/ocean/migrate"
)

// toKarpenter is the target that turns Ocean on AWS into pools and classes.
const toKarpenter = "karpenter"

// migrationFlags returns the options that the flags will fill in.
func migrationFlags(flags *pflag.FlagSet) *migrate.Options {
	var options migrate.Options
	flags.StringVar((*string)(&options.AMIFamily), "ami-family", "", "with --to karpenter: the `family` of the images, such as AL2023; by default Custom")
	flags.StringVar(&options.RootDevice, "root-device", "", "with --to karpenter: the `device` that rootVolumeSize sizes; by default /dev/xvda")
	flags.StringVar(&options.Role, "role", "", "with --to karpenter: the IAM `role` of nodes that have no instance profile")
	return &options
}

func runMigrate(s *cli.Session, files []string, from string, options migrate.Options) error {
	options.Release, options.Catalog = s.Input.Karpenter, s.Input.Catalog()
	if _, _, err := migrate.ToKarpenter(nil, nil, options); err != nil {
		return output.Usagef("--ami-family: %s", output.FindingsIn(err)[0].Message)
	}
	read := migrateSet
	switch {
	case len(files) == 0:
		return output.Usagef("give the files that hold the cluster and its launch specs")
	case from == rest:
		read = migrateBodies
	case from != "":
		return output.Usagef("--from %q: the only source is rest", from)
	}
	groups, err := read(s, files, options)
	if err != nil {
		return err
	}
	for _, group := range groups {
		for _, object := range []any{group.NodePool, group.NodeClass} {
			data, err := json.Marshal(object)
			if err == nil {
				err = s.Document(data)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func migrateBodies(s *cli.Session, names []string, options migrate.Options) ([]migrate.Group, error) {
	files := s.Input.Expand(names)
	for i := range files {
		var err error
		if files[i].Data, err = s.Input.Read(files[i].Name); err != nil {
			return nil, err
		}
	}
	groups, findings, err := migrate.RESTToKarpenter(files, options)
	for _, f := range findings {
		if output.Findings(s.Stderr, cmp.Or(f.File, "nodespec"), nodespec.Findings{f.Finding}); f.Severity() == nodespec.SeverityError {
			s.Raise(output.StatusRefused)
		}
	}
	return groups, output.OfSet(err)
}

func migrateSet(s *cli.Session, files []string, options migrate.Options) ([]migrate.Group, error) {
	set, err := s.Input.Load(files, nil)
	if err != nil {
		return nil, err
	}
	groups, results, err := migrate.SetToKarpenter(set, options)
	taken := map[*nodespec.Object]bool{}
	for _, r := range results {
		taken[r.Object] = true
		output.Findings(s.Stderr, r.Object.File, r.Object.Locate(slices.Concat(r.Report.Errors, r.Report.Warnings)))
		if r.Err != nil {
			s.Fail(r.Err)
		} else if !r.Report.Valid() {
			s.Raise(output.StatusRefused)
		}
	}
	skipped := set.Skipped()
	for _, o := range set.Objects() {
		if o.Kind == nil || taken[o] || s.Status() != output.StatusFine { // after a fault, nothing was converted
			continue
		}
		skipped = append(skipped, nodespec.Skipped{File: o.File, Line: o.Line, Cause: nodespec.SkipOtherKind, Type: o.Kind.Name, Address: o.Address})
	}
	s.Skipped("skipped", skipped)
	if err == nil && results == nil {
		err = output.Usagef("--to karpenter converts Ocean on AWS, and the files hold no such cluster or launch spec")
	}
	return groups, err
}
