package inventory

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/scheduling/fit/snapshot"
)

// Cluster is what the documents of one cluster hold.
type Cluster struct {
	nodespec.Cluster
	// NodePools are those of the files. With a dump they are in Running instead.
	NodePools []NodePool
	// Ocean has the launch specs of this cluster, by family.
	Ocean      []*OceanFamily
	DaemonSets []*appsv1.DaemonSet
	// Running has the dump with the files applied to it, or without one only the files' volumes.
	Running *snapshot.Cluster
	Scalers map[*Workload]Scaler
	// Veil hides what a plan marks as sensitive in these documents.
	Veil Veil
	// Warnings hold for every answer.
	Warnings []nodespec.Warning
	// Err is for the documents that shape the cluster, and are at fault.
	Err error

	inventory *Inventory
	objects   *snapshot.Builder
	workloads []*Workload
	named     map[[2]string]*nodespec.Object // pools and classes, by kind and name
	daemons   map[[2]string]int              // the places in DaemonSets, by namespace and name
}

// NodePool is a pool and its class, which is nil if the files have none or several of its name.
type NodePool struct {
	Pool  *karpenter.NodePool
	Class *karpenter.EC2NodeClass
	// Namesakes is how many classes have that name.
	Namesakes int
}

// The kinds that launch nodes, and the other modelled kinds that an answer rests on.
var (
	poolKinds  = []string{"karpenter-nodepool", "ocean-aws-cluster", "ocean-aws-launchspec"}
	otherKinds = []string{"karpenter-ec2nodeclass", "scheduling-podgroup"}
)

func isOneOf(o *nodespec.Object, kinds []string) bool {
	return o.Kind != nil && slices.Contains(kinds, o.Kind.Name)
}

// IsPool reports whether a document launches nodes that fit knows.
func IsPool(o *nodespec.Object) bool { return isOneOf(o, poolKinds) }

// NameOf returns the name of a cluster if there are several, and else "".
func (v *Inventory) NameOf(c *Cluster) string {
	if len(v.Clusters) == 1 {
		return ""
	}
	return c.title()
}

func (c *Cluster) title() string { return cmp.Or(c.Name, ".") }

func (v *Inventory) sortIntoClusters() {
	// A dump is of one cluster, so all the files are meant for that one.
	found := v.set.Clusters(func(o *nodespec.Object) bool { return !v.HasDump && IsPool(o) })
	for _, documents := range found {
		c := &Cluster{
			Cluster: documents, Scalers: map[*Workload]Scaler{},
			inventory: v, objects: v.dumped.Clone(), named: map[[2]string]*nodespec.Object{}, daemons: map[[2]string]int{},
		}
		c.gather()
		for _, o := range c.Own {
			v.homes[o] = c
		}
		v.Clusters = append(v.Clusters, c)
	}
	v.sortOcean()
}

func (c *Cluster) gather() {
	var errs []error
	for _, o := range slices.Concat(c.Shared, c.Own) { // of two namesakes, the cluster's own is applied last
		if it := c.inventory.items[o]; it != nil {
			errs = append(errs, it.err, c.addItem(o, it))
		} else {
			errs = append(errs, c.addModel(o))
		}
	}
	var err error
	c.Running, err = c.objects.Build()
	c.Err, c.objects = errors.Join(append(errs, err)...), nil
}

func (c *Cluster) addItem(o *nodespec.Object, it *item) error {
	for _, w := range it.warnings {
		c.note(o, w.Code, w.Path+": "+w.Message)
	}
	switch {
	case it.err != nil:
	case it.workload != nil:
		c.workloads, it.workload.Clusters = append(c.workloads, it.workload), append(it.workload.Clusters, c)
	case it.scaler != nil:
		for _, w := range c.inventory.targetsOf(o, it.scaler.Target()) {
			c.Scalers[w] = Scaler{it.scaler, o}
		}
	case it.daemon != nil:
		c.addDaemonSet(it.daemon)
		c.Veil.coverAllIf(o.Hides(""))
	case it.storage != nil:
		c.Veil.coverAllIf(o.Hides(""))
		return blame(o, c.objects.Add(it.storage))
	}
	return nil
}

