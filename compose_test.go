package nodespec_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/ocean"
	"github.com/nodespec/nodespec/palette"
)

// composed returns "severity rule layer:line path" for each finding of two layers.
func composed[T any, M nodespec.Model[T]](t *testing.T, org nodespec.RawLayer, format nodespec.Format, request string) string {
	t.Helper()
	value, findings, err := nodespec.Compose[T, M](org, nodespec.RawLayer{Name: "request", Data: []byte(request), Format: format})
	refused, _ := errors.AsType[nodespec.Findings](err)
	if diff := cmp.Diff(findings.With(nodespec.SeverityError), refused); diff != "" || (value == nil) != (err != nil) {
		t.Errorf("%s: got the value %v and %v\n%s", request, value, err, diff)
	}
	var all []string
	for _, f := range findings {
		all = append(all, strings.TrimSpace(fmt.Sprintf("%s %s %s:%d %s", f.Severity(), f.Rule+f.Code, f.Layer, f.Line, f.Path)))
	}
	return strings.Join(all, "; ")
}

func orgPool() nodespec.RawLayer {
	return nodespec.RawLayer{Name: "org", Guard: nodespec.Guard{Locked: []string{"diskGiB"}, TightenOnly: []string{"maxSize", "taints[key=org]"}}, Data: []byte(`name: w
size: 3
minSize: 3
maxSize: 6
diskGiB: 60
flavorConfig: {name: small}
azs: [a]
taints:
  - {key: org, effect: NoSchedule}
  - {key: spare, effect: NoSchedule}
`)}
}

func TestComposePlacesEachFindingInItsLayer(t *testing.T) {
	for request, want := range map[string]string{
		"":                                  "",
		"taints: [{key: a, effect: Never}]": "error oneof request:1 taints[0].effect",
		"taints:\n- {key: spare, $patch: delete}\n- {key: a, effect: Never}":    "error oneof request:3 taints[1].effect",
		"taints:\n- {key: a, effect: NoSchedule}\n- {key: org, $patch: delete}": "error tighten-only request:3 taints[1]",
		"taints: []":          "error tighten-only request:1 taints",
		"diskGiB: null":       "error locked request:1 diskGiB",
		"flavor: large":       "warning server-owned request:1 flavor",
		"a: [":                "error syntax request:1",
		"size: 4\nsize: 4":    "error duplicate-key request:2 size",
		"taints: [7]":         "error type request:1 taints[0]",
		"size: 2\nmaxSize: 2": "error not-above request:2 maxSize",
		"azs: b\ndiskGiB: 70\nnodeRepaveInterval: -1\nflavor: a\nsise: 1": "error type request:1 azs; error unknown-field request:5 sise; " +
			"error locked request:2 diskGiB; error min request:3 nodeRepaveInterval; warning server-owned request:4 flavor",
	} {
		if got := composed[palette.OpenStackMachinePool](t, orgPool(), nodespec.FormatYAML, request); got != want {
			t.Errorf("%q:\n got %s\nwant %s", request, got, want)
		}
	}
}

func TestAValueThatDidNotDecodeCausesNothingMore(t *testing.T) {
	org := orgPool()
	for request, want := range map[string]string{
		"taints: [{key: org, effect: [NoSchedule]}]":         "error type request:1 taints[0].effect",
		"taints: [{key: org, effect: NoSchedule, value: 1}]": "error type request:1 taints[0].value",
	} {
		if got := composed[palette.OpenStackMachinePool](t, org, nodespec.FormatYAML, request); got != want {
			t.Errorf("%q:\n got %s\nwant %s", request, got, want)
		}
	}
	for request, want := range map[string]string{
		"{}": "error required request:1 oceanId", "oceanId: [a]": "error type request:1 oceanId", "oceanID: a": "error unknown-field request:1 oceanID",
	} {
		if got := composed[ocean.AWSLaunchSpec](t, nodespec.RawLayer{Name: "org", Data: []byte("name: a")}, nodespec.FormatYAML, request); got != want {
			t.Errorf("%q:\n got %s\nwant %s", request, got, want)
		}
	}
}

