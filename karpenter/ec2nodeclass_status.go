package karpenter

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nodespec/nodespec"
)

// EC2NodeClassStatus is what Karpenter reports of a class: what its terms select.
type EC2NodeClassStatus struct {
	// AMIs are the selected images.
	AMIs []AMI `json:"amis,omitzero" rules:"-"`
	// Subnets are the selected subnets.
	Subnets []Subnet `json:"subnets,omitzero"`
	// SecurityGroups are the selected groups.
	SecurityGroups []SecurityGroup `json:"securityGroups,omitzero"`
	// CapacityReservations are the selected reservations.
	CapacityReservations []CapacityReservation `json:"capacityReservations,omitzero"`
	// InstanceProfile is the name of the profile that nodes get.
	InstanceProfile string `json:"instanceProfile,omitempty"`
	// Conditions tell whether the class is ready.
	Conditions []metav1.Condition `json:"conditions,omitzero"`
}

// AMI is an image that a class selects.
type AMI struct {
	// ID is the image's ID.
	ID string `json:"id,omitempty"`
	// Name is the image's name.
	Name string `json:"name,omitempty"`
	// Deprecated tells that its owner has deprecated it.
	Deprecated *bool `json:"deprecated,omitempty"`
	// Requirements tell which instance types can run it.
	Requirements []nodespec.Requirement `json:"requirements,omitzero"`
}

// Subnet is a subnet that a class selects.
type Subnet struct {
	// ID is the subnet's ID.
	ID string `json:"id,omitempty"`
	// Zone is the name of its zone, as in us-east-1a.
	Zone string `json:"zone,omitempty"`
	// ZoneID is the ID of its zone, as in use1-az1.
	ZoneID string `json:"zoneID,omitempty"`
}

// SecurityGroup is a security group that a class selects.
type SecurityGroup struct {
	// ID is the group's ID.
	ID string `json:"id,omitempty"`
	// Name is the group's name.
	Name string `json:"name,omitempty"`
}

// CapacityReservation is a reservation that a class selects.
type CapacityReservation struct {
	// ID is the reservation's ID.
	ID string `json:"id,omitempty"`
	// OwnerID is the account that owns it.
	OwnerID string `json:"ownerID,omitempty"`
	// AvailabilityZone is the name of its zone.
	AvailabilityZone string `json:"availabilityZone,omitempty"`
	// InstanceType is what it reserves.
	InstanceType string `json:"instanceType,omitempty"`
	// InstanceMatchCriteria is open or targeted.
	InstanceMatchCriteria InstanceMatchCriteria `json:"instanceMatchCriteria,omitempty"`
	// ReservationType is "capacity-block", or by default "default".
	ReservationType string `json:"reservationType,omitempty"`
	// State is "expiring", or by default "active".
	State string `json:"state,omitempty"`
	// Interruptible tells that its owner can take it back.
	Interruptible *bool `json:"interruptible,omitempty"`
	// EndTime is when it ends, if it does.
	EndTime *metav1.Time `json:"endTime,omitempty"`
}
