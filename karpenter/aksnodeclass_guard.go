package karpenter

import (
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/guard"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/suggest"
)

// ValidateWithin returns each way in which the kubelet allows pods more than bound
// does: a further unsafe sysctl, or more processes. See [NodePoolSpec.ValidateWithin].
func (k *AKSKubeletConfiguration) ValidateWithin(bound *AKSKubeletConfiguration) field.ErrorList {
	k, bound = rules.OrEmpty(k), rules.OrEmpty(bound)
	var errs field.ErrorList
	if added := sets.New(k.AllowedUnsafeSysctls...).Delete(bound.AllowedUnsafeSysctls...); len(added) > 0 {
		errs = append(errs, guard.Loosens(field.NewPath("allowedUnsafeSysctls"), "allows %s", suggest.Quote(sets.List(added)[0])))
	}
	if was, now := *rules.OrEmpty(bound.PodPidsLimit), *rules.OrEmpty(k.PodPidsLimit); was > 0 && (now <= 0 || now > was) {
		errs = append(errs, guard.Loosens(field.NewPath("podPidsLimit"), "allows more than %d processes", was))
	}
	return errs
}
