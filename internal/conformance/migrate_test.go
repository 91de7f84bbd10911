package conformance

import (
	"encoding/json"
	"testing"

	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/nodespec/nodespec/internal/testkit/oceantest"
	"github.com/nodespec/nodespec/ocean/migrate"
)

// TestMigratedObjectsAreAccepted gives the real CRDs and controllers what Ocean's clusters become.
func TestMigratedObjectsAreAccepted(t *testing.T) {
	inputs, judged := oceantest.Inputs(t), 0
	for i := range *cases / 10 {
		in := inputs.Example(int(*seed)**cases + i)
		in.Options.Release = release()
		groups, _, _ := migrate.ToKarpenter(in.Cluster, in.Specs, in.Options) // an error gives no groups
		for _, group := range groups {
			for s, value := range map[*server]any{upstreamServer(): group.NodePool, classServer(): group.NodeClass} {
				doc := asSent(t, value)
				if faults := s.judge(request{doc: doc}); faults != nil {
					t.Fatalf("input %d: %v\n%v", i, faults, doc)
				}
				judged++
			}
		}
	}
	if t.Logf("%d objects accepted", judged); judged < *cases/10 {
		t.Error("too few inputs converted")
	}
}

// TestTheJudgeOfMigratedObjectsCanRefuse puts back a tag that the migration leaves out.
func TestTheJudgeOfMigratedObjectsCanRefuse(t *testing.T) {
	groups, _, err := migrate.ToKarpenter(oceantest.Clusters(t)[0], nil, migrate.Options{})
	if err != nil {
		t.Fatal(err)
	}
	groups[0].NodeClass.Spec.Tags["kubernetes.io/cluster/prod"] = "owned"
	if classServer().judge(request{doc: asSent(t, groups[0].NodeClass)}) == nil {
		t.Error("the class is accepted")
	}
}

func asSent(t *testing.T, value any) (doc object) {
	data, err := json.Marshal(value)
	if err == nil {
		err = utiljson.Unmarshal(data, &doc)
	}
	if err != nil {
		t.Fatal(err)
	}
	return doc
}
