package fit

import (
	"cmp"
	"maps"
	"net/netip"
	"slices"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	podresources "k8s.io/component-helpers/resource"
)

// podENI is a resource whose amount comes from a table that Karpenter alone has.
const podENI corev1.ResourceName = "vpc.amazonaws.com/pod-eni"

// needs is what one pod takes of a node.
type needs struct {
	amounts amounts
	asked   []int // the resources of which it takes some
	// unknown is a resource that it asks for and that no node has, or "".
	unknown corev1.ResourceName
	// requests are as Kubernetes adds them up.
	requests corev1.ResourceList
}

func needsOf(spec *corev1.PodSpec) needs {
	n := needs{requests: requestsOf(spec), asked: make([]int, 0, 4)}
	for name, request := range n.requests {
		if res := resourceOf(name); res >= 0 && res != resNodes {
			n.amounts[res] = amountOf(request)
		} else if !request.IsZero() && name != podENI && (n.unknown == "" || name < n.unknown) {
			n.unknown = name
		}
	}
	n.amounts[resPods] = whole
	for res, amount := range n.amounts {
		if amount > 0 {
			n.asked = append(n.asked, res)
		}
	}
	return n
}

// metBy reports whether one pod fits in what is left.
func (n *needs) metBy(left *amounts) bool {
	for _, res := range n.asked {
		if left[res] < n.amounts[res] {
			return false
		}
	}
	return true
}

// times returns how many pods fit in what is left, up to most.
func (n *needs) times(left *amounts, most int64) int64 {
	for _, res := range n.asked {
		most = min(most, left[res]/n.amounts[res])
	}
	return most
}

// requestsOf returns a pod's requests as they are once the API server has filled in the defaults.
func requestsOf(spec *corev1.PodSpec) corev1.ResourceList {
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

// hostPort is a port of the node. The zero address stands for all of the node's.
type hostPort struct {
	address  netip.Addr
	port     int32
	protocol corev1.Protocol
}

func hostPortsOf(spec *corev1.PodSpec) []hostPort {
	var ports []hostPort
	for i := range spec.Containers {
		for _, p := range spec.Containers[i].Ports {
			if spec.HostNetwork && p.HostPort == 0 {
				p.HostPort = p.ContainerPort
			}
			if p.HostPort == 0 {
				continue
			}
			address, _ := netip.ParseAddr(p.HostIP)
			if address.IsUnspecified() {
				address = netip.Addr{}
			}
			ports = append(ports, hostPort{address, p.HostPort, cmp.Or(p.Protocol, corev1.ProtocolTCP)})
		}
	}
	return ports
}

func hasSidecarPorts(spec *corev1.PodSpec) bool {
	return slices.ContainsFunc(spec.InitContainers, func(c corev1.Container) bool {
		return c.RestartPolicy != nil && slices.ContainsFunc(c.Ports, func(p corev1.ContainerPort) bool { return p.HostPort != 0 || spec.HostNetwork })
	})
}

// sharedPort returns a port that two pods both need, and whether there is one.
func sharedPort(ours, theirs []hostPort) (int32, bool) {
	for _, a := range ours {
		for _, b := range theirs {
			if a.port == b.port && a.protocol == b.protocol && (a.address == b.address || !a.address.IsValid() || !b.address.IsValid()) {
				return a.port, true
			}
		}
	}
	return 0, false
}

// untolerated returns the first taint that keeps a pod off, or nil.
func untolerated(taints []corev1.Taint, tolerations []corev1.Toleration, ignoreSoft bool) *corev1.Taint {
	for i := range taints {
		tolerates := func(t corev1.Toleration) bool { return t.ToleratesTaint(logr.Discard(), &taints[i], true) }
		if passed := ignoreSoft && isSoft(taints[i]); !passed && !slices.ContainsFunc(tolerations, tolerates) {
			return &taints[i]
		}
	}
	return nil
}

// requiredTerms returns the terms of which a node must meet one. There is at least one, perhaps empty.
func requiredTerms(spec *corev1.PodSpec) []corev1.NodeSelectorTerm {
	if required := nodeAffinityOf(spec).RequiredDuringSchedulingIgnoredDuringExecution; required != nil && len(required.NodeSelectorTerms) > 0 {
		return required.NodeSelectorTerms
	}
	return make([]corev1.NodeSelectorTerm, 1)
}

func nodeAffinityOf(spec *corev1.PodSpec) corev1.NodeAffinity {
	if spec.Affinity == nil || spec.Affinity.NodeAffinity == nil {
		return corev1.NodeAffinity{}
	}
	return *spec.Affinity.NodeAffinity
}
