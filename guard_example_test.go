package nodespec_test

import (
	"fmt"
	"log"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/palette"
)

func webLayer(name, file string) nodespec.Layer[karpenter.NodePool] {
	layer, err := nodespec.DecodeLayer[karpenter.NodePool](name, load(file))
	if err != nil {
		log.Fatal(err)
	}
	return layer
}

func ExampleGuard() {
	platform, team := webLayer("platform", "samples/karpenter/web.yaml"), webLayer("team", "edits/team.yaml")

	guard, err := nodespec.DecodeGuard(load("edits/guard.yaml"))
	if err != nil {
		log.Fatal(err)
	}
	pool, _, err := nodespec.Resolve(platform.WithGuard(guard), team)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(pool.Spec.Limits["cpu"], "CPUs and", len(pool.Spec.Disruption.Budgets), "budgets")

	_, _, err = nodespec.Resolve(platform.WithGuard(guard), nodespec.Layer[karpenter.NodePool]{Name: "team", Unset: []string{"spec.limits[cpu]"}})
	fmt.Println(err)
	// Output:
	// 200 CPUs and 4 budgets
	// spec.limits[cpu]: Forbidden: layer "team" removes the cap of "400", but layer "platform" lets it only be tightened (platform:43)
}

func ExampleLayer_Admit() {
	platform := webLayer("platform", "samples/karpenter/web.yaml")
	pool := platform.Set.DeepCopy()
	pool.Spec.Template.Spec.Requirements[0].Operator = nodespec.OperatorExists

	platform.TightenOnly = []string{"spec.limits", "spec.template.spec.requirements"}
	for _, breach := range platform.Admit(pool, nil) {
		fmt.Println(breach)
	}
	// Output:
	// spec.template.spec.requirements[key=kubernetes.io/arch]: Forbidden: allows values that were ruled out, but layer "platform" lets it only be tightened (platform:17)
}

func ExampleLayer_AdmitUpdate() {
	platform := webLayer("platform", "samples/karpenter/web.yaml")
	platform.TightenOnly = []string{"spec.limits"}
	stored := platform.Set.DeepCopy()
	stored.Spec.Limits["cpu"] = "800" // from before the guard, whose cap is 400

	for _, cpu := range []nodespec.Quantity{"800", "600", "900"} {
		pool := stored.DeepCopy()
		pool.Spec.Limits["cpu"] = cpu
		fmt.Println(cpu, len(platform.AdmitUpdate(pool, stored, nil)) == 0)
	}
	// Output:
	// 800 true
	// 600 true
	// 900 false
}

func ExampleOrigins_Explain() {
	_, origins, err := nodespec.Resolve(webLayer("platform", "samples/karpenter/web.yaml"), webLayer("team", "edits/team.yaml"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(origins.Of("spec.weight"), origins.Line("spec.weight"))

	explanation, err := origins.Explain("spec.limits[cpu]")
	if err != nil {
		log.Fatal(err)
	}
	for _, origin := range explanation.Layers {
		fmt.Printf("%s:%d says %s, overridden: %v\n", origin.Layer, origin.Line, origin.Value, origin.Overridden)
	}
	// Output:
	// platform 45
	// platform:43 says "400", overridden: true
	// team:3 says "200", overridden: false
}

func ExampleOrigins_Warnings() {
	flavor := func(layer string, config palette.OpenStackFlavorConfig) nodespec.Layer[palette.OpenStackMachinePool] {
		return nodespec.Layer[palette.OpenStackMachinePool]{Name: layer, Set: &palette.OpenStackMachinePool{FlavorConfig: &config}}
	}
	_, origins, err := nodespec.Resolve(
		flavor("platform", palette.OpenStackFlavorConfig{Name: "m1.large", NumCPUs: new(int32(4))}),
		flavor("team", palette.OpenStackFlavorConfig{Name: "m1.xlarge"}))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(origins.Warnings()[0])
	// Output:
	// flavorConfig.numCPUs: layer "platform" gave this for the name "m1.large", but layer "team" changes that to "m1.xlarge"; set it there too, or remove it with null (stale-value)
}
