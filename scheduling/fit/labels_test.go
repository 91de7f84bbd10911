package fit_test

import (
	"fmt"
	"strings"
	"testing"
)

const aws = "karpenter.k8s.aws/instance-"

func expression(key, operator, values string) string {
	return fmt.Sprintf("{key: %s, operator: %s, values: [%s]}", key, operator, values)
}

// nodeAffinity has a required term for each expression, and a preference for each that starts with its weight.
func nodeAffinity(expressions ...string) string {
	var terms, preferences []string
	for _, e := range expressions {
		if weight, rest, _ := strings.Cut(e, " "); !strings.HasPrefix(e, "{") {
			preferences = append(preferences, "{weight: "+weight+", preference: {matchExpressions: ["+rest+"]}}")
		} else {
			terms = append(terms, "{matchExpressions: ["+e+"]}")
		}
	}
	return "affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [" + strings.Join(terms, ", ") +
		"]}, preferredDuringSchedulingIgnoredDuringExecution: [" + strings.Join(preferences, ", ") + "]}}"
}

func TestOrderOfPools(t *testing.T) {
	taint := func(name, text string) poolText {
		return poolText{name: name, types: "m5.large", template: "spec: {taints: [" + text + "]}"}
	}
	plain, level := poolText{name: "a", types: "m5.large"}, []poolText{taint("z", "{key: level, value: v5, effect: NoSchedule}")}
	numbered := []poolText{taint("z", "{key: level, value: '5', effect: NoSchedule}")}
	runScenarios(t, []scenario{
		{name: "the last name first", pools: []poolText{plain, {name: "b", types: "m5.large"}}, want: "b 1x1 m5.large"},
		{name: "weight before name", pools: []poolText{{name: "a", types: "m5.large", spec: "weight: 1"}, {name: "b"}}, want: "a 1x1 m5.large"},
		{name: "a static pool", pools: []poolText{{spec: "replicas: 2"}}, want: "pending 1: web static"},
		{name: "no pool", want: "pending 1: ; no-pools"},
		{name: "a taint", pools: level, want: "pending 1: z taint", says: "level=v5:NoSchedule"},
		{name: "tolerated", pools: level, pod: "tolerations: [{key: level, value: v5}]", want: "z 1x1 m5.large"},
		{name: "above the toleration", pools: numbered, pod: "tolerations: [{key: level, operator: Gt, value: '4'}]", want: "z 1x1 m5.large"},
		{name: "not above it", pools: numbered, pod: "tolerations: [{key: level, operator: Gt, value: '5'}]", want: "pending 1: z taint"},
		{name: "below it", pools: numbered, pod: "tolerations: [{key: level, operator: Lt, value: '6'}]", want: "z 1x1 m5.large"},
		{name: "a soft taint counts at first", pools: []poolText{plain, taint("z", "{key: k, effect: PreferNoSchedule}")}, want: "a 1x1 m5.large"},
		{name: "and is given up", pools: []poolText{taint("z", "{key: k, effect: PreferNoSchedule}")}, want: "z 1x1 m5.large"},
		{name: "a startup taint", pools: []poolText{{types: "m5.large", template: "spec: {startupTaints: [{key: k, effect: NoSchedule}]}"}}, want: "web 1x1 m5.large"},
	})
}

func TestLabels(t *testing.T) {
	mixed := []poolText{{types: "m5.large, m6g.large, g5.xlarge", template: "metadata: {labels: {team: web}}"}}
	arm, huge := expression("kubernetes.io/arch", "In", "arm64"), expression(aws+"cpu", "Gt", "'100'")
	gpu, refused := expression(aws+"gpu-count", "Exists", ""), "pending 1: web requirements"
	runScenarios(t, []scenario{
		{name: "the pool's label", pools: m5large, pod: "nodeSelector: {team: web}", want: refused, says: "needs the label team (web), which the pool does not set"},
		{name: "another value", pools: mixed, pod: "nodeSelector: {team: data}", want: refused, says: "needs team to be data, and the pool has it as web"},
		{name: "a mistyped key", pools: mixed, pod: "nodeSelector: {taem: web}", want: refused, says: `did you mean "team"?`},
		{name: "a key in the wrong domain", pools: mixed, pod: "nodeSelector: {node.kubernetes.io/instance-family: m5}", want: refused, says: `"karpenter.k8s.aws/instance-family"?`},
		{name: "a label that must be absent", pools: m5large, pod: nodeAffinity(expression("team", "DoesNotExist", "")), want: "web 1x1 m5.large"},
		{name: "the pool's name", pools: m5large, pod: "nodeSelector: {karpenter.sh/nodepool: web}", want: "web 1x1 m5.large"},
		{name: "an old key", pools: mixed, pod: "nodeSelector: {beta.kubernetes.io/arch: arm64}", want: "web 1x1 m6g.large"},
		{name: "a clash", pools: m5large, pod: nodeAffinity(arm), want: refused,
			says: "no instance type has the pool's node.kubernetes.io/instance-type (m5.large) and kubernetes.io/arch (arm64) together"},
		{name: "a type that the table lacks", pools: []poolText{{types: "m5.larg"}}, want: refused, says: `did you mean "m5.large"? If not, the table of instance types (built in`},
		{name: "NotIn takes types without the label", pools: mixed, pod: nodeAffinity(expression(aws+"gpu-name", "NotIn", "a10g")), want: "web 1x1 m5.large m6g.large"},
		{name: "Lt does not", pools: mixed, pod: nodeAffinity(expression(aws+"gpu-count", "Lt", "'2'")), want: "web 1x1 g5.xlarge"},
		{name: "another zone", pools: m5large, pod: "nodeSelector: {topology.kubernetes.io/zone: us-east-1a}", want: refused, says: "there is only eu-west-1a, "},
		{name: "EBS's key for the zone", pools: m5large, pod: "nodeSelector: {topology.ebs.csi.aws.com/zone: eu-west-1a}", want: "web 1x1 m5.large"},
		{name: "and another zone under it", pools: m5large, pod: "nodeSelector: {topology.ebs.csi.aws.com/zone: us-east-1a}", want: refused, says: "there is only eu-west-1a, "},
		{name: "any zone will do", pools: m5large, anyZone: true, pod: "nodeSelector: {topology.kubernetes.io/zone: us-east-1a}", want: "web 1x1 m5.large"},
		{name: "the zones' region", pools: m5large, pod: "nodeSelector: {topology.kubernetes.io/region: us-east-1}", want: refused},
		{name: "a host's name", pools: m5large, pod: "nodeSelector: {kubernetes.io/hostname: a}", want: refused + "; pod-ignored", says: "Karpenter passes over a pod"},

		{name: "the first term that works", pools: mixed, pod: nodeAffinity(huge, arm, gpu), want: "web 1x1 m6g.large"},
		{name: "the heaviest preference", pools: mixed, pod: nodeAffinity("1 "+arm, "9 "+gpu), want: "web 1x1 g5.xlarge"},
		{name: "then the next", pools: mixed, pod: nodeAffinity("1 "+arm, "9 "+huge), want: "web 1x1 m6g.large"},
		{name: "a term is given up for good", pools: mixed, pod: nodeAffinity(arm, huge, "1 "+gpu), want: refused, says: "the last of the pod's 2 required terms"},

		{name: "enough families", pools: []poolText{{types: "m5.large, c5.large", requirements: "{key: " + aws + "family, operator: Exists, minValues: 2}"}},
			requests: "memory: 1Gi", pods: 6, want: "web 2x3 c5.large m5.large"},
		{name: "too few families", pools: []poolText{{types: "m5.large, c5.large", requirements: "{key: " + aws + "family, operator: Exists, minValues: 2}"}},
			requests: "memory: 5Gi", want: "pending 1: web min-values", says: "a choice of 2 values of karpenter.k8s.aws/instance-family, and the types that hold the pod have 1"},
	})
}

