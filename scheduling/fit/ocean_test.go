package fit_test

import (
	"fmt"
	"log"
	"slices"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/nodespec/nodespec/ocean"
	"github.com/nodespec/nodespec/scheduling/fit"
	"github.com/nodespec/nodespec/scheduling/fit/ec2"
)

func TestOceanTypes(t *testing.T) {
	for _, r := range []struct{ cluster, spec, has, lacks string }{
		{`whitelists: [m5.large, c5.large]`, ``, "m5.large c5.large", "r5.large"},
		{`whitelists: [m5.large]`, `instanceTypes: [r5.large]`, "r5.large", "m5.large"},
		{`blacklists: [m5.large]`, ``, "c5.large", "m5.large"},
		{`blacklists: [m5.large]`, `instanceTypes: [m5.large, c5.large]`, "c5.large", "m5.large r5.large"},
		{`filters: {architectures: [arm64]}`, ``, "m7g.large", "m5.large"},
		{`filters: {architectures: [arm64]}`, `instanceTypes: [m5.large]`, "m5.large", "m7g.large"},
		{``, `instanceTypesFilters: {minVcpu: 4, maxVcpu: 8}`, "m5.xlarge m5.2xlarge", "m5.large m5.4xlarge"},
		{`filters: {minVcpu: -1, maxVcpu: -1, maxMemoryGib: -1, maxGpu: -1}`, ``, "t3.nano p5.48xlarge", ""},
		{`filters: {minMemoryGib: 0.5, maxMemoryGib: 8}`, ``, "t3.nano m5.large", "m5.xlarge"},
		{`filters: {minMemoryGib: 0.6}`, ``, "t3.micro", "t3.nano"},
		{`filters: {minGpu: 1, maxGpu: 4}`, ``, "g5.xlarge g5.12xlarge", "m5.large g5.48xlarge"},
		{`filters: {maxGpu: 1}`, ``, "m5.large g5.xlarge", "g5.12xlarge"},
		{`filters: {includeFamilies: [c5, "M6*"]}`, ``, "c5.large m6i.large m6g.large", "c5a.large m5.large"},
		{`filters: {includeFamilies: ["c*"], excludeFamilies: ["*g*", c4]}`, ``, "c5.large", "c6g.large c6gn.large c4.large"},
		{`filters: {includeFamilies: ["c?", "[cm]5", r5]}`, ``, "r5.large", "c5.large m5.large"},
		{`filters: {excludeMetal: true}`, ``, "m5.large", "m5.metal m7i.metal-24xl"},
		{`filters: {hypervisors: [xen]}`, ``, "m4.large", "m5.large m5.metal"},
		{`filters: {categories: [Compute_optimized, Storage_optimized]}`, ``, "c5.large i3.large im4gn.large", "m5.large inf1.xlarge"},
		{`filters: {categories: [Accelerated_computing]}`, ``, "g5.xlarge inf1.xlarge trn1.2xlarge dl2q.24xlarge", "t3.large d3.xlarge"},
		{`filters: {diskTypes: [NVMe]}`, ``, "m5d.large", "m5.large m3.large"},
		{`filters: {diskTypes: [EBS, HDD]}`, ``, "m5.large d2.xlarge", "m5d.large"},
		{`filters: {diskTypes: [SSD]}`, ``, "m5d.large m3.large", "d2.xlarge"},
		{`filters: {isEnaSupported: "true"}`, ``, "m5.large", "t2.micro"},
		{`filters: {isEnaSupported: "false"}`, ``, "t2.micro", "m5.large"},
		{`filters: {minEnis: 4}`, ``, "m5.xlarge", "m5.large"},
		{`filters: {minNetworkPerformance: 10, maxNetworkPerformance: 12}`, ``, "m5.large m5.12xlarge", "t3.large m6i.large"},
		{`filters: {rootDeviceTypes: [instance-store]}`, ``, "m3.large", "m5.large"},
		{`filters: {virtualizationTypes: [paravirtual]}`, ``, "m3.large", "m5.large"},
	} {
		types := ec2.Catalog().OceanTypes(overlay[ocean.AWSCluster](t, r.cluster), overlay[ocean.AWSLaunchSpec](t, r.spec))
		for name := range strings.FieldsSeq(r.has + " " + r.lacks) {
			_, known := ec2.Catalog().Lookup(name)
			if want := slices.Contains(strings.Fields(r.has), name); !known || slices.Contains(types, name) != want {
				t.Errorf("{%s} under {%s}: want %s allowed: %v", r.spec, r.cluster, name, want)
			}
		}
	}
}

