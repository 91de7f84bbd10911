package fit

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/lint"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/suggest"
	"github.com/nodespec/nodespec/karpenter"
)

// poolChecker holds NodePools to a catalogue.
type poolChecker struct {
	catalog *Catalog
	offered map[*karpenter.EC2NodeClass]typeSet
	advice  map[string]string // by mistyped value, since the search for the nearest is slow
	found   lint.List
}

func checkNodePools(set *nodespec.Set, catalog func() *Catalog, found map[*nodespec.Object]nodespec.Findings) {
	c := poolChecker{offered: map[*karpenter.EC2NodeClass]typeSet{}, advice: map[string]string{}}
	classes := newDirectory(set, awsGroup, "EC2NodeClass")
	// With no class to go by, whatever some class allows must pass.
	anyClass := &karpenter.EC2NodeClass{Spec: karpenter.EC2NodeClassSpec{
		AMIFamily: karpenter.AMIFamilyCustom, CapacityReservationSelectorTerms: make([]karpenter.CapacityReservationSelectorTerm, 1),
	}}
	for o, pool := range nodespec.Values[karpenter.NodePool](set) {
		group := rules.OrEmpty(pool.Spec.Template.Spec.NodeClassRef).Group
		if group != awsGroup && group != autoModeGroup {
			continue
		}
		if c.found = nil; c.catalog == nil {
			c.catalog = catalog()
		}
		if c.catalog.Len() == 0 {
			found[o] = noCatalog()
			continue
		}
		var class *karpenter.EC2NodeClass
		if named := classes.classOf(o, pool); named != nil && named.Knows("spec") {
			class = nodespec.ValueOf[karpenter.EC2NodeClass](named)
		}
		sizesKnown := class != nil
		if class == nil && group == awsGroup {
			class = anyClass
		}
		c.checkNames(&pool.Spec.Template, group)
		if o.Knows("spec.template") {
			c.checkTypes(pool, class, sizesKnown)
		}
		for _, w := range c.found {
			found[o] = append(found[o], nodespec.Finding{Path: w.Path, Code: w.Code, Message: w.Message})
		}
	}
}

func requirementsPath() *field.Path { return field.NewPath("spec", "template", "spec", "requirements") }

// checkNames finds the types and families that the catalogue lacks.
func (c *poolChecker) checkNames(template *karpenter.NodeClaimTemplate, group string) {
	traits := map[string]*trait{corev1.LabelInstanceTypeStable: nameTrait, group + "/instance-family": familyTrait}
	for _, key := range sortedKeys(template.Metadata.Labels) {
		if t := traits[currentKey(key)]; t != nil {
			c.checkName(template.Metadata.Labels[key], t, field.NewPath("spec", "template", "metadata", "labels").Key(key))
		}
	}
	for i, r := range template.Spec.Requirements {
		t := traits[currentKey(r.Key)]
		for j := 0; t != nil && j < len(r.Values) && !c.found.Full(); j++ {
			if r.Operator == nodespec.OperatorIn || r.Operator == nodespec.OperatorNotIn && !c.mayBeRetired(r.Values[j], t) {
				c.checkName(r.Values[j], t, requirementsPath().Index(i).Child("values").Index(j))
			}
		}
	}
}

// mayBeRetired reports whether a name may be of a family that EC2 no longer lists. People keep ruling those out, at no harm.
func (c *poolChecker) mayBeRetired(name string, t *trait) bool {
	family, _, hasSize := strings.Cut(name, ".")
	return name == strings.ToLower(name) && hasSize == (t == nameTrait) && c.catalog.column(familyTrait).holders[family] == nil
}

func (c *poolChecker) checkName(name string, t *trait, path *field.Path) {
	col, noun := c.catalog.column(t), "instance type"
	if col.holders[name] != nil {
		return
	}
	if t == familyTrait {
		noun = "family"
	}
	const mostSearches = 1000
	advice, known := c.advice[noun+name]
	if !known && len(c.advice) < mostSearches {
		advice = c.catalog.adviceOn(name, col)
		c.advice[noun+name] = advice
	} else if !known {
		advice = "; " + c.catalog.mayBeOld()
	}
	c.found.Add(path, code.UnknownInstanceType, "there is no %s %s%s", noun, suggest.Quote(name), advice)
}

