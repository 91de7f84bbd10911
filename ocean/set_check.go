package ocean

import (
	"cmp"
	"fmt"
	"path"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/fieldpath"
)

// checkFamilies holds the launch specs of a set to their clusters.
func checkFamilies(pass *nodespec.Pass) {
	checkCloud[AWSCluster](pass, func(s *AWSLaunchSpec) string { return s.OceanID }, (*AWSLaunchSpec).view)
	checkCloud[ECSCluster](pass, func(s *ECSLaunchSpec) string { return s.OceanID }, (*ECSLaunchSpec).view)
	checkCloud[GKECluster](pass, func(s *GKELaunchSpec) string { return s.OceanID }, (*GKELaunchSpec).view)
}

// clusterOf is a cluster whose launch specs are of the type S.
type clusterOf[C, S any] interface {
	*C
	against(*S, *field.Path) field.ErrorList
	view() clusterView
}

func checkCloud[C, S any, P clusterOf[C, S]](pass *nodespec.Pass, oceanID func(*S) string, view func(*S) specView) {
	for _, f := range familiesOf[C](pass.Set, oceanID, sameFolder) {
		if f.Cluster == nil || f.LaunchSpecs == nil {
			continue
		}
		cluster := P(nodespec.ValueOf[C](f.Cluster))
		c, views := cluster.view(), []specView(nil)
		for _, o := range f.LaunchSpecs {
			spec := nodespec.ValueOf[S](o)
			views = append(views, view(spec))
			findings := nodespec.NewFindings(cluster.against(spec, nil))
			var w warnings
			c.lintSpec(&w, view(spec), nil)
			for _, warning := range w {
				findings = append(findings, warning.Finding())
			}
			f.reportSpec(pass, o, findings)
		}
		var w warnings
		c.lintTotals(&w, views, nil)
		f.reportCluster(pass, w)
	}
}

// sameFolder is the least evidence on which a check holds two plain files to each other.
func sameFolder(cluster, spec *nodespec.Object) bool {
	return path.Dir(cluster.File) == path.Dir(spec.File)
}

// otherSide holds for each input that a finding stands at the inputs of the other side that it has read.
var otherSide = map[string][]string{
	"strategies":           {"spotPercentage", "strategies"},
	"autoscaleDowns":       {"autoscaler.autoscaleDown"},
	"instanceTypesFilters": {"whitelists", "blacklists", "filters"},
	"instanceTypes":        {"whitelists", "blacklists"},
	"autoscaleHeadrooms":   {"autoscaler"},
	"schedulingTasks":      {"autoscaler"},
	"maxSize":              {"resourceLimits"},
	"useAsTemplateOnly":    {"createOptions"},
}

func (f ClusterFamily) reportSpec(pass *nodespec.Pass, spec *nodespec.Object, findings nodespec.Findings) {
	for _, finding := range findings {
		finding.Message += "; the cluster is " + cmp.Or(f.Cluster.Address, fmt.Sprintf("at %s:%d", f.Cluster.File, f.Cluster.Line))
		if finding.Code == "" && isPlain(f.Cluster) && spec.File != f.Cluster.File { // it is only likely to be its own
			finding = nodespec.Finding{Path: finding.Path, Code: code.Contradiction, Message: finding.Message}
		}
		pass.Report(spec, finding, f.Cluster.At(otherSide[fieldpath.First(finding.Path)]...)...)
	}
}

func (f ClusterFamily) reportCluster(pass *nodespec.Pass, found warnings) {
	for _, w := range found {
		if w.Code == code.NoFirstNode && isPlain(f.Cluster) {
			continue // it takes all launch specs to tell
		}
		var read []nodespec.Place
		for _, spec := range f.LaunchSpecs {
			read = append(read, spec.At(otherSide[w.Path]...)...)
		}
		pass.Report(f.Cluster, w.Finding(), read...)
	}
}
