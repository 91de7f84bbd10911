package fit

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/scheduling"
	"github.com/nodespec/nodespec/scheduling/fit/internal/machines/karpenternodes"
	"github.com/nodespec/nodespec/scheduling/fit/internal/pods"
	"github.com/nodespec/nodespec/scheduling/fit/internal/words"
	"github.com/nodespec/nodespec/scheduling/v1alpha2"
	"github.com/nodespec/nodespec/scheduling/v1beta1"
)

func isDaemonSet(o *nodespec.Object) bool {
	return o.APIVersion == "apps/v1" && o.KubernetesKind == "DaemonSet"
}

// readSet fails if a document that shapes the cluster is invalid.
func readSet(set *nodespec.Set) (*contents, error) {
	c := &contents{planned: map[string]planned{}}
	errs := []error{set.Err()}
	classes := newDirectory(set, karpenternodes.AWSGroup, "EC2NodeClass")
	fromOcean := oceanPools(set)
	for _, o := range withoutRepeats(set.Objects()) {
		switch pool := nodespec.ValueOf[karpenter.NodePool](o); {
		case pool != nil:
			c.readNodePool(o, pool, classes)
		case fromOcean[o] != nil:
			c.addPool(*fromOcean[o], o, nil)
		case isDaemonSet(o):
			errs = append(errs, c.readDaemonSet(o))
		case workloadReader(o) != nil:
			c.workloads = append(c.workloads, workloadReader(o)(o))
		case o.Kind != nil && slices.Contains(clusterKinds, o.Kind.Name):
			errs = append(errs, o.Err())
		default:
			c.noteUnread(o)
		}
	}
	c.layout = layoutOf(c.pools, c.daemons)
	c.readGroups(newDirectory(set, "scheduling.k8s.io", "PodGroup"))
	return c, errors.Join(errs...)
}

// clusterKinds are the modelled kinds that an answer rests on.
var clusterKinds = []string{"karpenter-nodepool", "karpenter-ec2nodeclass", "ocean-aws-cluster", "ocean-aws-launchspec", "scheduling-podgroup"}

// withoutRepeats leaves out the documents of a file that was given a second time.
func withoutRepeats(objects []*nodespec.Object) []*nodespec.Object {
	type position struct {
		file, kind, namespace, name, address string
		line                                 int
	}
	seen := map[position]bool{}
	return slices.DeleteFunc(objects, func(o *nodespec.Object) bool {
		at := position{path.Clean(o.File), o.KubernetesKind, o.Namespace, o.Name, o.Address, o.Line}
		repeat := seen[at] && o.Name != ""
		seen[at] = true
		return repeat
	})
}

// note warns of the first few documents that are left out of every answer.
func (c *contents) note(o *nodespec.Object, code, message string) {
	const most = 20
	if len(c.warnings) < most {
		c.warnings = append(c.warnings, nodespec.Warning{Code: code, Message: fmt.Sprintf("%s:%d: %s", o.File, o.Line, message)})
	}
}

func (c *contents) noteUnread(o *nodespec.Object) {
	switch {
	case o.KubernetesKind == "NodeOverlay":
		c.note(o, code.NotModelled, "a NodeOverlay may give instance types further resources")
	case o.KubernetesKind == "LimitRange":
		c.note(o, code.NotModelled, "a LimitRange may give containers requests that they do not state")
	case o.Kind == nil && o.KubernetesKind == "DaemonSet":
		c.note(o, code.NotModelled, "only a DaemonSet of apps/v1 is counted")
	case o.Kind != nil && slices.ContainsFunc([]string{"qovery", "gke", "palette"}, func(word string) bool { return strings.Contains(o.Kind.Name, word) }):
		c.note(o, code.NotModelled, "the nodes of a "+o.Kind.Name+" are left out")
	}
}

