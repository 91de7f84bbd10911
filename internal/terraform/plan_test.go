package terraform_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nodespec/nodespec"
)

const (
	spec       = "spotinst_ocean_aws_launch_spec.a"
	cluster    = "spotinst_ocean_aws.a"
	gke        = "spotinst_ocean_gke_import.a"
	node       = "spotinst_stateful_node_azure.a"
	qovery     = "qovery_cluster.a"
	openStack  = "spectrocloud_cluster_openstack.a"
	kubectl    = "kubectl_manifest.a"
	kubernetes = "kubernetes_manifest.a"

	rolls    = "update_policy: [{should_roll: true, roll_config: [{batch_size_percentage: 20}]}]"
	replaced = `"(document)" -> "(replaced)" (recreate)`
	removed  = `"(document)" -> unset (recreate)`
	added    = `unset -> "(document)" (new-nodes)`
)

func specWith(attributes string) string { return "{ocean_id: o-1, " + attributes + "}" }

func clusterWith(attributes string) string {
	return "{name: a, controller_id: a, region: eu-west-1, image_id: ami-1, subnet_ids: [s-1], security_groups: [g-1], " + attributes + "}"
}

func qoveryWith(attributes, pools string) string {
	return "{name: a, features: {static_ip: false, karpenter: {disk_size_in_gib: 50, default_service_architecture: AMD64, " + attributes +
		", qovery_node_pools: {requirements: [{key: InstanceFamily, operator: In, values: [m7i]}, {key: InstanceSize, operator: In, values: [large]}, " +
		"{key: Arch, operator: In, values: [AMD64]}], " + pools + "}}}}"
}

const controlPlane = "{name: cp, count: 3, instance_type: m1.large, control_plane: true}"

func poolsOf(pools ...string) string {
	return "{name: a, machine_pool: [" + strings.Join(pools, ", ") + "]}"
}

func workers(attributes string) string {
	return "{name: w, instance_type: m1.large, " + attributes + "}"
}

