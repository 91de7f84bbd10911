package pods

import (
	"cmp"
	"net/netip"
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// HostPort is a port of the node. The zero address stands for all of the node's.
type HostPort struct {
	address  netip.Addr
	port     int32
	protocol corev1.Protocol
}

// HostPortsOf returns the ports that a pod takes of its node.
func HostPortsOf(spec *corev1.PodSpec) []HostPort {
	var ports []HostPort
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
			ports = append(ports, HostPort{address, p.HostPort, cmp.Or(p.Protocol, corev1.ProtocolTCP)})
		}
	}
	return ports
}

func hasSidecarPorts(spec *corev1.PodSpec) bool {
	return slices.ContainsFunc(spec.InitContainers, func(c corev1.Container) bool {
		return c.RestartPolicy != nil && slices.ContainsFunc(c.Ports, func(p corev1.ContainerPort) bool { return p.HostPort != 0 || spec.HostNetwork })
	})
}

// SharedPort returns a port that two pods both need, and whether there is one.
func SharedPort(ours, theirs []HostPort) (int32, bool) {
	for _, a := range ours {
		for _, b := range theirs {
			if a.port == b.port && a.protocol == b.protocol && (a.address == b.address || !a.address.IsValid() || !b.address.IsValid()) {
				return a.port, true
			}
		}
	}
	return 0, false
}