func TestComposeReadsJSONAlone(t *testing.T) {
	for request, want := range map[string]string{
		`{"size": 4}`:             "",
		"\ufeff{\"size\": 4}\r\n": "",
		`{"size": 04}`:            "error syntax request:1",
		`size: 4`:                 "error syntax request:1",
		`{} {}`:                   "error syntax request:1",
		``:                        "error syntax request:1",
		`null`:                    "error type request:1",
	} {
		if got := composed[palette.OpenStackMachinePool](t, orgPool(), nodespec.FormatJSON, request); got != want {
			t.Errorf("%q:\n got %s\nwant %s", request, got, want)
		}
	}
	for _, format := range []nodespec.Format{nodespec.FormatREST, -1} {
		if got := composed[karpenter.NodePool](t, nodespec.RawLayer{}, format, "{}"); got != "error format request:0" {
			t.Errorf("the format %d: got %s", format, got)
		}
	}
}

func TestComposeSpellsFindingsAsTheBodyDoes(t *testing.T) {
	org := nodespec.RawLayer{Name: "org", Guard: nodespec.Guard{TightenOnly: []string{"resourceLimits"}},
		Data: []byte("{oceanId: o-1a2b3c4d, name: web, tags: [{key: org, value: a}], resourceLimits: [{maxInstanceCount: 20}]}")}
	for body, want := range map[string]string{
		`"tags": null`: "",
		`"resourceLimits": {"maxInstanceCount": 21}`:   "error tighten-only request:2 launchSpec.resourceLimits.maxInstanceCount",
		`"resourceLimits": {"maxInstanceCount": null}`: "error tighten-only request:2 launchSpec.resourceLimits.maxInstanceCount",
		`"strategy": {"spotPercentage": 101}`:          "error max request:2 launchSpec.strategy.spotPercentage",
		`"tags": [{"tagValue": "a"}]`:                  "error required request:2 launchSpec.tags[0].tagKey",
		`"tags": [{"tagKey": 1, "tagValue": "a"}]`:     "error type request:2 launchSpec.tags[0].tagKey",
	} {
		if got := composed[ocean.AWSLaunchSpec](t, org, nodespec.FormatREST, "{\"launchSpec\": {\n"+body+"}}"); got != want {
			t.Errorf("%s:\n got %s\nwant %s", body, got, want)
		}
	}
}

func TestComposeUpdateGivesTheDefaultsAndForgivesOldFaults(t *testing.T) {
	const spec = "template: {spec: {nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: a}, requirements: []}}"
	layer := nodespec.RawLayer{Data: []byte("{metadata: {name: a}, spec: {weight: 101, " + spec + "}}")}
	old, _ := nodespec.Decode[karpenter.NodePool](layer.Data)
	if _, _, err := nodespec.Compose[karpenter.NodePool](layer); err == nil {
		t.Error("a new pool may not have that weight")
	}
	if pool, _, err := nodespec.ComposeUpdate(old, layer); err != nil || pool.Spec.Template.Spec.ExpireAfter != "720h" {
		t.Errorf("got %v, %v", pool, err)
	}
	if _, findings, _ := nodespec.Compose[karpenter.NodePool](); len(findings) == 0 {
		t.Error("no layer makes no valid pool")
	}
}

func FuzzCompose(f *testing.F) {
	f.Add("taints: [{key: org, $patch: delete}, {key: a, effect: 1}]\nsize: 9", `{"launchSpec": {"tags": [{"tagKey": null}], "resourceLimits": null}}`)
	f.Fuzz(func(t *testing.T, yaml, body string) {
		spec := nodespec.RawLayer{Name: "org", Data: []byte("{name: a, resourceLimits: [{maxInstanceCount: 2}]}"), Guard: nodespec.Guard{Locked: []string{"resourceLimits"}}}
		_, ofPool, _ := nodespec.Compose[palette.OpenStackMachinePool](orgPool(), nodespec.RawLayer{Name: "request", Data: []byte(yaml)})
		_, ofSpec, _ := nodespec.Compose[ocean.AWSLaunchSpec](spec, nodespec.RawLayer{Name: "request", Data: []byte(body), Format: nodespec.FormatREST})
		for _, f := range append(ofPool, ofSpec...) {
			if f.Layer == "" || f.Rule+f.Code == "" {
				t.Fatalf("%#v lacks its layer or its rule", f)
			}
		}
	})
}
