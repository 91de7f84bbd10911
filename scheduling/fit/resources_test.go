package fit_test

import "testing"

var m5large = []poolText{{types: "m5.large"}}

func withClass(types, class string) []poolText { return []poolText{{types: types, class: class}} }

func TestWhatANodeHasLeft(t *testing.T) {
	const (
		bottlerocket = "amiSelectorTerms: [{alias: bottlerocket@latest}]"
		windows      = "amiSelectorTerms: [{alias: windows2022@latest}]"
		refused      = "pending 1: web resources"
	)
	var scenarios []scenario
	for _, edge := range []struct{ name, types, class, resource, most, tooMuch string }{
		{"cpu", "m5.large", "", "cpu", "1930m", "1931m"},
		{"cpu beyond four cores", "m5.4xlarge", "", "cpu", "15890m", "15891m"},
		{"memory", "m5.large", "", "memory", "6903Mi", "6904Mi"},
		{"memory on Arm", "m7g.large", "", "memory", "6844Mi", "6845Mi"},
		{"storage", "m5.large", "", "ephemeral-storage", "17Gi", "17409Mi"},
		{"a larger disk", "m5.large", "blockDeviceMappings: [{deviceName: /dev/xvda, ebs: {volumeSize: 100Gi}}]", "ephemeral-storage", "89Gi", "90Gi"},
		{"a second disk", "m5.large", "blockDeviceMappings: [{deviceName: /dev/xvdb, ebs: {volumeSize: 100Gi}}]", "ephemeral-storage", "17Gi", "18Gi"},
		{"a marked root volume", "m5.large", "blockDeviceMappings: [{deviceName: /dev/xvdb, rootVolume: true, ebs: {volumeSize: 100Gi}}]", "ephemeral-storage", "89Gi", "90Gi"},
		{"Bottlerocket's data disk", "m5.large", bottlerocket + ", blockDeviceMappings: [{deviceName: /dev/xvdb, ebs: {volumeSize: 100Gi}}]", "ephemeral-storage", "89Gi", "90Gi"},
		{"the disk of Windows", "m5.large", windows, "ephemeral-storage", "44Gi", "45Gi"},
		{"local disks", "m5d.large", "instanceStorePolicy: RAID0", "ephemeral-storage", "66426M", "66427M"},
		{"maxPods frees no memory on AL2023", "m5.large", "kubelet: {maxPods: 10}", "memory", "6903Mi", "6904Mi"},
		{"maxPods frees memory on Bottlerocket", "m5.large", bottlerocket + ", kubelet: {maxPods: 10}", "memory", "7112Mi", "7113Mi"},
		{"kubeReserved replaces", "m5.large", "kubelet: {kubeReserved: {cpu: 500m}}", "cpu", "1500m", "1501m"},
		{"systemReserved adds", "m5.large", "kubelet: {systemReserved: {cpu: 500m}}", "cpu", "1430m", "1431m"},
		{"an eviction percentage", "m5.large", "kubelet: {evictionHard: {memory.available: 10%}}", "memory", "6245Mi", "6246Mi"},
		{"eviction switched off", "m5.large", "kubelet: {evictionHard: {memory.available: 100%}}", "memory", "7003Mi", "7004Mi"},
		{"GPUs", "g5.12xlarge", "", "nvidia.com/gpu", "4", "5"},
		{"Neuron cores", "inf2.xlarge", "", "aws.amazon.com/neuroncore", "2", "3"},
		{"fabric adapters", "p4d.24xlarge", "", "vpc.amazonaws.com/efa", "4", "5"},
	} {
		pools := withClass(edge.types, edge.class)
		scenarios = append(scenarios,
			scenario{name: edge.name, pools: pools, requests: edge.resource + ": " + edge.most, want: "web 1x1 " + edge.types},
			scenario{name: edge.name + ", exceeded", pools: pools, requests: edge.resource + ": " + edge.tooMuch, want: refused, says: edge.resource})
	}
	runScenarios(t, append(scenarios, []scenario{
		{name: "pods by addresses", pools: m5large, pods: 30, want: "web 1x29 m5.large; web 1x1 m5.large"},
		{name: "podsPerCore", pools: withClass("m5.large", "kubelet: {podsPerCore: 4}"), pods: 16, want: "web 2x8 m5.large"},
		{name: "pods on Windows", pools: withClass("m5.large", windows), pods: 220, want: "web 2x110 m5.large"},
		{name: "an a1 cannot run AL2023", pools: withClass("a1.large", ""), want: "pending 1: web requirements", says: "not for this pool's image"},
		{name: "an a1 runs Bottlerocket", pools: withClass("a1.large", bottlerocket), want: "web 1x1 a1.large"},
		{name: "connection tracking needs Nitro", pools: withClass("m4.large, m5.large", "connectionTracking: {udpTimeout: 30}"), want: "web 1x1 m5.large"},
		{name: "a Mac runs no node", pools: withClass("mac1.metal, m5.large", ""), want: "web 1x1 m5.large"},
		{name: "no class", pools: withClass("m5.large", "none"), requests: "memory: 6903Mi", want: "web 1x1 m5.large; node-class-assumed"},
	}...))
}

