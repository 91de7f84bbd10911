package fit

import (
	"cmp"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/scheduling/fit/internal/supply"
)

// System returns the rules that need a catalogue, for a [nodespec.Reader]. It has
// no kinds of its own. A set's Check then holds each pool to the instance types,
// and its Diff names the workloads that no longer fit. The catalogue is asked for
// only when there is a pool, so give the function ec2.Catalog as it is.
// Without a catalogue, each document that needs one gets an error.
func System(catalog func() *Catalog) nodespec.System {
	if catalog == nil {
		catalog = func() *Catalog { return nil }
	}
	check := func(pass *nodespec.Pass) {
		found := map[*nodespec.Object]nodespec.Findings{}
		checkNodePools(pass.Set, catalog, found)
		checkOcean(pass.Set, catalog, found)
		for o, findings := range found {
			for _, f := range findings {
				pass.Report(o, f)
			}
		}
	}
	return nodespec.System{Rules: []nodespec.Rule{{Name: "catalog", Check: check, Diff: func(pass *nodespec.DiffPass) { diffWorkloads(pass, catalog) }}}}
}

func noCatalog() nodespec.Findings {
	return nodespec.Findings{{Message: "fit.System was given no instance types; give it ec2.Catalog, or a function that returns your own"}}
}

// Result is what [Answers] found for one workload of a set.
type Result struct {
	// Object is the workload's document.
	Object *nodespec.Object
	// Answer is empty if there is an error.
	Answer Answer
	// Err is a [*nodespec.FileError] if the workload is invalid, or if its pools cannot be told apart.
	Err error
}

// Answers fits each workload of a set, alone, onto the set's pools, with its node
// classes, DaemonSets and PodGroups. Those of these that are invalid give a
// [*nodespec.FileError] each, joined. Zones is as in [Config].
//
// If two pools have one name, the set holds several clusters. Each is a largest
// folder below which no pool's name repeats. A DaemonSet outside them runs in each,
// and a workload outside them gets an error.
func Answers(set *nodespec.Set, catalog *Catalog, zones []string) ([]Result, error) {
	config := Config{Catalog: catalog, Zones: zones}
	if errs := config.validate(); len(errs) > 0 {
		return nil, nodespec.NewFindings(errs)
	}
	contents, err := readSet(set)
	if err != nil {
		return nil, err
	}
	results := make([]Result, len(contents.workloads))
	for i, p := range contents.answers(config, false) {
		results[i] = p.Result
	}
	return results, nil
}

// inFile is a part of a cluster, with the document that it comes from.
type inFile[T any] struct {
	object *nodespec.Object
	value  T
}

// contents is what a set holds for fit.
type contents struct {
	pools     []inFile[Pool]
	planned   map[string]planned // by the pools' names
	layout    layout
	daemons   []inFile[*appsv1.DaemonSet]
	workloads []*readWorkload
	warnings  []nodespec.Warning // for every answer
}

// placement is a Result in one cluster.
type placement struct {
	Result
	cluster string // its folder, if the workload lies between several and was put to each
}

// answers fits each workload in its cluster. One that lies between clusters gets an error, or with inEach an answer from each.
func (c *contents) answers(config Config, inEach bool) (all []placement) {
	type built struct {
		cluster *Cluster
		err     error
	}
	measured := new(supply.Memo)
	byFolder, between := map[string]built{}, map[string][]string{}
	ask := func(w *readWorkload, folder string) Result {
		b, ok := byFolder[folder]
		if !ok {
			b.cluster, b.err = c.clusterIn(folder, config, measured)
			byFolder[folder] = b
		}
		if err := cmp.Or(w.err, b.err); err != nil {
			return Result{Object: w.object, Err: err}
		}
		answer, err := b.cluster.Fit(w.Workload)
		c.hideSensitive(&answer)
		answer.Warnings = append(append(answer.Warnings, w.warnings...), c.warnings...)
		return Result{w.object, answer, err}
	}
	for _, w := range c.workloads {
		home, isCluster := c.layout.home(w.object)
		if _, known := between[home]; inEach && !isCluster && !known {
			between[home] = c.clustersBelow(home)
		}
		for _, folder := range between[home] {
			all = append(all, placement{ask(w, folder), folder})
		}
		if between[home] == nil {
			all = append(all, placement{Result: ask(w, home)})
		}
	}
	return all
}
