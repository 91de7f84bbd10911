package conformance

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/karpenter/pkg/apis"

	"github.com/nodespec/nodespec/karpenter"
)

var upstreamServer = sync.OnceValue(func() *server {
	return newServer(&subject{
		group: apis.Group, kind: "NodePool", crd: poolCRD,
		controllerFaults: controllerFaults, controllerRefuses: controllerRefuses, controllerChecks: controllerChecks, redundant: redundantInPool(),
		model: modelOf(karpenter.Release.ValidateNodePool), respell: respellPool,
		edges: poolEdges, parts: parts, valid: generator.pool, revise: generator.revise, touch: generator.touch,
		canBeStored: hasNodeClass, covers: isNotAutoMode,
	}, poolCRD())
})

func poolCRD() object {
	crd := readCRD(apis.NodePoolCRD, "karpenter.sh_nodepools.yaml")
	// AWS's build adds a rule on its own label keys. Their list grows with each release, so for us that is a warning.
	for _, path := range []string{templateLabels, requirements + ".*.key"} {
		schema := schemaAt(crd, path)
		schema["x-kubernetes-validations"] = slices.DeleteFunc(getList(schema, "x-kubernetes-validations"), func(rule any) bool {
			return strings.Contains(get(rule, "rule").(string), `endsWith("karpenter.k8s.aws")`)
		})
	}
	// A CRD from before the newest release came out may lack this, which we know by reading.
	if reason := schemaAt(crd, budgets+".*.reasons.*"); isNewest() && !slices.Contains(getList(reason, "enum"), any("Unhealthy")) {
		reason["enum"] = append(getList(reason, "enum"), "Unhealthy")
	}
	return crd
}

func redundantInPool() map[string]string {
	redundant := map[string]string{
		"spec.disruption.budgets.* requires nodes": "it has a default",
		"spec.replicas format":                     "the scale subresource asks for more",
		"spec.replicas minimum":                    "the scale subresource asks for the same",
		"spec.weight format":                       "the range asks for more",
		templateLabels + ".* maxLength":            "Karpenter asks for the same",
		templateLabels + ".* pattern":              "Karpenter asks for the same",
		requirements + ".* requires operator":      "the CEL rules fail without it",
		requirements + ".*.values maxLength":       "it stands on the list, where it means nothing",
		requirements + ".*.values pattern":         "it stands on the list, where it means nothing",
		taints + ".*.key minLength":                "the pattern asks for more",
		startupTaints + ".*.key minLength":         "the pattern asks for more",
	}
	if !isAtLeast(9) {
		for _, path := range []string{templateLabels, requirements + ".*.key"} {
			redundant[path+` CEL: label "kubernetes.io/hostname" is restricted`] = "its whole domain is restricted"
		}
	}
	return redundant
}

func respellPool(pool object) any {
	for name, amount := range getObject(pool, limits) {
		getObject(pool, limits)[name] = fmt.Sprint(amount)
	}
	for _, taint := range slices.Concat(getList(pool, taints), getList(pool, startupTaints)) {
		if added := get(taint, "timeAdded"); added != nil {
			set(taint.(object), "timeAdded", parse[metav1.Time](encode(added)))
		}
	}
	if metadata := getObject(pool, "spec.template.metadata"); metadata != nil && len(metadata) == 0 {
		set(pool, "spec.template.metadata", absent{})
	}
	// Default follows the newest release. An older one can only have stored a pool without this.
	if !isNewest() && get(pool, consolidateAfter) == nil && get(pool, "spec.disruption") != nil {
		set(pool, consolidateAfter, "0s")
	}
	return pool["spec"]
}

func isNotAutoMode(pool object) bool { return get(pool, nodeClassRef+".group") != "eks.amazonaws.com" }

func hasNodeClass(pool object) bool {
	return get(pool, nodeClassRef+".group") != nil && get(pool, nodeClassRef+".kind") != nil
}

func (g generator) touch(pool object, path string) {
	switch path {
	case requirements:
		g.insert(pool, path, g.requirement())
	case taints, startupTaints:
		g.insert(pool, path, object{"key": "touched", "effect": "NoExecute"})
	case budgets:
		g.insert(pool, path, object{"nodes": "7"})
	case templateLabels, limits:
		put(pool, path, "nodes", "7")
	case "spec.disruption", consolidateAfter:
		set(pool, consolidationPolicy, since(14, "Balanced", "WhenEmpty"))
	default:
		set(pool, nodeClassRef+".name", "touched")
	}
}
