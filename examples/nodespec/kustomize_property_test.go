package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/nodespec/nodespec/internal/testkit/laws"
)

func kustomizeBuild(folder string) ([]byte, error) {
	built, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(filesys.MakeFsOnDisk(), folder)
	if err != nil {
		return nil, err
	}
	return built.AsYaml()
}

// overlayOf makes a base, a component and two overlays. Each choice comes from pick.
func overlayOf(pick func(what string, options ...string) string) files {
	duration := func(what string) string { return pick(what, "720h", "24h", "1h") }
	tree := files{"base/kustomization.yaml": "resources: [anchor.yaml" + pick("listed", ", web.yaml, gpu.yaml", ", web.yaml") + "]", "base/anchor.yaml": pool("anchor", "1h")}
	tree["base/web.yaml"] = strings.Replace(pool("web", duration("web")), "name: web", "name: web\n  labels: {tier: "+pick("tier", "a", "b")+"}", 1)
	if strings.Contains(tree["base/kustomization.yaml"], "gpu") {
		tree["base/gpu.yaml"] = pool("gpu", duration("gpu"))
	}
	for _, layer := range []string{"mid", "prod"} {
		text := map[string]string{"mid": overBase, "prod": "resources: [../mid]\n"}[layer]
		text += pick(layer+" extra", "", "", "namespace: a\n", "commonAnnotations: {a: b}\n", "components: [../part]\n", "nameSuffix: -x\n", "transformers: [t.yaml]\n")
		if strings.Contains(text, "part") {
			tree["part/kustomization.yaml"] = "kind: Component\n" + patching(expiry, duration("component"))
		}
		if strings.Contains(text, "t.yaml") {
			tree[layer+"/t.yaml"] = "apiVersion: builtin\nkind: PatchTransformer\nmetadata: {name: t}\ntarget: {name: web}\npatch: '[{op: add, path: /spec/weight, value: 7}]'"
		}
		text += "patches:\n"
		for i := range 2 {
			what, name := fmt.Sprint(layer, i), fmt.Sprint("p", i, ".patch")
			target := pick(what+" target", ", target: {kind: NodePool}", ", target: {name: web}", ", target: {labelSelector: tier=a}", ", target: {version: v1, name: g.*}", "")
			merge := "apiVersion: karpenter.sh/v1\nkind: NodePool\nmetadata: {name: web}\n"
			options := []string{merge + "spec: {template: {spec: {expireAfter: " + duration(what) + "}}}", merge + "spec: {limits: {cpu: 5}}"}
			if target != "" {
				options = append(options, "- {op: replace, path: "+expiry+", value: "+duration(what)+"}", "- {op: add, path: /spec/template/spec/requirements/0/values/-, value: arm64}")
			}
			if strings.Contains(target, "g.*") {
				options = append(options, merge+"$patch: delete")
			}
			tree[layer+"/"+name] = pick(what+" patch", options...)
			text += "- {path: " + name + target + "}\n"
		}
		tree[layer+"/kustomization.yaml"] = text
	}
	return tree
}

func changesIn(t *rapid.T, got outcome) []string {
	var lines []string
	for line := range strings.Lines(got.stdout) {
		var d struct {
			Kind, Name, Impact string
			Changes            json.RawMessage
		}
		if err := json.Unmarshal([]byte(line), &d); err != nil {
			t.Fatal(err)
		}
		lines = append(lines, fmt.Sprintf("%s", d))
	}
	slices.Sort(lines)
	return append(lines, fmt.Sprint("status ", got.status))
}

func TestDiffOfSourcesIsDiffOfTheirBuilds(t *testing.T) {
	if checks := flag.Lookup("rapid.checks"); checks.Value.String() == checks.DefValue { // each case is four builds
		_ = checks.Value.Set("15")
		defer checks.Value.Set(checks.DefValue) //nolint:errcheck // both are numbers
	}
	scratch := t.TempDir()
	laws.Check(t, func(t *rapid.T) {
		folder, err := os.MkdirTemp(scratch, "")
		chosen := map[string]int{}
		version := func(edits bool) files {
			return overlayOf(func(what string, options ...string) string {
				if _, known := chosen[what]; !known || edits && rapid.IntRange(0, 5).Draw(t, "edit") == 5 {
					chosen[what] = rapid.IntRange(0, 20).Draw(t, what)
				}
				return options[chosen[what]%len(options)]
			})
		}
		for name, text := range sides(version(false), version(true)) {
			name = filepath.Join(folder, name)
			err = errors.Join(err, os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(text), 0o600))
		}
		old, updated := filepath.Join(folder, "old"), filepath.Join(folder, "new")
		for _, side := range []string{old, updated} {
			built, buildErr := kustomizeBuild(filepath.Join(side, "prod"))
			if buildErr != nil {
				t.Skip(buildErr) // a patch has lost its object
			}
			err = errors.Join(err, os.WriteFile(side+".yaml", built, 0o600))
		}
		if err != nil {
			t.Fatal(err)
		}
		gate := func(old, updated string) []string {
			return changesIn(t, execute("", "diff", "--fail-on", "roll", "-o", "json", old, updated))
		}
		if diff := cmp.Diff(gate(old+".yaml", updated+".yaml"), gate(old, updated)); diff != "" {
			t.Fatalf("(-builds +sources):\n%s", diff)
		}
	})
}
