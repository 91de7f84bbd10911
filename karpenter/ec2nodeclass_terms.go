package karpenter

// AMISelectorTerm selects the images that meet all that it says. A list of
// terms selects what any of them does.
type AMISelectorTerm struct {
	// Alias selects EKS's own images by family and version, as in
	// al2023@v20240807 or bottlerocket@latest. It must be all that the list says.
	Alias string `json:"alias,omitempty" pattern:"^(al2|al2023|bottlerocket|windows20(19|22|25))@.+$" rules:"max=30" nodespec:"noempty"`
	// ID is one image, as in ami-0123abcd. It goes with no other field.
	ID string `json:"id,omitempty" pattern:"ami-[0-9a-z]" nodespec:"noempty"`
	// Name is the image's name, in which * stands for any text.
	Name *string `json:"name,omitempty"`
	// Owner is an account's number, or self, amazon or aws-marketplace. Beside
	// Name, the default is self and amazon.
	Owner *string `json:"owner,omitempty"`
	// SSMParameter names a parameter that holds an image's ID.
	SSMParameter *string `json:"ssmParameter,omitempty"`
	// Tags are at most 20. The value * stands for any.
	Tags map[string]string `json:"tags,omitzero" rules:"max=20" nodespec:"presence"`
}

// SubnetSelectorTerm selects subnets by ID or by tags.
type SubnetSelectorTerm struct {
	// ID is one subnet, as in subnet-0123abcd.
	ID string `json:"id,omitempty" pattern:"subnet-[0-9a-z]" nodespec:"noempty"`
	// Tags are at most 20, and must all match. The value * stands for any.
	Tags map[string]string `json:"tags,omitzero" rules:"max=20" nodespec:"presence"`
}

// SecurityGroupSelectorTerm selects security groups by ID, by name or by tags.
type SecurityGroupSelectorTerm struct {
	// ID is one group, as in sg-0123abcd.
	ID string `json:"id,omitempty" pattern:"sg-[0-9a-z]" nodespec:"noempty"`
	// Name is the group's name, not its Name tag.
	Name *string `json:"name,omitempty"`
	// Tags are at most 20, and must all match. The value * stands for any.
	Tags map[string]string `json:"tags,omitzero" rules:"max=20" nodespec:"presence"`
}

// InstanceMatchCriteria says which instances a capacity reservation takes.
type InstanceMatchCriteria string

// The values of InstanceMatchCriteria.
const (
	// InstanceMatchCriteriaOpen takes any instance that fits.
	InstanceMatchCriteriaOpen InstanceMatchCriteria = "open"
	// InstanceMatchCriteriaTargeted takes only those that name the reservation.
	InstanceMatchCriteriaTargeted InstanceMatchCriteria = "targeted"
)

// CapacityReservationSelectorTerm selects capacity reservations by ID, or by
// all of its other fields.
type CapacityReservationSelectorTerm struct {
	// ID is one reservation, as in cr-0123abcd.
	ID string `json:"id,omitempty" pattern:"^cr-[0-9a-z]+$" nodespec:"noempty"`
	// OwnerID is the 12 digits of the owner's account. By default any will do.
	OwnerID string `json:"ownerID,omitempty" pattern:"^[0-9]{12}$" nodespec:"noempty"`
	// InstanceMatchCriteria is open or targeted. By default either will do.
	InstanceMatchCriteria InstanceMatchCriteria `json:"instanceMatchCriteria,omitempty" rules:"oneof=open targeted" nodespec:"noempty"`
	// Tags are at most 20. The value * stands for any.
	Tags map[string]string `json:"tags,omitzero" rules:"max=20" nodespec:"presence"`
}

// PlacementGroupSelector names one placement group, by exactly one of its fields.
type PlacementGroupSelector struct {
	// ID is the group's ID, as in pg-0123abcd.
	ID string `json:"id,omitempty" pattern:"^pg-[0-9a-z]+$" nodespec:"union=group"`
	// Name is the group's name.
	Name string `json:"name,omitempty" nodespec:"union=group"`
}
