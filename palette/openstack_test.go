package palette_test

import (
	"testing"

	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/palette"
)

type row struct{ edit, want string }

func checkFindings(t *testing.T, base *palette.OpenStackMachinePool, rows []row) {
	t.Helper()
	for _, r := range rows {
		pool := laws.Edit(t, base, r.edit)
		if got := laws.Summary(pool.Validate(), pool.Lint(), nil); got != r.want {
			t.Errorf("%s\ngot  %s\nwant %s", r.edit, got, r.want)
		}
	}
}

func TestWorkerFindings(t *testing.T) {
	checkFindings(t, workers(t), []row{
		{`{}`, ""},
		{`name: null`, ""},
		{`flavorConfig: null`, "flavorConfig Required"},
		{`flavorConfig: {name: null, numCPUs: 2}`, "flavorConfig.name Required"},
		{`flavorConfig: {numCPUs: 0, memoryMiB: 0, diskGiB: 0}`, ""},
		{`flavorConfig: {numCPUs: -1, memoryMiB: -1, diskGiB: -1}`, "flavorConfig.numCPUs Invalid, flavorConfig.memoryMiB Invalid, flavorConfig.diskGiB Invalid"},
		{`flavorConfig: {memoryMiB: 256}`, ""},
		{`flavorConfig: {memoryMiB: 255}`, "flavorConfig.memoryMiB suspect-unit"},
		{`flavorConfig: {memoryMiB: 8589934592}`, "flavorConfig.memoryMiB suspect-unit"},
		{`{diskGiB: 0, nodeRepaveInterval: 0}`, ""},
		{`{diskGiB: -1, nodeRepaveInterval: -1}`, "nodeRepaveInterval Invalid, diskGiB Invalid"},

		{`{size: -1, minSize: -1, maxSize: -1}`, "size Invalid, minSize Invalid, maxSize Invalid"},
		{`{size: 12, minSize: 12}`, ""},
		{`minSize: 13`, "minSize Invalid"},
		{`size: 2`, ""},
		{`size: 1`, "size outside-limits"},
		{`size: 13`, "size outside-limits"},
		{`size: 0`, ""},
		{`{size: 0, minSize: 0}`, ""},
		{`{minSize: 0, maxSize: 0}`, ""},
		{`maxSize: 0`, "minSize no-effect"},

		{`additionalLabels: {a: ""}`, ""},
		{`additionalLabels: {a: b c}`, "additionalLabels[a] Invalid"},
		{`additionalLabels: {a b: c}`, "additionalLabels[a b] Invalid"},
		{`additionalLabels: {kubernetes.io/arch: amd64}`, ""},
		{`additionalLabels: {kubernetes.io/arch: arm64}`, "additionalLabels[kubernetes.io/arch] contradiction"},
		{`{additionalTags: {a b: c & d}, additionalAnnotations: {a: any text}}`, ""},
		{`additionalAnnotations: {a b: c}`, "additionalAnnotations[a b] Invalid"},
		{`labels: [gpu, two words]`, ""},
		{`labels: [team=web]`, "labels[0] no-effect"},
		{`labels: [master]`, "labels[0] contradiction"},
		{`taints: [{key: workload, effect: NoExecute, timeAdded: "0001-01-01T00:00:00.000Z"}]`, ""},
		{`taints: [{key: a, effect: NoExecute}, {key: a, effect: NoExecute}]`, "taints[2] Duplicate"},
		{`taints: [{key: a, value: b c, effect: Never}]`, "taints[1].effect NotSupported, taints[1].value Invalid"},
		{`useControlPlaneAsWorker: false`, ""},
		{`useControlPlaneAsWorker: true`, "useControlPlaneAsWorker no-effect"},

		{`machinePoolProperties: {archType: arm64}`, ""},
		{`machinePoolProperties: {archType: aarch64}`, "machinePoolProperties.archType NotSupported"},
		{`overrideKubeadmConfiguration: "kubeletExtraArgs: {v: '2'}"`, ""},
		{`overrideKubeadmConfiguration: "--v=2"`, "overrideKubeadmConfiguration not-yaml"},
		{`overrideKubeadmConfiguration: "a: [b"`, "overrideKubeadmConfiguration not-yaml"},

		{`skipK8sUpgrade: enabled`, ""},
		{`skipK8sUpgrade: "true"`, "skipK8sUpgrade NotSupported"},

		{`updateStrategy: {type: RollingUpdateScaleIn}`, ""},
		{`updateStrategy: {type: Recreate}`, "updateStrategy.type NotSupported"},
		{`updateStrategy: {maxSurge: "1"}`, "updateStrategy no-effect"},
		{`updateStrategy: {type: RollingUpdateScaleIn, maxSurge: many}`, "updateStrategy no-effect"},
		{`updateStrategy: {type: OverrideScaling, maxSurge: "0", maxUnavailable: "10%"}`, ""},
		{`updateStrategy: {type: OverrideScaling}`, "updateStrategy.maxSurge Required, updateStrategy.maxUnavailable Required"},
		{`updateStrategy: {type: OverrideScaling, maxSurge: "-1", maxUnavailable: "%"}`, "updateStrategy.maxSurge Invalid, updateStrategy.maxUnavailable Invalid"},
		{`updateStrategy: {type: OverrideScaling, maxSurge: "0%", maxUnavailable: "0"}`, "updateStrategy.maxUnavailable Invalid"},
	})
}

