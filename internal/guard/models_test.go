package guard_test

import (
	"errors"
	"strings"
	"testing"

	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/ocean"
	"github.com/nodespec/nodespec/palette"
	"github.com/nodespec/nodespec/stateful"
)

// verdicts maps an override to the paths of its breaches, joined by blanks.
type verdicts map[string]string

func layer[T any](t testing.TB, name, text string) nodespec.Layer[T] {
	t.Helper()
	l, err := nodespec.DecodeLayer[T](name, []byte("{"+text+"}"))
	if err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return l
}

// judge lays each override over a base on which the paths are tightenOnly.
func judge[T any](t *testing.T, base, paths string, table verdicts) {
	t.Helper()
	guarded := layer[T](t, "base", base)
	guarded.TightenOnly = strings.Fields(paths)
	if errs := guarded.Admit(guarded.Set, nil); errs != nil {
		t.Fatalf("the base does not admit itself: %v", errs)
	}
	for override, want := range table {
		merged, _, err := nodespec.Resolve(guarded, layer[T](t, "team", override))
		var got []string
		if all, ok := errors.AsType[utilerrors.Aggregate](err); ok {
			for _, each := range all.Errors() {
				fault, _ := errors.AsType[*field.Error](each)
				got = append(got, fault.Field)
			}
		} else if errs := guarded.Admit(merged, nil); errs != nil {
			t.Errorf("%s: the base does not admit the result: %v", override, errs)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("under %s, %s: want %q, got %v", paths, override, want, err)
		}
	}
}

func TestLimits(t *testing.T) {
	const base = "limits: {cpu: 400, memory: 1Ti}"
	judge[karpenter.NodePoolSpec](t, base, "limits", verdicts{
		"limits: {cpu: 400000m, memory: 1023Gi, nodes: 9}": "",
		"limits: {cpu: 0}":       "",
		"limits: {}":             "",
		"limits: {cpu: 400001m}": "limits[cpu]",
		"limits: {cpu: -1}":      "limits[cpu]",
		"limits: {cpu: many}":    "limits[cpu]",
		"limits: {cpu: null}":    "limits[cpu]",
		"limits: null":           "limits[cpu] limits[memory]",
		"replicas: 1000":         "limits[cpu] limits[memory]",
	})
	judge[karpenter.NodePoolSpec](t, base, "limits[memory]", verdicts{"limits: {cpu: 900}": "", "limits: null": "limits[memory]"})
	judge[karpenter.NodePoolSpec](t, "replicas: 3", "replicas", verdicts{"replicas: 0": "", "replicas: 4": "replicas", "replicas: null": "replicas"})
}

