package palette

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/code"
)

// AWSMachinePool is a pool of EC2 machines that Palette runs itself: the API's AwsMachinePoolConfig.
type AWSMachinePool struct {
	MachinePool `json:",inline"`
	EC2Machines `json:",inline" nodespec:"needs=instanceType" impact:"roll"`

	// AdditionalSecurityGroups go on the nodes, beside the cluster's.
	AdditionalSecurityGroups []AWSResourceReference `json:"additionalSecurityGroups,omitzero" nodespec:"unordered" impact:"roll"`
	// HostResourceGroupARN names the dedicated hosts, for the capacity type host-resource-group.
	HostResourceGroupARN string `json:"hostResourceGroupArn,omitempty" nodespec:"reads=capacityType" impact:"roll"`
	// LicenseConfigurationARNs are at most 10. HostResourceGroupARN needs one.
	LicenseConfigurationARNs []string `json:"licenseConfigurationArns,omitzero" rules:"max=10" nodespec:"unordered,reads=needs-license:hostResourceGroupArn" impact:"roll"`
}

var aws = cloud[AWSMachinePool, *AWSMachinePool]{
	body:     bodyOf[AWSMachinePool](subnetsRow),
	outline:  (*AWSMachinePool).addTo,
	validate: (*AWSMachinePool).validate,
	lint:     (*AWSMachinePool).lint,
	within:   func(p, bound *AWSMachinePool) field.ErrorList { return p.withinEC2(&bound.EC2Machines) },
}

func (p *AWSMachinePool) validate(path *field.Path) field.ErrorList {
	errs := append(p.validateEC2(path), validateReferences(p.AdditionalSecurityGroups, path.Child("additionalSecurityGroups"))...)
	if p.HostResourceGroupARN != "" && len(p.LicenseConfigurationARNs) == 0 {
		errs = append(errs, field.Required(path.Child("licenseConfigurationArns"), "a host resource group needs at least one").WithOrigin("needs-license"))
	}
	return errs
}

func (p *AWSMachinePool) lint(w *warnings, path *field.Path) {
	p.lintEC2(w, path)
	switch at, onHosts := path.Child("hostResourceGroupArn"), p.CapacityType == CapacityTypeHostResourceGroup; {
	case onHosts && p.HostResourceGroupARN == "":
		w.Add(at, code.MissingInput, "the capacity type is host-resource-group, and nothing names the group")
	case !onHosts && p.HostResourceGroupARN != "":
		w.Add(at, code.NoEffect, "a group counts only for the capacity type host-resource-group")
	}
}
