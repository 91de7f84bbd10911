package karpenter

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/names"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/schedule"
)

// specPaths are the places in a spec that rules and lints name. Those of a
// whole NodePool are built once, since that is much of the time of a check.
type specPaths struct {
	spec, labels, annotations, taints, startupTaints, requirements, nodeClassRef, budgets, limits *field.Path
}

func pathsUnder(spec *field.Path) *specPaths {
	metadata, node := spec.Child("template", "metadata"), spec.Child("template", "spec")
	return &specPaths{
		spec: spec, labels: metadata.Child("labels"), annotations: metadata.Child("annotations"),
		taints: node.Child("taints"), startupTaints: node.Child("startupTaints"),
		requirements: node.Child("requirements"), nodeClassRef: node.Child("nodeClassRef"),
		budgets: spec.Child("disruption", "budgets"), limits: spec.Child("limits"),
	}
}

var poolPaths = pathsUnder(specPath)

// Validate returns all that the API server would refuse, and what it would
// accept but Karpenter could not carry out.
func (p *NodePool) Validate() field.ErrorList {
	p = rules.OrEmpty(p)
	errs := rules.ObjectMeta(&p.ObjectMeta, rules.ClusterWide)
	errs = append(errs, rules.Tags(p, nil)...)
	return append(errs, p.Spec.validateAcrossFields(poolPaths)...)
}

// ValidateAt is [NodePool.Validate] for a spec alone. The errors stand below path.
func (s *NodePoolSpec) ValidateAt(path *field.Path) field.ErrorList {
	return append(rules.Tags(s, path), rules.OrEmpty(s).validateAcrossFields(pathsUnder(path))...)
}

func (s *NodePoolSpec) validateAcrossFields(at *specPaths) field.ErrorList {
	node := &s.Template.Spec
	home := node.cloud()
	f := faults(rules.Labels(s.Template.Metadata.Labels, at.labels))
	for key := range s.Template.Metadata.Labels {
		if err := checkUnrestricted(key, home); err != nil {
			f.add(ruleRestrictedLabel, field.Invalid(at.labels.Key(key), key, err.Error()))
		}
	}
	f.sortFrom(0)
	node.validateTaints(&f, at)
	for i := 0; i < len(node.Requirements) && !f.full(); i++ {
		node.Requirements[i].validate(&f, home, at.requirements, i)
	}
	if ref := node.NodeClassRef; ref != nil {
		if group, version, ok := strings.Cut(ref.Group, "/"); ok {
			f.add(ruleGroupVersion, field.Invalid(at.nodeClassRef.Child("group"), ref.Group,
				fmt.Sprintf("a group has no version; drop %q and write %q", "/"+version, group)))
		}
	}
	if d := s.Disruption; d != nil {
		for i := 0; i < len(d.Budgets) && !f.full(); i++ {
			d.Budgets[i].validate(&f, at.budgets, i)
		}
	}
	if home == autoModeCloud {
		node.validateAutoModeLife(&f, at)
	}
	s.validateStatic(&f, at)
	return field.ErrorList(f)
}

var (
	errHostname = errors.New("is restricted: each node has its own host name")
	errDomain   = errors.New("is restricted: of the domains that end in karpenter.sh, only " + labelCapacityType + " may be used")
)

func checkUnrestricted(key string, home *cloud) error {
	switch domain, _, _ := strings.Cut(key, "/"); {
	case key == labelHostname:
		return errHostname
	case key != labelCapacityType && strings.HasSuffix(domain, "karpenter.sh"):
		return errDomain
	case home == azureCloud:
		return checkAzureKey(key)
	}
	return nil
}

func (s *NodeClaimTemplateSpec) validateTaints(f *faults, at *specPaths) {
	type identity struct {
		key    string
		effect nodespec.TaintEffect
	}
	seen := map[identity]bool{}
	check := func(taints []nodespec.Taint, path *field.Path) {
		for i := 0; i < len(taints) && !f.full(); i++ {
			taint := &taints[i]
			if taint.Value != "" {
				// Karpenter holds a value to the rule for keys, so a/b passes.
				if err := names.LabelKey(taint.Value); err != nil {
					f.add(ruleTaintValue, field.Invalid(path.Index(i).Child("value"), taint.Value, err.Error()))
				}
			}
			id := identity{taint.Key, taint.Effect}
			if seen[id] {
				err := field.Duplicate(path.Index(i), nodespec.Taint{Key: id.key, Effect: id.effect}.String())
				err.Detail = "a key and effect may occur only once in taints and startupTaints together"
				f.add(ruleTaintTwice, err)
			}
			seen[id] = true
		}
	}
	check(s.Taints, at.taints)
	check(s.StartupTaints, at.startupTaints)
}

