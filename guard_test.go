package nodespec_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/palette"
)

type poolLayer = nodespec.Layer[karpenter.NodePoolSpec]

func specLayer(t testing.TB, name, text string, tightenOnly ...string) poolLayer {
	t.Helper()
	return decodeLayer[karpenter.NodePoolSpec](t, name, text).WithGuard(nodespec.Guard{TightenOnly: tightenOnly})
}

const guardedSpec = `limits:
  cpu: 400
template:
  metadata: {labels: {example.com/tier-1: a, example.com/owner: a}}
  spec:
    taints: [{key: dedicated, effect: NoSchedule}]
    requirements:
      - {key: kubernetes.io/arch, operator: In, values: [amd64, arm64]}
      - {key: cpu, operator: Lt, values: ["33"]}
`

func TestABreachNamesTheLayersAndTheirLines(t *testing.T) {
	_, _, err := nodespec.Resolve(specLayer(t, "base", guardedSpec, "limits"), specLayer(t, "env", "limits: {cpu: 200}"),
		specLayer(t, "team", "weight: 1\nlimits:\n  cpu: 300"), specLayer(t, "bystander", "weight: 2"))
	const want = `limits[cpu]: Forbidden: layer "team" raises the cap from "200" to "300", but layer "base" lets it only be tightened (team:3, env:1, base:2)`
	if fmt.Sprint(err) != want {
		t.Errorf("got %v", err)
	}
}

func TestAGuardBindsOnlyLaterLayers(t *testing.T) {
	if _, _, err := nodespec.Resolve(specLayer(t, "base", guardedSpec), specLayer(t, "env", "limits: {cpu: 900}", "limits"), specLayer(t, "team", "limits: {cpu: 800}")); err != nil {
		t.Error(err)
	}
}

func TestGuardedListsAddUp(t *testing.T) {
	base := specLayer(t, "base", guardedSpec, "template.spec.requirements", "disruption")
	team := specLayer(t, "team", `template:
  spec:
    requirements:
      - {key: cpu, operator: Gt, values: ["7"]}
disruption:
  budgets:
    - nodes: "5"
`)
	before := compact(t, []poolLayer{base, team})
	merged, origins, err := nodespec.Resolve(base, team, team)
	if err != nil {
		t.Fatal(err)
	}
	want := laws.Edit(t, base.Set, `{template: {spec: {requirements: [{key: cpu, operator: Lt, values: ["33"]}, {key: cpu, operator: Gt, values: ["7"]}]}},
		disruption: {consolidateAfter: 0s, consolidationPolicy: WhenEmptyOrUnderutilized, budgets: [{nodes: 10%}, {nodes: "5"}]}}`)
	if diff := cmp.Diff(want, merged); diff != "" {
		t.Error(diff)
	}
	if compact(t, []poolLayer{base, team}) != before {
		t.Error("Resolve changed its layers")
	}
	for path, want := range map[string]string{
		"template.spec.requirements[1].values[0]": "base:9", "template.spec.requirements[2].operator": "team:4",
		"disruption.budgets[0].nodes": ":0", "disruption.budgets[1].nodes": "team:7",
	} {
		if got := fmt.Sprint(origins.Of(path), ":", origins.Line(path)); got != want {
			t.Errorf("%s is from %s, want %s", path, got, want)
		}
	}
}

