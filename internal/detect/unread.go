package detect

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/nodespec/nodespec/internal/document"
)

// Skipped is a nodespec.Skipped.
type Skipped struct {
	File                 string
	Line                 int
	Cause, Type, Address string
}

// Skipped describes the entry as one that is passed over.
func (e *Entry) Skipped() Skipped {
	return Skipped{e.Source.Name, e.Line, e.Skip, cmp.Or(e.Type(), strings.Join(e.candidates.Names(), " or ")), e.Address}
}

// SkippedOf gives the entries that are passed over, each plan's other resources after its own.
func SkippedOf(entries []*Entry, sources []*Source) iter.Seq[Skipped] {
	return func(yield func(Skipped) bool) {
		next := 0
		for _, s := range sources {
			for ; next < len(entries) && entries[next].Source == s; next++ {
				if entries[next].Skip != "" && !yield(entries[next].Skipped()) {
					return
				}
			}
			for i := 0; s.Plan != nil && i < len(s.Plan.others); i++ {
				if !yield(s.skippedOther(s.Plan.others[i])) {
					return
				}
			}
		}
	}
}

// IsUnread reports whether the entry is a part of a file that may shape nodes, and cannot be compared.
func (e *Entry) IsUnread() bool { return e.unread != nil && e.Address == "" }

// Unread is a part of a file that may well shape nodes, and that cannot be compared.
type Unread struct {
	content document.Digest
	advice  string
}

// UnreadChange is a file or a resource that differs in what cannot be compared.
type UnreadChange struct {
	Kind, Name, Advice string
	Was, Is            bool
}

// Unreadable is how two versions of a set differ in what cannot be compared.
type Unreadable struct {
	// Faulty holds the files with a fault that their old version did not have. That is an error, and no change.
	Faulty map[string]bool
	// Changes has one for each other file that differs, by name.
	Changes []UnreadChange
}

// CompareUnread takes the entries of the old and the new version. name gives a name that both versions of a file have.
func CompareUnread(sides [2][]*Entry, name func(side int, file *Source) string) Unreadable {
	files, sources := map[string][2][]*Entry{}, [2]map[string]*Source{{}, {}}
	for side, entries := range sides {
		for i, e := range entries {
			if i == 0 || e.Source != entries[i-1].Source {
				sources[side][name(side, e.Source)] = e.Source
			}
			if e.IsUnread() {
				parts := files[name(side, e.Source)]
				parts[side] = append(parts[side], e)
				files[name(side, e.Source)] = parts
			}
		}
	}
	u := Unreadable{Faulty: map[string]bool{}}
	for file, parts := range files {
		had := map[document.Digest]bool{}
		for _, e := range parts[0] {
			had[e.unread.content] = true
		}
		switch e := slices.Concat(parts[1], parts[0])[0]; {
		case slices.EqualFunc(parts[0], parts[1], func(a, b *Entry) bool { return a.unread.content == b.unread.content }):
		case slices.ContainsFunc(parts[1], func(e *Entry) bool { return e.IsObject() && !had[e.unread.content] }):
			u.Faulty[file] = true
		default:
			was, is := sources[0][file], sources[1][file] // one version may be readable, as after an upgrade
			u.Changes = append(u.Changes, UnreadChange{"file", cmp.Or(is, was).Name, e.unread.advice, was != nil, is != nil})
		}
	}
	slices.SortFunc(u.Changes, func(a, b UnreadChange) int { return strings.Compare(a.Name, b.Name) })
	return u
}
