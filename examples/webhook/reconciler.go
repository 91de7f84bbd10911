package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/examples/webhook/fleet"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/karpenter/forecast"
)

const fieldOwner = client.FieldOwner("fleet")

// recount is how often a change that waits is forecast again, since nodes come and go.
const recount = 5 * time.Minute

var (
	poolKind  = schema.FromAPIVersionAndKind(karpenter.APIVersion, "NodePool")
	classKind = schema.FromAPIVersionAndKind(karpenter.EC2NodeClassAPIVersion, "EC2NodeClass")
)

// reconciler makes a Fleet's EC2NodeClass and NodePool what its layers add up to.
type reconciler struct {
	client.Client
	cluster client.Reader // for a forecast, which is too rare to be worth a cache of all pods
}

func addReconciler(manager ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(manager).
		For(&fleet.Fleet{}).Owns(newObject(poolKind, "")).Owns(newObject(classKind, "")).
		Complete(reconciler{manager.GetClient(), manager.GetAPIReader()})
}

// newObject is unstructured, since a typed object would drop the fields of a newer release.
func newObject(kind schema.GroupVersionKind, name string) *unstructured.Unstructured {
	object := new(unstructured.Unstructured)
	object.SetGroupVersionKind(kind)
	object.SetName(name)
	return object
}

func (r reconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	f := new(fleet.Fleet)
	if err := r.Get(ctx, request.NamespacedName, f); err != nil || f.DeletionTimestamp != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	applied := metav1.Condition{Type: fleet.ConditionApplied, Status: metav1.ConditionFalse, ObservedGeneration: f.Generation}
	waiting, err := r.sync(ctx, f)
	var result ctrl.Result
	switch {
	case apierrors.IsConflict(err):
		applied.Reason, applied.Message = fleet.ReasonConflict, err.Error()
	case err != nil:
		applied.Reason, applied.Message = fleet.ReasonFailed, err.Error()
	case waiting.nodes > 0:
		applied.Reason, result.RequeueAfter = fleet.ReasonRollNotApproved, recount
		applied.Message = fmt.Sprintf("%s; to go on, annotate the fleet with %s=%d", waiting, fleet.ApproveRollAnnotation, f.Generation)
	default:
		applied.Status, applied.Reason = metav1.ConditionTrue, fleet.ReasonApplied
	}
	applied.Message = fmt.Sprintf("%.4000s", applied.Message) // the server limits it
	if meta.SetStatusCondition(&f.Status.Conditions, applied) {
		f.Status.NodesToReplace = waiting.nodes // the message holds it too, so it changes only with the condition
		err = errors.Join(err, r.Status().Update(ctx, f))
	}
	if err != nil {
		return ctrl.Result{}, err
	}
	return result, nil
}

// sync writes nothing while a change would replace a running node and is not approved. It returns that roll.
func (r reconciler) sync(ctx context.Context, f *fleet.Fleet) (roll, error) {
	settings, _, err := f.Resolve()
	if err != nil {
		return roll{}, err
	}
	class, classErr := prepare(ctx, r, f, classKind, settings.NodeClass)
	pool, poolErr := prepare(ctx, r, f, poolKind, settings.NodePool)
	if err := errors.Join(classErr, poolErr); err != nil {
		return roll{}, err
	}
	approved := f.Annotations[fleet.ApproveRollAnnotation] == strconv.FormatInt(f.Generation, 10)
	changes := slices.Concat(class.changes, pool.changes)
	if i := slices.IndexFunc(changes, func(c nodespec.Change) bool { return c.Impact >= nodespec.ImpactRoll }); i >= 0 && !approved {
		waiting := roll{change: changes[i]}
		if err := waiting.count(ctx, r.cluster, changeOf(class, pool)); err != nil || waiting.nodes > 0 {
			return waiting, err
		}
	}
	for _, w := range []write{class, pool} {
		if w.needed {
			if err := r.Patch(ctx, w.object, w.body, fieldOwner); err != nil {
				return roll{}, err
			}
		}
	}
	return roll{}, nil
}

func changeOf(writes ...write) (change forecast.Change) {
	for _, w := range writes {
		switch result := w.result.(type) {
		case *karpenter.NodePool:
			change.Pools = append(change.Pools, result)
		case karpenter.NodeClass:
			change.Classes = append(change.Classes, result)
		}
	}
	return change
}

// write is a server-side apply, and what it would change in a stored object.
type write struct {
	needed  bool
	object  *unstructured.Unstructured
	body    client.Patch
	result  client.Object // what the server would store
	changes []nodespec.Change
}

func prepare[T any, M object[T]](ctx context.Context, c client.Client, owner *fleet.Fleet, kind schema.GroupVersionKind, wanted M) (write, error) {
	if wanted == nil {
		return write{}, nil
	}
	if err := ctrl.SetControllerReference(owner, wanted, c.Scheme()); err != nil {
		return write{}, err
	}
	w := write{object: newObject(kind, wanted.GetName())}
	live := new(nodespec.Live[T])
	err := c.Get(ctx, client.ObjectKeyFromObject(w.object), w.object)
	if err == nil {
		live, err = decodeLive[T](w.object)
	}
	if client.IgnoreNotFound(err) != nil {
		return write{}, err
	}
	stored := live.Value
	live.Value = wanted
	body, err := live.ApplyBody(nodespec.ApplyOptions{OmitUnknown: true})
	if err != nil {
		return write{}, err
	}
	w.body = client.RawPatch(types.ApplyPatchType, body)

	// Only the server knows which fields other managers keep.
	trial := w.object.DeepCopy()
	if err := c.Patch(ctx, trial, w.body, fieldOwner, client.DryRunAll); err != nil {
		return write{}, err
	}
	result, err := decodeLive[T](trial)
	if err != nil {
		return write{}, err
	}
	if w.result = M(result.Value); stored != nil {
		w.changes = M(result.Value).Diff(stored)
	}
	w.needed = stored == nil || len(w.changes) > 0
	return w, nil
}

func decodeLive[T any](object *unstructured.Unstructured) (*nodespec.Live[T], error) {
	doc, err := nodespec.DocumentOf(object.Object)
	if err != nil {
		return nil, err
	}
	return nodespec.DecodeLive[T](doc)
}
