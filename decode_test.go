package nodespec_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/karpenter"
)

func TestDecodeReadsYAMLAsKubectlDoes(t *testing.T) {
	for _, text := range []string{
		"{spot: yes, size: 0x10}", "{spot: Off, size: 010}", "{size: 1_0, share: .5}", "{size: 4.0, share: 1e1}",
		"{name: 2027-01-02, wait: 1:30}", `{name: "no", steps: [!!str 10, '~', !!binary aGk=]}`, "{name: ~, labels: {a: null, on: b, 1: c}}",
		"limits: {a: 5, b: 0x10, c: '1.5'}", "name: |\n  a\n  b\n",
		"login: &l {user: a, password: b}\naccounts: [*l, {<<: *l, user: c}, {user: c, <<: *l}, {<<: [{user: d}, *l]}]",
		`{"name": "\ud83d\ude00\u00e9\/", "zones": [], "bounds": [{}]}`,
	} {
		asJSON := []byte(text)
		if !json.Valid(asJSON) {
			var err error
			if asJSON, err = yaml.YAMLToJSON(asJSON); err != nil {
				t.Fatal(err)
			}
		}
		want := new(machine)
		if err := json.Unmarshal(asJSON, want); err != nil {
			t.Fatal(err)
		}
		if want.Labels["a"] == "" {
			delete(want.Labels, "a") // the API server drops a null
		}
		got, err := nodespec.Decode[machine]([]byte(text))
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", text, err, diff)
		}
	}
}

func TestDecodeFaults(t *testing.T) {
	for text, want := range map[string][]string{
		"":                            {"1 there is no document"},
		"name: a\n---\nname: b":       {"3 a second document starts here"},
		"[a]":                         {"1 must be an object, not a list"},
		"naem: a":                     {`1 naem: unknown field; did you mean "name"?`},
		"image_id: a":                 {`1 image_id: unknown field; did you mean "imageId"?`},
		"bound: []":                   {`1 bound: unknown field; did you mean "bounds"?`},
		"user: a":                     {"1 user: unknown field; it belongs at login.user"},
		"login: {colour: a}":          {"1 login.colour: unknown field; the fields here are user, password"},
		"name: a\nsize: 1\nname: b":   {"3 name: duplicate key; it is on line 1 too"},
		"labels: {a: b,\n a: c}":      {"2 labels[a]: duplicate key"},
		"{\"size\": 1,\n\"size\": 1}": {"2 size: duplicate key"},
		"name: 10":                    {`1 name: 10: must be a string, but reads as a number; quote it: "10"`},
		"labels: {a: no}":             {`1 labels[a]: no: must be a string, but reads as a boolean; quote it: "no"`},
		"limits: {cpu: 1.5}":          {`1 limits[cpu]: 1.5: only a whole number can do without quotes here; quote it: "1.5"`},
		"size: '3'":                   {`1 size: "3": must be a whole number, not a string; remove the quotes`},
		"size: 2.5":                   {"1 size: 2.5: must be a whole number that fits in 32 bits"},
		"size: 2147483648":            {"1 size: 2147483648: must be a whole number that fits in 32 bits"},
		"size: 2147483647":            nil,
		"share: .nan":                 {"1 share: .nan: is out of range"},
		"spot: 1":                     {"1 spot: 1: must be true or false, not a number"},
		"zones: a":                    {`1 zones: "a": must be a list, not a string`},
		"zones: [a, null]":            {"1 zones[1]: must be a string, not null"},
		"taints: [{timeAdded: '2027-01-02T3:04:05Z'}]": {`1 taints[0].timeAdded: "2027-01-02T3:04:05Z": must be a time in RFC 3339`},
		"taints: [{timeAdded: today}]":                 {`1 taints[0].timeAdded: "today": must be a time in RFC 3339`},
		"taints: [{$patch: delete}]":                   {"1 taints[0].$patch: unknown field; $patch: delete works only in an override"},
		"size: a\nspot: b\nc: 1":                       {"1 size:", "2 spot:", "3 c: unknown field"},
		"\"a\\e[2J\\n\": 1":                            {`1 a\x1b[2J\n: unknown field`},
		"name: a\n\tsize: 1":                           {"2 not valid YAML: a tab is used to indent"},
		"```yaml\nname: a\n```":                        {"1 not valid YAML: this is a Markdown code fence"},
		"name:\u00a0a\nsize: 1":                        {"1 not valid YAML: there is a no-break space"},
		"// note\n{\n\"name\": \"a\"}":                 {"1 not valid YAML: a comment starts with #"},
		"login:\n  user: a\n\n  password: b\nsize: 1\nlabels:\n  a: b\n c: d\nname: a": {"8 not valid YAML: did not find expected key; check this line's indentation"},
		"name: a\nwait: */5 * * * *":  {"2 not valid YAML: quote a value that starts with *"},
		"wait: 300":                   {"1 wait: 300: must be a string with a unit"},
		"name: {{ .Values.name }}":    {"1 a key must be text; if this is a template, render it first"},
		"name: a\nzones: &z [*z]":     {"2 an alias refers to the value that holds it"},
		"login: {<<: 1}":              {"1 the merge key << takes a mapping"},
		"{\"name\": \"a\"\n\"b\": 1}": {"2 not valid JSON"},
		"{\"name\": \"a\",\n":         {"1 not valid JSON: it ends too early"},
		"name: a\nwait: caf\xe9":      {"2 the file is not UTF-8"},
		"\xff\xfe\x00\x00n\x00\x00":   {"1 the file is UTF-32"},
	} {
		_, err := nodespec.Decode[machine]([]byte(text))
		if got := lines(t, err); !startAlike(got, want) {
			t.Errorf("%q:\n got %q\nwant %q", text, got, want)
		}
	}
}

