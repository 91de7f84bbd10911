package fit

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/names"
	"github.com/nodespec/nodespec/internal/rules"
)

// Config is what a [Cluster] is made of.
type Config struct {
	// Catalog holds the instance types. Required.
	Catalog *Catalog
	// Pools are where nodes come from, in any order.
	Pools []Pool
	// DaemonSets take their share of each node on which they would run.
	DaemonSets []*appsv1.DaemonSet
	// Zones are those in which nodes can start, such as eu-west-1a. By default any zone will do.
	Zones []string
}

// Cluster is a set of pools with no nodes yet. It never changes, and any number
// of goroutines may ask it.
type Cluster struct {
	pools          []*supply // in the order in which they are tried
	zones, regions []string
	softTaints     bool // some pool has a PreferNoSchedule taint
	warnings       []nodespec.Warning
}

// NewCluster works out what each pool can launch. It keeps no part of the config
// but the catalogue. The error is a [nodespec.Findings].
func NewCluster(config Config) (*Cluster, error) { return newCluster(config, map[string]*sizes{}) }

// newCluster shares what it measures with other clusters of the same catalogue.
func newCluster(config Config, measured map[string]*sizes) (*Cluster, error) {
	if errs := config.validate(); len(errs) > 0 {
		return nil, nodespec.NewFindings(errs)
	}
	c := &Cluster{zones: slices.Compact(slices.Sorted(slices.Values(config.Zones)))}
	c.regions = regionsOf(c.zones)
	var daemons []*daemon
	for _, set := range config.DaemonSets {
		d, warnings := newDaemon(set)
		daemons, c.warnings = append(daemons, d), append(c.warnings, warnings...)
	}
	for i := range config.Pools {
		s := newSupply(c, config.Catalog, &config.Pools[i], nil)
		if !s.static {
			s.measure(daemons, measured)
		}
		c.pools = append(c.pools, s)
		c.softTaints = c.softTaints || !s.static && slices.ContainsFunc(s.taints, isSoft)
	}
	slices.SortFunc(c.pools, func(a, b *supply) int {
		return cmp.Or(cmp.Compare(b.weight, a.weight), strings.Compare(b.name, a.name))
	})
	for i, s := range c.pools {
		s.place = i
	}
	return c, nil
}

func isSoft(taint corev1.Taint) bool { return taint.Effect == corev1.TaintEffectPreferNoSchedule }

func (c *Config) validate() field.ErrorList {
	var errs field.ErrorList
	if c.Catalog.Len() == 0 {
		errs = append(errs, field.Required(field.NewPath("catalog"), "use ReadCatalog, or the one that package ec2 has built in").WithOrigin("required"))
	}
	named := map[string]bool{}
	for i := range c.Pools {
		pool, path := &c.Pools[i], field.NewPath("pools").Index(i)
		errs = append(errs, pool.validate(path)...)
		if named[pool.Name] {
			errs = append(errs, field.Duplicate(path.Child("name"), pool.Name).WithOrigin("unique"))
		}
		named[pool.Name] = true
	}
	for i, set := range c.DaemonSets {
		path := func() *field.Path { return field.NewPath("daemonSets").Index(i) }
		if set == nil {
			errs = append(errs, field.Required(path(), "it is nil").WithOrigin("required"))
			continue
		}
		errs = append(errs, validatePod(&set.Spec.Template.Spec, func() *field.Path { return path().Child("spec", "template", "spec") })...)
	}
	for i, zone := range c.Zones {
		if zone == "" || names.LabelValue(zone) != nil {
			errs = append(errs, field.Invalid(field.NewPath("zones").Index(i), zone, "must be the name of a zone, such as eu-west-1a").WithOrigin("labelvalue"))
		}
	}
	return errs
}

var regionName = regexp.MustCompile(`^[a-z]+(?:-[a-z]+)+-\d+`)

// regionsOf returns the regions of AWS's zones, or nil if some zone does not tell.
func regionsOf(zones []string) []string {
	var regions []string
	for _, zone := range zones {
		region := regionName.FindString(zone)
		if region == "" {
			return nil
		}
		regions = append(regions, region)
	}
	return slices.Compact(regions)
}

// Fit says which nodes the workload gets if it is alone in the cluster. The
// cost does not grow with the number of pods. It does not change the workload.
// The error, for a workload that Kubernetes would refuse, is a [nodespec.Findings].
func (c *Cluster) Fit(w Workload) (Answer, error) {
	if errs := w.validate(); len(errs) > 0 {
		return Answer{}, nodespec.NewFindings(errs)
	}
	return newQuestion(rules.OrEmpty(c), &w).placeGroup().answer(), nil
}
