package conformance

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"

	awsapis "github.com/aws/karpenter-provider-aws/pkg/apis"
	aws "github.com/aws/karpenter-provider-aws/pkg/apis/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nodespec/nodespec/karpenter"
)

const (
	amiTerms         = "spec.amiSelectorTerms"
	subnetTerms      = "spec.subnetSelectorTerms"
	groupTerms       = "spec.securityGroupSelectorTerms"
	reservationTerms = "spec.capacityReservationSelectorTerms"
	disks            = "spec.blockDeviceMappings"
	interfaces       = "spec.networkInterfaces"
	kubelet          = "spec.kubelet"
	gracePeriods     = kubelet + ".evictionSoftGracePeriod"
)

var classServer = sync.OnceValue(func() *server {
	return newServer(&subject{
		group: awsapis.Group, kind: "EC2NodeClass", crd: classCRD,
		controllerFaults: classControllerFaults, controllerRefuses: classControllerRefuses, controllerChecks: classControllerChecks(), redundant: redundantInClass(),
		model: modelOf(karpenter.Release.ValidateEC2NodeClass), respell: respellClass,
		edges: classEdges, parts: classParts, valid: generator.class, revise: generator.reviseClass, touch: generator.touchClass,
		canBeStored: classCanBeStored,
	}, classCRD())
})

func classCRD() object {
	crd := readCRD(awsapis.EC2NodeClassCRD, "karpenter.k8s.aws_ec2nodeclasses.yaml")
	// A CRD from before the newest release came out may lack this, which we know by reading.
	if isNewest() && schemaAt(crd, "spec.enclaveOptions") == nil {
		set(schemaAt(crd, "spec"), "properties.enclaveOptions",
			object{"type": "object", "required": list{"enabled"}, "properties": object{"enabled": object{"type": "boolean"}}})
	}
	return crd
}

// respellClass drops each null in the kubelet's maps, which a free-form kubelet keeps and our types do not.
func respellClass(class object) any {
	for _, setting := range getObject(class, kubelet) {
		if entries, ok := setting.(object); ok {
			maps.DeleteFunc(entries, func(_ string, value any) bool { return value == nil })
		}
	}
	return class["spec"]
}

// classCanBeStored also rules out a size that is a number, which our type cannot tell from its text.
func classCanBeStored(class object) bool {
	return class["spec"] != nil && !slices.ContainsFunc(getList(class, disks), func(disk any) bool {
		_, isNumber := get(disk, "ebs.volumeSize").(int64)
		return isNumber
	})
}

func redundantInClass() map[string]string {
	redundant := map[string]string{
		"spec requires amiSelectorTerms":                                "the CEL rules fail without it",
		interfaces + ".* requires deviceIndex":                          "the CEL rules fail without it",
		interfaces + ".* requires interfaceType":                        "the CEL rules fail without it",
		interfaces + ".* requires networkCardIndex":                     "the CEL rules fail without it",
		subnetTerms + " CEL: subnetSelectorTerms cannot be empty":       `"not all terms mix their fields" is false of no terms`,
		groupTerms + " CEL: securityGroupSelectorTerms cannot be empty": `"not all terms mix their fields" is false of no terms`,
	}
	for _, name := range []string{"evictionSoft", "evictionSoftGracePeriod"} {
		const signals = "['memory.available','nodefs.available','nodefs.inodesFree','imagefs.available','imagefs.inodesFree','pid.available']"
		redundant[kubelet+"."+name+" CEL: valid keys for "+name+" are "+signals] = "the other map must have the same keys, and asks for the same"
	}
	for name := range strings.FieldsSeq(`
		blockDeviceMappings.*.ebs.iops blockDeviceMappings.*.ebs.throughput blockDeviceMappings.*.ebs.volumeInitializationRate
		connectionTracking.tcpEstablishedTimeout connectionTracking.udpStreamTimeout connectionTracking.udpTimeout ipPrefixCount
		kubelet.evictionMaxPodGracePeriod kubelet.imageGCHighThresholdPercent kubelet.imageGCLowThresholdPercent kubelet.maxPods
		kubelet.podsPerCore metadataOptions.httpPutResponseHopLimit networkInterfaces.*.deviceIndex networkInterfaces.*.networkCardIndex`) {
		redundant["spec."+name+" format"] = "the range, or Karpenter's type, asks for the same"
	}
	return redundant
}

// classControllerRefuses says whether Karpenter cannot work with a class that the server has stored.
func classControllerRefuses(stored object) bool {
	if stored = clone(stored); isNewest() && get(stored, kubelet) != nil {
		set(stored, kubelet, absent{}) // the types that build here are older
	}
	return stored["spec"] == nil || json.Unmarshal(encode(stored), new(aws.EC2NodeClass)) != nil
}

// classControllerFaults takes classControllerRefuses apart, as controllerFaults does for a pool.
func classControllerFaults(stored object) []fault {
	var p prober
	if stored["spec"] == nil { // the CRD does not ask for it, but such a class selects nothing
		p.faults = append(p.faults, fault{"spec", "spec", "missing"})
	}
	if !isNewest() {
		for signal, period := range getObject(stored, gracePeriods) {
			p.check(gracePeriods+"."+signal, "duration", period, json.Unmarshal(encode(period), new(metav1.Duration)))
		}
	}
	return p.faults
}

func classControllerChecks() []string {
	return since(15, []string{"spec"}, []string{"spec", "duration"})
}
