package palette_test

import (
	"testing"

	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/palette"
)

const samples = "../examples/nodespec/samples/palette/"

func workers(t testing.TB) *palette.OpenStackMachinePool {
	return laws.Read[palette.OpenStackMachinePool](t, samples+"workers.yaml")
}

func controlPlane(t testing.TB) *palette.OpenStackMachinePool {
	return laws.Read[palette.OpenStackMachinePool](t, samples+"control-plane.json")
}

func TestOpenStackMachinePoolLaws(t *testing.T) {
	laws.ModelExcept(t, []laws.Exception{
		{Law: laws.RecreateIsRefused, Path: "name", IfLeftOut: true, Why: "the schema lets a name be left out; it may then be any, so Diff takes the worst"},
	}, workers(t), controlPlane(t))
}

func TestMachinePoolLaws(t *testing.T) { laws.Part(t, &workers(t).MachinePool) }
