package terraform_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/karpenter"
)

func TestAnUnknownValueIsNoFault(t *testing.T) {
	const samples = "../../examples/nodespec/samples/karpenter/"
	pools := laws.Valid(laws.Read[karpenter.NodePool](t, samples+"web.yaml"), laws.Read[karpenter.NodePool](t, samples+"static.yaml"))
	classes := laws.Valid(laws.Read[karpenter.EC2NodeClass](t, samples+"class.yaml"))
	parameters := laws.Valid(laws.Read[karpenter.QoveryParameters](t, samples+"qovery.json"))
	laws.Check(t, func(t *rapid.T) {
		pool, class := pools.Draw(t, "pool"), classes.Draw(t, "class")
		pool.APIVersion, pool.Kind = karpenter.APIVersion, "NodePool"
		class.APIVersion, class.Kind = "karpenter.k8s.aws/v1", "EC2NodeClass"
		unknownIsNoFault(t, kubernetes, text(object{"manifest": pool}))
		unknownIsNoFault(t, kubernetes, text(object{"manifest": class}))
		unknownIsNoFault(t, qovery, text(object{"features": object{"karpenter": parameters.Draw(t, "parameters")}}))
	})
}

// unknownIsNoFault makes one value unknown, in a create and in an update that changes nothing else.
func unknownIsNoFault(t *rapid.T, address, attributes string) {
	after, mirror := forget(t, parse(attributes), true)
	for _, before := range []string{"", attributes} {
		known := places(read(planOf("", change{address: address, before: before, after: attributes})))
		for _, f := range findings(read(planOf("", change{address: address, before: before, after: text(after), unknown: text(mirror)}))) {
			if !slices.Contains(known, strings.TrimSpace(f.Path+" "+f.Code)) {
				t.Errorf("with %s unknown: %s", text(mirror), f)
			}
		}
	}
}

// forget takes a value or a part of it away, and returns what is left and its after_unknown.
func forget(t *rapid.T, value any, mustEnter bool) (left, mirror any) {
	enter := mustEnter || rapid.IntRange(0, 5).Draw(t, "enter") < 5
	switch value := value.(type) {
	case object:
		keys := slices.DeleteFunc(slices.Sorted(maps.Keys(value)), func(key string) bool { return value[key] == nil || text(value[key]) == "[]" })
		if enter && len(keys) > 0 {
			key := rapid.SampledFrom(keys).Draw(t, "key")
			if value[key], mirror = forget(t, value[key], key == "manifest" || key == "features" || key == "karpenter"); value[key] == nil {
				delete(value, key)
			}
			return value, object{key: mirror}
		}
	case []any:
		if enter && len(value) > 0 {
			position, mirrors := rapid.IntRange(0, len(value)-1).Draw(t, "position"), make([]any, len(value))
			value[position], mirrors[position] = forget(t, value[position], false)
			return value, mirrors
		}
	}
	return nil, true
}