func TestPathsThatWouldProtectNothing(t *testing.T) {
	for path, want := range map[string]string{
		"limits[memroy]":                     `did you mean "memory"?`,
		"limits.CPU":                         `did you mean "cpu"?`,
		"limts":                              `did you mean "limits"?`,
		"template.spec.taints[key=dedicatd]": `did you mean "dedicated"?`,
		"template.spec.requirements[key=kubernetes.io/arhc]": `did you mean "kubernetes.io/arch"?`,
		"template.spec.requirements[key=arch]":               `did you mean "kubernetes.io/arch"?`,
		"limits[cpu,memory]":                                 "several keys",
		"limits[cpu memory]":                                 "several keys",
		"limits[nvidia.com/*]":                               "several keys",
		"limits[]":                                           "the whole map",
		"template.spec.taints[key=a,key=b]":                  "an item has one key",
		"limits[memory]":                                     "",
		"limits[example.com/fpga]":                           "",
		`limits["memroy"]`:                                   "",
	} {
		for _, guard := range []nodespec.Guard{{Locked: []string{path}}, {TightenOnly: []string{path}}} {
			if _, _, err := nodespec.Resolve(specLayer(t, "base", guardedSpec).WithGuard(guard)); (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
				t.Errorf("%+v: got %v, want %q", guard, err, want)
			}
		}
	}
	for path, want := range map[string]string{
		"weight":                "lock it instead",
		"template.metadata":     "lock it instead",
		"disruption.budgets[0]": "disruption.budgets is tightened as a whole",
		"template.spec.taints[key=dedicated].value": "template.spec.taints is tightened as a whole",
	} {
		if _, _, err := nodespec.Resolve(specLayer(t, "base", guardedSpec, path)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
	absent := nodespec.Guard{Locked: []string{"template.metadata.labels[example.com/tier-2]", "template.metadata.labels[example.com/team]"}}
	if _, _, err := nodespec.Resolve(specLayer(t, "base", guardedSpec).WithGuard(absent)); err != nil {
		t.Errorf("a key may be locked as absent: %v", err)
	}
}

func TestAdmit(t *testing.T) {
	guarded := specLayer(t, "base", guardedSpec).WithGuard(nodespec.Guard{Locked: []string{"template.spec.expireAfter", "weight"}, TightenOnly: []string{"limits"}})
	stored := nodespec.Merge(guarded.Set)
	stored.Default()
	if errs := guarded.Admit(stored, nil); errs != nil {
		t.Errorf("the server's defaults are no change: %v", errs)
	}
	spec := field.NewPath("spec")
	field.ErrorMatcher{}.ByType().ByField().ByOrigin().Test(t, field.ErrorList{
		field.Forbidden(spec.Child("weight"), "").WithOrigin("locked"), field.Forbidden(spec.Child("limits").Key("cpu"), "").WithOrigin("tighten-only"),
	}, guarded.Admit(laws.Edit(t, stored, "{weight: 1, limits: {cpu: 401}}"), spec))
	if len(guarded.Admit(nil, nil)) != 1 || (poolLayer{}).Admit(nil, nil) != nil {
		t.Error("nil must count as an empty value")
	}
}

func TestAdmitUpdateForgivesWhatGetsNoWorse(t *testing.T) {
	guarded := specLayer(t, "base", guardedSpec).WithGuard(nodespec.Guard{Locked: []string{"weight"}, TightenOnly: []string{"limits", "template.spec.requirements"}})
	const wide = "template: {spec: {requirements: [{key: kubernetes.io/arch, operator: In, values: [amd64, arm64, s390x]}]}}"
	stored := laws.Edit(t, guarded.Set, "{weight: 1, limits: {cpu: 800}, "+wide+"}")
	if got := len(guarded.AdmitUpdate(stored, nil, nil)); got != 3 {
		t.Fatalf("a create has %d breaches, want 3", got)
	}
	for edit, want := range map[string][]string{
		"{template: {metadata: {labels: {new: label}}}}": nil,
		"{limits: {cpu: 600}}":                           nil,
		"{limits: {cpu: 801}}":                           {"spec.limits[cpu]"},
		"{limits: null}":                                 {"spec.limits[cpu]"},
		"{weight: 2}":                                    {"spec.weight"},
		"{template: {spec: {requirements: []}}}":         {"spec.template.spec.requirements[key=cpu]", "spec.template.spec.requirements[key=kubernetes.io/arch]"},
	} {
		var got []string
		for _, err := range guarded.AdmitUpdate(laws.Edit(t, stored, edit), stored, field.NewPath("spec")) {
			got = append(got, err.Field)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", edit, diff)
		}
	}
	mistyped := guarded.WithGuard(nodespec.Guard{Locked: []string{"wieght"}})
	if got := mistyped.AdmitUpdate(stored, stored, nil); len(got) != 1 {
		t.Errorf("a guard's own fault is never forgiven, got %v", got)
	}
}

func TestStoredLayersKeepTheirGuards(t *testing.T) {
	for stored, refuses := range map[string]bool{
		`{"name":"base","set":{"limits":{"cpu":"400"}},"unset":["weight"],"locked":["limits[cpu]"]}`: true, // as the first release wrote it
		compact(t, specLayer(t, "base", guardedSpec, "limits")):                                      true,
		compact(t, specLayer(t, "base", guardedSpec)):                                                false,
	} {
		var base poolLayer
		if err := json.Unmarshal([]byte(stored), &base); err != nil || compact(t, base) != stored {
			t.Fatalf("%s reads back as %s, %v", stored, compact(t, base), err)
		}
		if _, _, err := nodespec.Resolve(base, specLayer(t, "team", "limits: {cpu: 401}")); refuses != (err != nil) {
			t.Errorf("%s: got %v", stored, err)
		}
	}
}

func TestAnotherFlavorKeepsNoFigureInSilence(t *testing.T) {
	base, _ := nodespec.DecodeLayer[palette.OpenStackMachinePool]("base", []byte("flavorConfig: {name: small, numCPUs: 2, memoryMiB: 4096, diskGiB: 0}"))
	for text, want := range map[string]string{
		"{name: large}":                              "flavorConfig.numCPUs stale-value, flavorConfig.memoryMiB stale-value",
		"{name: large, numCPUs: 2}":                  "flavorConfig.memoryMiB stale-value",
		"{name: large, numCPUs: null, memoryMiB: 0}": "",
		"{name: small}":                              "",
		"{numCPUs: 4}":                               "",
	} {
		team, _ := nodespec.DecodeLayer[palette.OpenStackMachinePool]("team", []byte("flavorConfig: "+text))
		if _, origins, err := nodespec.Resolve(base, team); err != nil || laws.Summary(nil, origins.Warnings(), nil) != want {
			t.Errorf("%s: got %v, %v", text, origins.Warnings(), err)
		}
	}
}

// breaches returns the rule and the path of each finding in an error.
func breaches(err error) string {
	findings, _ := errors.AsType[nodespec.Findings](err)
	var all []string
	for _, f := range findings {
		all = append(all, f.Rule+" "+f.Path)
	}
	return strings.Join(all, ", ")
}

func decodeLayer[T any](t testing.TB, name, text string) nodespec.Layer[T] {
	t.Helper()
	l, err := nodespec.DecodeLayer[T](name, []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestALockClosesTheWaysRoundIt(t *testing.T) {
	base := decodeLayer[palette.OpenStackMachinePool](t, "org", "{size: 3, minSize: 2, maxSize: 6}").WithGuard(nodespec.Guard{Locked: []string{"maxSize"}})
	for text, want := range map[string]string{
		"size: 6":                 "",
		"{name: a, size: 7}":      "locked size",
		"maxSize: 5":              "locked maxSize",
		"{maxSize: 9, size: 500}": "locked maxSize",
	} {
		if _, _, err := nodespec.Resolve(base, decodeLayer[palette.OpenStackMachinePool](t, "team", text)); breaches(err) != want {
			t.Errorf("%s: got %q in %v, want %q", text, breaches(err), err, want)
		}
	}
}

func TestGuardsOnModelsInAListOrAMap(t *testing.T) {
	type fleet struct {
		Spec struct {
			Main   karpenter.NodePoolSpec             `json:"main"`
			ByName map[string]*karpenter.NodePoolSpec `json:"byName"`
			Listed []karpenter.NodePoolSpec           `json:"listed"`
		} `json:"spec"`
	}
	base := decodeLayer[fleet](t, "org", "spec: {byName: {web: {limits: {cpu: 4}}}, listed: [{limits: {cpu: 4}}]}")
	for _, row := range []struct{ path, override, want string }{
		{"spec", "", "layer-path spec"},
		{"spec.byName", "", "layer-path spec.byName"},
		{"spec.byName[web]", "byName: {web: {limits: {cpu: 3}}, other: {weight: 1}}", ""},
		{"spec.byName[web]", "byName: {web: {limits: {cpu: 5}}}", "tighten-only spec.byName[web].limits[cpu]"},
		{"spec.byName[web].limits", "byName: {web: null}", "tighten-only spec.byName[web]"},
		{"spec.listed[0].limits", "listed: [{limits: {cpu: 3}}]", ""},
		{"spec.listed[0].limits[cpu]", "listed: [{weight: 1, limits: {cpu: 4}, replicas: 9}]", "tighten-only spec.listed[0].limits[cpu]"},
	} {
		_, _, err := nodespec.Resolve(base.WithGuard(nodespec.Guard{TightenOnly: []string{row.path}}), decodeLayer[fleet](t, "team", "spec: {"+row.override+"}"))
		if breaches(err) != row.want {
			t.Errorf("%+v: got %q in %v", row, breaches(err), err)
		}
	}
}

// Past some dozens of layers, Resolve sets long lists and maps aside. Two layers at a time never get there.
func TestManyLayersResolveAsTheyDoOneByOne(t *testing.T) {
	laws.Large(t)
	guard := nodespec.Guard{Locked: []string{"template.metadata.labels[k1]"}, TightenOnly: []string{"template.spec.taints"}}
	edits := []string{
		"spec: {taints: [{key: k%d, effect: NoSchedule}]}", "spec: {startupTaints: [{key: k%d}, {key: k%[1]d, value: b}]}", "spec: {startupTaints: [{key: k%d}]}",
		"metadata: {labels: {k%d: a}}", "metadata: {annotations: {k%d: a}}", "metadata: {annotations: {k%d: b}}",
	}
	rare := []string{
		"spec: {taints: [{key: k%d, effect: NoSchedule, value: b}]}", "spec: {taints: [{key: k%d, $patch: delete}]}", "metadata: {labels: {k1: v%d}}",
		"spec: {startupTaints: [{key: k%d, $patch: delete}]}", "metadata: {annotations: {k%d: null}}", "spec: {startupTaints: [], expireAfter: %dh}",
	}
	random := rand.New(rand.NewPCG(1, 2))
	stack := []poolLayer{specLayer(t, "base", "template: {metadata: {labels: {k1: a}}}").WithGuard(guard)}
	want, refused := stack[0].Set, 0
	for i := range 700 {
		edit := edits[random.IntN(len(edits))]
		if i%20 == 19 {
			edit = rare[i/20%len(rare)]
		}
		next := specLayer(t, "team", "template: {"+fmt.Sprintf(edit, random.IntN(60))+"}")
		if merged, _, err := nodespec.Resolve(poolLayer{Set: want}.WithGuard(guard), next); err == nil {
			want, stack = merged, append(stack, next)
		} else if _, _, atOnce := nodespec.Resolve(append(slices.Clip(stack), next)...); breaches(atOnce) != breaches(err) {
			t.Fatalf("layer %d: got %v, want %v", i, atOnce, err)
		} else {
			refused++
		}
	}
	got, _, err := nodespec.Resolve(stack...)
	if diff := cmp.Diff(want, got); diff != "" || err != nil || refused == 0 {
		t.Errorf("%d refused, %v\n%s", refused, err, diff)
	}
}

func TestDecodeGuard(t *testing.T) {
	for text, want := range map[string]string{
		"":                                   "there is no document",
		"tigthenOnly: []":                    `did you mean "tightenOnly"?`,
		"{}":                                 "guards nothing",
		"locked: []\ntightenOnly:":           "guards nothing",
		"locked: [a, '']":                    "locked[1]: a path cannot be empty",
		"locked: spec":                       "locked",
		"locked: [a]\n---\ntightenOnly: [b]": "document",
	} {
		if _, err := nodespec.DecodeGuard([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzGuard(f *testing.F) {
	f.Add("{locked: ['limits[cpu]'], tightenOnly: [template, disruption.budgets]}", "{limits: null, disruption: {budgets: [{nodes: 5%}]}}")
	f.Add("tightenOnly:\n- template.spec.requirements[key=cpu]\n", "template: {spec: {requirements: [{key: cpu, $patch: delete}, {key: cpu}]}}")
	f.Fuzz(func(t *testing.T, guardText, overrideText string) {
		guard, guardErr := nodespec.DecodeGuard([]byte(guardText))
		team, teamErr := nodespec.DecodeLayer[karpenter.NodePoolSpec]("team", []byte(overrideText))
		if guardErr != nil || teamErr != nil {
			return
		}
		base := specLayer(t, "base", guardedSpec).WithGuard(guard)
		merged, origins, err := nodespec.Resolve(base, team)
		if err != nil {
			return
		}
		base.Locked = nil // Resolve holds a lock to what is written, and Admit to the defaults too
		if errs := base.Admit(merged, nil); errs != nil {
			t.Fatalf("the base does not admit what it resolved to: %v", errs)
		}
		for path, name := range origins.All() {
			if e, err := origins.Explain(path); err == nil && (origins.Line(path) == 0 || len(e.Layers) == 0) {
				t.Fatalf("%s is from %s, on no line: %+v", path, name, e)
			}
		}
	})
}