// checkTypes finds a pool that can launch no node. SizesKnown says that the class is the pool's own.
func (c *poolChecker) checkTypes(nodePool *karpenter.NodePool, class *karpenter.EC2NodeClass, sizesKnown bool) {
	pool := karpenterPool(nodePool, class)
	// The operating system is the class's to say, and has a rule of its own.
	aboutOS := func(key string) bool {
		return currentKey(key) == corev1.LabelOSStable || key == corev1.LabelWindowsBuild
	}
	pool.Requirements = slices.DeleteFunc(slices.Clone(pool.Requirements), func(r karpenter.Requirement) bool { return aboutOS(r.Key) })
	pool.Labels, pool.Limits = maps.Clone(pool.Labels), maps.Clone(pool.Limits)
	maps.DeleteFunc(pool.Labels, func(key, _ string) bool { return aboutOS(key) })
	// A limit of 0 is how a pool is paused, and one below it has a rule of its own.
	maps.DeleteFunc(pool.Limits, func(name string, limit nodespec.Quantity) bool {
		amount, _ := limit.Parse()
		res := resourceOf(corev1.ResourceName(name))
		return amount.Sign() <= 0 || !sizesKnown && (res == resStorage || res == resPods || res == resEFA)
	})

	if c.offered[class] == nil {
		c.offered[class] = typesWhere(c.catalog, pool.machines.offers)
	}
	s := newSupply(new(Cluster), c.catalog, &pool, c.offered[class])
	missed, have, lacks := s.lacksValues(s.types)
	switch {
	case s.types.empty():
		if !slices.ContainsFunc(nodePool.Lint(), explainsClash) {
			clash := s.clash(nil)
			c.found.Add(clash.pathIn(nodePool), code.NoInstanceType, "no node can start: %s", clash.message())
		}
	case lacks:
		c.found.Add(requirementPath(nodePool, missed.key), code.NoInstanceType, "no node can start: minValues asks for %d values of %s, "+
			"and the types that meet the requirements have %d; lower it, or allow more types", missed.least, missed.key, have)
	case !s.someWithinLimits():
		s.measure(nil, nil)
		res, message := s.overLimits(s.types, &s.limits, "of the pool")
		path := field.NewPath("spec", "limits").Key(string(resourceNames[res]))
		explains := func(w nodespec.Warning) bool { return w.Path == path.String() } // as suspect-unit does
		if !slices.ContainsFunc(nodePool.Lint(), explains) {
			c.found.Add(path, code.LimitTooLow, "no node can start: %s", message)
		}
	}
}

// explainsClash reports whether a pool's own warning already says why no type is left.
func explainsClash(w nodespec.Warning) bool {
	return w.Code == code.Contradiction || w.Code == code.UnknownValue
}

// pathIn returns the place of the one requirement that is at fault, or that of the list.
func (c clash) pathIn(pool *karpenter.NodePool) *field.Path {
	if len(c.among) == 1 {
		return requirementPath(pool, c.among[0].key)
	}
	return requirementsPath()
}

func requirementPath(pool *karpenter.NodePool, key string) *field.Path {
	if i := slices.IndexFunc(pool.Spec.Template.Spec.Requirements, func(r karpenter.Requirement) bool { return currentKey(r.Key) == key }); i >= 0 {
		return requirementsPath().Index(i)
	}
	return requirementsPath()
}

// someWithinLimits needs no measure, and most often stops at the first type.
func (s *supply) someWithinLimits() bool {
	for i := range s.types.all() {
		if capacity, _ := s.machines.size(&s.catalog.types[i]); s.allows(&capacity, &s.limits) {
			return true
		}
	}
	return false
}
