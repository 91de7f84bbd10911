package main

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nodespec/nodespec"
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
	for _, name := range new(session).kindNames() {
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

func TestStoredLayersStillResolve(t *testing.T) {
	stored := readFile(t, root+"testdata/release-1/layers.json")
	layers, err := nodespec.Decode[[]nodespec.Layer[karpenter.NodePool]]([]byte(stored))
	if err != nil {
		t.Fatal(err)
	}
	var again strings.Builder
	if err := printJSON(&again, layers); err != nil {
		t.Fatal(err)
	}
	sameJSON(t, stored, again.String())
	pool, origins, err := nodespec.Resolve(*layers...)
	if err != nil {
		t.Fatal(err)
	}
	if len(pool.Spec.Template.Spec.Taints) > 0 || pool.Spec.Limits["memory"] != "" || origins.Of("spec.limits[cpu]") != "production" {
		t.Errorf("got %+v", pool.Spec)
	}
}
