package migrate_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/ocean"
	"github.com/nodespec/nodespec/ocean/migrate"
)

// convertFiles takes names and texts in turn. It words each finding as "file:line path code".
func convertFiles(t *testing.T, namesAndTexts ...string) (groups []migrate.Group, findings string) {
	t.Helper()
	reader, err := nodespec.NewReader(nodespec.ReadOptions{}, ocean.System())
	if err != nil {
		t.Fatal(err)
	}
	var files []nodespec.File
	for i := 0; i < len(namesAndTexts); i += 2 {
		files = append(files, nodespec.File{Name: namesAndTexts[i], Data: []byte(namesAndTexts[i+1])})
	}
	groups, results, err := migrate.SetToKarpenter(reader.Read(files...), migrate.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range results {
		for _, f := range append(r.Report.Errors, r.Report.Warnings...) {
			findings += fmt.Sprintf("%s:%d %s %s\n", r.Object.File, f.Line, f.Path, f.Code)
		}
	}
	return groups, findings
}

func hasAll(t *testing.T, findings string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(findings, want+"\n") {
			t.Errorf("%q is not among\n%s", want, findings)
		}
	}
}

func equalAt(t *testing.T, group migrate.Group, path, want string) {
	t.Helper()
	if diff := cmp.Diff(want, fmt.Sprint(at(t, group, path))); diff != "" {
		t.Errorf("%s: %s", path, diff)
	}
}

const (
	plainCluster = "controllerId: prod\nimageId: ami-1\nsubnetIds: [subnet-1]\nsecurityGroups: [sg-1]\nminSize: 1\n"
	plainSpec    = "oceanId: o-1\nname: web\nrootVolumeSize: 30\ninstanceTypesFilters: {excludeMetal: true}\n"
)

func TestPlainFilesInTwoFolders(t *testing.T) {
	groups, findings := convertFiles(t, "cluster.yaml", plainCluster, "groups/web.yaml", plainSpec)
	if len(groups) != 2 {
		t.Fatal(groups, findings)
	}
	equalAt(t, groups[0], "class.subnetSelectorTerms", "[map[id:subnet-1]]")
	equalAt(t, groups[1], "name", "prod")
	hasAll(t, findings, "cluster.yaml:5 minSize not-carried", "groups/web.yaml:3 rootVolumeSize assumed")
}

func TestLaunchSpecWithoutItsCluster(t *testing.T) {
	groups, findings := convertFiles(t, "web.yaml", plainSpec)
	equalAt(t, groups[0], "class.subnetSelectorTerms", "[map[tags:map[karpenter.sh/discovery:default]]]")
	hasAll(t, findings, "web.yaml:1 subnetIds assumed", "web.yaml:1 imageId assumed", "web.yaml:1 iamInstanceProfile assumed")
}

func TestTwoClustersGetNamesApart(t *testing.T) {
	groups, findings := convertFiles(t, "a/cluster.yaml", plainCluster, "b/cluster.yaml", plainCluster)
	equalAt(t, groups[1], "name", "prod-2")
	if a, b := strings.Count(findings, "a/cluster.yaml:1  assumed"), strings.Count(findings, "b/cluster.yaml:1  assumed"); b != a+1 {
		t.Errorf("the second cluster has no warning of its own:\n%s", findings)
	}
}

func TestOneInvalidDocumentStopsAll(t *testing.T) {
	groups, findings := convertFiles(t, "cluster.yaml", plainCluster+"maxSize: -2\n", "web.yaml", plainSpec)
	if groups != nil || findings != "cluster.yaml:6 maxSize \n" {
		t.Error(groups, findings)
	}
}

func TestValuesThatPulumiWorksOut(t *testing.T) {
	groups, findings := convertFiles(t, "Pulumi.yaml", `runtime: yaml
resources:
  prod:
    type: spotinst:aws:Ocean
    properties:
      useAsTemplateOnly: true
      imageId: ami-1
      userData: echo cluster
      subnetIds: [subnet-1]
      securityGroups: [sg-1, "${nodes.id}"]
  Web_Nodes:
    type: spotinst:aws:OceanLaunchSpec
    properties:
      oceanId: ${prod.id}
      imageId: ${image}
      userData: ${script}
      labels: [{key: "${key}", value: a}, {key: b, value: c}, {key: d, value: "${value}"}]
      taints: [{key: a, value: b, effect: "${effect}"}]
`)
	if len(groups) != 1 {
		t.Fatal(groups, findings)
	}
	const tag = "map[tags:map[karpenter.sh/discovery:prod]]"
	equalAt(t, groups[0], "name", "web-nodes")
	equalAt(t, groups[0], "class.amiSelectorTerms", "["+tag+"]") // and not the cluster's
	equalAt(t, groups[0], "class.userData", "<nil>")
	equalAt(t, groups[0], "class.subnetSelectorTerms", "[map[id:subnet-1]]")
	equalAt(t, groups[0], "class.securityGroupSelectorTerms", "[map[id:sg-1] "+tag+"]")
	equalAt(t, groups[0], "pool.template.metadata.labels", "map[b:c d:]")
	hasAll(t, findings, "Pulumi.yaml:10 securityGroups assumed", "Pulumi.yaml:15 imageId assumed", "Pulumi.yaml:16 userData not-known",
		"Pulumi.yaml:17 labels[0].key not-known", "Pulumi.yaml:17 labels[2].value not-known", "Pulumi.yaml:18 taints[0].effect not-known")
}

