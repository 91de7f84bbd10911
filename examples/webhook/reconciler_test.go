package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/examples/webhook/fleet"
	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/karpenter"
)

// story is one fleet, and a reconciler that runs only when it is asked to.
type story struct {
	cluster
	t          *testing.T
	name       string
	reconciler reconciler
	writes     *atomic.Int64
}

type countWrites struct {
	http.RoundTripper
	writes *atomic.Int64
}

func (c countWrites) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.Method != http.MethodGet && !request.URL.Query().Has("dryRun") {
		c.writes.Add(1)
	}
	return c.RoundTripper.RoundTrip(request)
}

// newStory stores the sample fleet. It, its pool and its class all get the name.
func (c cluster) newStory(t *testing.T, name string) story {
	s := story{cluster: c, t: t, name: name, writes: new(atomic.Int64)}
	config := rest.CopyConfig(c.config)
	config.Wrap(func(next http.RoundTripper) http.RoundTripper { return countWrites{next, s.writes} })
	counted, err := client.New(config, client.Options{Scheme: c.Scheme()})
	must(t, err)
	s.reconciler = reconciler{counted, counted}

	f := laws.Read[fleet.Fleet](t, "fleet.yaml")
	base := f.Spec.Layers[0].Set
	f.Name, base.NodePool.Name, base.NodeClass.Name, base.NodePool.Spec.Template.Spec.NodeClassRef.Name = name, name, name, name
	must(t, c.Create(t.Context(), f))
	return s
}

func (s story) fleet() *fleet.Fleet {
	s.t.Helper()
	f := new(fleet.Fleet)
	must(s.t, s.Get(s.t.Context(), client.ObjectKey{Name: s.name}, f))
	return f
}

// override merges more settings into the team's layer.
func (s story) override(settings string) error {
	s.t.Helper()
	f := s.fleet()
	f.Spec.Layers[1].Set = laws.Edit(s.t, f.Spec.Layers[1].Set, settings)
	return s.Update(s.t.Context(), f)
}

// reconcile holds one run to a reason and a number of writes, those of the status included.
func (s story) reconcile(reason string, writes int64) metav1.Condition {
	s.t.Helper()
	s.writes.Store(0)
	_, err := s.reconciler.Reconcile(s.t.Context(), ctrl.Request{NamespacedName: client.ObjectKey{Name: s.name}})
	got := meta.FindStatusCondition(s.fleet().Status.Conditions, fleet.ConditionApplied)
	if got == nil || got.Reason != reason || s.writes.Load() != writes || (err != nil) != (reason == fleet.ReasonConflict) {
		s.t.Fatalf("want %s after %d writes, got %v after %d, and the error %v", reason, writes, got, s.writes.Load(), err)
	}
	return *got
}

func (s story) stored(kind schema.GroupVersionKind) *unstructured.Unstructured {
	s.t.Helper()
	object := newObject(kind, s.name)
	must(s.t, s.Get(s.t.Context(), client.ObjectKeyFromObject(object), object))
	return object
}

// want holds the value at a dotted path to what YAML text says.
func (s story) want(kind schema.GroupVersionKind, path, text string) {
	s.t.Helper()
	value, _, _ := unstructured.NestedFieldNoCopy(s.stored(kind).Object, strings.Split(path, ".")...)
	got, err := json.Marshal(value)
	must(s.t, err)
	want, err := yaml.YAMLToJSON([]byte(text))
	must(s.t, err)
	if string(got) != string(want) {
		s.t.Errorf("%s: got %s, want %s", path, got, want)
	}
}

// applyAsOther sets fields of the pool's spec in another manager's name.
func (s story) applyAsOther(spec string) error {
	body := "{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: " + s.name + "}, spec: " + spec + "}"
	return s.Patch(s.t.Context(), newObject(poolKind, s.name), client.RawPatch(types.ApplyPatchType, []byte(body)), client.FieldOwner("other"), client.ForceOwnership)
}

func eventually(t *testing.T, try func() error) {
	t.Helper()
	var last error
	if wait.PollUntilContextTimeout(t.Context(), 100*time.Millisecond, time.Minute, true, func(context.Context) (bool, error) {
		last = try()
		return last == nil, nil
	}) != nil {
		t.Fatal(last)
	}
}

func (c cluster) testSecondReconcile(t *testing.T) {
	s := c.newStory(t, "steady")
	s.reconcile(fleet.ReasonApplied, 3)
	s.want(poolKind, "spec.limits", "{cpu: '200', memory: 1600Gi}")
	s.want(classKind, "spec.role", "search-nodes")
	before := []any{s.stored(poolKind), s.stored(classKind), s.fleet()}
	s.reconcile(fleet.ReasonApplied, 0)
	if diff := cmp.Diff(before, []any{s.stored(poolKind), s.stored(classKind), s.fleet()}); diff != "" {
		t.Error(diff)
	}

	must(t, s.override("nodePool: {spec: {limits: {cpu: 200000m}}}")) // the same amount
	s.reconcile(fleet.ReasonApplied, 1)
	if diff := cmp.Diff(before[0], s.stored(poolKind)); diff != "" {
		t.Error(diff)
	}
}

