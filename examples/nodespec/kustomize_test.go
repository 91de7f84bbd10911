package main

import (
	"fmt"
	"maps"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
)

type files = map[string]string

func pool(name, expireAfter string) string {
	return `apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: ` + name + `
spec:
  template:
    spec:
      expireAfter: ` + expireAfter + `
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
        - {key: kubernetes.io/arch, operator: In, values: [amd64]}
  limits: {cpu: 100}
`
}

// patching is the part of a kustomization that sets a value in every pool.
func patching(path, value string) string {
	return "patches:\n- target: {kind: NodePool}\n  patch: |-\n    - op: add\n      path: " + path + "\n      value: " + value + "\n"
}

const (
	expiry  = "/spec/template/spec/expireAfter"
	removed = "(removed)"
	app     = `{apiVersion: apps/v1, kind: Deployment, metadata: {name: app}, spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}},
  spec: {nodeSelector: {kubernetes.io/arch: amd64}, containers: [{name: c, image: i}]}}}}`
)

func with(base, edits files) files {
	all := maps.Clone(base)
	maps.Copy(all, edits)
	maps.DeleteFunc(all, func(_, text string) bool { return text == removed })
	return all
}

// sides puts two trees in the folders old and new.
func sides(old, updated files) files {
	both := files{}
	for side, tree := range map[string]files{"old/": old, "new/": updated} {
		for name, text := range tree {
			both[side+name] = text
		}
	}
	return both
}

type gateCase struct {
	name        string
	old, edits  files // old is laid over the table's tree, and edits over that
	flags       string
	status      int
	says, hides string
}

func runGate(t *testing.T, tree files, cases []gateCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			old := with(tree, c.old)
			inFolder(t, sides(old, with(old, c.edits)))
			got := execute("", strings.Fields("diff --fail-on roll old new "+c.flags)...)
			if said := got.stdout + got.stderr; got.status != c.status || !strings.Contains(said, c.says) || c.hides != "" && strings.Contains(said, c.hides) {
				t.Errorf("want status %d and %q without %q, got %d and\n%s", c.status, c.says, c.hides, got.status, said)
			}
		})
	}
}

const prod, overBase = "prod/kustomization.yaml", "resources: [../base]\n"

var overlay = files{"base/kustomization.yaml": "resources: [web.yaml]", "base/web.yaml": pool("web", "720h"), prod: overBase}

