package karpenter

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/nodespec/nodespec/internal/suggest"
)

// A jsonShape is what one of the kubelet's fields takes.
type jsonShape struct {
	wanted string
	fits   func(json.RawMessage) bool
}

func shapeOf[T any](wanted string) *jsonShape {
	return &jsonShape{wanted, func(value json.RawMessage) bool { return json.Unmarshal(value, new(T)) == nil }}
}

// kubeletShapes lists the fields of the kubelet's configuration in Kubernetes
// 1.36, which Karpenter 1.15 is built against.
var kubeletShapes = sync.OnceValue(func() map[string]*jsonShape {
	shapes := map[string]*jsonShape{}
	add := func(shape *jsonShape, names string) {
		for name := range strings.FieldsSeq(names) {
			shapes[name] = shape
		}
	}
	add(shapeOf[bool]("true or false"), `
		cgroupsPerQOS cpuCFSQuota enableContentionProfiling enableControllerAttachDetach enableDebugFlagsHandler
		enableDebuggingHandlers enableProfilingHandler enableServer enableSystemLogHandler enableSystemLogQuery failCgroupV1
		failSwapOn kernelMemcgNotification localStorageCapacityIsolation makeIPTablesUtilChains mergeDefaultEvictionSettings
		protectKernelDefaults registerNode rotateCertificates runOnce seccompDefault serializeImagePulls serverTLSBootstrap
		singleProcessOOMKill`)
	add(shapeOf[string]("a string"), `
		address apiVersion cgroupDriver cgroupRoot clusterDomain configMapAndSecretChangeDetectionStrategy containerLogMaxSize
		containerRuntimeEndpoint contentType cpuManagerPolicy hairpinMode healthzBindAddress
		imagePullCredentialsVerificationPolicy imageServiceEndpoint kind kubeReservedCgroup kubeletCgroups memoryManagerPolicy
		memoryReservationPolicy podCIDR podLogsDir providerID reservedSystemCPUs resolvConf showHiddenMetricsForVersion
		staticPodPath staticPodURL systemCgroups systemReservedCgroup tlsCertFile tlsMinVersion tlsPrivateKeyFile
		topologyManagerPolicy topologyManagerScope volumePluginDir`)
	add(shapeOf[metav1.Duration]("a duration, as in 1m30s"), `
		containerLogMonitorInterval cpuCFSQuotaPeriod cpuManagerReconcilePeriod evictionPressureTransitionPeriod
		fileCheckFrequency httpCheckFrequency imageMaximumGCAge imageMinimumGCAge nodeStatusReportFrequency
		nodeStatusUpdateFrequency runtimeRequestTimeout shutdownGracePeriod shutdownGracePeriodCriticalPods
		streamingConnectionIdleTimeout syncFrequency volumeStatsAggPeriod`)
	add(shapeOf[int32]("a whole number that fits in 32 bits"), `
		containerLogMaxFiles containerLogMaxWorkers eventBurst eventRecordQPS evictionMaxPodGracePeriod healthzPort
		imageGCHighThresholdPercent imageGCLowThresholdPercent iptablesDropBit iptablesMasqueradeBit kubeAPIBurst kubeAPIQPS
		maxParallelImagePulls nodeLeaseDurationSeconds nodeStatusMaxImages oomScoreAdj podsPerCore port readOnlyPort
		registryBurst registryPullQPS`)
	add(shapeOf[int64]("a whole number"), `maxOpenFiles podPidsLimit`)
	add(shapeOf[float64]("a number"), `memoryThrottlingFactor`)
	add(shapeOf[intstr.IntOrString]("a whole number or an expression"), `maxPods`)
	add(shapeOf[[]string]("a list of strings"), `
		allowedUnsafeSysctls clusterDNS enforceNodeAllocatable preloadedImagesVerificationAllowlist tlsCipherSuites`)
	add(shapeOf[[]int32]("a list of whole numbers"), `tlsCurvePreferences`)
	add(shapeOf[[]map[string]json.RawMessage]("a list of objects"), `
		registerWithTaints reservedMemory shutdownGracePeriodByPodPriority`)
	add(shapeOf[map[string]string]("an object whose values are strings"), `
		cpuManagerPolicyOptions evictionHard evictionMinimumReclaim evictionSoft evictionSoftGracePeriod kubeReserved
		qosReserved systemReserved topologyManagerPolicyOptions`)
	add(shapeOf[map[string]bool]("an object whose values are true or false"), `featureGates`)
	add(shapeOf[map[string][]string]("an object whose values are lists of strings"), `staticPodURLHeader`)
	add(shapeOf[map[string]json.RawMessage]("an object"), `
		authentication authorization crashLoopBackOff logging memorySwap tracing userNamespaces`)
	return shapes
})

// didYouMeanKubeletField offers the nearest field for a name that is none, or "".
func didYouMeanKubeletField(name string) string {
	if kubeletShapes()[name] != nil {
		return ""
	}
	return suggest.DidYouMean(name, slices.Sorted(maps.Keys(kubeletShapes())))
}
