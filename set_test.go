package nodespec_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/ocean"
	"github.com/nodespec/nodespec/palette"
	"github.com/nodespec/nodespec/scheduling"
	"github.com/nodespec/nodespec/scheduling/v1alpha2"
	"github.com/nodespec/nodespec/scheduling/v1beta1"
	"github.com/nodespec/nodespec/stateful"
)

// tree is the files of a directory, by name.
type tree map[string]string

func newReader(t testing.TB, options nodespec.ReadOptions) *nodespec.Reader {
	t.Helper()
	reader, err := nodespec.NewReader(options,
		karpenter.System(), ocean.System(), stateful.System(), palette.System(), scheduling.System(), v1beta1.System(), v1alpha2.System())
	if err != nil {
		t.Fatal(err)
	}
	return reader
}

// files gives them as found in root, or as named if root is "".
func (tr tree) files(root string) []nodespec.File {
	var files []nodespec.File
	for _, name := range slices.Sorted(maps.Keys(tr)) {
		file := nodespec.File{Name: name, Root: root, Data: []byte(tr[name])}
		if root != "" && root != "." {
			file.Name = root + "/" + name
		}
		files = append(files, file)
	}
	return files
}

func (tr tree) read(t testing.TB, root string) *nodespec.Set {
	return newReader(t, nodespec.ReadOptions{}).Read(tr.files(root)...)
}

func poolWith(old, updated string) string { return strings.Replace(webPool, old, updated, 1) }

func documents(texts ...string) string { return strings.Join(texts, "\n---\n") }

// foundIn lists each finding as "file:line path code", with "error" for no code.
func foundIn(set *nodespec.Set) []string {
	var found []string
	for _, result := range set.Check() {
		for _, f := range slices.Concat(result.Report.Errors, result.Report.Warnings) {
			if f.Code == "" {
				f.Code = "error"
			}
			found = append(found, fmt.Sprintf("%s:%d %s %s", result.Object.File, f.Line, f.Path, f.Code))
		}
	}
	return found
}

func TestAFileInADirectoryIsOursOnlyOnClearEvidence(t *testing.T) {
	broken := poolWith("[]", "[")
	for _, c := range []struct{ name, text, want string }{
		{"pool.yaml", webPool, "karpenter-nodepool"},
		{"spec.yaml", "{oceanId: o-1, securityGroups: [a], taints: []}", "ocean-aws-launchspec"},
		{"snake.yaml", "{ocean_id: o-1, security_groups: [a], taints: []}", "ocean-aws-launchspec"},
		{"workers.yaml", "{name: a, size: 1, flavorConfig: {name: b}}", "palette-openstack-pool"},
		{"unclear.yaml", "{oceanId: o-1, name: a, instanceTypes: []}", "ambiguous"},
		{"action.yml", "{name: a, description: b, tags: [], os: linux}", "unrelated"},
		{"values.yaml", "{name: a, size: 3, labels: [], taints: []}", "unrelated"},
		{"mostly-other.yaml", "{oceanId: o-1, a: 1, b: 2, c: 3, d: 4}", "unrelated"},
		{"bare-kind.yaml", "{kind: Workload, image: a, port: 1}", "unrelated"},
		{"array.json", `[{"apiVersion": "karpenter.sh/v1", "kind": "NodePool"}]`, "karpenter-nodepool"},
		{"no-kind.yaml", poolWith("kind: NodePool\n", ""), "karpenter-nodepool"},
		{"no-marker.yaml", "apiVersion: apps/v1\nkind: Deployment\n" + webPool, "fault"},
		{"broken-script.yaml", ec2Class + "  userData: |\n    curl -w %{http_code} {{ a }}\n tags: {", "fault"},
		{"broken-line.yaml", ec2Class + "  userData: \"echo {{ a }}\"\n tags: {", "fault"},
		{"no-mark.yaml", strings.Join(strings.Split(webPool, ""), "\x00") + "\x00", "fault"},
		{"list.json", "[1, 2]", "unrelated"},
		{"hypershift.yaml", "{apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool}", "other-kind"},
		{"old.yaml", poolWith("sh/v1", "sh/v1beta1"), "fault"},
		{"broken.yaml", broken, "fault"},
		{"broken.json", `{"apiVersion": "karpenter.sh/v1", "kind": "NodePool" "spec": }`, "fault"},
		{"broken-spec.yaml", "oceanId: o-1\ntags: [", "fault"},
		{"broken-with-comment.yaml", "# {{ no action }}\n" + broken, "fault"},
		{"broken-with-variables.yaml", broken + "a: ${A}-${B}\n", "fault"},
		{"broken-other.yaml", "apiVersion: hypershift.openshift.io/v1beta1\nkind: NodePool\nspec: [", "unparsed"},
		{"helm.yaml", poolWith("10", "{{ .Values.weight }}"), "template"},
		{"terraform.yaml", webPool + "%{ if a }\n  replicas: 1\n%{ endif }\n", "template"},
		{"flow.yaml", poolWith("{name: web}", "{name: ${NAME}}"), "template"},
		{"chart/templates/quoted.yaml", poolWith("name: web", `name: "{{ .Values.name }}"`), "template"},
		{"chart/templates/plain.yaml", webPool, "karpenter-nodepool"},
		{"pool.yaml.tpl", webPool, "template"},
		{"lock.json", `["` + strings.Repeat("a", 2<<20) + `"]`, "unrelated"},
		{"dump.json", `["` + strings.Repeat("a", 17<<20) + `"]`, "too-large"},
		{"large.yaml", webPool + "#" + strings.Repeat("a", 2<<20), "karpenter-nodepool"},
	} {
		set := tree{c.name: c.text}.read(t, ".")
		var got []string
		for _, result := range set.Check() {
			if result.Object.Kind == nil && !result.Report.Valid() {
				got = append(got, "fault")
			} else {
				got = append(got, result.Object.Kind.Name)
			}
		}
		for _, skipped := range set.Skipped() {
			got = append(got, string(skipped.Cause))
		}
		if diff := cmp.Diff([]string{c.want}, got); diff != "" {
			t.Errorf("%s: %s", c.name, diff)
		}
	}
}

