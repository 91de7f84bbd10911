package conformance

import (
	"context"
	"maps"
	"time"

	"github.com/awslabs/operatorpkg/status"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clocktesting "k8s.io/utils/clock/testing"
	"sigs.k8s.io/controller-runtime/pkg/client"
	upstream "sigs.k8s.io/karpenter/pkg/apis/v1"
	"sigs.k8s.io/karpenter/pkg/cloudprovider"
	"sigs.k8s.io/karpenter/pkg/controllers/nodeclaim/disruption"
	"sigs.k8s.io/karpenter/pkg/test/v1alpha1"
)

// A fleet runs Karpenter's own disruption controller over nodes that exist only as claims. The cluster holds one
// pool, and the cloud sees no drift of its own.
type fleet struct {
	cluster    *onePool
	controller *disruption.Controller
}

var launched = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

func newFleet() fleet {
	cluster := &onePool{}
	return fleet{cluster, disruption.NewController(clocktesting.NewFakeClock(launched), cluster, stillCloud{})}
}

// storedPool returns a pool as Karpenter reads it from the server, stamped with its hash.
func storedPool(doc object) *upstream.NodePool {
	stored, _ := upstreamServer().read(doc)
	pool := parse[*upstream.NodePool](encode(stored.Object))
	pool.Annotations = map[string]string{
		upstream.NodePoolHashAnnotationKey:        pool.Hash(),
		upstream.NodePoolHashVersionAnnotationKey: upstream.NodePoolHashVersion,
	}
	return pool
}

// drifts says whether a node with these labels, launched from one pool, is marked as drifted under another.
func (f fleet) drifts(labels map[string]string, from, under *upstream.NodePool) bool {
	claim := &upstream.NodeClaim{
		ObjectMeta: metav1.ObjectMeta{
			Labels:            map[string]string{upstream.NodePoolLabelKey: from.Name},
			Annotations:       from.Annotations,
			CreationTimestamp: metav1.NewTime(launched),
		},
		Spec: upstream.NodeClaimSpec{NodeClassRef: &upstream.NodeClassReference{Group: v1alpha1.Group, Kind: "TestNodeClass"}},
	}
	maps.Copy(claim.Labels, labels)
	claim.StatusConditions().SetTrue(upstream.ConditionTypeLaunched)
	f.cluster.pool = under
	must(f.controller.Reconcile(quiet, claim))
	return claim.StatusConditions().IsTrue(upstream.ConditionTypeDrifted)
}

type onePool struct {
	client.Client
	pool *upstream.NodePool
}

func (c *onePool) Get(_ context.Context, _ client.ObjectKey, into client.Object, _ ...client.GetOption) error {
	*into.(*upstream.NodePool) = *c.pool
	return nil
}

func (*onePool) Status() client.SubResourceWriter { return noWrites{} }

type noWrites struct{ client.SubResourceWriter }

func (noWrites) Patch(context.Context, client.Object, client.Patch, ...client.SubResourcePatchOption) error {
	return nil
}

type stillCloud struct{ cloudprovider.CloudProvider }

func (stillCloud) GetSupportedNodeClasses() []status.Object {
	return []status.Object{&v1alpha1.TestNodeClass{}}
}

func (stillCloud) IsDrifted(context.Context, *upstream.NodeClaim) (cloudprovider.DriftReason, error) {
	return "", nil
}
