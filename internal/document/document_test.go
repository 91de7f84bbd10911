package document

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

// read returns each tree of a file as JSON, or the message of its fault.
func read(data []byte) []string {
	var got []string
	for root, fault := range Trees(data) {
		if fault != nil {
			got = append(got, fault.Message)
		} else if asJSON, err := AppendJSON(nil, root); err != nil {
			got = append(got, err.Error())
		} else {
			got = append(got, string(asJSON))
		}
	}
	return got
}

func TestUTF16ReadsAsUTF8DoesIfItHasItsMark(t *testing.T) {
	const text = "a: é😀\ufffd\r\n---\r\n{\"b\": 1}"
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		for mark, want := range map[unicode.BOMPolicy][]string{
			unicode.UseBOM:    {"{\"a\":\"é😀\ufffd\"}", `{"b":1}`},
			unicode.IgnoreBOM: {"the file is UTF-32, UTF-16 without a byte order mark, or not text; save it as UTF-8"},
		} {
			data, _ := unicode.UTF16(order, mark).NewEncoder().Bytes([]byte(text))
			if diff := cmp.Diff(want, read(data)); diff != "" {
				t.Error(order, mark, diff)
			}
		}
	}
	for _, broken := range []string{"\xff\xfea\x00:", "\xff\xfea\x00\x00\xd8b\x00"} {
		if diff := cmp.Diff([]string{"the file starts as UTF-16 but is broken here; save it as UTF-8"}, read([]byte(broken))); diff != "" {
			t.Error(diff)
		}
	}
}

func TestPunctuationInTextIsNoItem(t *testing.T) {
	for text, want := range map[string]int{
		"a: [1, 2, {b: c}]":                           6,
		"a: 1, 2, [3]\nb: c":                          2,
		"a: \"1, \\\" [2\n  , 3\"\nb: [1,2]":          4,
		"a: 'it''s, [so'":                             1,
		"- a: |\n    - 1, [2\n\n    b: c\n  d: [1,2]": 5,
		"- >-\n  a: b\n- c":                           2,
		"a: &x !!seq [1,2] # [3,4]":                   3,
		"a: it's\nb: [1,2]":                           4,
	} {
		if got := countItems([]byte(text)); got != want {
			t.Errorf("%q: got %d, want %d", text, got, want)
		}
	}
	commas := strings.Repeat("a,", MaxItems+1)
	for _, text := range []string{"a: " + commas, "a: '" + commas + "'", "a: |-\n  " + commas} {
		if got := read([]byte(text)); len(got) != 1 || got[0] != `{"a":"`+commas+`"}` {
			t.Errorf("%.10s: got %.80q", text, got)
		}
	}
}

func TestAMergeKeyDropsNoForeignTag(t *testing.T) {
	for _, text := range []string{"<<: !include base.yaml", "<<: !x {a: b}", "<<: !x [{a: b}]", "<<: [!x {a: b}]"} {
		if diff := cmp.Diff([]string{"the merge key << has a YAML tag of another tool; render the file first"}, read([]byte(text))); diff != "" {
			t.Error(text, diff)
		}
	}
}

func TestATreeKnowsItsLinesAndForeignTags(t *testing.T) {
	want := &Node{Class: Object, Line: 2, Items: []Node{
		{Key: "on", KeyLine: 2, Line: 3, Class: Number, Text: "0x10", Marks: BareKey},
		{Key: "id", KeyLine: 4, Line: 4, Class: String, Text: "!Ref", Marks: Tagged},
	}}
	var got []*Node
	for root := range Trees([]byte("---\non:\n  0x10\nid: !Ref Ocean")) {
		got = append(got, root)
	}
	if diff := cmp.Diff([]*Node{want}, got); diff != "" {
		t.Error(diff)
	}
}

func FuzzJSONAgreesWithTheStandardLibrary(f *testing.F) {
	for _, seed := range []string{`{"a": [1, -2.5e3, true, null, "\u00e9\n"], "b": {}}`, `[1,]`, `{"a" 1}`, `[01]`, `["\x"]`, `[1 2]`, `[1"a"]`, `{,}`, `7`, ` `, "[\"\t\"]"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		root, fault := ParseJSON(data, 1)
		if !utf8.Valid(data) || fault != nil && fault.Rule == RuleLimit {
			return
		}
		if json.Valid(data) != (fault == nil) {
			t.Fatalf("%q: the fault is %v", data, fault)
		}
		var want, got any
		if fault != nil || json.Unmarshal(data, &want) != nil {
			return
		}
		again, err := AppendJSON(nil, root)
		if err != nil && bytes.Contains([]byte(err.Error()), []byte("duplicate key")) {
			return
		}
		if err := json.Unmarshal(again, &got); err != nil || !cmp.Equal(want, got) {
			t.Fatalf("%q reads as %q: %v", data, again, err)
		}
	})
}