func TestRequirements(t *testing.T) {
	const (
		arch, zone   = "kubernetes.io/arch", "topology.kubernetes.io/zone"
		cpu, gpu     = "karpenter.k8s.aws/instance-cpu", "karpenter.k8s.aws/instance-gpu-name"
		requirements = "template.spec.requirements"
	)
	requires := func(items ...string) string {
		return "template: {spec: {requirements: [{key: " + strings.Join(items, "}, {key: ") + "}]}}"
	}
	labels := func(text string) string { return "template: {metadata: {labels: {" + text + "}}}" }
	at := func(key string) string { return requirements + "[key=" + key + "]" }
	base := requires(arch+", operator: In, values: [amd64]", cpu+", operator: Lt, values: ['33']", gpu+", operator: Exists", "team, operator: In, values: [a, b]")
	judge[karpenter.NodePoolSpec](t, base, requirements, verdicts{
		base: "",
		requires(arch + ", operator: NotIn, values: [s390x]"):              "",
		requires(arch + ", operator: In, values: [amd64, arm64]"):          at(arch),
		requires("beta.kubernetes.io/arch, operator: In, values: [arm64]"): at(arch),
		requires(arch + ", $patch: delete"):                                at(arch),
		requires(cpu + ", operator: Lt, values: ['99']"):                   "",
		requires(cpu + ", operator: NotIn, values: ['8']"):                 "",
		requires(cpu + ", operator: In, values: ['32']"):                   "",
		requires(cpu + ", operator: In, values: ['33']"):                   at(cpu),
		requires(gpu + ", operator: In, values: [t4]"):                     "",
		requires(gpu + ", operator: NotIn, values: [t4]"):                  at(gpu),
		requires(gpu + ", operator: DoesNotExist"):                         at(gpu),
		requires("team, operator: NotIn, values: [a]"):                     "",
		requires("team, operator: NotIn, values: [a, b]"):                  at("team"),
		requires(zone + ", operator: In, values: [a]"):                     "",
		labels("team: b, other: c"):                                        "",
		labels("team: c"):                                                  at("team"),
		labels(arch + ": arm64"):                                           at(arch),
		"template: null":                                                   strings.Join([]string{at(cpu), at(gpu), at(arch), at("team")}, " "),
	})
	judge[karpenter.NodePoolSpec](t, labels(zone+": a, team: a"), requirements, verdicts{
		labels("team: b"): "", labels(zone + ": b"): at(zone), labels(zone + ": null"): at(zone),
	})
	judge[karpenter.NodePoolSpec](t, requires(zone+", operator: Exists, minValues: 2"), requirements, verdicts{
		requires(zone+", $patch: delete", zone+", operator: Exists, minValues: 3"): "",
		requires(zone+", $patch: delete", zone+", operator: Exists"):               at(zone),
	})
	const oldArch = "beta.kubernetes.io/arch"
	for _, keys := range [][2]string{{arch, oldArch}, {oldArch, arch}} {
		judge[karpenter.NodePoolSpec](t, requires(keys[0]+", operator: In, values: [amd64]", cpu+", operator: Lt, values: ['33']"), at(keys[1]), verdicts{
			requires(cpu + ", operator: In, values: ['64']"):      "",
			requires(keys[0] + ", operator: Exists"):              "",
			requires(keys[0] + ", operator: In, values: [arm64]"): at(arch),
		})
	}
}

func TestBudgets(t *testing.T) {
	const budgets = "disruption.budgets"
	for _, base := range []string{"", "disruption: {budgets: [{nodes: 10%}]}", "disruption: {budgets: [{nodes: '0', schedule: '@daily', duration: 8h}]}"} {
		judge[karpenter.NodePoolSpec](t, base, budgets, verdicts{"disruption: {budgets: [{nodes: 100%}]}": "", "disruption: {budgets: []}": budgets})
	}
	judge[karpenter.NodePoolSpec](t, "disruption: {budgets: [{nodes: 10%}]}", budgets, verdicts{"disruption: null": budgets})

	guarded := layer[karpenter.NodePoolSpec](t, "base", "disruption: {budgets: [{nodes: 20%}, {nodes: '2', schedule: 0 9 * * *, duration: 8h, reasons: [Drifted, Empty]}]}")
	guarded.TightenOnly = []string{budgets}
	for text, admitted := range map[string]bool{
		"{nodes: '0'}":                                   true,
		"{nodes: 20%}, {nodes: '2'}":                     true,
		"{nodes: 21%}, {nodes: '2'}":                     false,
		"{nodes: '2'}":                                   false, // of five nodes, 20% is one
		"{nodes: 20%}, {nodes: '2', reasons: [Drifted]}": false,
		"{nodes: 20%}, {nodes: '2', reasons: [Drifted]}, {nodes: '1', reasons: [Empty]}": true,
		"{nodes: 20%}, {nodes: '2', schedule: 0 9 * * *, duration: 480m}":                true,
		"{nodes: 20%}, {nodes: '2', schedule: 0 9 * * *, duration: 479m}":                false,
		"{nodes: 20%}, {nodes: '2', schedule: 1 9 * * *, duration: 8h}":                  false,
	} {
		if errs := guarded.Admit(laws.Parse[karpenter.NodePoolSpec](t, "disruption: {budgets: ["+text+"]}"), nil); admitted != (errs == nil) {
			t.Errorf("%s: got %v", text, errs)
		}
	}
}

