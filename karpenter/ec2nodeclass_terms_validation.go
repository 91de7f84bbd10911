package karpenter

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/suggest"
)

// The names of the lists of selector terms.
const (
	amiTerms           = "amiSelectorTerms"
	subnetTerms        = "subnetSelectorTerms"
	securityGroupTerms = "securityGroupSelectorTerms"
	reservationTerms   = "capacityReservationSelectorTerms"
)

// An idShape is the CRD's test of one kind of ID. Some are not anchored.
type idShape struct {
	prefix  string
	pattern func() *regexp.Regexp
}

var (
	amiID            = idShape{"ami-", pattern(`ami-[0-9a-z]`)}
	subnetID         = idShape{"subnet-", pattern(`subnet-[0-9a-z]`)}
	securityGroupID  = idShape{"sg-", pattern(`sg-[0-9a-z]`)}
	reservationID    = idShape{"cr-", pattern(`^cr-[0-9a-z]+$`)}
	placementGroupID = idShape{"pg-", pattern(`^pg-[0-9a-z]+$`)}

	accountID = pattern(`^[0-9]{12}$`)
)

// isPlain reports whether id is the prefix and then only letters and digits.
func (s idShape) isPlain(id string) bool {
	rest, ok := strings.CutPrefix(id, s.prefix)
	return ok && rest != "" && !strings.ContainsFunc(rest, func(r rune) bool { return (r < '0' || r > '9') && (r < 'a' || r > 'z') })
}

func (s idShape) validate(f *faults, id string, term place) {
	if id != "" && !s.isPlain(id) && !s.pattern().MatchString(id) {
		f.add(ruleID, field.Invalid(term().Child("id"), id, "must be an ID, as in "+s.prefix+"0123abcd"))
	}
}

func termAt(spec *field.Path, list string, i int) place {
	return func() *field.Path { return spec.Child(list).Index(i) }
}

func (s *EC2NodeClassSpec) validateTerms(f *faults, spec *field.Path) {
	for i := range s.AMISelectorTerms {
		s.AMISelectorTerms[i].validate(f, termAt(spec, amiTerms, i))
	}
	if len(s.AMISelectorTerms) > 1 && s.hasAlias() {
		f.add(ruleAliasAlone, field.Forbidden(spec.Child(amiTerms), "a term with an alias must be the only term"))
	}
	for i := range s.SubnetSelectorTerms {
		s.SubnetSelectorTerms[i].validate(f, termAt(spec, subnetTerms, i))
	}
	refuseIfAll(f, s.SubnetSelectorTerms, SubnetSelectorTerm.mixesID, spec, subnetTerms, "a term with an id may not have tags")
	for i := range s.SecurityGroupSelectorTerms {
		s.SecurityGroupSelectorTerms[i].validate(f, termAt(spec, securityGroupTerms, i))
	}
	refuseIfAll(f, s.SecurityGroupSelectorTerms, SecurityGroupSelectorTerm.mixesID, spec, securityGroupTerms, "a term with an id may not have a name or tags")
	refuseIfAll(f, s.SecurityGroupSelectorTerms, SecurityGroupSelectorTerm.mixesName, spec, securityGroupTerms, "a term with a name may not have an id or tags")
	for i := range s.CapacityReservationSelectorTerms {
		s.CapacityReservationSelectorTerms[i].validate(f, termAt(spec, reservationTerms, i))
	}
	refuseIfAll(f, s.CapacityReservationSelectorTerms, CapacityReservationSelectorTerm.mixesID, spec, reservationTerms, "a term with an id may have no other field")
	s.PlacementGroupSelector.validate(f, func() *field.Path { return spec.Child("placementGroupSelector") })
}

// refuseIfAll is the CRD's slip of "not all" for "none": a term that mixes its
// fields passes beside one that does not. Lint warns of that.
func refuseIfAll[T any](f *faults, terms []T, mixes func(T) bool, spec *field.Path, list, rule string) {
	if all(terms, mixes) {
		f.add(ruleTermMixes, field.Forbidden(spec.Child(list), rule+"; make them separate terms"))
	}
}

// all reports whether there are items, and each of them passes the test.
func all[T any](items []T, test func(T) bool) bool {
	return len(items) > 0 && !slices.ContainsFunc(items, func(item T) bool { return !test(item) })
}

func (t SubnetSelectorTerm) mixesID() bool { return t.ID != "" && t.Tags != nil }

