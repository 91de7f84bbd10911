package palette

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/rules"
)

// ValidateAt checks the part that all clouds share. The errors stand below path.
func (p *MachinePool) ValidateAt(path *field.Path) field.ErrorList {
	p = rules.OrEmpty(p)
	return slices.Concat(rules.Tags(p, path), p.validateControlPlaneSize(path), p.validateAcross(path))
}

func (p *MachinePool) validateAcross(path *field.Path) field.ErrorList {
	return slices.Concat(
		p.validateBounds(path),
		p.validateInterval(path),
		rules.Annotations(p.AdditionalAnnotations, path.Child("additionalAnnotations")),
		nodespec.ValidateTaints(p.Taints, path.Child("taints")),
		p.UpdateStrategy.validateAcross(path.Child("updateStrategy")),
	)
}

func (p *MachinePool) validateBounds(path *field.Path) field.ErrorList {
	if low, high := valueOf(p.MinSize), valueOf(p.MaxSize); high > 0 && low > high {
		return field.ErrorList{field.Invalid(path.Child("minSize"), low, fmt.Sprintf("must be at most maxSize, which is %d", high)).WithOrigin("not-above")}
	}
	return nil
}

func (p *MachinePool) validateControlPlaneSize(path *field.Path) field.ErrorList {
	if size := valueOf(p.Size); valueOf(p.IsControlPlane) && size > 0 && size%2 == 0 {
		return field.ErrorList{field.Invalid(path.Child("size"), size, "a control plane must have 1, 3 or 5 nodes, since etcd needs a majority").WithOrigin("control-plane-size")}
	}
	return nil
}

func (p *MachinePool) validateInterval(path *field.Path) field.ErrorList {
	if interval := valueOf(p.NodeRepaveInterval); valueOf(p.IsControlPlane) && interval > 0 {
		return field.ErrorList{field.Invalid(path.Child("nodeRepaveInterval"), interval, "must be 0 for a control plane; only worker pools take an interval").WithOrigin("control-plane-interval")}
	}
	return nil
}

func (s *UpdateStrategy) validateAcross(path *field.Path) field.ErrorList {
	if s == nil || s.Type != UpdateStrategyTypeOverrideScaling {
		return nil // no other type reads the amounts
	}
	var errs field.ErrorList
	isZero := func(name, text string) bool {
		const form = `a number of nodes or a percentage, as in "1" or "20%"`
		amount, err := strconv.ParseUint(strings.TrimSuffix(text, "%"), 10, 31)
		switch {
		case text == "":
			errs = append(errs, field.Required(path.Child(name), "OverrideScaling needs "+form).WithOrigin("scaling-amount"))
		case err != nil:
			errs = append(errs, field.Invalid(path.Child(name), text, "must be "+form).WithOrigin("scaling-amount"))
		}
		return err == nil && amount == 0
	}
	noSurge, noneUnavailable := isZero("maxSurge", s.MaxSurge), isZero("maxUnavailable", s.MaxUnavailable)
	if noSurge && noneUnavailable {
		errs = append(errs, field.Invalid(path.Child("maxUnavailable"), s.MaxUnavailable, "may not be 0 when maxSurge is 0, or no node could ever be replaced").WithOrigin("no-progress"))
	}
	return errs
}
