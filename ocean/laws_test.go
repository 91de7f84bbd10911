package ocean_test

import (
	"testing"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/internal/testkit/resttest"
	"github.com/nodespec/nodespec/ocean"
)

const samples = "../examples/nodespec/samples/ocean/"

// model is any of the six.
type model[T any] interface {
	nodespec.Model[T]
	resttest.Updater[T]
}

// sample is a file under samples that holds a T.
type sample[T any, M model[T]] string

const (
	awsCluster sample[ocean.AWSCluster, *ocean.AWSCluster]       = "aws-cluster"
	ecsCluster sample[ocean.ECSCluster, *ocean.ECSCluster]       = "ecs-cluster"
	gkeCluster sample[ocean.GKECluster, *ocean.GKECluster]       = "gke-cluster"
	awsSpec    sample[ocean.AWSLaunchSpec, *ocean.AWSLaunchSpec] = "aws-launchspec"
	ecsSpec    sample[ocean.ECSLaunchSpec, *ocean.ECSLaunchSpec] = "ecs-launchspec"
	gkeSpec    sample[ocean.GKELaunchSpec, *ocean.GKELaunchSpec] = "gke-launchspec"
)

// with returns the sample with an override laid over it.
func (s sample[T, M]) with(t testing.TB, override string) M {
	t.Helper()
	return laws.Edit(t, laws.Read[T](t, samples+string(s)+".yaml"), "{"+override+"}")
}

func (s sample[T, M]) laws(t *testing.T, exceptions ...laws.Exception) {
	t.Run(string(s), func(t *testing.T) {
		value := (*T)(s.with(t, ""))
		laws.ModelExcept[T, M](t, exceptions, value)
		t.Run("REST", func(t *testing.T) { resttest.Law[T, M](t, value) })
		t.Run("REST update", func(t *testing.T) { resttest.UpdateLaw[T, M](t, openObjects[string(s)], value) })
		t.Run("REST nulls", func(t *testing.T) { resttest.NullLaw[T, M](t, value) })
		t.Run("REST losses", func(t *testing.T) { resttest.LossLaw[T, M](t, value) })
	})
}

// openObjects are those that an update empties, and does not delete.
var openObjects = map[string][]string{
	"aws-cluster":    {"cluster.compute.launchSpecification"},
	"ecs-cluster":    {"cluster.compute.launchSpecification"},
	"gke-cluster":    {"cluster.compute.launchSpecification", "cluster.compute"},
	"gke-launchspec": {"launchSpec.autoScale", "launchSpec.strategy"},
}

func TestLaws(t *testing.T) {
	awsCluster.laws(t)
	ecsCluster.laws(t)
	gkeCluster.laws(t)
	awsSpec.laws(t)
	ecsSpec.laws(t)
	const filledIn = "left out, it is Spot's to fill in and may stay the same, so Diff takes the worst"
	gkeSpec.laws(t,
		laws.Exception{Law: laws.RecreateIsRefused, Path: "serviceAccount", IfLeftOut: true, Why: filledIn})
}

func TestPartLaws(t *testing.T) {
	spec := awsSpec.with(t, "")
	laws.Part(t, &spec.AutoscaleHeadrooms[0])
	laws.Part(t, &spec.SchedulingTasks[0])
	laws.Part(t, &spec.Strategies[0])
}
