package nodespec_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/laws"
)

func layer(t testing.TB, name, text string, locked ...string) nodespec.Layer[machine] {
	t.Helper()
	l, err := nodespec.DecodeLayer[machine](name, []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	l.Locked = locked
	return l
}

func TestOrigins(t *testing.T) {
	_, origins, err := nodespec.Resolve(
		layer(t, "base", "{name: a, size: 1, spot: true, labels: {a.b/c: x, d: x}, taints: [{key: a, effect: x}, {key: b, effect: x}, {key: c, effect: x}], "+
			"bounds: [{min: 1, max: 2}], zones: [a], images: [i], status: {min: 1}}"),
		layer(t, "env", "{size: 1, spot: null, labels: {d: z}, taints: [{key: a, $patch: delete}, {key: c, effect: x}], bounds: [{max: 3}], status: {min: 2}}"),
		layer(t, "team", "{accounts: [{user: u}], imageId: j}"),
	)
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{
		"name": "base", "size": "env", "spot": "env", "wait": "", "imageId": "team", "images": "team", "status.min": "base",
		"labels[a.b/c]": "base", "labels[d]": "env", "labels.d": "env", "labels": "env", "labels[other]": "",
		"taints[0].effect": "base", "taints[1].value": "env", "taints[key=b,effect=x]": "base", "taints[effect=x,key=c].value": "env", "taints[key=b]": "base",
		"taints[key=a]": "env", "taints[key=a,effect=x].value": "env", "bounds[0].min": "base", "bounds.max": "env", "zones[0]": "base", "accounts[0].password": "team", "no.such[path": "",
	} {
		if got := origins.Of(path); got != want {
			t.Errorf("Of(%q) = %q, want %q", path, got, want)
		}
	}
	const want = `{"accounts":"team","bounds[0].max":"env","bounds[0].min":"base","imageId":"team","labels[a.b/c]":"base","labels[d]":"env",` +
		`"name":"base","size":"env","status.min":"base","taints[0]":"base","taints[1]":"env","zones":"base"}`
	if diff := cmp.Diff(want, compact(t, origins)); diff != "" {
		t.Error(diff)
	}
	if got := (nodespec.Origins{}).Of("name"); got != "" {
		t.Errorf("the zero value knows %q", got)
	}
}

func TestOriginOfAClearedItem(t *testing.T) {
	_, origins, err := nodespec.Resolve(layer(t, "base", "taints: [{key: a, effect: x}]"), layer(t, "env", "taints: []"), layer(t, "team", "taints: [{key: b}]"))
	if got := origins.Of("taints[key=a,effect=x]"); err != nil || got != "env" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestLocks(t *testing.T) {
	platform := layer(t, "platform", "{wait: 1h, zones: [a, b], labels: {a: b}, taints: [{key: a, effect: x}], imageId: i, login: {password: hunter2}}",
		"wait", "zones", "size", "labels[a]", "taints[key=a]", "imageId", "login")
	for text, path := range map[string]string{
		"{wait: 60m, zones: [b, a], labels: {c: d}, taints: [{key: b}], size: -1}": "",
		"wait: 2h":                            "wait",
		"wait: null":                          "wait",
		"size: 1":                             "size",
		"labels: null":                        "labels[a]",
		"taints: []":                          "taints[key=a]",
		"taints: [{key: a, effect: another}]": "taints[key=a]",
		"images: [j]":                         "imageId",
		"login: {password: hunter3}":          "login",
	} {
		merged, _, err := nodespec.Resolve(platform, layer(t, "team", text), layer(t, "bystander", "name: a"))
		if path == "" {
			if err != nil {
				t.Errorf("%s: %v", text, err)
			}
			continue
		}
		all, ok := errors.AsType[utilerrors.Aggregate](err)
		if !ok || merged != nil || len(all.Errors()) != 1 {
			t.Fatalf("%s: got %v", text, err)
		}
		fault, _ := errors.AsType[*field.Error](all.Errors()[0])
		if fault.Field != path || !strings.Contains(fault.Detail, `"team"`) || !strings.Contains(fault.Detail, `"platform"`) || strings.Contains(fault.Detail, "hunter") {
			t.Errorf("%s: got %v", text, fault)
		}
	}
}

func TestUnsetPositionsDoNotShift(t *testing.T) {
	got, _, err := nodespec.Resolve(layer(t, "base", "{zones: [a, b, c], accounts: [{user: a}, {user: b, password: p}]}"),
		nodespec.Layer[machine]{Unset: []string{"zones[0]", "zones[1]", "zones[7]", "accounts[0]", "accounts[1].password"}})
	if diff := cmp.Diff(laws.Parse[machine](t, "{zones: [c], accounts: [{user: b}]}"), got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestPathsThatDoNotExist(t *testing.T) {
	for path, want := range map[string]string{
		"":                  "cannot be empty",
		"sise":              `did you mean "size"?`,
		"size.a":            "has no parts",
		"labels.a.b/c":      "goes in brackets",
		"labels[a":          `closing "]"`,
		"login[user]":       "follows a dot",
		"zones[a=b]":        "has no keys",
		"zones[-1]":         "has no keys",
		"taints.key":        "this is a list",
		"taints[value=a]":   "[key=…,effect=…]",
		"taints[key=a]junk": `expected "." or "["`,
	} {
		for _, l := range []nodespec.Layer[machine]{{Name: "team", Unset: []string{path}}, {Name: "team", Locked: []string{path}}} {
			if _, _, err := nodespec.Resolve(l); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), `"team"`) {
				t.Errorf("%q: got %v, want %q in it", path, err, want)
			}
		}
	}
}

func TestMistypedLocksAreRefused(t *testing.T) {
	for _, path := range []string{"taints[key=a,effect=NoSchedul]", "taints[key= a]", "labels['a']", "labels[*]"} {
		if _, _, err := nodespec.Resolve(nodespec.Layer[machine]{Locked: []string{path}}); err == nil {
			t.Errorf("%s is accepted", path)
		}
	}
}

func FuzzLayer(f *testing.F) {
	f.Add("{size: null, taints: [{key: a, $patch: delete}], labels: {a: null}}", "taints[key=a,effect=x]")
	f.Add("{bounds: [{min: null}, {max: 1}], parts: [{zones: []}]}", `labels["a]"]`)
	f.Fuzz(func(t *testing.T, text, path string) {
		override, err := nodespec.DecodeLayer[machine]("override", []byte(text))
		if err != nil {
			return
		}
		base := layer(t, "base", "{size: 1, labels: {a: b}, taints: [{key: a, effect: x}], bounds: [{min: 1}], parts: [{name: p}], login: {user: u}}")
		once, origins, err := nodespec.Resolve(base, override)
		if err != nil {
			t.Fatalf("the layer's own paths %q do not read back: %v", override.Unset, err)
		}
		if name := origins.Of(path); name != "" && name != "base" && name != "override" {
			t.Fatalf("Of(%q) = %q", path, name)
		}
		// A layer that removes a value must break the lock on it.
		removed, _, err := nodespec.Resolve(nodespec.Layer[machine]{Set: once}, nodespec.Layer[machine]{Unset: []string{path}})
		_, _, lockErr := nodespec.Resolve(nodespec.Layer[machine]{Set: once, Locked: []string{path}}, nodespec.Layer[machine]{Unset: []string{path}})
		if err == nil && lockErr == nil && len(removed.Diff(once)) > 0 && !strings.ContainsAny(path, "0123456789") {
			t.Fatalf("unsetting %q changed %v under a lock", path, removed.Diff(once))
		}
	})
}
