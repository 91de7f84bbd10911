package karpenter_test

import (
	"slices"
	"testing"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/karpenter"
)

func TestAPoolIsHeldToTheStatusOfItsClass(t *testing.T) {
	const (
		zone, arch = "topology.kubernetes.io/zone, operator: ", "kubernetes.io/arch, operator: In, values: "
		subnets    = "subnets: [{id: subnet-1, zone: z1}]"
		images     = "amis: [{id: ami-1, requirements: [{key: " + arch + "[amd64]}]}"
		second     = "not-in-status " + requirements + "[0].values[1]"
	)
	reader, err := nodespec.NewReader(nodespec.ReadOptions{}, karpenter.System())
	if err != nil {
		t.Fatal(err)
	}
	for _, tc := range []struct{ requirement, status, want string }{
		{zone + "In, values: [z1]", subnets, ""},
		{zone + "In, values: [z1, z2]", subnets, second},
		{zone + "NotIn, values: [z2]", subnets, ""},
		{zone + "In, values: [z1, z2]", images + "]", ""},
		{arch + "[amd64]", images + "]", ""},
		{arch + "[amd64, arm64]", images + "]", second},
		{arch + "[amd64, arm64]", images + ", {id: ami-2}]", ""},
		{arch + "[amd64, arm64]", subnets, ""},
	} {
		text := `{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: a}, spec: {template: {spec: {
  nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: a}, requirements: [{key: ` + tc.requirement + `}]}}}}
---
{apiVersion: karpenter.k8s.aws/v1, kind: EC2NodeClass, metadata: {name: a}, status: {` + tc.status + `}, spec: {role: nodes,
  amiSelectorTerms: [{alias: al2023@v20260901}], subnetSelectorTerms: [{id: subnet-1}], securityGroupSelectorTerms: [{id: sg-1}]}}`
		var found nodespec.Findings
		for _, result := range reader.Read(nodespec.File{Name: "a.yaml", Data: []byte(text)}).Check() {
			found = slices.Concat(found, result.Report.Errors, result.Report.Warnings)
		}
		wantFindings(t, tc.requirement+" beside "+tc.status, tc.want, found, func(f nodespec.Finding) string { return f.Code + " " + f.Path })
	}
}
