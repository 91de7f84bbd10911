package main

import (
	"strings"
	"testing"
)

func TestDiffOfAPlanReportsErrorsBetweenDocuments(t *testing.T) {
	for _, c := range []struct {
		resource, change string
		status           int
		says             string
	}{
		{"spectrocloud_cluster_openstack", `"actions": ["create"], "after": {"machine_pool": [{"name": "a", "count": 1, "instance_type": "m"}]}`, 1, "isControlPlane"},
		// A field that may not change is a change, and no error.
		{"spotinst_ocean_gke_import", `"actions": ["update"], "before": {"cluster_name": "a", "location": "b"},
			"after": {"cluster_name": "a", "location": "c"}, "after_unknown": {"root_volume_type": true}`, 0, "recreate"},
	} {
		got := execute(`{"format_version": "1.2", "resource_changes": [{"address": "a.b", "type": "`+c.resource+`", "change": {`+c.change+`}}]}`, "diff", "-")
		if said := got.stdout + got.stderr; got.status != c.status || !strings.Contains(said, c.says) {
			t.Errorf("%s: want status %d and %q, got %d and\n%s", c.resource, c.status, c.says, got.status, said)
		}
	}
}