func TestSecretsStayOutOfErrors(t *testing.T) {
	for _, text := range []string{
		"login: {password: 31337}", "login: {password: [31337]}", "login: '31337'", "accounts: ['31337']",
		"login: {password: '31337'}", "login: {password: *31337}", "'31337'", "login: {password:31337}", "login: {password=31337}",
	} {
		report := nodespec.Check[machine]([]byte(text))
		if said := report.Errors.Error(); report.Valid() || strings.Contains(said, "31337") {
			t.Errorf("%s: got %q", text, said)
		}
	}
}

func TestQuantityIsLenientInPlainJSON(t *testing.T) {
	var got map[string]nodespec.Quantity
	err := json.Unmarshal([]byte(`{"a": 1.5, "b": "lots", "c": 1e-999999999}`), &got)
	if diff := cmp.Diff(map[string]nodespec.Quantity{"a": "1.5", "b": "lots", "c": "1e-999999999"}, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(readFile(f, "examples/nodespec/samples/karpenter/web.yaml"))
	f.Add(readFile(f, "examples/nodespec/samples/karpenter/qovery.json"))
	f.Add([]byte("login: &l {user: a}\naccounts: [*l, {<<: *l}]\n---\n{\"size\": 1} {\"zones\": [\"\\u00e9\"]}"))
	f.Add([]byte("name: p\nruntime: yaml\nresources: {a: {type: 'x:y', properties: {size: '${n}', name: {fn::join: [a]}}}}"))
	f.Fuzz(func(t *testing.T, data []byte) {
		for doc, err := range nodespec.Split(data) {
			if err != nil {
				continue
			}
			if asJSON, err := doc.MarshalJSON(); err == nil && !json.Valid(asJSON) {
				t.Fatalf("%q is not JSON", asJSON)
			}
			decodesStably[machine](t, doc)
			decodesStably[karpenter.NodePool](t, doc)
			decodesStably[karpenter.QoveryParameters](t, doc)
		}
	})
}

func decodesStably[T any, M nodespec.Model[T]](t *testing.T, doc nodespec.Document) {
	report := nodespec.Check[T, M](doc)
	value, err := nodespec.Decode[T](doc)
	if doc.PulumiType != "" {
		return // a reference is fine for the one, and maybe not for the other
	}
	if valid := err == nil && len(M(value).Validate()) == 0; valid != report.Valid() {
		t.Fatalf("Decode says %v, but Check %v", err, report.Errors)
	}
	if err == nil {
		again, err := nodespec.Decode[T]([]byte(compact(t, value)))
		if err != nil || len(M(again).Diff(value)) > 0 {
			t.Fatalf("%s does not read back: %v", compact(t, value), err)
		}
	}
}
