package group

import (
	"fmt"
	"iter"
	"slices"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/suggest"
	"github.com/nodespec/nodespec/scheduling"
)

const apiGroup = "scheduling.k8s.io"

// TemplateReference is a PodGroup's reference to a template, and the paths of its two names.
type TemplateReference struct {
	Workload, WorkloadPath string
	Template, TemplatePath string
	// Enforced is set if the server refuses a template that the Workload lacks, as 1.36 does.
	Enforced bool
}

// CheckTemplate reports a reference that leads nowhere in a set. W is the Workload
// of the group's version.
func CheckTemplate[W, T any](pass *nodespec.Pass, o *nodespec.Object, to TemplateReference, templates func(*W) iter.Seq2[string, *T]) {
	target := follow(pass, o, to.WorkloadPath, nodespec.Reference{Group: apiGroup, Kind: "Workload", Namespace: o.Namespace, Name: to.Workload})
	workload := nodespec.ValueOf[W](target)
	if workload == nil {
		return
	}
	if _, err := Template(to.Workload, to.Template, templates(workload)); err != nil {
		finding := nodespec.Finding{Path: to.TemplatePath, Message: err.Error()}
		if !to.Enforced {
			finding.Code = code.MissingReference
		}
		pass.Report(o, finding, slices.Concat(o.At(to.WorkloadPath), target.At("spec"))...)
	}
}

func follow(pass *nodespec.Pass, from *nodespec.Object, path string, to nodespec.Reference) *nodespec.Object {
	target, missing := pass.Set.Follow(from, path, to)
	for _, finding := range missing {
		pass.Report(from, finding)
	}
	return target
}

// CheckClass holds a PodGroup to the PriorityClass that it names, as admission
// does. policy is as for AssignPriority. Neither it nor spec is changed.
func CheckClass(pass *nodespec.Pass, o *nodespec.Object, spec scheduling.GroupSpec, policy **scheduling.PreemptionPolicy) {
	const namePath = "spec.priorityClassName"
	if _, err := scheduling.ResolvePriority(spec.PriorityClassName, nil); err == nil {
		return // it names no class, or one that is built in
	}
	target := follow(pass, o, namePath, nodespec.Reference{Group: apiGroup, Kind: "PriorityClass", Name: spec.PriorityClassName})
	class := nodespec.ValueOf[scheduling.PriorityClass](target)
	if class == nil {
		return
	}
	leftOut := policy != nil && *policy == nil
	if policy != nil {
		policy = new(*policy)
	}
	findings := nodespec.NewFindings(AssignPriority(&spec, policy, []scheduling.PriorityClass{*class}))
	if findings == nil && leftOut && **policy == scheduling.PreemptionPolicyNever {
		findings = nodespec.Findings{{Path: "spec.preemptionPolicy", Code: code.Contradiction, Message: fmt.Sprintf(
			"the class %s says Never, and a server with the gate PodGroupPreemptionPolicy refuses a group that does not say so too", suggest.Quote(class.Name))}}
	}
	for _, finding := range findings {
		pass.Report(o, finding, slices.Concat(o.At(namePath), target.At("metadata.name", "value", "preemptionPolicy"))...)
	}
}
