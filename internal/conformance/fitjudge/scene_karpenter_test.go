package fitjudge

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/clock"
	karpv1 "sigs.k8s.io/karpenter/pkg/apis/v1"
	"sigs.k8s.io/karpenter/pkg/cloudprovider"
	"sigs.k8s.io/karpenter/pkg/controllers/provisioning"
	scheduler "sigs.k8s.io/karpenter/pkg/controllers/provisioning/scheduling"
	"sigs.k8s.io/karpenter/pkg/controllers/state"
	"sigs.k8s.io/karpenter/pkg/scheduling"
)

// controller is Karpenter's provisioner in a scene, once the workloads' controllers have made their pods.
type controller struct {
	*provisioning.Provisioner
	state *state.Cluster
	api   *server
	names map[types.UID]string // that the answer has for each pod that waits
}

func (s *scene) controller() *controller {
	provider, api := s.controllersView()
	c := &controller{state: state.NewCluster(clock.RealClock{}, api, provider), api: api, names: map[types.UID]string{}}
	c.Provisioner = provisioning.NewProvisioner(api, silence{}, provider, c.state, clock.RealClock{}, nil, nil)
	api.namespaces = s.Namespaces
	for _, o := range s.VolumeClaims {
		api.put(o)
	}
	for _, o := range s.Volumes {
		api.put(o)
	}
	for _, o := range s.StorageClasses {
		api.put(o)
	}
	for _, pod := range s.Running {
		isReplaced := slices.ContainsFunc(s.Workloads, func(set *appsv1.StatefulSet) bool {
			return len(pod.OwnerReferences) > 0 && pod.OwnerReferences[0].Name == set.Name
		})
		if isReplaced {
			continue
		}
		if api.pods = append(api.pods, pod.DeepCopy()); pod.Spec.NodeName == "" {
			c.names[pod.UID] = pod.Name
		}
	}
	for _, set := range s.Workloads {
		for ordinal := range *set.Spec.Replicas {
			c.makePod(set, fmt.Sprint(set.Name, "-", ordinal), len(s.Running)+len(api.pods))
		}
	}
	for _, claim := range s.NodeClaims {
		c.state.UpdateNodeClaim(convert[karpv1.NodeClaim](claim))
	}
	for _, node := range s.Nodes {
		c.addNode(node)
	}
	for _, pod := range api.pods {
		must(0, c.state.UpdatePod(defaults, pod))
	}
	return c
}

func (c *controller) addNode(node *corev1.Node) {
	c.api.put(node)
	must(0, c.state.UpdateNode(defaults, node.DeepCopy()))
}

// makePod does what a StatefulSet's controller does.
func (c *controller) makePod(set *appsv1.StatefulSet, name string, number int) {
	pod := madeFrom(&set.Spec.Template, set.Namespace, name, number)
	for _, template := range set.Spec.VolumeClaimTemplates {
		claim := template.DeepCopy()
		claim.Namespace, claim.Name = set.Namespace, template.Name+"-"+name
		if c.api.Get(defaults, types.NamespacedName{Namespace: claim.Namespace, Name: claim.Name}, new(corev1.PersistentVolumeClaim)) != nil {
			c.api.put(claim)
		}
		pod.Spec.Volumes = append(pod.Spec.Volumes, corev1.Volume{
			Name: template.Name, VolumeSource: corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claim.Name}},
		})
	}
	c.api.pods, c.names[pod.UID] = append(c.api.pods, pod), set.Name
}

// round runs the provisioner once.
func (c *controller) round() (placement, scheduler.Results) {
	p, results := newPlacement(), must(c.Schedule(defaults))
	for _, name := range c.names {
		p.Pending[name]++
		p.OnRunning[name] = 0
	}
	countByName := func(pods []*corev1.Pod) map[string]int64 {
		counts := map[string]int64{}
		for _, pod := range pods {
			if name := c.names[pod.UID]; name != "" {
				counts[name]++
				p.Pending[name]--
			}
		}
		return counts
	}
	for _, node := range results.ExistingNodes {
		for name, pods := range countByName(node.Pods) {
			p.OnRunning[name] += pods
		}
	}
	for _, claim := range results.NewNodeClaims {
		p.NewNodes[claim.NodePoolName]++
		var types []string
		for _, it := range claim.InstanceTypeOptions {
			types = append(types, it.Name)
		}
		for name, pods := range countByName(claim.Pods) {
			p.share(name, claim.NodePoolName, pods, types, 1)
		}
	}
	return p, results
}

// pendingInTheEnd runs rounds until one places no pod. After each, the new nodes start as their smallest types, and the pods run.
func (c *controller) pendingInTheEnd() (pending int64) {
	for {
		_, results := c.round()
		placed := 0
		bind := func(pods []*corev1.Pod, node string) {
			for _, pod := range c.api.pods {
				if slices.ContainsFunc(pods, func(p *corev1.Pod) bool { return p.UID == pod.UID }) {
					pod.Spec.NodeName, pod.Status, placed = node, corev1.PodStatus{Phase: corev1.PodRunning}, placed+1
					delete(c.names, pod.UID)
					must(0, c.state.UpdatePod(defaults, pod))
				}
			}
		}
		for _, node := range results.ExistingNodes {
			if node.Node == nil {
				c.addNode(registered(node.NodeClaim))
			}
			bind(node.Pods, node.Name())
		}
		for _, claim := range results.NewNodeClaims {
			node := launched(claim, fmt.Sprint("z-", len(c.api.named)))
			c.addNode(node)
			bind(claim.Pods, node.Name)
		}
		if placed == 0 {
			return int64(len(c.names))
		}
	}
}

// registered returns the node of a claim that has been launched, once it is ready.
func registered(claim *karpv1.NodeClaim) *corev1.Node {
	labels := maps.Clone(claim.Labels)
	labels[corev1.LabelHostname], labels[karpv1.NodeRegisteredLabelKey], labels[karpv1.NodeInitializedLabelKey] = claim.Name, "true", "true"
	return &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: claim.Name, Labels: labels},
		Spec:       corev1.NodeSpec{ProviderID: claim.Status.ProviderID, Taints: claim.Spec.Taints},
		Status:     corev1.NodeStatus{Capacity: claim.Status.Capacity, Allocatable: claim.Status.Allocatable},
	}
}

func launched(claim *scheduler.NodeClaim, name string) *corev1.Node {
	smallest := slices.MinFunc(claim.InstanceTypeOptions, func(a, b *cloudprovider.InstanceType) int {
		if byCPU := a.Capacity.Cpu().Cmp(*b.Capacity.Cpu()); byCPU != 0 {
			return byCPU
		}
		return a.Capacity.Memory().Cmp(*b.Capacity.Memory())
	})
	labels := map[string]string{corev1.LabelHostname: name}
	offerings := smallest.Offerings.Available().Compatible(claim.Requirements)
	for _, settled := range []scheduling.Requirements{claim.Requirements, smallest.Requirements, offerings[rand.IntN(len(offerings))].Requirements} {
		for key, r := range settled {
			if r.Len() == 1 {
				labels[key] = r.Values()[0]
			}
		}
	}
	return &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: labels},
		Spec:       corev1.NodeSpec{ProviderID: name, Taints: claim.Spec.Taints},
		Status:     corev1.NodeStatus{Capacity: smallest.Capacity, Allocatable: smallest.Allocatable()},
	}
}
