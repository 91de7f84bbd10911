package karpenter_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/karpenter"
)

const straySecret = "S3CRET"

// outputs returns all that the library says of a value that a layer has brought, and of its removal.
func outputs[T any, M nodespec.Model[T]](t *testing.T, base *T, text string) string {
	t.Helper()
	value := laws.Edit(t, base, text)
	below, above := nodespec.Layer[T]{Name: "base", Set: base}, nodespec.Layer[T]{Name: "team", Set: laws.Parse[T](t, text)}
	_, _, breach := nodespec.Resolve(below.WithGuard(nodespec.Guard{Locked: []string{"spec", "metadata"}}), above)
	changes := M(value).Diff(base)
	if breach == nil || len(changes) == 0 {
		t.Errorf("%s: no breach, or no change", text)
	}
	said := fmt.Sprint(M(value).Validate(), M(value).Lint(), changes, M(base).Diff(value), breach)
	_, origins, _ := nodespec.Resolve(below, above)
	for _, path := range []string{"spec", "metadata"} {
		explanation, err := origins.Explain(path)
		if err != nil {
			t.Fatal(err)
		}
		said += string(explanation.Value)
	}
	return said
}

func TestUserDataStaysHiddenWhereverItIsIndented(t *testing.T) {
	const stray = "{userData: 'echo " + straySecret + "'}"
	release, err := karpenter.ParseRelease("1.14")
	if err != nil {
		t.Fatal(err)
	}
	var said []string
	for _, text := range []string{
		at(kubelet, stray), at(kubelet+".user_data", straySecret), at(kubelet+".userDta", `"a\n`+straySecret+`"`),
		at(kubelet+".featureGates", stray), at(kubelet+".logging.options", stray), at(kubelet+".reservedMemory", "["+stray+"]"),
		at(kubelet+".kubeReserved", stray), at(kubelet+".evictionHard", stray), at(kubelet+".evictionSoftGracePeriod", stray),
		at(kubelet+".evictionMinimumReclaim", stray), at(kubelet+".staticPodURLHeader", "{Authorization: ["+straySecret+"]}"),
		at("spec.tags", stray), at(subnets, "[{id: subnet-1}, {tags: "+stray+"}]"), at("metadata.labels", stray), at("metadata.annotations", stray),
	} {
		said = append(said, outputs(t, nodeClass(t), text), fmt.Sprint(release.ValidateEC2NodeClass(nodeClass(t, text), nil)))
	}
	said = append(said, outputs(t, pool(t), at(labels, stray)), outputs(t, pool(t), at("spec.limits", stray)),
		outputs(t, aksClass(t), at("spec.tags.customData", straySecret+letters(256))))
	for _, text := range said {
		if strings.Contains(text, straySecret) {
			t.Errorf("the secret shows in %s", text)
		}
	}
}

func TestAStrayFieldIsSentBackAndItsNeighboursShow(t *testing.T) {
	said := outputs(t, nodeClass(t), at(kubelet, "{userData: a, podPidsLimit: 77}"))
	for _, want := range []string{"did you mean spec.userData, indented less?", `"kubelet":{"podPidsLimit":77,"userData":"(hidden)"}`} {
		if !strings.Contains(said, want) {
			t.Errorf("%s lacks %s", said, want)
		}
	}
}
