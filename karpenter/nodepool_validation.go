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

var poolPaths = pathsUnder(field.NewPath("spec"))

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
	errs := validateNodeLabels(s.Template.Metadata.Labels, at.labels)
	errs = append(errs, node.validateTaints(at)...)
	for i := range node.Requirements {
		errs = append(errs, node.Requirements[i].validate(at.requirements, i)...)
	}
	if ref := node.NodeClassRef; ref != nil {
		if group, version, ok := strings.Cut(ref.Group, "/"); ok {
			errs = append(errs, field.Invalid(at.nodeClassRef.Child("group"), ref.Group,
				fmt.Sprintf("a group has no version; drop %q and write %q", "/"+version, group)))
		}
	}
	if s.Disruption != nil {
		for i := range s.Disruption.Budgets {
			errs = append(errs, s.Disruption.Budgets[i].validate(at.budgets, i)...)
		}
	}
	return append(errs, s.validateStatic(at)...)
}

func validateNodeLabels(labels map[string]string, path *field.Path) field.ErrorList {
	errs := rules.Labels(labels, path)
	for key := range labels {
		if err := checkUnrestricted(key); err != nil {
			errs = append(errs, field.Invalid(path.Key(key), key, err.Error()))
		}
	}
	rules.SortByPath(errs)
	return errs
}

var (
	errHostname = errors.New("is restricted: each node has its own host name")
	errDomain   = errors.New("is restricted: of the domains that end in karpenter.sh, only " + labelCapacityType + " may be used")
)

func checkUnrestricted(key string) error {
	switch domain, _, _ := strings.Cut(key, "/"); {
	case key == labelHostname:
		return errHostname
	case key != labelCapacityType && strings.HasSuffix(domain, "karpenter.sh"):
		return errDomain
	}
	return nil
}

func (s *NodeClaimTemplateSpec) validateTaints(at *specPaths) field.ErrorList {
	var errs field.ErrorList
	seen := map[nodespec.Taint]bool{}
	check := func(taints []nodespec.Taint, path *field.Path) {
		for i, taint := range taints {
			// Karpenter holds a value to the rule for keys, so a/b passes.
			if err := names.LabelKey(taint.Value); err != nil && taint.Value != "" {
				errs = append(errs, field.Invalid(path.Index(i).Child("value"), taint.Value, err.Error()))
			}
			id := nodespec.Taint{Key: taint.Key, Effect: taint.Effect}
			if seen[id] {
				err := field.Duplicate(path.Index(i), id.String())
				err.Detail = "a key and effect may occur only once in taints and startupTaints together"
				errs = append(errs, err)
			}
			seen[id] = true
		}
	}
	check(s.Taints, at.taints)
	check(s.StartupTaints, at.startupTaints)
	return errs
}

func (r *Requirement) validate(list *field.Path, i int) field.ErrorList {
	var errs field.ErrorList
	at := func(name string) *field.Path { return list.Index(i).Child(name) }
	if err := checkUnrestricted(r.Key); err != nil {
		errs = append(errs, field.Invalid(at("key"), r.Key, err.Error()))
	}
	if r.compares() && !r.hasBound() {
		errs = append(errs, field.Invalid(at("values"), strings.Join(r.Values, ", "),
			"the operator "+string(r.Operator)+" needs exactly one value, a whole number from 0"))
	}
	if r.Operator != nodespec.OperatorIn {
		return errs
	}
	usable := r.usableValues()
	switch {
	case len(r.Values) == 0:
		errs = append(errs, field.Required(at("values"), "the operator In needs at least one value"))
	case usable == 0:
		errs = append(errs, field.Invalid(at("values"), strings.Join(r.Values, ", "), "must hold at least one of "+strings.Join(capacityTypes, ", ")))
	case r.MinValues != nil && *r.MinValues > int64(usable):
		errs = append(errs, field.Invalid(at("minValues"), *r.MinValues, fmt.Sprintf("must be at most %d, the number of usable values", usable)))
	}
	return errs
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

func (b *Budget) validate(list *field.Path, i int) field.ErrorList {
	var errs field.ErrorList
	at := func(name string) *field.Path { return list.Index(i).Child(name) }
	if _, err := b.Nodes.parse(); err != nil {
		errs = append(errs, field.Invalid(at("nodes"), string(b.Nodes), err.Error()))
	}
	switch text := string(b.Schedule); {
	case text == "" && b.Duration != "":
		errs = append(errs, field.Required(at("schedule"), "a budget with a duration needs a schedule"))
	case text != "" && b.Duration == "":
		errs = append(errs, field.Required(at("duration"), "a budget with a schedule needs a duration"))
	}
	if text := string(b.Schedule); hasOddBlanks(text) && !scheduleShape().MatchString(text) {
		if _, err := schedule.ParseCron(text, schedule.StandardCron); err == nil {
			errs = append(errs, field.Invalid(at("schedule"), text, "must be one line with plain blanks between its fields, and none before a descriptor"))
		}
	}
	return errs
}

func hasOddBlanks(text string) bool {
	return strings.HasPrefix(text, " ") || strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' })
}

func (s *NodePoolSpec) validateStatic(at *specPaths) field.ErrorList {
	if s.Replicas == nil {
		return nil
	}
	var errs field.ErrorList
	for name := range s.Limits {
		if name != "nodes" {
			errs = append(errs, field.Forbidden(at.limits.Key(name), "a pool with replicas can limit only nodes"))
		}
	}
	rules.SortByPath(errs)
	if s.Weight != nil {
		errs = append(errs, field.Forbidden(at.spec.Child("weight"), "a pool with replicas has no weight"))
	}
	return errs
}
