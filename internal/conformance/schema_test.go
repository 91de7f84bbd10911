package conformance

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"pgregory.net/rapid"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/ocean"
	"github.com/nodespec/nodespec/palette"
	"github.com/nodespec/nodespec/scheduling"
	"github.com/nodespec/nodespec/scheduling/v1alpha2"
	"github.com/nodespec/nodespec/scheduling/v1beta1"
	"github.com/nodespec/nodespec/stateful"
)

const examples = "../../examples/nodespec/"

// editor is a real JSON Schema validator, given what "nodespec schema" prints.
type editor struct{ schema *jsonschema.Schema }

func newEditor(t *testing.T, command string, args ...string) editor {
	printed, err := exec.Command(command, append([]string{"schema", "--kind"}, args...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("schema.json", must(jsonschema.UnmarshalJSON(bytes.NewReader(printed)))); err != nil {
		t.Fatal(err)
	}
	return editor{must(compiler.Compile("schema.json"))}
}

func (e editor) check(document string) error {
	for doc, err := range nodespec.Split([]byte(document)) {
		if err != nil {
			return err
		}
		return e.schema.Validate(must(jsonschema.UnmarshalJSON(bytes.NewReader(must(json.Marshal(doc))))))
	}
	return nil
}

// schemaHolds checks that a kind's schema takes the sample and every valid value
// near it, and refuses the sample after each edit, which is "old => new".
func schemaHolds[T any, M nodespec.Model[T]](t *testing.T, command, kind, sample string, edits ...string) {
	t.Run(sample, func(t *testing.T) {
		e, text := newEditor(t, command, kind), string(must(os.ReadFile(examples+"samples/"+sample)))
		if err := e.check(text); err != nil {
			t.Fatal(err)
		}
		for _, edit := range edits {
			old, updated, _ := strings.Cut(edit, " => ")
			if e.check(strings.Replace(text, old, updated, 1)) == nil {
				t.Fatalf("%s is accepted", edit)
			}
		}
		values := laws.Values(laws.Parse[T](t, text))
		laws.Check(t, func(t *rapid.T) {
			for range 10 {
				if value := values.Draw(t, "value"); len(M(value).Validate()) == 0 {
					if err := e.check(string(encode(value))); err != nil {
						t.Fatalf("%s\n%v", encode(value), err)
					}
				}
			}
		})
	})
}

func TestJSONSchemas(t *testing.T) {
	command := filepath.Join(t.TempDir(), "nodespec")
	if out, err := exec.Command("go", "build", "-C", examples, "-o", command).CombinedOutput(); err != nil {
		t.Fatal(err, string(out))
	}
	schemaHolds[karpenter.NodePool](t, command, "karpenter-nodepool", "karpenter/web.yaml", "weight: 10 => weight: 101", "weight: 10 => weight: ten",
		"NoSchedule => Never", "5m => 1d", "limits => limit", "name: private => ", `"2" => 2`, "1600Gi => 1600GB", "20% => 101%", "sh/v1 => sh/v2")
	schemaHolds[karpenter.NodePool](t, command, "karpenter-nodepool", "karpenter/static.yaml", "replicas: 3 => replicas: -1")
	schemaHolds[karpenter.EC2NodeClass](t, command, "karpenter-ec2nodeclass", "karpenter/class.yaml",
		"gp3 => gp4", "80Gi => 80GB", "role: => rolle:", "encrypted: true => encrypted: 1", "cpu: 200m => cpu: 1", "alias: al2023@v20260901 => id: i-1")
	schemaHolds[karpenter.AKSNodeClass](t, command, "karpenter-aksnodeclass", "karpenter/azure.yaml", "AzureLinux => Windows", "110 => 251", "tags: => tag:")
	schemaHolds[karpenter.QoveryParameters](t, command, "karpenter-qovery", "karpenter/qovery.json", ": 60 => : -1", "AMD64 => amd64", "true => 1", "SATURDAY => Saturday")
	schemaHolds[ocean.AWSCluster](t, command, "ocean-aws-cluster", "ocean/aws-cluster.yaml",
		"Percentage: 5 => Percentage: 201", "shouldRoll: true => shouldRoll: 1", "Fri:20:00- => ")
	schemaHolds[ocean.AWSLaunchSpec](t, command, "ocean-aws-launchspec", "ocean/aws-launchspec.yaml",
		": 80 => : 101", ": 80 => : -2", "manualHeadroomUpdate => roll", "name: web => name: [web]")
	schemaHolds[ocean.ECSCluster](t, command, "ocean-ecs-cluster", "ocean/ecs-cluster.yaml",
		": 25 => : 101", "performAt: timeWindow => performAt: soon", "maxSize: 30 => maxSize: 3.5")
	schemaHolds[ocean.ECSLaunchSpec](t, command, "ocean-ecs-launchspec", "ocean/ecs-launchspec.yaml",
		"throughput: 250 => throughput: 124", "numOfUnits: 2 => numOfUnits: two")
	schemaHolds[ocean.GKECluster](t, command, "ocean-gke-cluster", "ocean/gke-cluster.yaml",
		"pd-balanced => pd-fast", "maxSize: 40 => maxSize: -2", "respectPdb: true => respectPdb: 1")
	schemaHolds[ocean.GKELaunchSpec](t, command, "ocean-gke-launchspec", "ocean/gke-launchspec.yaml",
		"pd-ssd => ssd", ": 50 => : 101", "Size: 100 => Size: large")
	schemaHolds[stateful.AzureNode](t, command, "stateful-azure", "stateful/build-agent.yaml",
		"os: Linux => os: linux", "\"1\" => 1", "lun: 0 => lun: -2")
	schemaHolds[palette.OpenStackMachinePool](t, command, "palette-openstack-pool", "palette/workers.yaml",
		"size: 4 => size: -1", "NoSchedule => Never", "[worker] => worker")
	schemaHolds[scheduling.PriorityClass](t, command, "scheduling-priorityclass", "scheduling/priorityclass.yaml",
		"value: 10000 => value: high", "value: 10000 => value: 3000000000")
	schemaHolds[v1alpha2.PodGroup](t, command, "scheduling-podgroup", "scheduling/podgroup-v1alpha2.yaml",
		"minCount: 4 => minCount: 0", "v1alpha2\nkind => v1beta1\nkind")
	schemaHolds[v1beta1.PodGroup](t, command, "scheduling-podgroup", "scheduling/podgroup.yaml",
		"minCount: 16 => minCount: 0", "all: {} => all: true")
	schemaHolds[v1alpha2.Workload](t, command, "scheduling-workload", "scheduling/workload-v1alpha2.yaml",
		"minCount: 4 => minCount: 0")
	schemaHolds[v1beta1.Workload](t, command, "scheduling-workload", "scheduling/workload.yaml",
		"minCount: 16 => minCount: 0", "name: workers => name: a.b")

	override := string(must(os.ReadFile(examples + "edits/production.yaml")))
	partial := newEditor(t, command, "karpenter-nodepool", "--override")
	if err := partial.check(override); err != nil || partial.check("spec: {weight: 0}") == nil || newEditor(t, command, "karpenter-nodepool").check(override) == nil {
		t.Errorf("only the schema of overrides must take a partial document, and no bad one: %v", err)
	}
}
