package main

import (
	"bytes"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/examples/webhook/fleet"
	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/karpenter"
)

const webPoolFile = "../nodespec/samples/karpenter/web.yaml"

func webPool(t *testing.T) *karpenter.NodePool { return laws.Read[karpenter.NodePool](t, webPoolFile) }

// step is one kubectl apply of a file with a text replaced.
type step struct {
	old, updated string
	accepted     bool
	prints       string // "" for no warning
}

func (c cluster) applyAll(t *testing.T, file string, steps []step) {
	t.Helper()
	manifest, err := os.ReadFile(file)
	must(t, err)
	for _, s := range steps {
		printed, accepted := c.apply(t, bytes.Replace(manifest, []byte(s.old), []byte(s.updated), 1))
		if accepted != s.accepted || !strings.Contains(printed, s.prints) || s.prints == "" && strings.Contains(printed, "Warning") {
			t.Errorf("%q to %q: want accepted %t and %q, got\n%s", s.old, s.updated, s.accepted, s.prints, printed)
		}
	}
}

// causes returns the fields of an Invalid status.
func causes(t *testing.T, err error) []string {
	t.Helper()
	status, ok := errors.AsType[*apierrors.StatusError](err)
	if !ok || !apierrors.IsInvalid(err) {
		t.Fatalf("want an Invalid status, got %v", err)
	}
	var fields []string
	for _, cause := range status.ErrStatus.Details.Causes {
		fields = append(fields, cause.Field)
	}
	return fields
}

func (c cluster) testNodePool(t *testing.T) {
	// The CRD alone accepts both of these faults.
	pool := webPool(t)
	pool.Spec.Template.Spec.StartupTaints = pool.Spec.Template.Spec.Taints
	pool.Spec.Disruption.Budgets[2].Schedule = "0 0 * * sat-sun"
	want := []string{"spec.disruption.budgets[2].schedule", "spec.template.spec.startupTaints[0]"}
	if diff := cmp.Diff(want, causes(t, c.Create(t.Context(), pool))); diff != "" {
		t.Error(diff)
	}

	c.applyAll(t, webPoolFile, []step{
		{accepted: true},
		{"cpu: 400", "cpu: 500", true, ""},
		{"mon-fri", "1-7", false, "write 0-6 or *"},
		{"1600Gi", "1600m", true, `Warning: spec.limits[memory]: "1600m" is 1.6 bytes`},
		{"[amd64, arm64]", "[arm64]", true, "Warning: this replaces nodes: spec.template.spec.requirements[key=kubernetes.io/arch].values"},
		{accepted: true}, // widening again replaces nothing
	})

	// Both empty lists mean something, and must pass the defaulting webhook.
	pool = webPool(t)
	pool.Name, pool.Spec.Disruption.Budgets, pool.Spec.Template.Spec.Requirements = "bare", []karpenter.Budget{}, []karpenter.Requirement{}
	sent, stored := pool.DeepCopy(), new(karpenter.NodePool)
	must(t, c.Create(t.Context(), pool))
	must(t, c.Get(t.Context(), client.ObjectKeyFromObject(pool), stored))
	sent.Default()
	if diff := cmp.Diff(sent.Spec, stored.Spec); diff != "" {
		t.Errorf("(-defaulted by us +stored):\n%s", diff)
	}
}

func (c cluster) testFleet(t *testing.T) {
	c.applyAll(t, "fleet.yaml", []step{
		{accepted: true},
		{"size: 5", "size: 7", true, ""},
		{"weight: 10", "weight: 500", true, ""}, // the team's layer removes it
		{"spotPercentage: 0", "spotPercentage: 101", false, `launchSpec.strategies[0].spotPercentage: 101: must be from 0 to 100 (from layer "team")`},
		{"EC2NodeClass, name: private", "EC2NodeClass, name: ''", false, "nodeClassRef.name: required (no layer sets it)"},
		{"kind: EC2NodeClass", "kind: Other", false, `cannot change from "EC2NodeClass"; create a new object instead (from layer "platform")`},
		{"[nodePool.spec.weight]", "[nodePool.spec.template.spec.requirements]", false, `to unset, but layer "platform" locked it`},
		{"[nodePool.spec.weight]", "[nodePool.spec.wieght]", false, `did you mean "weight"?`},
		{"cpu: 200", "memory: 200m", true, `from layer "team" (suspect-unit)`},
		{"m1.large", "m1.xlarge", true, `Warning: this replaces nodes: machinePool.flavorConfig.name: "m1.large" -> "m1.xlarge" (roll)`},
	})

	f := laws.Read[fleet.Fleet](t, "fleet.yaml")
	f.Name = "other"
	f.Spec.Layers[0].Set.NodePool.Spec.Template.Spec.ExpireAfter = "30d"
	f.Spec.Layers[1].Set.NodePool.Spec.Weight = new(int32(500))
	if diff := cmp.Diff([]string{"spec.layers[0]", "spec.layers[1]"}, causes(t, c.Create(t.Context(), f))); diff != "" {
		t.Error(diff)
	}
}

func TestThousandsOfFaultsAreCutShort(t *testing.T) {
	pool := webPool(t)
	pool.Spec.Template.Spec.Taints = make([]nodespec.Taint, 10_000)
	_, err := guard[karpenter.NodePool, *karpenter.NodePool]{}.ValidateCreate(t.Context(), pool)
	if got := len(causes(t, err)); got != mostListed+1 || !strings.Contains(err.Error(), "not listed") {
		t.Errorf("got %d causes", got)
	}
}
