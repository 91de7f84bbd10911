package karpenter

import (
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/suggest"
)

// lintTerms finds the terms that only slip through a loose rule of the CRD.
func (s *EC2NodeClassSpec) lintTerms(w *warnings, spec *field.Path) {
	for i := range s.AMISelectorTerms {
		s.AMISelectorTerms[i].lint(w, termAt(spec, amiTerms, i))
	}
	for i, t := range s.SubnetSelectorTerms {
		at := termAt(spec, subnetTerms, i)
		subnetID.lint(w, t.ID, at)
		if t.ID == "" && t.Tags != nil && len(t.Tags) == 0 {
			warnOfOpenTerm(w, at, "every subnet of the account")
		}
	}
	warnUnlessAll(w, s.SubnetSelectorTerms, SubnetSelectorTerm.mixesID, spec, subnetTerms, "Karpenter goes by the id and ignores the tags")
	for i, t := range s.SecurityGroupSelectorTerms {
		at := termAt(spec, securityGroupTerms, i)
		securityGroupID.lint(w, t.ID, at)
		if t.ID == "" && (t.Name != nil || t.Tags != nil) && isBlank(t.Name) && len(t.Tags) == 0 {
			warnOfOpenTerm(w, at, "every security group of the account")
		}
	}
	s.lintMixedGroupTerms(w, spec)
	for i, t := range s.CapacityReservationSelectorTerms {
		if t.ID == "" && t.InstanceMatchCriteria == "" && t.Tags != nil && len(t.Tags) == 0 {
			warnOfOpenTerm(w, termAt(spec, reservationTerms, i), "nothing")
		}
	}
	warnUnlessAll(w, s.CapacityReservationSelectorTerms, CapacityReservationSelectorTerm.mixesID, spec, reservationTerms,
		"the other fields do not narrow the id, which Karpenter selects in any case")
}

func (s *EC2NodeClassSpec) lintMixedGroupTerms(w *warnings, spec *field.Path) {
	terms := s.SecurityGroupSelectorTerms
	if all(terms, SecurityGroupSelectorTerm.mixesID) || all(terms, SecurityGroupSelectorTerm.mixesName) {
		return
	}
	for i, t := range terms {
		switch {
		case t.mixesID():
			warnOfMixedTerm(w, spec.Child(securityGroupTerms).Index(i), "Karpenter goes by the id and ignores the name and the tags")
		case t.mixesName():
			warnOfMixedTerm(w, spec.Child(securityGroupTerms).Index(i), "Karpenter goes by the name and ignores the tags")
		}
	}
}

// warnUnlessAll warns of the terms that refuseIfAll lets pass.
func warnUnlessAll[T any](w *warnings, terms []T, mixes func(T) bool, spec *field.Path, list, effect string) {
	if all(terms, mixes) {
		return
	}
	for i, term := range terms {
		if mixes(term) {
			warnOfMixedTerm(w, spec.Child(list).Index(i), effect)
		}
	}
}

func warnOfMixedTerm(w *warnings, term *field.Path, effect string) {
	w.Add(term, code.MixedTerm, "%s; the API server would refuse this term alone, so make it separate terms", effect)
}

func warnOfOpenTerm(w *warnings, term place, selected string) {
	w.Add(term(), code.EmptyTerm, "what this term says is empty, so it selects %s; give it a tag or an id", selected)
}

func isBlank(text *string) bool { return text == nil || *text == "" }

func (t *AMISelectorTerm) lint(w *warnings, at place) {
	amiID.lint(w, t.ID, at)
	named := t.Alias != "" || t.ID != ""
	switch {
	case named && t.SSMParameter != nil:
		w.Add(at(), code.MixedTerm, "beside an alias or an id, Karpenter ignores ssmParameter; keep one of them")
	case named:
	case !isBlank(t.SSMParameter) && (t.Name != nil || t.Owner != nil || t.Tags != nil):
		w.Add(at(), code.MixedTerm, "Karpenter goes by ssmParameter and ignores the name, the owner and the tags; make it separate terms")
	case (t.Name != nil || t.SSMParameter != nil || t.Tags != nil) && isBlank(t.Name) && isBlank(t.SSMParameter) && len(t.Tags) == 0:
		warnOfOpenTerm(w, at, "any image")
	}
	if strings.Count(t.Alias, "@") > 1 && checkAlias(t.Alias) == "" {
		w.Add(at().Child("alias"), code.MalformedID, "%s has a second @, on which Karpenter's controller exits; write a family, @ and a version", suggest.Quote(t.Alias))
	}
}

func (s idShape) lint(w *warnings, id string, term place) {
	if id != "" && !s.isPlain(id) && s.pattern().MatchString(id) {
		w.Add(term().Child("id"), code.MalformedID, "%s only holds an ID, and is not one; write one ID to a term, as in %s0123abcd", suggest.Quote(id), s.prefix)
	}
}
