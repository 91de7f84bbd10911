package main

import (
	"strings"
	"testing"
)

const stops = "(not-compared)"

// changing is a case in which one file gets another text.
func changing(name string, status int, old files, file, from, to string) gateCase {
	c := gateCase{name: name, old: old, edits: files{file: strings.Replace(old[file], from, to, 1)}, status: status, hides: stops}
	if status != 0 {
		c.says, c.hides = stops, ""
	}
	return c
}

func TestWhatMayFeedAChart(t *testing.T) {
	tree := files{
		"pools/Chart.yaml": "name: pools\nversion: 1\ndependencies: [{name: lib, repository: 'file://../lib'}]", "pools/values.yaml": "life: 1h # one\nzone: a",
		"pools/templates/pool.yaml": pool("web", "{{ .Values.life }}"), "pools/files/boot.sh": "echo 1", "pools/README.md": "1", "pools/templates/NOTES.txt": "1",
		"pools/charts/redis/Chart.yaml": "name: redis", "pools/charts/redis/values.yaml": "port: 1",
		"lib/Chart.yaml": "name: lib\ntype: library", "lib/templates/_a.tpl": "1", "envs/prod.yaml": "life: 1h", "envs/app.yaml": "image: a:1",
		"app/Chart.yaml": "name: app", "app/values.yaml": "tag: 1\nnodeSelector: {karpenter.sh/nodepool: web}", "app/templates/a.yaml": "a: {{ 1 }}",
		"env/a.yaml": "SIZE: 1\nTAG: 7", "helmfile.yaml": "environments:\n  a: {values: [env/a.yaml]}\nreleases:\n  - name: pools\n    chart: ./pools\n    values: [over/a.yaml]\n  - name: app\n    chart: ./app\n    values: [over/b.yaml]",
		"over/a.yaml": "x: 1\ny: {{ .Values.SIZE }}", "over/b.yaml": "x: 1", "remote/values.yaml": "nodePools:\n  a: {requirements: [{key: karpenter.sh/capacity-type}], weight: 1}",
		".github/workflows/ci.yaml": "name: karpenter 1", "inputs/alias.toml": "default = 1", "inputs/tag.toml": "default = 1",
		"platform/karpenter.yaml": "ami: '{{ .platform.inputs.alias }}'",
	}
	cases := []gateCase{
		changing("an environment's value for another release", 0, tree, "env/a.yaml", "7", "8"),
		changing("a comment in its values", 0, tree, "pools/values.yaml", "one", "two"),
		{name: "other line ends", edits: files{"pools/files/boot.sh": "\ufeffecho 1", "pools/templates/pool.yaml": strings.ReplaceAll(tree["pools/templates/pool.yaml"], "\n", "\r\n")}},
		{name: "ignored", edits: files{"envs/prod.yaml": "life: 2h"}, flags: "--ignore not-compared", says: "1 ignored input"},
		{name: "excluded", edits: files{"envs/prod.yaml": "life: 2h"}, flags: "--exclude envs"},
		{name: "a new file", edits: files{"pools/templates/_b.tpl": "1"}, status: 1, says: `file "new/pools/templates/_b.tpl": added, impact recreate`},
		{name: "the command that compares it", edits: files{"pools/values.yaml": "life: 2h"}, status: 1, says: "helm template"},
	}
	for status, names := range [][]string{
		{"pools/README.md", "pools/templates/NOTES.txt", "pools/charts/redis/values.yaml", "envs/app.yaml", "app/values.yaml", "app/templates/a.yaml", "over/b.yaml", ".github/workflows/ci.yaml", "inputs/tag.toml"},
		{"pools/Chart.yaml", "pools/values.yaml", "pools/files/boot.sh", "lib/templates/_a.tpl", "envs/prod.yaml", "over/a.yaml", "env/a.yaml", "remote/values.yaml", "inputs/alias.toml"},
	} {
		for _, name := range names {
			cases = append(cases, changing(name, status, tree, name, "1", "2"))
		}
	}
	runGate(t, tree, cases)
}

