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
)

type setFindings = map[*nodespec.Object]nodespec.Findings

// checkTogether holds the launch specs of a set to their clusters.
func checkTogether(set *nodespec.Set) setFindings {
	found := setFindings{}
	checkClusters[AWSCluster](set, func(s *AWSLaunchSpec) string { return s.OceanID }, found)
	checkClusters[ECSCluster](set, func(s *ECSLaunchSpec) string { return s.OceanID }, found)
	checkClusters[GKECluster](set, func(s *GKELaunchSpec) string { return s.OceanID }, found)
	return found
}

// clusterOf is a cluster whose launch specs are of the type S.
type clusterOf[C, S any] interface {
	*C
	ValidateWith(specs ...*S) field.ErrorList
	LintWith(specs ...*S) []nodespec.Warning
}

// family is a cluster and its launch specs in a set.
type family struct {
	cluster *nodespec.Object
	specs   []*nodespec.Object
	// linked is false for plain files. A cluster's does not hold its id, so a
	// launch spec beside it is only likely to be its own.
	linked bool
}

func checkClusters[C, S any, P clusterOf[C, S]](set *nodespec.Set, oceanID func(*S) string, found setFindings) {
	families := map[*nodespec.Object]*family{}
	for o := range nodespec.Values[S](set) {
		cluster, linked := FindCluster(set, o)
		if nodespec.ValueOf[C](cluster) == nil {
			continue
		}
		if families[cluster] == nil {
			families[cluster] = &family{cluster: cluster, linked: linked}
		}
		families[cluster].specs = append(families[cluster].specs, o)
	}
	for _, f := range families {
		var specs []*S
		for _, o := range f.specs {
			specs = append(specs, nodespec.ValueOf[S](o))
		}
		if !f.linked && slices.ContainsFunc(specs, func(s *S) bool { return oceanID(s) != oceanID(specs[0]) }) {
			continue // they belong to several clusters
		}
		for _, finding := range between[C, S, P](nodespec.ValueOf[C](f.cluster), specs) {
			f.note(finding, found)
		}
	}
}

// FindCluster returns the cluster of a launch spec in a set, or nil. It is linked if
// the launch spec's oceanId refers to it, as ${cluster.id} does in a Pulumi program.
// A cluster's plain file does not hold its id. So for a plain launch spec it
// returns the only cluster of the same cloud in its file, or else in its folder.
func FindCluster(set *nodespec.Set, spec *nodespec.Object) (cluster *nodespec.Object, linked bool) {
	if spec == nil || spec.Kind == nil || !strings.HasSuffix(spec.Kind.Name, "-launchspec") {
		return nil, false
	}
	kind := strings.TrimSuffix(spec.Kind.Name, "-launchspec") + "-cluster"
	if cluster := spec.Link("oceanId"); cluster != nil && cluster.Kind != nil && cluster.Kind.Name == kind {
		return cluster, true
	}
	near := set.Find(spec, nodespec.Reference{Kind: kind})
	if len(near) == 1 && path.Dir(near[0].File) == path.Dir(spec.File) && isPlain(near[0]) && isPlain(spec) {
		return near[0], false
	}
	return nil, false
}

func isPlain(o *nodespec.Object) bool { return o.PulumiType == "" && o.Address == "" }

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
func (f *family) note(finding nodespec.Finding, found setFindings) {
	side, below, _ := strings.Cut(finding.Path, ".")
	finding.Path = below
	o, involved := f.cluster, f.specs
	if i, err := strconv.Atoi(strings.Trim(strings.TrimPrefix(side, "launchSpecs"), "[]")); err == nil {
		o, involved = f.specs[i], f.specs[i:i+1]
		finding.Message += "; the cluster is " + cmp.Or(f.cluster.Address, fmt.Sprintf("at %s:%d", f.cluster.File, f.cluster.Line))
	}
	switch {
	case finding.Code != "" && (hasUnknownLintInput(f.cluster) || slices.ContainsFunc(involved, hasUnknownLintInput)):
		return
	case finding.Code == codeNoFirstNode && !f.linked:
		return // it takes all launch specs to tell
	case finding.Code == "" && !f.linked && o.File != f.cluster.File:
		finding.Code = "contradiction"
	}
	found[o] = append(found[o], finding)
}

// hasUnknownLintInput reports whether LintWith would take an unknown value for an unset one.
func hasUnknownLintInput(o *nodespec.Object) bool {
	return !o.Knows("whitelists") || !o.Knows("instanceTypes") || !o.Knows("createOptions") || !o.Knows("autoscaler")
}
