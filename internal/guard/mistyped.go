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
// one that it has, since a guard on that would protect nothing. A key in double
// quotes is taken as meant.
func (p *Paths) Parse(text string) (fieldpath.Path, error) {
	path, err := fieldpath.ParseLock(p.Type, text)
	for i := 1; i < len(path) && err == nil && !path[:i].Secret(); i++ {
		pairs := path[i].Match
		if path[i].Kind == fieldpath.KeyStep {
			pairs = []fieldpath.Pair{{Value: path[i].Name}}
		}
		for _, pair := range pairs {
			quoted := strconv.Quote(pair.Value)
			if meant := meant(pair.Value, p.keysAt(path[:i], pair.Key)); meant != "" && !strings.Contains(text, quoted) {
				err = fmt.Errorf("%s has no key %s; did you mean %s? If not, write the key in double quotes", path[:i], suggest.Quote(pair.Value), suggest.Quote(meant))
			}
		}
	}
	return path, err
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
	if _, found := slices.BinarySearch(known, key); found {
		return ""
	}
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
