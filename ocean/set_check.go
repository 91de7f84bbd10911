package ocean

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
)

type setFindings = map[*nodespec.Object]nodespec.Findings

// checkTogether holds the launch specs of a set to their clusters.
func checkTogether(set *nodespec.Set) setFindings {
	found := setFindings{}
	checkClusters[AWSCluster](set, "ocean-aws-cluster", func(s *AWSLaunchSpec) string { return s.OceanID }, found)
	checkClusters[ECSCluster](set, "ocean-ecs-cluster", func(s *ECSLaunchSpec) string { return s.OceanID }, found)
	checkClusters[GKECluster](set, "ocean-gke-cluster", func(s *GKELaunchSpec) string { return s.OceanID }, found)
	return found
}

// clusterOf is a cluster whose launch specs are of the type S.
type clusterOf[C, S any] interface {
	*C
	ValidateWith(specs ...*S) field.ErrorList
	LintWith(specs ...*S) []nodespec.Warning
}

func checkClusters[C, S any, P clusterOf[C, S]](set *nodespec.Set, kind string, oceanID func(*S) string, found setFindings) {
	for _, f := range familiesOf[C](set, kind, oceanID, sameFolder) {
		if f.Cluster == nil || f.LaunchSpecs == nil {
			continue
		}
		var specs []*S
		for _, o := range f.LaunchSpecs {
			specs = append(specs, nodespec.ValueOf[S](o))
		}
		for _, finding := range between[C, S, P](nodespec.ValueOf[C](f.Cluster), specs) {
			f.note(finding, found)
		}
	}
}

// sameFolder is the least evidence on which a check holds two plain files to each other.
func sameFolder(cluster, spec *nodespec.Object) bool {
	return path.Dir(cluster.File) == path.Dir(spec.File)
}

// between returns what ValidateWith and LintWith find beyond what each side has alone.
func between[C, S any, P clusterOf[C, S]](cluster *C, specs []*S) nodespec.Findings {
	errs, warnings := validate(cluster, clusterPath()), lintAll(cluster, clusterPath())
	for i, spec := range specs {
		errs, warnings = append(errs, validate(spec, launchSpecPath(i))...), append(warnings, lintAll(spec, launchSpecPath(i))...)
	}
	alone := map[[2]string]bool{} // by path and rule
	for _, err := range errs {
		alone[[2]string{err.Field, err.Origin}] = true
	}
	for _, w := range warnings {
		alone[[2]string{w.Path, w.Code}] = true
	}
	findings := nodespec.NewFindings(slices.DeleteFunc(P(cluster).ValidateWith(specs...), func(err *field.Error) bool {
		return alone[[2]string{err.Field, err.Origin}]
	}))
	for _, w := range P(cluster).LintWith(specs...) {
		if !alone[[2]string{w.Path, w.Code}] {
			findings = append(findings, nodespec.Finding{Path: w.Path, Code: w.Code, Message: w.Message})
		}
	}
	return findings
}

// note gives a finding below cluster or launchSpecs[i] to that document.
func (f *ClusterFamily) note(finding nodespec.Finding, found setFindings) {
	linked := !isPlain(f.Cluster) // a plain launch spec beside it is only likely to be its own
	side, below, _ := strings.Cut(finding.Path, ".")
	finding.Path = below
	o, involved := f.Cluster, f.LaunchSpecs
	if i, err := strconv.Atoi(strings.Trim(strings.TrimPrefix(side, "launchSpecs"), "[]")); err == nil {
		o, involved = f.LaunchSpecs[i], f.LaunchSpecs[i:i+1]
		finding.Message += "; the cluster is " + cmp.Or(f.Cluster.Address, fmt.Sprintf("at %s:%d", f.Cluster.File, f.Cluster.Line))
	}
	switch {
	case finding.Code != "" && (hasUnknownLintInput(f.Cluster) || slices.ContainsFunc(involved, hasUnknownLintInput)):
		return
	case finding.Code == code.NoFirstNode && !linked:
		return // it takes all launch specs to tell
	case finding.Code == "" && !linked && o.File != f.Cluster.File:
		finding.Code = code.Contradiction
	}
	found[o] = append(found[o], finding)
}

// hasUnknownLintInput reports whether LintWith would take an unknown value for an unset one.
func hasUnknownLintInput(o *nodespec.Object) bool {
	return !o.Knows("whitelists") || !o.Knows("instanceTypes") || !o.Knows("createOptions") || !o.Knows("autoscaler")
}