func TestWhatMayFeedAModuleOrAProgram(t *testing.T) {
	tree := files{
		"modules/pools/main.tf":       "resource \"kubectl_manifest\" \"a\" {\n  yaml_body = templatefile(\"${path.module}/k8s/pool.yaml\", {life = var.life, boot = file(\"../../boot/a.sh\")})\n}",
		"modules/pools/k8s/pool.yaml": pool("web", "720h"), "modules/pools/variables.tf": "variable \"life\" { default = 1 }", "modules/pools/README.md": "1",
		"boot/a.sh": "1", "boot/b.sh": "1", "modules/s3/main.tf": "# as in ../pools\nresource \"a\" \"b\" { c = 1 }", "modules/ami/main.tf": "output \"id\" { value = 1 }",
		"prod/main.tf":       "module \"pools\" {\n  source = \"../modules/pools\"\n  life = 1\n  ami = module.ami.id\n}\nmodule \"s3\" {\n  source = \"../modules/s3\"\n}\nmodule \"ami\" {\n  source = \"../modules/ami\"\n}",
		"prod/envs/a.tfvars": "life = 1", "prod/.terraform/modules/a/main.tf": "1", "dns/main.tf": "module \"s3\" {\n  source = \"../modules/s3\"\n  a = 1\n}",
		"live/a/terragrunt.hcl": "terraform {\n  source = \"${get_repo_root()}/modules//pools\"\n}\ninputs = { life = 1 }", "live/env.hcl": "locals { a = 1 }",
		"helm/main.tf":   "resource \"helm_release\" \"a\" {\n  chart = \"karpenter\"\n  version = 1\n}",
		"ts/Pulumi.yaml": "name: a\nruntime: nodejs", "ts/index.ts": "new spotinst.aws.Ocean('a', size)", "ts/lib/size.ts": "1", "ts/Pulumi.prod.yaml": "config: {a: 1}",
		"py/Pulumi.yaml": "name: a\nruntime: python", "py/main.py": "bucket(1)",
		"j/pool.libsonnet": "local s = import 'size.libsonnet'; {apiVersion: 'karpenter.sh/v1', kind: 'NodePool'}", "j/size.libsonnet": "1",
		"j/prod.jsonnet": "(import 'pool.libsonnet') + {a: 1}", "j/app.jsonnet": "{a: 1}", "up.sh": "kubectl apply -f - <<EOF\n" + pool("a", "1h") + "EOF",
	}
	var cases []gateCase
	for status, names := range [][]string{
		{"modules/pools/README.md", "boot/b.sh", "modules/s3/main.tf", "prod/.terraform/modules/a/main.tf", "dns/main.tf", "py/main.py", "j/app.jsonnet"},
		{
			"modules/pools/variables.tf", "boot/a.sh", "modules/ami/main.tf", "prod/main.tf", "prod/envs/a.tfvars", "live/a/terragrunt.hcl", "live/env.hcl", "helm/main.tf",
			"ts/lib/size.ts", "ts/Pulumi.prod.yaml", "j/size.libsonnet", "j/prod.jsonnet", "up.sh",
		},
	} {
		for _, name := range names {
			cases = append(cases, changing(name, status, tree, name, "1", "2"))
		}
	}
	runGate(t, tree, append(cases, changing("a pool that is read", 0, tree, "modules/pools/k8s/pool.yaml", "100", "200")))
}