func (c cluster) testOtherManagers(t *testing.T) {
	s := c.newStory(t, "shared")
	s.reconcile(fleet.ReasonApplied, 3)
	must(t, s.applyAsOther("{weight: 7, limits: {cpu: 200}}")) // a number, where the fleet wrote "200"
	must(t, s.override("nodePool: {spec: {limits: {memory: 800Gi}}}"))
	s.reconcile(fleet.ReasonApplied, 2)
	s.want(poolKind, "spec.weight", "7")
	s.want(poolKind, "spec.limits", "{cpu: 200, memory: 800Gi}")

	// The Go value alone would have conflicted.
	settings, _, err := s.fleet().Resolve()
	must(t, err)
	body, err := (&nodespec.Live[karpenter.NodePool]{Value: settings.NodePool}).ApplyBody(nodespec.ApplyOptions{})
	must(t, err)
	if err := c.Patch(t.Context(), s.stored(poolKind), client.RawPatch(types.ApplyPatchType, body), fieldOwner, client.DryRunAll); !apierrors.IsConflict(err) {
		t.Errorf("want a conflict, got %v", err)
	}

	must(t, s.override("nodePool: {spec: {limits: {cpu: 100}}}"))
	if got := s.reconcile(fleet.ReasonConflict, 1); !strings.Contains(got.Message, `conflict with "other"`) {
		t.Errorf("got %s", got.Message)
	}
	s.want(poolKind, "spec.limits.cpu", "200")
}

// upgradePools gives the NodePool's CRD two fields, as a newer release might.
func (c cluster) upgradePools(t *testing.T) {
	const disruption = "/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/disruption/properties"
	const patch = `[{"op": "add", "path": "` + disruption + `/futureKnob", "value": {"type": "integer"}},
		{"op": "add", "path": "` + disruption + `/budgets/items/properties/futureNote", "value": {"type": "string"}}]`
	crd := newObject(schema.FromAPIVersionAndKind("apiextensions.k8s.io/v1", "CustomResourceDefinition"), "nodepools.karpenter.sh")
	must(t, c.Patch(t.Context(), crd, client.RawPatch(types.JSONPatchType, []byte(patch))))
}

func (c cluster) testUnknownFields(t *testing.T) {
	const budgets = "[{nodes: 20%, futureNote: kept}]"
	c.upgradePools(t)
	s := c.newStory(t, "newer")
	s.reconcile(fleet.ReasonApplied, 3)
	eventually(t, func() error { return s.applyAsOther("{disruption: {futureKnob: 1, budgets: " + budgets + "}}") })
	s.reconcile(fleet.ReasonApplied, 0)
	must(t, s.override("nodePool: {spec: {limits: {cpu: 100}}}"))
	s.reconcile(fleet.ReasonApplied, 2)
	s.want(poolKind, "spec.limits.cpu", "'100'")
	s.want(poolKind, "spec.disruption.futureKnob", "1")
	s.want(poolKind, "spec.disruption.budgets", budgets)
	for _, entry := range s.stored(poolKind).GetManagedFields() {
		if entry.Manager == string(fieldOwner) && strings.Contains(entry.FieldsV1.String(), "futureKnob") {
			t.Error("the reconciler claims a field that it does not know")
		}
	}

	// A merge patch keeps them too, and its precondition holds.
	pool := s.stored(poolKind)
	live, err := decodeLive[karpenter.NodePool](pool)
	must(t, err)
	live.Value.Spec.Disruption.Budgets[0].Nodes = "5%"
	patch, err := live.Patch(nodespec.PatchOptions{Precondition: true})
	must(t, err)
	must(t, c.Patch(t.Context(), pool, client.RawPatch(types.MergePatchType, patch)))
	s.want(poolKind, "spec.disruption.futureKnob", "1")
	s.want(poolKind, "spec.disruption.budgets", "[{nodes: 5%, futureNote: kept}]")
	if err := c.Patch(t.Context(), pool, client.RawPatch(types.MergePatchType, patch)); !apierrors.IsConflict(err) {
		t.Errorf("a stale patch gives %v", err)
	}
}

func (c cluster) testLoosening(t *testing.T) {
	s := c.newStory(t, "guarded")
	for _, settings := range []string{
		"nodePool: {spec: {limits: {cpu: 401}}}",
		"nodePool: {spec: {template: {spec: {requirements: [{key: karpenter.sh/capacity-type, operator: In, values: [reserved]}]}}}}",
		"nodePool: {spec: {disruption: {budgets: []}}}",
		"nodeClass: {spec: {role: admin}}",
	} {
		if err := s.override(settings); !apierrors.IsInvalid(err) || !strings.Contains(err.Error(), `layer "team"`) || !strings.Contains(err.Error(), `layer "platform"`) {
			t.Errorf("%s: got %v", settings, err)
		}
	}
	must(t, s.override("nodePool: {spec: {limits: {cpu: 400}, disruption: {budgets: [{nodes: '1'}]}}}"))
	s.reconcile(fleet.ReasonApplied, 3)
	s.want(poolKind, "spec.disruption.budgets", "[{nodes: 20%}, {nodes: '1'}]")
}