func TestThePaceOfDisruption(t *testing.T) {
	const base, wait, policy = "disruption: {consolidateAfter: 1h, consolidationPolicy: Balanced}", "disruption.consolidateAfter", "disruption.consolidationPolicy"
	judge[karpenter.NodePoolSpec](t, base, "disruption", verdicts{
		"disruption: {consolidateAfter: 60m}":                         "",
		"disruption: {consolidateAfter: Never}":                       "",
		"disruption: {consolidateAfter: 59m}":                         wait,
		"disruption: {consolidationPolicy: WhenEmpty}":                "",
		"disruption: {consolidationPolicy: WhenEmptyOrUnderutilized}": policy,
		"disruption: null":                                            wait + " " + policy,
	})
	judge[karpenter.NodePoolSpec](t, base, "disruption.budgets", verdicts{
		"disruption: {consolidateAfter: 0s}":     "",
		"template: {spec: {expireAfter: 720h}}":  "",
		"template: {spec: {expireAfter: Never}}": "",
		"template: {spec: {expireAfter: 719h}}":  "disruption.budgets",
	})
}

func TestInitialNodesStayBelowTheCap(t *testing.T) {
	judge[ocean.AWSLaunchSpec](t, "resourceLimits: [{maxInstanceCount: 5}]", "resourceLimits", verdicts{
		"createOptions: {initialNodes: 5}": "",
		"createOptions: {initialNodes: 6}": "resourceLimits[0].maxInstanceCount",
	})
	judge[ocean.GKELaunchSpec](t, "resourceLimits: {maxInstanceCount: 5}", "resourceLimits", verdicts{
		"createOptions: {initialNodes: 5}": "",
		"createOptions: {initialNodes: 6}": "resourceLimits.maxInstanceCount",
	})
	judge[ocean.GKELaunchSpec](t, "resourceLimits: {maxInstanceCount: -1}", "resourceLimits", verdicts{"createOptions: {initialNodes: 6}": ""})
}

func TestTaints(t *testing.T) {
	const gone = "taints[key=a,effect=NoSchedule]"
	table := verdicts{
		"taints: [{key: b, effect: NoSchedule}]":           "",
		"taints: [{key: a, value: x, effect: NoExecute}]":  "",
		"taints: [{key: a, value: x, effect: NoSchedule}]": "",
		"taints: [{key: a, value: z, effect: NoSchedule}]": gone,
		"taints: [{key: a, $patch: delete}]":               gone,
		"taints: []":                                       gone,
	}
	const base = "taints: [{key: a, value: x, effect: NoSchedule}]"
	for _, path := range []string{"taints", "taints[key=a]"} {
		judge[karpenter.NodeClaimTemplateSpec](t, base, path, table)
		judge[ocean.AWSLaunchSpec](t, base, path, table)
		judge[ocean.GKELaunchSpec](t, base, path, table)
		judge[palette.OpenStackMachinePool](t, base, path, table)
	}
	judge[palette.OpenStackMachinePool](t, "taints: [{key: a, value: x, effect: NoSchedule, timeAdded: '2027-01-01T00:00:00Z'}]", "taints", table)
	judge[palette.OpenStackMachinePool](t, "isControlPlane: true", "taints", verdicts{
		"useControlPlaneAsWorker: true": "taints[key=node-role.kubernetes.io/control-plane,effect=NoSchedule]",
	})
}

func TestNodeClass(t *testing.T) {
	judge[karpenter.EC2NodeClass](t, "spec: {subnetSelectorTerms: [{id: a}, {tags: {b: c}}], kubelet: {maxPods: 110}}", "spec", verdicts{
		"spec: {subnetSelectorTerms: [{tags: {b: c}}], kubelet: {maxPods: 58}, role: other}": "",
		"spec: {subnetSelectorTerms: [{tags: {b: '*'}}]}":                                    "spec.subnetSelectorTerms",
		"spec: {capacityReservationSelectorTerms: [{id: a}]}":                                "spec.capacityReservationSelectorTerms",
		"spec: {kubelet: {maxPods: 'vcpus * 10'}}":                                           "spec.kubelet.maxPods",
		"spec: {metadataOptions: {httpEndpoint: disabled}}":                                  "",
		"spec: {metadataOptions: {httpTokens: optional, httpPutResponseHopLimit: 2}}":        "spec.metadataOptions.httpPutResponseHopLimit spec.metadataOptions.httpTokens",
	})
}

