package nodespec_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/ocean"
	"github.com/nodespec/nodespec/scheduling/v1alpha2"
	"github.com/nodespec/nodespec/scheduling/v1beta1"
)

func onlyObject(t *testing.T, kind, name, text string) *nodespec.Object {
	t.Helper()
	reader, err := nodespec.NewReader(nodespec.ReadOptions{Kind: kind}, karpenter.System(), ocean.System(), v1beta1.System(), v1alpha2.System())
	if err != nil {
		t.Fatal(err)
	}
	return reader.Read(nodespec.File{Name: name, Data: []byte(text)}).Objects()[0]
}

func TestWhatAKindConvertsTo(t *testing.T) {
	spec := func(name, text string) *nodespec.Object { return onlyObject(t, "ocean-aws-launchspec", name, text) }
	group := onlyObject(t, "", "a.yaml", "{apiVersion: scheduling.k8s.io/v1beta1, kind: PodGroup, metadata: {name: a}, spec: {schedulingPolicy: {basic: {}}}}")
	if diff := cmp.Diff([]string{"scheduling-podgroup", v1alpha2.APIVersion, v1beta1.APIVersion}, group.Targets()); diff != "" {
		t.Error(diff)
	}
	web := spec("new.yaml", "{oceanId: o-1, name: web}")
	for want, c := range map[string]struct {
		o       *nodespec.Object
		options nodespec.ConvertOptions
	}{
		`"apiVersion":"scheduling.k8s.io/v1alpha2"`:  {group, nodespec.ConvertOptions{To: v1alpha2.APIVersion}},
		`"rest": a scheduling-podgroup of`:           {group, nodespec.ConvertOptions{To: nodespec.REST}},
		"has no REST form":                           {group, nodespec.ConvertOptions{To: v1beta1.APIVersion, FromREST: true}},
		`{"launchSpec":{"name":"web"}}`:              {web, nodespec.ConvertOptions{To: nodespec.REST, Old: spec("old.yaml", "{oceanId: o-1, name: www}")}},
		"new.yaml: line 1: oceanId":                  {web, nodespec.ConvertOptions{To: nodespec.REST, Old: spec("old.yaml", "{oceanId: o-2}")}},
		"old.yaml: line 1: nane":                     {web, nodespec.ConvertOptions{To: nodespec.REST, Old: spec("old.yaml", "{nane: a}")}},
		"two documents of one kind":                  {web, nodespec.ConvertOptions{To: nodespec.REST, Old: group}},
		`"name":"stored"`:                            {spec("a.json", `{"launchSpec": {"name": "stored"}}`), nodespec.ConvertOptions{To: "ocean-aws-launchspec", FromREST: true}},
		"no document of a kind that nodespec models": {nil, nodespec.ConvertOptions{To: nodespec.REST}},
	} {
		documents, _, err := c.o.Convert(c.options)
		var got string
		if err != nil {
			got = err.Error()
		} else {
			got = string(documents[0])
		}
		if !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestWhatAKindHasOnATimeline(t *testing.T) {
	from := time.Date(2027, 1, 4, 0, 0, 0, 0, time.UTC)
	options := nodespec.TimelineOptions{From: from, To: from.Add(time.Hour), Nodes: 40}
	tracks, err := onlyObject(t, "", "a.yaml", webPool).Timeline(options)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(nodespec.Track{Name: "Drifted", Nodes: []nodespec.Span[int]{{From: options.From, To: options.To, Value: 4}}}, tracks[0]); diff != "" {
		t.Error(diff)
	}
	if _, err := onlyObject(t, "", "a.yaml", poolWith("10", "1000")).Timeline(options); !errors.As(err, new(*nodespec.FileError)) {
		t.Errorf("an invalid pool gives %v", err)
	}
	if tracks, err := onlyObject(t, "karpenter-ec2nodeclass", "a.yaml", "{}").Timeline(options); tracks != nil || err != nil {
		t.Errorf("a class gives %v, %v", tracks, err)
	}
}
