package terraform_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/nodespec/nodespec"
)

var rolling = change{address: spec, before: specWith("image_id: a, " + rolls), after: specWith("image_id: b, " + rolls)}

func TestFilesThatAreNoPlan(t *testing.T) {
	const entry = `{"format_version":"1.2","resource_changes":[{"address":"a","type":"spotinst_ocean_aws","change":%s}]}`
	plan := string(planOf("", rolling))
	for _, row := range []struct{ name, data, want string }{
		{"main.tf", "", "show -json tfplan"},
		{"main.tf.json", `{"resource": {}}`, "configuration"},
		{"-", "# Pools\nresource \"spotinst_ocean_aws\" \"a\" {\n}\n", "configuration"},
		{"tfplan", "PK\x03\x04\x14\x00\x08\xfftfplanUT", "binary form"},
		{"terraform.tfstate", `{"version": 4, "terraform_version": "1.11.5", "lineage": "a", "resources": []}`, "state"},
		{"-", `{"format_version": "1.0", "terraform_version": "1.11.5", "values": {}}`, "state"},
		{"-", `{"format_version":"1.0"}`, "state"},
		{"-", `{"@level":"info","@module":"tofu.ui"}` + "\n{}", "log"},
		{"-", "\nTerraform will perform the following actions:\n", "for people"},
		{"-", "[command]/bin/terraform-bin show -json tfplan\n" + plan, "terraform_wrapper: false"},
		{"-", plan[:len(plan)-40], "unexpected end"},
		{"-", strings.Replace(plan, `"mode":`, `"mode"`, 1), "not valid JSON"},
		{"-", plan + "\n::debug::stdout", "more follows"},
		{"-", strings.Replace(plan, `"1.2"`, `"2.0"`, 1), "before 2.0"},
		{"-", `{"format_version":"1.2","planned_values":{},"errored":true}`, "stopped at an error"},
		{"-", `{"format_version":"1.2","resource_changes":{}}`, "must be a list"},
		{"-", `{"format_version":"1.2","resource_changes":[1]}`, "needs an address"},
		{"-", fmt.Sprintf(entry, `{"actions":["melt"]}`), `"melt" is not known`},
		{"-", fmt.Sprintf(entry, `{"actions":["update"],"after":{}}`), "before must be an object"},
		{"-", fmt.Sprintf(entry, `{"actions":["create"],"after":[]}`), "after must be an object"},
		{"-", fmt.Sprintf(entry, `{"actions":["create"],"after":{"name":`+strings.Repeat("[", 200)+strings.Repeat("]", 200)+`}}`), "nesting"},
	} {
		t.Run(row.want, func(t *testing.T) {
			set := readFile(nodespec.File{Name: row.name, Data: []byte(row.data)})
			wantContains(t, findings(set).Error(), row.want)
			_, err := set.DiffPlan()
			wantContains(t, fmt.Sprint(err), row.want)
		})
	}
}

func TestInADirectoryOtherFilesAreSkipped(t *testing.T) {
	for _, row := range []struct {
		name, data string
		want       []nodespec.SkipCause
	}{
		{"state.json", `{"format_version": "1.0", "terraform_version": "1.11.5", "values": {}}`, []nodespec.SkipCause{nodespec.SkipUnrelated}},
		{"main.tf", `resource "qovery_cluster" "a" {}`, []nodespec.SkipCause{nodespec.SkipTerraform}},
		{"main.tf", `resource "aws_s3_bucket" "a" {}`, nil},
	} {
		set := readFile(nodespec.File{Name: row.name, Root: ".", Data: []byte(row.data)})
		var got []nodespec.SkipCause
		for _, skipped := range set.Skipped() {
			got = append(got, skipped.Cause)
		}
		if !cmp.Equal(got, row.want) || set.Err() != nil {
			t.Errorf("%s is skipped as %v, with %v", row.data, got, set.Err())
		}
	}
}