// launch does what Karpenter and a kubelet would.
func (s story) launch(name, zone string, annotations map[string]string) {
	s.t.Helper()
	labels := map[string]string{
		"karpenter.sh/nodepool": s.name, "karpenter.sh/registered": "true", "karpenter.sh/initialized": "true", "karpenter.sh/capacity-type": "on-demand",
		"topology.kubernetes.io/zone": zone, "kubernetes.io/arch": "arm64",
	}
	must(s.t, s.Create(s.t.Context(), &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: labels, Annotations: annotations},
		Spec:       corev1.NodeSpec{ProviderID: name},
		Status:     corev1.NodeStatus{Conditions: []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}}},
	}))
	claim := newObject(poolKind.GroupVersion().WithKind("NodeClaim"), name)
	claim.SetLabels(labels)
	claim.Object["spec"] = map[string]any{"requirements": []any{}, "nodeClassRef": map[string]any{"group": classKind.Group, "kind": classKind.Kind, "name": s.name}}
	must(s.t, s.Create(s.t.Context(), claim))
	launched := map[string]any{"type": "Launched", "status": "True", "reason": "Launched", "lastTransitionTime": "2027-01-01T00:00:00Z"}
	claim.Object["status"] = map[string]any{"providerID": name, "conditions": []any{launched}}
	must(s.t, s.Status().Update(s.t.Context(), claim))
}

func (s story) wantToReplace(nodes int32) {
	s.t.Helper()
	if got := s.fleet().Status.NodesToReplace; got != nodes {
		s.t.Errorf("the status has %d nodes to replace, want %d", got, nodes)
	}
}

func (c cluster) testRoll(t *testing.T) {
	s := c.newStory(t, "rolling")
	approve := func() {
		f := s.fleet()
		metav1.SetMetaDataAnnotation(&f.ObjectMeta, fleet.ApproveRollAnnotation, strconv.FormatInt(f.Generation, 10))
		must(t, c.Update(t.Context(), f))
	}
	s.reconcile(fleet.ReasonApplied, 3)

	// With no node, or none that it reaches, a change waits for nothing.
	must(t, s.override("nodePool: {spec: {template: {metadata: {annotations: {a: b}}}}}"))
	s.reconcile(fleet.ReasonApplied, 2)
	s.launch("n1", "eu-west-1a", nil)
	s.launch("n2", "eu-west-1b", map[string]string{"karpenter.sh/do-not-disrupt": "true"})
	const zones = "nodePool: {spec: {template: {spec: {requirements: [{key: topology.kubernetes.io/zone, operator: In, values: [%s]}]}}}}"
	must(t, s.override(fmt.Sprintf(zones, "eu-west-1a, eu-west-1b")))
	s.reconcile(fleet.ReasonApplied, 2)
	must(t, s.override(fmt.Sprintf(zones, "eu-west-1b")))
	s.reconcile(fleet.ReasonRollNotApproved, 1)
	s.wantToReplace(1)

	must(t, s.override("nodePool: {spec: {limits: {cpu: 100}, template: {spec: {expireAfter: 900h}}}}"))
	got := s.reconcile(fleet.ReasonRollNotApproved, 1)
	if !strings.Contains(got.Message, `-> ["eu-west-1b"] (roll); 1 would be held up, such as n2: `) || !strings.HasSuffix(got.Message, "approve-roll=5") {
		t.Errorf("got %s", got.Message)
	}
	s.wantToReplace(2)
	s.reconcile(fleet.ReasonRollNotApproved, 0)
	s.want(poolKind, "spec.template.spec.expireAfter", "720h")
	approve()
	s.reconcile(fleet.ReasonApplied, 2)
	s.want(poolKind, "spec.template.spec.expireAfter", "900h")
	s.wantToReplace(0)

	// An approval is for one generation. A class's tag rolls nodes too, and the one that drifts already does not count.
	must(t, s.override("nodeClass: {spec: {tags: {team: search}}}"))
	s.reconcile(fleet.ReasonRollNotApproved, 1)
	s.want(classKind, "spec.tags", "null")
	s.wantToReplace(1)
	approve()
	s.reconcile(fleet.ReasonApplied, 2)
	s.want(classKind, "spec.tags", "{team: search}")
}

// testManager comes last, since from then on every fleet is reconciled.
func (c cluster) testManager(t *testing.T) {
	must(t, addReconciler(c.manager))
	s := c.newStory(t, "managed")
	pool := newObject(poolKind, s.name)
	exists := func() error { return c.Get(t.Context(), client.ObjectKeyFromObject(pool), pool) }
	eventually(t, exists)
	must(t, c.Delete(t.Context(), pool))
	eventually(t, exists)
	if !metav1.IsControlledBy(pool, s.fleet()) {
		t.Errorf("the owners are %v", pool.GetOwnerReferences())
	}
}
