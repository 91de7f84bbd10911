package palette

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/rest"
)

// Network is where a node on vSphere or MAAS is attached.
type Network struct {
	// NetworkName is required.
	NetworkName string `json:"networkName,omitempty" rules:"required"`
	// StaticIP takes the nodes' addresses from ParentPoolRef. By default they come from DHCP.
	StaticIP *bool `json:"staticIp,omitempty" nodespec:"unset=zero"`
	// ParentPoolRef is one of Palette's pools of addresses. StaticIP needs its UID.
	ParentPoolRef *IPPoolReference `json:"parentPoolRef,omitempty" nodespec:"reads=staticIp"`
	// IPPool describes that pool. The server writes it.
	IPPool *IPPool `json:"ipPool,omitempty" nodespec:"server" hint:"set parentPoolRef.uid"`
}

// IPPoolReference points to a pool of addresses.
type IPPoolReference struct {
	// UID is Palette's for the pool.
	UID string `json:"uid,omitempty"`
	// Kind is written by the server.
	Kind string `json:"kind,omitempty" nodespec:"server" hint:"set uid"`
	// Name is written by the server.
	Name string `json:"name,omitempty" nodespec:"server" hint:"set uid"`
}

// IPPool is the server's account of a pool of addresses.
type IPPool struct {
	// UID is Palette's for the pool.
	UID string `json:"uid,omitempty"`
	// Gateway is an IP address.
	Gateway string `json:"gateway,omitempty"`
	// Prefix is the length of the network's mask, in bits.
	Prefix *int32 `json:"prefix,omitempty" nodespec:"unset=zero"`
	// Nameserver is for all the ranges that have none.
	Nameserver *Nameserver `json:"nameserver,omitempty"`
	// Pools are the ranges of addresses.
	Pools []IPRange `json:"pools,omitzero"`
}

// IPRange is some addresses of an [IPPool]: those from Start to End, or those of Subnet.
type IPRange struct {
	// Start is the first address.
	Start string `json:"start,omitempty"`
	// End is the last address.
	End string `json:"end,omitempty"`
	// Subnet is a CIDR block.
	Subnet string `json:"subnet,omitempty"`
	// Prefix is the length of the network's mask, in bits.
	Prefix *int32 `json:"prefix,omitempty" nodespec:"unset=zero"`
	// Gateway is an IP address.
	Gateway string `json:"gateway,omitempty"`
	// Nameserver is for this range alone.
	Nameserver *Nameserver `json:"nameserver,omitempty"`
}

// Nameserver is a node's DNS settings.
type Nameserver struct {
	// Addresses are those of the servers.
	Addresses []string `json:"addresses,omitzero"`
	// Search lists the domains to try for a short name.
	Search []string `json:"search,omitzero"`
}

// networkRows place a Network. A request names the pool of addresses by its UID alone.
var networkRows = rest.Rows{
	{Input: "parentPoolRef", REST: rest.Here, Rows: rest.Rows{{Input: "uid", REST: "parentPoolUid"}, nowhere("kind"), nowhere("name")}},
	nowhere("ipPool"),
}

func (n *Network) validate(path *field.Path) field.ErrorList {
	if n != nil && valueOf(n.StaticIP) && valueOf(n.ParentPoolRef).UID == "" {
		return field.ErrorList{field.Required(path.Child("parentPoolRef", "uid"), "a static IP needs a pool of addresses").WithOrigin("needs-ip-pool")}
	}
	return nil
}