func TestPlan(t *testing.T) {
	groups, findings := convertFiles(t, "plan.json", `{"format_version": "1.2", "terraform_version": "1.9.0", "resource_changes": [
		{"address": "spotinst_ocean_aws.prod", "mode": "managed", "type": "spotinst_ocean_aws", "name": "prod", "change": {"actions": ["no-op"], "after":
			{"id": "o-1", "name": "prod", "image_id": "ami-1", "subnet_ids": ["subnet-1"], "security_groups": ["sg-1"], "whitelist": ["m5.large"],
			"min_size": 1, "spot_percentage": -1, "use_as_template_only": true}}},
		{"address": "spotinst_ocean_aws_launch_spec.web", "mode": "managed", "type": "spotinst_ocean_aws_launch_spec", "name": "web", "change": {"actions": ["create"],
			"after": {"ocean_id": "o-1", "strategy": [{"spot_percentage": 50}], "shiny": true}, "after_unknown": {"id": true, "subnet_ids": true}}},
		{"address": "spotinst_ocean_aws_launch_spec.old", "mode": "managed", "type": "spotinst_ocean_aws_launch_spec", "name": "old", "change": {"actions": ["delete"],
			"before": {"ocean_id": "o-1"}, "after": null}}]}`)
	if len(groups) != 1 {
		t.Fatal(groups, findings)
	}
	equalAt(t, groups[0], "name", "web")
	equalAt(t, groups[0], "class.amiSelectorTerms", "[map[id:ami-1]]")
	equalAt(t, groups[0], "class.subnetSelectorTerms", "[map[tags:map[karpenter.sh/discovery:prod]]]")
	hasAll(t, findings, " min_size not-carried", " strategy[0].spot_percentage approximate", " subnet_ids assumed", " shiny unknown-field")
}

func TestASensitiveValueHidesNoGeneralAdvice(t *testing.T) {
	reader, _ := nodespec.NewReader(nodespec.ReadOptions{}, ocean.System())
	_, results, _ := migrate.SetToKarpenter(reader.Read(nodespec.File{Name: "plan.json", Data: []byte(`{"format_version": "1.2", "resource_changes": [
		{"address": "spotinst_ocean_aws_launch_spec.web", "type": "spotinst_ocean_aws_launch_spec", "change": {"actions": ["create"],
			"after": {"ocean_id": "o-1", "user_data": "echo hunter2"}, "after_sensitive": {"user_data": true}}}]}`)}), migrate.Options{})
	if said := results[0].Report.Warnings.Error(); !strings.Contains(said, "Karpenter ignores Spot's labels") || strings.Contains(said, "hunter2") {
		t.Error(said)
	}
}

func FuzzSetToKarpenter(f *testing.F) {
	program, err := os.ReadFile("../../examples/nodespec/samples/leave-ocean/Pulumi.yaml")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(string(program))
	f.Add(plainCluster + "---\n" + plainSpec + "blockDeviceMappings: [{deviceName: a, ebs: {volumeSize: 30}}]\n")
	f.Fuzz(func(t *testing.T, text string) {
		groups, _ := convertFiles(t, "a.yaml", text)
		for _, group := range groups {
			if errs := append(group.NodePool.Validate(), group.NodeClass.Validate()...); errs != nil {
				t.Fatal(errs)
			}
		}
	})
}

func TestALaunchSpecThatDoesNotParseStopsTheMigration(t *testing.T) {
	groups, findings := convertFiles(t, "cluster.yaml", plainCluster, "spec.yaml", "oceanId: [o-1\n")
	if groups != nil || !strings.HasPrefix(findings, "spec.yaml:") {
		t.Errorf("got %d groups and\n%s", len(groups), findings)
	}
}
