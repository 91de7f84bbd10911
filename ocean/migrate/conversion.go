package migrate

import (
	"cmp"
	"fmt"
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/suggest"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/ocean"
	"github.com/nodespec/nodespec/scheduling/fit"
)

// conversion makes one group.
type conversion struct {
	*migration
	path    *field.Path          // of the launch spec, or of the cluster for its own nodes
	own     *ocean.AWSLaunchSpec // as written; empty for the cluster's own nodes
	spec    *ocean.AWSLaunchSpec // with all that it inherits
	origins nodespec.Origins
	pool    fit.Pool                        // the same nodes under Ocean
	fewest  map[ocean.DynamicResource]int64 // as fewestUnits found it
}

// newConversion takes the position of a launch spec. The one after the last stands for the cluster's own nodes.
func (m *migration) newConversion(i int) *conversion {
	c := &conversion{migration: m, path: clusterPath(), own: new(ocean.AWSLaunchSpec), pool: m.before[i], fewest: map[ocean.DynamicResource]int64{}}
	if i < len(m.specs) {
		c.path, c.own = specPath(i), m.specs[i]
	}
	c.spec, c.origins = m.cluster.Effective(c.own)
	return c
}

// types returns the instance types that Ocean may start for the group.
func (c *conversion) types() []string { return c.Catalog.OceanTypes(c.cluster, c.own) }

func (c *conversion) isCluster() bool { return c.path.String() == clusterPath().String() }

// clusterInputs are the inputs that a cluster spells otherwise than a launch spec.
var clusterInputs = map[string]string{
	"instanceTypes":                                  "whitelists",
	"instanceTypesFilters":                           "filters",
	"strategies[0].spotPercentage":                   "spotPercentage",
	"strategies[0].drainingTimeout":                  "drainingTimeout",
	"autoscaleDowns[0].maxScaleDownPercentage":       "autoscaler.autoscaleDown.maxScaleDownPercentage",
	"autoscaleDowns[0].isAggressiveScaleDownEnabled": "autoscaler.autoscaleDown.isAggressiveScaleDownEnabled",
}

// input takes an input of the effective launch spec, and returns the place where it was said.
func (c *conversion) input(name string) *field.Path {
	if c.inherits(name) {
		return c.clusterInput(cmp.Or(clusterInputs[name], name))
	}
	return c.take(c.path.Child(name))
}

func (c *conversion) inherits(name string) bool {
	return c.isCluster() || c.origins.Of(name) == ocean.OriginCluster
}

// clusterInput takes an input that only a cluster has, and returns its place.
func (m *migration) clusterInput(name string) *field.Path { return m.take(clusterPath().Child(name)) }

// sharedPath is the place for a warning about an input that neither side sets.
// It is the cluster's if there is one, so that the warning is given once.
func (c *conversion) sharedPath(name string) *field.Path {
	if c.hasCluster {
		return clusterPath().Child(name)
	}
	return c.path.Child(name)
}

func (c *conversion) convert() Group {
	name := c.name()
	group := Group{
		NodePool: &karpenter.NodePool{
			TypeMeta:   metav1.TypeMeta{APIVersion: karpenter.APIVersion, Kind: "NodePool"},
			ObjectMeta: metav1.ObjectMeta{Name: name},
			Spec:       c.poolSpec(name),
		},
		NodeClass: &karpenter.EC2NodeClass{
			TypeMeta:   metav1.TypeMeta{APIVersion: karpenter.EC2NodeClassAPIVersion, Kind: "EC2NodeClass"},
			ObjectMeta: metav1.ObjectMeta{Name: name},
			Spec:       c.classSpec(),
		},
	}
	c.refuse("a NodePool", c.Release.ValidateNodePool(group.NodePool, nil))
	c.refuse("an EC2NodeClass", c.Release.ValidateEC2NodeClass(group.NodeClass, nil))
	c.doubt("NodePool", name, group.NodePool.Lint())
	c.doubt("EC2NodeClass", name, group.NodeClass.Lint())
	return group
}

func (c *conversion) name() string {
	given, fallback := c.own.Name, "launch-spec"
	if c.isCluster() {
		given, fallback = c.cluster.Name, c.clusterName()
	}
	path := c.input("name")
	name := c.newName(cmp.Or(given, c.labels[c.path.String()], fallback))
	if given != "" && name != given {
		c.warn(path, code.Approximate, "%s becomes %q: a pool needs a name of its own, of at most 63 small letters, digits and hyphens",
			suggest.Quote(given), name)
	}
	return name
}

// refuse turns the faults of a result into errors of the resource that it came from.
func (c *conversion) refuse(kind string, faults field.ErrorList) {
	for _, fault := range faults {
		detail := fmt.Sprintf("it would give %s that Karpenter refuses, at %s: %s", kind, fault.Field, rules.Message(fault))
		c.fail(c.path, "refused-result", detail)
	}
}

// doubt passes on the warnings of a result, such as a disk that is too small for Karpenter.
func (c *conversion) doubt(kind, name string, warnings []nodespec.Warning) {
	for _, w := range warnings {
		c.warn(c.path, w.Code, "in the %s %q, %s: %s", kind, name, w.Path, w.Message)
	}
}

func itoa[N int | int32 | int64](n N) string { return strconv.FormatInt(int64(n), 10) }
