package pods

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
)

// Daemon is the pod that a DaemonSet puts on each node that suits it.
type Daemon struct {
	Name        string
	Needs       Needs
	Ports       []HostPort
	Tolerations []corev1.Toleration
	Terms       []Requirements // a node must meet one
	Doubts      []string       // for each pool on which it runs

	// OffersGPUs says that it is NVIDIA's device plugin, without which a node offers none.
	OffersGPUs bool
	// AddressPerPod says that it is Amazon's network plugin, and gives out single IPv4 addresses.
	AddressPerPod bool
}

// NewDaemon reads a DaemonSet. The warnings are for every answer.
func NewDaemon(set *appsv1.DaemonSet) (*Daemon, []nodespec.Warning) {
	spec := &set.Spec.Template.Spec
	d := &Daemon{
		Name: set.Name, Needs: NeedsOf(spec), Ports: HostPortsOf(spec), Tolerations: slices.Clone(spec.Tolerations),
		OffersGPUs:    strings.Contains(set.Name, "nvidia-device-plugin") || slices.ContainsFunc(spec.Containers, runsGPUPlugin),
		AddressPerPod: set.Name == "aws-node" && !slices.ContainsFunc(spec.Containers, mayDelegatePrefixes),
	}
	if len(spec.ResourceClaims) > 0 {
		return d, []nodespec.Warning{{Code: code.NotModelled, Message: fmt.Sprintf(
			"DaemonSet %q: spec.template.spec.resourceClaims: Karpenter keeps no room for a DaemonSet with resource claims, and neither does this answer", set.Name)}}
	}
	const oneNode = "it is counted on every node, whatever the node's name"
	note := func(given bool, name, why string) {
		if given {
			d.Doubts = append(d.Doubts, fmt.Sprintf("DaemonSet %q: spec.template.spec.%s: %s", set.Name, name, why))
		}
	}
	note(spec.RuntimeClassName != nil, "runtimeClassName", runtimeClassMayAdd)
	note(spec.NodeName != "", "nodeName", oneNode)
	note(slices.ContainsFunc(RequiredTerms(spec), func(t corev1.NodeSelectorTerm) bool { return len(t.MatchFields) > 0 }), "affinity", oneNode)
	note(hasSidecarPorts(spec), "initContainers", sidecarPorts)
	note(d.Needs.Unknown != "", "containers", unknownRequest(d.Needs.Unknown))
	d.Terms = NodeTerms(spec)
	return d, nil
}

const gpuPluginImage = "nvidia/k8s-device-plugin"

func runsGPUPlugin(c corev1.Container) bool { return strings.Contains(c.Image, gpuPluginImage) }

func delegatesPrefixes(v corev1.EnvVar) bool {
	enabled, _ := strconv.ParseBool(v.Value)
	return (v.Name == "ENABLE_PREFIX_DELEGATION" || v.Name == "ENABLE_IPv6") && (enabled || v.ValueFrom != nil)
}

func mayDelegatePrefixes(c corev1.Container) bool {
	return len(c.EnvFrom) > 0 || slices.ContainsFunc(c.Env, delegatesPrefixes)
}

// SlimDaemonSet returns a copy with only what NewDaemon reads.
func SlimDaemonSet(set *appsv1.DaemonSet) *appsv1.DaemonSet {
	spec, slim := &set.Spec.Template.Spec, new(appsv1.DaemonSet)
	slim.Namespace, slim.Name = set.Namespace, set.Name
	kept := &slim.Spec.Template.Spec
	Slim(spec).DeepCopyInto(kept)
	kept.NodeName = spec.NodeName
	for i, c := range spec.Containers {
		kept.Containers[i].Image = c.Image
		if mayDelegatePrefixes(c) {
			kept.Containers[i].Env = []corev1.EnvVar{{Name: "ENABLE_PREFIX_DELEGATION", Value: "true"}}
		}
	}
	return slim
}