func TestWhatFluxAndArgoMayFeed(t *testing.T) {
	object := func(apiVersion, kind, name, rest string) string {
		return "apiVersion: " + apiVersion + "\nkind: " + kind + "\nmetadata: {name: " + name + "}\n" + rest + "\n"
	}
	flux := func(name, spec string) string {
		return object("kustomize.toolkit.fluxcd.io/v1", "Kustomization", name, "spec: {"+spec+"}")
	}
	release := func(name, spec string) string {
		return object("helm.toolkit.fluxcd.io/v2", "HelmRelease", name, "spec: {"+spec+"}")
	}
	argo := func(source string) string {
		return object("argoproj.io/v1alpha1", "Application", "a", "spec: {source: {"+source+"}}")
	}
	tree := files{
		"infra/pools/web.yaml": strings.Replace(pool("web", "720h"), "name: default", "name: '${CLASS}'", 1), "apps/a.yaml": app,
		"c/pools.yaml": flux("pools", "path: ./infra, x: 7"), "c/apps.yaml": flux("apps", "path: ./apps, dependsOn: [{name: karpenter}], x: 7"), "root/a.yaml": flux("root", "path: ./c, x: 7"),
		"vars/a.yaml": object("v1", "ConfigMap", "vars", "data:\n  CLASS: a7\n  OTHER: b8"), "argo/a.yaml": argo("path: infra/pools, x: 7"), "argo2/a.yaml": argo("path: ., x: 7"),
		"r/a.yaml":   release("nodes", "chart: {spec: {chart: karpenter}}, valuesFrom: [{kind: ConfigMap, name: v}], x: 7") + "---\n" + release("redis", "values: {path: /, nodeSelector: {karpenter.sh/nodepool: a}, y: 8}"),
		"r/v.yaml":   object("v1", "ConfigMap", "v", "data: {a: '7'}") + "---\n" + object("v1", "ConfigMap", "w", "data: {a: '8'}"),
		"x/a.yaml":   object("kubernetes.crossplane.io/v1", "Object", "a", "spec: {manifest: {apiVersion: karpenter.sh/v1, kind: NodePool, x: 7}}"),
		"any/a.yaml": argo("chart: karpenter, path: '{{team}}/{{app}}', helm: {valueFiles: ['{{env}}.yaml']}"), ".lint.yaml": "a: 8", "docs/words.txt": "8",
		"k/a.yaml":   release("karpenter", "x: 0") + "---\n" + release("web", "x: 0"),
		"k/one.yaml": "- {op: add, path: /spec/x, value: 7}", "k/two.yaml": "- {op: add, path: /spec/x, value: 8}",
		"k/kustomization.yaml": "resources: [a.yaml]\npatches: [{path: one.yaml, target: {name: karpenter}}, {path: two.yaml, target: {name: web}}]",
	}
	cases := []gateCase{
		changing("apps", 0, tree, "c/apps.yaml", "7", "9"), changing("another repository's root", 0, tree, "argo2/a.yaml", "7", "9"),
		changing("a pool below Flux", 0, tree, "infra/pools/web.yaml", "100", "200"),
	}
	for _, name := range []string{"vars/a.yaml", "r/a.yaml", "r/v.yaml", "k/two.yaml", ".lint.yaml", "docs/words.txt"} {
		cases = append(cases, changing("the rest of "+name, 0, tree, name, "8", "9"))
	}
	for _, name := range []string{"c/pools.yaml", "root/a.yaml", "vars/a.yaml", "argo/a.yaml", "r/a.yaml", "r/v.yaml", "x/a.yaml", "k/one.yaml"} {
		cases = append(cases, changing(name, 1, tree, name, "7", "9"))
	}
	runGate(t, tree, cases)
}

func TestWhatSetsAPlaceholder(t *testing.T) {
	web := strings.Replace(pool("web", "720h"), "name: default", "name: '${class}'", 1)
	const generator = "configMapGenerator:\n- name: vars\n  literals:\n  - class=a7\n  - other=b8\n"
	for name, tree := range map[string]files{
		"the pools' own generator": {"web.yaml": web, "kustomization.yaml": "resources: [web.yaml]\n" + generator},
		"another generator":        {"pools/web.yaml": web, "kustomization.yaml": generator},
		"the pool's own file":      {"kustomization.yaml": "resources: [web.yaml]", "web.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: vars}\ndata:\n  class: a7\n  other: b8\n---\n" + web},
	} {
		file := "kustomization.yaml"
		if !strings.Contains(tree[file], "a7") {
			file = "web.yaml"
		}
		runGate(t, tree, []gateCase{changing(name, 1, tree, file, "a7", "a9"), changing("the rest of "+name, 0, tree, file, "b8", "b9")})
	}
}