func (t SecurityGroupSelectorTerm) mixesID() bool {
	return t.ID != "" && (t.Name != nil || t.Tags != nil)
}

func (t SecurityGroupSelectorTerm) mixesName() bool {
	return t.Name != nil && (t.ID != "" || t.Tags != nil)
}

func (t CapacityReservationSelectorTerm) mixesID() bool {
	return t.ID != "" && (t.Tags != nil || t.OwnerID != "" || t.InstanceMatchCriteria != "")
}

func (t *AMISelectorTerm) validate(f *faults, at place) {
	describes := t.Tags != nil || t.Name != nil || t.Owner != nil
	switch {
	case t.Alias == "" && t.ID == "" && t.Name == nil && t.SSMParameter == nil && t.Tags == nil:
		f.add(ruleTermEmpty, field.Required(at(), "one of alias, id, name, ssmParameter and tags"))
	case t.Alias != "" && (t.ID != "" || describes):
		f.add(ruleTermMixes, field.Forbidden(at(), "a term with an alias may not have an id, a name, an owner or tags"))
	case t.ID != "" && describes:
		f.add(ruleTermMixes, field.Forbidden(at(), "a term with an id may not have a name, an owner or tags; make them separate terms"))
	}
	if why := checkAlias(t.Alias); why != "" {
		f.add(ruleAlias, field.Invalid(at().Child("alias"), t.Alias, why))
	}
	amiID.validate(f, t.ID, at)
	validateTermTags(f, t.Tags, at)
}

// checkAlias says what is wrong with an alias, or "".
func checkAlias(alias string) string {
	name, version, _ := strings.Cut(alias, "@")
	firstVersion, _, _ := strings.Cut(version, "@")
	switch family := aliasFamilies[name]; {
	case alias == "":
	case family == "":
		names := slices.Sorted(maps.Keys(aliasFamilies))
		return "must be a family and a version, as in al2023@latest; the families are " + strings.Join(names, ", ") + suggest.DidYouMean(name, names)
	case version == "" || strings.Contains(version, "\n"):
		return "needs a version on the same line, as in " + name + "@latest"
	case family.isWindows() && firstVersion != "latest":
		return "the only version of a Windows alias is latest; to pin an image, select it by id or name"
	}
	return ""
}

func (t *SubnetSelectorTerm) validate(f *faults, at place) {
	if t.ID == "" && t.Tags == nil {
		f.add(ruleTermEmpty, field.Required(at(), "an id or tags"))
	}
	subnetID.validate(f, t.ID, at)
	validateTermTags(f, t.Tags, at)
}

func (t *SecurityGroupSelectorTerm) validate(f *faults, at place) {
	if t.ID == "" && t.Name == nil && t.Tags == nil {
		f.add(ruleTermEmpty, field.Required(at(), "an id, a name or tags"))
	}
	securityGroupID.validate(f, t.ID, at)
	validateTermTags(f, t.Tags, at)
}

func (t *CapacityReservationSelectorTerm) validate(f *faults, at place) {
	if t.ID == "" && t.Tags == nil && t.InstanceMatchCriteria == "" {
		f.add(ruleTermEmpty, field.Required(at(), "an id, tags or instanceMatchCriteria"))
	}
	reservationID.validate(f, t.ID, at)
	if t.OwnerID != "" && !accountID().MatchString(t.OwnerID) {
		f.add(ruleID, field.Invalid(at().Child("ownerID"), t.OwnerID, "must be the 12 digits of an account"))
	}
	validateTermTags(f, t.Tags, at)
}

func (p *PlacementGroupSelector) validate(f *faults, at place) {
	switch {
	case p == nil:
		return
	case p.ID == "" && p.Name == "":
		f.add(ruleTermEmpty, field.Required(at(), "an id or a name"))
	case p.ID != "" && p.Name != "":
		f.add(ruleTermMixes, field.Forbidden(at(), "give either id or name, not both"))
	}
	placementGroupID.validate(f, p.ID, at)
}

func validateTermTags(f *faults, tags map[string]string, term place) {
	start := len(*f)
	for key, value := range tags {
		if key == "" || value == "" {
			f.add(ruleTermTag, field.Invalid(term().Child("tags").Key(key), value, `neither a tag's key nor its value may be empty; for any value write "*"`))
		}
	}
	f.sortFrom(start)
}
