package karpenter

const (
	labelCapacityType = "karpenter.sh/capacity-type"
	labelArch         = "kubernetes.io/arch"
	labelOS           = "kubernetes.io/os"
	labelHostname     = "kubernetes.io/hostname"
	labelInstanceType = "node.kubernetes.io/instance-type"
	labelZone         = "topology.kubernetes.io/zone"
	labelRegion       = "topology.kubernetes.io/region"
	labelOSSKU        = aksDomain + "/os-sku"
	labelFIPS         = aksDomain + "/fips_enabled"

	awsGroup   = "karpenter.k8s.aws"
	azureGroup = "karpenter.azure.com"
	aksDomain  = "kubernetes.azure.com"

	capacitySpot     = "spot"
	capacityOnDemand = "on-demand"
	capacityReserved = "reserved"
)

var capacityTypes = []string{capacitySpot, capacityOnDemand, capacityReserved}

// everyNodeHas lists the labels that are never missing.
var everyNodeHas = []string{labelCapacityType, labelArch, labelOS, labelInstanceType, labelZone}

// knownValues lists the values of the labels that have only a few.
var knownValues = map[string][]string{
	labelCapacityType: capacityTypes,
	labelArch:         {"amd64", "arm64", "arm", "ppc64le", "s390x", "riscv64"},
	labelOS:           {"linux", "windows"},

	awsGroup + "/instance-tenancy": {"default", "dedicated"},

	azureGroup + "/placement-scope":             {"zonal", "regional"},
	azureGroup + "/sku-gpu-manufacturer":        {"nvidia", "amd"},
	azureGroup + "/sku-networking-accelerated":  {"true", "false"},
	azureGroup + "/sku-storage-premium-capable": {"true", "false"},
	azureGroup + "/sku-storage-ultra-ssd":       {"true", "false"},
	aksDomain + "/mode":                         {"system", "user"},
	aksDomain + "/priority":                     {"regular", "spot"},
	aksDomain + "/scalesetpriority":             {"regular", "spot"},
	labelOSSKU:                                  {"Ubuntu", "AzureLinux"},
	labelFIPS:                                   {"true"},
}

// otherSpellings are what uname and EC2 call the architectures.
var otherSpellings = map[string]string{"x86_64": "amd64", "x86-64": "amd64", "x64": "amd64", "x86": "amd64", "aarch64": "arm64"}

// awsLabels are the names that AWS's build of the CRD allows under awsGroup.
var awsLabels = []string{
	"capacity-reservation-id", "capacity-reservation-interruptible", "capacity-reservation-type", "ec2nodeclass",
	"instance-accelerator-count", "instance-accelerator-manufacturer", "instance-accelerator-name",
	"instance-capability-flex", "instance-category", "instance-cpu", "instance-cpu-manufacturer",
	"instance-cpu-sustained-clock-speed-mhz", "instance-ebs-bandwidth", "instance-encryption-in-transit-supported",
	"instance-family", "instance-generation", "instance-gpu-count", "instance-gpu-manufacturer", "instance-gpu-memory",
	"instance-gpu-name", "instance-hypervisor", "instance-local-nvme", "instance-memory", "instance-network-bandwidth",
	"instance-size", "instance-tenancy", "nitro-sandbox", "placement-group-id", "placement-group-partition",
}

// aksLabels are the names that Azure's build of the CRD allows under aksDomain.
var aksLabels = []string{
	"cluster", "ebpf-dataplane", "ebpf-host-routing", "fips_enabled", "hostedvm", "mode", "network-policy", "os-sku",
	"priority", "scalesetpriority", "sku-cpu", "sku-memory",
}

// legacyAKSKeys have no domain, and that build refuses them.
var legacyAKSKeys = []string{"accelerator", "agentpool", "storageprofile", "storagetier"}
