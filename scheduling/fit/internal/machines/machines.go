// Package machines says what a system makes of instance types: which it launches, with what labels,
// and what it leaves to pods. Each system has a package below this one.
package machines

import (
	"regexp"

	corev1 "k8s.io/api/core/v1"

	"github.com/nodespec/nodespec/scheduling/fit/instance"
	"github.com/nodespec/nodespec/scheduling/fit/internal/amount"
	"github.com/nodespec/nodespec/scheduling/fit/internal/index"
	"github.com/nodespec/nodespec/scheduling/fit/internal/pods"
)

// Machines is what a system makes of instance types.
type Machines interface {
	// Offers reports whether the system launches the type at all.
	Offers(*instance.Type) bool
	// Label returns what the system puts under a key, and whether a pod may ask for the key.
	// It is not asked for the zone, the region or the host's name.
	Label(key string) (Label, bool)
	// Size returns a node's capacity, which limits count, and what pods can have of it.
	Size(*instance.Type) (capacity, allocatable amount.List)
	// Addresses returns how many pods a node has addresses for, if each takes one of its own.
	Addresses(*instance.Type) int64
	// LargerDisk ends a reason with the way to more storage for pods.
	LargerDisk() string
	// Key is equal only for machines whose Offers and Size are.
	Key() string
}

// Label is what a system puts on its nodes under one key. With no field set, no node has it.
type Label struct {
	Trait  *index.Trait // it depends on the type
	Values []string     // any type may have each of these
	// AnyValue says that every node has it, with a value that is not known here.
	AnyValue bool
	// LastResort is a value that any type may have if no other is allowed.
	LastResort string
	// NotModelled says why a requirement on it earns a warning. Without AnyValue, every requirement is met.
	NotModelled string
	// Hidden says that the cloud may add it to a node after the launch, whatever the pool says.
	Hidden bool
	// Unit is that of a number, such as MiB.
	Unit string
	// Needs says, by value, what it takes for a node to have it.
	Needs map[string]string
}

// System is all that a pool's system adds to what its author wrote.
type System struct {
	Machines
	// Otherwise is set if the machines are assumed. It has what else they may be, the likeliest first.
	Otherwise []Machines
	// Sizeless says that no catalogue has the machines.
	Sizeless bool
	// Labels are on every node.
	Labels map[string]string
	// LabelDomains are those of the system's own labels, each with its slash.
	LabelDomains []string
	// Zones are the only ones in which nodes can start, sorted. If it is nil, any will do.
	Zones []string

	// PassesOver returns the place and the cause if the system launches no node for a pod, whatever its pools. It may be nil.
	PassesOver func(spec *corev1.PodSpec, at pods.Place) (pods.Place, string)
	// NotReady says why the pool launches no node for now, or is "".
	NotReady string
	// Shared are limits that other pools use up too, or nil.
	Shared *Limits
	// Mark is a label that tells the system's running nodes, if they do not name their pool. They count against Shared.
	Mark string

	// Static is the reason of a pool that is static.
	Static string
	// Keeper names what takes the difference of capacity and allocatable, such as "the kubelet".
	Keeper string
	// Withheld ends the sentence "there are such types, but …", about those that are not offered.
	Withheld string
	// LimitNames has the settings behind the pool's own limits, by resource, where these are not called limits.
	LimitNames map[int]string
}

// Limits cap the capacity of some nodes in all.
type Limits struct {
	Most    amount.List
	Limited []int          // the resources that have a cap, sorted
	Names   map[int]string // as in System
}

// Plain returns the system of a pool that has none: it reserves nothing, and has Kubernetes's standard labels.
func Plain() System {
	return System{
		Machines: Whole{},
		Static:   "has a fixed number of nodes, and launches none for a pod; remove its replicas, or use another pool",
		Withheld: "not for this pool's image and settings",
	}
}

var regionName = regexp.MustCompile(`^[a-z]+(?:-[a-z]+)+-\d+`)

// RegionOf returns the region that a zone's name starts with, as in eu-west-1a, or "" if the name does not tell.
func RegionOf(zone string) string { return regionName.FindString(zone) }
