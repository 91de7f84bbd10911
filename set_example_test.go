package nodespec_test

import (
	"fmt"
	"strings"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/karpenter"
)

const webPool = `apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: web}
spec:
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.gcp, kind: GCENodeClass, name: private}
      requirements: []
      taints: [{key: team, value: web, effect: NoSchedule}]
  weight: 10
`

const privateClass = `apiVersion: karpenter.k8s.gcp/v1beta1
kind: GCENodeClass
metadata: {name: private}
spec: {osDiskSizeGB: 64}
`

func ExampleSet_Check() {
	reader, err := nodespec.NewReader(nodespec.ReadOptions{}, karpenter.System())
	if err != nil {
		panic(err)
	}
	set := reader.Read(
		nodespec.File{Name: "pools/web.yaml", Root: ".", Data: []byte(webPool)},
		nodespec.File{Name: "pools/copy.yaml", Root: ".", Data: []byte(webPool)},
		nodespec.File{Name: "package.json", Root: ".", Data: []byte(`{"name": "site"}`)},
	)
	for _, result := range set.Check() {
		fmt.Println(result.Object.File, result.Valid(), len(result.Report.Warnings))
	}
	for _, skipped := range set.Skipped() {
		fmt.Println(skipped.File, skipped.Cause)
	}
	// Output:
	// pools/web.yaml true 0
	// pools/copy.yaml true 1
	// package.json unrelated
}

func ExampleSet_Diff() {
	reader, _ := nodespec.NewReader(nodespec.ReadOptions{}, karpenter.System())
	before := webPool + "---\n" + privateClass
	old := reader.Read(nodespec.File{Name: "old.yaml", Data: []byte(before)})
	updated := reader.Read(nodespec.File{Name: "new.yaml", Data: []byte(strings.Replace(before, "64", "128", 1))})

	comparison, err := updated.Diff(old)
	if err != nil {
		panic(err)
	}
	for _, d := range comparison.Differences {
		fmt.Println(d.Kind, d.Name, d.Impact, d.Pools)
	}
	// Output:
	// karpenter-nodepool web none []
	// GCENodeClass private roll [web]
}

func ExampleSet_Merge() {
	reader, _ := nodespec.NewReader(nodespec.ReadOptions{}, karpenter.System())
	base := reader.Read(nodespec.File{Name: "base.yaml", Data: []byte(webPool + "---\n" + privateClass)})

	results, err := base.Merge(nodespec.MergeOptions{}, nodespec.File{Name: "team.yaml", Data: []byte("spec:\n  weight: 500\n")})
	if err != nil {
		panic(err)
	}
	for _, merged := range results {
		fmt.Println(merged.Base.KubernetesKind, merged.Valid(), merged.Findings)
	}
	// Output:
	// NodePool false [team.yaml:2: spec.weight: 500: must be from 1 to 100]
	// GCENodeClass true []
}

// A rule of your own runs beside those of the systems, and gets its line from the set.
func ExampleSystem() {
	ours := nodespec.System{Rules: []nodespec.Rule{{Name: "has-limits", Check: func(pass *nodespec.Pass) {
		for o, pool := range nodespec.Values[karpenter.NodePool](pass.Set) {
			if pool.Spec.Limits == nil {
				pass.Report(o, nodespec.Finding{Path: "spec.limits", Message: "every pool of ours has limits"})
			}
		}
	}}}}
	reader, _ := nodespec.NewReader(nodespec.ReadOptions{}, karpenter.System(), ours)
	fmt.Println(reader.Read(nodespec.File{Name: "web.yaml", Data: []byte(webPool)}).Check()[0].Report.Errors)
	// Output: line 4: spec.limits: every pool of ours has limits
}

func ExampleSet_Follow() {
	reader, _ := nodespec.NewReader(nodespec.ReadOptions{}, karpenter.System())
	set := reader.Read(nodespec.File{Name: "web.yaml", Data: []byte(webPool + "---\n" + privateClass)})
	pool, _ := set.Main()

	_, missing := set.Follow(pool, "spec.template.spec.nodeClassRef.name", nodespec.Reference{Group: "karpenter.k8s.gcp", Kind: "GCENodeClass", Name: "privat"})
	fmt.Println(missing[0].Message)
	// Output: no GCENodeClass among these files is named "privat"; did you mean "private"?
}

func ExampleParseWarningCode() {
	_, err := nodespec.ParseWarningCode("suspect-units")
	fmt.Println(err)
	// Output: no warning has the code "suspect-units"; did you mean "suspect-unit"?
}