func TestAKSNodeClass(t *testing.T) {
	const sysctls, pids = "spec.kubelet.allowedUnsafeSysctls", "spec.kubelet.podPidsLimit"
	const base = "spec: {fipsMode: FIPS, security: {encryptionAtHost: true, trustedLaunch: {vtpm: true}}, kubelet: {allowedUnsafeSysctls: [a, b], podPidsLimit: 100}}"
	judge[karpenter.AKSNodeClass](t, base, "spec", verdicts{
		"spec: {osDiskSizeGB: 128, kubelet: {allowedUnsafeSysctls: [], podPidsLimit: 99}}": "",
		"spec: {osDiskSizeGB: 129}":                       "spec.osDiskSizeGB",
		"spec: {maxPods: 10}":                             "spec.maxPods",
		"spec: {fipsMode: Disabled}":                      "spec.fipsMode",
		"spec: {security: null}":                          "spec.security.encryptionAtHost spec.security.trustedLaunch.vtpm",
		"spec: {kubelet: {allowedUnsafeSysctls: [a, c]}}": sysctls,
		"spec: {kubelet: {podPidsLimit: 101}}":            pids,
		"spec: {kubelet: {podPidsLimit: -1}}":             pids,
		"spec: {kubelet: null}":                           pids,
	})
	judge[karpenter.AKSNodeClass](t, "", "spec", verdicts{"spec: {kubelet: {allowedUnsafeSysctls: [a], podPidsLimit: 9}}": sysctls})
}

func TestQovery(t *testing.T) {
	const pools, stable = "qovery_node_pools", "qovery_node_pools.stable_override"
	const base = pools + ": {requirements: [{key: InstanceSize, operator: In, values: [large, xlarge]}], stable_override: {" +
		"limits: {enabled: true, max_cpu_in_vcpu: 64, max_memory_in_gibibytes: 256}, consolidation: {enabled: true, days: [SATURDAY, SUNDAY], start_time: 'PT22:00', duration: PT4H00M}}}"
	in := func(text string) string { return pools + ": {" + text + "}" }
	inStable := func(text string) string { return in("stable_override: {" + text + "}") }
	const cpu = stable + ".limits.max_cpu_in_vcpu"
	judge[karpenter.QoveryParameters](t, base, cpu, verdicts{
		inStable("limits: {max_cpu_in_vcpu: 63, max_memory_in_gibibytes: 999}"): "",
		inStable("limits: {max_cpu_in_vcpu: 65}"):                               cpu,
		inStable("limits: {enabled: false}"):                                    cpu,
		inStable("limits: {enabled: null}"):                                     cpu,
		in("stable_override: null"):                                             cpu,
	})
	judge[karpenter.QoveryParameters](t, base, pools+".requirements", verdicts{
		in("requirements: [{key: InstanceSize, operator: In, values: [large]}]"):    "",
		in("requirements: [{key: InstanceSize, operator: In, values: [48xlarge]}]"): pools + ".requirements[key=InstanceSize]",
		in("cronjob_override: {}"): "",
		in("gpu_override: {}"):     pools + ".gpu_override.requirements",
	})
	judge[karpenter.QoveryParameters](t, base, stable+".consolidation", verdicts{
		inStable("consolidation: {enabled: false}"):                           "",
		inStable("consolidation: {start_time: 'PT23:00', duration: PT3H00M}"): "",
		inStable("consolidation: {start_time: 'PT23:00', duration: PT3H01M}"): stable + ".consolidation",
		inStable("consolidation: {days: [MONDAY]}"):                           stable + ".consolidation",
	})
	judge[karpenter.QoveryParameters](t, "spot_enabled: false", "spot_enabled", verdicts{inStable("spot_enabled: true"): stable + ".spot_enabled"})
	judge[karpenter.QoveryParameters](t, "spot_enabled: false", stable+".spot_enabled", verdicts{"spot_enabled: true": stable + ".spot_enabled"})
	judge[karpenter.QoveryParameters](t, "", pools, verdicts{in("cronjob_override: {}"): pools + ".cronjob_override.limits"})
}

