package palette_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/nodespec/nodespec/internal/testkit/laws"
)

func asJSON(t testing.TB, value any) string {
	t.Helper()
	data, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestBodiesThatDifferFromTheFlatPool(t *testing.T) {
	for _, r := range []struct{ cloud, edit, part, warnings string }{
		{"aws", `{}`, `"subnets":[{"az":"eu-west-1a","id":"subnet-0a1b2c3d"},{"az":"eu-west-1b","id":"subnet-0e4f5a6b"}]`, ""},
		{"aks", `{}`, `"managedPoolConfig":{"isSystemNodePool":true,"osSku":"AzureLinux","osType":"Linux"}`, ""},
		{"aks", `{}`, `"isSystemNodePool":true,"osDisk"`, ""},
		{"azure", `{osType: Windows, osDisk: null, spotVMOptions: {}}`, `"osDisk":{"osType":"Windows"}},"managedPoolConfig":{"osType":"Windows"}`, "spotVMOptions not-carried"},
		{"vsphere", `{}`, `"network":{"networkName":"nodes","parentPoolUid":"65f1c0ffee00112233445566","staticIp":true}`, ""},
		{"maas", `instanceType: {minCPU: null, minMemInMB: null}`, `"instanceType":{"minCPU":0}`, ""},
		{"edge-native", `osType: a`, `{"cloudConfig":{"edgeHosts":[{"hostUid":"edge-4c4c4544"`, "osType not-carried"},
		{"edge-native", `{}`, `"size":2`, ""},
	} {
		if body, warnings := clouds[r.cloud].body(t, r.edit); !strings.Contains(body, r.part) || warnings != r.warnings {
			t.Errorf("%s: %s\ngot  %s %s\nwant %s %s", r.cloud, r.edit, body, warnings, r.part, r.warnings)
		}
	}
}

func TestReadingBodies(t *testing.T) {
	for _, r := range []struct{ cloud, body, want string }{
		{"gcp", `{"cloudConfig": {"subnets": [{"az": "a", "id": "b"}, {"az": "c"}]}}`, `{"subnetIds":{"a":"b","c":""}}`},
		{"gcp", `{"cloudConfig": {"subnets": [{"az": "a", "id": "b", "cidr": "c"}]}}`, `{"subnetIds":{"a":"b"}} cloudConfig.subnets[0].cidr not-modelled`},
		{"gcp", `{"cloudConfig": {"subnets": [{"az": "a", "id": "b"}, {"az": "a", "id": "c"}]}}`, `cloudConfig.subnets[1].az: `},
		{"gcp", `{"cloudConfig": {"subnets": [{"id": "b"}]}}`, `cloudConfig.subnets[0].az: `},
		{"gcp", `{"cloudConfig": {"subnets": {"a": "b"}}}`, `cloudConfig.subnets: `},
		{"gcp", `{"subnetIds": {"a": "b"}, "azs": null, "instanceConfig": {"numCPUs": 2}}`, `{"instanceConfig":{"numCPUs":2},"subnetIds":{"a":"b"}}`},
		{"aks", `{"cloudConfig": {"isSystemNodePool": true}, "managedPoolConfig": {"isSystemNodePool": true}}`, `{"isSystemNodePool":true}`},
		{"aks", `{"cloudConfig": {"isSystemNodePool": true}, "managedPoolConfig": {"isSystemNodePool": false}}`, `{"isSystemNodePool":true} managedPoolConfig.isSystemNodePool not-modelled`},
		{"maas", `{"cloudConfig": {"network": {"parentPoolUid": "a"}}}`, `{"network":{"parentPoolRef":{"uid":"a"}}}`},
	} {
		pool, warnings, err := clouds[r.cloud].read(r.body)
		if err != nil {
			if !strings.HasPrefix(err.Error(), r.want) {
				t.Errorf("%s\ngot  %v\nwant %s", r.body, err, r.want)
			}
		} else if got := strings.TrimSpace(asJSON(t, pool) + " " + laws.Summary(nil, warnings, nil)); got != r.want {
			t.Errorf("%s\ngot  %s\nwant %s", r.body, got, r.want)
		}
	}
}
