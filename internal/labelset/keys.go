package labelset

import "cmp"

var deprecatedKeys = map[string]string{
	"beta.kubernetes.io/arch":                  "kubernetes.io/arch",
	"beta.kubernetes.io/os":                    "kubernetes.io/os",
	"beta.kubernetes.io/instance-type":         "node.kubernetes.io/instance-type",
	"failure-domain.beta.kubernetes.io/zone":   "topology.kubernetes.io/zone",
	"failure-domain.beta.kubernetes.io/region": "topology.kubernetes.io/region",
}

// CurrentKey returns the key that Karpenter reads in place of a deprecated one.
func CurrentKey(key string) string { return cmp.Or(deprecatedKeys[key], key) }