func TestOceanSizes(t *testing.T) {
	const most, fewest = "resourceLimits[0].maxInstanceCount", "resourceLimits[0].minInstanceCount"
	judge[ocean.AWSLaunchSpec](t, "resourceLimits: [{minInstanceCount: 1, maxInstanceCount: 20}]", "resourceLimits", verdicts{
		"resourceLimits: [{minInstanceCount: 2, maxInstanceCount: 19}]":   "",
		"resourceLimits: [{maxInstanceCount: 21}]":                        most,
		"resourceLimits: [{maxInstanceCount: -1}]":                        most,
		"resourceLimits: [{maxInstanceCount: 5}, {maxInstanceCount: 21}]": most,
		"resourceLimits: [{minInstanceCount: 0}]":                         fewest,
		"resourceLimits: []":                                              fewest + " " + most,
	})
	judge[ocean.AWSLaunchSpec](t, "resourceLimits: [{maxInstanceCount: 20}]", "resourceLimits.maxInstanceCount", verdicts{"resourceLimits: null": most})
	judge[ocean.GKECluster](t, "", "maxSize", verdicts{"maxSize: 1000": "", "maxSize: 1001": "maxSize", "desiredCapacity: 1001": "maxSize"})
	judge[ocean.ECSCluster](t, "maxSize: 2000", "maxSize", verdicts{"maxSize: null": "maxSize"})
	judge[ocean.AWSCluster](t, "autoscaler: {resourceLimits: {maxVcpu: 100}}", "autoscaler", verdicts{
		"autoscaler: {resourceLimits: {maxMemoryGib: 100}}":         "",
		"autoscaler: {resourceLimits: {maxVcpu: 0}}":                "autoscaler.resourceLimits.maxVcpu",
		"autoscaler: {autoscaleDown: {maxScaleDownPercentage: 50}}": "autoscaler.autoscaleDown.maxScaleDownPercentage",
	})

	guarded := layer[ocean.AWSLaunchSpec](t, "base", "resourceLimits: [{maxInstanceCount: 20}]")
	guarded.TightenOnly = []string{"resourceLimits"}
	for _, text := range []string{"[{maxInstanceCount: 5}, {maxInstanceCount: 21}]", "[{maxInstanceCount: 21}, {maxInstanceCount: 5}]"} {
		if guarded.Admit(laws.Parse[ocean.AWSLaunchSpec](t, "resourceLimits: "+text), nil) == nil {
			t.Errorf("%s is admitted", text)
		}
	}
}

func TestOceanTypes(t *testing.T) {
	judge[ocean.AWSCluster](t, "whitelists: [a, b]", "filters", verdicts{
		"whitelists: [b]": "", "whitelists: [b, c]": "whitelists", "whitelists: []": "whitelists", "blacklists: [a]": "whitelists", "filters: {}": "whitelists",
	})
	judge[ocean.GKECluster](t, "blacklists: [a]", "blacklists", verdicts{"blacklists: [b, a]": "", "blacklists: [b]": "blacklists", "whitelists: [a]": "blacklists"})
	judge[ocean.ECSCluster](t, "filters: {includeFamilies: [c*, m5], excludeFamilies: [c4], maxMemoryGib: 7.5, excludeMetal: true, isEnaSupported: 'true'}", "filters", verdicts{
		"filters: {includeFamilies: [C5*, c6i], excludeFamilies: [c4*], minVcpu: 2, hypervisors: [nitro]}": "",
		"filters: {includeFamilies: [m5*]}":                      "filters.includeFamilies",
		"filters: {excludeFamilies: [c5]}":                       "filters.excludeFamilies",
		"filters: {maxMemoryGib: 7.6}":                           "filters.maxMemoryGib",
		"filters: {excludeMetal: null, isEnaSupported: 'false'}": "filters.excludeMetal filters.isEnaSupported",
	})
	judge[ocean.AWSCluster](t, "", "whitelists", verdicts{"whitelists: [a]": ""})
	// What a launch spec leaves out is the cluster's, which may allow less.
	judge[ocean.AWSLaunchSpec](t, "", "instanceTypes subnetIds", verdicts{
		"instanceTypes: [a]": "instanceTypes", "instanceTypesFilters: {minVcpu: 2}": "instanceTypesFilters", "subnetIds: [a]": "subnetIds",
	})
	judge[ocean.AWSLaunchSpec](t, "instanceTypesFilters: {}", "instanceTypes", verdicts{
		"name: a": "", "instanceTypes: [a]": "instanceTypes", "instanceTypesFilters: {minVcpu: 2}": "instanceTypesFilters",
	})
	judge[ocean.GKELaunchSpec](t, "instanceTypes: [a]", "instanceTypes", verdicts{"instanceTypes: [a], filters: {minVcpu: 2}": "filters"})
}