func TestWhatIsNotModelledIsSaid(t *testing.T) {
	const warned, others = "web 1x1 m5.large; not-modelled", "[{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: db}}}]"
	azure := []poolText{{class: "none", template: "spec: {nodeClassRef: {group: karpenter.azure.com, kind: AKSNodeClass}}", spec: "limits: {cpu: '1'}"}}
	auto := []poolText{{class: "none", template: "spec: {nodeClassRef: {group: eks.amazonaws.com, kind: NodeClass}}", types: "m5.large, c5.large"}}
	reserved := expression("karpenter.sh/capacity-type", "In", "reserved")
	scenarios := []scenario{
		{name: "a volume that any node has", pools: m5large, pod: "volumes: [{name: tmp, emptyDir: {}}]", want: "web 1x1 m5.large"},
		{name: "pod ENIs", pools: m5large, requests: "vpc.amazonaws.com/pod-eni: 1", want: warned, says: "pod-eni"},
		{name: "reservations", want: warned, says: "capacityReservationSelectorTerms",
			pools: []poolText{{types: "m5.large", requirements: reserved, class: "capacityReservationSelectorTerms: [{id: cr-0123456789abcdef0}]"}}},
		{name: "no reservations", pools: []poolText{{requirements: reserved}}, want: "pending 1: web requirements", says: "need capacityReservationSelectorTerms"},
		{name: "an expression", pools: withClass("m5.large", "kubelet: {maxPods: 'vcpus * 10'}"), want: warned, says: "kubelet.maxPods"},
		{name: "another cloud", pools: azure, requests: "cpu: 900", pod: "nodeSelector: {karpenter.azure.com/sku-family: D}", want: "web 1x1; not-modelled; not-modelled", says: "AKSNodeClass"},
		{name: "its labels still count", pools: azure, pod: "nodeSelector: {team: web}", want: "pending 1: web requirements; not-modelled"},
		{name: "Auto Mode", pools: auto, pod: "nodeSelector: {eks.amazonaws.com/instance-category: m}", want: warned, says: "Auto Mode"},
		{name: "a label that Karpenter refuses", pools: m5large, pod: "nodeSelector: {karpenter.sh/initialized: 'true'}", want: "pending 1: web requirements; pod-ignored"},
		{name: "a node that cannot serve", pools: m5large, pod: "nodeSelector: {team: a}, " + nodeAffinity("1 "+expression("team", "In", "b")), want: "web 1x1 m5.large; contradiction"},
	}
	for field, pod := range map[string]string{
		"volumes":          "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]",
		"resourceClaims":   "resourceClaims: [{name: gpu, resourceClaimName: gpu}]",
		"runtimeClassName": "runtimeClassName: kata",
		"schedulerName":    "schedulerName: volcano",
		"schedulingGates":  "schedulingGates: [{name: quota}]",
		"schedulingGroup":  "schedulingGroup: {podGroupName: workers}",
		"nodeName":         "nodeName: a",

		"nodeSelector[topology.k8s.aws/zone-id]": "nodeSelector: {topology.k8s.aws/zone-id: euw1-az1}",
		"affinity.podAffinity":                   "affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: " + others + "}}",
		"affinity.podAntiAffinity":               "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: " + others + "}}",
	} {
		scenarios = append(scenarios, scenario{name: field, pools: m5large, pod: pod, want: warned, says: "spec.template.spec." + field})
	}
	runScenarios(t, scenarios)
}
