package scheduling

import (
	"fmt"
	"path"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/convert"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/suggest"
)

// System returns the kind PriorityClass, for a [nodespec.Reader]. The packages
// v1beta1 and v1alpha2 have those of PodGroups and Workloads.
func System() nodespec.System {
	return nodespec.System{
		Kinds: []nodespec.Kind{nodespec.KindOf(nodespec.Kind{
			Name: "scheduling-priorityclass", APIVersion: APIVersion, KubernetesKind: "PriorityClass", ClusterScoped: true,
		}, nodespec.Hooks[PriorityClass]{
			// A class is the same beside both versions of a PodGroup, so a file that holds one converts whole.
			Conversions: map[string]convert.Func[PriorityClass]{GroupName + "/v1alpha2": convert.Same[PriorityClass], GroupName + "/v1beta1": convert.Same[PriorityClass]},
		})},
		Rules: []nodespec.Rule{{Name: "one-default", Check: checkDefaults}},
	}
}

// checkDefaults warns of a second default class in a folder. Admission refuses
// it if both go to one cluster.
func checkDefaults(pass *nodespec.Pass) {
	first := map[string]*nodespec.Object{}
	for o, class := range nodespec.Values[PriorityClass](pass.Set) {
		switch other := first[path.Dir(o.File)]; {
		case !*rules.OrEmpty(class.GlobalDefault):
		case other == nil:
			first[path.Dir(o.File)] = o
		case other.Name != o.Name:
			pass.Report(o, nodespec.Finding{Path: "globalDefault", Code: code.Contradiction, Message: fmt.Sprintf(
				"the class %s at %s:%d is the default too, and a cluster takes only one", suggest.Quote(other.Title()), other.File, other.Line)}, other.At("globalDefault")...)
		}
	}
}
