package qovery

import (
	"encoding/json"
	"flag"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"
	client "github.com/qovery/qovery-client-go"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/karpenter"
)

var cases = flag.Int("cases", 10_000, "how many values to try each way")

type parameters = karpenter.QoveryParameters

func samples(t *testing.T) []*parameters {
	sample := laws.Read[parameters](t, "../../../examples/nodespec/samples/karpenter/qovery.json")
	return []*parameters{sample, laws.Edit(t, sample, `qovery_node_pools: {
		default_override: {limits: {enabled: false, max_cpu_in_vcpu: 0, max_memory_in_gibibytes: 0, max_gpu: null}},
		stable_override: {consolidation: {enabled: false, days: null, start_time: null, duration: null}},
		gpu_override: {consolidation: {enabled: false, days: [Monday]}}}`)}
}

// viaClient returns what the client would send after it has read a body.
func viaClient(body []byte) ([]byte, error) {
	var read client.ClusterFeatureKarpenterParameters
	if err := json.Unmarshal(body, &read); err != nil {
		return nil, err
	}
	return json.Marshal(read)
}

func tree(t *testing.T, body []byte) (root any) {
	t.Helper()
	if err := json.Unmarshal(body, &root); err != nil {
		t.Fatal(err)
	}
	return root
}

func TestClientReadsEveryValidValue(t *testing.T) {
	// The generator keeps a stock of values in step with this number.
	if err := flag.Set("rapid.checks", strconv.Itoa(100**cases)); err != nil {
		t.Fatal(err)
	}
	values, seen, refusedAsJSON := laws.Valid(samples(t)...), map[string]bool{}, 0
	for i := 0; len(seen) < *cases; i++ {
		if i > 10**cases {
			t.Fatalf("only %d different values", len(seen))
		}
		value := values.Example(i)
		plain, _ := json.Marshal(value)
		if seen[string(plain)] {
			continue
		}
		seen[string(plain)] = true
		if _, err := viaClient(plain); err != nil {
			refusedAsJSON++
		}
		body, warnings, err := value.MarshalREST()
		if err != nil {
			t.Fatalf("%s: %v", plain, err)
		}
		sent, err := viaClient(body)
		if err != nil {
			t.Fatalf("the client refuses %s: %v", body, err)
		}
		var back parameters
		if _, err := back.UnmarshalREST(sent); err != nil || warnings == nil && back.Diff(value) != nil {
			t.Fatalf("%s comes back as %s: %v, %v", plain, sent, err, back.Diff(value))
		}
	}
	if t.Logf("the client read all %d bodies, and refused %d of the same values as plain JSON", len(seen), refusedAsJSON); refusedAsJSON == 0 {
		t.Error("the judge refuses nothing")
	}
}

func TestClientsValuesComeBackWhole(t *testing.T) {
	g := generator{rand.New(rand.NewPCG(1, 2))}
	for range *cases {
		body, err := json.Marshal(g.parameters())
		if err != nil {
			t.Fatal(err)
		}
		var read parameters
		warnings, err := read.UnmarshalREST(body)
		if err != nil || warnings != nil || read.Validate() != nil {
			t.Fatalf("%s: %v, %v, %v", body, err, warnings, read.Validate())
		}
		again, warnings, err := read.MarshalREST()
		if diff := cmp.Diff(withEmptyDays(tree(t, body)), tree(t, again)); diff != "" || err != nil || warnings != nil {
			t.Fatalf("%v, %v; -sent +back:\n%s", err, warnings, diff)
		}
	}
}

// withEmptyDays writes as [] the days that the client writes as null.
func withEmptyDays(value any) any {
	object, _ := value.(map[string]any)
	for key, member := range object {
		if object[key] = withEmptyDays(member); key == "days" && member == nil {
			object[key] = []any{}
		}
	}
	return value
}

func TestClientsValuesSurviveAnEditOfALiveObject(t *testing.T) {
	g := generator{rand.New(rand.NewPCG(3, 4))}
	for range *cases {
		value := g.parameters()
		value.QoveryNodePools.AdditionalProperties = map[string]any{"later_override": map[string]any{"a": 1}}
		stored, _ := json.Marshal(value)
		live, err := nodespec.DecodeLive[parameters](stored)
		if err != nil {
			t.Fatalf("%s: %v", stored, err)
		}
		value.DiskSizeInGib++
		*live.Value.DiskSizeInGiB++
		want, _ := json.Marshal(value)
		got, err := json.Marshal(live)
		if err == nil {
			_, err = viaClient(got)
		}
		if diff := cmp.Diff(tree(t, want), tree(t, got)); diff != "" || err != nil {
			t.Fatalf("%v; -want +got:\n%s", err, diff)
		}
	}
}
