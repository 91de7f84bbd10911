package nodespec_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/ocean"
	"github.com/nodespec/nodespec/palette"
	"github.com/nodespec/nodespec/stateful"
)

func ExampleOutline() {
	web := &karpenter.NodePool{Spec: karpenter.NodePoolSpec{Limits: map[string]nodespec.Quantity{"cpu": "100"}}}
	web.Name = "web"
	batch := &ocean.AWSLaunchSpec{Name: "batch", InstanceTypes: []string{"m7i.large"}}
	cluster := &ocean.AWSCluster{Capacity: ocean.Capacity{MaxSize: new(int32(40))}}
	data := &palette.GKEMachinePool{MachinePool: palette.MachinePool{Name: "data", Size: new(int32(3))}}

	for _, o := range []nodespec.Outline{web.Outline(), batch.Outline(cluster), data.Outline()} {
		fmt.Println(o.Name, o.MinNodes, o.MaxNodes, o.MachineTypes, o.Spot)
	}
	// Output:
	// web 0 open open open
	// batch 0 40 [m7i.large] true
	// data 3 3 open false
}

// stated lists the parts of an outline that are not open.
func stated(o nodespec.Outline) string {
	filters := map[string]string{}
	for name, value := range o.Filters {
		filters[name] = string(value)
	}
	var parts []string
	for _, part := range []string{
		"name=" + o.Name, fmt.Sprint("labels=", o.Labels), fmt.Sprint("taints=", o.Taints), fmt.Sprint("min=", o.MinNodes), fmt.Sprint("max=", o.MaxNodes),
		fmt.Sprint("types=", o.MachineTypes), fmt.Sprint("requires=", o.Requirements), fmt.Sprint("filters=", filters), fmt.Sprint("zones=", o.Zones), fmt.Sprint("spot=", o.Spot),
	} {
		if !strings.HasSuffix(part, "=open") && part != "name=" && part != "requires=[]" && part != "filters=map[]" {
			parts = append(parts, strings.Replace(part, "map[", "[", 1))
		}
	}
	return strings.Join(parts, " ")
}

type outlined[T any] interface {
	*T
	Outline() nodespec.Outline
}

func outlineOf[T any, P outlined[T]](t *testing.T, text string) string {
	return stated(P(laws.Parse[T](t, text)).Outline())
}

