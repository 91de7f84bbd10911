package command

import (
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/examples/nodespec/internal/cli"
	"github.com/nodespec/nodespec/examples/nodespec/internal/output"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/ocean/migrate"
)

var convertCommand = cli.Command{
	Name: "convert", Arguments: "[--kind K] --to K|rest [--from rest] [--old FILE] FILE",
	Summary: "turn documents into another kind, version or form",
	Formats: []string{"yaml", "json"},
	Examples: []string{
		"--kind karpenter-qovery --to karpenter-nodepool qovery.json",
		"--to karpenter.sh/v1 old-pools/",
		"--to scheduling.k8s.io/v1beta1 podgroup.yaml",
		"--to karpenter --ami-family AL2023 Pulumi.yaml",
		"--to rest -o json launchspec.yaml",
		"--to rest --old launchspec.yaml launchspec-next.yaml",
		"--from rest --to ocean-aws-launchspec response.json",
	},
	Define: func(s *cli.Session, flags *pflag.FlagSet) func([]string) error {
		to := flags.String("to", "", "the `target`: a kind, an apiVersion, karpenter for Ocean on AWS, or rest for a body of Spot's, Palette's or Qovery's API")
		from := flags.String("from", "", "the `source` rest reads a body or a response of Spot's, Palette's or Qovery's API")
		old := flags.String("old", "", "with --to rest, gives the body of an update from this `file`, which is read as FILE is")
		options := migrationFlags(flags)
		s.DefineCatalog(flags)
		return func(files []string) error {
			if *old != "" && *to != rest {
				return output.Usagef("--old goes with --to rest")
			}
			if *to == toKarpenter {
				return runMigrate(s, files, *from, *options)
			}
			if *options != (migrate.Options{}) || s.Input.CatalogFile != "" {
				return output.Usagef("--ami-family, --root-device, --role and --catalog go with --to karpenter")
			}
			return runConvert(s, files, *from, *to, *old)
		}
	},
}

const rest = nodespec.REST

func runConvert(s *cli.Session, files []string, from, to, old string) error {
	if from == rest && s.Input.Kind == "" && len(s.Input.Named(to)) > 0 {
		s.Input.Kind = to
	}
	switch {
	case to == karpenter.APIVersion && from == "" && len(files) > 0:
		return runUpgrade(s, files)
	case len(files) != 1 || to == "":
		return output.Usagef("give --to and one file; see nodespec convert --help")
	case from != "" && from != rest:
		return output.Usagef("--from %q: the only source is rest", from)
	case from == rest && s.Input.Kind == "":
		return output.Usagef("--from rest needs a kind in --kind or --to")
	case old != "":
		return runUpdate(s, old, files[0], from == rest)
	}
	set, err := s.Input.LoadPrimary(files[0])
	if err != nil {
		return err
	}
	return convertEach(s, set, from == rest, to)
}

// convertEach converts the documents one by one. A node class that stands beside
// its pool is passed over, unless it is what converts.
func convertEach(s *cli.Session, set *nodespec.Set, fromREST bool, to string) error {
	objects := slices.DeleteFunc(set.Objects(), func(o *nodespec.Object) bool { return o.Kind == nil })
	converts := func(o *nodespec.Object) bool { return slices.Contains(o.Targets(), to) }
	skipped, some := set.Skipped(), slices.ContainsFunc(objects, converts)
	for _, o := range objects {
		if some && o.Kind.Secondary && !converts(o) {
			skipped = append(skipped, nodespec.Skipped{File: o.File, Line: o.Line, Cause: nodespec.SkipOtherKind, Type: o.KubernetesKind})
			continue
		}
		options := nodespec.ConvertOptions{To: to, FromREST: fromREST}
		if err := checkConversion(o, options); err != nil {
			s.Fail(output.Blame(o.File, err))
			continue
		}
		documents, warnings, err := o.Convert(options)
		if o.PulumiType != "" {
			output.Findings(s.Stderr, o.File, o.Document().References())
		}
		output.Findings(s.Stderr, o.File, output.AsFindings(warnings))
		if err != nil {
			s.Fail(output.Blame(o.File, err))
			continue
		}
		for _, document := range documents {
			if err := s.Document(document); err != nil {
				return err
			}
		}
	}
	s.Skipped("skipped", skipped)
	return nil
}

// checkConversion words by the flags what the object cannot do.
func checkConversion(o *nodespec.Object, options nodespec.ConvertOptions) error {
	switch targets := o.Targets(); {
	case !slices.Contains(targets, options.To):
		return output.Usagef("--to %q: a %s converts to %s", options.To, o.Kind, strings.Join(targets, ", "))
	case options.FromREST && !slices.Contains(targets, rest):
		return output.Usagef("--from rest: a %s has no REST form", o.Kind.Name)
	}
	return nil
}
