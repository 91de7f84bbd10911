package karpenter

// InterfaceType says what traffic a network interface carries.
type InterfaceType string

// The types of network interface.
const (
	// InterfaceTypeInterface is an ordinary interface, with IP addresses.
	InterfaceTypeInterface InterfaceType = "interface"
	// InterfaceTypeEFAOnly is an Elastic Fabric Adapter without IP addresses.
	InterfaceTypeEFAOnly InterfaceType = "efa-only"
)

// NetworkInterface is one interface of a node. A list of them needs an ordinary
// one at card 0, device 0, and may have one efa-only on each card.
type NetworkInterface struct {
	// NetworkCardIndex is the card, from 0. Required.
	NetworkCardIndex *int32 `json:"networkCardIndex,omitempty" rules:"required,min=0"`
	// DeviceIndex is the place on the card, from 0. Required.
	DeviceIndex *int32 `json:"deviceIndex,omitempty" rules:"required,min=0"`
	// InterfaceType is required.
	InterfaceType InterfaceType `json:"interfaceType,omitempty" rules:"required,oneof=interface efa-only"`
}

// ConnectionTracking says how long a node's interfaces remember an idle
// connection. At least one timeout is required; EC2 chooses the others.
type ConnectionTracking struct {
	// TCPEstablishedTimeout is in seconds, from 60 to 432000.
	TCPEstablishedTimeout *int32 `json:"tcpEstablishedTimeout,omitempty" rules:"min=60,max=432000"`
	// UDPStreamTimeout is in seconds, from 60 to 180, for flows with several exchanges.
	UDPStreamTimeout *int32 `json:"udpStreamTimeout,omitempty" rules:"min=60,max=180"`
	// UDPTimeout is in seconds, from 30 to 60, for other UDP flows.
	UDPTimeout *int32 `json:"udpTimeout,omitempty" rules:"min=30,max=60"`
}
