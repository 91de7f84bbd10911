package v1alpha2

import (
	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/convert"
	"github.com/nodespec/nodespec/scheduling/v1beta1"
)

// System returns the kinds of this package and the rules between them, for a
// [nodespec.Reader]. Add that of the package scheduling for PriorityClasses.
func System() nodespec.System {
	return nodespec.System{
		Kinds: []nodespec.Kind{
			nodespec.KindOf(nodespec.Kind{Name: "scheduling-podgroup", APIVersion: APIVersion, KubernetesKind: "PodGroup"}, bothWays((*PodGroup).ToV1beta1, PodGroupFromV1beta1)),
			nodespec.KindOf(nodespec.Kind{Name: "scheduling-workload", APIVersion: APIVersion, KubernetesKind: "Workload"}, bothWays((*Workload).ToV1beta1, WorkloadFromV1beta1)),
		},
		Rules: []nodespec.Rule{{Name: "reference", Check: checkTogether}},
	}
}

// bothWays takes the conversions to v1beta1 and back.
func bothWays[T, Beta any](to func(*T) (*Beta, []nodespec.Warning, error), from func(*Beta) (*T, []nodespec.Warning, error)) nodespec.Hooks[T] {
	return nodespec.Hooks[T]{
		Conversions: map[string]convert.Func[T]{v1beta1.APIVersion: convert.One(to)},
		FromVersion: func(other nodespec.Document) (*T, []nodespec.Warning, error) {
			value, err := nodespec.Decode[Beta](other)
			if err != nil {
				return nil, nil, err
			}
			return from(value)
		},
	}
}
