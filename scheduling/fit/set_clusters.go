package fit

import (
	"cmp"
	"fmt"
	"iter"
	"path"
	"slices"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/scheduling/fit/internal/supply"
)

// layout tells a set's clusters apart by their folders. A cluster is a largest
// folder that has pools below it, of which no two share a name. "" is the whole set.
type layout struct {
	pools   map[string][]*inFile[Pool] // below each folder
	repeats map[string]bool            // some name occurs twice below the folder
	daemons map[string][]int           // the positions of those that have each folder as their home
}

func layoutOf(pools []inFile[Pool], daemons []inFile[*appsv1.DaemonSet]) layout {
	l, named := layout{map[string][]*inFile[Pool]{}, map[string]bool{}, map[string][]int{}}, map[[2]string]bool{}
	for i, p := range pools {
		for folder := range foldersAround(p.object) {
			name := [2]string{folder, p.value.Name}
			l.repeats[folder] = l.repeats[folder] || named[name]
			l.pools[folder], named[name] = append(l.pools[folder], &pools[i]), true
		}
	}
	for i, d := range daemons {
		home, _ := l.home(d.object)
		l.daemons[home] = append(l.daemons[home], i)
	}
	return l
}

// foldersAround yields a document's folder and those above it. The last is "".
func foldersAround(o *nodespec.Object) iter.Seq[string] { return foldersAbove(o.File) }

func foldersAbove(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for folder := path.Dir(name); folder != "." && folder != "/"; folder = path.Dir(folder) {
			if !yield(folder) {
				return
			}
		}
		yield("")
	}
}

// home returns the cluster that a document is in. For one that lies between
// clusters, it is the nearest folder around it that has them.
func (l layout) home(o *nodespec.Object) (home string, isCluster bool) {
	for folder := range foldersAround(o) {
		switch {
		case l.repeats[folder] && isCluster:
			return home, true
		case l.repeats[folder]:
			return folder, false
		case l.pools[folder] != nil || folder == "":
			home, isCluster = folder, true
		}
	}
	return home, isCluster
}

// clustersBelow returns the clusters in a folder, or nil if some pool there is in none.
func (c *contents) clustersBelow(folder string) (clusters []string) {
	for _, p := range c.layout.pools[folder] {
		home, isCluster := c.layout.home(p.object)
		if !isCluster {
			return nil
		}
		clusters = append(clusters, home)
	}
	slices.Sort(clusters)
	return slices.Compact(clusters)
}

// clusterIn builds the cluster of a folder. It fails if the folder has several.
func (c *contents) clusterIn(folder string, config Config, measured *supply.Memo) (*Cluster, error) {
	first := map[string]*nodespec.Object{}
	for _, p := range c.layout.pools[folder] {
		if other := first[p.value.Name]; other != nil {
			return nil, &nodespec.FileError{File: p.object.File, Err: nodespec.Findings{{Line: p.object.Line, Message: fmt.Sprintf(
				"the pool at %s:%d is named %q too; give the files of one cluster", other.File, other.Line, c.planned[p.value.Name].name(p.value.Name))}}}
		}
		first[p.value.Name], config.Pools = p.object, append(config.Pools, p.value)
	}
	// A DaemonSet between clusters runs in each. One that is applied twice runs once, as
	// the cluster's own folder has it, or else the later one.
	var shared []int
	for above := range foldersAbove(folder) {
		if above != folder {
			shared = append(shared, c.layout.daemons[above]...)
		}
	}
	slices.Sort(shared)
	places := map[[2]string]int{}
	for _, position := range slices.Concat(shared, c.layout.daemons[folder]) {
		d := c.daemons[position]
		name := [2]string{cmp.Or(d.value.Namespace, "default"), d.value.Name}
		if i, ok := places[name]; ok && name[1] != "" {
			config.DaemonSets[i] = d.value
		} else {
			places[name], config.DaemonSets = len(config.DaemonSets), append(config.DaemonSets, d.value)
		}
	}
	return newCluster(config, measured)
}
