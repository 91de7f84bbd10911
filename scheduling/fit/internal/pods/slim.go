// Package pods reads what a pod asks of a node and of its neighbours.
package pods

import (
	"encoding/binary"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// Slim returns only what bears on the place of a pod, less its volumes and its node's name.
// It shares memory with the spec.
func Slim(spec *corev1.PodSpec) *corev1.PodSpec {
	return &corev1.PodSpec{
		Containers: slimContainers(spec.Containers, spec.HostNetwork), InitContainers: slimContainers(spec.InitContainers, spec.HostNetwork),
		Resources: spec.Resources, Overhead: spec.Overhead, HostNetwork: spec.HostNetwork,
		NodeSelector: spec.NodeSelector, Affinity: spec.Affinity, Tolerations: spec.Tolerations, TopologySpreadConstraints: spec.TopologySpreadConstraints,
		ResourceClaims: spec.ResourceClaims, SchedulingGates: spec.SchedulingGates, SchedulingGroup: spec.SchedulingGroup,
		RuntimeClassName: spec.RuntimeClassName, SchedulerName: spec.SchedulerName, OS: spec.OS,
	}
}

func slimContainers(containers []corev1.Container, hostNetwork bool) []corev1.Container {
	if len(containers) == 0 {
		return nil
	}
	slim := make([]corev1.Container, len(containers))
	for i := range containers {
		c := &containers[i]
		slim[i].Resources, slim[i].RestartPolicy = c.Resources, c.RestartPolicy
		for _, port := range c.Ports {
			if hostNetwork || port.HostPort != 0 {
				slim[i].Ports = append(slim[i].Ports, port)
			}
		}
	}
	return slim
}

// Key returns a text that is equal for equal specs.
func Key(spec *corev1.PodSpec) string {
	data, _ := spec.Marshal() // it sorts maps, and has no way to fail
	return string(data)
}

// AppendLabelsKey appends a text that is equal only for equal labels.
func AppendLabelsKey(text []byte, labels map[string]string) []byte {
	for _, key := range slices.Sorted(maps.Keys(labels)) {
		text = append(binary.AppendUvarint(text, uint64(len(key))), key...)
		text = append(binary.AppendUvarint(text, uint64(len(labels[key]))), labels[key]...)
	}
	return text
}

// ClaimNames returns the PersistentVolumeClaims that the pod of this name needs.
func ClaimNames(pod string, spec *corev1.PodSpec) (names []string) {
	for i := range spec.Volumes {
		if v := &spec.Volumes[i]; v.PersistentVolumeClaim != nil {
			names = append(names, v.PersistentVolumeClaim.ClaimName)
		} else if v.Ephemeral != nil {
			names = append(names, pod+"-"+v.Name)
		}
	}
	return names
}
