package karpenter

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/schedule"
)

const (
	defaultPool = "default"
	gpuPool     = "gpu"
	qoveryPools = "qovery_node_pools"
)

var qoveryLabels = map[QoveryRequirementKey]string{
	QoveryRequirementKeyInstanceFamily: awsGroup + "/instance-family",
	QoveryRequirementKeyInstanceSize:   awsGroup + "/instance-size",
	QoveryRequirementKeyArch:           labelArch,
	QoveryRequirementKeySKUFamily:      azureGroup + "/sku-family",
	QoveryRequirementKeySKUVersion:     azureGroup + "/sku-version",
}

// NodePools returns the pools that the parameters add up to: default and
// stable, then gpu and cronjob if their overrides are there. The warnings name
// what has no place in a NodePool, such as the disk's size. If the parameters
// are not valid, the error is the aggregate of Validate's.
func (q *QoveryParameters) NodePools() ([]NodePool, []nodespec.Warning, error) {
	if errs := q.Validate(); errs != nil {
		return nil, nil, rules.Error(errs)
	}
	var pools []NodePool
	for _, pool := range q.pools(nil) {
		pools = append(pools, *pool.nodePool())
	}
	return pools, q.notCarried(), nil
}

// qoveryPool is one pool: what Qovery fixes, and what the parameters say of it.
type qoveryPool struct {
	QoveryWindowedOverride // empty if there is no override

	name         string
	path         *field.Path // of the override
	weight       int32
	taints       []string
	labels       map[string]string
	policy       ConsolidationPolicy
	wait         nodespec.Duration
	budget       BudgetNodes
	nodeClass    string
	onAzure      bool
	spot         *bool
	requirements []QoveryRequirement
}

// pools takes any parameters, valid or not. path is where they stand.
func (q *QoveryParameters) pools(path *field.Path) []qoveryPool {
	pool := func(name string, override *QoveryWindowedOverride, policy ConsolidationPolicy) qoveryPool {
		return qoveryPool{
			QoveryWindowedOverride: *rules.OrEmpty(override), name: name, path: path.Child(qoveryPools, name+"_override"),
			weight: 10, taints: []string{"nodepool/" + name}, policy: policy, wait: "30s", budget: "10%",
			nodeClass: "default", onAzure: q.onAzure(), spot: q.SpotEnabled, requirements: q.Pools.Requirements,
		}
	}
	first := pool(defaultPool, &QoveryWindowedOverride{QoveryOverride: *rules.OrEmpty(q.Pools.DefaultOverride)}, ConsolidationPolicyWhenEmptyOrUnderutilized)
	first.weight, first.taints, first.wait = 50, nil, "1m"
	pools := []qoveryPool{first, pool("stable", q.Pools.StableOverride, ConsolidationPolicyWhenEmptyOrUnderutilized)}
	if override := q.Pools.GPUOverride; override != nil {
		gpu := pool(gpuPool, &override.QoveryWindowedOverride, ConsolidationPolicyWhenEmpty)
		gpu.taints = append(gpu.taints, "nvidia.com/gpu")
		gpu.labels = map[string]string{"nvidia.com/gpu.present": "true", "feature.node.kubernetes.io/pci-10de.present": "true"}
		gpu.budget, gpu.nodeClass, gpu.spot, gpu.requirements = "100%", gpuPool, nil, override.Requirements
		pools = append(pools, gpu)
	}
	if override := q.Pools.CronjobOverride; override != nil {
		pools = append(pools, pool("cronjob", override, ConsolidationPolicyWhenEmpty))
	}
	return pools
}

