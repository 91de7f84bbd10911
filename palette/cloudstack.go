package palette

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/rest"
	"github.com/nodespec/nodespec/internal/rules"
)

// CloudStackMachinePool is a pool of machines on Apache CloudStack: the API's CloudStackMachinePoolConfig.
type CloudStackMachinePool struct {
	MachinePool `json:",inline"`

	// Offering is the compute offering, which is the hardware of a node. Required.
	Offering *CloudStackResource `json:"offering,omitempty" rules:"required" nodespec:"tighten=keep" impact:"roll"`
	// InstanceConfig describes that offering. The server writes it, and a request hands it back.
	InstanceConfig *InstanceConfig `json:"instanceConfig,omitempty" nodespec:"server" hint:"set offering"`
	// Template is what a node boots. By default it comes from the cluster's profile.
	Template *CloudStackResource `json:"template,omitempty" impact:"roll"`
	// Networks are where the nodes are attached. By default it is the cluster's.
	Networks []CloudStackResource `json:"networks,omitzero" impact:"roll"`
}

// CloudStackResource points to a CloudStack resource by ID, by name or by both.
type CloudStackResource struct {
	// ID is a UUID.
	ID string `json:"id,omitempty" nodespec:"describes=name"`
	// Name serves if there is no ID.
	Name string `json:"name,omitempty"`
}

var cloudStack = cloud[CloudStackMachinePool, *CloudStackMachinePool]{
	body:     bodyOf[CloudStackMachinePool](rest.Row{Input: "instanceConfig", REST: "cloudConfig.instanceConfig"}),
	outline:  (*CloudStackMachinePool).addTo,
	validate: (*CloudStackMachinePool).validate,
}

func (p *CloudStackMachinePool) validate(path *field.Path) field.ErrorList {
	errs := append(p.Offering.validate(path.Child("offering")), p.Template.validate(path.Child("template"))...)
	for i := 0; i < len(p.Networks) && !rules.Full(errs); i++ {
		errs = append(errs, p.Networks[i].validate(path.Child("networks").Index(i))...)
	}
	return errs
}

func (r *CloudStackResource) validate(path *field.Path) field.ErrorList {
	if r != nil && r.ID == "" && r.Name == "" {
		return field.ErrorList{field.Required(path, "give an id or a name").WithOrigin("names-something")}
	}
	return nil
}
