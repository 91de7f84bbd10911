package main

import (
	"context"
	"fmt"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/karpenter/forecast"
	"github.com/nodespec/nodespec/scheduling/fit/ec2"
	"github.com/nodespec/nodespec/scheduling/fit/snapshot"
)

// roll is what a change does to the running nodes.
type roll struct {
	change nodespec.Change // the first that may replace nodes
	nodes  int32           // those that would stay without it
	held   int
	hold   string // what holds the first of those
}

func (r roll) String() string {
	text := fmt.Sprintf("this replaces %d of the running nodes: %s", r.nodes, r.change)
	if r.held > 0 {
		text += fmt.Sprintf("; %d would be held up, such as %s", r.held, r.hold)
	}
	return text
}

// count asks forecast about the cluster as it is now. A class may serve other pools than the fleet's.
func (r *roll) count(ctx context.Context, c client.Reader, change forecast.Change) error {
	running, err := readCluster(ctx, c)
	if err != nil {
		return err
	}
	pools, err := forecast.Of(forecast.Question{Running: running, Catalog: ec2.Catalog(), Change: change, At: time.Now()})
	for _, pool := range pools {
		for _, node := range pool.Nodes {
			if node.Cause == "" || node.UnderWay {
				continue
			}
			if r.nodes++; node.Left == nil {
				continue
			}
			if r.held++; r.held == 1 {
				r.hold = node.Name + ": " + node.Left.Message
			}
		}
	}
	return err
}

func readCluster(ctx context.Context, c client.Reader) (*snapshot.Cluster, error) {
	var objects snapshot.Builder
	for _, list := range []client.ObjectList{
		&karpenter.NodePoolList{}, &karpenter.EC2NodeClassList{}, &karpenter.NodeClaimList{},
		&corev1.NodeList{}, &corev1.PodList{}, &appsv1.DaemonSetList{}, &policyv1.PodDisruptionBudgetList{},
		&corev1.PersistentVolumeClaimList{}, &corev1.PersistentVolumeList{}, &storagev1.StorageClassList{},
	} {
		if err := c.List(ctx, list); err != nil {
			return nil, err
		}
		if err := meta.EachListItem(list, objects.Add); err != nil {
			return nil, err
		}
	}
	return objects.Build()
}