func TestAPlanAsPeopleSaveIt(t *testing.T) {
	plan := planOf("", rolling)
	var indented bytes.Buffer
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(append(plan, "\r\n"...))
	if err != nil || json.Indent(&indented, plan, "", "\t") != nil {
		t.Fatal(err)
	}
	want := changes(t, read(plan))
	for name, data := range map[string][]byte{
		"by PowerShell": wide, "with a byte order mark": append([]byte("\ufeff"), plan...), "by jq": indented.Bytes(),
		"after another plan": append([]byte(`{"format_version":"1.2","planned_values":{}}`+"\n"), plan...),
	} {
		if diff := cmp.Diff(want, changes(t, read(data))); diff != "" || want == nil {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestFindingsHaveTheLinesOfAnIndentedPlan(t *testing.T) {
	var plan bytes.Buffer
	if err := json.Indent(&plan, planOf("",
		change{address: spec, before: specWith(""), after: specWith("strategy: [{spot_percentage: 101}]")},
		change{address: kubectl, after: body("\n\n" + pool("", "weight: 500"))},
	), "", " "); err != nil {
		t.Fatal(err)
	}
	lines, found := strings.Split(plan.String(), "\n"), findings(read(plan.Bytes()))
	if len(found) != 2 {
		t.Fatal(found)
	}
	wantContains(t, lines[found[0].Line-1], "spot_percentage")
	wantContains(t, lines[found[1].Line-1], "yaml_body")
}

func TestWhatIsNotReadIsNamed(t *testing.T) {
	set := read(planOf("",
		change{address: kubectl, after: "{}", unknown: "{yaml_body: true, kind: true}"},
		change{address: "aws_s3_bucket.a", before: "{}"},
		change{address: kubernetes, actions: "no-op", before: "{manifest: {kind: Secret}}", after: "{manifest: {kind: Secret}}"},
	))
	want := []nodespec.Skipped{
		{File: "plan.json", Line: 1, Cause: nodespec.SkipNotKnown, Type: "kubectl_manifest", Address: kubectl},
		{File: "plan.json", Line: 1, Cause: nodespec.SkipOtherKind, Type: "aws_s3_bucket", Address: "aws_s3_bucket.a"},
		{File: "plan.json", Line: 1, Cause: nodespec.SkipOtherKind, Type: "Secret", Address: kubernetes},
	}
	comparison, err := set.DiffPlan()
	if diff := cmp.Diff(want, set.Skipped()) + cmp.Diff(want[1:2], comparison.Skipped); diff != "" || err != nil {
		t.Errorf("%v (-want +got):\n%s", err, diff)
	}
}

// largePlan has one resource of ours. The rest is state, configuration, and other resources and manifests, in equal parts.
func largePlan(size int) []byte {
	rules := strings.Repeat(`{"name":"a","ports":[1,2,3],"text":"a \"quoted\" [text]"},`, 100) + "{}"
	resource := `{"address":"a.b","mode":"managed","type":"a","change":{"actions":["create"],"after":{"rules":[` + rules + `]}}},`
	manifest := `{"address":"kubernetes_manifest.b","type":"kubernetes_manifest","change":{"actions":["create"],"after":{"manifest":{"rules":[` + rules + `],"kind":"Role"}}}},`
	part := func(item string) string { return strings.Repeat(item, size/4/len(item)) }
	return []byte(`{"format_version":"1.2","resource_changes":[` + part(resource) + part(manifest) + text(rolling.item()) +
		`],"prior_state":[` + part(resource) + `{}],"configuration":[` + part(resource) + `{}]}`)
}

func TestALargePlanIsNotBuilt(t *testing.T) {
	plan := largePlan(20 << 20) // over the limit on one document
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	got := changes(t, read(plan))
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; len(got) != 1 || allocated > uint64(len(plan)/4) {
		t.Errorf("%d bytes give %v, and allocate %d", len(plan), got, allocated)
	}
}

// BenchmarkPlan has encoding/json as its peer, which only finds the addresses.
func BenchmarkPlan(b *testing.B) {
	for _, mebibytes := range []int{10, 100} {
		plan := largePlan(mebibytes << 20)
		b.Run(fmt.Sprint(mebibytes, "MiB/nodespec"), func(b *testing.B) {
			for b.Loop() {
				changes(b, read(plan))
			}
		})
		b.Run(fmt.Sprint(mebibytes, "MiB/json"), func(b *testing.B) {
			for b.Loop() {
				var into struct {
					Changes []struct{ Address string } `json:"resource_changes"`
				}
				if err := json.Unmarshal(plan, &into); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func FuzzPlan(f *testing.F) {
	const configuration = "{resources: [{address: " + spec + ", expressions: {ocean_id: {references: [module.m.id]}}}], module_calls: {m: {module: {}}}}"
	for _, c := range []change{
		rolling,
		{address: spec, before: specWith("labels: [{key: a}]"), after: "{labels: [{}]}", unknown: "{ocean_id: true, labels: [{key: true}]}", sensitive: "{labels: true}"},
		{address: qovery, before: qoveryWith("spot_enabled: true", ""), after: qoveryWith("a: b", ""), unknown: "{features: {karpenter: {spot_enabled: true}}}"},
		{address: openStack, before: poolsOf(controlPlane), after: poolsOf(workers("override_scaling: [{max_surge: '1'}]"))},
		{address: kubectl, actions: "delete create", before: body(pool("", "")), after: body(pool("", "weight: 1"), "sensitive_fields: [spec]")},
		{address: kubernetes, before: "{manifest: " + pool("", "") + "}", after: "{manifest: " + pool("", "") + "}", unknown: "{manifest: {spec: true}}"},
	} {
		f.Add(planOf(configuration, c, change{address: cluster, after: clusterWith("")}))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		set := read(data)
		for _, o := range set.Objects() {
			o.Document()
		}
		set.Check()
		comparison, _ := set.DiffPlan()
		if _, broken := json.Marshal(comparison); broken != nil {
			t.Errorf("a change is no JSON: %v", broken)
		}
	})
}
