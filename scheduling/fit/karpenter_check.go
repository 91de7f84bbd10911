package fit

import (
	"encoding/json"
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
	"github.com/nodespec/nodespec/scheduling/fit/internal/amount"
	"github.com/nodespec/nodespec/scheduling/fit/internal/index"
	"github.com/nodespec/nodespec/scheduling/fit/internal/inventory"
	"github.com/nodespec/nodespec/scheduling/fit/internal/machines"
	"github.com/nodespec/nodespec/scheduling/fit/internal/machines/karpenternodes"
	"github.com/nodespec/nodespec/scheduling/fit/internal/pods"
	"github.com/nodespec/nodespec/scheduling/fit/internal/supply"
)

// poolChecker holds NodePools to a catalogue.
type poolChecker struct {
	catalog *index.Catalog
	memo    supply.Memo
	advice  map[string]string   // by mistyped value, since the search for the nearest is slow
	fine    map[typeChoice]bool // the pools of a fleet mostly repeat a few of these
	found   lint.List
}

// typeChoice is all of a pool that decides whether it can launch a node.
type typeChoice struct {
	class    *karpenter.EC2NodeClass
	settings string
}

func choiceOf(pool *karpenter.NodePool, class *karpenter.EC2NodeClass) typeChoice {
	template := &pool.Spec.Template
	settings, _ := json.Marshal([]any{template.Metadata.Labels, template.Spec.Requirements, template.Spec.NodeClassRef, pool.Spec.Limits, pool.Spec.Replicas}) // they came from JSON
	return typeChoice{class, string(settings)}
}

func checkNodePools(pass *nodespec.Pass, catalog func() *Catalog) {
	c := poolChecker{advice: map[string]string{}, fine: map[typeChoice]bool{}}
	// With no class to go by, whatever some class allows must pass.
	anyClass := &karpenter.EC2NodeClass{Spec: karpenter.EC2NodeClassSpec{
		AMIFamily: karpenter.AMIFamilyCustom, CapacityReservationSelectorTerms: make([]karpenter.CapacityReservationSelectorTerm, 1),
	}}
	for o, pool := range nodespec.Values[karpenter.NodePool](pass.Set) {
		group := rules.OrEmpty(pool.Spec.Template.Spec.NodeClassRef).Group
		if group != karpenternodes.AWSGroup && group != karpenternodes.AutoModeGroup {
			continue
		}
		if c.catalog == nil {
			c.catalog = catalog().indexed()
		}
		if len(c.catalog.Types) == 0 {
			reportNoCatalog(pass, o)
			continue
		}
		c.checkNames(&pool.Spec.Template, group)
		c.report(pass, o)

		var class *karpenter.EC2NodeClass
		read := o.At("spec.template.metadata.labels", "spec.template.spec.requirements", "spec.template.spec.nodeClassRef")
		if o.Hides("metadata.name") { // a label has it
			read = append(read, o.At("metadata.name")...)
		}
		if named := inventory.ClassesOf(pass.Set, o, pool); len(named) == 1 && named[0].Knows("spec") && group == karpenternodes.AWSGroup {
			class = nodespec.ValueOf[karpenter.EC2NodeClass](named[0])
			read = append(read, named[0].At("spec.amiFamily", "spec.kubelet", "spec.blockDeviceMappings", "spec.networkInterfaces", "status.subnets", "status.amis")...)
		}
		sizesKnown := class != nil
		if class == nil && group == karpenternodes.AWSGroup {
			class = anyClass
		}
		if choice := choiceOf(pool, class); !c.fine[choice] && o.Knows("spec.template") {
			c.fine[choice] = c.checkTypes(pool, class, sizesKnown)
			c.report(pass, o, read...)
		}
	}
}

// report hands over what was found since the last time.
func (c *poolChecker) report(pass *nodespec.Pass, o *nodespec.Object, read ...nodespec.Place) {
	for _, w := range c.found {
		pass.Report(o, w.Finding(), read...)
	}
	c.found = nil
}

func requirementsPath() *field.Path { return field.NewPath("spec", "template", "spec", "requirements") }

// checkNames finds the types and families that the catalogue lacks.
func (c *poolChecker) checkNames(template *karpenter.NodeClaimTemplate, group string) {
	traits := map[string]*index.Trait{corev1.LabelInstanceTypeStable: machines.Name, group + "/instance-family": machines.Family}
	for _, key := range slices.Sorted(maps.Keys(template.Metadata.Labels)) {
		if t := traits[pods.CurrentKey(key)]; t != nil {
			c.checkName(template.Metadata.Labels[key], t, field.NewPath("spec", "template", "metadata", "labels").Key(key))
		}
	}
	for i, r := range template.Spec.Requirements {
		t := traits[pods.CurrentKey(r.Key)]
		for j := 0; t != nil && j < len(r.Values) && !c.found.Full(); j++ {
			if r.Operator == nodespec.OperatorIn || r.Operator == nodespec.OperatorNotIn && !c.mayBeRetired(r.Values[j], t) {
				c.checkName(r.Values[j], t, requirementsPath().Index(i).Child("values").Index(j))
			}
		}
	}
}

