package migrate

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/labelset"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/suggest"
	"github.com/nodespec/nodespec/karpenter"
)

// What Ocean does where nothing is said.
const (
	defaultDrainingSeconds = 300
	defaultSpotPercentage  = 100
)

func (c *conversion) poolSpec(name string) karpenter.NodePoolSpec {
	c.clusterInput("useAsTemplateOnly")
	spec := karpenter.NodePoolSpec{Disruption: c.disruption(), Limits: c.limits()}
	if path := c.clusterInput("autoscaler.autoscaleIsEnabled"); c.pool.Static {
		c.warn(path, code.NewBehaviour, "Ocean's autoscaler is off, but these pools will follow the pods; for a pool of a fixed size, set spec.replicas")
	}
	spec.Weight = c.weight()
	spec.Template.Metadata.Labels = c.nodeLabels()
	node := &spec.Template.Spec
	node.NodeClassRef = &karpenter.NodeClassReference{Group: awsGroup, Kind: "EC2NodeClass", Name: name}
	node.Requirements = append([]karpenter.Requirement{c.capacityType()}, c.typeRequirements()...)
	node.Taints, node.StartupTaints = c.taints()
	node.TerminationGracePeriod = c.gracePeriod()
	node.ExpireAfter = "Never" // Karpenter's default is 30 days, and Ocean's nodes never expire
	return spec
}

// weight keeps the order in which Ocean tries the groups. The cluster's own comes last, and has none.
func (c *conversion) weight() *int32 {
	const highest = 100
	if c.isCluster() || len(c.before) == 1 {
		return nil
	}
	weight := c.pool.Weight - max(int32(len(c.specs))-highest, 0)
	if weight < 1 {
		c.warn(c.path, code.Approximate, "there are only %d weights, so this pool shares the lowest, and Karpenter orders such pools by name", highest)
	}
	return new(max(weight, 1))
}

func (c *conversion) nodeLabels() map[string]string {
	labels, list := map[string]string{}, c.input("labels")
	for i, label := range c.own.Labels {
		if label.Key == "" {
			continue // not known yet
		}
		if c.isReservedLabel(label.Key) {
			c.warn(list.Index(i), code.NotCarried, "the key %s is reserved for Kubernetes or Karpenter; use a key in a domain of your own", suggest.Quote(label.Key))
			continue
		}
		value := ptr.Deref(label.Value, "")
		if earlier, ok := labels[label.Key]; ok && earlier != value {
			c.warn(list.Index(i), code.Approximate, "the key %s is given twice, and this later value is kept", suggest.Quote(label.Key))
		}
		labels[label.Key] = value
	}
	if len(labels) == 0 {
		return nil
	}
	return labels
}

// builtInLabels describe the machine. Spot forbids them as labels, and in a pool they would narrow the types.
var builtInLabels = []string{labelArch, "kubernetes.io/os", labelInstanceType, "topology.kubernetes.io/zone", "topology.kubernetes.io/region", labelCapacityType}

func (c *conversion) isReservedLabel(key string) bool {
	if domain, _, _ := strings.Cut(key, "/"); strings.HasSuffix(domain, awsGroup) || slices.Contains(builtInLabels, labelset.CurrentKey(key)) {
		return true
	}
	var probe karpenter.NodePool
	probe.Spec.Template.Metadata.Labels = map[string]string{key: ""}
	return faultWithin(c.Release.ValidateNodePool(&probe, nil), "spec.template.metadata.labels")
}

func faultWithin(errs field.ErrorList, path string) bool {
	return slices.ContainsFunc(errs, func(err *field.Error) bool { return fieldpath.Within(err.Field, path) })
}

