package palettejudge

import (
	"bytes"
	"encoding/json"
	"flag"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/internal/testkit/resttest"
	"github.com/nodespec/nodespec/palette"
)

var bodies = flag.Int("bodies", 1000, "how many different request bodies to generate for each cloud")

func TestClouds(t *testing.T) {
	d := readDefinitions(t)
	judge[palette.AWSMachinePool](t, d, "aws", "Aws")
	judge[palette.EKSMachinePool](t, d, "eks", "Eks")
	judge[palette.AzureMachinePool](t, d, "azure", "Azure")
	judge[palette.AKSMachinePool](t, d, "aks", "Azure")
	judge[palette.GCPMachinePool](t, d, "gcp", "Gcp")
	judge[palette.GKEMachinePool](t, d, "gke", "Gcp")
	judge[palette.VSphereMachinePool](t, d, "vsphere", "Vsphere")
	judge[palette.MAASMachinePool](t, d, "maas", "Maas")
	judge[palette.EdgeNativeMachinePool](t, d, "edge-native", "EdgeNative")
	judge[palette.CloudStackMachinePool](t, d, "cloudstack", "CloudStack")
}

type pool[T any] interface {
	nodespec.Model[T]
	resttest.Model[T]
}

func judge[T any, P pool[T]](t *testing.T, d definitions, cloud, inSpec string) {
	flat, request := "v1"+inSpec+"MachinePoolConfig", "v1"+inSpec+"MachinePoolConfigEntity"
	t.Run(cloud+"/every field of a pool is ours", func(t *testing.T) {
		comesBackWhole(t, d, flat, func(data []byte) (P, []byte, error) {
			pool, err := nodespec.Decode[T](data)
			if err != nil {
				return nil, nil, err
			}
			again, err := json.Marshal(pool)
			return pool, again, err
		})
	})
	t.Run(cloud+"/every field of a request is ours", func(t *testing.T) {
		comesBackWhole(t, d, request, func(data []byte) (P, []byte, error) {
			pool := P(new(T))
			if warnings, err := pool.UnmarshalREST(data); err != nil || warnings != nil {
				t.Fatal(warnings, err)
			}
			again, _, err := pool.MarshalREST()
			return pool, again, err
		}, "timeAdded") // the server writes it
	})
	t.Run(cloud+"/our bodies are valid", func(t *testing.T) {
		sample := laws.Read[T](t, "../../../examples/nodespec/samples/palette-clouds/palette-"+cloud+"-pool.yaml")
		bodiesAreValid[T, P](t, d.validator(t, request), sample)
	})
}

// comesBackWhole reads and writes values that have, between them, every field and enum value of a definition.
func comesBackWhole[P interface{ Validate() field.ErrorList }](t *testing.T, d definitions, name string, through func([]byte) (P, []byte, error), except ...string) {
	e := example{definitions: d, fields: map[string]bool{}, words: map[string]bool{}}
	excepted := cmpopts.IgnoreMapEntries(func(key string, _ any) bool { return len(except) > 0 && key == except[0] })
	for e.choice = range mostChoices {
		want := e.of(t, schema{"$ref": name}, "")
		data, _ := json.Marshal(want)
		pool, again, err := through(data)
		if err != nil {
			t.Fatal(err)
		}
		var got any
		if err := json.Unmarshal(again, &got); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, got, excepted); diff != "" {
			t.Errorf("(-given +written):\n%s", diff)
		}
		for _, err := range pool.Validate() {
			if err.Type == field.ErrorTypeNotSupported {
				t.Error(err)
			}
		}
	}
	if len(e.fields) == 0 {
		t.Errorf("the definitions lack %s", name)
	}
	t.Logf("%d fields and %d enum values", len(e.fields), len(e.words))
}

func bodiesAreValid[T any, P pool[T]](t *testing.T, validate func([]byte) error, sample *T) {
	if err := flag.Set("rapid.checks", flag.Lookup("bodies").Value.String()); err != nil { // it sizes the generator's stock
		t.Fatal(err)
	}
	values, named, seen := laws.Valid(sample), laws.Parse[T](t, "name: a"), map[string]bool{}
	for seed := 0; len(seen) < *bodies; seed++ {
		if seed > 50**bodies {
			t.Fatalf("only %d different bodies", len(seen))
		}
		body, _, err := P(nodespec.Merge(values.Example(seed), named)).MarshalREST()
		if err != nil {
			t.Fatal(err)
		}
		if seen[string(body)] {
			continue
		}
		seen[string(body)] = true
		if err := validate(body); err != nil {
			t.Fatalf("%s\n%v", body, err)
		}
		if validate(bytes.Replace(body, []byte(`"size":`), []byte(`"count":`), 1)) == nil {
			t.Fatalf("the validator takes %s without its size", body)
		}
	}
	t.Logf("%d different bodies", len(seen))
}