// mayBeRetired reports whether a name may be of a family that EC2 no longer lists. People keep ruling those out, at no harm.
func (c *poolChecker) mayBeRetired(name string, t *index.Trait) bool {
	family, _, hasSize := strings.Cut(name, ".")
	return name == strings.ToLower(name) && hasSize == (t == machines.Name) && !c.catalog.Column(machines.Family).Has(family)
}

func (c *poolChecker) checkName(name string, t *index.Trait, path *field.Path) {
	col, noun := c.catalog.Column(t), "instance type"
	if col.Has(name) {
		return
	}
	if t == machines.Family {
		noun = "family"
	}
	const mostSearches = 1000
	advice, known := c.advice[noun+name]
	if !known && len(c.advice) < mostSearches {
		advice = c.catalog.AdviceOn(name, col)
		c.advice[noun+name] = advice
	} else if !known {
		advice = "; " + c.catalog.MayBeOld()
	}
	c.found.Add(path, code.UnknownInstanceType, "there is no %s %s%s", noun, suggest.Quote(name), advice)
}

// checkTypes reports whether a pool can launch a node, and else finds why not. SizesKnown says that the class is the pool's own.
func (c *poolChecker) checkTypes(nodePool *karpenter.NodePool, class *karpenter.EC2NodeClass, sizesKnown bool) bool {
	pool := karpenterPool(nodePool, class)
	// The operating system is the class's to say, and has a rule of its own.
	aboutOS := func(key string) bool {
		return pods.CurrentKey(key) == corev1.LabelOSStable || key == corev1.LabelWindowsBuild
	}
	pool.Requirements = slices.DeleteFunc(slices.Clone(pool.Requirements), func(r karpenter.Requirement) bool { return aboutOS(r.Key) })
	pool.Labels, pool.Limits = maps.Clone(pool.Labels), maps.Clone(pool.Limits)
	maps.DeleteFunc(pool.Labels, func(key, _ string) bool { return aboutOS(key) })
	// A limit of 0 is how a pool is paused, and one below it has a rule of its own.
	maps.DeleteFunc(pool.Limits, func(name string, limit nodespec.Quantity) bool {
		most, _ := limit.Parse()
		res := amount.Resource(corev1.ResourceName(name))
		return most.Sign() <= 0 || !sizesKnown && (res == amount.Storage || res == amount.Pods || res == amount.EFA)
	})

	s := supply.New(pool.read(), c.catalog, nil, &c.memo)
	missed, have, lacks := s.LacksValues(s.Types)
	switch {
	case s.Types.Empty():
		if !slices.ContainsFunc(nodePool.Lint(), explainsClash) {
			clash := s.Clash(nil)
			c.found.Add(pathOfClash(clash, nodePool), code.NoInstanceType, "no node can start: %s", clash.Message())
		}
	case lacks:
		c.found.Add(requirementPath(nodePool, missed.Key), code.NoInstanceType, "no node can start: minValues asks for %d values of %s, "+
			"and the types that meet the requirements have %d; lower it, or allow more types", missed.Least, missed.Key, have)
	case !s.SomeWithinLimits():
		s.Measure(nil, &c.memo)
		res, message := s.OverLimits(s.Types, supply.Budgets{s.Own.Most}, "of the pool")
		path := field.NewPath("spec", "limits").Key(string(amount.Names[res]))
		explains := func(w nodespec.Warning) bool { return w.Path == path.String() } // as suspect-unit does
		if !slices.ContainsFunc(nodePool.Lint(), explains) {
			c.found.Add(path, code.LimitTooLow, "no node can start: %s", message)
		}
	default:
		return true
	}
	return false
}

// explainsClash reports whether a pool's own warning already says why no type is left.
func explainsClash(w nodespec.Warning) bool {
	return w.Code == code.Contradiction || w.Code == code.UnknownValue
}

// pathOfClash returns the place of the one requirement that is at fault, or that of the list.
func pathOfClash(c supply.Clash, pool *karpenter.NodePool) *field.Path {
	if len(c.Among) == 1 {
		return requirementPath(pool, c.Among[0].Key)
	}
	return requirementsPath()
}

func requirementPath(pool *karpenter.NodePool, key string) *field.Path {
	if i := slices.IndexFunc(pool.Spec.Template.Spec.Requirements, func(r karpenter.Requirement) bool { return pods.CurrentKey(r.Key) == key }); i >= 0 {
		return requirementsPath().Index(i)
	}
	return requirementsPath()
}