func TestCheck(t *testing.T) {
	const badTask = "scheduling_task: [{is_enabled: false, task_type: manualHeadroomUpdate, cron_expression: '0 25 * * *', task_headroom: [{num_of_units: 0}]}]"
	for name, row := range map[string]struct {
		change
		want []string
	}{
		"a path in a set":      {change{address: spec, after: specWith(badTask)}, []string{"scheduling_task[0].cron_expression"}},
		"a path in a block":    {change{address: cluster, after: clusterWith("autoscaler: [{autoscale_down: [{max_scale_down_percentage: 101}]}]")}, []string{"autoscaler[0].autoscale_down[0].max_scale_down_percentage"}},
		"a fault that it had":  {change{address: spec, before: specWith(badTask), after: specWith("name: b, " + badTask)}, nil},
		"a replacement is new": {change{address: spec, actions: "create delete", before: "{ocean_id: o-2, " + badTask + "}", after: specWith(badTask)}, []string{"scheduling_task[0].cron_expression"}},
		"a delete":             {change{address: spec, before: specWith(badTask)}, nil},
		"an immutable field":   {change{address: gke, before: "{cluster_name: a, location: x}", after: "{cluster_name: a, location: z}"}, []string{"location"}},
		"immutable, unknown":   {change{address: gke, before: "{cluster_name: a, location: x}", after: "{cluster_name: a}", unknown: "{location: true}"}, nil},
		"missing":              {change{address: spec, after: "{ocean_id: null}"}, []string{"ocean_id"}},
		"unknown":              {change{address: spec, after: "{}", unknown: "{ocean_id: true, id: true}"}, nil},
		"unknown in a set":     {change{address: spec, after: specWith("taints: [{key: a, value: b}, {value: c, effect: Never}]"), unknown: "{taints: [{effect: true}, {key: true}]}"}, []string{"taints[1].effect"}},
		"an unknown block":     {change{address: spec, after: specWith("update_policy: [null]"), unknown: "{update_policy: [true]}"}, nil},
		"an empty block":       {change{address: spec, after: specWith("update_policy: [null]")}, []string{"update_policy[0].should_roll"}},
		"sentinels":            {change{address: spec, after: specWith("instance_metadata_options: [{http_tokens: required, http_put_response_hop_limit: 1357997531}]")}, nil},
		"a newer provider":     {change{address: spec, after: specWith("strategy: [{new: 1, newer: 0}], newest: null"), unknown: "{arn: true}"}, []string{"strategy[0].new unknown-field"}},

		"Qovery":                  {change{address: qovery, after: qoveryWith("spot_enabled: false", "default_override: {consolidate_after: soon}")}, []string{"features.karpenter.qovery_node_pools.default_override.consolidate_after"}},
		"Qovery without it":       {change{address: qovery, after: "{features: {karpenter: null}}"}, nil},
		"a pool's moved field":    {change{address: openStack, after: poolsOf(controlPlane, workers("count: 1"), "{name: x, count: -1}")}, []string{"machine_pool[2].count", "machine_pool[2].instance_type"}},
		"a pool's scaling":        {change{address: openStack, after: poolsOf(controlPlane, workers("count: 1, update_strategy: OverrideScaling, override_scaling: [{max_surge: x, max_unavailable: '1'}]"))}, []string{"machine_pool[1].override_scaling[0].max_surge"}},
		"a pool's label":          {change{address: openStack, after: poolsOf(controlPlane, workers("count: 1, additional_labels: {a.b: '-'}"))}, []string{`machine_pool[1].additional_labels["a.b"]`}},
		"pools together":          {change{address: openStack, after: poolsOf(workers("count: 1"))}, []string{"machine_pool"}},
		"pools, as they were":     {change{address: openStack, before: poolsOf(workers("count: 1")), after: poolsOf(workers("count: 2"))}, nil},
		"pools, one is unknown":   {change{address: openStack, after: poolsOf(workers("count: 1"), "null"), unknown: "{machine_pool: [{}, true]}"}, nil},
		"a body":                  {change{address: kubectl, after: body(pool("", "weight: 500"))}, []string{"spec.weight"}},
		"a body as an update":     {change{address: kubectl, before: body(pool("", "")), after: body(strings.Replace(pool("", ""), "kind: EC2", "kind: Other", 1))}, []string{"spec.template.spec.nodeClassRef.kind", "spec.template.spec.nodeClassRef.kind contradiction"}},
		"a kind on the next line": {change{address: kubectl, after: body(strings.Replace(pool("", "weight: 500"), "kind: Node", "kind:\n Node", 1))}, []string{"spec.weight"}},
		"two documents in one":    {change{address: kubectl, after: body(pool("", "") + "\n---\n" + pool("", ""))}, []string{"yaml_body"}},
		"a manifest":              {change{address: kubernetes, after: "{manifest: " + pool("", "weight: '500'") + ", object: {}}"}, []string{"manifest.spec.weight"}},
		"a manifest's own types":  {change{address: kubernetes, after: "{manifest: " + pool("", "weight: '10', disruption: {consolidateAfter: 1m, budgets: [{nodes: 1}]}") + "}"}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			for i := range row.want {
				row.want[i] = row.address + ": " + row.want[i]
			}
			set := read(planOf("", row.change))
			if diff := cmp.Diff(row.want, places(set)); diff != "" {
				t.Errorf("(-want +got):\n%s%v", diff, findings(set))
			}
		})
	}
}

