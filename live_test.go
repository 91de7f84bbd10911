package nodespec_test

import (
	"encoding/json"
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/karpenter"
)

// wantJSON compares JSON with what YAML text says.
func wantJSON(t *testing.T, name, want string, got []byte, err error) {
	t.Helper()
	var wanted, found any
	if err := errors.Join(err, yaml.Unmarshal([]byte(want), &wanted), json.Unmarshal(got, &found)); err != nil {
		t.Errorf("%s: %v", name, err)
	} else if diff := cmp.Diff(wanted, found); diff != "" {
		t.Errorf("%s (-want +got):\n%s", name, diff)
	}
}

func decodeLive[T any](t *testing.T, stored string, overrides ...string) *nodespec.Live[T] {
	t.Helper()
	var more [][]byte
	for _, override := range overrides {
		more = append(more, []byte(override))
	}
	live, err := nodespec.DecodeLive[T]([]byte(stored), more...)
	if err != nil {
		t.Fatal(err)
	}
	return live
}

func TestUnknownFieldsMergeAsKnownOnesDo(t *testing.T) {
	for name, c := range map[string][]string{ // the layers, and the result
		"they stay":                  {"{x: 1, login: {x: [a]}}", "{size: 1, login: {user: u}}", "{x: 1, size: 1, login: {user: u, x: [a]}}"},
		"an object merges":           {"x: {a: 1, b: {c: 1}, l: [1]}", "x: {b: {d: 2}, l: [2]}", "x: {a: 1, b: {c: 1, d: 2}, l: [2]}"},
		"another type replaces":      {"x: {a: 1}", "x: 2", "x: {b: 3}", "x: {b: 3}"},
		"null removes":               {"{x: 1, z: {a: 1, b: 2}}", "{x: null, z: {a: null}}", "z: {b: 2}"},
		"a stored null stays":        {"{x: null, size: null, login: {user: null}}", "login: {x: null}", "{x: null, size: null, login: {user: null}}"},
		"null above removes":         {"login: {x: 1}", "login: null", "login: {user: u}", "login: {user: u}"},
		"an item keeps its own":      {"taints: [{key: a, x: 1}, {key: b, x: 2}]", "taints: [{key: a, $patch: delete}, {key: c, x: 3}]", "taints: [{key: b, x: 2}, {key: c, x: 3}]"},
		"an item is replaced whole":  {"taints: [{key: a, x: 1}]", "taints: [{key: a, z: 2}]", "taints: [{key: a, z: 2}]"},
		"a list is replaced whole":   {"accounts: [{user: a, x: 1}]", "accounts: [{user: a}, {user: b, x: 2}]", "accounts: [{user: a}, {user: b, x: 2}]"},
		"equal items":                {"accounts: [{x: 1}, {x: 2}]", "size: 1", "{size: 1, accounts: [{x: 1}, {x: 2}]}"},
		"a list for an object":       {"bounds: [{min: 1, x: 1}]", "bounds: [{z: 2}]", "bounds: [{min: 1, x: 1, z: 2}]"},
		"the server's is the base's": {"status: {x: 1}", "status: {x: 2}", "status: {x: 1}"},
	} {
		got, err := json.Marshal(decodeLive[machine](t, c[0], c[1:len(c)-1]...))
		wantJSON(t, name, c[len(c)-1], got, err)
	}
}

func TestUnknownFieldsFollowAnEditedItem(t *testing.T) {
	live := decodeLive[karpenter.NodePool](t, `spec:
  template: {metadata: {x: 0}}
  disruption: {budgets: [{nodes: "1", x: 1}, {nodes: "2", schedule: "@daily", duration: 60m, x: 2}, {nodes: "3", x: 3}]}`)
	if len(live.Warnings) != 4 || live.Warnings[0].Code != "unknown-field" || live.Warnings[0].Line != 2 {
		t.Errorf("got the warnings %v", live.Warnings)
	}
	d := live.Value.Spec.Disruption
	d.Budgets = []karpenter.Budget{d.Budgets[2], {Nodes: "9", Schedule: "@daily", Duration: "1h"}}
	got, err := json.Marshal(live)
	wantJSON(t, "edited", `spec:
  template: {metadata: {x: 0}}
  disruption: {budgets: [{nodes: "3", x: 3}, {nodes: "9", schedule: "@daily", duration: 60m, x: 2}]}`, got, err)
}

