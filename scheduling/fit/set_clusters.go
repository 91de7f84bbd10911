package fit

import (
	"cmp"
	"fmt"
	"iter"
	"path"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/nodespec/nodespec"
)

// layout tells a set's clusters apart by their folders. A cluster is a largest
// folder that has pools below it, of which no two share a name. "" is the whole set.
type layout struct {
	names   map[string]map[string]bool // of the pools below each folder
	repeats map[string]bool            // some name occurs twice below the folder
}

func layoutOf(pools []inFile[Pool]) layout {
	l := layout{map[string]map[string]bool{}, map[string]bool{}}
	for _, p := range pools {
		for folder := range foldersAround(p.object) {
			if l.names[folder] == nil {
				l.names[folder] = map[string]bool{}
			}
			l.repeats[folder] = l.repeats[folder] || l.names[folder][p.value.Name]
			l.names[folder][p.value.Name] = true
		}
	}
	return l
}

// foldersAround yields a document's folder and those above it. The last is "".
func foldersAround(o *nodespec.Object) iter.Seq[string] {
	return func(yield func(string) bool) {
		for folder := path.Dir(o.File); folder != "." && folder != "/"; folder = path.Dir(folder) {
			if !yield(folder) {
				return
			}
		}
		yield("")
	}
}

func isBelow(o *nodespec.Object, folder string) bool {
	return folder == "" || strings.HasPrefix(path.Clean(o.File), folder+"/")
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
		case l.names[folder] != nil || folder == "":
			home, isCluster = folder, true
		}
	}
	return home, isCluster
}

// clustersBelow returns the clusters in a folder, or nil if some pool there is in none.
func (c *contents) clustersBelow(folder string) (clusters []string) {
	for _, p := range c.pools {
		if home, isCluster := c.layout.home(p.object); isBelow(p.object, folder) && !isCluster {
			return nil
		} else if isBelow(p.object, folder) {
			clusters = append(clusters, home)
		}
	}
	slices.Sort(clusters)
	return slices.Compact(clusters)
}

// clusterIn builds the cluster of a folder. It fails if the folder has several.
func (c *contents) clusterIn(folder string, config Config) (*Cluster, error) {
	first := map[string]*nodespec.Object{}
	for _, p := range c.pools {
		if !isBelow(p.object, folder) {
			continue
		}
		if other := first[p.value.Name]; other != nil {
			return nil, &nodespec.FileError{File: p.object.File, Err: nodespec.Findings{{Line: p.object.Line, Message: fmt.Sprintf(
				"the pool at %s:%d is named %q too; give the files of one cluster", other.File, other.Line, p.value.Name)}}}
		}
		first[p.value.Name], config.Pools = p.object, append(config.Pools, p.value)
	}
	// A DaemonSet between clusters runs in each. One that is applied twice runs once, as
	// the cluster's own folder has it, or else the later one.
	var shared, own []inFile[*appsv1.DaemonSet]
	for _, d := range c.daemons {
		if home, isCluster := c.layout.home(d.object); home == folder {
			own = append(own, d)
		} else if !isCluster && (home == "" || strings.HasPrefix(folder, home+"/")) {
			shared = append(shared, d)
		}
	}
	places := map[[2]string]int{}
	for _, d := range slices.Concat(shared, own) {
		name := [2]string{cmp.Or(d.value.Namespace, "default"), d.value.Name}
		if i, ok := places[name]; ok && name[1] != "" {
			config.DaemonSets[i] = d.value
		} else {
			places[name], config.DaemonSets = len(config.DaemonSets), append(config.DaemonSets, d.value)
		}
	}
	return NewCluster(config)
}

// nearest returns those of the objects that share the deepest folder with from.
func nearest(from *nodespec.Object, objects []*nodespec.Object) (near []*nodespec.Object) {
	for folder := range foldersAround(from) {
		if near = slices.DeleteFunc(slices.Clone(objects), func(o *nodespec.Object) bool { return !isBelow(o, folder) }); len(near) > 0 {
			break
		}
	}
	return near
}
