package stateful_test

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/internal/testkit/resttest"
	"github.com/nodespec/nodespec/stateful"
)

func everyInputBody(t testing.TB) []byte {
	body, err := os.ReadFile("testdata/every-input.json")
	if err != nil {
		t.Fatal(err)
	}
	return body
}

func TestMarshalREST(t *testing.T) {
	body, warnings, err := everyInput(t).MarshalREST()
	var got, want map[string]any
	if err != nil || json.Unmarshal(body, &got) != nil || json.Unmarshal(everyInputBody(t), &want) != nil {
		t.Fatalf("got %s, %v", body, err)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
	row{"warnings", "importVms not-carried, updateStates not-carried, attachDataDisks not-carried, detachDataDisks not-carried, deletes not-carried"}.
		check(t, laws.Summary(nil, warnings, nil))
}

func TestUnmarshalREST(t *testing.T) {
	const launch = "compute.launchSpecification."
	for _, r := range []struct{ body, node, warnings string }{
		{`{"compute": {"launchSpecification": {"vmNamePrefix": "a", "image": {"custom": {"name": "b", "resourceGroupName": "c"}}}}}`,
			`{vmNamePrefix: a, image: {customImages: [{name: b, customImageResourceGroupName: c}]}}`, ""},
		{`{"compute": {"launchSpecification": {"image": {"marketplace": {"sku": "a"}, "custom": null}}}}`, `image: {marketplaceImages: [{sku: a}]}`, launch + "image.custom not-carried"},
		{`{"compute": {"vmSizes": {"spotSizeAttributes": {}}}}`, `vmSizes: {spotSizeAttributes: {}}`, ""},
		{`{"strategy": {"drainingTimeout": 0}}`, `strategy: {drainingTimeout: 0}`, "strategy.drainingTimeout not-carried"},
		{`{"compute": {"vmSizes": {"spotSizeAttributes": {"MaxStorage": 1}}, "launchSpecification": {"bootDiagnostics": {"storageUri": "u"}}}}`,
			`{vmSizes: {spotSizeAttributes: {maxStorage: 1}}, bootDiagnostics: [{storageUrl: u}]}`, ""},
		{`{"compute": {"launchSpecification": {"extensions": [{"publicSettings": {"a": {"b": [1, 2]}, "c": 1, "d": "[]", "e": null}}]}}}`,
			`extensions: [{publicSettings: {a: '{"b":[1,2]}', c: "1", d: "[]"}}]`,
			launch + "extensions[0].publicSettings[c] not-carried, " + launch + "extensions[0].publicSettings[d] not-carried, " +
				launch + "extensions[0].publicSettings[e] not-carried"},
		{`{"compute": {"launchSpecification": {"extensions": [{"publicSettings": {"a": ["?b&c", "\\u0026"]}}]}}}`,
			`extensions: [{publicSettings: {a: '["?b&c","\\u0026"]'}}]`, ""},
		{`{"response": {"items": [{"id": "ssn-1", "name": "a", "strategy": {"fallbackToOd": true, "shouldUtilizeCommitments": true}}]}}`,
			`{name: a, strategy: {fallbackToOnDemand: true}}`,
			"response.items[0].id server-owned, response.items[0].strategy.shouldUtilizeCommitments not-modelled"},
	} {
		var got stateful.AzureNode
		warnings, err := got.UnmarshalREST([]byte(r.body))
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(laws.Parse[stateful.AzureNode](t, r.node), &got); diff != "" {
			t.Errorf("%s: -want +got:\n%s", r.body, diff)
		}
		row{r.body, r.warnings}.check(t, laws.Summary(nil, warnings, nil))
	}
}

func TestReturnedWindowsNodeCanBeEdited(t *testing.T) {
	var returned stateful.AzureNode
	if _, err := returned.UnmarshalREST(everyInputBody(t)); err != nil {
		t.Fatal(err)
	}
	returned.Login.Password = ""
	edited := laws.Edit(t, &returned, "strategy: {drainingTimeout: 60}")
	if errs := edited.ValidateUpdate(&returned); errs != nil {
		t.Errorf("got %v", errs)
	}
}

func TestRESTRoundTrip(t *testing.T) {
	nodes := laws.Values(buildAgent(t), everyInput(t))
	laws.Check(t, func(t *rapid.T) { resttest.RoundTrip(t, nodes.Draw(t, "node")) })
}

func TestRESTUpdate(t *testing.T) {
	resttest.UpdateLaw(t, []string{"statefulNode.compute.launchSpecification"}, buildAgent(t), everyInput(t))
}

func TestRESTLosesNothingInSilence(t *testing.T) { resttest.LossLaw(t, everyInput(t)) }

func TestRESTNullInALayer(t *testing.T) { resttest.NullLaw(t, everyInput(t)) }

func FuzzREST(f *testing.F) {
	f.Add(everyInputBody(f))
	f.Add([]byte(`{"response": {"items": [{"id": "ssn-1", "strategy": {"drainingTimeout": 0, "capacityReservation": {}}}]}}`))
	f.Add([]byte(`{"compute": {"launchSpecification": {"extensions": [{"protectedSettings": {"a": "{}", "b": [true], "c": 1}}]}}}`))
	base, _, _ := buildAgent(f).MarshalREST()
	f.Fuzz(func(t *testing.T, body []byte) {
		resttest.Fuzz[stateful.AzureNode](t, body)
		resttest.FuzzLayer[stateful.AzureNode](t, base, body)
	})
}