func poolSet(t *testing.T, options nodespec.ReadOptions, text string) *nodespec.Set {
	t.Helper()
	options.Kind = "karpenter-nodepool"
	reader, err := nodespec.NewReader(options, karpenter.System())
	if err != nil {
		t.Fatal(err)
	}
	return reader.Read(nodespec.File{Name: "pool.yaml", Data: []byte(text)})
}

func poolDifference(t *testing.T, old, updated string) nodespec.Difference {
	t.Helper()
	allow := nodespec.ReadOptions{AllowUnknown: true}
	comparison, err := poolSet(t, allow, updated).Diff(poolSet(t, allow, old))
	if err != nil || len(comparison.Differences) != 1 {
		t.Fatal(comparison, err)
	}
	return comparison.Differences[0]
}

func TestPatch(t *testing.T) {
	const hash = "karpenter.sh/nodepool-hash: '1'"
	budgets := func(list string) string { return "spec: {disruption: {budgets: " + list + "}}" }
	for name, c := range map[string][3]string{ // old, new, patch
		"another spelling":         {"spec: {limits: {cpu: 1}, template: {spec: {expireAfter: 720h}}}", "spec: {limits: {cpu: 1000m}}", "{}"},
		"the new spelling":         {"spec: {limits: {cpu: 1, a: 1}}", "spec: {limits: {cpu: 2, b: '3'}}", "spec: {limits: {cpu: 2, a: null, b: '3'}}"},
		"back to the default":      {"spec: {template: {spec: {expireAfter: 1h}}}", "spec: {weight: 1}", "spec: {weight: 1, template: null}"},
		"the server's fields":      {"{metadata: {uid: u, labels: {a: b}}, status: {nodes: 1}}", "status: {nodes: 2}", "metadata: {labels: null}"},
		"no new server's fields":   {"spec: {}", "metadata: {uid: u, labels: {a: b}}", "metadata: {labels: {a: b}}"},
		"a controller's note":      {"metadata: {annotations: {a: b, " + hash + "}}", "spec: {}", "metadata: {annotations: {a: null}}"},
		"empty is not absent":      {"spec: {template: {metadata: {labels: {a: b}}}}", "spec: {template: {metadata: {labels: {}}}}", "spec: {template: {metadata: {labels: {a: null}}}}"},
		"a new object is whole":    {"spec: {}", "spec: {disruption: {consolidateAfter: 0s, budgets: []}}", "spec: {disruption: {consolidateAfter: 0s, budgets: []}}"},
		"a list is whole":          {budgets("[{nodes: '1', duration: 60m}, {nodes: '2'}]"), budgets("[{nodes: '1', duration: 1h}]"), budgets("[{nodes: '1', duration: 60m}]")},
		"unknown: not removed":     {"spec: {x: {a: 1, b: 2}, z: 1, w: 1}", "spec: {x: {a: 3}, w: null}", "spec: {x: {a: 3}}"},
		"unknown: set":             {"spec: {x: [1]}", "spec: {x: [2], template: {z: true}}", "spec: {x: [2], template: {z: true}}"},
		"unknown: in a list":       {budgets("[{nodes: '1', x: 1}]"), budgets("[{nodes: '2'}]"), budgets("[{nodes: '2', x: 1}]")},
		"unknown: set in a list":   {budgets("[{nodes: '1', x: 1, z: 1}]"), budgets("[{nodes: '1', x: 2}]"), budgets("[{nodes: '1', x: 2, z: 1}]")},
		"unknown: a list is alike": {budgets("[{nodes: '1', x: 1}, {nodes: '2'}]"), budgets("[{nodes: '2'}, {nodes: '1'}]"), "{}"},
		"unknown: its object goes": {"spec: {disruption: {consolidateAfter: 1m, x: 1}}", "spec: {}", "spec: {disruption: {consolidateAfter: 0s}}"},
	} {
		got, err := poolDifference(t, c[0], c[1]).Patch(nodespec.PatchOptions{})
		wantJSON(t, name, c[2], got, err)
	}
}

