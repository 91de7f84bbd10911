package nodespec_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/karpenter"
)

func TestExplain(t *testing.T) {
	base := layer(t, "base", `size: 1
spot: true
labels: {team: a, tier: a}
taints:
  - {key: a, effect: x}
  - {key: b, effect: x, value: old}
bounds: [{min: 1, max: 2}]
images: [i]
login: {user: u, password: hunter2}
zones: [a, b]`)
	team := layer(t, "team", `taints:
  - {key: a, $patch: delete}
  - {key: b, effect: x, value: new}
size: 2
spot: null
labels: {team: b}
bounds:
  - {}
  - {max: 3}
imageId: j
login: {password: hunter3}
zones: [c]`)
	merged, origins, err := nodespec.Resolve(base, team)
	if err != nil {
		t.Fatal(err)
	}
	*base.Set.Size, *merged.Size = 8, 9 // the origins share no memory
	for path, want := range map[string]string{
		"size":            "2; base:1 1 overridden; team:4 2",
		"spot":            "; base:2 true overridden; team:5",
		"wait":            "",
		"labels.tier":     `"a"; base:3 "a"`,
		"labels":          `{"team":"b","tier":"a"}; base:3 {"team":"a","tier":"a"}; team:6 {"team":"b"}`,
		"taints[0].value": `"new"; base:6 "old" overridden; team:3 "new"`,
		"taints[key=a]":   `; base:5 {"key":"a","effect":"x"} overridden; team:2`,
		"bounds.max":      "3; base:7 2 overridden; team:9 3",
		"images":          `; base:8 ["i"] overridden; team:10`,
		"login.password":  `"(hidden)"; base:9 "(hidden)" overridden; team:11 "(hidden)"`,
		"zones[0]":        `"c"; base:10 "a" overridden; team:12 "c"`,
		"sise":            `sise: there is no field "sise"; did you mean "size"?`,
		"labels[taem]":    `labels[taem]: labels has no key "taem"; did you mean "team"? If not, write the key in double quotes`,
	} {
		e, err := origins.Explain(path)
		parts := []string{string(e.Value)}
		for _, o := range e.Layers {
			parts = append(parts, strings.TrimSpace(fmt.Sprintf("%s:%d %s", o.Layer, o.Line, o.Value))+map[bool]string{true: " overridden"}[o.Overridden])
		}
		if err != nil {
			parts = []string{err.Error()}
		}
		if got := strings.Join(parts, "; "); got != want {
			t.Errorf("%s:\n got %s\nwant %s", path, got, want)
		}
	}
	if e, _ := origins.Explain("login"); strings.Contains(compact(t, e), "hunter") {
		t.Errorf("a secret shows in %s", compact(t, e))
	}
	if _, err := (nodespec.Origins{}).Explain("size"); err == nil {
		t.Error("the zero value explains something")
	}
}

func TestACopyOfTheObjectNeverShows(t *testing.T) {
	const secret = "hunter2"
	for key, copied := range map[string]string{
		"kubectl.kubernetes.io/last-applied-configuration": `{"userData":"hunter2"}`,
		"objectset.rio.cattle.io/applied":                  secret,
		"kapp.k14s.io/original":                            `{"spec":{"userData":"hunter2"}}`,
		"example.com/backup":                               `{"spec":{"userData":"hunter2"}}`,
	} {
		stored := &karpenter.EC2NodeClass{}
		stored.Annotations = map[string]string{key: copied, "team": "web"}
		base := nodespec.Layer[karpenter.EC2NodeClass]{Set: stored}
		_, origins, _ := nodespec.Resolve(base)
		shown := fmt.Sprint(stored.Diff(nil))
		for _, path := range []string{"metadata", "metadata.annotations", "metadata.annotations[" + key + "]"} {
			e, err := origins.Explain(path)
			base.Locked = []string{path}
			_, _, breach := nodespec.Resolve(base, nodespec.Layer[karpenter.EC2NodeClass]{Unset: []string{"metadata.annotations"}})
			if err != nil || breach == nil {
				t.Fatalf("%s: got %v and %v", path, err, breach)
			}
			shown += compact(t, e) + breach.Error()
		}
		if strings.Contains(shown, secret) || !strings.Contains(shown, `"team":"web"`) {
			t.Errorf("%s: got %s", key, shown)
		}
	}
}
