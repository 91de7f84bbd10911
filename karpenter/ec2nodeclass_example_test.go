package karpenter_test

import (
	"fmt"
	"log"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/karpenter"
)

func exampleClass() *karpenter.EC2NodeClass {
	class, err := nodespec.Decode[karpenter.EC2NodeClass]([]byte(`
metadata: {name: private}
spec:
  role: web-nodes
  amiSelectorTerms: [{alias: bottlerocket@latest}]
  subnetSelectorTerms: [{tags: {tier: private}}]
  securityGroupSelectorTerms: [{name: nodes}]
`))
	if err != nil {
		log.Fatal(err)
	}
	return class
}

func ExampleEC2NodeClass_Validate() {
	class := exampleClass()
	class.Spec.Kubelet = &karpenter.KubeletConfiguration{EvictionHard: map[string]string{"memory.available": "500MB"}}
	fmt.Println(nodespec.NewFindings(class.Validate()))
	// Output:
	// spec.kubelet.evictionHard[memory.available]: "500MB": must be a percentage from 0% to 100%, or a quantity from 0, as in 500Mi
}

func ExampleEC2NodeClass_Lint() {
	class := exampleClass()
	class.Spec.Role = "arn:aws:iam::111122223333:role/web-nodes"
	for _, warning := range class.Lint() {
		fmt.Println(warning.Path, warning.Code)
	}
	// Output: spec.role arn-for-name
}

func ExampleEC2NodeClass_Diff() {
	old, class := exampleClass(), exampleClass()
	class.Spec.SubnetSelectorTerms = append(class.Spec.SubnetSelectorTerms, karpenter.SubnetSelectorTerm{ID: "subnet-0123abcd"})
	class.Spec.DetailedMonitoring = new(false)
	for _, change := range class.Diff(old) {
		fmt.Println(change.Path, change.Impact)
	}
	// Output:
	// spec.subnetSelectorTerms[1] new-nodes
	// spec.detailedMonitoring roll
}

func ExampleEC2NodeClassSpec_Family() {
	fmt.Println(exampleClass().Spec.Family())
	// Output: Bottlerocket
}

func ExampleRelease() {
	class := exampleClass()
	class.Spec.CPUOptions = &karpenter.CPUOptions{NestedVirtualization: karpenter.SwitchEnabled}

	release, err := karpenter.ParseRelease("v1.12.2")
	if err != nil {
		log.Fatal(err)
	}
	errs := release.ValidateEC2NodeClass(class, nil)
	fmt.Println(nodespec.NewFindings(errs))
	// Output: spec.cpuOptions: this field needs Karpenter 1.13 or later, not 1.12
}
