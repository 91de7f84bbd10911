package karpenter

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/suggest"
)

// A jsonShape is what one of the kubelet's fields takes.
type jsonShape struct {
	wanted  string
	fits    func(json.RawMessage) bool
	members jsonFields // of an object whose fields are known
}

type jsonFields map[string]*jsonShape

func shapeOf[T any](wanted string) *jsonShape {
	return &jsonShape{wanted: wanted, fits: func(value json.RawMessage) bool { return json.Unmarshal(value, new(T)) == nil }}
}

func objectOf(members jsonFields) *jsonShape {
	shape := shapeOf[map[string]json.RawMessage]("an object")
	shape.members = members
	return shape
}

// visit calls found for a member, and for those inside it if their fields are known.
func (known jsonFields) visit(name string, value json.RawMessage, parent *field.Path, found func(member)) {
	if isNull(value) {
		return
	}
	m := member{name, value, fieldpath.Path{fieldpath.Member(name)}.Under(parent), known[name], known}
	found(m)
	var inner map[string]json.RawMessage
	if m.shape != nil && m.shape.members != nil && json.Unmarshal(value, &inner) == nil {
		for _, name := range slices.Sorted(maps.Keys(inner)) {
			m.shape.members.visit(name, inner[name], m.path, found)
		}
	}
}

// A member is one value in the kubelet's free-form settings.
type member struct {
	name     string
	value    json.RawMessage
	path     *field.Path
	shape    *jsonShape // nil if the kubelet has no such field
	siblings jsonFields
}

// didYouMean offers the nearest of known for a name that is none, or "". The
// search is slow, so settings with more names than the kubelet has get no offers.
func (k *KubeletConfiguration) didYouMean(name string, known jsonFields) string {
	if known[name] != nil || len(k.Other) > len(kubeletShapes()) {
		return ""
	}
	if plan.For[EC2NodeClassSpec]().Field(name) != nil {
		return "; did you mean spec." + name + ", indented less?"
	}
	return suggest.DidYouMean(name, slices.Sorted(maps.Keys(known)))
}

// kubeletShapes lists the fields of the kubelet's configuration in Kubernetes
// 1.36, which Karpenter 1.15 is built against.
var kubeletShapes = sync.OnceValue(func() jsonFields {
	boolean, text := shapeOf[bool]("true or false"), shapeOf[string]("a string")
	duration := shapeOf[metav1.Duration]("a duration, as in 1m30s")
	small, large := shapeOf[int32]("a whole number that fits in 32 bits"), shapeOf[int64]("a whole number")
	objects := shapeOf[[]map[string]json.RawMessage]("a list of objects")
	shapes := jsonFields{
		"authentication": objectOf(jsonFields{
			"anonymous": objectOf(jsonFields{"enabled": boolean}),
			"webhook":   objectOf(jsonFields{"enabled": boolean, "cacheTTL": duration}),
			"x509":      objectOf(jsonFields{"clientCAFile": text}),
		}),
		"authorization": objectOf(jsonFields{
			"mode": text, "webhook": objectOf(jsonFields{"cacheAuthorizedTTL": duration, "cacheUnauthorizedTTL": duration}),
		}),
		"crashLoopBackOff": objectOf(jsonFields{"maxContainerRestartPeriod": duration}),
		"logging": objectOf(jsonFields{
			"format": text, "flushFrequency": shapeOf[json.RawMessage]("JSON"), "verbosity": large, "vmodule": objects, "options": objectOf(nil),
		}),
		"memorySwap":     objectOf(jsonFields{"swapBehavior": text}),
		"tracing":        objectOf(jsonFields{"endpoint": text, "samplingRatePerMillion": small}),
		"userNamespaces": objectOf(jsonFields{"idsPerPod": large}),
	}
	add := func(shape *jsonShape, names string) {
		for name := range strings.FieldsSeq(names) {
			shapes[name] = shape
		}
	}
	add(boolean, `
		cgroupsPerQOS cpuCFSQuota enableContentionProfiling enableControllerAttachDetach enableDebugFlagsHandler
		enableDebuggingHandlers enableProfilingHandler enableServer enableSystemLogHandler enableSystemLogQuery failCgroupV1
		failSwapOn kernelMemcgNotification localStorageCapacityIsolation makeIPTablesUtilChains mergeDefaultEvictionSettings
		protectKernelDefaults registerNode rotateCertificates runOnce seccompDefault serializeImagePulls serverTLSBootstrap
		singleProcessOOMKill`)
	add(text, `
		address apiVersion cgroupDriver cgroupRoot clusterDomain configMapAndSecretChangeDetectionStrategy containerLogMaxSize
		containerRuntimeEndpoint contentType cpuManagerPolicy hairpinMode healthzBindAddress
		imagePullCredentialsVerificationPolicy imageServiceEndpoint kind kubeReservedCgroup kubeletCgroups memoryManagerPolicy
		memoryReservationPolicy podCIDR podLogsDir providerID reservedSystemCPUs resolvConf showHiddenMetricsForVersion
		staticPodPath staticPodURL systemCgroups systemReservedCgroup tlsCertFile tlsMinVersion tlsPrivateKeyFile
		topologyManagerPolicy topologyManagerScope volumePluginDir`)
	add(duration, `
		containerLogMonitorInterval cpuCFSQuotaPeriod cpuManagerReconcilePeriod evictionPressureTransitionPeriod
		fileCheckFrequency httpCheckFrequency imageMaximumGCAge imageMinimumGCAge nodeStatusReportFrequency
		nodeStatusUpdateFrequency runtimeRequestTimeout shutdownGracePeriod shutdownGracePeriodCriticalPods
		streamingConnectionIdleTimeout syncFrequency volumeStatsAggPeriod`)
	add(small, `
		containerLogMaxFiles containerLogMaxWorkers eventBurst eventRecordQPS evictionMaxPodGracePeriod healthzPort
		imageGCHighThresholdPercent imageGCLowThresholdPercent iptablesDropBit iptablesMasqueradeBit kubeAPIBurst kubeAPIQPS
		maxParallelImagePulls nodeLeaseDurationSeconds nodeStatusMaxImages oomScoreAdj podsPerCore port readOnlyPort
		registryBurst registryPullQPS`)
	add(large, `maxOpenFiles podPidsLimit`)
	add(shapeOf[float64]("a number"), `memoryThrottlingFactor`)
	add(shapeOf[intstr.IntOrString]("a whole number or an expression"), `maxPods`)
	add(shapeOf[[]string]("a list of strings"), `
		allowedUnsafeSysctls clusterDNS enforceNodeAllocatable preloadedImagesVerificationAllowlist tlsCipherSuites`)
	add(shapeOf[[]int32]("a list of whole numbers"), `tlsCurvePreferences`)
	add(objects, `
		registerWithTaints reservedMemory shutdownGracePeriodByPodPriority`)
	add(shapeOf[map[string]string]("an object whose values are strings"), `
		cpuManagerPolicyOptions evictionHard evictionMinimumReclaim evictionSoft evictionSoftGracePeriod kubeReserved
		qosReserved systemReserved topologyManagerPolicyOptions`)
	add(shapeOf[map[string]bool]("an object whose values are true or false"), `featureGates`)
	add(shapeOf[map[string][]string]("an object whose values are lists of strings"), `staticPodURLHeader`)
	return shapes
})