func (c *conversion) taints() (lasting, startup []nodespec.Taint) {
	c.input("taints")
	lasts := map[nodespec.Taint]bool{}
	for _, taint := range c.spec.Taints {
		if taint.Key != "" && taint.Effect != "" {
			lasting = append(lasting, taint.Kubernetes())
			lasts[nodespec.Taint{Key: taint.Key, Effect: taint.Effect}] = true
		}
	}
	list := c.input("startupTaints")
	for i, taint := range c.spec.StartupTaints {
		if lasts[nodespec.Taint{Key: taint.Key, Effect: taint.Effect}] {
			c.warn(list.Index(i), code.NotCarried, "%s is among the taints too, and a pool may have it only once; "+
				"if it goes once a node has started, move it to the pool's startupTaints", suggest.Quote(taint.Key))
		} else if taint.Key != "" && taint.Effect != "" {
			startup = append(startup, taint.Kubernetes())
		}
	}
	return lasting, startup
}

func (c *conversion) capacityType() karpenter.Requirement {
	path := c.input("strategies[0].spotPercentage")
	c.clusterInput("fallbackToOndemand")
	c.warn(c.generalPath(), code.NewBehaviour, "Karpenter ignores Spot's labels; in your pods, replace spotinst.io/node-lifecycle: od with %s: on-demand, "+
		"aws.spot.io/instance-… with %s/instance-…, and spotinst.io/restrict-scale-down with the annotation karpenter.sh/do-not-disrupt", labelCapacityType, awsGroup)
	share := ptr.Deref(rules.First(c.spec.Strategies).SpotPercentage, defaultSpotPercentage)
	switch {
	case share == 0:
		return in(labelCapacityType, "on-demand")
	case share < defaultSpotPercentage:
		c.warn(path, code.Approximate, "a pool cannot keep %d%% of its nodes on spot, so it takes spot wherever there is some; "+
			"for a fixed share, make an on-demand copy of the pool, and spread the pods over both", share)
	case !ptr.Deref(c.cluster.FallbackToOnDemand, true):
		return in(labelCapacityType, "spot")
	}
	if !ptr.Deref(c.cluster.FallbackToOnDemand, true) {
		c.warn(clusterPath().Child("fallbackToOndemand"), code.NotCarried, "a pool that may start on-demand nodes always falls back to them; to prevent that, allow only spot")
	}
	return in(labelCapacityType, "spot", "on-demand")
}

func (c *conversion) gracePeriod() nodespec.Duration {
	path, seconds := c.input("strategies[0].drainingTimeout"), rules.First(c.spec.Strategies).DrainingTimeout
	if seconds != nil {
		c.warn(path, code.Approximate, "it becomes terminationGracePeriod, with which Karpenter also replaces a drifted node whose pods block eviction")
	}
	return nodespec.Duration(itoa(ptr.Deref(seconds, defaultDrainingSeconds)) + "s")
}

func (c *conversion) limits() map[string]nodespec.Quantity {
	c.input("resourceLimits[0].maxInstanceCount")
	_, hasCPU := c.pool.Limits["cpu"]
	_, hasMemory := c.pool.Limits["memory"]
	shared := func(name string, isSet bool) {
		if path := c.clusterInput(name); isSet && len(c.before) > 1 {
			c.warn(path, code.Approximate,
				"Karpenter has no limit for a whole cluster, so each of the %d pools may reach this one; share it out among their limits", len(c.before))
		}
	}
	shared("maxSize", c.cluster.MaxSize != nil)
	if !c.Release.CapsNodes() {
		c.warn(c.generalPath(), code.Approximate, "Karpenter %v may start more nodes than limits.nodes allows, which is a firm cap only from 1.11; "+
			"add a limit on cpu", c.Release)
	}
	shared("autoscaler.resourceLimits.maxVcpu", hasCPU)
	if hasMemory {
		c.warn(c.clusterInput("autoscaler.resourceLimits.maxMemoryGib"), code.Approximate,
			"Karpenter limits each pool alone, and counts a node's memory less what the machine itself uses, which is about 7.5%%")
	}
	return c.pool.Limits
}
