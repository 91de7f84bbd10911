package palette

import (
	"strconv"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/rules"
)

// Validate returns all that Palette would refuse, or could never carry out.
func (p *OpenStackMachinePool) Validate() field.ErrorList { return p.ValidateAt(nil) }

// ValidateAt is Validate for a pool inside an object of yours. The errors stand below path.
func (p *OpenStackMachinePool) ValidateAt(path *field.Path) field.ErrorList {
	return append(rules.Tags(p, path), rules.OrEmpty(p).validateAcross(path)...)
}

// ValidateUpdate returns the faults that old does not have too, and a change of
// the name or of IsControlPlane, either of which makes another pool. With a nil
// old it is Validate.
func (p *OpenStackMachinePool) ValidateUpdate(old *OpenStackMachinePool) field.ErrorList {
	if old == nil {
		return p.Validate()
	}
	p = rules.OrEmpty(p)
	errs := rules.Ratchet(p.Validate(), p, old, old.Validate)
	if p.Name != old.Name && p.Name != "" && old.Name != "" { // the schema lets a name be left out
		errs = append(errs, rules.Immutable(field.NewPath("name"), p.Name, old.Name))
	}
	if now, was := valueOf(p.IsControlPlane), valueOf(old.IsControlPlane); now != was {
		errs = append(errs, rules.Immutable(field.NewPath("isControlPlane"), strconv.FormatBool(now), strconv.FormatBool(was)))
	}
	return errs
}