func TestANamedFileIsMeantToBeOurs(t *testing.T) {
	for text, want := range map[string]string{
		"a: [":                          "not valid YAML",
		"replicas: 1":                   "fits no model",
		poolWith("10", "{{ .Values }}"): "render the file first",
	} {
		if err := (tree{"a.yaml": text}).read(t, "").Err(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestAGivenKindTakesEveryDocumentThatNamesNone(t *testing.T) {
	files := tree{"a.yaml": "size: 1", "b.yaml": "a: [", "c.yaml": webPool, "kustomization.yaml": "resources: []"}.files(".")
	set := newReader(t, nodespec.ReadOptions{Kind: "palette-openstack-pool"}).Read(files...)
	if diff := cmp.Diff([]string{"a.yaml:1 flavorConfig error", "b.yaml:1  error"}, foundIn(set)); diff != "" {
		t.Error(diff)
	}
	if _, err := nodespec.NewReader(nodespec.ReadOptions{Kind: "pool"}, karpenter.System()); err == nil {
		t.Error("an unknown kind was taken")
	}
}

func TestPlaceholdersAreNamed(t *testing.T) {
	for value, want := range map[string]bool{"${A}": true, "x-<<A>>": true, "__A__": true, "{{ .A }}": true, "%{ a }": true, "$a": false, "_a_": false} {
		quoted := fmt.Sprintf("%q", value)
		for _, text := range []string{poolWith("value: web", "value: "+quoted), poolWith("10", quoted)} {
			base := tree{"a.yaml": text}.read(t, "")
			merged, err := base.Merge(nodespec.MergeOptions{})
			for _, m := range merged {
				err = errors.New(m.Findings[0].Message)
			}
			for _, message := range []string{base.Check()[0].Report.Errors.Error(), err.Error()} {
				if strings.Contains(message, "placeholder") != want {
					t.Errorf("%s: %s", value, message)
				}
			}
		}
	}
}

func TestAReferenceIsResolvedNearestFirst(t *testing.T) {
	to := nodespec.Reference{Group: "karpenter.k8s.gcp", Kind: "GCENodeClass", Name: "private"}
	files := tree{"a/pool.yaml": documents(webPool, privateClass), "a/class.yaml": privateClass, "b/class.yaml": privateClass}
	for _, want := range []string{"a/pool.yaml", "a/class.yaml", "b/class.yaml"} {
		set := files.read(t, ".")
		pool, _ := set.Main()
		if found := set.Find(pool, to); len(found) != 1 || found[0].File != want {
			t.Errorf("got %v, want %s", found, want)
		}
		delete(files, want)
		files["a/pool.yaml"] = webPool
	}
}

func TestRulesBetweenDocuments(t *testing.T) {
	onAutoMode := strings.NewReplacer("karpenter.k8s.gcp", "eks.amazonaws.com", "GCENodeClass", "NodeClass")
	const (
		program = "resources:\n  c:\n    type: spotinst:aws:Ocean\n    properties: {controllerId: a, region: eu-west-1, imageId: '${i}', subnetIds: [s], securityGroups: [g], %s}\n" +
			"  s:\n    type: spotinst:aws:OceanLaunchSpec\n    properties: {oceanId: '%s', %s}"
		cluster = "{controllerId: a, region: eu-west-1, imageId: ami-1, subnetIds: [s], securityGroups: [g], spotPercentage: 80}"
		share   = "strategies: [{spotPercentage: 50}]"
		spec    = "{oceanId: o-1, securityGroups: [g], " + share + "}"
		plane   = "{name: %s, size: 1, isControlPlane: true, flavorConfig: {name: a}}"
		workers = "{name: %s, size: 1, flavorConfig: {name: a}}"
		class   = "{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: %s}, value: 5, %s}"
		group   = "{apiVersion: scheduling.k8s.io/%s, kind: PodGroup, metadata: {name: g}, spec: {schedulingPolicy: {basic: {}}, %s}}"
		job     = "{apiVersion: scheduling.k8s.io/%s, kind: Workload, metadata: {name: w}, spec: {podGroupTemplates: [{name: t, schedulingPolicy: {basic: {}}}]}}"
	)
	f := fmt.Sprintf
	newGroup := func(more string) string { return f(group, "v1beta1", more) }
	for name, c := range map[string]struct {
		files tree
		want  []string
	}{
		"one name in a folder":   {tree{"a.yaml": webPool, "b.yaml": webPool}, []string{"b.yaml:1 metadata.name duplicate-name"}},
		"one name in two":        {tree{"a/a.yaml": webPool, "b/a.yaml": webPool}, nil},
		"no kind":                {tree{"a.yaml": poolWith("kind: NodePool\n", "")}, []string{"a.yaml:1 kind error"}},
		"no class at all":        {tree{"a.yaml": webPool}, nil},
		"another class":          {tree{"a.yaml": poolWith("private", "privat"), "c/c.yaml": privateClass}, []string{"a.yaml:7 spec.template.spec.nodeClassRef.name missing-reference"}},
		"the cloud's own class":  {tree{"a.yaml": onAutoMode.Replace(poolWith("private", "default")), "c.yaml": onAutoMode.Replace(privateClass)}, nil},
		"linked launch spec":     {tree{"p.yaml": f(program, "spotPercentage: 80", "${c.id}", share)}, []string{"p.yaml:7 strategies[0].spotPercentage error"}},
		"another cluster's":      {tree{"p.yaml": f(program, "spotPercentage: 80", "${other.id}", share)}, nil},
		"type ruled out":         {tree{"p.yaml": f(program, "whitelists: [m5.large]", "${c.id}", "instanceTypes: [c5.large]")}, []string{"p.yaml:7 instanceTypes[0] type-not-allowed"}},
		"type not known yet":     {tree{"p.yaml": f(program, "whitelists: [m5.large, '${t}']", "${c.id}", "instanceTypes: [c5.large]")}, nil},
		"no first node":          {tree{"p.yaml": f(program, "useAsTemplateOnly: true", "${c.id}", "name: a")}, []string{"p.yaml:4 useAsTemplateOnly no-first-node"}},
		"plain, in one file":     {tree{"a.yaml": documents(cluster, spec)}, []string{"a.yaml:3 strategies[0].spotPercentage error"}},
		"plain, in one folder":   {tree{"a.yaml": cluster, "b.yaml": spec}, []string{"b.yaml:1 strategies[0].spotPercentage contradiction"}},
		"of an unclear cloud":    {tree{"a.yaml": cluster, "b.yaml": "{oceanId: o-1, name: a, " + share + "}"}, []string{"b.yaml:1 strategies[0].spotPercentage contradiction"}},
		"plain, apart":           {tree{"a/a.yaml": cluster, "b/b.yaml": spec}, nil},
		"plain, of two clusters": {tree{"a.yaml": documents(cluster, spec, strings.Replace(spec, "o-1", "o-2", 1))}, nil},
		"a Palette cluster":      {tree{"a.yaml": documents(f(plane, "a"), f(workers, "b"))}, nil},
		"only its workers":       {tree{"a.yaml": documents(f(workers, "a"), f(workers, "b"))}, nil},
		"two control planes":     {tree{"a.yaml": documents(f(plane, "a"), f(plane, "b"), f(workers, "c"))}, []string{"a.yaml:3 isControlPlane error"}},
		"two in a folder":        {tree{"a.yaml": f(plane, "a"), "b.yaml": f(plane, "b"), "c.yaml": f(workers, "c")}, []string{"b.yaml:1 isControlPlane contradiction"}},
		"the class's priority":   {tree{"a.yaml": documents(newGroup("priorityClassName: a, priority: 5"), f(class, "a", ""))}, nil},
		"another priority":       {tree{"a.yaml": documents(newGroup("priorityClassName: a, priority: 6"), f(class, "a", ""))}, []string{"a.yaml:1 spec.priority error"}},
		"a missing class":        {tree{"a.yaml": documents(newGroup("priorityClassName: b"), f(class, "a", ""))}, []string{"a.yaml:1 spec.priorityClassName missing-reference"}},
		"a policy left out":      {tree{"a.yaml": documents(newGroup("priorityClassName: a"), f(class, "a", "preemptionPolicy: Never"))}, []string{"a.yaml:1 spec.preemptionPolicy contradiction"}},
		"two defaults":           {tree{"a.yaml": documents(f(class, "a", "globalDefault: true"), f(class, "b", "globalDefault: true"))}, []string{"a.yaml:3 globalDefault contradiction"}},
		"its template":           {tree{"a.yaml": documents(newGroup("workloadRef: {workloadName: w, templateName: t}"), f(job, "v1beta1"))}, nil},
		"a missing template":     {tree{"a.yaml": documents(newGroup("workloadRef: {workloadName: w, templateName: u}"), f(job, "v1beta1"))}, []string{"a.yaml:1 spec.workloadRef.templateName missing-reference"}},
		"a missing Workload":     {tree{"a.yaml": documents(newGroup("workloadRef: {workloadName: x, templateName: t}"), f(job, "v1beta1"))}, []string{"a.yaml:1 spec.workloadRef.workloadName missing-reference"}},
		"a missing template in 1.36": {
			tree{"a.yaml": documents(f(group, "v1alpha2", "podGroupTemplateRef: {workload: {workloadName: w, podGroupTemplateName: u}}"), f(job, "v1alpha2"))},
			[]string{"a.yaml:1 spec.podGroupTemplateRef.workload.podGroupTemplateName error"},
		},
	} {
		set := c.files.read(t, ".")
		got := slices.DeleteFunc(foundIn(set), func(found string) bool { return strings.HasSuffix(found, "feature-gate") })
		if diff := cmp.Diff(strings.Join(c.want, "\n"), strings.Join(got, "\n")); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
		if slices.ContainsFunc(set.Skipped(), func(s nodespec.Skipped) bool { return !strings.HasSuffix(s.Type, "NodeClass") }) {
			t.Errorf("%s: skipped %v", name, set.Skipped())
		}
	}
}

func TestSetsJoinAndAreSharedByGoroutines(t *testing.T) {
	all := tree{"a.yaml": poolWith("private", "x"), "b.yaml": documents(webPool, privateClass), "kustomization.yaml": "patches: [{path: p.yaml}]", "p.yaml": poolWith("requirements: []", "")}
	reader, files := newReader(t, nodespec.ReadOptions{}), all.files(".")
	sets := make([]*nodespec.Set, len(files))
	var workers sync.WaitGroup
	for i, file := range files {
		workers.Go(func() { sets[i] = reader.Read(file) })
	}
	workers.Wait()
	joined := reader.Join(sets...)
	want := []string{"a.yaml:7 spec.template.spec.nodeClassRef.name missing-reference", "b.yaml:1 metadata.name duplicate-name"}
	for range 4 {
		workers.Go(func() {
			if _, err := joined.Diff(joined); err != nil {
				t.Error(err)
			}
			if diff := cmp.Diff(want, foundIn(joined)); diff != "" {
				t.Error(diff)
			}
		})
	}
	workers.Wait()
}

func FuzzSet(f *testing.F) {
	const patch = "apiVersion: karpenter.sh/v1\nkind: NodePool\nmetadata: {name: web}\nspec: {weight: 5}"
	f.Add(documents(webPool, privateClass), patch, "patches: [{path: b.yaml}]")
	f.Add("{{ if a }}\n"+webPool, "- {op: add}", "patches: [{path: b.yaml, target: {kind: NodePool}}]")
	f.Add("resources: {c: {type: 'spotinst:aws:Ocean'}, s: {type: 'spotinst:aws:OceanLaunchSpec', properties: {oceanId: '${c.id}'}}}", "{oceanId: a, taints: [], userData: a}", "")
	f.Add(documents("{name: a, size: 1, isControlPlane: true, flavorConfig: {name: a}}", "{name: a, size: 1, flavorConfig: {name: a}}"), "size: 2", "")
	reader := newReader(f, nodespec.ReadOptions{})
	f.Fuzz(func(t *testing.T, a, b, kustomization string) {
		for _, root := range []string{"", "."} {
			base := reader.Read(tree{"a.yaml": a}.files(root)...)
			set := reader.Read(tree{"a.yaml": a, "b.yaml": b, "kustomization.yaml": kustomization}.files(root)...)
			for _, result := range set.Check() {
				if result.Object.Line < 1 {
					t.Errorf("a document is on line %d", result.Object.Line)
				}
			}
			_, _ = set.CheckUpdate(base)
			_, _ = set.Diff(base)
			_, _ = base.Diff(set)
			_, _ = base.Merge(nodespec.MergeOptions{Defaults: true}, nodespec.File{Name: "b.yaml", Data: []byte(b)})
			same, _ := set.Diff(set)
			for _, d := range same.Differences {
				if len(d.Changes) > 0 && d.New != nil && d.New.PulumiType == "" {
					t.Errorf("a set differs from itself: %+v", d)
				}
			}
		}
	})
}

func TestAKindGivenTwiceIsRefused(t *testing.T) {
	older, _ := karpenter.ParseRelease("1.9")
	_, err := nodespec.NewReader(nodespec.ReadOptions{}, karpenter.System(), older.System())
	if err == nil || !strings.Contains(err.Error(), "karpenter-nodepool of karpenter.sh/v1 is given twice") {
		t.Errorf("got %v", err)
	}
}

func TestAResultThatWasNotCheckedIsNotValid(t *testing.T) {
	results := tree{"a.yaml": "no: model"}.read(t, "").Check()
	if len(results) != 1 || results[0].Err == nil || results[0].Valid() {
		t.Errorf("got %+v", results)
	}
}

func TestAPlanIsComparedWithItsOwnPast(t *testing.T) {
	comparison, err := tree{"plan.json": movingPlan}.read(t, "").Diff(nil)
	if err != nil || len(comparison.Differences) != 1 || comparison.Differences[0].Impact != nodespec.ImpactRecreate {
		t.Errorf("got %+v, %v", comparison, err)
	}
	inFolder := tree{"plan.json": movingPlan, "a.yaml": webPool}
	for want, old := range map[nodespec.Impact]tree{nodespec.ImpactRecreate: {"a.yaml": webPool}, nodespec.ImpactNone: inFolder} {
		comparison, err := inFolder.read(t, "new").Diff(old.read(t, "old"))
		if last := comparison.Differences[len(comparison.Differences)-1]; err != nil || last.Impact != want {
			t.Errorf("a plan in a folder: got %+v, %v; want %s", last, err, want)
		}
	}
}

func TestOneFileUnderTwoSpellingsRepeatsNoName(t *testing.T) {
	for _, result := range (tree{"a/web.yaml": webPool, "./a/web.yaml": webPool}).read(t, "").Check() {
		if result.Report.Warnings != nil {
			t.Errorf("%s: %v", result.Object.File, result.Report.Warnings)
		}
	}
}
