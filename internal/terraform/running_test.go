package terraform_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/karpenter"
)

func TestWhatRunsIsNotAlwaysBefore(t *testing.T) {
	long, short := pool("expireAfter: 720h", ""), pool("expireAfter: 1h", "")
	manifest := func(written, running string) string { return "{manifest: " + written + ", object: " + running + "}" }
	shortened, lengthened := `spec.template.spec.expireAfter: "720h" -> "1h" (roll)`, `manifest.spec.template.spec.expireAfter: "1h" -> "720h" (roll)`
	class := func(term string) change {
		text := body("{apiVersion: karpenter.k8s.aws/v1, kind: EC2NodeClass, metadata: {name: a}, spec: {amiSelectorTerms: [{" + term + "}]}}")
		return change{address: kubectl, actions: "no-op", before: text, after: text}
	}
	idle := change{address: kubectl, actions: "no-op", before: body(long), after: body(long)}
	upgrade := change{address: "aws_eks_cluster.a", before: "{version: '1.34'}", after: "{version: '1.35'}"}
	release := func(chart, before, after string) change {
		values := func(yaml string) string { return "{chart: " + chart + ", values: [" + text(yaml) + "]}" }
		return change{address: "helm_release.a", before: values(before), after: values(after)}
	}
	const notCompared = `"(document)" -> "(document)" (recreate)`
	for name, row := range map[string]struct {
		changes []change
		want    []string
	}{
		"an edit by hand":  {[]change{{address: kubernetes, before: manifest(long, short), after: manifest(long, long)}}, []string{lengthened}},
		"what others own":  {[]change{{address: kubernetes, before: manifest(long, pool("expireAfter: 720h", "weight: 5")), after: manifest(long, long)}}, nil},
		"an import":        {[]change{{address: kubernetes, before: manifest("null", short), after: manifest(long, long)}}, []string{lengthened}},
		"an import, as is": {[]change{{address: kubernetes, before: manifest("null", long), after: manifest(long, long)}}, nil},
		"a drifted body": {
			[]change{{address: kubectl, before: body(long, "yaml_incluster: a", "live_manifest_incluster: b"), after: body(long), unknown: "{yaml_incluster: true}"}},
			[]string{`"(edited in the cluster)" -> "(document)" (roll)`},
		},
		"forgotten, and made again": {[]change{{address: kubectl, actions: "forget", before: body(long)}, {address: kubectl + "b", after: body(short)}}, []string{shortened}},
		"one name twice":            {[]change{idle, {address: kubectl + "b", after: body(short)}}, []string{shortened}},
		"only applied":              {[]change{{address: kubectl, before: body(long, "apply_only: true")}}, nil},
		"only applied, and replaced": {
			[]change{{address: kubectl, actions: "delete create", before: body(long, "apply_only: true"), after: body(short)}}, []string{shortened},
		},
		"a kustomization's resource": {
			[]change{{address: "kustomization_resource.a", before: "{manifest: " + text(long) + "}", after: "{manifest: " + text(short) + "}"}}, []string{shortened},
		},

		"a new version under an alias": {[]change{upgrade, class("alias: al2023@v20260901")}, []string{`(the cluster's version): "1.34" -> "1.35" (roll)`}},
		"a new version under an id":    {[]change{upgrade, class("id: ami-1")}, nil},
		"a new version, and no class":  {[]change{upgrade, idle}, []string{notCompared}},
		"a new version alone":          {[]change{upgrade}, nil},

		"a release that holds a pool":  {[]change{release("raw", long, short)}, []string{notCompared}},
		"a release with pools' values": {[]change{release("infra", "nodePools: [a]", "nodePools: [b]")}, []string{notCompared}},
		"Karpenter's release":          {[]change{release("karpenter", "a: 1", "a: 2")}, []string{notCompared}},
		"an application's release":     {[]change{release("shop", "karpenter.sh/nodepool: a", "karpenter.sh/nodepool: b")}, nil},

		"0 to the default": {
			[]change{{address: cluster, before: clusterWith("grace_period: 0, " + rolls), after: clusterWith("grace_period: 300, " + rolls)}}, []string{"grace_period: 0 -> 300 (roll)"},
		},
		"0 to the default, with no roll": {[]change{{address: cluster, before: clusterWith("grace_period: 0"), after: clusterWith("grace_period: 300")}}, nil},
		"a false that was written": {
			[]change{{address: spec, before: specWith(rolls), after: specWith("associate_public_ip_address: false, " + rolls)}},
			[]string{"associate_public_ip_address: unset -> false (roll)"},
		},
		"a higher capacity": {
			[]change{{address: cluster, before: clusterWith("desired_capacity: 2"), after: clusterWith("desired_capacity: 3")}}, []string{"desired_capacity: 2 -> 3 (in-place)"},
		},
	} {
		if diff := cmp.Diff(row.want, changes(t, read(planOf("", row.changes...)))); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestAPoolOfAnotherProviderIsNotTakenOver(t *testing.T) {
	const configuration = "{resources: [{address: kubectl_manifest.a, provider_config_key: kubectl}, {address: kubectl_manifest.ab, provider_config_key: kubectl.us}]}"
	web := body(pool("", ""))
	set := read(planOf(configuration, change{address: kubectl, actions: "no-op", before: web, after: web}, change{address: kubectl + "b", after: body(pool("", "weight: 1"))}))
	if diff := cmp.Diff([]string{added}, changes(t, set)); diff != "" {
		t.Error(diff)
	}
}

func TestWhatQoverysProviderFailsToApply(t *testing.T) {
	whole := qoveryWith("spot_enabled: false", "")
	for name, row := range map[string]struct {
		change
		want string
	}{
		"a create":         {change{after: whole}, ""},
		"added later":      {change{before: "{features: {karpenter: null}}", after: whole}, "features.karpenter"},
		"made anew":        {change{actions: "delete create", before: "{features: null}", after: whole}, ""},
		"a key is lacking": {change{after: strings.Replace(whole, ", {key: Arch, operator: In, values: [AMD64]}", "", 1)}, "features.karpenter.qovery_node_pools.requirements"},
	} {
		row.address = qovery
		var got string
		for _, f := range read(planOf("", row.change)).Check()[0].Report.Errors {
			got += f.Path
		}
		if got != row.want {
			t.Errorf("%s: got %q, want %q", name, got, row.want)
		}
	}
}

func TestGKEsProviderSendsACapacityOfZeroOnCreate(t *testing.T) {
	const gke, written = "spotinst_ocean_gke_import.a", "{cluster_name: a, location: us-east1, min_size: 1, max_size: 3, desired_capacity: 0}"
	for before, want := range map[string]int{"": 1, strings.Replace(written, "max_size: 3", "max_size: 2", 1): 0} {
		if got := places(read(planOf("", change{address: gke, before: before, after: written}))); len(got) != want {
			t.Errorf("after %q: got %v, want %d findings", before, got, want)
		}
	}
}

func TestOnlyAnUpdateMayKeepAFaultBetweenDocuments(t *testing.T) {
	pools := poolsOf(workers("count: 1")) // no control plane
	for actions, want := range map[string]int{"update": 0, "delete create": 1} {
		set := read(planOf("", change{address: openStack, actions: actions, before: pools, after: pools}))
		comparison, _ := set.DiffPlan()
		if checked, brought := len(places(set)), len(comparison.Differences[0].Errors); checked != want || brought != want {
			t.Errorf("%s: %d findings and %d errors of the diff, want %d", actions, checked, brought, want)
		}
	}
}

func TestASensitiveValueInABodyStaysHidden(t *testing.T) {
	labelled := func(value string) string {
		return body(strings.Replace(pool("", ""), "template: {", "template: {metadata: {labels: {a: 'x-"+value+"!'}}, ", 1))
	}
	state := func(value string, marked bool) string {
		return fmt.Sprintf(`"prior_state": {"values": {"root_module": {"child_modules": [{"resources": [
			{"type": "kubernetes_secret", "values": {"data": {"a": %q}}, "sensitive_values": {"data": %t}}]}]}}}`, value, marked)
	}
	plan := planOf("{variables: {token: {sensitive: true}}}", change{address: kubectl, before: labelled("hunter1"), after: labelled("hunter2-and-more")})
	for part, hides := range map[string]bool{
		`"variables": {"token": {"value": "hunter2"}}`: true,
		state("hunter2-and-more", true):                true,
		state("hunter2-and-more", false):               false,
		state("more", true):                            false, // a word
	} {
		set := read([]byte(strings.Replace(string(plan), "{", "{"+part+", ", 1)))
		comparison, err := set.DiffPlan()
		if shown := fmt.Sprint(findings(set), text(comparison), err); strings.Contains(shown, "hunter") == hides || strings.Contains(shown, "(hidden)") != hides {
			t.Errorf("with %s, hidden should be %t: %s", part, hides, shown)
		}
	}
}

func TestAPlanIsJudgedOnceForEachVersion(t *testing.T) {
	judged := 0
	reader, _ := nodespec.NewReader(nodespec.ReadOptions{}, nodespec.System{Kinds: []nodespec.Kind{nodespec.KindOf(
		nodespec.Kind{Name: "pool", APIVersion: karpenter.APIVersion, KubernetesKind: "NodePool"},
		nodespec.Hooks[karpenter.NodePool]{ValidateUpdate: func(_, _ *karpenter.NodePool) field.ErrorList { judged++; return nil }},
	)}})
	plan := planOf("", change{address: kubectl, before: body(pool("", "")), after: body(pool("", "weight: 1"))})
	if _, err := reader.Read(nodespec.File{Name: "plan.json", Data: plan}).DiffPlan(); err != nil || judged != 2 {
		t.Errorf("judged %d times (%v)", judged, err)
	}
}
