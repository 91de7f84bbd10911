package main

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/examples/nodespec/internal/input"
	"github.com/nodespec/nodespec/examples/nodespec/internal/output"
	"github.com/nodespec/nodespec/karpenter"
)

func sameJSON(t *testing.T, want, got string) {
	t.Helper()
	var values [2]any
	for i, text := range []string{want, got} {
		if err := json.Unmarshal([]byte(text), &values[i]); err != nil {
			t.Fatal(err)
		}
	}
	if diff := cmp.Diff(values[0], values[1]); diff != "" {
		t.Errorf("(-stored +read):\n%s", diff)
	}
}

// Each file is named for its kind, and holds a document as a release wrote it.
func TestDocumentsOfEveryReleaseStillOpenWhole(t *testing.T) {
	for _, name := range new(input.Loader).KindNames() {
		files, err := filepath.Glob(root + "testdata/release-*/" + name + ".*")
		if err != nil || len(files) == 0 {
			t.Errorf("no stored document is a %s: %v", name, err)
		}
		for _, file := range files {
			got := execute("", "convert", "--kind", name, "--to", name, "-o", "json", file)
			if got.status != 0 {
				t.Fatal(got.stderr)
			}
			sameJSON(t, readFile(t, file), got.stdout)
		}
	}
}

// stored reads a file that a release wrote, and checks that writing it again loses nothing.
func stored[T any](t *testing.T, name string) T {
	t.Helper()
	text := readFile(t, root+"testdata/"+name)
	value, err := nodespec.Decode[T]([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	var again strings.Builder
	if err := output.JSON(&again, value); err != nil {
		t.Fatal(err)
	}
	sameJSON(t, text, again.String())
	return *value
}

func TestStoredLayersStillResolve(t *testing.T) {
	pool, origins, err := nodespec.Resolve(stored[[]nodespec.Layer[karpenter.NodePool]](t, "release-1/layers.json")...)
	if err != nil {
		t.Fatal(err)
	}
	if len(pool.Spec.Template.Spec.Taints) > 0 || pool.Spec.Limits["memory"] != "" || origins.Of("spec.limits[cpu]") != "production" {
		t.Errorf("got %+v", pool.Spec)
	}
}

func TestStoredGuardsStillHold(t *testing.T) {
	layers := stored[[]nodespec.Layer[karpenter.NodePool]](t, "release-2/layers.json")
	pool, _, err := nodespec.Resolve(layers...)
	if diff := cmp.Diff(new(stored[karpenter.NodePool](t, "release-2/karpenter-nodepool.json")), pool); err != nil || diff != "" {
		t.Fatal(err, diff)
	}
	base := nodespec.Layer[karpenter.NodePool]{Set: layers[0].Set}.WithGuard(stored[nodespec.Guard](t, "release-2/guard.json"))
	pool.Spec.Limits["cpu"] = "401"
	if errs := base.Admit(pool, nil); len(errs) != 1 || errs[0].Field != "spec.limits[cpu]" {
		t.Errorf("a raised limit gives %v", errs)
	}
}