func TestDiffOfOverlays(t *testing.T) {
	const drained, remote = "deleted: its nodes are drained", "resources: [../base, 'https://user:s3cret@example.invalid/a.git//b?ref=v1']\n"
	flux := "apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {name: a}\nspec: {path: ./base}"
	runGate(t, overlay, []gateCase{
		{name: "nothing", says: "0 changes in 1 document, impact none\n", hides: "web"},
		{name: "a patch", edits: files{prod: overBase + patching(expiry, "1h")}, status: 1, says: `"720h" -> "1h" (roll)`},
		{name: "a harmless patch", edits: files{prod: overBase + patching("/spec/weight", "5")}, says: "impact in-place"},
		{name: "a namespace", edits: files{prod: overBase + "namespace: a"}},
		{name: "an overridden value", old: files{prod: overBase + patching(expiry, "1h")}, edits: files{"base/web.yaml": pool("web", "2h")}, says: "0 changes"},
		{name: "a base that Flux applies too", old: files{prod: overBase + patching(expiry, "1h"), "flux.yaml": flux}, edits: files{"base/web.yaml": pool("web", "2h")}, status: 1, says: `"720h" -> "2h"`},
		{name: "a dropped base", edits: files{prod: "resources: []"}, status: 1, says: drained},
		{name: "a dropped file", edits: files{"base/kustomization.yaml": "resources: []"}, status: 1, says: drained},
		{name: "a removed overlay", edits: files{prod: removed}, status: 1, says: drained},
		{name: "a renamed overlay", edits: files{prod: removed, "live/kustomization.yaml": overBase}, says: "0 changes"},
		{name: "a first overlay", old: files{prod: removed}, edits: files{prod: overBase + patching(expiry, "1h")}, status: 1, says: "(roll)"},
		{name: "a second overlay", edits: files{"dev/kustomization.yaml": overBase + patching(expiry, "1h")}, says: "added, impact new-nodes"},
		{name: "a first kustomization", old: files{prod: removed, "base/kustomization.yaml": removed}, edits: files{"base/kustomization.yaml": "resources: [web.yaml]"}, says: "0 changes"},
		{name: "a file that is listed at last", old: files{"base/gpu.yaml": pool("gpu", "1h")}, edits: files{"base/kustomization.yaml": "resources: [web.yaml, gpu.yaml]"}},
		{name: "a build that breaks", edits: files{prod: "resources: [../base, gone.yaml]"}, status: 1, says: "new/prod/gone.yaml: no such file", hides: drained},
		{name: "a typo in a key", edits: files{prod: overBase + "patchs: []"}, status: 1, says: `unknown field "patchs"`, hides: drained},
		{name: "a build that stays broken", old: files{prod: "resources: [../base, gone.yaml]"}, edits: files{"README.md": "a"}, says: "skipped: it does not build"},
		{name: "a change in a broken build", old: files{prod: "resources: [../base, gone.yaml]"}, edits: files{"base/web.yaml": pool("web", "1h")}, status: 1, says: "not-compared"},
		{name: "a mended build", old: files{prod: "resources: [../base, gone.yaml]"}, edits: files{prod: overBase}, status: 1, says: "not-compared"},
		{name: "an unrelated broken build", edits: files{"app/kustomization.yaml": "resources: [gone.yaml]"}},
		{name: "a remote base", old: files{prod: remote}, edits: files{prod: strings.Replace(remote, "v1", "v2", 1)}, status: 1, says: "not-compared", hides: "s3cret"},
		{name: "a patch for a remote base", old: files{prod: remote + patching("/spec/weight", "1")}, edits: files{prod: remote + patching("/spec/weight", "2")}, status: 1, says: "not-compared"},
		{name: "a file beside a remote base", old: files{prod: remote + "patches: [{path: p.yaml}]", "prod/p.yaml": app}, edits: files{"base/web.yaml": pool("web", "720h") + "  weight: 3"}, says: "spec.weight", hides: "not-compared"},
		{name: "a chart's values", old: files{"k/kustomization.yaml": "helmCharts: [{name: karpenter-pools, valuesFile: v.yaml}]", "k/v.yaml": "a: 1"}, edits: files{"k/v.yaml": "a: 2"}, status: 1, says: "--enable-helm"},
		{name: "another chart's values", old: files{"k/kustomization.yaml": "helmCharts: [{name: redis, valuesFile: v.yaml}]", "k/v.yaml": "a: 1"}, edits: files{"k/v.yaml": "a: 2"}},
		{name: "a component that nothing includes", old: files{"c/kustomization.yaml": "kind: Component\n" + patching(expiry, "1h")}, edits: files{"c/kustomization.yaml": "kind: Component\n" + patching(expiry, "2h")}, status: 1, says: "not-compared"},
		{name: "a component that is taken up", old: files{"c/kustomization.yaml": "kind: Component\n" + patching("/spec/weight", "1")}, edits: files{prod: overBase + "components: [../c]"}, says: "spec.weight"},
		{name: "an excluded base", edits: files{"base/web.yaml": pool("web", "1h")}, old: files{"a.yaml": pool("a", "1h")}, flags: "--exclude web.yaml"},
		{
			name: "a workload of another target", old: files{"base/web.yaml": pool("web", "720h"), "kustomization.yaml": "resources: [app.yaml]", "app.yaml": app},
			edits: files{"base/web.yaml": strings.Replace(pool("web", "720h"), "amd64", "arm64", 1)}, status: 1, says: "no-longer-fits",
		},
	})
}

func TestAFindingNamesWhatSetTheValue(t *testing.T) {
	const header = "apiVersion: karpenter.sh/v1\nkind: NodePool\nmetadata: {name: web}\n"
	for want, edits := range map[string]files{
		"base/web.yaml:8: spec.template.spec.expireAfter":                   {"base/web.yaml": pool("web", "soon"), prod: overBase + "namePrefix: a-", "dev/kustomization.yaml": overBase},
		"base/web.yaml:21: spec.template.spec.expireAfter":                  {"base/web.yaml": pool("w", "1h") + "---\n" + pool("web", "soon")},
		"prod/kustomization.yaml:7: spec.weight":                            {prod: overBase + patching("/spec/weight", "0")},
		"prod/kustomization.yaml:7: spec.template.spec.requirements[1].key": {prod: overBase + patching("/spec/template/spec/requirements/-", "{key: 'a b', operator: Exists}")},
		"prod/b.yaml:5: spec.weight":                                        {prod: overBase + "patches: [{path: a.yaml}, {path: b.yaml}]", "prod/a.yaml": header + "spec: {weight: 0}", "prod/b.yaml": header + "spec:\n  weight: 0"},
		"prod/a.yaml:4: spec.wieght":                                        {prod: overBase + "patchesStrategicMerge: [a.yaml]", "prod/a.yaml": header + "spec: {wieght: {a: 1}}"},
		"prod/kustomization.yaml:1: metadata.labels[a]":                     {prod: overBase + "commonLabels: {a: 'b c'}"},
		"prod/kustomization.yaml: does not build: no resource matches":      {prod: overBase + "patches: [{path: a.yaml}]", "prod/a.yaml": strings.Replace(header, "web", "www", 1) + "spec: {a: s3cret}"},
		"prod/kustomization.yaml: does not build: run kustomize build":      {prod: overBase + "patches: [{patch: '{userData: s3cret}', path: a}]"},
		"does not build: prod/a.yaml:5: not valid YAML: a tab":              {prod: overBase + "patches: [{path: a.yaml}]", "prod/a.yaml": header + "spec:\n\ta: s3cret"},
		"does not build: kind should be Kustomization":                      {prod: overBase + "kind: kustomization"},
		"base/kustomization.yaml: does not build: cycle detected":           {"base/kustomization.yaml": "resources: [web.yaml, ../prod]"},
		"prod/kustomization.yaml: does not build: prod/a.yaml:":             {prod: "resources: [../base, a.yaml]", "prod/a.yaml": aliasBomb()},
	} {
		inFolder(t, with(overlay, edits))
		got := execute("", "check", ".")
		if said := got.stdout + got.stderr; got.status != 1 || strings.Count(said, want) != 1 || strings.Contains(said, "s3cret") {
			t.Errorf("want %q once, got %d and\n%s", want, got.status, said)
		}
	}
}

