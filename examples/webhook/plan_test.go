package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/karpenter"
)

const inModule = `module.region["eu.a"].kubectl_manifest.pool[0]`

// Each step plans from what the one before has applied.
func TestPlansOfOpenTofu(t *testing.T) {
	tf := newTofu(t)
	c := start(t)
	tf.use(c.kubeconfig)
	uid := func(name string) types.UID {
		var pool karpenter.NodePool
		must(t, c.Get(t.Context(), client.ObjectKey{Name: name}, &pool))
		return pool.UID
	}
	const added = `"(document)" (new-nodes)`

	plan := readSet(t, "create.json", tf.plan(t, "create"))
	wantPlan(t, plan, map[string][]string{
		"kubectl_manifest.web": {"unset -> " + added}, "kubernetes_manifest.batch": {"unset -> " + added}, inModule: {"unset -> " + added},
	})
	if got := notKnown(plan); !cmp.Equal(got, []string{"kubectl_manifest.late"}) {
		t.Errorf("not known in the first plan: %v", got)
	}
	tf.must(t, "apply", "tfplan")
	web, batch := uid("web"), uid("batch")

	wantPlan(t, readSet(t, "idle.json", tf.plan(t, "idle")), map[string][]string{})

	variables := []string{"-var=expire_after=168h", "-var=cpu=200", "-var=owner=second-secret"}
	wantPlan(t, readSet(t, "update.json", tf.plan(t, "update", append(variables, "-var=build=2")...)), map[string][]string{
		"kubectl_manifest.web":  {`spec.template.spec.expireAfter: "720h" -> "168h" (roll)`},
		"kubectl_manifest.late": {`"(document)" -> "(unknown)" (recreate)`},
		inModule:                {`spec.limits[cpu]: "100" -> "200" (in-place)`},
		"kubernetes_manifest.batch": {
			`manifest.metadata.annotations["owner"]: "(hidden)" -> "(hidden)" (in-place)`,
			`manifest.spec.template.metadata.labels["build"]: BUILD -> "(unknown)" (roll)`,
		},
	})
	// The kubernetes provider fails to apply an update with an unknown value, so the build stays.
	tf.must(t, append([]string{"apply", "-auto-approve"}, variables...)...)
	if uid("web") != web || uid("batch") != batch {
		t.Error("the update made a pool anew")
	}

	variables = append(variables, "-var=web_name=www")
	const replaced = `"(document)" -> "(replaced)" (recreate)`
	wantPlan(t, readSet(t, "replace.json", tf.plan(t, "replace", append(variables, "-replace=kubernetes_manifest.batch")...)), map[string][]string{
		"kubectl_manifest.web": {replaced, `metadata.name: "web" -> "www" (recreate)`}, "kubernetes_manifest.batch": {replaced},
	})
	tf.must(t, "apply", "tfplan")
	if uid("www") == web || uid("batch") == batch {
		t.Error("the replacement kept a pool")
	}

	// The configuration stays, and the plan undoes what someone has edited.
	editByHand := func(name, arch string) {
		patch := `{"spec": {"template": {"spec": {"requirements": [{"key": "kubernetes.io/arch", "operator": "In", "values": ["` + arch + `"]}]}}}}`
		pool := &karpenter.NodePool{ObjectMeta: metav1.ObjectMeta{Name: name}}
		must(t, c.Patch(t.Context(), pool, client.RawPatch(types.MergePatchType, []byte(patch))))
	}
	const undone = `manifest.spec.template.spec.requirements[key=kubernetes.io/arch].values: ["arm64"] -> ["amd64"] (roll)`
	editByHand("www", "arm64")
	editByHand("batch", "arm64")
	wantPlan(t, readSet(t, "edited.json", tf.plan(t, "edited", variables...)), map[string][]string{
		"kubectl_manifest.web": {`"(edited in the cluster)" -> "(document)" (roll)`}, "kubernetes_manifest.batch": {undone},
	})
	editByHand("www", "amd64")

	tf.must(t, "state", "rm", "kubernetes_manifest.batch")
	tf.must(t, slices.Concat([]string{"import"}, variables, []string{"kubernetes_manifest.batch", "apiVersion=karpenter.sh/v1,kind=NodePool,name=batch"})...)
	imported, err := readSet(t, "imported.json", tf.plan(t, "imported", variables...)).DiffPlan()
	if must(t, err); !strings.Contains(fmt.Sprint(imported.Differences), undone) {
		t.Errorf("the plan after an import gives %v", imported.Differences)
	}
	editByHand("batch", "amd64")

	// OpenTofu plans what the server then refuses.
	faults := faultsOf(readSet(t, "refused.json", tf.plan(t, "refused", append(variables, "-var=web_weight=500")...)))
	if len(faults) != 1 || faults[0].Path != "kubectl_manifest.web: spec.weight" {
		t.Errorf("a weight of 500 gives %v", faults)
	}
	if _, stderr, err := tf.run(t, "apply", "tfplan"); err == nil || !strings.Contains(stderr, "spec.weight") {
		t.Errorf("the apply of a weight of 500 gives %v: %s", err, stderr)
	}

	others := map[string][]byte{"state.json": tf.must(t, "show", "-json"), "plan.txt": tf.must(t, "show", "tfplan"), "log.json": tf.must(t, "plan", "-json")}
	for _, name := range []string{"main.tf", "tfplan", "terraform.tfstate"} {
		data, err := os.ReadFile(filepath.Join(tf.folder, name))
		must(t, err)
		others[name] = data
	}
	for name, data := range others {
		if err := readSet(t, name, data).Err(); err == nil || !strings.Contains(err.Error(), "show -json") {
			t.Errorf("%s gives %v, and no advice", name, err)
		}
	}
}

func readSet(t *testing.T, name string, data []byte) *nodespec.Set {
	reader, err := nodespec.NewReader(nodespec.ReadOptions{}, karpenter.System())
	must(t, err)
	return reader.Read(nodespec.File{Name: name, Data: data})
}

func faultsOf(plan *nodespec.Set) (all nodespec.Findings) {
	for _, result := range plan.Check() {
		all = append(all, result.Object.Locate(append(result.Report.Errors, result.Report.Warnings...))...)
	}
	return all
}

func notKnown(plan *nodespec.Set) (addresses []string) {
	for _, skipped := range plan.Skipped() {
		if skipped.Cause == nodespec.SkipNotKnown {
			addresses = append(addresses, skipped.Address)
		}
	}
	return addresses
}

// wantPlan holds that a plan has no finding, and just these changes by address.
func wantPlan(t *testing.T, plan *nodespec.Set, want map[string][]string) {
	t.Helper()
	if faults := faultsOf(plan); faults != nil {
		t.Errorf("the plan has findings:\n%v", faults)
	}
	comparison, err := plan.DiffPlan()
	must(t, err)
	got := map[string][]string{}
	for _, d := range comparison.Differences {
		for _, change := range d.Changes {
			if strings.HasSuffix(change.Path, `["build"]`) {
				change.Old = []byte("BUILD") // a random id
			}
			got[d.Name] = append(got[d.Name], change.String())
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("changes (-want +got):\n%s", diff)
	}
}
