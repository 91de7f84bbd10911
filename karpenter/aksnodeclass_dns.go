package karpenter

import "github.com/nodespec/nodespec"

// LocalDNS is the DNS cache on each AKS node. All its fields are required.
type LocalDNS struct {
	// Mode is "Required", "Disabled", or "Preferred" to run it where the cluster can.
	Mode string `json:"mode,omitempty" rules:"required,oneof=Preferred Required Disabled"`
	// VNetDNSOverrides serve the node, and pods with dnsPolicy Default. They are at most 100, with
	// the zones "." and "cluster.local". Only the cluster's own zones may go to its CoreDNS.
	VNetDNSOverrides []LocalDNSOverride `json:"vnetDNSOverrides,omitzero" rules:"required,max=100,unique" nodespec:"key=zone"`
	// KubeDNSOverrides serve pods with dnsPolicy ClusterFirst. They are at most 100, with the same two zones.
	KubeDNSOverrides []LocalDNSOverride `json:"kubeDNSOverrides,omitzero" rules:"required,max=100,unique" nodespec:"key=zone"`
}

// DNSDestination is the server that answers what a node's cache cannot.
type DNSDestination string

// The values of DNSDestination.
const (
	// DNSDestinationClusterCoreDNS is the cluster's CoreDNS.
	DNSDestinationClusterCoreDNS DNSDestination = "ClusterCoreDNS"
	// DNSDestinationVNetDNS is the virtual network's server, which knows no zone that ends in cluster.local.
	DNSDestinationVNetDNS DNSDestination = "VnetDNS"
)

// LocalDNSOverride says how the cache treats one zone. All its fields are required.
type LocalDNSOverride struct {
	// Zone is a DNS name, or "." for all that no other override names.
	Zone string `json:"zone,omitempty" rules:"required,max=254"`
	// QueryLogging is "Log" for every query, or "Error".
	QueryLogging string `json:"queryLogging,omitempty" rules:"required,oneof=Error Log"`
	// Protocol is "PreferUDP" or "ForceTCP", towards the destination.
	Protocol string `json:"protocol,omitempty" rules:"required,oneof=PreferUDP ForceTCP"`
	// ForwardDestination gets the queries that the cache cannot answer.
	ForwardDestination DNSDestination `json:"forwardDestination,omitempty" rules:"required,oneof=ClusterCoreDNS VnetDNS" nodespec:"reads=zone"`
	// ForwardPolicy picks among its servers: "Sequential", "RoundRobin" or "Random".
	ForwardPolicy string `json:"forwardPolicy,omitempty" rules:"required,oneof=Sequential RoundRobin Random"`
	// MaxConcurrent is the most queries under way at once, from 0.
	MaxConcurrent *int32 `json:"maxConcurrent,omitempty" rules:"required,min=0"`
	// CacheDuration is the longest that an answer is fresh, in whole h, m and s.
	CacheDuration nodespec.Duration `json:"cacheDuration,omitempty" rules:"required,duration=hms"`
	// ServeStale says when an older answer is given: "Immediate", "Disable", or
	// "Verify" to try the destination first, which does not go with ForceTCP.
	ServeStale string `json:"serveStale,omitempty" rules:"required,oneof=Verify Immediate Disable" nodespec:"reads=protocol"`
	// ServeStaleDuration is for how long, in whole h, m and s.
	ServeStaleDuration nodespec.Duration `json:"serveStaleDuration,omitempty" rules:"required,duration=hms"`
}
