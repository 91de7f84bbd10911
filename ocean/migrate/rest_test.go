package migrate_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/ocean/migrate"
)

func TestRESTToKarpenter(t *testing.T) {
	response := func(name string, items ...string) nodespec.File {
		return nodespec.File{Name: name, Data: []byte(`{"response": {"items": [` + strings.Join(items, ",") + `]}}`)}
	}
	cluster := response("cluster.json", `{"id": "o-1", "name": "prod", "compute": {"subnetIds": ["subnet-1"], "instanceTypes": {"whitelist": ["m6i.large"]},
		"launchSpecification": {"imageId": "ami-1", "securityGroupIds": ["sg-1"], "tags": [{"tagKey": "team"}]}}}`)
	specs := response("specs.json", `{"oceanId": "o-1", "name": "web", "labels": [{"key": "a"}], "gpu": {}}`, `{"oceanId": "o-1", "name": "batch"}`)
	for _, c := range []struct {
		files  []nodespec.File
		groups int
		says   string
	}{
		{[]nodespec.File{specs, cluster}, 3, "specs.json warning gpu"},
		{[]nodespec.File{cluster, response("far.json", `{"oceanId": "o-2", "name": "far"}`)}, 0, `far.json error the launch spec "far" belongs to "o-2"`},
		{[]nodespec.File{cluster, cluster}, 0, "cluster.json error this is a second cluster"},
		{[]nodespec.File{cluster, response("bad.json", `{"oceanId": "o-1", "strategy": {"spotPercentage": 500}}`)}, 0, "bad.json error launchSpecs[0].strateg"},
		{[]nodespec.File{{Name: "empty.json"}}, 0, "the files hold no cluster"},
	} {
		groups, findings, err := migrate.RESTToKarpenter(c.files, migrate.Options{})
		said := fmt.Sprintln(err)
		for _, f := range findings {
			said += fmt.Sprintln(f.File, f.Severity(), f.Finding)
		}
		if len(groups) != c.groups || !strings.Contains(said, c.says) {
			t.Errorf("want %d groups and %q, got %d and\n%s", c.groups, c.says, len(groups), said)
		}
	}
}