func TestPatchWithAPrecondition(t *testing.T) {
	options := nodespec.PatchOptions{Precondition: true}
	live := decodeLive[karpenter.NodePool](t, "metadata: {resourceVersion: '7'}")
	got, err := live.Patch(options)
	wantJSON(t, "no change", "{}", got, err)
	live.Value.Labels = map[string]string{"a": "b"}
	got, err = live.Patch(options)
	wantJSON(t, "a label", "metadata: {resourceVersion: '7', labels: {a: b}}", got, err)
	if _, err := decodeLive[karpenter.NodePool](t, "spec: {}", "spec: {weight: 1}").Patch(options); err == nil || !strings.Contains(err.Error(), "resourceVersion") {
		t.Errorf("with no version: got %v", err)
	}
	if _, err := new(nodespec.Live[karpenter.NodePool]).Patch(nodespec.PatchOptions{}); err == nil {
		t.Error("a patch from nothing is given")
	}
}

func TestPatchOfFreeFormValues(t *testing.T) {
	type free struct{ Extra map[string]any }
	live := decodeLive[free](t, "Extra: {a: {x: 1, z: 2}, b: 1}")
	live.Value.Extra["a"] = map[string]any{"x": 1, "w": 3}
	got, err := live.Patch(nodespec.PatchOptions{})
	wantJSON(t, "nested", "Extra: {a: {w: 3, z: null}}", got, err)
}

func TestApplyBody(t *testing.T) {
	live := decodeLive[karpenter.NodePool](t, `
metadata:
  name: a
  uid: u
  resourceVersion: "7"
  managedFields: [{manager: m}]
  annotations: {karpenter.sh/nodepool-hash: "1", kubectl.kubernetes.io/last-applied-configuration: "{}"}
spec:
  x: 1
  limits: {cpu: 400, memory: 1Gi, nodes: 1}
  template: {spec: {requirements: [{key: a, operator: In, values: [b, c], x: 2}]}}
  disruption: {budgets: [{nodes: "1", duration: 60m}, {nodes: "2"}]}
status: {nodes: 1}`, `
spec:
  z: 3
  limits: {cpu: "400", memory: 1024Mi, nodes: 2}
  disruption: {budgets: [{nodes: "2"}, {nodes: "1", duration: 1h}]}`)
	live.Value.Spec.Template.Spec.Requirements[0].Values = []string{"c", "b"}
	const want = `
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: a}
spec:
  z: 3
  limits: {cpu: 400, memory: 1Gi, nodes: 2}
  template: {spec: {requirements: [{key: a, operator: In, values: [b, c], x: 2}]}}
  disruption: {budgets: [{nodes: "1", duration: 60m}, {nodes: "2"}]}`
	got, err := live.ApplyBody(nodespec.ApplyOptions{})
	wantJSON(t, "all", want+"\n  x: 1", got, err)
	got, err = live.ApplyBody(nodespec.ApplyOptions{OmitUnknown: true})
	wantJSON(t, "known", want, got, err)
	got, err = new(nodespec.Live[karpenter.NodePool]).ApplyBody(nodespec.ApplyOptions{})
	wantJSON(t, "not stored", "{apiVersion: karpenter.sh/v1, kind: NodePool}", got, err)
}

func TestAChangedUnknownFieldHasTheWorstImpact(t *testing.T) {
	d := poolDifference(t, "spec: {same: 1, gone: 1, other: hunter1}", "spec: {same: 1, other: hunter2, come: 1}")
	wantChanges(t, d.Changes,
		`spec.come: unset -> "(unknown field)" (recreate)`,
		`spec.gone: "(unknown field)" -> unset (recreate)`,
		`spec.other: "(unknown field)" -> "(unknown field)" (recreate)`)
	d = poolDifference(t, "{metadata: {resourceVersion: '7'}, spec: {x: 1}, status: {z: 1}}", "spec: {}")
	if len(d.Changes) != 0 || len(d.Warnings) != 1 || d.Warnings[0].Path != "spec.x" {
		t.Errorf("for a stored object: got %v and %v", d.Changes, d.Warnings)
	}
}

