package karpenter

import (
	"slices"
	"strings"

	"github.com/nodespec/nodespec/internal/suggest"
)

// cloud is one build of Karpenter. Its node class and its own label keys share a domain.
type cloud struct {
	title, domain, class string
	labels               []string // the names under domain
}

var (
	awsCloud = &cloud{"Karpenter on AWS", awsGroup, "EC2NodeClass", awsLabels}
	// Auto Mode's guide lists fewer names than AWS's Karpenter has. The others get the benefit of the doubt.
	autoModeCloud = &cloud{"EKS Auto Mode", "eks.amazonaws.com", "NodeClass", slices.Concat(
		[]string{"compute-type", "nodeclass"},
		slices.DeleteFunc(slices.Clone(awsLabels), func(name string) bool { return name == "ec2nodeclass" }),
	)}
	azureCloud = &cloud{"Karpenter on AKS", azureGroup, "AKSNodeClass", []string{
		"aksnodeclass", "placement-scope", "sku-cpu", "sku-family", "sku-gpu-count", "sku-gpu-manufacturer", "sku-gpu-name",
		"sku-memory", "sku-name", "sku-networking-accelerated", "sku-series", "sku-storage-ephemeralos-maxsize",
		"sku-storage-premium-capable", "sku-storage-ultra-ssd", "sku-version",
	}}
	clouds = []*cloud{awsCloud, autoModeCloud, azureCloud}
)

// kindredLabels groups the names that different clouds have for one thing.
var kindredLabels = [][]string{
	{"instance-family", "instance-category", "sku-family", "sku-series"},
	{"instance-generation", "sku-version"},
	{"instance-cpu", "sku-cpu"},
	{"instance-memory", "sku-memory"},
	{"instance-gpu-count", "sku-gpu-count"},
	{"instance-gpu-manufacturer", "sku-gpu-manufacturer"},
	{"instance-gpu-name", "sku-gpu-name"},
	{"ec2nodeclass", "nodeclass", "aksnodeclass"},
}

// commonKeys are the keys of every cloud, by the names that people put under a wrong domain.
var commonKeys = map[string]string{
	"instance-type": labelInstanceType, "sku-name": labelInstanceType, "capacity-type": labelCapacityType,
	"capacityType": labelCapacityType, "arch": labelArch, "os": labelOS, "zone": labelZone,
}

// cloudOf returns the cloud that has a domain, or nil.
func cloudOf(domain string) *cloud {
	for _, c := range clouds {
		if c.domain == domain {
			return c
		}
	}
	return nil
}

func (c *cloud) reference(name string) NodeClassReference {
	return NodeClassReference{Group: c.domain, Kind: c.class, Name: name}
}

func (c *cloud) has(name string) bool { return slices.Contains(c.labels, name) }

// keysFor returns the cloud's keys for what name, perhaps mistyped, stands for in any cloud.
func (c *cloud) keysFor(name string) []string {
	name = meantLabel(name, c)
	if c.has(name) {
		return []string{c.domain + "/" + name}
	}
	if key, ok := commonKeys[name]; ok {
		return []string{key}
	}
	var keys []string
	for _, kin := range kindredLabels {
		for _, other := range kin {
			if slices.Contains(kin, name) && c.has(other) {
				keys = append(keys, c.domain+"/"+other)
			}
		}
	}
	return keys
}

// meantLabel mends a mistyped name, if it can by one of first's.
func meantLabel(name string, first *cloud) string {
	if isCloudLabel(name) || commonKeys[name] != "" {
		return name
	}
	for _, c := range []*cloud{first, awsCloud, azureCloud} {
		if meant := suggest.Nearest(name, c.labels); meant != "" {
			return meant
		}
	}
	return name
}

func isCloudLabel(name string) bool {
	return slices.ContainsFunc(clouds, func(c *cloud) bool { return c.has(name) })
}

// isKubernetesDomain reports whether a domain is kubernetes.io or below it.
func isKubernetesDomain(domain string) bool {
	return domain == "kubernetes.io" || strings.HasSuffix(domain, ".kubernetes.io")
}
