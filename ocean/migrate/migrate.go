package migrate

import (
	"cmp"
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/names"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/ocean"
	"github.com/nodespec/nodespec/scheduling/fit"
	"github.com/nodespec/nodespec/scheduling/fit/ec2"
)

// Options say what Karpenter needs and Ocean does not hold. With the zero value,
// a warning names each value that had to be assumed.
type Options struct {
	// AMIFamily is the kind of the nodes' images. The default is Custom, under
	// which Karpenter runs the user data as it is, as Ocean does.
	AMIFamily karpenter.AMIFamily
	// RootDevice is the device that rootVolumeSize sizes. The default is
	// /dev/sda1 for a Windows family, and otherwise /dev/xvda.
	RootDevice string
	// Role is the IAM role of the nodes that have no iamInstanceProfile. The
	// default is KarpenterNodeRole- and the cluster's name.
	Role string
	// Release is the Karpenter that must accept the result. The default is the newest.
	Release karpenter.Release
	// Catalog holds the instance types from which a filter is written out, where
	// Karpenter has no label for it. The default is [ec2.Catalog].
	Catalog *fit.Catalog
}

// Group is what one launch spec becomes: a pool, and its class of the same name.
type Group struct {
	// NodePool says which nodes to start, and when they may go.
	NodePool *karpenter.NodePool `json:"nodePool"`
	// NodeClass says how they boot. It holds the user data, which may be secret.
	NodeClass *karpenter.EC2NodeClass `json:"nodeClass"`
}

// ToKarpenter returns one group for each launch spec, in their order, and then
// one for the cluster's own nodes unless it has useAsTemplateOnly. A nil cluster
// converts launch specs that have nothing to inherit from.
//
// The warnings and errors have the paths of [ocean.AWSCluster.ValidateWith]. It
// is an error if the input is invalid, or if Karpenter would refuse the result.
// The error is a [nodespec.Findings].
func ToKarpenter(cluster *ocean.AWSCluster, specs []*ocean.AWSLaunchSpec, options Options) ([]Group, []nodespec.Warning, error) {
	errs := options.validate()
	if cluster != nil {
		errs = append(errs, cluster.ValidateWith(specs...)...)
	} else {
		for i, spec := range specs {
			errs = append(errs, spec.ValidateAt(specPath(i))...)
		}
	}
	if errs != nil {
		return nil, nil, nodespec.NewFindings(errs)
	}
	m := newMigration(cluster, specs, options)
	groups := m.run()
	if m.errs != nil {
		return nil, nil, nodespec.NewFindings(m.errs)
	}
	return groups, m.warnings, nil
}

// validate lets the node class judge the family, so that there is one list of them.
func (o Options) validate() (errs field.ErrorList) {
	class := karpenter.EC2NodeClass{Spec: karpenter.EC2NodeClassSpec{AMIFamily: o.AMIFamily}}
	for _, err := range o.Release.ValidateEC2NodeClass(&class, nil) {
		if o.AMIFamily != "" && err.Field == "spec.amiFamily" {
			err.Field = "options.amiFamily"
			errs = append(errs, err)
		}
	}
	return errs
}

func clusterPath() *field.Path   { return field.NewPath("cluster") }
func specPath(i int) *field.Path { return field.NewPath("launchSpecs").Index(i) }

// migration is the conversion of one cluster.
type migration struct {
	Options
	report
	cluster    *ocean.AWSCluster
	hasCluster bool
	specs      []*ocean.AWSLaunchSpec
	before     []fit.Pool // the groups to make, as Ocean has them

	// A set of documents knows more than the models do.
	labels  map[string]string // by a resource's path: what to call it if it has no name
	unknown sets.Set[string]  // the paths of the inputs that are not wholly known yet
	names   names.Taken       // by pools
}

func newMigration(cluster *ocean.AWSCluster, specs []*ocean.AWSLaunchSpec, options Options) *migration {
	if options.Catalog == nil {
		options.Catalog = ec2.Catalog()
	}
	m := &migration{
		Options: options, report: newReport(), cluster: rules.OrEmpty(cluster), hasCluster: cluster != nil,
		labels: map[string]string{}, unknown: sets.New[string](), names: names.Taken{},
	}
	for _, spec := range specs {
		m.specs = append(m.specs, rules.OrEmpty(spec))
	}
	m.before = fit.OceanPools(cluster, specs...)
	return m
}

func (m *migration) run() []Group {
	var groups []Group
	for i := range m.before {
		groups = append(groups, m.newConversion(i).convert())
	}
	m.reportTheRest()
	return groups
}

// generalPath is the place for a warning about all groups.
func (m *migration) generalPath() *field.Path {
	if m.hasCluster {
		return clusterPath()
	}
	return specPath(0)
}

// clusterName is the nearest that Ocean has to the name of the cluster in EKS.
func (m *migration) clusterName() string {
	return cmp.Or(m.cluster.Name, m.cluster.ControllerID, m.labels[clusterPath().String()], "default")
}

var notInName = regexp.MustCompile(`[^a-z0-9]+`)

// newName returns a name that no pool has yet. It must do as an object's name and as a label's value.
func (m *migration) newName(wanted string) string {
	if len(wanted) > validation.LabelValueMaxLength || validation.IsDNS1123Subdomain(wanted) != nil {
		wanted = cmp.Or(strings.Trim(notInName.ReplaceAllString(strings.ToLower(wanted), "-"), "-"), "pool")
	}
	return m.names.Claim(wanted)
}
