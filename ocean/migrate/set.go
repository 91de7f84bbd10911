package migrate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/names"
	"github.com/nodespec/nodespec/ocean"
)

// SetToKarpenter is [ToKarpenter] for each of the set's [ocean.AWSClusterFamilies]. No
// two groups get the same name. It passes over documents of other kinds.
//
// There is one result for each cluster and launch spec on AWS, with the findings
// at their lines, and one for each document that cannot be read. Unless all are
// valid, there are no groups. [nodespec.Set.Skipped] lists what was not read at all.
// A value that is not known until Pulumi or Terraform runs is left out, with the
// warning not-known. The error is only for invalid options.
func SetToKarpenter(set *nodespec.Set, options Options) ([]Group, []nodespec.Result, error) {
	if errs := options.validate(); errs != nil {
		return nil, nil, nodespec.NewFindings(errs)
	}
	if faulty := faultyInputs(set); faulty != nil {
		return nil, faulty, nil
	}
	var groups []Group
	var results []nodespec.Result
	families, taken := ocean.AWSClusterFamilies(set), names.Taken{}
	for i, family := range families {
		m, sources := newFamilyMigration(family, options)
		m.names = taken
		if i > 0 && family.Cluster != nil {
			m.warn(clusterPath(), code.Assumed, "the files hold several clusters, and all are converted together; apply each pool only to the cluster that it came from")
		}
		groups = append(groups, m.run()...)
		results = append(results, m.results(sources, family.Cluster)...)
	}
	if slices.ContainsFunc(results, func(r nodespec.Result) bool { return !r.Valid() }) {
		groups = nil
	}
	return groups, results, nil
}

func faultyInputs(set *nodespec.Set) (faulty []nodespec.Result) {
	for _, result := range set.Check() {
		if mayBeOnAWS(result.Object) && !result.Valid() {
			result.Report.Warnings = nil
			faulty = append(faulty, result)
		}
	}
	return faulty
}

const awsClusterKind = "ocean-aws-cluster"

// mayBeOnAWS is also true of a document that does not parse, or whose kind cannot be told.
func mayBeOnAWS(o *nodespec.Object) bool {
	if o.Kind == nil {
		return o.KubernetesKind == ""
	}
	return o.Kind.Name == awsClusterKind || o.Kind.Parent == awsClusterKind
}

// source is a document, and the path that stands for it in a migration.
type source struct {
	*nodespec.Object
	path    *field.Path
	unknown nodespec.Findings
}

func newFamilyMigration(family ocean.ClusterFamily, options Options) (*migration, []source) {
	var sources []source
	if family.Cluster != nil {
		sources = append(sources, source{Object: family.Cluster, path: clusterPath()})
	}
	var specs []*ocean.AWSLaunchSpec
	for i, o := range family.LaunchSpecs {
		sources, specs = append(sources, source{Object: o, path: specPath(i)}), append(specs, nodespec.ValueOf[ocean.AWSLaunchSpec](o))
	}
	m := newMigration(nodespec.ValueOf[ocean.AWSCluster](family.Cluster), specs, options)
	for i := range sources {
		s := &sources[i]
		m.labels[s.path.String()] = cmp.Or(s.Name, nameInAddress(s.Address))
		s.unknown = s.Document().References()
		for _, value := range s.unknown {
			m.unknown.Insert(s.path.Child(fieldpath.First(value.Path)).String())
		}
	}
	return m, sources
}

// nameInAddress returns web["a"] for module.nodes.spotinst_ocean_aws_launch_spec.web["a"].
func nameInAddress(address string) string {
	_, resource, _ := strings.Cut(address, "spotinst_ocean_aws")
	_, name, _ := strings.Cut(resource, ".")
	return name
}

// results gives each finding to the document that it is about.
func (m *migration) results(sources []source, cluster *nodespec.Object) []nodespec.Result {
	findings := nodespec.NewFindings(m.errs)
	for _, w := range m.warnings {
		findings = append(findings, nodespec.Finding{Path: w.Path, Code: w.Code, Message: w.Message})
	}
	bySource := map[string]nodespec.Findings{}
	for _, f := range findings {
		side, below, _ := strings.Cut(f.Path, ".")
		f.Path = below
		bySource[side] = append(bySource[side], f)
	}
	var results []nodespec.Result
	for _, s := range sources {
		own := bySource[s.path.String()]
		var report nodespec.Report
		for _, note := range document.Of(s.Document()).Notes {
			if note.Code == code.UnknownField { // so it is not carried
				report.Warnings = append(report.Warnings, note)
			}
		}
		for _, f := range append(own, s.notKnown(own)...) {
			placed := s.Report(nodespec.Findings{f}, shownIn(f, s.Object, cluster)...)
			report.Errors, report.Warnings = append(report.Errors, placed.Errors...), append(report.Warnings, placed.Warnings...)
		}
		for _, list := range []nodespec.Findings{report.Errors, report.Warnings} {
			slices.SortStableFunc(list, func(a, b nodespec.Finding) int { return cmp.Compare(a.Line, b.Line) })
		}
		results = append(results, nodespec.Result{Object: s.Object, Report: report})
	}
	return results
}

// shownIn returns the values that a finding about a document may show, besides the one at its path. cluster may be nil.
func shownIn(f nodespec.Finding, o, cluster *nodespec.Object) []nodespec.Place {
	switch {
	case f.Code == code.Assumed && f.Path != "": // what is assumed is selected by the cluster's name
		return cluster.At("name", "controllerId")
	case f.Code == code.Assumed || f.Code == code.Approximate || f.Code == code.NewBehaviour || f.Code == code.NotCarried || f.Code == code.NotKnown:
		return nil
	}
	return slices.Concat(o.At(""), cluster.At("")) // it is about the result, which has values of both
}

// notKnown warns of the unknown values, but for the link to the cluster and those that a warning covers already.
func (s source) notKnown(said nodespec.Findings) (warnings nodespec.Findings) {
	for _, value := range s.unknown {
		covers := func(f nodespec.Finding) bool {
			return f.Path != "" && fieldpath.Within(value.Path, f.Path) && (f.Code == code.Assumed || f.Code == code.NotCarried)
		}
		if value.Path != "oceanId" && !slices.ContainsFunc(said, covers) {
			value.Message = fmt.Sprintf("%s, so it is converted as if it were not set; if it is, correct the result by hand", value.Message)
			warnings = append(warnings, value)
		}
	}
	return warnings
}
