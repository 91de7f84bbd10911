package palette_test

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/palette"
)

func TestMarshalREST(t *testing.T) {
	for _, r := range []struct{ pool, body, warnings string }{
		{`{name: a}`, `{"poolConfig":{"labels":[],"name":"a","size":0}}`, ""},
		{`{name: a, size: 0, maxSize: 0, isControlPlane: false}`, `{"poolConfig":{"labels":[],"name":"a","size":0}}`, ""},
		{`{name: a, size: 2, labels: [worker], flavorConfig: {name: b}, diskGiB: 9, azs: [c], subnet: {id: d}, additionalLabels: {e: f}}`,
			`{"cloudConfig":{"azs":["c"],"diskGiB":9,"flavorConfig":{"name":"b"},"subnet":{"id":"d"}},` +
				`"poolConfig":{"additionalLabels":{"e":"f"},"labels":["worker"],"name":"a","size":2}}`, ""},
		{`{name: a, image: b, flavor: c, taints: [{key: d, timeAdded: "2027-01-01T00:00:00Z"}]}`,
			`{"poolConfig":{"labels":[],"name":"a","size":0,"taints":[{"key":"d"}]}}`, "image not-carried"},
	} {
		body, warnings, err := laws.Parse[palette.OpenStackMachinePool](t, r.pool).MarshalREST()
		if string(body) != r.body || laws.Summary(nil, warnings, nil) != r.warnings || err != nil {
			t.Errorf("%s: MarshalREST = %s, %v, %v\nwant %s, %s", r.pool, body, warnings, err, r.body, r.warnings)
		}
	}
}

func TestBodyNeedsAName(t *testing.T) {
	if body, _, err := laws.Edit(t, workers(t), "name: null").MarshalREST(); body != nil || err == nil || !strings.HasPrefix(err.Error(), "name: Required") {
		t.Errorf("MarshalREST = %s, %v", body, err)
	}
}

func TestUnmarshalREST(t *testing.T) {
	var got palette.OpenStackMachinePool
	warnings, err := got.UnmarshalREST([]byte(`{"cloudConfig": {"azs": null, "flavorConfig": {"name": "a"}, "size": 1},
		"poolConfig": {"name": "b", "size": 2, "skipK8sUpgrade": "enabled", "colour": "red"}}`))
	if diff := cmp.Diff(laws.Parse[palette.OpenStackMachinePool](t, `{name: b, size: 2, skipK8sUpgrade: enabled, flavorConfig: {name: a}}`), &got); diff != "" || err != nil {
		t.Errorf("%v\n%s", err, diff)
	}
	if want := "cloudConfig.size not-modelled, poolConfig.colour not-modelled"; laws.Summary(nil, warnings, nil) != want {
		t.Errorf("got %v, want %s", warnings, want)
	}

	_, err = got.UnmarshalREST([]byte(`{"poolConfig": {"size": "3", "overrideKubeadmConfiguration": ["s3cret"]}}`))
	if err == nil || !strings.Contains(err.Error(), "poolConfig.size") || strings.Contains(err.Error(), "s3cret") || got.Name != "b" {
		t.Errorf("got %v, and the name %q", err, got.Name)
	}
}

func returnedPool(t testing.TB) []byte {
	data, err := os.ReadFile(samples + "control-plane.json")
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestReturnedPoolIsReadAsREST(t *testing.T) {
	var got palette.OpenStackMachinePool
	warnings, err := got.UnmarshalREST(returnedPool(t))
	want := laws.Edit(t, controlPlane(t), "subnet: null") // it is empty, and so says nothing
	if diff := cmp.Diff(want, &got); diff != "" || warnings != nil || err != nil {
		t.Errorf("%v, %v\n%s", warnings, err, diff)
	}
}
