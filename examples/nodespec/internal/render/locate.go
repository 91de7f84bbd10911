package render

import (
	"bytes"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/nodespec/nodespec/examples/nodespec/internal/tree"
)

type node = yaml.Node

// Locate returns the file and the line that set the value at a line of Data: the last
// patch that gives just that value, or else the resource. Failing both it is the kustomization.
func (t *Target) Locate(line int) (string, int) {
	i := sort.Search(len(t.origins), func(i int) bool { return t.origins[i].line > line }) - 1
	if i < 0 {
		return t.Name, min(line, 1)
	}
	from := t.origins[i]
	built := t.documents("#"+strconv.Itoa(i), from.text)
	if len(built) == 0 {
		return t.Name, 1
	}
	path, value := valueAt(built[0], line-from.line+1)
	resource := t.resourceOf(built[0], from.file)
	if line > from.line { // the first line stands for the object as a whole
		for _, p := range slices.Backward(t.patches()) {
			if line := p.sets(path, value); line > 0 && (p.aimsAt(built[0]) || resource != nil && p.aimsAt(resource)) {
				return t.Place.Spell(p.file), p.offset + line*p.step
			}
		}
	} else if resource != nil {
		return t.Place.Spell(from.file), resource.Line
	}
	if line := lineOf(resource, path, func(n *node) bool { return n.Kind != yaml.ScalarNode || same(n, value) }); line > 0 {
		return t.Place.Spell(from.file), line
	}
	return t.Name, 1
}

// documents parses a text once. A nil text is that of the file on disk.
func (t *Target) documents(name string, text []byte) []*node {
	if documents, known := t.parsed[name]; known {
		return documents
	}
	if text == nil {
		text, _ = tree.Read(name) // then it is not found there
	}
	var documents []*node
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	for doc := new(node); decoder.Decode(doc) == nil; doc = new(node) {
		documents = append(documents, doc.Content...)
	}
	if t.parsed == nil {
		t.parsed = map[string][]*node{}
	}
	t.parsed[name] = documents
	return documents
}

// resourceOf finds a built object in its file, where it may lack a prefix and a suffix of its name.
func (t *Target) resourceOf(built *node, file string) (best *node) {
	if file == "" {
		return nil
	}
	for _, doc := range t.documents(file, nil) {
		if textAt(doc, "kind") == textAt(built, "kind") && strings.Contains(nameOf(built), nameOf(doc)) && (best == nil || len(nameOf(doc)) > len(nameOf(best))) {
			best = doc
		}
	}
	return best
}

// patch is one document of a patch. Its line n is the line offset + n*step of its file.
type patch struct {
	file         string
	offset, step int
	doc, target  *node
}

// patches returns those of all layers, in the order in which they are applied.
func (t *Target) patches() []patch {
	var patches []patch
	for _, k := range t.layers {
		listed := map[string]bool{}
		add := func(entry, target *node) {
			if entry == nil {
				return
			}
			p, name, text := patch{file: k.resolve(entry.Value), step: 1, target: target}, k.resolve(entry.Value), []byte(nil)
			if isInline(entry.Value) {
				p.file, p.offset, name, text = k.path, entry.Line, "|"+entry.Value, []byte(entry.Value)
				if entry.Style != yaml.LiteralStyle {
					p.step = 0
				}
			}
			listed[name] = true
			for _, p.doc = range t.documents(name, text) {
				patches = append(patches, p)
			}
		}
		for _, doc := range t.documents(k.path, nil) {
			for _, entry := range itemsOf(member(doc, "patchesStrategicMerge")) {
				add(entry, nil)
			}
			for _, entry := range slices.Concat(itemsOf(member(doc, "patches")), itemsOf(member(doc, "patchesJson6902"))) {
				add(member(entry, "path"), member(entry, "target"))
				add(member(entry, "patch"), member(entry, "target"))
			}
		}
		for _, file := range k.others { // a transformer's patches are among these
			if !listed[file] {
				add(&node{Value: file}, new(node))
			}
		}
	}
	return patches
}

func (p patch) aimsAt(object *node) bool {
	if p.target == nil {
		return textAt(p.doc, "kind") == textAt(object, "kind") && nameOf(p.doc) == nameOf(object)
	}
	matches := func(pattern, text string) bool {
		matched, _ := regexp.MatchString("^(?:"+pattern+")$", text) // the build has checked the pattern
		return pattern == "" || matched
	}
	return matches(textAt(p.target, "kind"), textAt(object, "kind")) && matches(textAt(p.target, "name"), nameOf(object))
}

var pointerEscapes = strings.NewReplacer("~1", "/", "~0", "~")

// sets returns the line at which the patch gives a value at a path, or 0.
func (p patch) sets(path []string, value *node) int {
	isIt := func(n *node) bool { return same(n, value) }
	if p.doc.Kind != yaml.SequenceNode {
		return lineOf(p.doc, path, isIt)
	}
	for _, operation := range slices.Backward(p.doc.Content) {
		pointer := strings.Split(textAt(operation, "path"), "/")[1:]
		leads := len(pointer) <= len(path) && slices.EqualFunc(pointer, path[:len(pointer)], func(step, key string) bool {
			return step == "-" || pointerEscapes.Replace(step) == key
		})
		if leads && textAt(operation, "op") != "test" {
			if line := lineOf(member(operation, "value"), path[len(pointer):], isIt); line > 0 {
				return line
			}
		}
	}
	return 0
}