func aliasBomb() string {
	text := "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\na0: &a0 [x, x]\n"
	for i := range 40 {
		text += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	return text
}

func TestWhereAListedFileMayLie(t *testing.T) {
	inFolder(t, with(overlay, files{"flux/kustomization.yaml": "resources: [../base/web.yaml]"}))
	for args, want := range map[string]string{
		"check prod":                    "1 document: 0 invalid",
		"check prod/kustomization.yaml": "1 document: 0 invalid",
		"check .":                       "2 documents: 0 invalid",
		"check flux":                    "base/web.yaml: it lies outside the folder that was given",
	} {
		if got := execute("", strings.Fields(args)...); !strings.Contains(got.stderr, want) {
			t.Errorf("%s: got %+v", args, got)
		}
	}
}

// listen counts the connections to a port of loopback.
func listen(t *testing.T) (address string, connections *atomic.Int64) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Skip(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	connections = new(atomic.Int64)
	go func() {
		for connection, err := listener.Accept(); err == nil; connection, err = listener.Accept() {
			connections.Add(1) // before the client can see the end
			_ = connection.Close()
		}
	}()
	return listener.Addr().String(), connections
}

func TestABuildUsesNoNetworkAndNoProgram(t *testing.T) {
	address, connections := listen(t)
	programs := t.TempDir()
	ran := filepath.Join(programs, "ran")
	for _, name := range []string{"git", "helm", "docker", "plugin"} {
		if err := os.WriteFile(filepath.Join(programs, name), []byte("#!/bin/sh\necho >"+ran+"\nexit 1"), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", programs)
	url := "http://" + address + "/a/b"
	builtin := "apiVersion: builtin\nkind: PatchTransformer\nmetadata: {name: a}\npath: " + url
	function := "apiVersion: a.example.com/v1\nkind: A\nmetadata: {name: a, annotations: {config.kubernetes.io/function: '%s'}}"
	var kustomizations []string
	for _, key := range []string{"bases", "components", "generators", "transformers", "validators", "crds", "configurations", "patchesStrategicMerge"} {
		for _, remote := range []string{url, "HTTP://" + address + "/a.git//b?ref=c", "git::" + url, "ssh://git@" + address + "/a/b", "git@127.0.0.1:a/b", "file:///a/b.git"} {
			kustomizations = append(kustomizations, key+": ['"+remote+"']")
		}
	}
	kustomizations = append(kustomizations,
		"patches: [{path: '"+url+"'}]", "replacements: [{path: '"+url+"'}]", "openapi: {path: '"+url+"'}", "configMapGenerator: [{name: a, files: ['"+url+"']}]",
		"helmCharts: [{name: a, repo: '"+url+"'}]", "transformers: [builtin.yaml]", "transformers: [../builtin]", "transformers: [../plugins]",
		"generators: [exec.yaml]", "generators: [../helm]", "components: [../remote]",
	)
	tree := with(overlay, files{
		"prod/builtin.yaml": builtin, "builtin/kustomization.yaml": "resources: [a.yaml]", "builtin/a.yaml": builtin,
		"prod/exec.yaml": fmt.Sprintf(function, "exec: {path: plugin}"), "plugins/kustomization.yaml": "resources: [a.yaml]", "plugins/a.yaml": fmt.Sprintf(function, "container: {image: a}"),
		"helm/kustomization.yaml": "resources: [a.yaml]", "helm/a.yaml": "{apiVersion: builtin, kind: HelmChartInflationGenerator, metadata: {name: a}, name: a, repo: '" + url + "'}",
		"remote/kustomization.yaml": "kind: Component\nresources: ['" + url + "']",
	})
	inFolder(t, tree)
	for _, text := range kustomizations {
		if err := os.WriteFile(prod, []byte(overBase+text), 0o600); err != nil {
			t.Fatal(err)
		}
		got := execute("", "check", "prod")
		_, err := os.Stat(ran)
		if said := strings.Contains(got.stderr, "left out") || strings.Contains(got.stderr, "does not build"); connections.Load() > 0 || err == nil || !said {
			t.Fatalf("%s: %d connections, program ran: %t, %+v", text, connections.Load(), err == nil, got)
		}
	}
	// The listener does count: Kustomize, left to itself, fetches the same patch.
	if err := os.WriteFile(prod, []byte(overBase+"patches: [{path: '"+url+"'}]"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := kustomizeBuild("prod"); err == nil || connections.Load() == 0 {
		t.Errorf("Kustomize made %d connections: %v", connections.Load(), err)
	}
}
