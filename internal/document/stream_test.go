package document

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

// streamed returns "line apiVersion kind name" for each object, and then the fault.
func streamed(r io.Reader, most int64) (got []string) {
	for d, fault := range streamUpTo(r, most) {
		if fault != nil {
			return append(got, fmt.Sprintf("%d! %s", fault.Line, fault.Message))
		}
		got = append(got, fmt.Sprintf("%d %s %s %s", d.Line, d.APIVersion, d.Kind, d.Root.MemberText("name")))
	}
	return got
}

const (
	jsonList = `{
  "apiVersion": "v1", "other": [{"items": [1]}],
  "items": [
    {"apiVersion": "v1", "kind": "Pod", "name": "a\"],#'\\", "items": [2]},
    {"apiVersion": "v1", "kind": "Node", "name": "b"}
  ],
  "kind": "List"
}`
	yamlList = "apiVersion: v1\nitems:\n- apiVersion: v1\n  kind: Pod\n  name: a\n  text: |\n    - x\n    ---\n# note\n- {apiVersion: v1, kind: Node, name: b}\nkind: List"
)

func TestStream(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(yamlList)
	fromYAML := []string{"3 v1 Pod a", "10 v1 Node b"}
	for name, c := range map[string]struct {
		text string
		want []string
	}{
		"JSON":         {jsonList, []string{`4 v1 Pod a"],#'\`, "5 v1 Node b"}},
		"YAML":         {yamlList, fromYAML},
		"UTF-16":       {wide, fromYAML},
		"BOM and CRLF": {bom + strings.ReplaceAll(yamlList, "\n", "\r\n"), fromYAML},
		"CR":           {strings.ReplaceAll(yamlList, "\n", "\r"), fromYAML},
		"KYAML":        {"---\n{\n  items: [{\n    kind: \"Pod\", # it's {\n  }, {\n    kind: \"Node\",\n  }],\n  kind: \"List\",\n}\n", []string{"3  Pod ", "5  Node "}},
		"a typed list": {`{"kind":"PodList","apiVersion":"v1","items":[{"name":"a"}]}`, []string{"1 v1 Pod a"}},
		"an array":     {`[{"kind":"Pod"},{"kind":"Node"}]`, []string{"1  Pod ", "1  Node "}},
		"a stream":     {"# c\n{\"kind\":\"A\"}{\"kind\":\"B\"}\n---\n  kind: C\n  name: c\n...\n--- \nkind: D\n", []string{"2  A ", "2  B ", "4  C c", "8  D "}},
		"an alias":     {"kind: List\nitems:\n  - {kind: &k Pod}\n  - {kind: *k}\n", []string{"3  Pod ", "4  Pod "}},
		"no items":     {"items: []\nkind: List\n---\n{\"items\":[],\"kind\":\"List\"}", nil},
		"one page":     {`{"kind":"PodList","metadata":{"continue":"x"},"items":[]}`, []string{"1! it is truncated: more objects follow this page of the list"}},
		"a bad item":   {"{\"items\":[\n{\"kind\":\"A\"},\n{\"kind\" \"B\"}]}", []string{"2  A ", "3! not valid JSON: invalid character '\"' after object key"}},
		"a bad end":    {`{"items":[{}}}`, []string{"1! not valid JSON: a } closes a list"}},
		"no text":      {"kind: A\n---\nkind: \xff\n", []string{"1  A ", "3! the file is not UTF-8 or UTF-16 text; save it as UTF-8"}},
	} {
		for _, r := range []io.Reader{strings.NewReader(c.text), iotest.OneByteReader(strings.NewReader(c.text))} {
			if diff := cmp.Diff(c.want, streamed(r, MaxStreamBytes)); diff != "" {
				t.Errorf("%s: %s", name, diff)
			}
		}
	}
}

func TestAListThatIsCutAnywhereIsTruncated(t *testing.T) {
	for _, text := range []string{jsonList, yamlList} {
		for size := len("apiVersion: v1\nitems:"); size < len(text); size++ {
			if got := streamed(strings.NewReader(text[:size]), MaxStreamBytes); len(got) == 0 || !strings.Contains(got[len(got)-1], "truncated") {
				t.Errorf("%q gives %q", text[:size], got)
			}
		}
	}
}

func TestALongListKeepsItsLines(t *testing.T) {
	const items = 1200
	item := "- kind: Pod\n  text: " + strings.Repeat("x", 1000) + "\n"
	got := streamed(strings.NewReader("items:\n"+strings.Repeat(item, items)+"kind: List\n"), MaxStreamBytes)
	if want := fmt.Sprint(2*items, "  Pod "); len(got) != items || got[items-1] != want {
		t.Errorf("%d items, of which the last is %q; want %q", len(got), got[len(got)-1], want)
	}
}

func TestStreamStopsAtItsLimits(t *testing.T) {
	size := int64(len(jsonList))
	for name, c := range map[string]struct {
		r    io.Reader
		most int64
		want string
	}{
		"at the limit":   {strings.NewReader(jsonList), size, "5 v1 Node b"},
		"past it":        {strings.NewReader(jsonList), size - 1, "8! " + StreamTooLarge},
		"a large object": {strings.NewReader(`[{"a":"` + strings.Repeat("x", MaxBytes)), MaxStreamBytes, "1! " + tooLarge},
		"a broken pipe":  {io.MultiReader(strings.NewReader("kind: A\n"), iotest.ErrReader(errors.New("gone"))), size, "2! it cannot be read: gone"},
	} {
		if got := streamed(c.r, c.most); got[len(got)-1] != c.want {
			t.Errorf("%s: %q, want %q", name, got, c.want)
		}
	}
}
