package fit

import (
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
)

// daemon is the pod that a DaemonSet puts on each node that suits it.
type daemon struct {
	name        string
	needs       needs
	ports       []hostPort
	tolerations []corev1.Toleration
	terms       []requirements // a node must meet one
	doubts      []string       // for each pool on which it runs
}

// placedDaemon is a daemon, with the types on which it would run in one pool.
type placedDaemon struct {
	*daemon
	on typeSet
}

func newDaemon(set *appsv1.DaemonSet) (*daemon, []nodespec.Warning) {
	spec := &set.Spec.Template.Spec
	d := &daemon{name: set.Name, needs: needsOf(spec), ports: hostPortsOf(spec), tolerations: slices.Clone(spec.Tolerations)}
	if len(spec.ResourceClaims) > 0 {
		return d, []nodespec.Warning{{Code: code.NotModelled, Message: fmt.Sprintf(
			"DaemonSet %q: spec.template.spec.resourceClaims: Karpenter keeps no room for a DaemonSet with resource claims, and neither does this answer", set.Name)}}
	}
	const oneNode = "it is counted on every node, whatever the node's name"
	note := func(given bool, name, why string) {
		if given {
			d.doubts = append(d.doubts, fmt.Sprintf("DaemonSet %q: spec.template.spec.%s: %s", set.Name, name, why))
		}
	}
	note(spec.RuntimeClassName != nil, "runtimeClassName", runtimeClassMayAdd)
	note(spec.NodeName != "", "nodeName", oneNode)
	note(slices.ContainsFunc(requiredTerms(spec), func(t corev1.NodeSelectorTerm) bool { return len(t.MatchFields) > 0 }), "affinity", oneNode)
	note(hasSidecarPorts(spec), "initContainers", sidecarPorts)
	note(d.needs.unknown != "", "containers", unknownRequest(d.needs.unknown))
	for _, term := range requiredTerms(spec) {
		d.terms = append(d.terms, joined(appendExpressions(appendLabels(nil, spec.NodeSelector), term.MatchExpressions)))
	}
	return d, nil
}

// typesIn returns those of the types that a pool's system offers on which the daemon may run. Like Karpenter, it
// counts a daemon that asks for a label that a node only might get, such as one zone.
func (d *daemon) typesIn(s *supply) typeSet {
	on := noTypes(s.catalog)
	if untolerated(s.taints, d.tolerations, true) != nil {
		return on
	}
	for _, term := range d.terms {
		types := slices.Clone(s.offered)
		for _, r := range term {
			if _, ok := s.merge(nil, r); !ok {
				clear(types)
			}
			s.narrow(types, r)
		}
		on.addAll(types)
	}
	return on
}