func TestWhatIsNoUnknownFieldStaysAFault(t *testing.T) {
	for _, text := range []string{"size: big", "accounts: [{$patch: delete}]", "login: {password:hunter2}", "x: !Ref a", "x: {a: 1, a: 2}", "x: .inf"} {
		live, err := nodespec.DecodeLive[machine]([]byte(text))
		if err == nil {
			_, err = json.Marshal(live)
		}
		if err == nil {
			t.Errorf("%q passes", text)
		}
	}
	for text, want := range map[string]bool{"spec: {x: 1}": true, "spec: {weight: a}": false} {
		if err := poolSet(t, nodespec.ReadOptions{}, text).Objects()[0].Err(); errors.Is(err, nodespec.ErrUnknownField) != want || lines(t, err) == nil {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestUnstructured(t *testing.T) {
	object := map[string]any{"spec": map[string]any{"weight": int64(1), "limits": map[string]any{"cpu": int64(400), "nodes": 2.0}}}
	if runtime.DefaultUnstructuredConverter.FromUnstructured(object, new(karpenter.NodePool)) == nil {
		t.Error("the stock converter takes numbers now; the manual says that it does not")
	}
	pool, err := nodespec.FromUnstructured[karpenter.NodePool](object)
	if err != nil {
		t.Fatal(err)
	}
	got, err := nodespec.ToUnstructured(pool)
	want := map[string]any{"spec": map[string]any{"weight": int64(1), "limits": map[string]any{"cpu": "400", "nodes": "2"}}}
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Error(diff, err)
	}
	for want, bad := range map[string]map[string]any{
		"0 spek: unknown field": {"spek": 1}, "0 the object is not JSON": {"spec": math.NaN()}, "1 there is no document": nil,
	} {
		if _, err := nodespec.FromUnstructured[karpenter.NodePool](bad); !startAlike(lines(t, err), []string{want}) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzLive(f *testing.F) {
	f.Add([]byte("{x: {a: 1}, taints: [{key: a, x: 1}], bounds: [{x: 1}], limits: {a: 1}}"), []byte("{x: {a: null}, taints: [{key: a}], accounts: [{x: 2}]}"))
	f.Fuzz(func(t *testing.T, stored, override []byte) {
		live, err := nodespec.DecodeLive[machine](stored, override)
		if err != nil {
			return
		}
		_, _ = live.Patch(nodespec.PatchOptions{})
		_, _ = live.ApplyBody(nodespec.ApplyOptions{})
		if data, err := json.Marshal(live); err == nil {
			wantChanges(t, decodeLive[machine](t, string(data)).Value.Diff(live.Value))
		}
	})
}

func TestAPatchAddsWhatOnlyAnotherChangeMakesMatter(t *testing.T) {
	live := decodeLive[karpenter.EC2NodeClass](t, "spec: {amiSelectorTerms: [{alias: al2023@latest}]}", "spec: {amiFamily: AL2023, amiSelectorTerms: [{id: ami-1}]}")
	got, err := live.Patch(nodespec.PatchOptions{})
	wantJSON(t, "the family that the alias implied", "spec: {amiFamily: AL2023, amiSelectorTerms: [{id: ami-1}]}", got, err)
}

func TestAPatchOfTheKubeletsFreeFormSettings(t *testing.T) {
	live := decodeLive[karpenter.EC2NodeClass](t, "spec: {kubelet: {maxPods: 9, a: {b: 1, c: 2}, d: 1, e.f: 1}}", "spec: {kubelet: {a: {b: 2}, d: null, e.f: 2}}")
	got, err := live.Patch(nodespec.PatchOptions{})
	wantJSON(t, "kubelet", "spec: {kubelet: {a: {b: 2, c: null}, d: null, e.f: 2}}", got, err)
}
