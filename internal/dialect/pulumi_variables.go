package dialect

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/nodespec/nodespec/internal/document"
)

// variables follows those of a program that are plain values.
type variables struct {
	written map[string]*document.Node
	plain   map[string]*variable // nil while one is being followed
	depth   int
	spent   int // what following has added to the program, since variables can double each other
}

type variable struct {
	document.Node
	size int
}

func variablesOf(program *document.Node) *variables {
	return &variables{written: program.Member("variables").ByKey(), plain: map[string]*variable{}}
}

// interpolation matches a doubled dollar sign, or a reference.
var interpolation = regexp.MustCompile(`\$\$|\$\{[^}]*\}`)

// fill returns a text with the variables that it names, or false if it holds anything that is not known.
func (v *variables) fill(n document.Node) (document.Node, bool) {
	if interpolation.FindString(n.Text) == n.Text {
		value := v.lookUp(n.Text)
		if value == nil {
			return n, false
		}
		filled := *value
		filled.Key, filled.KeyLine, filled.Line = n.Key, n.KeyLine, n.Line
		return filled, true
	}
	known, filled := !strings.Contains(interpolation.ReplaceAllString(n.Text, ""), "${"), n
	filled.Text = interpolation.ReplaceAllStringFunc(n.Text, func(match string) string {
		if match == "$$" {
			return "$"
		}
		value := v.lookUp(match)
		if known = known && value != nil && value.IsScalar(); !known {
			return ""
		}
		return value.Text
	})
	if !known {
		return n, false
	}
	return filled, true
}

// steps splits a reference such as ${sizes.web[0]} into its names and positions.
func steps(reference string) []string {
	return strings.FieldsFunc(strings.Trim(reference, "${} "), func(r rune) bool { return strings.ContainsRune(`.[]"`, r) })
}

// lookUp returns the plain value of a reference, or nil.
func (v *variables) lookUp(reference string) *document.Node {
	path := steps(reference)
	if len(path) == 0 || v.written[path[0]] == nil {
		return nil
	}
	value, met := v.plain[path[0]]
	if !met && v.depth < document.MaxDepth {
		v.plain[path[0]] = nil
		v.depth++
		value = &variable{Node: v.plainForm(*v.written[path[0]])}
		v.depth--
		for n := range value.All() {
			value.size += len(n.Text) + document.MaxBytes/document.MaxItems
		}
		v.plain[path[0]] = value
	}
	if value == nil || v.spent+value.size > document.MaxBytes {
		return nil
	}
	v.spent += value.size
	n := &value.Node
	for _, step := range path[1:] {
		if i, err := strconv.Atoi(step); err == nil && n.Is(document.List) && 0 <= i && i < len(n.Items) {
			n = &n.Items[i]
		} else {
			n = n.Member(step)
		}
	}
	if n == nil || n.Has(document.Unknown|document.Tagged) {
		return nil
	}
	return n
}
