package nodespec_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nodespec/nodespec"
)

func TestDiffOfTwoTrees(t *testing.T) {
	heavier, tainted, api := poolWith("10", "20"), poolWith("value: web", "value: shop"), poolWith("name: web", "name: api")
	template := poolWith("10", "{{ .Values.weight }}")
	const secret = "{apiVersion: v1, kind: Secret, metadata: {name: a}, data: %s}"
	for name, c := range map[string]struct {
		old, updated tree
		want         string // the documents that change
	}{
		"a moved pool":              {tree{"a.yaml": documents(webPool, api)}, tree{"x/b.yaml": api, "y/c.yaml": heavier}, "web in-place"},
		"one name in two folders":   {tree{"dev/a.yaml": webPool, "prod/a.yaml": tainted}, tree{"dev/b.yaml": webPool, "prod/a.yaml": webPool}, "web@new/prod/a.yaml roll"},
		"one name in two files":     {tree{"a.yaml": webPool, "b.yaml": tainted}, tree{"a.yaml": heavier, "b.yaml": tainted}, "web@new/a.yaml in-place"},
		"a renamed cluster":         {tree{"dev/a.yaml": webPool, "prod/a.yaml": webPool}, tree{"prod/a.yaml": webPool, "test/a.yaml": webPool}, ""},
		"twice in a file, as was":   {tree{"a.yaml": documents(webPool, tainted)}, tree{"a.yaml": documents(webPool, tainted)}, ""},
		"twice in a file, anew":     {tree{"a.yaml": webPool}, tree{"a.yaml": documents(webPool, tainted)}, "error"},
		"a class's spec":            {tree{"a.yaml": webPool, "c.yaml": privateClass}, tree{"a.yaml": webPool, "c.yaml": strings.Replace(privateClass, "64", "65", 1)}, "private roll [web]"},
		"a class's labels":          {tree{"a.yaml": webPool, "c.yaml": privateClass}, tree{"a.yaml": webPool, "c.yaml": strings.Replace(privateClass, "private", "private, labels: {a: b}", 1)}, "skipped GCENodeClass"},
		"a class with a tag":        {tree{"c.yaml": strings.Replace(privateClass, "64", "!Ref a", 1)}, tree{"c.yaml": strings.Replace(privateClass, "64", "!Ref b", 1)}, "private roll"},
		"a removed class":           {tree{"a.yaml": webPool, "c.yaml": privateClass}, tree{"a.yaml": webPool}, "private recreate [web]"},
		"another kind":              {tree{"s.yaml": fmt.Sprintf(secret, "{a: b}")}, tree{"s.yaml": fmt.Sprintf(secret, "{a: c}")}, "skipped Secret"},
		"another kind, respelled":   {tree{"s.yaml": fmt.Sprintf(secret, "{a: b, c: d}")}, tree{"s.yaml": fmt.Sprintf(secret, "{c: d, a: 'b'}")}, ""},
		"a pool's template, as was": {tree{"t.yaml": template}, tree{"t.yaml": strings.ReplaceAll(template, "\n", "\r\n")}, ""},
		"a pool's template":         {tree{"t.yaml": template}, tree{"t.yaml": template + "  replicas: 1"}, "new/t.yaml recreate"},
		"another template":          {tree{"t.yaml": "a: {{ .A }}"}, tree{"t.yaml": "a: {{ .B }}"}, ""},
		"a class's template":        {tree{"t.yaml": strings.Replace(privateClass, "64", "{{ .A }}", 1)}, tree{"t.yaml": strings.Replace(privateClass, "64", "{{ .B }}", 1)}, "new/t.yaml recreate"},
		"a broken file":             {tree{"a.yaml": webPool, "b.yaml": api}, tree{"a.yaml": tainted, "b.yaml": api + "[", "c.yaml": poolWith("name: web", "name: db")}, "web roll, db new-nodes, error"},
	} {
		comparison, err := c.updated.read(t, "new").Diff(c.old.read(t, "old"))
		var got []string
		for _, d := range comparison.Differences {
			if len(d.Changes) > 0 {
				got = append(got, strings.TrimSuffix(fmt.Sprint(strings.TrimSuffix(d.Name+"@"+d.File, "@"), " ", d.Impact, d.Pools), " []"))
			}
		}
		for _, skipped := range comparison.Skipped {
			got = append(got, "skipped "+skipped.Type)
		}
		if err != nil {
			got = append(got, "error")
		}
		if diff := cmp.Diff(c.want, strings.Join(got, ", ")); diff != "" {
			t.Errorf("%s: %v %s", name, err, diff)
		}
	}
}

