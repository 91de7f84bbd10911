package palette

import (
	"fmt"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/rest"
	"github.com/nodespec/nodespec/internal/rules"
)

// AKSMachinePool is a node pool of AKS. The API has it as an AzureMachinePoolConfig too.
type AKSMachinePool struct {
	MachinePool   `json:",inline"`
	AzureMachines `json:",inline" impact:"roll"`

	// OSSKU is Ubuntu or AzureLinux for Linux, and Windows2022 for Windows. By
	// default AKS picks one. It is immutable, and cannot be added later.
	OSSKU string `json:"osSku,omitempty" rules:"oneof=Ubuntu AzureLinux Windows2022" nodespec:"reads=osType osDisk.osType" impact:"recreate"`
}

var aks = cloud[AKSMachinePool, *AKSMachinePool]{
	managed:  true,
	body:     bodyOf[AKSMachinePool](append(rest.Rows{{Input: "osSku", REST: "managedPoolConfig.osSku"}}, azureRows...)...),
	outline:  (*AKSMachinePool).addTo,
	defaults: (*AKSMachinePool).defaultOS,
	complete: (*AKSMachinePool).completeOS,
	validate: (*AKSMachinePool).validate,
	update:   (*AKSMachinePool).validateChange,
	lint:     func(p *AKSMachinePool, w *warnings, path *field.Path) { p.lintAzure(&p.MachinePool, w, path) },
}

func (p *AKSMachinePool) validate(path *field.Path) field.ErrorList {
	var errs field.ErrorList
	onDisk := valueOf(p.OSDisk).OSType == OSTypeWindows
	if valueOf(p.IsSystemNodePool) && (onDisk || p.OSType == OSTypeWindows) {
		at := path.Child("osType")
		if onDisk {
			at = path.Child("osDisk", "osType")
		}
		errs = append(errs, field.Invalid(at, OSTypeWindows, "a system pool must be Linux; put Windows nodes in another pool").WithOrigin("system-pool-os"))
	}
	if p.OSSKU != "" && (p.OSSKU == "Windows2022") != (p.os() == OSTypeWindows) {
		errs = append(errs, field.Invalid(path.Child("osSku"), p.OSSKU, "Linux goes with Ubuntu or AzureLinux, and Windows with Windows2022").WithOrigin("os-sku"))
	}
	const mostNodes = 1000
	if most := valueOf(p.MaxSize); most > mostNodes {
		errs = append(errs, field.Invalid(path.Child("maxSize"), most, fmt.Sprintf("must be at most %d on AKS", mostNodes)).WithOrigin("max"))
	}
	return errs
}

func (p *AKSMachinePool) validateChange(old *AKSMachinePool) field.ErrorList {
	if p.OSSKU != old.OSSKU {
		return field.ErrorList{rules.Immutable(field.NewPath("osSku"), p.OSSKU, old.OSSKU)}
	}
	return nil
}