func (r *Requirement) validate(f *faults, home *cloud, list *field.Path, i int) {
	at := func(name string) *field.Path { return list.Index(i).Child(name) }
	if err := checkUnrestricted(r.Key, home); err != nil {
		f.add(ruleRestrictedLabel, field.Invalid(at("key"), r.Key, err.Error()))
	}
	if r.compares() && !r.hasBound() {
		f.add(ruleComparison, field.Invalid(at("values"), strings.Join(r.Values, ", "),
			"the operator "+string(r.Operator)+" needs exactly one value, a whole number from 0"))
	}
	if r.Operator != nodespec.OperatorIn {
		return
	}
	switch usable := r.usableValues(); {
	case len(r.Values) == 0:
		f.add(ruleInNeedsValues, field.Required(at("values"), "the operator In needs at least one value"))
	case usable == 0:
		f.add(ruleCapacityType, field.Invalid(at("values"), strings.Join(r.Values, ", "), "must hold at least one of "+strings.Join(capacityTypes, ", ")))
	case r.MinValues != nil && *r.MinValues > int64(usable):
		rule := ruleUsableValues
		if *r.MinValues > int64(len(r.Values)) {
			rule = ruleMinValues
		}
		f.add(rule, field.Invalid(at("minValues"), *r.MinValues, fmt.Sprintf("must be at most %d, the number of usable values", usable)))
	}
}

func (r *Requirement) hasBound() bool {
	_, ok := r.bound()
	return ok
}

// usableValues counts the values that Karpenter does not ignore.
func (r *Requirement) usableValues() int {
	usable := 0
	for _, value := range r.Values {
		if r.Key != labelCapacityType || slices.Contains(capacityTypes, value) {
			usable++
		}
	}
	return usable
}

// scheduleShape is the CRD's test of a schedule. Of those that parse, it refuses
// only some with odd blanks or a line break.
var scheduleShape = pattern(`^@(annually|yearly|monthly|weekly|daily|midnight|hourly)|(.+\s){4}.+$`)

// pattern compiles at first use, which most programs never reach.
func pattern(text string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
}

func (b *Budget) validate(f *faults, list *field.Path, i int) {
	at := func(name string) *field.Path { return list.Index(i).Child(name) }
	if _, err := b.Nodes.parse(); err != nil {
		rule := ruleBudgetNodes
		if errors.Is(err, errBudgetOverflow) {
			rule = ruleBudgetOverflow
		}
		f.add(rule, field.Invalid(at("nodes"), string(b.Nodes), err.Error()))
	}
	text := string(b.Schedule)
	switch {
	case text == "" && b.Duration != "":
		f.add(ruleScheduleDuration, field.Required(at("schedule"), "a budget with a duration needs a schedule"))
	case text != "" && b.Duration == "":
		f.add(ruleScheduleDuration, field.Required(at("duration"), "a budget with a schedule needs a duration"))
	}
	if hasOddBlanks(text) && !scheduleShape().MatchString(text) {
		if _, err := schedule.ParseCron(text, schedule.StandardCron); err == nil {
			f.add(ruleScheduleShape, field.Invalid(at("schedule"), text, "must be one line with plain blanks between its fields, and none before a descriptor"))
		}
	}
}

func hasOddBlanks(text string) bool {
	return strings.HasPrefix(text, " ") || strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' })
}

func (s *NodePoolSpec) validateStatic(f *faults, at *specPaths) {
	if s.Replicas == nil {
		return
	}
	start := len(*f)
	for name := range s.Limits {
		if name != "nodes" {
			f.add(ruleStaticLimit, field.Forbidden(at.limits.Key(name), "a pool with replicas can limit only nodes"))
		}
	}
	f.sortFrom(start)
	if s.Weight != nil {
		f.add(ruleStaticWeight, field.Forbidden(at.spec.Child("weight"), "a pool with replicas has no weight"))
	}
}
