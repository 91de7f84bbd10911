package marked_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/decode"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/marked"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/ocean"
	"github.com/nodespec/nodespec/palette"
	"github.com/nodespec/nodespec/stateful"
)

func TestPulumiPrograms(t *testing.T) {
	const rolls = "updatePolicy: {shouldRoll: true}, "
	for name, row := range map[string]struct {
		old, updated string
		want         []string
	}{
		"the same expressions": {"rootVolumeSize: '${a}', strategies: '${b}'", "rootVolumeSize: '${a}', strategies: '${b}'", nil},
		"a text":               {"imageId: a", "imageId: '${a}'", []string{`imageId: "a" -> "${a}" (new-nodes)`}},
		"a number":             {rolls + "rootVolumeSize: 1", rolls + "rootVolumeSize: '${a}'", []string{`rootVolumeSize: 1 -> "${a}" (roll)`}},
		"a number once more":   {"rootVolumeSize: '${a}'", "rootVolumeSize: 1", []string{`rootVolumeSize: "${a}" -> 1 (new-nodes)`}},
		"another expression":   {"restrictScaleDown: '${a}'", "restrictScaleDown: '${b}'", []string{`restrictScaleDown: "${a}" -> "${b}" (in-place)`}},
		"a list of objects":    {"labels: []", "labels: '${a}'", []string{`labels: [] -> "${a}" (new-nodes)`}},
		"a key":                {"labels: [{key: '${k}', value: a}]", "labels: [{key: '${k}', value: b}]", []string{`labels[key=${k}].value: "a" -> "b" (new-nodes)`}},
		"it may roll":          {"updatePolicy: {shouldRoll: '${a}'}, name: a", "updatePolicy: {shouldRoll: '${a}'}, name: b", []string{`name: "a" -> "b" (roll)`}},
		"a secret number":      {"rootVolumeSize: {'fn::secret': 77}", "rootVolumeSize: {'fn::secret': 78}", []string{`rootVolumeSize: "(hidden)" -> "(hidden)" (new-nodes)`}},
		"a secret in a set": {
			"autoscaleHeadrooms: []", "autoscaleHeadrooms: [{numOfUnits: {'fn::secret': 77}}]", []string{`autoscaleHeadrooms: "(hidden)" -> "(hidden)" (in-place)`},
		},
	} {
		t.Run(name, func(t *testing.T) {
			reader, err := nodespec.NewReader(nodespec.ReadOptions{}, ocean.System())
			if err != nil {
				t.Fatal(err)
			}
			read := func(properties string) *nodespec.Set {
				program := "resources: {a: {type: 'spotinst:aws:OceanLaunchSpec', properties: {oceanId: '${c.id}', " + properties + "}}}"
				return reader.Read(nodespec.File{Name: "Pulumi.yaml", Data: []byte(program)})
			}
			comparison, err := read(row.updated).Diff(read(row.old))
			if err != nil {
				t.Fatal(err)
			}
			var got []string
			for _, c := range comparison.Differences[0].Changes {
				got = append(got, c.String())
			}
			if diff := cmp.Diff(row.want, got); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestLaws(t *testing.T) {
	testLaws[karpenter.NodePool](t, "karpenter/web.yaml")
	testLaws[karpenter.EC2NodeClass](t, "karpenter/class.yaml")
	testLaws[karpenter.QoveryParameters](t, "karpenter/qovery.json")
	testLaws[ocean.AWSCluster](t, "ocean/aws-cluster.yaml")
	testLaws[ocean.GKELaunchSpec](t, "ocean/gke-launchspec.yaml")
	testLaws[stateful.AzureNode](t, "stateful/build-agent.yaml")
	testLaws[palette.OpenStackMachinePool](t, "palette/workers.yaml")
}

// testLaws changes one value of a document, and then marks that value or one around it.
func testLaws[T any, M nodespec.Model[T]](t *testing.T, sample string) {
	values := laws.Valid(laws.Read[T](t, "../../examples/nodespec/samples/"+sample))
	compare := func(old, updated *document.Node) (changes []nodespec.Change) {
		var before, after T
		decode.Into(&before, document.Document{Root: old}, decode.Options{})
		decode.Into(&after, document.Document{Root: updated}, decode.Options{})
		changes = append(changes, M(&after).Diff(&before)...)
		return changes
	}
	t.Run(sample, func(t *testing.T) {
		laws.Check(t, func(t *rapid.T) {
			value := values.Draw(t, "value")
			old, updated := treeOf(t, value), treeOf(t, value)
			around := changeOne(t, updated, treeOf(t, values.Draw(t, "other")))
			if rapid.Bool().Draw(t, "backwards") {
				old, updated = updated, old
			}
			actual := compare(old, updated)
			n := updated
			for _, key := range around[:rapid.IntRange(1, len(around)).Draw(t, "depth")] {
				if inner := n.Member(key); inner != nil {
					n = inner
				} else if n.Class == document.Object {
					n.Items = append(n.Items, document.Node{Key: key})
					n = n.Member(key)
					break
				}
			}

			n.Marks |= document.Secret
			hidden := marked.Changes(plan.For[T](), old, updated, compare)
			if nodespec.MaxImpact(hidden) != nodespec.MaxImpact(actual) {
				t.Errorf("%v as a secret changes the impact of %s to %s", around, show(actual), show(hidden))
			}

			*n = document.Node{Key: n.Key, Marks: document.Unknown}
			if unknown := marked.Changes(plan.For[T](), old, updated, compare); nodespec.MaxImpact(unknown) < nodespec.MaxImpact(actual) {
				t.Errorf("%v may come to %s, but unknown gives only %s", around, show(actual), show(unknown))
			}
		})
	})
}

func treeOf(t *rapid.T, value any) *document.Node {
	data, err := json.Marshal(value)
	root, fault := document.ParseJSON(data, 1)
	if err != nil || fault != nil {
		t.Fatal(err, fault)
	}
	return root
}

// changeOne gives one member of n, at any depth, the value that other has there. It returns the keys that lead to it.
func changeOne(t *rapid.T, n, other *document.Node) []string {
	if len(other.Items) == 0 {
		t.Skip("nothing to take")
	}
	taken := rapid.SampledFrom(other.Items).Draw(t, "member")
	if inner := n.Member(taken.Key); inner.Is(document.Object) && len(taken.Items) > 0 {
		return append([]string{taken.Key}, changeOne(t, inner, &taken)...)
	}
	n.Items = append(slices.DeleteFunc(slices.Clone(n.Items), func(member document.Node) bool { return member.Key == taken.Key }), taken)
	return []string{taken.Key}
}

// worst is -1 if nothing changes.

func show(changes []nodespec.Change) string {
	var lines []string
	for _, c := range changes {
		lines = append(lines, c.String())
	}
	return "[" + strings.Join(lines, "; ") + "]"
}
