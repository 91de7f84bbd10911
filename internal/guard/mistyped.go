package guard

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/suggest"
)

// Paths reads the paths of guards on one value, while that stays as it is.
type Paths struct {
	Type  *plan.Type
	Value reflect.Value

	finder fieldpath.Finder
	keys   map[string][]string // sorted, by the path of their map or list and the name of the key
}

// Parse reads a path. It refuses a key that the value lacks but that is close to
// one that it has, or looks like several, since a guard on that would protect nothing. A key in double
// quotes is taken as meant.
func (p *Paths) Parse(text string) (fieldpath.Path, error) {
	path, err := fieldpath.ParseLock(p.Type, text)
	for i := 1; i < len(path) && err == nil && !path[:i].Secret(); i++ {
		pairs := path[i].Match
		if path[i].Kind == fieldpath.KeyStep {
			pairs = []fieldpath.Pair{{Value: path[i].Name}}
		}
		for j, pair := range pairs {
			if pair.Key != nil && slices.ContainsFunc(pairs[:j], func(other fieldpath.Pair) bool { return other.Key == pair.Key }) {
				return path, fmt.Errorf("an item has one %s; write a path for each", pair.Key.Name)
			}
			if advice := p.doubt(path[:i], pair); advice != "" && !strings.Contains(text, strconv.Quote(pair.Value)) {
				return path, fmt.Errorf("%s has no key %s; %s If not, write the key in double quotes", path[:i], suggest.Quote(pair.Value), advice)
			}
		}
	}
	return path, err
}

// doubt asks what was meant by a key that a map or a list is unlikely ever to have. It is "" for any other key.
func (p *Paths) doubt(path fieldpath.Path, key fieldpath.Pair) string {
	known, separators := p.keysAt(path, key.Key), ",;|*"
	if f := path.Last().Field; f != nil && (f.Known != nil || f.KeepsNull) { // a resource's or a label's name
		separators += " "
	}
	switch _, found := slices.BinarySearch(known, key.Value); {
	case found:
		return ""
	case key.Value == "" && key.Key == nil:
		return "did you mean the whole map? Leave out the brackets."
	case strings.ContainsAny(key.Value, separators):
		return "did you mean several keys? Write a path for each."
	}
	if meant := meant(key.Value, known); meant != "" {
		return "did you mean " + suggest.Quote(meant) + "?"
	}
	return ""
}

// keysAt lists the keys of a map, or the values of one key of a list's items,
// with those that the field's tag knows.
func (p *Paths) keysAt(path fieldpath.Path, key *plan.Field) []string {
	name := path.String()
	if key != nil {
		name += " " + key.Name
	}
	keys, ok := p.keys[name]
	if ok {
		return keys
	}
	if f := path.Last().Field; f != nil {
		keys = slices.Clone(f.Known)
	}
	for _, v := range p.finder.Select(path, p.Value) {
		for mapKey, item := range indirect(v).Seq2() {
			if key == nil {
				keys = append(keys, mapKey.String())
			} else {
				keys = append(keys, plan.KeyText(key, item))
			}
		}
	}
	if slices.Sort(keys); p.keys == nil {
		p.keys = map[string][]string{}
	}
	p.keys[name] = keys
	return keys
}

// meant returns the known key that an unknown one is a slip for, or "". A long
// domain must not make two short names look close, and keys that differ in
// their digits, such as zone-1 and zone-2, are meant to.
func meant(key string, known []string) string {
	const mostCompared = 200
	domain, name := split(key)
	for _, other := range known[:min(len(known), mostCompared)] {
		otherDomain, otherName := split(other)
		near := domain == otherDomain && isClose(name, otherName) || name == otherName && (domain == "" || isClose(domain, otherDomain))
		if near && digits(key) == digits(other) {
			return other
		}
	}
	return ""
}

func split(key string) (domain, name string) {
	slash := strings.LastIndexByte(key, '/')
	return key[:slash+1], key[slash+1:]
}

func isClose(word, other string) bool { return suggest.Nearest(word, []string{other}) != "" }

func digits(key string) string {
	return strings.Join(strings.FieldsFunc(key, func(r rune) bool { return !unicode.IsDigit(r) }), " ")
}
