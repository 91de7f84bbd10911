package karpenter

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/plan"
)

func (u *upgrade) readPool(set *nodespec.Set, old bool) {
	var left leftOver
	if old {
		left = reshapePool(u.plain.Root)
	}
	pool := new(NodePool)
	decoded := decodeTree(u, pool, u.plain.Root, "")
	u.readKubelet(left.kubelet, pool)
	if !decoded {
		return
	}
	// A server writes resources: {} into each pool that it stores.
	if r := left.resources; r != nil && (!r.Is(document.Object) || len(r.Items) > 0) {
		u.warn("spec.template.spec.resources", code.NotCarried, "v1 has no such field, and v1beta1 allowed nothing in it")
	}
	var errs field.ErrorList
	if old {
		pool.APIVersion, pool.Kind = APIVersion, "NodePool"
		errs = upgradeDisruption(&pool.Spec)
		u.completeReference(set, &pool.Spec.Template.Spec)
		u.warnOfExpiry(&pool.Spec)
	}
	u.NodePool = pool
	u.refuse(append(errs, u.release.poolFaults(pool)...), plan.For[NodePool](), u.plain)
}

// upgradeDisruption writes out that v1beta1 consolidated at once.
func upgradeDisruption(spec *NodePoolSpec) (errs field.ErrorList) {
	spec.Disruption = cmp.Or(spec.Disruption, &Disruption{})
	d := spec.Disruption
	if d.ConsolidationPolicy == ConsolidationPolicyWhenEmpty && d.ConsolidateAfter == "" {
		path := poolPaths.spec.Child("disruption", "consolidateAfter")
		errs = append(errs, field.Required(path, "v1beta1 needs it with WhenEmpty, as in 30s").WithOrigin("wait-when-empty"))
	}
	d.ConsolidationPolicy = cmp.Or(d.ConsolidationPolicy, ConsolidationPolicyWhenEmptyOrUnderutilized)
	d.ConsolidateAfter = cmp.Or(d.ConsolidateAfter, "0s")
	return errs
}

// completeReference adds the group and the kind that v1beta1 took from the cluster's cloud.
func (u *upgrade) completeReference(set *nodespec.Set, node *NodeClaimTemplateSpec) {
	ref := node.NodeClassRef
	if ref == nil || ref.Group != "" && ref.Kind != "" {
		return
	}
	candidates := []nodespec.Reference{
		{Group: awsGroup, Kind: "EC2NodeClass", Name: ref.Name},
		{Group: azureGroup, Kind: "AKSNodeClass", Name: ref.Name},
	}
	if slices.ContainsFunc(node.Requirements, func(r Requirement) bool { return strings.HasPrefix(r.Key, azureGroup+"/") }) {
		slices.Reverse(candidates)
	}
	for _, c := range candidates {
		if ref.Group == c.Group || ref.Kind == c.Kind || ref.Group == "" && ref.Kind == "" && set.Find(u.From, c) != nil {
			ref.Group, ref.Kind = c.Group, c.Kind
			return
		}
	}
	if ref.Group == "" && ref.Kind == "" {
		ref.Group, ref.Kind = candidates[0].Group, candidates[0].Kind
		u.warn("spec.template.spec.nodeClassRef", code.NodeClassAssumed, "it names no kind, and the class is not among these documents; it is taken for an %s", ref.Kind)
	}
}

func (u *upgrade) warnOfExpiry(spec *NodePoolSpec) {
	blocks := func(b Budget) bool { return b.Nodes.Canonical() == "0" }
	if life := cmp.Or(spec.Template.Spec.ExpireAfter, defaultExpireAfter); life != nodespec.Never && slices.ContainsFunc(spec.budgets(), blocks) {
		u.warn("spec.disruption.budgets", code.ChangedMeaning, "in v1beta1 a budget of 0 nodes also held back expiry; "+
			"in v1 a node goes at the age of %s all the same, unless expireAfter is Never", life)
	}
}
