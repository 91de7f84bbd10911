package nodespec_test

import (
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/laws"
)

func TestCheck(t *testing.T) {
	const valid = "name: a\nimageId: i\n"
	for text, want := range map[string][]string{
		valid:                                nil,
		"imageId: i":                         {"1 name: required"},
		valid + "size: 0":                    {"3 size: 0: must be from 1 to 9"},
		valid + "size: 1":                    nil,
		valid + "size: 9":                    nil,
		valid + "size: 10":                   {"3 size: 10: must be from 1 to 9"},
		valid + "size: -1":                   nil,
		valid + "size: -2":                   {"3 size: -2"},
		valid + "share: 0.1":                 nil,
		valid + "share: 0.09":                {"3 share: 0.09: must be from 0.1 to 100"},
		valid + "zones:\n- a\n- a":           {`5 zones[1]: "a": may occur only once`},
		valid + "labels:\n b: '-'\n a b: c":  {`4 labels[b]: "-": must be`, `5 labels[a b]: "a b": must be`},
		valid + "limits: {a: 1e-999999999}":  {`3 limits[a]: "1e-999999999": the exponent is past the limit`},
		valid + "taints:\n- key: a":          {"4 taints[0].effect: required: must be one of NoSchedule, PreferNoSchedule, NoExecute"},
		valid + "login: {password: short}":   {"3 login.password: must have at least 8 characters"},
		valid + "wait: 1d\nspot: 1\nsize: 0": {"3 wait:", "4 spot:", "5 size:"},
		valid + "taints: [{key: a, effect: NO_SCHEDULE}]": {
			`3 taints[0].effect: "NO_SCHEDULE": must be one of NoSchedule, PreferNoSchedule, NoExecute; did you mean "NoSchedule"?`,
		},
		// What did not decode causes no second finding, and hides no other.
		"name: 1\nimageId: i":            {"1 name: 1: must be a string"},
		"naem: a\nimageId: i":            {"1 naem: unknown field"},
		"name: a\nimages: i":             {"2 images: \"i\": must be a list"},
		valid + "zones: [1, 2]":          {"3 zones[0]: 1", "3 zones[1]: 2"},
		valid + "taints: [a,\n{key: b}]": {"3 taints[0]: \"a\": must be an object", "4 taints[1].effect: required"},
	} {
		if got := lines(t, nodespec.Check[machine]([]byte(text)).Errors); !startAlike(got, want) {
			t.Errorf("%q:\n got %q\nwant %q", text, got, want)
		}
	}
}

func TestCheckUpdateForgivesStoredFaults(t *testing.T) {
	old := laws.Parse[machine](t, "{name: a, imageId: i, size: 0, taints: [{key: a, effect: x}]}")
	for text, want := range map[string][]string{
		"{name: b, imageId: i, size: 0, taints: [{key: b, effect: NoSchedule}, {key: a, effect: x}]}": nil,
		"{name: a, imageId: i, size: 10}":                                           {"1 size: 10"},
		"{name: a, imageId: i, taints: [{key: a, effect: x}, {key: b, effect: x}]}": {"1 taints[1].effect"},
	} {
		if got := lines(t, nodespec.CheckUpdate([]byte(text), old).Errors); !startAlike(got, want) {
			t.Errorf("%q:\n got %q\nwant %q", text, got, want)
		}
	}
}

func TestCheckOfAPulumiResource(t *testing.T) {
	const program = "resources:\n  m:\n    type: x:Machine\n    properties: "
	for properties, want := range map[string][]string{
		"{name: 80, imageId: i, size: '3', spot: 'true'}":                            nil,
		"{name: '${n}', images: '${list}', size: '${s}', wait: '${w}h'}":             nil,
		"{name: {fn::readFile: f}, imageId: i, zones: ['${a}', '${b}']}":             nil,
		"{name: a, imageId: i, taints: ['${t}', {key: '${k}', effect: NoSchedule}]}": nil,
		"${all}":                                 nil,
		"{name: '${n}', imageId: i, size: '30'}": {"4 size: 30"},
		"{name: a, imageId: i, size: many}":      {`4 size: "many": must be a whole number`},
		"{name: a, imageId: i, wait: '$${w}'}":   {`4 wait: "${w}"`},
	} {
		for doc := range nodespec.Split([]byte(program + properties)) {
			if got := lines(t, nodespec.Check[machine](doc).Errors); !startAlike(got, want) {
				t.Errorf("%s:\n got %q\nwant %q", properties, got, want)
			}
		}
	}
	if m := laws.Parse[machine](t, program+"{name: '${n}'}"); m.Name != "${n}" {
		t.Errorf("a reference in a string is decoded as %q", m.Name)
	}
	if _, err := nodespec.Decode[machine]([]byte(program + "{size: '${n}'}")); !startAlike(lines(t, err), []string{"4 size: the value is not known"}) {
		t.Errorf("a reference in a number: got %v", err)
	}
}

func TestCheckListsAtMostTenThousandFindings(t *testing.T) {
	for _, item := range []string{"1,", "{},"} {
		errs := nodespec.Check[machine]([]byte("taints: [" + strings.Repeat(item, 10_001) + "]")).Errors
		if len(errs) != 10_001 || !strings.Contains(errs.Error(), "the rest are not listed") {
			t.Errorf("%s: got %d findings", item, len(errs))
		}
	}
}

// either is a user's model, whose rule has no name and no tag.
type either struct {
	ImageID string   `json:"imageId,omitempty"`
	Images  []string `json:"images,omitempty"`
}

func (*either) Default()                                 {}
func (*either) Lint() []nodespec.Warning                 { return nil }
func (*either) Diff(*either) []nodespec.Change           { return nil }
func (e *either) DeepCopy() *either                      { return nodespec.Merge(e) }
func (e *either) ValidateUpdate(*either) field.ErrorList { return e.Validate() }

func (e *either) Validate() field.ErrorList {
	if e.ImageID == "" && e.Images == nil {
		return field.ErrorList{field.Required(field.NewPath("imageId"), "give imageId or images")}
	}
	return nil
}

func TestAUsersRuleAsksForNothingBesideAnUnknownValue(t *testing.T) {
	const program = "resources:\n  m:\n    type: x:Machine\n    properties: "
	for properties, want := range map[string]bool{"{images: '${list}'}": true, "{imageId: ''}": false} {
		if report := nodespec.Check[either]([]byte(program + properties)); report.Valid() != want {
			t.Errorf("%s: got %v", properties, report)
		}
	}
}
