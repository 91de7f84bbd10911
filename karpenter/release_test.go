package karpenter_test

import (
	"fmt"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/lint"
	"github.com/nodespec/nodespec/karpenter"
)

func parseRelease(t *testing.T, text string) karpenter.Release {
	t.Helper()
	r, err := karpenter.ParseRelease(text)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestParseRelease(t *testing.T) {
	for text, want := range map[string]string{"1.8": "1.8", "v1.10": "1.10", "1.14.3": "1.14", "v1.15.0": "1.15"} {
		if got := parseRelease(t, text).String(); got != want {
			t.Errorf("%s reads as %s", text, got)
		}
	}
	if newest := parseRelease(t, "1.15"); !newest.Equal(karpenter.Release{}) {
		t.Errorf("the zero value is not %v", newest)
	}
	for _, text := range []string{"", "1", "1.7", "1.16", "1.1", "2.8", "1.08", "1.14.", "1.14.x", " 1.14", "latest", "1.99999999999999999999"} {
		if err := new(karpenter.Release).UnmarshalText([]byte(text)); err == nil || !strings.Contains(err.Error(), "from 1.8 to 1.15") {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

// A releaseRow is an edit, the first release that treats it otherwise, and its error on the side that refuses it.
type releaseRow struct {
	edit  string
	minor int
	want  string
}

func (row releaseRow) try(t *testing.T, refusedBefore bool, validate func(karpenter.Release) field.ErrorList) {
	t.Helper()
	for minor := 8; minor <= 15; minor++ {
		errs, want := validate(parseRelease(t, fmt.Sprint("1.", minor))), ""
		if (minor < row.minor) == refusedBefore {
			want = row.want
		}
		wantErrors(t, fmt.Sprint(row.edit, " under 1.", minor), want, errs)
		if advice := fmt.Sprint("needs Karpenter 1.", row.minor); refusedBefore && len(errs) > 0 && !strings.Contains(errs[0].Detail, advice) {
			t.Errorf("%v does not say that it %s", errs[0], advice)
		}
	}
}

func TestWhatEachReleaseFirstTakes(t *testing.T) {
	for _, row := range []releaseRow{
		{withRequirements("{key: a, operator: Gte, values: ['1']}"), 9, "Invalid " + requirements + "[0].operator"},
		{withRequirements("{key: a.k8s.io/b, operator: Exists}"), 9, "Invalid " + requirements + "[0].key"},
		{at(labels, "{node-role.kubernetes.io/a: b}"), 9, "Invalid " + labels + "[node-role.kubernetes.io/a]"},
		{at(labels, "{node.kubernetes.io/a: b, kops.k8s.io/a: b, beta.kubernetes.io/os: linux}"), 8, ""},
		{at("spec.disruption", "{consolidateAfter: 1m, consolidationPolicy: Balanced}"), 14, "Invalid spec.disruption.consolidationPolicy"},
		{withBudgets("{reasons: [Empty, Unhealthy]}"), 15, "Invalid " + budgets + "[0].reasons[1]"},
		{at("spec.disruption", "{}"), 15, "Required spec.disruption.consolidateAfter"},
	} {
		row.try(t, true, func(r karpenter.Release) field.ErrorList { return r.ValidateNodePool(pool(t, row.edit), nil) })
	}
	for _, row := range []releaseRow{
		{inFamily("windows2025", ""), 9, "Invalid " + images + "[0].alias"},
		{at("spec", "{amiFamily: Windows2025, amiSelectorTerms: [{id: ami-1}]}"), 9, "Invalid spec.amiFamily"},
		{at(interfaces, "[]"), 11, "Forbidden " + interfaces},
		{at("spec.placementGroupSelector.name", "a"), 11, "Forbidden spec.placementGroupSelector"},
		{at("spec.connectionTracking.udpTimeout", "30"), 13, "Forbidden spec.connectionTracking"},
		{at("spec.cpuOptions", "{}"), 13, "Forbidden spec.cpuOptions"},
		{at("spec.enclaveOptions.enabled", "false"), 15, "Forbidden spec.enclaveOptions"},
		{at(kubelet+".failSwapOn", "false"), 15, "Forbidden " + kubelet + ".failSwapOn"},
		{at(kubelet+".maxPods", "vcpus * 8"), 15, "Invalid " + kubelet + ".maxPods"},
		{at(kubelet+".kubeReserved.cpu", "vcpus * 10"), 15, "Invalid " + kubelet + ".kubeReserved[cpu]"},
		{at(kubelet+".evictionHard", "{pid.available: 5.123%}"), 15, "Invalid " + kubelet + ".evictionHard[pid.available]"},
	} {
		row.try(t, true, func(r karpenter.Release) field.ErrorList { return r.ValidateEC2NodeClass(nodeClass(t, row.edit), nil) })
	}
}

func TestWhatEachReleaseFirstRefuses(t *testing.T) {
	twice := releaseRow{withBudgets("{reasons: [Empty, Empty]}"), 13, "Duplicate " + budgets + "[0].reasons[1]"}
	twice.try(t, false, func(r karpenter.Release) field.ErrorList { return r.ValidateNodePool(pool(t, twice.edit), nil) })
	for _, row := range []releaseRow{
		{inFamily("bottlerocket", "kubelet: {podsPerCore: 2}"), 15, "Forbidden " + kubelet + ".podsPerCore"},
		{at(kubelet+".evictionMaxPodGracePeriod", "-1"), 15, "Invalid " + kubelet + ".evictionMaxPodGracePeriod"},
		{at(kubelet+".evictionHard", "{pid.available: '-1'}"), 15, "Invalid " + kubelet + ".evictionHard[pid.available]"},
	} {
		row.try(t, false, func(r karpenter.Release) field.ErrorList { return r.ValidateEC2NodeClass(nodeClass(t, row.edit), nil) })
	}
}

func TestFaultsThatAReleaseLacksHideNoOthers(t *testing.T) {
	class := nodeClass(t, inFamily("al2", "kubelet: {"+numbered(lint.Most+1, "field#: 1")+"}"))
	if parseRelease(t, "1.14").ValidateEC2NodeClass(class, nil) == nil {
		t.Error("the class is accepted")
	}
}

// The two pools below mean the same, but only under the newest release.
func TestAnOlderReleaseAsksForConsolidateAfterInAnUpdateToo(t *testing.T) {
	const required = "Required spec.disruption.consolidateAfter"
	r, bare := parseRelease(t, "1.14"), pool(t, at("spec.disruption", "{}"))
	wantErrors(t, "removed", required, r.ValidateNodePool(bare, pool(t)))
	wantErrors(t, "kept", "", r.ValidateNodePool(edit(t, bare, at("spec.weight", "1")), bare))
	wantErrors(t, "kept beside a change", required, r.ValidateNodePool(edit(t, bare, at(budgets, "[]")), bare))
}

func TestALimitOnNodesIsFirmFrom111(t *testing.T) {
	file := nodespec.File{Name: "a.yaml", Data: []byte(poolText("v1", "a", awsClass, "limits: {nodes: 5}"))}
	for name, want := range map[string]int{"1.10": 1, "1.11": 0} {
		reader, err := nodespec.NewReader(nodespec.ReadOptions{}, parseRelease(t, name).System())
		if err != nil {
			t.Fatal(err)
		}
		if got := reader.Read(file).Check()[0].Report.Warnings; len(got) != want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