func TestOneStoredPoolStandsBehindItsCopies(t *testing.T) {
	moved := poolWith("GCENodeClass", "Other")
	results, err := tree{"dev/a.yaml": moved, "prod/a.yaml": moved}.read(t, ".").CheckUpdate(tree{"live.yaml": webPool}.read(t, ""))
	if err != nil || len(results) != 2 || results[0].Report.Valid() || results[1].Report.Valid() {
		t.Errorf("got %v, %+v", err, results)
	}
}

func TestMergePairsOverridesWithTheirBases(t *testing.T) {
	const (
		class    = "{apiVersion: karpenter.k8s.aws/v1, kind: EC2NodeClass, metadata: {name: web}, spec: {role: a}}"
		settings = "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}"
	)
	two := documents(webPool, poolWith("name: web", "name: api"))
	for name, c := range map[string]struct{ base, override, want string }{
		"by name":               {two, documents("{metadata: {name: api}, spec: {weight: 2}}", "{kind: NodePool, metadata: {name: web}, spec: {weight: 3}}"), "web 3, api 2"},
		"no name among two":     {two, "spec: {weight: 2}", "give it a kind and a name"},
		"a mistyped name":       {two, "{metadata: {name: apy}}", `did you mean "api"?`},
		"the pool beside class": {documents(class, webPool), "spec: {weight: 2}", "web 0, web 2"},
		"one name for both":     {documents(class, webPool), "{metadata: {name: web}, spec: {weight: 2}}", "web 0, web 2"},
		"a class with no base":  {webPool, class, "the base has no EC2NodeClass"},
		"a new name":            {webPool, "metadata: {name: shop}", "shop 10"},
		"others pass through":   {documents(privateClass, webPool), documents(settings, privateClass), "private 0, web 10, a 0"},
		"others do not merge":   {documents(privateClass, webPool), strings.Replace(privateClass, "64", "65", 1), "cannot be merged"},
	} {
		results, err := tree{"base.yaml": c.base}.read(t, "").Merge(nodespec.MergeOptions{}, nodespec.File{Name: "o.yaml", Data: []byte(c.override)})
		var got []string
		for _, m := range results {
			var o struct {
				Metadata struct{ Name string }
				Spec     struct{ Weight int }
			}
			if err := json.Unmarshal(m.Document, &o); err != nil {
				t.Fatal(err)
			}
			got = append(got, fmt.Sprint(o.Metadata.Name, " ", o.Spec.Weight))
		}
		if strings.Join(got, ", ") != c.want && (err == nil || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("%s: got %v, %v; want %s", name, got, err, c.want)
		}
	}
}

func TestMergeGivesEachFaultItsFileAndLine(t *testing.T) {
	override := "spec:\n  template:\n    spec:\n      taints:\n        - {key: a, effect: Never}\n"
	results, err := tree{"base.yaml": poolWith("      requirements: []\n", "")}.read(t, "").Merge(nodespec.MergeOptions{}, nodespec.File{Name: "o.yaml", Data: []byte(override)})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, f := range results[0].Findings {
		got = append(got, fmt.Sprintf("%s:%d %s", f.File, f.Line, f.Path))
	}
	slices.Sort(got)
	if diff := cmp.Diff([]string{"base.yaml:6 spec.template.spec.requirements", "o.yaml:5 spec.template.spec.taints[0].effect"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestMergeFindsEachBaseAmongSkippedDocuments(t *testing.T) {
	base := tree{"a.yaml": documents("a: b", webPool, "c: d", poolWith("name: web", "name: api"), "e: f"), "b.yaml": "g: h", "c.yaml": poolWith("name: web", "name: db")}
	set := base.read(t, ".")
	results, err := set.Merge(nodespec.MergeOptions{}, nodespec.File{Name: "o.yaml", Data: []byte("{metadata: {name: api}, spec: {weight: 2}}")})
	if err != nil || len(results) != 3 {
		t.Fatal(results, err)
	}
	for i, m := range results {
		text := string(m.Document)
		if m.Base != set.Objects()[i] || !strings.Contains(text, `"name":"`+m.Base.Name) || strings.Contains(text, `"weight":2`) != (i == 1) {
			t.Errorf("%s became %s", m.Base.Name, text)
		}
	}
}

func TestAnotherSystemsKindLeavesClassesAlone(t *testing.T) {
	reader := newReader(t, nodespec.ReadOptions{Kind: "ocean-aws-cluster"})
	comparison, err := reader.Read(tree{"class.yaml": privateClass}.files("")...).Diff(nil)
	if err != nil || comparison.Differences != nil || len(comparison.Skipped) != 1 {
		t.Errorf("got %+v, %v", comparison, err)
	}
}