func TestDiff(t *testing.T) {
	const autoClass = "{manifest: {apiVersion: eks.amazonaws.com/v1, kind: NodeClass, metadata: {name: a}, spec: {role: null}}}"
	const a, b = "{key: a, value: '1'}", "{key: b, value: '2'}"
	const class = "{manifest: {apiVersion: karpenter.k8s.aws/v1, kind: EC2NodeClass, spec: {kubelet: {}}}}"
	conditioned := func(more string) string { return "update_policy: [{should_roll: true, " + more + "}]" }
	for name, row := range map[string]struct {
		change
		want []string
	}{
		"a create":         {change{address: spec, after: specWith("")}, []string{added}},
		"a delete":         {change{address: spec, before: specWith("")}, []string{removed}},
		"forgotten":        {change{address: spec, actions: "forget", before: specWith("")}, nil},
		"a replacement":    {change{address: spec, actions: "delete create", before: specWith(""), after: specWith("")}, []string{replaced}},
		"a roll":           {change{address: spec, before: specWith("image_id: a, " + rolls), after: specWith("image_id: b, " + rolls)}, []string{`image_id: "a" -> "b" (roll)`}},
		"immutable":        {change{address: gke, before: "{cluster_name: a, location: x}", after: "{cluster_name: a, location: z}"}, []string{`location: "x" -> "z" (recreate)`}},
		"a set's order":    {change{address: spec, before: specWith("labels: [" + a + ", " + b + "]"), after: specWith("labels: [" + b + ", " + a + "]")}, nil},
		"a set by key":     {change{address: spec, before: specWith("labels: [" + a + ", " + b + "]"), after: specWith("labels: [{key: b, value: ''}, " + a + "]")}, []string{`labels[key=b].value: "2" -> "" (new-nodes)`}},
		"a value's names":  {change{address: node, before: "{}", after: "{extension: [{name: a, public_settings: {apiVersion: b}}]}"}, []string{`extension[name=a]: unset -> {"name":"a","public_settings":{"apiVersion":"b"}} (new-nodes)`}},
		"a renamed key":    {change{address: node, before: "{tag: [{tag_key: a, tag_value: b}]}", after: "{tag: [{tag_key: a, tag_value: c}]}"}, []string{`tag[tag_key=a].tag_value: "b" -> "c" (new-nodes)`}},
		"to zero":          {change{address: cluster, before: clusterWith("desired_capacity: 2"), after: clusterWith("desired_capacity: 0")}, []string{`desired_capacity: 2 -> 0 (roll)`}},
		"a zero is meant":  {change{address: spec, before: specWith(""), after: specWith("strategy: [{spot_percentage: 0, draining_timeout: -1, utilize_reserved_instances: true}]")}, []string{`strategy[0].spot_percentage: unset -> 0 (in-place)`}},
		"an old user data": {change{address: spec, before: specWith("user_data: da39a3ee5e6b4b0d3255bfef95601890afd80709"), after: specWith("")}, nil},
		"a newer provider": {change{address: spec, before: specWith("new: a, same: b"), after: specWith("new: c, same: b")}, []string{`new: "(hidden)" -> "(hidden)" (roll)`}},

		"unknown":             {change{address: spec, before: specWith("image_id: a"), after: specWith(""), unknown: "{image_id: true}"}, []string{`image_id: "a" -> "(unknown)" (new-nodes)`}},
		"unknown, and rolls":  {change{address: spec, before: specWith(rolls), after: specWith(rolls), unknown: "{root_volume_size: true}"}, []string{`root_volume_size: unset -> "(unknown)" (roll)`}},
		"unknown, immutable":  {change{address: spec, before: specWith(""), after: "{}", unknown: "{ocean_id: true}"}, []string{`ocean_id: "o-1" -> "(unknown)" (recreate)`}},
		"an unknown item":     {change{address: spec, before: specWith("subnet_ids: [a]"), after: specWith("subnet_ids: [a, null]"), unknown: "{subnet_ids: [false, true]}"}, []string{`subnet_ids: ["a"] -> ["a","(unknown)"] (new-nodes)`}},
		"an unknown value":    {change{address: spec, before: specWith("labels: [" + a + ", " + b + "]"), after: specWith("labels: [" + b + ", {key: a}]"), unknown: "{labels: [{}, {value: true}]}"}, []string{`labels[key=a].value: "1" -> "(unknown)" (new-nodes)`}},
		"an unknown key":      {change{address: spec, before: specWith("labels: [" + a + "]"), after: specWith("labels: [{value: '1'}]"), unknown: "{labels: [{key: true}]}"}, []string{`labels: [{"key":"a","value":"1"}] -> [{"value":"1","key":"(unknown)"}] (new-nodes)`}},
		"an unknown policy":   {change{address: cluster, before: clusterWith("max_size: 1, " + conditioned("conditioned_roll: true")), after: clusterWith("max_size: 2, " + conditioned("")), unknown: "{update_policy: [{conditioned_roll: true}]}"}, []string{`max_size: 1 -> 2 (roll)`, `update_policy[0].conditioned_roll: true -> "(unknown)" (in-place)`}},
		"unknown roll params": {change{address: cluster, before: clusterWith("max_size: 1, " + conditioned("conditioned_roll: true")), after: clusterWith("max_size: 2, " + conditioned("conditioned_roll: true")), unknown: "{update_policy: [{conditioned_roll_params: true}]}"}, []string{`max_size: 1 -> 2 (roll)`, `update_policy[0].conditioned_roll_params: unset -> "(unknown)" (in-place)`}},

		"Qovery":              {change{address: qovery, before: qoveryWith("spot_enabled: true", ""), after: qoveryWith("spot_enabled: false", "")}, []string{`features.karpenter.spot_enabled: true -> false (roll)`}},
		"Qovery, unknown":     {change{address: qovery, before: qoveryWith("spot_enabled: true", ""), after: qoveryWith("disk_iops: null", ""), unknown: "{features: {karpenter: {spot_enabled: true}}}"}, []string{`features.karpenter.spot_enabled: true -> "(unknown)" (roll)`}},
		"Qovery takes it up":  {change{address: qovery, before: "{features: null}", after: qoveryWith("spot_enabled: true", "")}, []string{added}},
		"pools by name":       {change{address: openStack, before: poolsOf(controlPlane, workers("count: 1, subnet_id: ''")), after: poolsOf(workers("count: 0, subnet_id: s"), controlPlane)}, []string{`machine_pool[name=w].count: 1 -> unset (in-place)`, `machine_pool[name=w].subnet_id: unset -> "s" (roll)`}},
		"a renamed pool":      {change{address: openStack, before: poolsOf("{name: a}"), after: poolsOf("{name: b}")}, []string{"machine_pool[name=b]: " + added, "machine_pool[name=a]: " + removed}},
		"a body":              {change{address: kubectl, before: body(pool("expireAfter: 1h", "")), after: body(pool("expireAfter: 60m", "weight: 1")), sensitive: "{yaml_body: true}"}, []string{`spec.weight: unset -> 1 (in-place)`}},
		"an unknown body":     {change{address: kubectl, before: body(pool("", "")), after: "{}", unknown: "{yaml_body: true}"}, []string{`"(document)" -> "(unknown)" (recreate)`}},
		"a new unknown body":  {change{address: kubectl, after: "{}", unknown: "{yaml_body: true}"}, nil},
		"another's body":      {change{address: kubectl, before: body("{apiVersion: v1, kind: Secret}", "kind: Secret"), after: "{}", unknown: "{yaml_body: true}"}, nil},
		"an unknown class":    {change{address: kubectl, before: body("{apiVersion: eks.amazonaws.com/v1, kind: NodeClass}"), after: "{}", unknown: "{yaml_body: true}"}, []string{`"(document)" -> "(unknown)" (recreate)`}},
		"a class's unknown":   {change{address: kubernetes, before: autoClass, after: autoClass, unknown: "{manifest: {spec: {role: true}}}"}, []string{`manifest.spec: "(hidden)" -> "(hidden)" (roll)`}},
		"an unknown manifest": {change{address: kubernetes, before: "{manifest: " + pool("", "") + "}", after: "{}", unknown: "{manifest: true}"}, []string{`"(document)" -> "(unknown)" (recreate)`}},
		"a free-form member":  {change{address: kubernetes, before: class, after: class, unknown: "{manifest: {spec: {kubelet: {newSetting: true}}}}"}, []string{`manifest.spec.kubelet: {} -> {"newSetting":"(unknown)"} (roll)`}},
		"another kind now":    {change{address: kubectl, actions: "delete create", before: body(pool("", "")), after: body("{apiVersion: v1, kind: Secret}")}, []string{replaced}},
		"an older version":    {change{address: kubectl, actions: "delete create", before: body(strings.Replace(pool("", ""), "sh/v1", "sh/v1beta1", 1)), after: body(pool("", ""))}, []string{replaced}},
		"another node class":  {change{address: kubectl, before: body("{apiVersion: a/v1, kind: XNodeClass, spec: {a: 1}}"), after: body("{apiVersion: a/v1, kind: XNodeClass, spec: {a: 2}}")}, []string{`spec: "(hidden)" -> "(hidden)" (roll)`}},
		"one that's replaced": {change{address: kubectl, actions: "delete create", before: body("{apiVersion: a/v1, kind: XNodeClass}"), after: body("{apiVersion: a/v1, kind: XNodeClass}")}, []string{replaced}},
	} {
		t.Run(name, func(t *testing.T) {
			got := changes(t, read(planOf("", row.change)))
			if diff := cmp.Diff(row.want, got); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestAChangedClassNamesItsPools(t *testing.T) {
	class := func(role string) string {
		return body("{apiVersion: karpenter.k8s.aws/v1, kind: EC2NodeClass, metadata: {name: default}, spec: {role: " + role + "}}")
	}
	comparison, err := read(planOf("",
		change{address: kubectl, before: class("a"), after: class("b")},
		change{address: kubectl + "b", after: body(pool("", ""))},
		change{address: kubernetes, after: "{manifest: " + strings.Replace(pool("", ""), "web", "hunter", 1) + "}", sensitive: "{manifest: {metadata: true}}"},
	)).DiffPlan()
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]string{kubernetes, "web"}, comparison.Differences[0].Pools); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestSensitiveValuesStayHidden(t *testing.T) {
	class := func(more string) string {
		return "{apiVersion: karpenter.k8s.aws/v1, kind: EC2NodeClass, metadata: {name: a}, spec: {" + more + "}}"
	}
	// Each takes the secret twice, first as it was and then as it will be.
	for name, c := range map[string]change{
		"ours, and not marked": {address: spec, after: specWith("user_data: %s")},
		"a password":           {address: node, after: "{login: [{user_name: a, password: %s}]}"},
		"a value":              {address: spec, after: specWith("image_id: %s"), sensitive: "{image_id: true}"},
		"of the wrong type":    {address: spec, after: specWith("root_volume_size: %s"), sensitive: "{root_volume_size: true}"},
		"a refused value":      {address: spec, after: specWith("labels: [{key: a, value: '%s!'}]"), sensitive: "{labels: [{value: true}]}"},
		"a key":                {address: spec, after: specWith("taints: [{key: %[1]s, value: a, effect: NoSchedule}, {key: %[1]s, value: b, effect: NoSchedule}]"), sensitive: "{taints: [{key: true}, {key: true}]}"},
		"a whole set":          {address: spec, after: specWith("tags: [{key: %[1]s, value: a}, {key: %[1]s, value: b}]"), sensitive: "{tags: true}"},
		"a whole block":        {address: spec, after: specWith("instance_metadata_options: [{http_tokens: %s}]"), sensitive: "{instance_metadata_options: true}"},
		"an item":              {address: spec, after: specWith("instance_types: [a, 'b, %s']"), sensitive: "{instance_types: [false, true]}"},
		"beside an unknown":    {address: node, after: "{login: [{password: %s}], extension: [{protected_settings: {a: %[1]s}}]}", unknown: "{login: [{user_name: true}], extension: [{name: true}]}"},
		"immutable":            {address: gke, after: "{cluster_name: a, location: %s}", sensitive: "{location: true}"},
		"not modelled":         {address: spec, after: specWith("token: %s")},
		"a map's keys":         {address: openStack, after: poolsOf(controlPlane, workers("additional_labels: {'%s!': a}")), sensitive: "{machine_pool: [{}, {additional_labels: true}]}"},
		"a pool's name":        {address: openStack, after: poolsOf("{name: %[1]s, instance_type: a}", "{name: %[1]s, instance_type: a}"), sensitive: "{machine_pool: true}"},
		"a whole resource":     {address: spec, after: specWith("labels: [{key: '%s!'}]"), sensitive: "true"},
		"a whole manifest":     {address: kubernetes, after: "{manifest: " + pool("expireAfter: %[1]s", "limits: {%[1]s: x}") + "}", sensitive: "{manifest: true}"},
		"a body's own secret":  {address: kubectl, after: body(class("userData: %s")), sensitive: "{yaml_body: true}"},
		"sensitive_fields":     {address: kubectl, after: body(class("tags: {a: %s}"), "sensitive_fields: [spec.tags, no.such]")},
	} {
		t.Run(name, func(t *testing.T) {
			c.before, c.after = fmt.Sprintf(c.after, "hunter1"), fmt.Sprintf(c.after, "hunter2")
			created := c
			created.before = ""
			for _, c := range []change{c, created} {
				set := read(planOf("", c))
				comparison, err := set.DiffPlan()
				shown := fmt.Sprint(findings(set), text(comparison), err, set.Objects()[0].Err())
				if strings.Contains(shown, "hunter") || err == nil && !strings.Contains(shown, "(hidden)") && !strings.Contains(shown, "(document)") {
					t.Errorf("the secret shows, or its change does not: %s", shown)
				}
			}
		})
	}
}

func TestAPlanIsNoBase(t *testing.T) {
	_, err := read(planOf("", change{address: spec, after: specWith("name: a"), sensitive: "{name: true}"})).Merge(nodespec.MergeOptions{})
	wantContains(t, fmt.Sprint(err), "no base for overrides")
}

func TestABodyThatCannotBeReadHidesNoOtherChange(t *testing.T) {
	for manifest, want := range map[string]string{
		pool("", "wieght: 1"):                   "unknown field",
		pool("", "") + "\n---\n" + pool("", ""): "starts on its line 3, and the provider applies only the first",
		"kind: NodePool\nspec:\n\ta: b":         "on its line 3: not valid YAML",
	} {
		comparison, err := read(planOf("",
			change{address: kubectl, before: body(pool("", "")), after: body(manifest)},
			change{address: spec, before: specWith("")},
		)).DiffPlan()
		wantContains(t, fmt.Sprint(err), want)
		if found := comparison.Differences; len(found) != 1 || found[0].Name != spec {
			t.Errorf("%s: got %+v", manifest, found)
		}
	}
}

func TestAnUnknownManifestMayBeTheMissingClass(t *testing.T) {
	known := []change{
		{address: kubectl, after: body(pool("", ""))},
		{address: kubectl + "b", after: body("{apiVersion: karpenter.k8s.aws/v1, kind: EC2NodeClass, metadata: {name: other}}")},
	}
	late := change{address: kubectl + "c", after: "{}", unknown: "{yaml_body: true}"}
	missing := func(all ...change) bool {
		return strings.Contains(fmt.Sprint(places(read(planOf("", all...)))), "missing-reference")
	}
	if !missing(known...) || missing(append(known, late)...) {
		t.Error("want the warning without the unknown manifest, and none with it")
	}
}

func TestAWarningAboutASensitiveValueSaysWhatItIsAbout(t *testing.T) {
	set := read(planOf("", change{address: spec, after: specWith("instance_types: ['a, b']"), sensitive: "{instance_types: true}"}))
	code, _ := nodespec.ParseWarningCode("malformed-type")
	wantContains(t, fmt.Sprint(set.Check()[0].Report.Warnings), code.Summary+" The value is hidden")
}
