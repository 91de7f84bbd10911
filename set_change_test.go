package nodespec_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nodespec/nodespec"
)

// outcome words a comparison: each difference that says anything, and then "error" if it failed.
func outcome(comparison nodespec.Comparison, err error) string {
	var got []string
	for _, d := range comparison.Differences {
		words := []string{strings.TrimSuffix(d.Name+"@"+d.File, "@")}
		if len(d.Changes) > 0 {
			words = append(words, d.Impact.String())
		}
		if d.Pools != nil {
			words = append(words, fmt.Sprint(d.Pools))
		}
		for _, f := range d.Errors {
			words = append(words, "error at "+f.Path)
		}
		for _, f := range d.Warnings {
			words = append(words, f.Code)
		}
		if len(words) > 1 {
			got = append(got, strings.Join(words, " "))
		}
	}
	if err != nil {
		got = append(got, "error")
	}
	return strings.Join(got, ", ")
}

type edits map[string]struct {
	old, updated tree
	want         string
}

func (all edits) run(t *testing.T) {
	t.Helper()
	for name, c := range all {
		comparison, err := c.updated.read(t, "new").Diff(c.old.read(t, "old"))
		if diff := cmp.Diff(c.want, outcome(comparison, err)); diff != "" {
			t.Errorf("%s: %v %s", name, err, diff)
		}
	}
}

func named(name string) string { return poolWith("name: web", "name: "+name) }

func TestDocumentsPairWithinTheirCluster(t *testing.T) {
	bigger, rolled := strings.Replace(privateClass, "64", "65", 1), poolWith("value: web", "value: shop")
	edits{
		"a pool moves to another cluster": {
			tree{"dev/a.yaml": webPool, "prod/a.yaml": webPool, "prod/b.yaml": named("api")},
			tree{"dev/a.yaml": webPool, "prod/a.yaml": webPool, "dev/b.yaml": named("api")},
			"api@new/dev/b.yaml new-nodes, api@old/prod/b.yaml recreate",
		},
		"a pool moves within one": {
			tree{"dev/a.yaml": webPool, "prod/a.yaml": webPool},
			tree{"dev/a.yaml": webPool, "prod/pools/b.yaml": webPool}, "",
		},
		"a cluster goes":  {tree{"dev/a.yaml": webPool, "prod/a.yaml": webPool}, tree{"dev/a.yaml": webPool}, "web@old/prod/a.yaml recreate"},
		"a cluster comes": {tree{"prod/a.yaml": webPool}, tree{"dev/a.yaml": rolled, "prod/a.yaml": webPool}, "web@new/dev/a.yaml new-nodes"},
		"all clusters move": {
			tree{"clusters/dev/a.yaml": webPool, "clusters/prod/a.yaml": rolled},
			tree{"envs/dev/a.yaml": webPool, "envs/prod/a.yaml": webPool}, "web@new/envs/prod/a.yaml roll",
		},
		"a second copy in the folder": {tree{"a.yaml": webPool}, tree{"a.yaml": webPool, "b.yaml": rolled}, "web@new/b.yaml roll duplicate-name"},
		"a class reaches its own cluster": {
			tree{"dev/pools/a.yaml": named("a"), "dev/c/c.yaml": privateClass, "prod/pools/a.yaml": named("b"), "prod/c/c.yaml": privateClass},
			tree{"dev/pools/a.yaml": named("a"), "dev/c/c.yaml": bigger, "prod/pools/a.yaml": named("b"), "prod/c/c.yaml": privateClass},
			"private roll [a]",
		},
		"a shared class reaches all": {
			tree{"dev/a.yaml": documents(webPool, named("a")), "prod/a.yaml": webPool, "shared/c.yaml": privateClass},
			tree{"dev/a.yaml": documents(webPool, named("a")), "prod/a.yaml": webPool, "shared/c.yaml": bigger},
			"private roll [a web]",
		},
		"a rival's class reaches none": {
			tree{"dev/a.yaml": documents(webPool, named("a")), "prod/a.yaml": documents(webPool, privateClass)},
			tree{"dev/a.yaml": documents(webPool, named("a")), "prod/a.yaml": documents(webPool, bigger)},
			"private roll [web]",
		},
		"a namespace that the server ignores": {
			tree{"a.yaml": documents(webPool, named("a"))}, tree{"a.yaml": documents(named("web, namespace: x"), named("a"))}, "",
		},
		"a class does not stand in for a pool": {
			tree{"a.yaml": webPool}, tree{"a.yaml": ec2Class}, "c new-nodes, web recreate",
		},
	}.run(t)
}

