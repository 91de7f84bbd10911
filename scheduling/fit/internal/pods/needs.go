package pods

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	podresources "k8s.io/component-helpers/resource"

	"github.com/nodespec/nodespec/scheduling/fit/internal/amount"
)

// PodENI is a resource whose amount comes from a table that Karpenter alone has.
const PodENI corev1.ResourceName = "vpc.amazonaws.com/pod-eni"

// Needs is what one pod takes of a node.
type Needs struct {
	Amounts amount.List
	Asked   []int // the resources of which it takes some
	Extra   amount.Extra
	// Unknown is the first of Extra that a new node is known to lack, or "".
	Unknown corev1.ResourceName
	// Requests are as Kubernetes adds them up. They may share memory with the spec.
	Requests corev1.ResourceList
}

// NeedsOf adds up a pod's requests.
func NeedsOf(spec *corev1.PodSpec) Needs {
	n := Needs{Requests: requestsOf(spec), Asked: make([]int, 0, 4)}
	n.Amounts, n.Extra = amount.Read(n.Requests)
	for name := range n.Extra {
		if name != PodENI && (n.Unknown == "" || name < n.Unknown) {
			n.Unknown = name
		}
	}
	n.Amounts[amount.Pods] = amount.Whole
	for res, asked := range n.Amounts {
		if asked > 0 {
			n.Asked = append(n.Asked, res)
		}
	}
	return n
}

// MetBy reports whether one pod fits in what is left.
func (n *Needs) MetBy(left *amount.List) bool {
	for _, res := range n.Asked {
		if left[res] < n.Amounts[res] {
			return false
		}
	}
	return true
}

// Times returns how many pods fit in what is left, up to most.
func (n *Needs) Times(left *amount.List, most int64) int64 {
	for _, res := range n.Asked {
		most = min(most, left[res]/n.Amounts[res])
	}
	return most
}

// requestsOf returns a pod's requests as they are once the API server has filled in the defaults.
func requestsOf(spec *corev1.PodSpec) corev1.ResourceList {
	if len(spec.Containers) == 1 && len(spec.InitContainers)+len(spec.Overhead) == 0 && spec.Resources == nil {
		return withRequests(spec.Containers)[0].Resources.Requests // as in most pods, there is nothing to add up
	}
	pod := &corev1.Pod{Spec: corev1.PodSpec{
		Containers: withRequests(spec.Containers), InitContainers: withRequests(spec.InitContainers), Overhead: spec.Overhead,
	}}
	if spec.Resources != nil {
		// The pod's own limit is its request only where no container asks for the resource.
		ofContainers := podresources.AggregateContainerRequests(pod, podresources.PodResourcesOptions{})
		requests := corev1.ResourceList{}
		maps.Copy(requests, spec.Resources.Limits)
		maps.DeleteFunc(requests, func(name corev1.ResourceName, _ resource.Quantity) bool { _, asked := ofContainers[name]; return asked })
		maps.Copy(requests, spec.Resources.Requests)
		pod.Spec.Resources = &corev1.ResourceRequirements{Requests: requests.DeepCopy()}
	}
	return podresources.PodRequests(pod, podresources.PodResourcesOptions{})
}

// withRequests returns the containers, or copies in which a limit without a request is the request too.
func withRequests(containers []corev1.Container) []corev1.Container {
	copied := false
	for i := range containers {
		given := containers[i].Resources
		for name := range given.Limits {
			if _, asked := given.Requests[name]; asked {
				continue
			}
			if !copied {
				containers, copied = slices.Clone(containers), true
			}
			containers[i].Resources.Requests = maps.Clone(given.Limits)
			maps.Copy(containers[i].Resources.Requests, given.Requests)
			break
		}
	}
	return containers
}
