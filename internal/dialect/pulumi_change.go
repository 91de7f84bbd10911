package dialect

import (
	"encoding/json"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/result"
)

// PulumiReplaces reports whether Pulumi deletes a resource and makes it anew: it has another
// name and no alias for the old one, or replaceOnChanges lists one of the changes.
func PulumiReplaces(old, updated document.Document, changes []result.Change) bool {
	if old.Resource == nil || updated.Resource == nil {
		return false
	}
	was, options := logicalName(old.Resource), updated.Resource.Member("options")
	if was != logicalName(updated.Resource) {
		return !holdsText(options.Member("aliases"), func(alias string) bool { return alias == was || strings.HasSuffix(alias, "::"+was) })
	}
	return slices.ContainsFunc(changes, func(change result.Change) bool {
		changed := steps(change.Path)
		return holdsText(options.Member("replaceOnChanges"), func(listed string) bool { return overlap(steps(listed), changed) })
	})
}

func logicalName(resource *document.Node) string {
	if name := resource.MemberText("name"); name != "" {
		return name
	}
	return resource.Key
}

func holdsText(n *document.Node, matches func(string) bool) bool {
	for inner := range n.All() {
		if inner.IsScalar() && matches(inner.Text) {
			return true
		}
	}
	return false
}

// overlap reports whether one path lies in the other. A change names an item by its key, which may be at any position.
func overlap(listed, changed []string) bool {
	for i := range min(len(listed), len(changed)) {
		if listed[i] != "*" && listed[i] != changed[i] && !strings.Contains(changed[i], "=") {
			return false
		}
	}
	return true
}

const stackConfigs = "Pulumi.*.y*ml"

// IsStackConfig reports whether a file's name is that of a stack's configuration.
func IsStackConfig(name string) bool {
	matches, _ := path.Match(stackConfigs, path.Base(name))
	return matches
}

// Inputs returns the patterns of the files that feed a program, from its folder.
func Inputs(program *document.Node) []string {
	call, _ := document.AppendJSON(nil, program)
	return append(filesRead(string(call)), stackConfigs)
}

var (
	readFile    = regexp.MustCompile(`(?i)"fn::readFile":("(?:[^"\\]|\\.)*")`)
	ownFolder   = regexp.MustCompile(`^\$\{pulumi\.(cwd|rootDirectory)\}/`)
	metaInMatch = regexp.MustCompile(`[*?[\\]`)
)

// QuotePattern returns the pattern for path.Match that matches only a name.
func QuotePattern(name string) string { return metaInMatch.ReplaceAllString(name, `\$0`) }

// filesRead returns a pattern for each file that JSON reads with fn::readFile.
func filesRead(text string) (patterns []string) {
	for _, match := range readFile.FindAllStringSubmatch(text, -1) {
		var name string
		if json.Unmarshal([]byte(match[1]), &name) == nil {
			patterns = append(patterns, interpolation.ReplaceAllString(QuotePattern(ownFolder.ReplaceAllString(name, "")), "*"))
		}
	}
	return patterns
}

// Program is one version of a Pulumi program, with the files around it.
type Program struct {
	Root *document.Node
	// Stacks holds the configuration of each, by its file's name.
	Stacks map[string]*document.Node
	// Files returns the contents of those that match a pattern.
	Files func(pattern string) []document.Digest
}

// Feeds tells whether what an expression is worked out from differs between two versions of a program.
type Feeds struct {
	programs    [2]Program
	definitions [2]map[string]*document.Node
	changed     map[string]bool // by name, and by a slash and the pattern of a file
}

// NewFeeds compares two versions.
func NewFeeds(old, updated Program) *Feeds {
	f := &Feeds{programs: [2]Program{old, updated}, changed: map[string]bool{}}
	for side, program := range f.programs {
		f.definitions[side] = map[string]*document.Node{}
		for _, section := range []string{"config", "configuration", "variables"} {
			for name, n := range program.Root.Member(section).ByKey() {
				f.definitions[side][name] = n
			}
		}
		for name, resource := range program.Root.Member("resources").ByKey() {
			f.definitions[side][name] = feedingPart(resource)
		}
	}
	f.compareStacks()
	return f
}

// feedingPart returns what may change a resource's outputs. Its tags do not. Spot's
// resources keep their id unless they are replaced, which is reported for them.
func feedingPart(resource *document.Node) *document.Node {
	if strings.HasPrefix(resource.MemberText("type"), "spotinst:") {
		return nil
	}
	part := resource.Clone()
	if properties := part.Member("properties"); properties != nil {
		properties.Items = slices.DeleteFunc(properties.Items, func(member document.Node) bool { return member.Key == "tags" })
	}
	return part
}

// anyKey stands in changed for every key of the configuration.
const anyKey = ""

// compareStacks notes the keys whose values differ in a stack that both versions have.
func (f *Feeds) compareStacks() {
	for file, old := range f.programs[0].Stacks {
		updated, kept := f.programs[1].Stacks[file]
		if !kept {
			continue
		}
		if !document.Same(old.Member("environment"), updated.Member("environment")) {
			f.changed[anyKey] = true
		}
		before, after := old.Member("config").ByKey(), updated.Member("config").ByKey()
		for _, member := range slices.Concat(old.Member("config").Members(), updated.Member("config").Members()) {
			if key := member.Key; !document.Same(before[key], after[key]) {
				f.changed[key], f.changed[key[strings.Index(key, ":")+1:]] = true, true
			}
		}
	}
}

// Changed reports whether an expression may come to another value than it did.
func (f *Feeds) Changed(expression string) bool {
	for _, pattern := range filesRead(expression) {
		if f.once("/"+pattern, func() bool { return !slices.Equal(f.programs[0].Files(pattern), f.programs[1].Files(pattern)) }) {
			return true
		}
	}
	for _, reference := range interpolation.FindAllString(expression, -1) {
		if path := steps(strings.ReplaceAll(reference, `\"`, "")); len(path) > 0 && f.once(path[0], func() bool { return f.redefined(path[0]) }) {
			return true
		}
	}
	return false
}

func (f *Feeds) once(name string, changed func() bool) bool {
	if _, known := f.changed[name]; !known {
		f.changed[name] = false // for a cycle, which Pulumi refuses
		f.changed[name] = changed()
	}
	return f.changed[name]
}

func (f *Feeds) redefined(name string) bool {
	old, updated := f.definitions[0][name], f.definitions[1][name]
	root := f.programs[1].Root
	if !document.Same(old, updated) || f.changed[anyKey] && root.Member("variables").Member(name) == nil && root.Member("resources").Member(name) == nil {
		return true
	}
	if updated == nil {
		return false
	}
	definition, _ := document.AppendJSON(nil, updated) // one that JSON cannot hold is not the same as any
	return f.Changed(string(definition))
}