func TestEveryTypeHasAnOceanCategory(t *testing.T) {
	all := overlay[ocean.AWSCluster](t, `filters: {categories: [Accelerated_computing, Compute_optimized, General_purpose, Memory_optimized, Storage_optimized]}`)
	if got := len(ec2.Catalog().OceanTypes(all, nil)); got != ec2.Catalog().Len() {
		t.Errorf("%d of %d types have one", got, ec2.Catalog().Len())
	}
}

func TestOceanPools(t *testing.T) {
	const (
		web      = `name: web, instanceTypes: [m5.large], labels: [{key: team, value: web}]`
		template = `useAsTemplateOnly: true`
		tainted  = web + `, taints: [{key: a, effect: NoSchedule}]`
	)
	for _, r := range []struct {
		name, cluster string
		specs         []string
		pods          int64
		requests, pod string
		want, says    string
	}{
		{"the whole machine", template, []string{web}, 1, "cpu: 1900m, memory: 8Gi", "", "web 1x1 m5.large", "only DaemonSets are taken off"},
		{"less the DaemonSet", template, []string{web}, 1, "cpu: 1901m", "", "pending 1: web resources", `"logs"`},
		{"its labels", template, []string{web}, 1, "", "nodeSelector: {team: data}", "pending 1: web requirements", ""},
		{"its taints", template, []string{tainted}, 1, "", "", "pending 1: web taint", ""},
		{"startup taints", template, []string{web + `, startupTaints: [{key: a, effect: NoSchedule}]`}, 1, "", "", "web 1x1 m5.large", ""},
		{"the cluster's own nodes last", `name: prod, whitelists: [c5.large]`, []string{tainted}, 1, "", "", "prod 1x1 c5.large", ""},
		{"a launch spec first", `name: zzz`, []string{web}, 1, "", "", "web 1x1 m5.large", ""},
		{"maxInstanceCount", template, []string{web + `, resourceLimits: [{maxInstanceCount: 2}]`}, 3, "cpu: 1", "", "web 2x1 m5.large; pending 1: web limits", ""},
		{"maxSize", template + `, maxSize: 1`, []string{web + `, resourceLimits: [{maxInstanceCount: -1}]`}, 3, "cpu: 1", "", "web 1x1 m5.large; pending 2: web limits", ""},
		{"maxVcpu", template + `, autoscaler: {resourceLimits: {maxVcpu: 5}}`, []string{web}, 3, "cpu: 1", "", "web 2x1 m5.large; pending 1: web limits", ""},
		{"a shared limit", `name: own, whitelists: [c5.large], maxSize: 3`, []string{web + `, resourceLimits: [{maxInstanceCount: 2}]`}, 4, "cpu: 1", "",
			"web 2x1 m5.large; own 1x1 c5.large; pending 1: web limits, own limits", "own: the cluster's maxSize is 3"},
		{"the freer launch spec", template, []string{web + `, resourceLimits: [{maxInstanceCount: 2}]`, `name: a, instanceTypes: [c5.large]`}, 1, "", "", "a 1x1 c5.large", ""},
		{"one name twice", template, []string{tainted, web}, 1, "", "", "web-2 1x1 m5.large", ""},
		{"no autoscaler", template + `, autoscaler: {autoscaleIsEnabled: false}`, []string{web}, 1, "", "", "pending 1: web static", "autoscaleIsEnabled"},
		{"on demand", template, []string{web}, 1, "", "nodeSelector: {spotinst.io/node-lifecycle: od}", "web 1x1 m5.large", ""},
		{"no spot", template + `, spotPercentage: 0`, []string{web}, 1, "", "nodeSelector: {spotinst.io/node-lifecycle: spot}", "pending 1: web requirements", ""},
		{"Spot's labels", template, []string{`name: a`}, 1, "", `nodeSelector: {aws.spot.io/instance-family: c5a, aws.spot.io/instance-cpu: "2"}`, "a 1x1 c5a.large", ""},
		{"Karpenter's labels", template, []string{web}, 1, "", "nodeSelector: {karpenter.sh/capacity-type: spot}", "pending 1: web requirements", ""},
		{"the root volume", template + `, rootVolumeSize: 30`, []string{web}, 1, "ephemeral-storage: 31Gi", "", "pending 1: web resources", "30Gi"},
		{"Windows", template, []string{web + `, userData: "<powershell>"`}, 1, "", "nodeSelector: {kubernetes.io/os: windows}", "web 1x1 m5.large", ""},
		{"a blacklisted type", template + `, blacklists: [m5.large]`, []string{web}, 1, "", "", "pending 1: web requirements", "docs disagree"},
		{"a type that is too new", template, []string{`name: a, instanceTypes: [m99.large]`}, 1, "", "", "pending 1: a requirements", "may be old"},
	} {
		var specs []*ocean.AWSLaunchSpec
		for _, text := range r.specs {
			specs = append(specs, overlay[ocean.AWSLaunchSpec](t, text))
		}
		cluster, err := fit.NewCluster(fit.Config{
			Catalog: ec2.Catalog(), Pools: fit.OceanPools(overlay[ocean.AWSCluster](t, r.cluster), specs...),
			DaemonSets: []*appsv1.DaemonSet{daemonText(t, "logs", "cpu: 100m", "")},
		})
		if err != nil {
			t.Fatalf("%s: %v", r.name, err)
		}
		answer := answerOf(t, cluster, appOf(podText(t, r.requests, r.pod), r.pods))
		said := fmt.Sprint(answer.Reasons, answer.Warnings)
		if got := strings.ReplaceAll(brief(answer), "; not-modelled", ""); got != r.want || !strings.Contains(said, r.says) {
			t.Errorf("%s:\ngot  %s\nwant %s, and %q in %s", r.name, got, r.want, r.says, said)
		}
	}
}

