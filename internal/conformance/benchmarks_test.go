package conformance

import (
	"encoding/json"
	"os"
	"testing"

	"dario.cat/mergo"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"sigs.k8s.io/yaml"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/karpenter"
)

// typicalPool has three requirements, a taint, a label, three budgets and two limits.
func typicalPool() []byte {
	return must(os.ReadFile("../../examples/nodespec/samples/karpenter/web.yaml"))
}

func BenchmarkValidateNodePool(b *testing.B) {
	benchmarkValidate[karpenter.NodePool](b, upstreamServer(), typicalPool())
}

func BenchmarkValidateEC2NodeClass(b *testing.B) {
	benchmarkValidate[karpenter.EC2NodeClass](b, classServer(), must(os.ReadFile(examples+"samples/karpenter/class.yaml")))
}

func BenchmarkValidateAKSNodeClass(b *testing.B) {
	if *azureFolder == "" {
		b.Skip("needs -azure")
	}
	benchmarkValidate[karpenter.AKSNodeClass](b, aksClassServer(), must(os.ReadFile(examples+"samples/karpenter/azure.yaml")))
}

// benchmarkValidate gives the peer a head start: its validators are compiled and its input is defaulted
// beforehand, and it checks neither the metadata nor what only Karpenter finds, such as the schedules.
func benchmarkValidate[T any, M nodespec.Model[T]](b *testing.B, s *server, text []byte) {
	b.Run("nodespec", func(b *testing.B) {
		value := M(must(nodespec.Decode[T](text)))
		value.Default()
		b.ReportAllocs()
		for b.Loop() {
			if errs := value.Validate(); errs != nil {
				b.Fatal(errs)
			}
		}
	})
	b.Run("schema+cel", func(b *testing.B) { schemaAndCEL(b, s, text) })
}

func schemaAndCEL(b *testing.B, s *server, text []byte) {
	value, _ := s.read(parse[object](must(yaml.YAMLToJSON(text))))
	rules := cel.NewValidator(s.schema, true, celconfig.PerCallLimit)
	b.ReportAllocs()
	for b.Loop() {
		errs := validation.ValidateCustomResource(nil, value.Object, s.validator)
		more, _ := rules.Validate(clusterScope, nil, s.schema, value.Object, nil, celconfig.RuntimeCELCostBudget)
		if len(errs)+len(more) > 0 {
			b.Fatal(errs, more)
		}
	}
}

// BenchmarkAdmitNodePool does all that a webhook does on a write, beside the peer's validation alone. The stored pool
// differs in two requirements and a limit.
func BenchmarkAdmitNodePool(b *testing.B) {
	b.Run("nodespec", func(b *testing.B) {
		data := must(yaml.YAMLToJSON(typicalPool()))
		old := must(nodespec.Decode[karpenter.NodePool](must(os.ReadFile("../../examples/nodespec/edits/web-next.yaml"))))
		old.Default()
		b.ReportAllocs()
		for b.Loop() {
			pool := must(nodespec.Decode[karpenter.NodePool](data))
			if errs, warnings, changes := pool.ValidateUpdate(old), pool.Lint(), pool.Diff(old); len(errs)+len(warnings) > 0 || len(changes) != 3 {
				b.Fatal(errs, warnings, changes)
			}
		}
	})
	b.Run("schema+cel", func(b *testing.B) { schemaAndCEL(b, upstreamServer(), typicalPool()) })
}

const (
	stagingLayer = `
metadata: {labels: {stage: staging}}
spec:
  template:
    metadata: {labels: {example.com/stage: staging}}
    spec: {expireAfter: 168h}
  disruption: {consolidateAfter: 1m}
  limits: {cpu: 100}
`
	teamLayer = `
spec:
  template:
    metadata: {annotations: {example.com/owner: checkout}}
    spec:
      nodeClassRef: {name: large-disk}
      taints: [{key: dedicated, value: checkout, effect: NoSchedule}]
  disruption: {budgets: [{nodes: "1"}]}
  weight: 20
`
)

// BenchmarkMergeNodePool merges three typed layers into a new value that shares no memory with them. The layers are
// such that all three ways give the same pool.
func BenchmarkMergeNodePool(b *testing.B) {
	base := must(nodespec.Decode[karpenter.NodePool](typicalPool()))
	overrides := []*karpenter.NodePool{
		must(nodespec.Decode[karpenter.NodePool]([]byte(stagingLayer))),
		must(nodespec.Decode[karpenter.NodePool]([]byte(teamLayer))),
	}
	want := string(encode(nodespec.Merge(base, overrides...)))
	run := func(name string, merge func() *karpenter.NodePool) {
		b.Run(name, func(b *testing.B) {
			if got := string(encode(merge())); got != want {
				b.Fatalf("got  %s\nwant %s", got, want)
			}
			b.ReportAllocs()
			for b.Loop() {
				merge()
			}
		})
	}
	run("nodespec", func() *karpenter.NodePool { return nodespec.Merge(base, overrides...) })
	run("deepcopy", nodespec.Merge(base, overrides...).DeepCopy)
	run("strategicpatch", func() *karpenter.NodePool {
		merged := encode(base)
		for _, override := range overrides {
			merged = must(strategicpatch.StrategicMergePatch(merged, encode(override), base))
		}
		return parse[*karpenter.NodePool](merged)
	})
	run("mergo", func() *karpenter.NodePool {
		merged := base.DeepCopy()
		for _, override := range overrides {
			must(merged, mergo.Merge(merged, override.DeepCopy(), mergo.WithOverride))
		}
		return merged
	})
}

// BenchmarkDecodeNodePool reads the same YAML into the same type.
func BenchmarkDecodeNodePool(b *testing.B) {
	data := typicalPool()
	b.Run("nodespec", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			must(nodespec.Decode[karpenter.NodePool](data))
		}
	})
	b.Run("sigs-yaml", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			var pool karpenter.NodePool
			must(&pool, yaml.UnmarshalStrict(data, &pool))
		}
	})
}

// BenchmarkDecodeNodePoolJSON reads the same JSON into the same type. The peer lets unknown and repeated keys pass.
func BenchmarkDecodeNodePoolJSON(b *testing.B) {
	data := must(yaml.YAMLToJSON(typicalPool()))
	b.Run("nodespec", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			must(nodespec.Decode[karpenter.NodePool](data))
		}
	})
	b.Run("encoding-json", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			var pool karpenter.NodePool
			must(&pool, json.Unmarshal(data, &pool))
		}
	})
}
