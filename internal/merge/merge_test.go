package merge_test

import (
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/merge"
	"github.com/nodespec/nodespec/internal/plan"
)

type tag struct{ Key, Value string }

type group struct {
	Size   *int
	Zones  []string
	Tags   []tag  `nodespec:"key=Key"`
	Image  string `nodespec:"union=image"`
	Family string `nodespec:"union=image"`
	UID    string `nodespec:"server"`
	Parts  map[string]group
	Next   *group
}

func TestApplyFollowsTheTags(t *testing.T) {
	got := group{Size: new(1), Zones: []string{"a", "b"}, Tags: []tag{{"a", "1"}, {"b", "1"}}, Image: "i", UID: "base"}
	override := group{Size: new(0), Zones: []string{"c"}, Tags: []tag{{"c", "2"}, {"a", "2"}}, Family: "f", UID: "override"}
	merge.Apply(plan.For[group](), reflect.ValueOf(&got).Elem(), reflect.ValueOf(override))
	*override.Size, override.Zones[0] = 9, "changed afterwards"
	want := group{Size: new(0), Zones: []string{"c"}, Tags: []tag{{"a", "2"}, {"b", "1"}, {"c", "2"}}, Family: "f", UID: "base"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestRemoveReadsAllPathsAgainstTheValueAsItStands(t *testing.T) {
	got := group{Zones: []string{"a", "b", "c"}, Tags: []tag{{"a", "1"}, {"b", "2"}}, Parts: map[string]group{"p": {Image: "i", UID: "u"}, "q": {}}}
	var paths []fieldpath.Path
	for _, text := range []string{"Zones[0]", "Zones[1]", "Tags[Key=a]", "Tags[1].Value", "Parts[p].Image", "Parts[q]", "Next.Size"} {
		path, err := fieldpath.Parse(plan.For[group](), text)
		if err != nil {
			t.Fatal(err)
		}
		paths = append(paths, path)
	}
	merge.Remove(reflect.ValueOf(&got), paths)
	if diff := cmp.Diff(group{Zones: []string{"c"}, Tags: []tag{{Key: "b"}}, Parts: map[string]group{"p": {UID: "u"}}}, got); diff != "" {
		t.Error(diff)
	}
}

func TestCloneCutsACycleAndSeparatesWhatWasShared(t *testing.T) {
	size := new(1)
	first := &group{Size: size, Next: &group{Size: size}}
	first.Next.Next = first
	got := merge.Clone(first)
	*got.Size = 2
	if diff := cmp.Diff(&group{Size: new(2), Next: &group{Size: new(1)}}, got); diff != "" || *size != 1 {
		t.Error(diff, *size)
	}
}
