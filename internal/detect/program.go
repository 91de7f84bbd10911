package detect

import (
	"bytes"
	"path"
	"slices"

	"github.com/nodespec/nodespec/internal/decode"
	"github.com/nodespec/nodespec/internal/dialect"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/fieldpath"
)

// Link returns the resource whose id stands at a path, in a Pulumi program or a plan, or nil.
func (e *Entry) Link(text string) *Entry {
	switch {
	case e.parentPath != nil && e.parentPath(text):
		return e.parent
	case e.PulumiType == "" || e.Kind == nil:
		return nil
	}
	place, _ := fieldpath.Parse(e.Model.Type, text)
	if n, _ := (&decode.Locator{Document: e.Tree()}).Find(place); n != nil {
		if named := e.Source.byName()[dialect.ResourceOfID(n.Text)]; len(named) == 1 && named[0].Name != "" {
			return named[0]
		}
	}
	return nil
}

// Inputs returns the patterns, for path.Match, of the files that feed the entries' values.
func Inputs(entries []*Entry) (patterns []string) {
	seen := map[*Source]bool{}
	for _, e := range entries {
		if e.Kind != nil && e.PulumiType != "" && !seen[e.Source] {
			seen[e.Source] = true
			for _, pattern := range dialect.Inputs(e.Tree().Program) {
				patterns = append(patterns, e.Source.beside(pattern))
			}
		}
	}
	slices.Sort(patterns)
	return slices.Compact(patterns)
}

// beside returns a pattern that is relative to the file's folder as one of whole names.
func (s *Source) beside(pattern string) string {
	return path.Join(dialect.QuotePattern(path.Dir(s.Name)), pattern)
}

// Programs tells which expressions of Pulumi programs may come to another value in the new set than in the old.
type Programs struct {
	Old, New []*Source
	feeds    map[[2]*Source]*dialect.Feeds
}

// Stale returns the test for the expressions of a pair, or nil if it is in no program.
func (p *Programs) Stale(old, updated *Entry) func(expression string) bool {
	if old.PulumiType == "" || updated.PulumiType == "" {
		return nil
	}
	pair := [2]*Source{old.Source, updated.Source}
	if p.feeds == nil {
		p.feeds = map[[2]*Source]*dialect.Feeds{}
	}
	if p.feeds[pair] == nil {
		p.feeds[pair] = dialect.NewFeeds(programOf(old, p.Old), programOf(updated, p.New))
	}
	return p.feeds[pair].Changed
}

func programOf(e *Entry, sources []*Source) dialect.Program {
	program := dialect.Program{Root: e.Tree().Program, Stacks: map[string]*document.Node{}}
	for _, s := range sources {
		if dialect.IsStackConfig(s.Name) && path.Dir(s.Name) == path.Dir(e.Source.Name) && len(s.trees()) > 0 {
			program.Stacks[path.Base(s.Name)] = s.trees()[0].Root
		}
	}
	program.Files = func(pattern string) (contents []document.Digest) {
		pattern = e.Source.beside(pattern)
		for _, s := range sources {
			if matches, _ := path.Match(pattern, path.Clean(s.Name)); matches {
				contents = append(contents, s.Digest())
			}
		}
		slices.SortFunc(contents, func(a, b document.Digest) int { return bytes.Compare(a[:], b[:]) })
		return contents
	}
	return program
}