func (c *contents) readNodePool(o *nodespec.Object, nodePool *karpenter.NodePool, classes directory) {
	class := classes.classOf(o, nodePool)
	pool := karpenterPool(nodePool, nodespec.ValueOf[karpenter.EC2NodeClass](class))
	for i, w := range pool.Warnings {
		if name := rules.OrEmpty(nodePool.Spec.Template.Spec.NodeClassRef).Name; w.Code == code.NodeClassAssumed && len(classes.byName[name]) > 1 {
			pool.Warnings[i] = words.OfPool(pool.Name, w.Code, fmt.Sprintf("%d EC2NodeClasses are named %q, so %s", len(classes.byName[name]), name, karpenternodes.AssumedClass))
		}
	}
	if pool.Name == "" {
		pool.Name = nameOf(nodePool) + o.Address
	}
	if !o.Knows("spec") || class != nil && !class.Knows("spec") {
		pool.warn(code.NotModelled, "values of it or of its class that are not known yet are left out")
	}
	c.addPool(pool, o, class)
}

func (c *contents) readDaemonSet(o *nodespec.Object) error {
	set, unknown, err := decodeObject(o, func(set *appsv1.DaemonSet) field.ErrorList {
		return pods.Validate(&set.Spec.Template.Spec, func() *field.Path { return field.NewPath("spec", "template", "spec") })
	})
	for _, w := range unknown {
		c.note(o, w.Code, w.Path+": "+w.Message)
	}
	c.daemons = append(c.daemons, inFile[*appsv1.DaemonSet]{o, set})
	return err
}

// readGroups gives each workload the PodGroup that it names.
func (c *contents) readGroups(groups directory) {
	members := map[*scheduling.GroupSpec]int64{}
	for _, w := range c.workloads {
		if w.err != nil || w.Spec.SchedulingGroup == nil {
			continue
		}
		o := groups.find(w.object, w.Namespace, *rules.OrEmpty(w.Spec.SchedulingGroup.PodGroupName))
		if group := nodespec.ValueOf[v1beta1.PodGroup](o); group != nil {
			w.Group = &group.Spec.GroupSpec
		} else if group := nodespec.ValueOf[v1alpha2.PodGroup](o); group != nil {
			w.Group = &group.Spec.GroupSpec
		}
		members[w.Group] += w.Pods
	}
	for _, w := range c.workloads {
		if w.Group != nil {
			w.GroupPeers = members[w.Group] - w.Pods
		}
	}
}

// directory finds the objects of one kind by name.
type directory struct {
	byName map[string][]*nodespec.Object
	near   map[vicinity][]*nodespec.Object
}

// vicinity is a name within a file, within a folder, or anywhere below a folder.
type vicinity struct{ namespace, name, file, in, below string }

// vicinities returns where an object looks for a name, nearest first. Each of several
// clusters may have a folder of such objects, so it goes up folder by folder.
func vicinities(o *nodespec.Object, namespace, name string) []vicinity {
	all := []vicinity{{namespace, name, path.Clean(o.File), "", ""}, {namespace, name, "", path.Dir(o.File), ""}}
	for folder := range foldersAround(o) {
		all = append(all, vicinity{namespace, name, "", "", folder})
	}
	return all
}

func newDirectory(set *nodespec.Set, group, kind string) directory {
	d := directory{map[string][]*nodespec.Object{}, map[vicinity][]*nodespec.Object{}}
	for _, o := range withoutRepeats(slices.Clone(set.Find(nil, nodespec.Reference{Group: group, Kind: kind}))) {
		d.byName[o.Name] = append(d.byName[o.Name], o)
		for _, at := range vicinities(o, o.Namespace, o.Name) {
			d.near[at] = append(d.near[at], o)
		}
	}
	return d
}

// find returns the one object that a name means, or nil. Where just one side has a
// namespace, the other may get it when the files are applied.
func (d directory) find(from *nodespec.Object, namespace, name string) *nodespec.Object {
	named := d.byName[name]
	if len(named) == 1 && (named[0].Namespace == namespace || named[0].Namespace == "" || namespace == "") {
		return named[0]
	}
	for _, at := range vicinities(from, namespace, name) {
		if found := d.near[at]; len(found) == 1 && name != "" {
			return found[0]
		} else if found != nil {
			break
		}
	}
	return nil
}

func (d directory) classOf(o *nodespec.Object, pool *karpenter.NodePool) *nodespec.Object {
	if ref := rules.OrEmpty(pool.Spec.Template.Spec.NodeClassRef); ref.Group == karpenternodes.AWSGroup && ref.Name != "" {
		return d.find(o, "", ref.Name)
	}
	return nil
}
