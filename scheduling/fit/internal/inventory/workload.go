package inventory

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/suggest"
	"github.com/nodespec/nodespec/scheduling"
	"github.com/nodespec/nodespec/scheduling/fit/internal/manifest"
	"github.com/nodespec/nodespec/scheduling/v1alpha2"
	"github.com/nodespec/nodespec/scheduling/v1beta1"
)

// Workload is a document that has pods.
type Workload struct {
	Object *nodespec.Object
	// Value is one of Kubernetes's own types. That of a Rollout is a Deployment.
	Value    runtime.Object
	Warnings []nodespec.Warning
	// Err is why Value cannot be used.
	Err error
	// Clusters are those that it goes to. There are several if it lies between them.
	Clusters []*Cluster

	rollout   *manifest.Rollout
	takenOver bool // a Rollout ends its pods
}

// IsWorkload reports whether a document, which may be nil, is of a kind that has pods.
func IsWorkload(o *nodespec.Object) bool {
	return o != nil && manifest.RoleOf(o.APIVersion, o.KubernetesKind) == manifest.Workload
}

// Workload returns that of a document, or nil.
func (v *Inventory) Workload(o *nodespec.Object) *Workload { return rules.OrEmpty(v.items[o]).workload }

// WorkloadsWhere returns the cluster's valid workloads that pass a test.
func (c *Cluster) WorkloadsWhere(passes func(*Workload) bool) []*Workload {
	return slices.DeleteFunc(slices.Clone(c.workloads), func(w *Workload) bool { return w.Err != nil || !passes(w) })
}

// PodsOf returns how many pods a workload of so many replicas has in the cluster.
func (c *Cluster) PodsOf(w *Workload, replicas int64, atMaximum bool) int64 {
	scaler, scaled := c.Scalers[w]
	switch {
	case w.takenOver:
		return 0
	case !scaled:
		return replicas
	}
	pods, most := scaler.Scale(replicas)
	if atMaximum {
		return most
	}
	return pods
}

// Among returns the name of one of the workload's clusters if it has several, and else "".
func (w *Workload) Among(c *Cluster) string {
	if len(w.Clusters) == 1 {
		return ""
	}
	return c.title()
}

// Between returns the error of a workload that has several clusters.
func (w *Workload) Between() error {
	return faultAt(w.Object, "", "the pools of %s and those of %s are of two clusters, and this %s lies in neither; give the files of one cluster",
		w.Clusters[0].title(), w.Clusters[1].title(), w.Object.KubernetesKind)
}

// Scaler is an autoscaler and its document.
type Scaler struct {
	*manifest.Autoscaler
	Object *nodespec.Object
}

// targetsOf returns the workloads that an autoscaler or a rollout may mean.
func (v *Inventory) targetsOf(from *nodespec.Object, target manifest.Target) (found []*Workload) {
	to := nodespec.Reference{Group: schema.FromAPIVersionAndKind(target.APIVersion, "").Group, Kind: target.Kind, Namespace: from.Namespace, Name: target.Name}
	if to.Group == "" || to.Group == "extensions" {
		to.Group = appsv1.GroupName
	}
	named := v.set.Find(from, to)
	if named == nil {
		inOtherNamespace, _ := v.set.Follow(from, "", to)
		named = []*nodespec.Object{inOtherNamespace}
	}
	for _, o := range named {
		if w := v.Workload(o); w != nil && target.Name != "" {
			found = append(found, w)
		}
	}
	return found
}

// followRollouts gives each Rollout that refers to a Deployment the pods of that one.
func (v *Inventory) followRollouts() {
	for _, w := range v.Workloads {
		if w.Err != nil || w.rollout == nil || w.rollout.Spec.WorkloadRef == nil {
			continue
		}
		target := w.rollout.Spec.WorkloadRef.Target
		var model *appsv1.Deployment
		found := v.targetsOf(w.Object, target)
		if len(found) == 1 && found[0].Err == nil && found[0].rollout == nil {
			model, _ = found[0].Value.(*appsv1.Deployment)
		}
		if model == nil {
			w.Err = faultAt(w.Object, "spec.workloadRef", "%s: its pods are not known; give one valid Deployment of this name", suggest.Quote(target.Name))
			continue
		}
		if w.rollout.Spec.Template = model.Spec.Template; w.rollout.Spec.Selector == nil {
			w.rollout.Spec.Selector = model.Spec.Selector
		}
		w.Value, found[0].takenOver = w.rollout.Deployment(), w.rollout.TakesOver()
	}
}

// Group returns the PodGroup of that name which a workload means, or nil.
func (v *Inventory) Group(w *Workload, name string) *scheduling.GroupSpec {
	o, _ := v.set.Follow(w.Object, "", nodespec.Reference{Group: "scheduling.k8s.io", Kind: "PodGroup", Namespace: w.Object.Namespace, Name: name})
	if group := nodespec.ValueOf[v1beta1.PodGroup](o); group != nil {
		return &group.Spec.GroupSpec
	}
	if group := nodespec.ValueOf[v1alpha2.PodGroup](o); group != nil {
		return &group.Spec.GroupSpec
	}
	return nil
}
