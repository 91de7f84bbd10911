package oceantest

import (
	_ "embed" // for the samples, which another module's tests use too
	"testing"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/ocean"
)

var (
	//go:embed clusters.yaml
	clusters []byte
	//go:embed launchspecs.yaml
	launchSpecs []byte
)

// Clusters returns valid clusters that together set every input.
func Clusters(t testing.TB) []*ocean.AWSCluster { return decodeAll[ocean.AWSCluster](t, clusters) }

// LaunchSpecs returns valid launch specs that together set every input.
func LaunchSpecs(t testing.TB) []*ocean.AWSLaunchSpec {
	return decodeAll[ocean.AWSLaunchSpec](t, launchSpecs)
}

func decodeAll[T any](t testing.TB, data []byte) (values []*T) {
	t.Helper()
	for doc, err := range nodespec.Split(data) {
		if err != nil {
			t.Fatal(err)
		}
		value, err := nodespec.Decode[T](doc)
		if err != nil {
			t.Fatal(err)
		}
		values = append(values, value)
	}
	return values
}
