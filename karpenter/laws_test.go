package karpenter_test

import (
	"testing"

	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/karpenter"
)

const samples = "../examples/nodespec/samples/karpenter/"

func webPool(t testing.TB) *karpenter.NodePool {
	return laws.Read[karpenter.NodePool](t, samples+"web.yaml")
}

func qovery(t testing.TB) *karpenter.QoveryParameters {
	return laws.Read[karpenter.QoveryParameters](t, samples+"qovery.json")
}

func TestNodePoolLaws(t *testing.T) {
	laws.ModelExcept(t, []laws.Exception{
		{Law: laws.ChangeShows, Path: "spec.template.spec.requirements[]", Why: "Karpenter joins the requirements on a key, so one may add nothing, and reads no values of Exists"},
	}, webPool(t), laws.Read[karpenter.NodePool](t, samples+"static.yaml"))
}

func TestNodePoolSpecLaws(t *testing.T) { laws.Part(t, &webPool(t).Spec) }

func TestQoveryLaws(t *testing.T) { laws.Model(t, qovery(t)) }