func (p *qoveryPool) nodePool() *NodePool {
	node := NodeClaimTemplateSpec{
		NodeClassRef: &NodeClassReference{Group: awsGroup, Kind: "EC2NodeClass", Name: p.nodeClass},
		ExpireAfter:  defaultExpireAfter, TerminationGracePeriod: "1h",
	}
	if p.onAzure {
		node.NodeClassRef.Group, node.NodeClassRef.Kind = azureGroup, "AKSNodeClass"
	}
	for _, key := range p.taints {
		node.Taints = append(node.Taints, nodespec.Taint{Key: key, Effect: nodespec.TaintEffectNoSchedule})
	}
	for _, r := range p.requirements {
		node.Requirements = append(node.Requirements, r.karpenter())
	}
	capacity := []string{capacityOnDemand}
	if *cmp.Or(p.SpotEnabled, p.spot, new(false)) {
		capacity = []string{capacitySpot, capacityOnDemand}
	}
	node.Requirements = append(node.Requirements, Requirement{Key: labelCapacityType, Operator: nodespec.OperatorIn, Values: capacity})

	disruption := &Disruption{ConsolidateAfter: cmp.Or(p.ConsolidateAfter, p.wait), ConsolidationPolicy: p.policy, Budgets: []Budget{{Nodes: p.budget}}}
	if p.name != defaultPool {
		disruption.Budgets = append(disruption.Budgets, blockOutside(p.Consolidation.windows(), DisruptionReasonUnderutilized)...)
	}
	pool := &NodePool{Spec: NodePoolSpec{
		Template:   NodeClaimTemplate{Metadata: NodeMetadata{Labels: p.labels}, Spec: node},
		Disruption: disruption, Limits: p.Limits.karpenter(), Weight: new(p.weight),
	}}
	pool.Name = p.name
	pool.Default()
	return pool
}

func (r QoveryRequirement) karpenter() Requirement {
	values := slices.Clone(r.Values)
	for i := 0; r.Key == QoveryRequirementKeyArch && i < len(values); i++ {
		values[i] = strings.ToLower(values[i])
	}
	return Requirement{Key: qoveryLabels[r.Key], Operator: r.Operator, Values: values}
}

func (l *QoveryLimits) karpenter() map[string]nodespec.Quantity {
	if !l.enabled() {
		return nil
	}
	return map[string]nodespec.Quantity{
		"cpu":    nodespec.Quantity(fmt.Sprint(*rules.OrEmpty(l.MaxCPUInVCPU))),
		"memory": nodespec.Quantity(fmt.Sprint(*rules.OrEmpty(l.MaxMemoryInGibibytes), "Gi")),
	}
}

// windows returns the stretches in which the consolidation is open.
func (c *QoveryConsolidation) windows() []schedule.Window {
	if c == nil || c.switchedOff() {
		return nil
	}
	start, _ := c.start()
	length, _ := c.Duration.Parse()
	var windows []schedule.Window
	for day := time.Sunday; day <= time.Saturday && length > 0; day++ {
		if slices.Contains(c.Days, QoveryWeekday(strings.ToUpper(day.String()))) {
			windows = append(windows, schedule.Window{Start: (time.Duration(day)*schedule.Day + start) % schedule.Week, Length: length})
		}
	}
	return windows
}

func (q *QoveryParameters) notCarried() warnings {
	var w warnings
	disk := func(path *field.Path, size *int32, speed QoveryDiskSpeed) {
		for i, value := range []*int32{size, speed.DiskIOPS, speed.DiskThroughput} {
			if name := [...]string{"disk_size_in_gib", "disk_iops", "disk_throughput"}[i]; value != nil {
				w.Add(path.Child(name), code.NotCarried, "%d: this belongs to the node class, not to a NodePool", *value)
			}
		}
	}
	disk(nil, q.DiskSizeInGiB, q.QoveryDiskSpeed)
	w.Add(field.NewPath("default_service_architecture"), code.NotCarried, "%s: this is for Qovery's builds, not for a NodePool", q.DefaultServiceArchitecture)
	for _, pool := range q.pools(nil) {
		if pool.name == gpuPool {
			disk(pool.path, q.Pools.GPUOverride.DiskSizeInGiB, q.Pools.GPUOverride.QoveryDiskSpeed)
		}
		if l := pool.Limits; l.enabled() && l.MaxGPU != nil && *l.MaxGPU > 0 {
			w.Add(pool.path.Child("limits", "max_gpu"), code.NotCarried, "%d: Qovery is not known to make a limit of it", *l.MaxGPU)
		}
	}
	if q.onAzure() {
		w.Add(field.NewPath(qoveryPools, "requirements"), code.NodeClassAssumed, "these are Azure's keys, so the pools name an AKSNodeClass; Qovery's sources do not show its name")
	}
	return w
}

func (q *QoveryParameters) onAzure() bool {
	return slices.ContainsFunc(q.Pools.Requirements, QoveryRequirement.isAzure)
}

func (r QoveryRequirement) isAzure() bool {
	return r.Key == QoveryRequirementKeySKUFamily || r.Key == QoveryRequirementKeySKUVersion
}