func TestControlPlaneFindings(t *testing.T) {
	checkFindings(t, controlPlane(t), []row{
		{`size: 0`, ""},
		{`size: 1`, ""},
		{`size: 2`, "size Invalid"},
		{`size: 5`, ""},
		{`size: 6`, "size Invalid"},
		{`size: 7`, "size large-control-plane"},
		{`size: -2`, "size Invalid"},
		{`nodeRepaveInterval: 0`, ""},
		{`nodeRepaveInterval: 1`, "nodeRepaveInterval Invalid"},
		{`useControlPlaneAsWorker: true`, ""},
		{`skipK8sUpgrade: disabled`, ""},
		{`skipK8sUpgrade: enabled`, "skipK8sUpgrade no-effect"},
		{`{useControlPlaneAsWorker: true, taints: [{key: node-role.kubernetes.io/control-plane, effect: NoSchedule}]}`, "taints[0] contradiction"},
		{`overrideKubeadmConfiguration: "a: b"`, "overrideKubeadmConfiguration no-effect"},
	})
}

func TestUpdates(t *testing.T) {
	old := workers(t)
	for _, r := range []row{
		{`{isControlPlane: false, azs: [az-2, az-1], machinePoolProperties: {archType: amd64}, flavorConfig: {numCPUs: 0}}`, ""},
		{`taints: [{key: workload, value: batch, effect: NoSchedule, timeAdded: "2027-01-01T00:00:00Z"}]`, ""},
		{`{size: 5, maxSize: 20}`, "size in-place, maxSize in-place"},
		{`{additionalLabels: {a: b}, taints: []}`, "additionalLabels[a] in-place, taints[key=workload,effect=NoSchedule] in-place"},
		{`{updateStrategy: {type: RollingUpdateScaleIn}, nodeRepaveInterval: 0}`, "updateStrategy.type in-place, nodeRepaveInterval in-place"},
		{`{flavorConfig: {name: c2.large}, diskGiB: 90, image: noble}`, "flavorConfig.name roll, diskGiB roll, image roll"},
		{`{azs: [az-1], subnet: {name: other}}`, "azs roll, subnet.name roll"},
		{`{machinePoolProperties: {archType: arm64}, overrideKubeadmConfiguration: "a: b"}`, "machinePoolProperties.archType roll, overrideKubeadmConfiguration roll"},
		{`name: other`, "name Invalid, name recreate"},
		{`name: null`, "name recreate"},
		{`{isControlPlane: true, size: 3, nodeRepaveInterval: null}`, "isControlPlane Invalid, isControlPlane recreate, size in-place, nodeRepaveInterval in-place"},
		{`minSize: 13`, "minSize Invalid, minSize in-place"},
	} {
		pool := laws.Edit(t, old, r.edit)
		if got := laws.Summary(pool.ValidateUpdate(old), nil, pool.Diff(old)); got != r.want {
			t.Errorf("%s\ngot  %s\nwant %s", r.edit, got, r.want)
		}
	}
}

func TestOnlyCatchingUpRepaves(t *testing.T) {
	follows, skips := workers(t), laws.Edit(t, workers(t), "skipK8sUpgrade: enabled")
	got := laws.Summary(nil, nil, append(skips.Diff(follows), follows.Diff(skips)...))
	if want := "skipK8sUpgrade in-place, skipK8sUpgrade roll"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestReturnedFlavorIsNoChange(t *testing.T) {
	returned, sent := controlPlane(t), controlPlane(t)
	sent.Flavor = ""
	if changes := sent.Diff(returned); changes != nil {
		t.Errorf("got %v", changes)
	}
}
