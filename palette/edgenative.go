package palette

import (
	"cmp"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/rest"
)

// EdgeNativeMachinePool is a pool of registered edge hosts: the API's
// EdgeNativeMachinePoolConfig. Its Size is by default the number of its hosts.
type EdgeNativeMachinePool struct {
	MachinePool `json:",inline" nodespec:"reads=control-plane-size:hosts contradiction:hosts against-reference:hosts"`

	// Hosts are the pool's nodes. One is required. They merge by HostUID.
	Hosts []EdgeNativeHost `json:"hosts,omitzero" rules:"required,min=1,unique" nodespec:"key=hostUid,reads=hosts size isControlPlane cannot-grow:skipK8sUpgrade" impact:"roll"`
	// OSType is free text. A request has no place for it.
	OSType string `json:"osType,omitempty" impact:"roll"`
}

// EdgeNativeHost is one machine that is registered with Palette.
type EdgeNativeHost struct {
	// HostUID is the ID under which it is registered. Required.
	HostUID string `json:"hostUid,omitempty" rules:"required"`
	// HostName is the node's name. By default it is the machine's own.
	HostName string `json:"hostName,omitempty"`
	// NIC is the interface that the node uses, with its static settings if it has any.
	NIC *EdgeNativeNIC `json:"nic,omitempty"`
	// NICName is the older place of NIC.NICName.
	NICName string `json:"nicName,omitempty"`
	// StaticIP is the older place of NIC.IP.
	StaticIP string `json:"staticIP,omitempty"`
	// TwoNodeCandidatePriority is primary or secondary, in a control plane of two hosts. Each needs the other.
	TwoNodeCandidatePriority string `json:"twoNodeCandidatePriority,omitempty" rules:"oneof=primary secondary"`
	// HostAddress is where Palette reaches the host. The server writes it.
	HostAddress string `json:"hostAddress,omitempty" nodespec:"server" hint:"set nic.ip"`
	// CACert is the certificate of the host's authority. The server writes it.
	CACert string `json:"caCert,omitempty" nodespec:"server"`
	// IsCandidateCaption is written by the server. Its JSON name starts with a capital.
	IsCandidateCaption *bool `json:"IsCandidateCaption,omitempty" nodespec:"server,unset=zero"`
}

// EdgeNativeNIC is a network interface of an edge host.
type EdgeNativeNIC struct {
	// NICName is such as eth0.
	NICName string `json:"nicName,omitempty"`
	// IP is a static address. By default it comes from DHCP.
	IP string `json:"ip,omitempty"`
	// Subnet is the network's mask.
	Subnet string `json:"subnet,omitempty"`
	// Gateway is an IP address.
	Gateway string `json:"gateway,omitempty"`
	// DNS lists the addresses of name servers.
	DNS []string `json:"dns,omitzero" nodespec:"unordered"`
	// MACAddr is the hardware address.
	MACAddr string `json:"macAddr,omitempty"`
	// IsDefault marks the interface of the default route. It is false by default.
	IsDefault *bool `json:"isDefault,omitempty" nodespec:"unset=zero"`
}

var edgeNative = cloud[EdgeNativeMachinePool, *EdgeNativeMachinePool]{
	body: bodyOf[EdgeNativeMachinePool](
		rest.Row{Input: "hosts", REST: "cloudConfig.edgeHosts", Rows: rest.Rows{nowhere("hostAddress"), nowhere("caCert"), nowhere("IsCandidateCaption")}},
		nowhere("osType"),
	),
	outline:          (*EdgeNativeMachinePool).addTo,
	complete:         func(p *EdgeNativeMachinePool) { p.Size = new(p.nodes()) },
	validate:         (*EdgeNativeMachinePool).validateRoles,
	controlPlaneSize: (*EdgeNativeMachinePool).validateQuorum,
	update:           (*EdgeNativeMachinePool).validateGrowth,
	lint:             (*EdgeNativeMachinePool).lint,
	impacts:          (*EdgeNativeMachinePool).mendImpacts,
	within:           func(p, bound *EdgeNativeMachinePool) field.ErrorList { return p.span().within(bound.span()) },
}

func (p *EdgeNativeMachinePool) nodes() int32 { return cmp.Or(valueOf(p.Size), int32(len(p.Hosts))) }

// span counts the hosts too, since each is a node whatever the size says.
func (p *EdgeNativeMachinePool) span() span {
	s := p.spanFrom(p.nodes())
	if hosts := int32(len(p.Hosts)); hosts > 0 {
		return span{min(s.fewest, hosts), max(s.most, hosts)}
	}
	return s
}