const ec2Class = `apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata: {name: c}
spec:
  role: a
  amiSelectorTerms: [{alias: al2023@v20260901}]
  subnetSelectorTerms: [{id: subnet-0a1b2c3d}]
  securityGroupSelectorTerms: [{id: sg-0a1b2c3d}]
`

func TestWhatABuildLosesIsLost(t *testing.T) {
	reader := newReader(t, nodespec.ReadOptions{})
	built := func(root, folder, text string) nodespec.File {
		return nodespec.File{Name: root + "/" + folder + "/kustomization.yaml", Root: root, Data: []byte(text), Rendered: true}
	}
	old := reader.Read(built("old", "prod", webPool))
	for name, standIn := range map[string]nodespec.File{
		"an unlisted file": {Name: "new/prod/web.yaml", Root: "new", Data: []byte(webPool)},
		"another target":   built("new", "base", webPool),
	} {
		if got := outcome(reader.Read(built("new", "prod", ""), standIn).Diff(old)); !strings.HasSuffix(got, "web@old/prod/kustomization.yaml recreate") {
			t.Errorf("%s: got %q", name, got)
		}
		if got := outcome(reader.Read(standIn).Diff(old)); got != "" {
			t.Errorf("%s, once the target is gone: got %q", name, got)
		}
	}
}

func TestADiffFailsOnlyForWhatTheChangeBrings(t *testing.T) {
	with := func(text string, more ...string) tree {
		return tree{"a.yaml": strings.NewReplacer(more...).Replace(text), "b.yaml": named("api")}
	}
	heavy, misspelt, mistyped := poolWith("10", "500"), webPool+"  wieght: 1\n", poolWith("10", "[1]")
	repeated, broken, later := webPool+"  weight: 20\n", webPool+"[", poolWith("value: web", "value: '${TEAM}'")
	const before, after = "key: team", "key: crew"
	edits{
		"a new fault":                {with(webPool), with(heavy), "web in-place error at spec.weight"},
		"a fault that stays":         {with(heavy), with(heavy, before, after), "web roll"},
		"a fault with another value": {with(heavy), with(heavy, "500", "600"), "web in-place error at spec.weight"},
		"a new warning":              {with(webPool), with(webPool + "  limits: {memory: 9m}"), "web in-place suspect-unit"},
		"a warning that stays":       {with(webPool + "  limits: {memory: 9m}"), with(webPool+"  limits: {memory: 9m}", "10", "20"), "web in-place"},
		"a new unknown field":        {with(webPool), with(misspelt), "error"},
		"an unknown field stays":     {with(misspelt), with(misspelt, before, after), "web roll"},
		"an unknown field changes":   {with(misspelt), with(misspelt, "wieght: 1", "wieght: 2"), "web recreate not-compared"},
		"a wrong type stays":         {with(mistyped), with(mistyped, before, after), "web roll"},
		"a wrong type is mended":     {with(mistyped), with(webPool), "web in-place"},
		"a mend hides no roll":       {with(mistyped), with(webPool, before, after), "web roll"},
		"a repeated key stays":       {with(repeated), with(repeated), ""},
		"a repeated key changes":     {with(repeated), with(repeated, "20", "30"), "web recreate not-compared"},
		"a broken file stays":        {with(broken), with(broken), ""},
		"a broken file changes":      {with(broken), with(broken, before, after), "error"},
		"a broken file is mended":    {with(broken), with(webPool), "web new-nodes, new/a.yaml recreate not-compared"},
		"a placeholder stays":        {with(later), with(later, "10", "20"), "web in-place"},
		"a placeholder changes":      {with(later), with(later, "TEAM", "CREW"), "web roll placeholder"},
		"a number's placeholder":     {with(poolWith("10", "${W}")), with(poolWith("10", "${W}"), before, after), "web roll"},
		"Terraform's configuration": {
			tree{"a.tf": `resource "spotinst_ocean_aws" "a" {}`}, tree{"a.tf": `resource "spotinst_ocean_aws" "b" {}`}, "new/a.tf recreate not-compared",
		},
	}.run(t)
}

