package decode_test

import (
	"encoding/json"
	"errors"
	"math/big"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/nodespec/nodespec/internal/decode"
	"github.com/nodespec/nodespec/internal/dialect"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
)

func parse(t *testing.T, text string) document.Document {
	t.Helper()
	doc, fault := dialect.Only([]byte(text))
	if fault != nil {
		t.Fatal(fault)
	}
	return doc
}

type tier string

func (v *tier) UnmarshalText(text []byte) error {
	if *v = tier(strings.ToLower(string(text))); *v != "gold" {
		return errors.New("no such tier")
	}
	return nil
}

type Part struct {
	Name string `json:"name,omitempty"`
}

type hidden struct {
	Inner string `json:"inner,omitempty"`
}

type own struct {
	*Part
	*hidden

	Tier    tier                         `json:"tier,omitempty"`
	Tiers   map[tier]int                 `json:"tiers,omitempty"`
	Count   int                          `json:"count,string,omitempty"`
	Limit   *int                         `json:"limit,string,omitempty"`
	Ratio   float32                      `json:"ratio,omitempty"`
	Huge    uint64                       `json:"huge,omitempty"`
	Number  json.Number                  `json:"number,omitempty"`
	Bytes   []byte                       `json:"bytes,omitempty"`
	Pair    [2]Part                      `json:"pair,omitzero"`
	ByID    map[int]*Part                `json:"byId,omitempty"`
	Maybe   []*int                       `json:"maybe,omitempty"`
	Free    map[string]any               `json:"free,omitempty"`
	Since   time.Time                    `json:"since,omitzero"`
	Big     *big.Int                     `json:"big,omitempty"`
	Address netip.Addr                   `json:"address,omitzero"`
	Sizes   map[string]resource.Quantity `json:"sizes,omitempty"`
}

func TestAUsersTypesDecodeAsEncodingJSONHasThem(t *testing.T) {
	for _, member := range []string{
		`"name": "a"`, `"inner": "a"`, `"tier": "Gold"`, `"tier": "tin"`, `"tier": 1`, `"tiers": {"GOLD": 1}`, `"tiers": {"tin": 1}`,
		`"count": "3"`, `"count": 3`, `"count": "x"`, `"ratio": 0.5`, `"ratio": 1e300`, `"huge": 18446744073709551615`, `"huge": -1`,
		`"limit": "0"`, `"limit": "null", "name": "a"`, `"limit": " 1"`,
		`"number": 1.5`, `"bytes": "aGk="`, `"bytes": "!"`, `"pair": [{"name": "a"}]`, `"byId": {"1": {"name": "a"}}`, `"byId": {"a": {}}`,
		`"maybe": [1, null]`, `"free": {"a": {"b": [1, null]}, "c": null}`, `"since": "2027-01-02T03:04:05+01:00"`, `"since": "today"`,
		`"big": 123456789012345678901234567890`, `"address": "10.0.0.1"`, `"address": "10"`, `"sizes": {"a": "1Gi", "b": 1.5}`,
	} {
		var got, want own
		faults, err := decode.Into(&got, parse(t, "{"+member+"}"), decode.Options{}).Faults, json.Unmarshal([]byte("{"+member+"}"), &want)
		gotJSON, _ := json.Marshal(got)
		wantJSON, _ := json.Marshal(want)
		if (faults == nil) != (err == nil) || err == nil && (len(wantJSON) < 3 || string(gotJSON) != string(wantJSON)) {
			t.Errorf("%s: got %s and %v, encoding/json gives %s and %v", member, gotJSON, faults, wantJSON, err)
		}
	}
}

func TestWhatEncodingJSONWouldLoseIsAFault(t *testing.T) {
	for text, want := range map[string]string{
		"pair: [{}, {}, {}]":        "pair: has more items than fit in a [2]decode_test.Part",
		"pair: [{nane: a}]":         `pair[0].nane: unknown field; did you mean "name"?`,
		"byId: {1: {nane: a}}":      `byId[1].nane: unknown field; did you mean "name"?`,
		"sizes: {a: '1e-99999999'}": `sizes[a]: "1e-99999999": the exponent is past the limit: it must be from -1000 to 1000`,
		"name: !Ref Ocean":          "name: !Ref: this YAML tag is another tool's, which works the value out; render the file first",
	} {
		var got []string
		for _, fault := range decode.Into(new(own), parse(t, text), decode.Options{}).Faults {
			got = append(got, fault.Path+": "+fault.Message)
		}
		if diff := cmp.Diff([]string{want}, got); diff != "" {
			t.Errorf("%s: %s", text, diff)
		}
	}
}

type pool struct {
	Size  *int32 `json:"size"`
	Parts []Part `json:"parts" nodespec:"key=name"`
}

func TestMarksBecomePlaces(t *testing.T) {
	doc := parse(t, "{size: hunter2, parts: [{name: a}, {name: b}]}")
	doc.Root.Member("size").Marks = document.Secret
	doc.Root.Member("parts").Items[1].Member("name").Marks = document.Unknown
	var got pool
	result := decode.Into(&got, doc, decode.Options{OmitUnknown: true})
	want := decode.Result{
		Faults:  []document.Fault{{Path: "size", Message: "must be a whole number, not a string", Line: 1, Rule: document.RuleType}},
		Holes:   decode.Places{"": false, "size": true, "parts": false, "parts[1]": false, "parts[1].name": true},
		Secrets: decode.Places{"": false, "size": true},
	}
	if diff := cmp.Diff(want, result) + cmp.Diff(pool{Parts: []Part{{"a"}, {}}}, got); diff != "" {
		t.Error(diff)
	}
}

func TestLocatorFindsAPlaceOrTheNearestAbove(t *testing.T) {
	locator := decode.Locator{Document: parse(t, "# pool\nparts:\n- name: a\n- {}\n-\n  name: b")}
	for text, want := range map[string]int{"size": 2, "parts[0].name": 3, "parts[1].name": 4, "parts[name=b]": 6, "parts[name=c]": 2, "parts[9]": 2} {
		path, err := fieldpath.Parse(plan.For[pool](), text)
		if _, got := locator.Find(path); err != nil || got != want {
			t.Errorf("%s: got line %d, want %d: %v", text, got, want, err)
		}
	}
}

func TestATypeThatJSONCannotHoldIsRefusedByName(t *testing.T) {
	var value struct{ Done chan bool }
	faults := decode.Into(&value, parse(t, "Done: 1"), decode.Options{}).Faults
	if diff := cmp.Diff([]document.Fault{{Path: "Done", Message: "1: must be a valid chan bool", Line: 1, Rule: document.RuleType}}, faults); diff != "" {
		t.Error(diff)
	}
}