func TestOutlines(t *testing.T) {
	const (
		bare  = "labels=[] taints=[] "
		amd64 = "labels=[kubernetes.io/arch:amd64] taints=[] "
	)
	pool := func(spec string) string { return outlineOf[karpenter.NodePool](t, "spec: "+spec) }
	requiring := func(list string) string { return pool("{template: {spec: {requirements: " + list + "}}}") }
	aws := laws.Parse[ocean.AWSCluster](t, "{maxSize: 9, minSize: 2, spotPercentage: 0, filters: {minVcpu: 4, maxVcpu: -1, excludeMetal: false}}")
	denying := laws.Parse[ocean.AWSCluster](t, "blacklists: [b]")
	spec := func(text string, cluster *ocean.AWSCluster) string {
		return stated(laws.Parse[ocean.AWSLaunchSpec](t, text).Outline(cluster))
	}
	for _, r := range []struct{ got, want string }{
		{pool("{limits: {nodes: 0}}"), bare + "min=0 max=0"},
		{pool("{limits: {nodes: 2500m}}"), bare + "min=0 max=2"},
		{pool("{replicas: 3, limits: {nodes: 4}}"), bare + "min=3 max=3"},
		{pool("{replicas: 3, limits: {nodes: 2}}"), bare + "min=2 max=2"},
		{pool("{template: {metadata: {labels: {topology.kubernetes.io/zone: a}}, spec: {taints: [{key: b, effect: NoSchedule}], startupTaints: [{key: c}]}}}"),
			"labels=[topology.kubernetes.io/zone:a] taints=[b:NoSchedule] min=0 zones=[a]"},
		{requiring("[{key: karpenter.sh/capacity-type, operator: NotIn, values: [spot]}]"), bare + "min=0 requires=[{karpenter.sh/capacity-type NotIn [spot]}] spot=false"},
		{requiring("[{key: kubernetes.azure.com/priority, operator: In, values: [regular]}]"), bare + "min=0 requires=[{kubernetes.azure.com/priority In [regular]}] spot=false"},
		{requiring("[{key: beta.kubernetes.io/instance-type, operator: In, values: [b, a]}, {key: c, operator: Gte, values: ['4']}]"),
			bare + "min=0 types=[a b] requires=[{beta.kubernetes.io/instance-type In [b a]} {c Gt [3]}]"},

		{stated(aws.Outline()), "min=2 max=9 filters=[minVcpu:4] spot=false"},
		{spec("name: a", nil), "name=a " + bare + "min=0"},
		{spec("resourceLimits: [{minInstanceCount: 1, maxInstanceCount: 20}]", aws), bare + "min=1 max=9 filters=[minVcpu:4] spot=false"},
		{spec("{instanceTypes: [a], resourceLimits: [{maxInstanceCount: 0}], strategies: [{spotPercentage: 1}]}", aws), bare + "min=0 max=0 types=[a] spot=true"},
		{spec("instanceTypes: [b]", denying), bare + "min=0 max=1000 types=[] requires=[{node.kubernetes.io/instance-type NotIn [b]}] spot=true"},
		{outlineOf[ocean.ECSCluster](t, "{name: a, whitelists: [b]}"), "name=a min=0 max=1000 types=[b] spot=true"},
		{outlineOf[ocean.GKECluster](t, "{clusterName: a, strategies: [{preemptiblePercentage: 0}]}"), "name=a min=0 max=1000 spot=false"},
		{stated(laws.Parse[ocean.ECSLaunchSpec](t, "attributes: [{key: a, value: b}]").Outline(nil)), "labels=[a:b] taints=[] min=0"},
		{stated(laws.Parse[ocean.GKELaunchSpec](t, "{nodePoolName: a, labels: [{key: b}]}").Outline(nil)), "name=a labels=[b:] min=0"},

		{outlineOf[stateful.AzureNode](t, "{vmSizes: {odSizes: [A], spotSizes: [a, b]}, zones: ['1']}"), "min=1 max=1 types=[a b] zones=[1] spot=true"},
		{outlineOf[stateful.AzureNode](t, "{vmSizes: {odSizes: [a], spotSizes: [b]}, strategy: {preferredLifeCycle: od}}"), "min=1 max=1 types=[a] zones=[] spot=false"},
		{outlineOf[stateful.AzureNode](t, "vmSizes: {odSizes: [a], spotSizeAttributes: {minCpu: 2}}"),
			`min=1 max=1 filters=[odSizes:["a"] spotSizeAttributes:{"minCpu":2}] zones=[] spot=true`},

		{outlineOf[palette.MachinePool](t, "{name: a, size: 3, minSize: 1, maxSize: 5}"), "name=a " + amd64 + "min=1 max=5"},
		{outlineOf[palette.EKSMachinePool](t, "{size: 2, instanceType: a, capacityType: spot, azs: [b], subnetIds: {c: d}}"), amd64 + "min=2 max=2 types=[a] zones=[c] spot=true"},
		{outlineOf[palette.AzureMachinePool](t, "{azs: [''], spotVMOptions: {}}"), amd64 + "min=0 max=0 spot=true"},
		{outlineOf[palette.GCPMachinePool](t, "{instanceType: a, azs: [b]}"), amd64 + "min=0 max=0 types=[a] zones=[b] spot=false"},
		{outlineOf[palette.OpenStackMachinePool](t, "{flavorConfig: {name: a}, azs: [b]}"), amd64 + "min=0 max=0 types=[a] zones=[b] spot=false"},
		{outlineOf[palette.CloudStackMachinePool](t, "offering: {id: a}"), amd64 + "min=0 max=0 types=[a] spot=false"},
		{outlineOf[palette.VSphereMachinePool](t, "instanceType: {numCPUs: 2}"), amd64 + "min=0 max=0 filters=[numCPUs:2] spot=false"},
		{outlineOf[palette.MAASMachinePool](t, "{instanceType: {minCPU: 2}, tags: [a]}"), amd64 + `min=0 max=0 filters=[minCPU:2 tags:["a"]] spot=false`},
		{outlineOf[palette.EdgeNativeMachinePool](t, "hosts: [{hostUid: a}, {hostUid: b}]"), amd64 + "min=2 max=2 spot=false"},
	} {
		if r.got != r.want {
			t.Errorf("\ngot  %s\nwant %s", r.got, r.want)
		}
	}
}

