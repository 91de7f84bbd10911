package detect

import (
	"path"
	"slices"
)

// Settle returns the entries of some files, with what each file tells of the others. It changes no source.
func Settle(sources []*Source) []*Entry {
	var entries []*Entry
	for _, s := range sources {
		entries = append(entries, s.Entries...)
	}
	if slices.ContainsFunc(entries, (*Entry).isUnclear) {
		goByNeighbours(entries)
	}
	if slices.ContainsFunc(sources, func(s *Source) bool { return s.kustomization != nil }) {
		overlaysOf(sources).settle(entries)
	}
	return entries
}

func (e *Entry) isUnclear() bool { return e.Kind == nil && e.candidates != nil }

// goByNeighbours gives a document that fits several kinds the only one that stands beside it, or
// whose parent does. So a pool has the cloud of the other pools, and a launch spec that of its cluster.
func goByNeighbours(entries []*Entry) {
	type place struct{ kind, fileOrFolder string }
	present := map[place]bool{}
	for _, e := range entries {
		if e.Kind != nil {
			present[place{e.Kind.Name, path.Clean(e.Source.Name)}], present[place{e.Kind.Name, path.Dir(e.Source.Name)}] = true, true
		}
	}
	for i, e := range entries {
		if !e.isUnclear() {
			continue
		}
		for _, near := range []string{path.Clean(e.Source.Name), path.Dir(e.Source.Name)} {
			isAbsent := func(k *Kind) bool { return !present[place{k.Name, near}] && !present[place{k.Parent, near}] }
			if kinds := slices.DeleteFunc(slices.Clone(e.candidates), isAbsent); len(kinds) == 1 {
				doc := e.Source.trees()[e.position]
				entries[i] = e.Source.newEntry(doc, e.position)
				entries[i].judgeAs(kinds[0], doc)
				break
			}
		}
	}
}