func TestAPlaceholderIsNotKnownYetInAFolder(t *testing.T) {
	for text, want := range map[string][]string{
		poolWith("10", "${WEIGHT:=5}"):            {"a.yaml:10 spec.weight placeholder"},
		poolWith("10", "$${WEIGHT}"):              {"a.yaml:10 spec.weight error"},
		ec2Class + "  tags: {'a/${NAME}': b}":     {"a.yaml:9 spec.tags placeholder"},
		ec2Class + "  userData: 'echo ${SECRET}'": nil,
	} {
		got := slices.DeleteFunc(foundIn(tree{"a.yaml": text}.read(t, ".")), func(f string) bool { return strings.HasSuffix(f, "user-data-format") })
		if diff := cmp.Diff(strings.Join(want, "\n"), strings.Join(got, "\n")); diff != "" {
			t.Errorf("%s: %s", text, diff)
		}
	}
}

func TestAnOverlayIsToBeRenderedFirst(t *testing.T) {
	const patch = "apiVersion: karpenter.sh/v1\nkind: NodePool\nmetadata: {name: web}\nspec: {weight: 5}"
	for name, files := range map[string]tree{
		"a patch":               {"base/a.yaml": webPool, "prod/kustomization.yaml": "patches: [{path: p.yaml}]", "prod/p.yaml": patch},
		"a transformer's patch": {"kustomization.yaml": "transformers: [t.yaml]", "p.yaml": patch},
		"an unfinished base":    {"base/kustomization.yaml": "resources: [p.yaml]", "base/p.yaml": patch, "prod/kustomization.yaml": "{resources: [../base], patches: []}"},
	} {
		set := files.read(t, ".")
		if err := set.Err(); err == nil || !strings.Contains(err.Error(), "p.yaml: a kustomization finishes this document, so render first") || foundIn(set) != nil {
			t.Errorf("%s: got %v and %v", name, err, foundIn(set))
		}
	}
	overlay := func(pool, operations string) tree {
		return tree{"a.yaml": pool, "kustomization.yaml": "{resources: [a.yaml], patches: [{path: p.yaml}]}", "p.yaml": operations}
	}
	edits{
		"nothing changes": {overlay(webPool, "[a]"), overlay(webPool, "[a]"), ""},
		"a JSON patch":    {overlay(webPool, "[a]"), overlay(webPool, "[b]"), "new/p.yaml recreate not-compared"},
		"the base":        {overlay(webPool, "[a]"), overlay(poolWith("10", "20"), "[a]"), "web in-place, new/kustomization.yaml recreate not-compared"},
		"none of ours":    {tree{"kustomization.yaml": "namePrefix: a"}, tree{"kustomization.yaml": "namePrefix: b"}, ""},
	}.run(t)
}

