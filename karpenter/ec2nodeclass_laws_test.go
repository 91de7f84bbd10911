package karpenter_test

import (
	"testing"

	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/karpenter"
)

func sampleClass(t testing.TB) *karpenter.EC2NodeClass {
	return laws.Read[karpenter.EC2NodeClass](t, samples+"class.yaml")
}

// fullClass has every field of the spec.
func fullClass(t testing.TB) *karpenter.EC2NodeClass {
	return laws.Read[karpenter.EC2NodeClass](t, "../testdata/release-2/karpenter-ec2nodeclass.json")
}

func TestEC2NodeClassLaws(t *testing.T) { laws.Model(t, sampleClass(t), fullClass(t)) }

func TestEC2NodeClassSpecLaws(t *testing.T) { laws.Part(t, &sampleClass(t).Spec, &fullClass(t).Spec) }