func TestWhatAPodNeeds(t *testing.T) {
	const oneCPU = "resources: {requests: {cpu: 1}}"
	runScenarios(t, []scenario{
		{name: "an init container runs alone", pools: m5large, requests: "cpu: 1", pod: "initContainers: [{name: i, " + oneCPU + "}]", want: "web 1x1 m5.large"},
		{name: "a sidecar runs beside", pools: m5large, requests: "cpu: 1", pod: "initContainers: [{name: i, restartPolicy: Always, " + oneCPU + "}]",
			want: "pending 1: web resources", says: "needs 2 of cpu"},
		{name: "overhead", pools: m5large, requests: "cpu: 1", pod: "overhead: {cpu: 1}", want: "pending 1: web resources"},
		{name: "a limit without a request", pools: m5large, pod: "containers: [{name: a, resources: {limits: {cpu: 2}}}]", want: "pending 1: web resources"},
		{name: "a limit beside a request", pools: m5large, pod: "containers: [{name: a, resources: {requests: {cpu: 1}, limits: {cpu: 2}}}]", want: "web 1x1 m5.large"},
		{name: "the pod's own request", pools: m5large, requests: "cpu: 1", pod: "resources: {requests: {cpu: 2}}", want: "pending 1: web resources"},
		{name: "the pod's own limit", pools: m5large, pod: "resources: {limits: {cpu: 2}}", want: "pending 1: web resources"},
		{name: "the pod's own limit beside a container's request", pools: m5large, requests: "cpu: 1", pod: "resources: {limits: {cpu: 2}}", want: "web 1x1 m5.large"},
		{name: "no GPU", pools: m5large, requests: "nvidia.com/gpu: 1", want: "pending 1: web resources", says: "none of its types has any"},
		{name: "an unknown resource", pools: m5large, requests: "example.com/dongle: 1", want: "pending 1: web resources; not-modelled", says: "example.com/dongle"},
		{name: "none of an unknown resource", pools: m5large, requests: "example.com/dongle: 0", want: "web 1x1 m5.large"},
		{name: "more than 64 bits", pools: m5large, requests: "memory: 1e25", want: "pending 1: web resources", says: "needs over 2P"},
		{name: "each fits, but not both", pools: withClass("c5.2xlarge, r5.xlarge", ""), requests: "cpu: 6, memory: 20Gi",
			want: "pending 1: web resources", says: "needs 6 of cpu and 20Gi of memory on one node"},
		{name: "equal pods fill one node after another", pools: withClass("m5.large, m5.xlarge", ""), requests: "cpu: 1", pods: 7,
			want: "web 2x3 m5.xlarge; web 1x1 m5.large m5.xlarge"},
	})
}

func TestDaemonSets(t *testing.T) {
	const port = "containers: [{name: a, ports: [{containerPort: 80, hostPort: 80}]}]"
	tainted := func(effect string) []poolText {
		return []poolText{{types: "m5.large", template: "spec: {taints: [{key: team, effect: " + effect + "}]}"}}
	}
	logs := func(more string) [][3]string { return [][3]string{{"logs", "memory: 200Mi", more}} }
	const all, tolerant = "memory: 6903Mi", "tolerations: [{operator: Exists}]"
	runScenarios(t, []scenario{
		{name: "takes its share", pools: m5large, daemons: logs(""), requests: "memory: 7Gi", want: "pending 1: web resources",
			says: `needs 7Gi of memory; its largest type, m5.large, has 6703Mi left after the kubelet and DaemonSet "logs"`},
		{name: "takes a pod's place", pools: m5large, daemons: logs(""), pods: 56, want: "web 2x28 m5.large"},
		{name: "kept off by a taint", pools: tainted("NoSchedule"), daemons: logs(""), requests: all, pod: tolerant, want: "web 1x1 m5.large"},
		{name: "not kept off by a soft taint", pools: tainted("PreferNoSchedule"), daemons: logs(""), requests: all, want: "pending 1: web resources"},
		{name: "kept off by a label", pools: m5large, daemons: logs("nodeSelector: {team: data}"), requests: all, want: "web 1x1 m5.large"},
		{name: "only on some types", pools: withClass("m5.large, m6g.large", ""), daemons: logs("nodeSelector: {kubernetes.io/arch: amd64}"),
			requests: "memory: 6800Mi", want: "web 1x1 m6g.large"},
		{name: "fills the node", pools: m5large, daemons: [][3]string{{"big", "cpu: 2", ""}}, want: "pending 1: web resources", says: "70m of cpu short"},
		{name: "holds the port", pools: m5large, daemons: logs(port), pod: port, want: "pending 1: web resources", says: `host port 80, which DaemonSet "logs" has`},
		{name: "holds the port for UDP", pools: m5large, daemons: logs("containers: [{name: a, ports: [{containerPort: 80, hostPort: 80, protocol: UDP}]}]"),
			pod: port, want: "web 1x1 m5.large"},
	})
}
