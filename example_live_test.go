package nodespec_test

import (
	"fmt"
	"log"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/karpenter"
)

func ExampleFromUnstructured() {
	object := map[string]any{"spec": map[string]any{"limits": map[string]any{"cpu": int64(400)}}}
	pool, err := nodespec.FromUnstructured[karpenter.NodePool](object)
	if err != nil {
		log.Fatal(err)
	}
	pool.Spec.Weight = new(int32(20))
	fmt.Println(nodespec.ToUnstructured(pool))
	// Output: map[spec:map[limits:map[cpu:400] weight:20]] <nil>
}

func ExampleDocumentOf() {
	doc, err := nodespec.DocumentOf(map[string]any{"kind": "NodePool", "spec": map[string]any{"futureKnob": true}})
	if err != nil {
		log.Fatal(err)
	}
	live, err := nodespec.DecodeLive[karpenter.NodePool](doc)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(doc.Kind, live.Warnings[0].Path, live.Warnings[0].Code)
	// Output: NodePool spec.futureKnob unknown-field
}

// Admission under the release of Karpenter that the cluster runs.
func ExampleDecodeLive() {
	release, _ := karpenter.ParseRelease("1.14")
	stored := load("edits/live.yaml")
	live, err := nodespec.DecodeLive[karpenter.NodePool](stored, []byte("spec: {weight: 500}"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(live.Warnings) > 0)
	fmt.Println(nodespec.NewFindings(release.ValidateNodePool(live.Value, live.Stored)))
	fmt.Println(live.Value.Diff(live.Stored))
	// Output:
	// true
	// spec.weight: 500: must be from 1 to 100
	// [spec.weight: unset -> 500 (in-place)]
}

func ExampleLive_Patch() {
	stored := load("edits/live.yaml")
	live, err := nodespec.DecodeLive[karpenter.NodePool](stored)
	if err != nil {
		log.Fatal(err)
	}
	live.Value.Spec.Weight = new(int32(20))
	patch, err := live.Patch(nodespec.PatchOptions{Precondition: true})
	fmt.Println(string(patch), err)
	// Output: {"metadata":{"resourceVersion":"812"},"spec":{"weight":20}} <nil>
}

func ExampleLive_ApplyBody() {
	stored := []byte(`{metadata: {name: batch, uid: 7c1f}, spec: {limits: {cpu: 400}, futureKnob: 3}, status: {nodes: 2}}`)
	override := []byte(`spec: {limits: {cpu: "400", memory: 1Ti}}`)
	live, err := nodespec.DecodeLive[karpenter.NodePool](stored, override)
	if err != nil {
		log.Fatal(err)
	}
	body, _ := live.ApplyBody(nodespec.ApplyOptions{})
	fmt.Println(string(body))
	// Output: {"apiVersion":"karpenter.sh/v1","kind":"NodePool","metadata":{"name":"batch"},"spec":{"limits":{"cpu":400,"memory":"1Ti"},"futureKnob":3}}
}

func ExampleDifference_Patch() {
	reader, err := nodespec.NewReader(nodespec.ReadOptions{AllowUnknown: true}, karpenter.System())
	if err != nil {
		log.Fatal(err)
	}
	stored := reader.Read(nodespec.File{Name: "live.yaml", Data: load("edits/live.yaml")})
	comparison, err := reader.Read(nodespec.File{Name: "next.yaml", Data: load("edits/live-next.yaml")}).Diff(stored)
	if err != nil {
		log.Fatal(err)
	}
	patch, _ := comparison.Differences[0].Patch(nodespec.PatchOptions{})
	fmt.Println(string(patch))
	// Output: {"spec":{"limits":{"memory":null},"weight":20}}
}