func TestQoveryHasAnOutlineForEachPool(t *testing.T) {
	var got []string
	for _, o := range laws.Parse[karpenter.QoveryParameters](t, "{spot_enabled: true, qovery_node_pools: {gpu_override: {}}}").Outlines() {
		got = append(got, fmt.Sprint(o.Name, " ", o.Spot, " ", len(o.Taints.Value)))
	}
	if diff := cmp.Diff([]string{"default true 0", "stable true 1", "gpu false 2"}, got); diff != "" {
		t.Error(diff)
	}
}

// Of any value, valid or not, an outline survives JSON, where open is null, and is a copy.
func TestOutlineLaws(t *testing.T) {
	const samples = "examples/nodespec/samples/"
	outlineLaws(t, samples+"karpenter/web.yaml", (*karpenter.NodePool).Outline)
	outlineLaws(t, samples+"karpenter/qovery.json", func(q *karpenter.QoveryParameters) nodespec.Outline { return q.Outlines()[1] })
	outlineLaws(t, samples+"ocean/aws-cluster.yaml", (*ocean.AWSCluster).Outline)
	outlineLaws(t, samples+"ocean/gke-cluster.yaml", (*ocean.GKECluster).Outline)
	outlineLaws(t, samples+"ocean/aws-launchspec.yaml", func(s *ocean.AWSLaunchSpec) nodespec.Outline { return s.Outline(nil) })
	outlineLaws(t, samples+"ocean/ecs-launchspec.yaml", func(s *ocean.ECSLaunchSpec) nodespec.Outline { return s.Outline(new(ocean.ECSCluster)) })
	outlineLaws(t, samples+"stateful/build-agent.yaml", (*stateful.AzureNode).Outline)
	outlineLaws(t, samples+"palette/workers.yaml", (*palette.OpenStackMachinePool).Outline)
}

func outlineLaws[T any, M nodespec.Model[T]](t *testing.T, sample string, outline func(M) nodespec.Outline) {
	if diff := cmp.Diff(outline(new(T)), outline(nil)); diff != "" {
		t.Errorf("%s: nil is not as empty:\n%s", sample, diff)
	}
	values := laws.Values(laws.Read[T](t, sample))
	laws.Check(t, func(t *rapid.T) {
		model := M(values.Draw(t, "model"))
		o, before := outline(model), model.DeepCopy()
		written, err := json.Marshal(o)
		var read nodespec.Outline
		if err != nil || json.Unmarshal(written, &read) != nil || stated(read) != stated(o) {
			t.Fatalf("%s came back from %s as %s (%v)", stated(o), written, stated(read), err)
		}
		filled := M(model.DeepCopy())
		if filled.Default(); stated(outline(filled)) != stated(o) {
			t.Fatalf("the defaults turn %s into %s", stated(o), stated(outline(filled)))
		}
		clear(o.Labels.Value)
		clear(o.Taints.Value)
		clear(o.MachineTypes.Value)
		clear(o.Zones.Value)
		for _, r := range o.Requirements {
			clear(r.Values)
		}
		if changes := model.Diff(before); changes != nil {
			t.Fatalf("the outline shares memory: %v", changes)
		}
	})
}
