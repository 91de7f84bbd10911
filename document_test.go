package nodespec_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/laws"
)

// split returns "line apiVersion kind type name JSON" for each document, or its error.
func split(t *testing.T, text string) []string {
	var got []string
	for doc, err := range nodespec.Split([]byte(text)) {
		if err != nil {
			got = append(got, lines(t, err)...)
			continue
		}
		got = append(got, strings.Join(strings.Fields(fmt.Sprintln(doc.Line, doc.APIVersion, doc.Kind, doc.PulumiType, doc.Name, compact(t, doc))), " "))
	}
	return got
}

func TestSplit(t *testing.T) {
	for text, want := range map[string][]string{
		"# nothing\n---\n---\nnull\n":                                          nil,
		"%YAML 1.2\n---\na: 1\n...\n--- # two\nb: 2":                           {`3 {"a":1}`, `6 {"b":2}`},
		"--- {a: 1}\n--- {b: 2}":                                               {`1 {"a":1}`, `2 {"b":2}`},
		"a: |\n  ---\n  b\n":                                                   {`1 {"a":"---\nb\n"}`},
		"a: 1\r---\rb: 2":                                                      {`1 {"a":1}`, `3 {"b":2}`},
		"\ufeffa: 1\n\ufeff---\nb: 2\n---\n\ufeffc: 3":                         {`1 {"a":1}`, `3 {"b":2}`, `5 {"c":3}`},
		"{\"a\":1}\n{\"b\":2} # two\n":                                         {`1 {"a":1}`, `2 {"b":2}`},
		"{\n\t\"a\": 1,\n}":                                                    {`1 {"a":1}`},
		"a: 1\n---\nb: [\n---\nc: 3":                                           {`1 {"a":1}`, "3 not valid YAML", `5 {"c":3}`},
		"kind: List\napiVersion: v1\nitems: []":                                nil,
		"kind: List\napiVersion: v1\nitems:\n- {kind: A}":                      {"4 A {"},
		"kind: AList\napiVersion: g/v1\nitems: [{metadata: {name: x}}]":        {"3 g/v1 A x {"},
		`{"request": {}, "response": {"items": [{"a": 1}, {"b": 2}]}}`:         {`1 {"a":1}`, `1 {"b":2}`},
		"kind: List\nitems: []\nitems: [{a: 1}]":                               {"3 items: duplicate key"},
		"resources:\n a:\n  type: x:y\n  properties: {}\n  properties: {b: 1}": {"5 properties: duplicate key", "2 x:y a"},
		"name: p\nruntime: yaml":                                               nil,
		"resources:\n a: {type: 'x:y', properties: {b: 1}}\n c: {type: 'x:z'}\n d: {type: 'x:y', get: {}}": {`2 x:y a {"b":1}`, "3 x:z c {}"},
	} {
		if got := split(t, text); !startAlike(got, want) {
			t.Errorf("%q:\n got %q\nwant %q", text, got, want)
		}
	}
}

func TestLimits(t *testing.T) {
	laws.Large(t)
	const mebibytes16 = 16 << 20
	nested := func(opener, closer string, depth int) string {
		return strings.Repeat(opener, depth) + "1" + strings.Repeat(closer, depth)
	}
	bomb := "a0: &a0 [1]\n"
	for i := 1; i < 40; i++ {
		bomb += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i, i-1)
	}
	for name, c := range map[string]struct{ text, want string }{
		"YAML of 16 MiB":    {"a: 1\n#" + strings.Repeat(" ", mebibytes16-6), ""},
		"YAML a byte over":  {"a: 1\n#" + strings.Repeat(" ", mebibytes16-5), "limit of 16 MiB"},
		"JSON of 16 MiB":    {"{" + strings.Repeat(" ", mebibytes16-2) + "}", ""},
		"JSON a byte over":  {"{" + strings.Repeat(" ", mebibytes16-1) + "}", "limit of 16 MiB"},
		"YAML 100 deep":     {nested("{a: ", "}", 100), ""},
		"YAML 101 deep":     {nested("{a: ", "}", 101), "limit of 100 levels"},
		"JSON 100 deep":     {nested("[", "]", 100), ""},
		"JSON 101 deep":     {nested("[", "]", 101), "limit of 100 levels"},
		"far too deep":      {"a: " + nested("[", "]", 50_000), "limit of 100 levels"},
		"deep by an alias":  {"a: &a " + nested("[", "]", 60) + "\nb: " + strings.Replace(nested("[", "]", 60), "1", "*a", 1), "limit of 100 levels"},
		"aliases multiply":  {bomb, "aliases expand"},
		"a million in YAML": {"a: [" + strings.Repeat("1,", 1_000_001) + "]", "limit of 1000000 keys and list items"},
		"a million braces":  {"a: [" + strings.Repeat("{{{{{{{a}}}}}}},", 130_000) + "]", "limit of 1000000 keys and list items"},
		"a million in JSON": {"[" + strings.Repeat("1,", 1_000_000) + "1]", "limit of 1000000 keys and list items"},
	} {
		var got []string
		for _, err := range nodespec.Split([]byte(c.text)) {
			got = append(got, strings.Join(lines(t, err), ""))
		}
		if len(got) != 1 || (got[0] == "") != (c.want == "") || !strings.Contains(got[0], c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