func TestStatefulNode(t *testing.T) {
	judge[stateful.AzureNode](t, "zones: ['1', '2'], vmSizes: {odSizes: [a, b], spotSizes: [a, b]}", "zones vmSizes.odSizes vmSizes.spotSizes", verdicts{
		"zones: ['2'], vmSizes: {odSizes: [A], spotSizes: [B]}": "",
		"zones: []":                         "zones",
		"vmSizes: {odSizes: [c]}":           "vmSizes.odSizes",
		"vmSizes: {spotSizeAttributes: {}}": "vmSizes.spotSizeAttributes",
	})
	judge[stateful.VMSizes](t, "spotSizeAttributes: {maxCpu: 8}, excludedVmSizes: [a]", "spotSizeAttributes.maxCpu", verdicts{
		"spotSizeAttributes: {maxCpu: 4}, excludedVmSizes: [A, b]": "",
		"spotSizeAttributes: {maxCpu: -1}":                         "spotSizeAttributes.maxCpu",
		"spotSizes: [huge]":                                        "spotSizes",
		"excludedVmSizes: []":                                      "excludedVmSizes",
	})
}

func TestPalette(t *testing.T) {
	const scaling = "size: 3, minSize: 2, maxSize: 6"
	judge[palette.OpenStackMachinePool](t, scaling, "maxSize", verdicts{"maxSize: 5, size: 6": "", "maxSize: 7": "maxSize", "maxSize: 0": "maxSize", "size: 7": "maxSize"})
	judge[palette.OpenStackMachinePool](t, scaling, "minSize", verdicts{
		"minSize: 3": "", "maxSize: 0": "", "minSize: 0": "minSize", "size: 1": "minSize", "maxSize: 0, size: 0": "minSize",
	})
	judge[palette.OpenStackMachinePool](t, "size: 3", "maxSize", verdicts{"maxSize: 3": "", "maxSize: 4": "maxSize", "size: 4": "maxSize"})
}

// fleet is a user's struct that holds models in each way.
type fleet struct {
	palette.MachinePool `json:",inline"`

	Pool  *karpenter.NodePoolSpec    `json:"pool,omitempty"`
	Class karpenter.EC2NodeClassSpec `json:"class,omitzero"`
	Spare *fleet                     `json:"spare,omitempty"`
}

func TestAStructOfYours(t *testing.T) {
	judge[fleet](t, "size: 3, spare: {maxSize: 2, spare: {maxSize: 1}}", "maxSize pool class spare", verdicts{
		"pool: {limits: {cpu: 1}, disruption: {budgets: [{nodes: '1'}]}}": "",
		"spare: {spare: {maxSize: 2}}":                                    "spare.spare.maxSize",
		"maxSize: 4":                                                      "maxSize",
		"spare: {maxSize: 3}":                                             "spare.maxSize",
		"pool: {disruption: {budgets: []}}":                               "pool.disruption.budgets",
		"class: {metadataOptions: {httpTokens: optional}}":                "class.metadataOptions.httpTokens",
	})
}

func TestOceanMetadataOptions(t *testing.T) {
	const path = "instanceMetadataOptions"
	judge[ocean.AWSCluster](t, path+": {httpTokens: required, httpPutResponseHopLimit: 2}", path, verdicts{
		path + ": {httpPutResponseHopLimit: 1}":          "",
		path + ": {httpPutResponseHopLimit: 3}":          path + ".httpPutResponseHopLimit",
		path + ": {httpPutResponseHopLimit: 1357997531}": path + ".httpPutResponseHopLimit",
		path + ": {httpTokens: optional}":                path + ".httpTokens",
	})
	// Its cluster may require tokens.
	judge[ocean.ECSLaunchSpec](t, "", path, verdicts{path + ": {httpTokens: optional}": path + ".httpTokens"})
}
