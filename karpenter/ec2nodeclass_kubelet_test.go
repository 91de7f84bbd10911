package karpenter_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/karpenter"
)

func TestKubeletFieldsStayAsWritten(t *testing.T) {
	for _, text := range []string{
		`{}`, `{"maxPods":110}`, `{"maxPods":"110"}`, `{"kubeReserved":{}}`,
		`{"featureGates":{"MemoryQoS":true},"maxOpenFiles":9007199254740993,"podsPerCore":0,"some.name":[1.5,null]}`,
	} {
		var byJSON karpenter.KubeletConfiguration
		if err := json.Unmarshal([]byte(text), &byJSON); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(&byJSON, laws.Parse[karpenter.KubeletConfiguration](t, text)); diff != "" {
			t.Errorf("%s (-encoding/json +Decode):\n%s", text, diff)
		}
		if written, err := json.Marshal(byJSON); string(written) != text {
			t.Errorf("%s became %s, %v", text, written, err)
		}
	}
}

// The API server of 1.15 stores any value there, and a client must still list the classes.
func TestAStoredKubeletFieldOfTheWrongTypeIsKeptAndReported(t *testing.T) {
	const text = `{"maxPods":1,"podsPerCore":"two"}`
	class := nodeClass(t)
	if err := json.Unmarshal([]byte(text), &class.Spec.Kubelet); err != nil {
		t.Fatal(err)
	}
	wantErrors(t, text, "Invalid "+kubelet+".podsPerCore", class.Validate())
	if written, err := json.Marshal(class.Spec.Kubelet); string(written) != text {
		t.Errorf("got %s, %v", written, err)
	}
}

// FuzzKubelet holds that whatever a cluster stores there can be read, judged, and written back alike.
func FuzzKubelet(f *testing.F) {
	f.Add(`{"maxPods":"vcpus","podsPerCore":[],"evictionHard":{"pid.available":"1e9%"},"evictionMinimumReclaim":{"a]":"1"},"":null}`)
	f.Fuzz(func(t *testing.T, text string) {
		class, again := nodeClass(t), nodeClass(t)
		if json.Unmarshal([]byte(text), &class.Spec.Kubelet) != nil {
			return
		}
		written, err := json.Marshal(class.Spec.Kubelet)
		if err != nil || json.Unmarshal(written, &again.Spec.Kubelet) != nil {
			t.Fatalf("%s does not read back: %v", written, err)
		}
		if changes := again.Diff(class); len(changes) > 0 || len(again.Validate()) != len(class.Validate()) || len(again.Lint()) != len(class.Lint()) {
			t.Fatalf("%s means something else: %v", written, changes)
		}
		for _, release := range []karpenter.Release{{}, parseRelease(t, "1.8")} {
			if errs := release.ValidateEC2NodeClass(class, class); len(errs) > 0 {
				t.Fatalf("an update that changes nothing is refused under %v: %v", release, errs)
			}
		}
	})
}

func TestOtherTakesOnlyJSONWithoutAField(t *testing.T) {
	class := nodeClass(t)
	class.Spec.Kubelet = &karpenter.KubeletConfiguration{Other: map[string]json.RawMessage{"maxPods": []byte("1"), "later": []byte("{"), "runOnce": nil}}
	wantErrors(t, "other", "Invalid "+kubelet+".later; Forbidden "+kubelet+".maxPods", class.Validate())
}

func TestFreeKubeletFieldsMergeLikeTheOthers(t *testing.T) {
	layer := func(name, settings string) nodespec.Layer[karpenter.EC2NodeClass] {
		decoded, err := nodespec.DecodeLayer[karpenter.EC2NodeClass](name, []byte(at(kubelet, settings)))
		if err != nil {
			t.Fatal(err)
		}
		return decoded
	}
	base := layer("base", "{kubeReserved: {cpu: '1', memory: 1Gi}, failSwapOn: true, runOnce: true, port: 1}")
	team := layer("team", "{kubeReserved: {memory: 2Gi}, failSwapOn: false, runOnce: null}")
	merged, origins, err := nodespec.Resolve(base, team)
	if err != nil {
		t.Fatal(err)
	}
	want := laws.Parse[karpenter.KubeletConfiguration](t, "{kubeReserved: {cpu: '1', memory: 2Gi}, failSwapOn: false, port: 1}")
	if diff := cmp.Diff(want, merged.Spec.Kubelet); diff != "" {
		t.Error(diff)
	}
	if got := origins.Of(kubelet+".failSwapOn") + " " + origins.Of(kubelet+".port"); got != "team base" {
		t.Errorf("the origins are %s", got)
	}
	for lock, want := range map[string]string{"port": "", "failSwapOn": "locked", "runOnce": "locked", "maxPod": `did you mean "maxPods"?`} {
		base.Locked = []string{kubelet + "." + lock}
		if _, _, err := nodespec.Resolve(base, team); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("with %s locked: want %q, got %v", lock, want, err)
		}
	}
}

func TestFindingsOnFreeKubeletFieldsHaveTheirLines(t *testing.T) {
	report := nodespec.Check[karpenter.EC2NodeClass]([]byte(`metadata: {name: a}
spec:
  role: a
  amiSelectorTerms: [{alias: al2023@latest}]
  subnetSelectorTerms: [{id: subnet-1}]
  securityGroupSelectorTerms: [{id: sg-1}]
  kubelet:
    maxPods: [1]
    failSwapOn: maybe
    systemReserved: {cpu: 1}
    maxPod: 1
    ? podsPerCore:2
`))
	var lines []int
	for _, f := range append(report.Errors, report.Warnings...) {
		lines = append(lines, f.Line)
	}
	if diff := cmp.Diff([]int{8, 9, 10, 12, 11}, lines); diff != "" {
		t.Errorf("%s%v", diff, report)
	}
}
