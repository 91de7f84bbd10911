package fit

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/nodespec/nodespec"
)

// System returns the rules that need a catalogue, for a [nodespec.Reader]. It has
// no kinds of its own. A set's Check then holds each pool to the instance types,
// and its Diff names the workloads that no longer fit. The catalogue is asked for
// only when there is a pool, so give the function ec2.Catalog as it is.
func System(catalog func() *Catalog) nodespec.System {
	return nodespec.System{
		Check: func(set *nodespec.Set) map[*nodespec.Object]nodespec.Findings {
			found := map[*nodespec.Object]nodespec.Findings{}
			checkNodePools(set, catalog, found)
			checkOcean(set, catalog, found)
			return found
		},
		Diff: func(old, updated *nodespec.Set, found []nodespec.Difference) []nodespec.Difference {
			return diffWorkloads(old, updated, catalog, found)
		},
	}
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
// If two pools have one name, the set holds several clusters. A workload then gets
// the pools and DaemonSets below the nearest folder around it that has pools.
func Answers(set *nodespec.Set, catalog *Catalog, zones []string) ([]Result, error) {
	config := Config{Catalog: catalog, Zones: zones}
	if errs := config.validate(); len(errs) > 0 {
		return nil, nodespec.NewFindings(errs)
	}
	contents, err := readSet(set)
	if err != nil {
		return nil, err
	}
	return contents.answers(config), nil
}

// inFile is a part of a cluster, with the document that it comes from.
type inFile[T any] struct {
	object *nodespec.Object
	value  T
}

// contents is what a set holds for fit.
type contents struct {
	pools     []inFile[Pool]
	daemons   []inFile[*appsv1.DaemonSet]
	workloads []*readWorkload
	warnings  []nodespec.Warning // for every answer
}

func (c *contents) answers(config Config) []Result {
	type built struct {
		cluster *Cluster
		err     error
	}
	byFolder, several := map[string]built{}, repeated(c.pools) != nil
	results := make([]Result, len(c.workloads))
	for i, w := range c.workloads {
		folder := ""
		if several {
			folder = c.folderOf(w.object)
		}
		b, ok := byFolder[folder]
		if !ok {
			b.cluster, b.err = c.clusterBelow(folder, config)
			byFolder[folder] = b
		}
		results[i] = Result{Object: w.object, Err: cmp.Or(w.err, b.err)}
		if results[i].Err == nil {
			answer, err := b.cluster.Fit(w.Workload)
			answer.Warnings = append(append(answer.Warnings, w.warnings...), c.warnings...)
			results[i].Answer, results[i].Err = answer, err
		}
	}
	return results
}

// folderOf returns the nearest folder around a document that has a pool below it, or "" for the whole set.
func (c *contents) folderOf(o *nodespec.Object) string {
	for folder := path.Dir(o.File); folder != "." && folder != "/"; folder = path.Dir(folder) {
		if slices.ContainsFunc(c.pools, func(p inFile[Pool]) bool { return isBelow(p.object, folder) }) {
			return folder
		}
	}
	return ""
}

func isBelow(o *nodespec.Object, folder string) bool {
	return folder == "" || strings.HasPrefix(path.Clean(o.File), folder+"/")
}

func (c *contents) clusterBelow(folder string, config Config) (*Cluster, error) {
	pools := slices.DeleteFunc(slices.Clone(c.pools), func(p inFile[Pool]) bool { return !isBelow(p.object, folder) })
	daemons := slices.DeleteFunc(slices.Clone(c.daemons), func(d inFile[*appsv1.DaemonSet]) bool { return !isBelow(d.object, folder) })
	if err := repeated(pools); err != nil {
		return nil, err
	}
	for _, p := range pools {
		config.Pools = append(config.Pools, p.value)
	}
	// A DaemonSet that is applied twice runs once, as the later one has it.
	places := map[[2]string]int{}
	for _, d := range daemons {
		name := [2]string{cmp.Or(d.value.Namespace, "default"), d.value.Name}
		if i, ok := places[name]; ok && name[1] != "" {
			config.DaemonSets[i] = d.value
		} else {
			places[name], config.DaemonSets = len(config.DaemonSets), append(config.DaemonSets, d.value)
		}
	}
	return NewCluster(config)
}

// repeated returns an error for the first pool whose name an earlier one has.
func repeated(pools []inFile[Pool]) error {
	first := map[string]*nodespec.Object{}
	for _, p := range pools {
		if other := first[p.value.Name]; other != nil {
			return &nodespec.FileError{File: p.object.File, Err: nodespec.Findings{{Line: p.object.Line, Message: fmt.Sprintf(
				"the pool at %s:%d is named %q too; give the files of one cluster", other.File, other.Line, p.value.Name)}}}
		}
		first[p.value.Name] = p.object
	}
	return nil
}
