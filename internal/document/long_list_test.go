package document

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v3"
)

func TestALongListInBatchesIsTheSameTree(t *testing.T) {
	if testing.Short() {
		t.Skip("its inputs are large")
	}
	items := func(item string) string { return strings.Repeat(item, 3*batchBytes/len(item)) }
	const item = "- a: 1\n# a comment\n\n  b: |\n    - text\n  c:\n  - d\n"
	plain := "apiVersion: v1\nitems:\n" + items(item) + "kind: List\n"
	for name, c := range map[string]struct {
		text    string
		batched bool
	}{
		"as kubectl prints it": {plain, true},
		"with CRLF":            {strings.ReplaceAll(plain, "\n", "\r\n"), true},
		"indented":             {"kind: List\nitems:\n" + items("  - a:\n    - b\n"), true},
		"an alias far back":    {"kind: List\nitems:\n- &a {}\n" + items(item) + "- *a\n", false},
		"inside a text":        {"a: '\nitems:\n" + items(item) + "'\nitems:\n", false},
		"a text across items":  {"kind: List\nitems:\n- '\n" + items(item) + "  '\n", false},
		"an object":            {"kind: List\nitems:\n" + items("  a: 1\n"), false},
		"in brackets":          {"kind: List\nitems: [\n" + items(" a,\n") + "]\n", false},
	} {
		text := chunk{text: []byte(c.text), before: 7}
		got := parseLongList(text)
		if (got != nil) != c.batched {
			t.Errorf("%s: in batches is %v", name, got != nil)
		}
		whole := expander{anchors: map[*yaml.Node]anchored{}}
		if got != nil && !cmp.Equal(whole.alone(text, 0), got) {
			t.Errorf("%s: the trees differ", name)
		}
	}
}

func TestAnItemMayStartOnTheLineAfterItsDash(t *testing.T) {
	const item = "-\n  a: -1\n"
	if batches, _ := cutBatches(chunk{text: []byte(strings.Repeat(item, 5*batchBytes/2/len(item)))}); len(batches) != 3 {
		t.Errorf("got %d batches, want 3", len(batches))
	}
}
