package group

import (
	"fmt"
	"iter"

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

// CheckTemplate finds a reference that leads nowhere in a set. W is the Workload
// of the group's version.
func CheckTemplate[W, T any](set *nodespec.Set, o *nodespec.Object, to TemplateReference, templates func(*W) iter.Seq2[string, *T]) nodespec.Findings {
	target, findings := set.Follow(o, to.WorkloadPath, nodespec.Reference{Group: apiGroup, Kind: "Workload", Namespace: o.Namespace, Name: to.Workload})
	if workload := nodespec.ValueOf[W](target); workload != nil {
		if _, err := Template(to.Workload, to.Template, templates(workload)); err != nil {
			findings = nodespec.Findings{{Path: to.TemplatePath, Message: err.Error()}}
			if !to.Enforced {
				findings[0].Code = code.MissingReference
			}
		}
	}
	return findings
}

// CheckClass holds a PodGroup to the PriorityClass that it names, as admission
// does. policy is as for AssignPriority. Neither it nor spec is changed.
func CheckClass(set *nodespec.Set, o *nodespec.Object, spec scheduling.GroupSpec, policy **scheduling.PreemptionPolicy) nodespec.Findings {
	if _, err := scheduling.ResolvePriority(spec.PriorityClassName, nil); err == nil {
		return nil // it names no class, or one that is built in
	}
	target, findings := set.Follow(o, "spec.priorityClassName", nodespec.Reference{Group: apiGroup, Kind: "PriorityClass", Name: spec.PriorityClassName})
	class := nodespec.ValueOf[scheduling.PriorityClass](target)
	if class == nil {
		return findings
	}
	leftOut := policy != nil && *policy == nil
	if policy != nil {
		policy = new(*policy)
	}
	findings = nodespec.NewFindings(AssignPriority(&spec, policy, []scheduling.PriorityClass{*class}))
	if findings == nil && leftOut && **policy == scheduling.PreemptionPolicyNever {
		return nodespec.Findings{{Path: "spec.preemptionPolicy", Code: code.Contradiction, Message: fmt.Sprintf(
			"the class %s says Never, and a server with the gate PodGroupPreemptionPolicy refuses a group that does not say so too", suggest.Quote(class.Name))}}
	}
	return findings
}