func ExampleOceanPools() {
	cluster := &ocean.AWSCluster{UseAsTemplateOnly: new(true)}
	cluster.Whitelists = []string{"m6i.large", "m6i.xlarge"}
	pools := fit.OceanPools(cluster, &ocean.AWSLaunchSpec{Name: "web"})

	nodes, err := fit.NewCluster(fit.Config{Catalog: ec2.Catalog(), Pools: pools})
	if err != nil {
		log.Fatal(err)
	}
	requests := corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("3")}
	pod := &corev1.PodSpec{Containers: []corev1.Container{{Name: "app", Resources: corev1.ResourceRequirements{Requests: requests}}}}
	answer, err := nodes.Fit(fit.Workload{Pods: 2, Spec: pod})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(answer.Nodes[0].Pool, answer.Nodes[0].Count, answer.Nodes[0].InstanceTypes)
	// Output: web 2 [m6i.xlarge]
}

func ExampleCatalog_OceanTypes() {
	var cluster ocean.AWSCluster
	cluster.Blacklists = []string{"m6a.large"}
	spec := &ocean.AWSLaunchSpec{InstanceTypes: []string{"m6i.large", "m6a.large"}}
	fmt.Println(ec2.Catalog().OceanTypes(&cluster, spec))
	// Output: [m6i.large]
}