// addDaemonSet counts one that is applied twice once.
func (c *Cluster) addDaemonSet(set *appsv1.DaemonSet) {
	name := [2]string{cmp.Or(set.Namespace, "default"), set.Name}
	if i, again := c.daemons[name]; again && set.Name != "" {
		c.DaemonSets[i] = set
		return
	}
	c.daemons[name], c.DaemonSets = len(c.DaemonSets), append(c.DaemonSets, set)
}

func (c *Cluster) addModel(o *nodespec.Object) error {
	pool, class := nodespec.ValueOf[karpenter.NodePool](o), nodespec.ValueOf[karpenter.EC2NodeClass](o)
	switch {
	case pool != nil:
		return c.addNodePool(o, pool)
	case class != nil && c.inventory.HasDump:
		c.noteUnknown(o)
		c.Veil.coverAllIf(hidesClass(o))
		c.objects.ApplyClass(class)
		return c.claimName(o, "class", class.Name)
	case IsPool(o) || isOneOf(o, otherKinds):
		return o.Err()
	case o.KubernetesKind == "NodeOverlay":
		c.note(o, code.NotModelled, "a NodeOverlay may give instance types further resources")
	case o.KubernetesKind == "LimitRange":
		c.note(o, code.NotModelled, "a LimitRange may give containers requests that they do not state")
	case o.Kind == nil && o.KubernetesKind == "DaemonSet":
		c.note(o, code.NotModelled, "only a DaemonSet of apps/v1 is counted")
	case o.Kind != nil && o.Kind.APIVersion == "": // a vendor's own document
		c.note(o, code.NotModelled, "the nodes of a "+o.Kind.Name+" are left out")
	}
	return nil
}

func (c *Cluster) addNodePool(o *nodespec.Object, pool *karpenter.NodePool) error {
	if pool.Name == "" {
		pool = pool.DeepCopy()
		pool.Name = pool.GenerateName + o.Address
	}
	c.noteUnknown(o)
	var class *nodespec.Object
	classes := ClassesOf(c.inventory.set, o, pool)
	if len(classes) == 1 {
		class = classes[0]
	}
	c.Veil.coverNodePool(pool.Name, o, class)
	if c.inventory.HasDump {
		c.objects.ApplyPool(pool)
	} else {
		c.noteUnknown(class)
		c.NodePools = append(c.NodePools, NodePool{pool, nodespec.ValueOf[karpenter.EC2NodeClass](class), len(classes)})
	}
	return c.claimName(o, "pool", pool.Name)
}

// ClassesOf returns the EC2NodeClasses that a pool may mean.
func ClassesOf(set *nodespec.Set, o *nodespec.Object, pool *karpenter.NodePool) []*nodespec.Object {
	if ref := rules.OrEmpty(pool.Spec.Template.Spec.NodeClassRef); ref.Kind == "EC2NodeClass" && ref.Name != "" {
		return set.Find(o, nodespec.Reference{Group: ref.Group, Kind: ref.Kind, Name: ref.Name})
	}
	return nil
}

func (c *Cluster) claimName(o *nodespec.Object, what, name string) error {
	key := [2]string{what, name}
	other := c.named[key]
	if c.named[key] = o; other == nil {
		return nil
	}
	return faultAt(o, "", "the %s at %s:%d has this name too; give the files of one cluster", what, other.File, other.Line)
}

func (c *Cluster) noteUnknown(o *nodespec.Object) {
	if !o.Knows("spec") {
		c.note(o, code.NotModelled, "the values of this "+o.KubernetesKind+" that are not known yet are left out")
	}
}

// note warns of the first few documents that every answer leaves out, wholly or in part.
func (c *Cluster) note(o *nodespec.Object, code, message string) {
	const most = 20
	w := nodespec.Warning{Code: code, Message: fmt.Sprintf("%s:%d: %s", o.File, o.Line, message)}
	if len(c.Warnings) < most && !slices.Contains(c.Warnings, w) {
		c.Warnings = append(c.Warnings, w)
	}
}
