package diff_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/plan"
)

type caseless string

func (c caseless) Canonical() string { return strings.ToLower(string(c)) }

type user struct {
	Name     string
	Password string `nodespec:"secret" impact:"recreate"`
}

type group struct {
	Tier  caseless
	Zones []string `nodespec:"unordered" impact:"roll"`
	Users []user   `nodespec:"key=Name"`
	Notes map[string][]string
	UID   string `nodespec:"server"`
}

func (g *group) Default() {
	if g.Tier == "" {
		g.Tier = "basic"
	}
}

func TestChangesAreThoseOfMeaning(t *testing.T) {
	for _, c := range []struct {
		old, updated group
		want         string
	}{
		{group{}, group{Tier: "Basic", Zones: []string{}, UID: "u"}, ""},
		{group{Zones: []string{"a", "b"}, Users: []user{{"a", "1"}, {"b", "2"}}}, group{Zones: []string{"b", "a"}, Users: []user{{"b", "2"}, {"a", "1"}}}, ""},
		{group{}, group{Tier: "Gold"}, `Tier "basic" "Gold" in-place`},
		{group{Zones: []string{"a"}}, group{}, `Zones ["a"]  roll`},
		{group{}, group{Notes: map[string][]string{"a": {}}}, `Notes[a]  [] in-place`},
		{group{Users: []user{{"a", "1"}}}, group{Users: []user{{"a", "2"}}}, `Users[Name=a].Password "(hidden)" "(hidden)" recreate`},
		{group{}, group{Users: []user{{"a", "1"}}}, `Users[Name=a]  {"Name":"a","Password":"(hidden)"} recreate`},
	} {
		got := ""
		for _, found := range diff.Changes(&c.old, &c.updated) {
			got += fmt.Sprintf("%s %s %s %s", found.Path, found.Old, found.New, plan.ImpactNames[int(found.Impact)])
		}
		meaning := func(g *group) string {
			return diff.Meaning(plan.For[*group](), nil, reflect.ValueOf(diff.Defaulted(g)))
		}
		if got != c.want || (meaning(&c.old) == meaning(&c.updated)) != (got == "") {
			t.Errorf("got %s, want %s; the meanings are %s and %s", got, c.want, meaning(&c.old), meaning(&c.updated))
		}
	}
}
