package pods

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/lint"
)

// NoPodENIs says why a request or a limit for PodENI is not followed.
const NoPodENIs = "how many such interfaces a type has is not in the catalogue, so it is taken as met"

const (
	runtimeClassMayAdd = "the RuntimeClass may add overhead, a node selector and tolerations"
	sidecarPorts       = "Karpenter overlooks a sidecar's host port, and so does this answer; a node still has that port only once"
)

// NoteDoubts warns of each field of a pod that has a say in its place, and that fit does not follow.
func NoteDoubts(warnings *lint.List, spec *corev1.PodSpec, at Place) {
	note := func(given bool, name, why string) {
		if given {
			warnings.Add(at().Child(name), code.NotModelled, "%s", why)
		}
	}
	note(len(spec.ResourceClaims) > 0, "resourceClaims", "the devices are taken as met; by default Karpenter launches no node for a pod with resource claims")
	note(spec.NodeName != "", "nodeName", "the pod is tied to one node; the answer is for a pod that is not")
	note(len(spec.SchedulingGates) > 0, "schedulingGates", "the pod waits until its gates are removed; the answer is for after that")
	note(spec.RuntimeClassName != nil, "runtimeClassName", runtimeClassMayAdd)
	note(spec.OS != nil && spec.OS.Name != corev1.Linux && !requires(spec, corev1.LabelOSStable), "os",
		"no scheduler reads it, and a node of another system refuses the pod; select by "+corev1.LabelOSStable+" too")
	note(hasSidecarPorts(spec), "initContainers", sidecarPorts)
	note(spec.SchedulerName != "" && spec.SchedulerName != corev1.DefaultSchedulerName, "schedulerName", "that scheduler may place pods by other rules")
}

// NoteDoubts warns of the requests for which it is not known what a new node has.
func (n *Needs) NoteDoubts(warnings *lint.List, at Place) {
	if n.Extra[PodENI] > 0 {
		warnings.Add(at().Child("containers"), code.NotModelled, "the request for %s: %s", PodENI, NoPodENIs)
	}
	if n.Unknown != "" {
		warnings.Add(at().Child("containers"), code.NotModelled, "%s", unknownRequest(n.Unknown))
	}
}

func unknownRequest(name corev1.ResourceName) string {
	return "the request for " + string(name) + ": no instance type is known to have it, though a NodeOverlay may say that some do"
}

func requires(spec *corev1.PodSpec, key string) (found bool) {
	EachSelectedKey(spec, nil, func(selected string, required bool, _ Place) { found = found || required && selected == key })
	return found
}
