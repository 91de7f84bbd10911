package match

import (
	"slices"
	"sync"
)

// Index finds the documents of one set. T stands for a document. It is safe for use by many goroutines.
type Index[T any] struct {
	keys   []Key
	values []T
	layout layout
	// repeats has for each cluster a bit for each kind of which it shares a name with
	// another. Two that have a bit in common are rivals, as dev and prod are.
	repeats map[string]uint64

	mutex   sync.Mutex
	scopes  map[Name]map[scope][]int // by kind, each made when it is first asked for
	answers map[question][]T
}

// scope is a name in a file, in a folder, or anywhere below a folder.
type scope struct {
	namespace, name string
	reach           reach
	place           string
}

type reach int

const (
	inFile reach = iota
	inFolder
	belowFolder
)

// question is what an answer depends on, so that many askers share one.
type question struct {
	kind Name
	scope
	rivals uint64
	atHome bool
}

// NewIndex takes the key of each value.
func NewIndex[T any](keys []Key, values []T) *Index[T] {
	x := &Index[T]{keys: keys, values: values, layout: layout{}, repeats: map[string]uint64{}, scopes: map[Name]map[scope][]int{}, answers: map[question][]T{}}
	x.layout.add(keys)
	namesakes, bits := repeated(keys), map[Name]uint64{}
	for _, k := range keys {
		if kind := k.kind(); k.Ours && namesakes[k.identity()] != nil {
			if bits[kind] == 0 {
				bits[kind] = 1 << (len(bits) % 64)
			}
			x.repeats[x.layout.home(k.File)] |= bits[kind]
		}
	}
	return x
}

func (n Name) kind() Name { return Name{Group: n.Group, Kind: n.Kind} }

// Find returns the documents that a name means in a file: those in that file, else in
// its folder, else in or below each folder from there up. It passes over rival clusters.
// With a nil from it returns all. A name of "" stands for any, in any namespace.
func (x *Index[T]) Find(from *File, to Name) []T {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	if to.Name == "" {
		to = to.kind()
	}
	if len(x.scopesOf(to.kind())) == 0 {
		return nil
	}
	at := func(reach reach, place string) question {
		return question{kind: to.kind(), scope: scope{to.Namespace, to.Name, reach, place}}
	}
	if from == nil {
		return x.answer(at(belowFolder, ""))
	}
	found, rivals := x.answer(at(inFile, from.Name)), x.repeats[x.layout.home(*from)]
	for folder := range upwards(from.folder()) {
		if found == nil {
			found = x.answer(at(inFolder, folder))
		}
		if found != nil {
			break
		}
		below := at(belowFolder, folder)
		below.rivals, below.atHome = rivals, !x.layout[folder] && !from.Whole
		found = x.answer(below)
	}
	return found
}

func (x *Index[T]) answer(q question) []T {
	positions := x.scopesOf(q.kind)[q.scope]
	found, known := x.answers[q]
	if known || positions == nil {
		return found
	}
	for _, i := range positions {
		if file := x.keys[i].File; q.rivals == 0 || q.atHome && !file.Whole || x.repeats[x.layout.home(file)]&q.rivals == 0 {
			found = append(found, x.values[i])
		}
	}
	x.answers[q] = slices.Clip(found)
	return x.answers[q]
}

func (x *Index[T]) scopesOf(kind Name) map[scope][]int {
	if x.scopes[kind] != nil {
		return x.scopes[kind]
	}
	scopes := map[scope][]int{}
	for i, k := range x.keys {
		if k.kind() != kind {
			continue
		}
		for _, n := range slices.Compact([]Name{kind, k.Name}) {
			add := func(reach reach, place string) {
				in := scope{n.Namespace, n.Name, reach, place}
				scopes[in] = append(scopes[in], i)
			}
			add(inFile, k.File.Name)
			add(inFolder, k.File.folder())
			for folder := range upwards(k.File.folder()) {
				add(belowFolder, folder)
			}
		}
	}
	x.scopes[kind] = scopes
	return scopes
}

// Cluster is the documents of one cluster, and those beside it that belong to no other.
type Cluster[T any] struct {
	Name        string
	Own, Shared []T
}

// Clusters returns those that have a document of which founds is true, or if none has, one
// of all. Each other document is shared by the clusters below the nearest folder that has any.
func (x *Index[T]) Clusters(founds func(T) bool) []Cluster[T] {
	var clusters []Cluster[T]
	positions, below := map[string]int{}, map[string][]int{}
	for i, k := range x.keys {
		home := x.layout.home(k.File)
		if _, known := positions[home]; !known && founds != nil && founds(x.values[i]) {
			positions[home], clusters = len(clusters), append(clusters, Cluster[T]{Name: home})
			for folder := range upwards(home) {
				below[folder] = append(below[folder], positions[home])
			}
		}
	}
	if clusters == nil {
		return []Cluster[T]{{Own: slices.Clone(x.values)}}
	}
	for i, k := range x.keys {
		if at, founded := positions[x.layout.home(k.File)]; founded {
			clusters[at].Own = append(clusters[at].Own, x.values[i])
			continue
		}
		for folder := range upwards(k.File.folder()) {
			for _, at := range below[folder] {
				clusters[at].Shared = append(clusters[at].Shared, x.values[i])
			}
			if below[folder] != nil {
				break
			}
		}
	}
	return clusters
}
