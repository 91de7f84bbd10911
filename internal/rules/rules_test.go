package rules_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/yaml"

	"github.com/nodespec/nodespec/internal/lint"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/rules"
)

type disk struct {
	Name string `json:"name,omitempty"`
	Size *int64 `json:"size,omitempty" rules:"min=1" nodespec:"unset=-1,default=20"`
	IOPS *int32 `json:"iops,omitempty" nodespec:"default=3000"`
}

type machine struct {
	Zones     []string          `json:"zones,omitzero" rules:"unique,dive,oneof=a b c" nodespec:"unordered"`
	Preferred string            `json:"preferred,omitempty" nodespec:"reads=among:zones"`
	Disks     []disk            `json:"disks,omitzero" nodespec:"lacks=iops,needs=name"`
	Image     string            `json:"image,omitempty" nodespec:"union=image"`
	Images    []string          `json:"images,omitzero" rules:"exclusive" nodespec:"union=image"`
	Labels    map[string]string `json:"labels,omitzero" rules:"dive,keys,labelkey,endkeys,labelvalue"`
}

func (m *machine) validate() field.ErrorList {
	errs := rules.Tags(m, nil)
	if m.Preferred != "" && !slices.Contains(m.Zones, m.Preferred) {
		errs = append(errs, field.Invalid(field.NewPath("preferred"), m.Preferred, "must be among the zones").WithOrigin("among"))
	}
	return errs
}

func parse(t *testing.T, text string) *machine {
	t.Helper()
	m := new(machine)
	if err := yaml.UnmarshalStrict([]byte(text), m); err != nil {
		t.Fatal(err)
	}
	return m
}

func identities(errs field.ErrorList) string {
	var words []string
	for _, err := range errs {
		words = append(words, err.Field+" "+err.Origin)
	}
	return strings.Join(words, "; ")
}

func TestTagsGiveFaultsThatNameTheirRule(t *testing.T) {
	for text, want := range map[string]string{
		"{zones: [a], disks: [{name: a, size: -1}], image: i, images: []}": "",
		"zones: [a, d, a]":            "zones[2] unique; zones[1] oneof",
		"disks: [{size: 0, iops: 1}]": "disks[0].name required; disks[0].size min; disks[0].iops lacks",
		"{image: i, images: [j]}":     "images exclusive",
		"labels: {b: '-', a b: c}":    "labels[a b] labelkey; labels[b] labelvalue",
	} {
		if diff := cmp.Diff(want, identities(parse(t, text).validate())); diff != "" {
			t.Errorf("%s: %s", text, diff)
		}
	}
}

func TestDefaultFillsWhatIsNotSetAndNotLacked(t *testing.T) {
	m := parse(t, "disks: [{}, {size: -1}, {size: 5}]")
	rules.Default(m)
	got, _ := json.Marshal(m)
	if diff := cmp.Diff(`{"disks":[{"size":20},{"size":20},{"size":5}]}`, string(got)); diff != "" {
		t.Error(diff)
	}
}

func TestAFaultIsForgivenByTheValuesThatItRead(t *testing.T) {
	for _, c := range []struct{ old, updated, want string }{
		{"{zones: [a, b], preferred: c}", "{zones: [b, a], preferred: c, image: i}", ""},
		{"{zones: [a, b], preferred: c}", "{zones: [a], preferred: c}", "preferred among"},
		{"disks: [{name: a, size: 0}]", "disks: [{name: b}, {name: a, size: 0}]", ""},
		{"disks: [{name: a, size: 0}]", "disks: [{name: a, size: -2}]", "disks[0].size min"},
		{"disks: [{name: a, size: 0}]", "disks: [{name: a, size: 0}, {name: b, size: 0}]", "disks[1].size min"},
		{"disks: [{name: a, iops: 1}]", "disks: [{name: a, iops: 8}]", "disks[0].iops lacks"},
		{"labels: {a b: c}", "labels: {a b: d}", ""},
		{"zones: [a, a]", "zones: [b, a, a]", ""},
		{"zones: [a, a]", "zones: [a, b, b]", "zones[2] unique"},
	} {
		old, updated := parse(t, c.old), parse(t, c.updated)
		if diff := cmp.Diff(c.want, identities(rules.Ratchet(updated.validate(), updated, old, old.validate))); diff != "" {
			t.Errorf("%s to %s: %s", c.old, c.updated, diff)
		}
	}
}

func TestAFullListStopsAndIsNeverWhollyForgiven(t *testing.T) {
	old := &machine{Disks: make([]disk, 2*lint.Most)}
	updated := &machine{Disks: append(make([]disk, 2*lint.Most), disk{Name: "a", Size: new(int64(0))})}
	errs := updated.validate()
	if len(errs) != lint.Most+1 {
		t.Errorf("got %d errors", len(errs))
	}
	if rules.Ratchet(errs, updated, old, old.validate) == nil {
		t.Error("a new fault past the cap is accepted")
	}
}

func TestIdentifyFindsWhatARuleRead(t *testing.T) {
	for rule, want := range map[string][]string{"among": {"preferred", "zones"}, "other": {"preferred"}, "min": nil} {
		var got []string
		for _, path := range rules.Identify(plan.For[machine](), rule, "preferred").Reads {
			got = append(got, path.String())
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %s", rule, diff)
		}
	}
}
