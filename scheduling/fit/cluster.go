package fit

import (
	"cmp"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/names"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/scheduling/fit/internal/pods"
	"github.com/nodespec/nodespec/scheduling/fit/internal/running"
	"github.com/nodespec/nodespec/scheduling/fit/internal/solver"
	"github.com/nodespec/nodespec/scheduling/fit/internal/supply"
	"github.com/nodespec/nodespec/scheduling/fit/snapshot"
)

// Config is what a [Cluster] is made of.
type Config struct {
	// Catalog holds the instance types. Required.
	Catalog *Catalog
	// Pools are where nodes come from, in any order.
	Pools []Pool
	// DaemonSets take their share of each node on which they would run.
	DaemonSets []*appsv1.DaemonSet
	// Zones are those in which nodes can start, such as eu-west-1a. By default they are those
	// in the status of a pool's class, and without one any zone will do.
	Zones []string
	// Running is the cluster as it runs. Its pools and DaemonSets count, except
	// where those above have one of that name. By default nothing runs.
	Running *snapshot.Cluster
}

// Cluster is a set of pools, and what runs beside them. It never changes, and any
// number of goroutines may ask it.
type Cluster struct {
	fleet    *supply.Fleet
	solver   *solver.Cluster
	running  *running.Index
	warnings []nodespec.Warning // for every answer
}

// NewCluster works out what each pool can launch. It keeps no part of the config
// but the catalogue and the snapshot. The error is a [nodespec.Findings].
func NewCluster(config Config) (*Cluster, error) { return newCluster(config, new(supply.Memo)) }

// newCluster shares what it measures with other clusters of the same catalogue.
func newCluster(config Config, measured *supply.Memo) (*Cluster, error) {
	config.addRunning()
	if errs := config.validate(); len(errs) > 0 {
		return nil, nodespec.NewFindings(errs)
	}
	return config.build(measured), nil
}

func (c *Config) build(measured *supply.Memo) *Cluster {
	built := &Cluster{running: running.NewIndex(c.Running)}
	var daemons []*pods.Daemon
	for _, set := range c.DaemonSets {
		d, warnings := pods.NewDaemon(set)
		daemons, built.warnings = append(daemons, d), append(built.warnings, warnings...)
	}
	if daemons == nil && slices.ContainsFunc(built.running.Residents, func(r solver.Resident) bool { return r.Daemon }) {
		built.warnings = append(built.warnings, nodespec.Warning{Code: code.NotModelled,
			Message: "pods of DaemonSets run, but no DaemonSet was given, so new nodes keep no room for them"})
	}
	pools := make([]supply.Pool, len(c.Pools))
	for i := range c.Pools {
		pools[i] = c.Pools[i].read()
	}
	built.fleet = supply.NewFleet(pools, daemons, c.Catalog.indexed(), slices.Compact(slices.Sorted(slices.Values(c.Zones))), measured)
	built.solver = solver.New(built.fleet, built.running.Running)
	return built
}

// orEmpty returns a cluster with no pools for one that NewCluster has not made.
func (c *Cluster) orEmpty() *Cluster {
	if c == nil || c.solver == nil {
		return new(Config).build(new(supply.Memo))
	}
	return c
}

// addRunning appends the snapshot's pools and DaemonSets that have no namesake.
func (c *Config) addRunning() {
	if c.Running == nil {
		return
	}
	nameOfSet := func(set *appsv1.DaemonSet) string {
		return cmp.Or(rules.OrEmpty(set).Namespace, metav1.NamespaceDefault) + "/" + rules.OrEmpty(set).Name
	}
	c.Pools = withOthers(c.Pools, poolsOf(c.Running), func(p Pool) string { return p.Name })
	c.DaemonSets = withOthers(c.DaemonSets, c.Running.DaemonSets, nameOfSet)
}

func withOthers[T any](own, others []T, nameOf func(T) string) []T {
	all, taken := slices.Clip(own), sets.New[string]()
	for _, item := range own {
		taken.Insert(nameOf(item))
	}
	for _, item := range others {
		if !taken.Has(nameOf(item)) {
			all = append(all, item)
		}
	}
	return all
}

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
		errs = append(errs, pods.Validate(&set.Spec.Template.Spec, func() *field.Path { return path().Child("spec", "template", "spec") })...)
	}
	for i, zone := range c.Zones {
		if zone == "" || names.LabelValue(zone) != nil {
			errs = append(errs, field.Invalid(field.NewPath("zones").Index(i), zone, "must be the name of a zone, such as eu-west-1a").WithOrigin("labelvalue"))
		}
	}
	return errs
}