func TestAPulumiProgramIsFollowed(t *testing.T) {
	const launchSpec = "name: p\nruntime: yaml\n%s\nresources:\n  %s\n  web:\n    type: spotinst:aws:OceanLaunchSpec\n    properties: {oceanId: o-1, %s}\n"
	program := func(top, properties string, more ...string) tree {
		files := tree{"Pulumi.yaml": fmt.Sprintf(launchSpec, top, "", properties)}
		for i := 0; i < len(more); i += 2 {
			files[more[i]] = more[i+1]
		}
		return files
	}
	edited := func(files tree, old, updated string) tree {
		return tree{"Pulumi.yaml": strings.Replace(files["Pulumi.yaml"], old, updated, 1)}
	}
	const image, boot, stack = "imageId: '${image}'", "userData: {fn::readFile: ./boot.sh}", "Pulumi.prod.yaml"
	plain := program("", "imageId: a")
	withOptions := func(options string) tree {
		return edited(program("", "imageId: b"), "    properties", "    "+options+"\n    properties")
	}
	renamed := func(more string) tree { return edited(plain, "  web:", "  shop:"+more) }
	group := func(properties string) tree {
		return tree{"Pulumi.yaml": fmt.Sprintf(launchSpec, "", "g: {type: 'aws:ec2:SecurityGroup', properties: {"+properties+"}}", "securityGroups: ['${g.id}']")}
	}
	custom := func(token, pool string) tree {
		return tree{"Pulumi.yaml": "resources:\n  r:\n    type: " + token + "\n    properties:\n      " + strings.ReplaceAll(pool, "\n", "\n      ")}
	}
	const anyResource, typed = "kubernetes:apiextensions.k8s.io:CustomResource", "kubernetes:karpenter.sh/v1:NodePool"
	_, untyped, _ := strings.Cut(webPool, "NodePool\n")
	edits{
		"a variable":           {program("variables: {image: a}", image), program("variables: {image: b}", image), "web new-nodes"},
		"a value moves to one": {plain, program("variables: {image: '${all.x[0]}', all: {x: [a]}}", image), ""},
		"one inside a text":    {program("", "imageId: ami-1"), program("variables: {i: 1}", "imageId: 'ami-${i}'"), ""},
		"a cycle":              {program("variables: {image: '${image}'}", image), program("variables: {image: '${image}'}", image), ""},
		"a call":               {program("variables: {image: {fn::invoke: a}}", image), program("variables: {image: {fn::invoke: b}}", image), "web new-nodes"},
		"a default":            {program("config: {image: {default: a}}", image), program("config: {image: {default: b}}", image), "web new-nodes"},
		"a stack's value":      {program("", image, stack, "config: {'p:image': a}"), program("", image, stack, "config: {'p:image': b}"), "web new-nodes"},
		"another key of it":    {program("", image, stack, "config: {'p:x': a}"), program("", image, stack, "config: {'p:x': b}"), ""},
		"a new stack":          {program("", image), program("", image, stack, "config: {'p:image': b}"), ""},
		"a file":               {program("", boot, "boot.sh", "a"), program("", boot, "boot.sh", "b"), "web new-nodes"},
		"another file":         {program("", boot, "boot.sh", "a"), program("", boot, "boot.sh", "a", "x.sh", "b"), ""},
		"another resource":     {group("name: a"), group("name: b"), "web new-nodes"},
		"its tags":             {group("tags: {a: b}"), group("tags: {a: c}"), ""},
		"a new name":           {plain, renamed(""), "shop recreate"},
		"with an alias":        {plain, renamed("\n    options: {aliases: ['urn:pulumi:s::p::t::web']}"), ""},
		"replaceOnChanges":     {plain, withOptions("options: {replaceOnChanges: [imageId]}"), "web recreate"},
		"of another input":     {plain, withOptions("options: {replaceOnChanges: [userData]}"), "web new-nodes"},
		"a custom resource":    {custom(anyResource, webPool), custom(anyResource, poolWith("value: web", "value: a")), "web roll"},
		"one by its type":      {custom(typed, untyped), custom(typed, strings.Replace(untyped, "10", "20", 1)), "web in-place"},
	}.run(t)

	if diff := cmp.Diff([]string{"p/Pulumi.*.y*ml", "p/boot.sh"}, program("", boot).read(t, "p").Inputs()); diff != "" {
		t.Error(diff)
	}
}

func TestVariablesThatDoubleEachOtherAreNotFollowedForEver(t *testing.T) {
	program := "variables:\n  v0: [a, a]\n"
	for i := range 80 {
		program += fmt.Sprintf("  v%d: ['${v%d}', '${v%[2]d}']\n", i+1, i)
	}
	program += "resources: {web: {type: 'spotinst:aws:OceanLaunchSpec', properties: {oceanId: o-1, subnetIds: '${v80}'}}}"
	if results := (tree{"Pulumi.yaml": program}).read(t, "").Check(); len(results) != 1 {
		t.Errorf("got %d results", len(results))
	}
}

func TestClustersShareWhatLiesBetweenThem(t *testing.T) {
	const app = "{apiVersion: apps/v1, kind: Deployment, metadata: {name: a}}"
	set := tree{"eu/dev/a.yaml": webPool, "eu/prod/x/a.yaml": webPool, "eu/prod/y/app.yaml": app, "eu/apps/app.yaml": app, "us/a.yaml": webPool}.read(t, ".")
	var got []string
	for _, c := range set.Clusters(func(o *nodespec.Object) bool { return o.Kind != nil }) {
		got = append(got, fmt.Sprint(c.Name, " ", len(c.Own), " ", len(c.Shared)))
	}
	if diff := cmp.Diff([]string{"eu/dev 1 1", "eu/prod 2 1", "us 1 0"}, got); diff != "" {
		t.Error(diff)
	}
}
