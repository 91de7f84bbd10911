package stateful_test

import (
	"fmt"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/stateful"
)

type row struct{ edit, want string }

func (r row) check(t *testing.T, got string) {
	t.Helper()
	if got != r.want {
		t.Errorf("%s\ngot  %s\nwant %s", r.edit, got, r.want)
	}
}

// repeated returns a YAML list of items that differ in a number.
func repeated(format string, count int) string {
	items := make([]string, count)
	for i := range items {
		items[i] = fmt.Sprintf(format, i)
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func TestNodeFindings(t *testing.T) {
	const (
		card    = "network.networkInterfaces"
		windows = "os: Windows\nlogin: {sshPublicKey: null, password: p}\n"
		pause   = `{type: pause, isEnabled: true, cronExpression: "0 19 * * *"}`
		secret  = "secrets: [{sourceVaults: [{name: a, resourceGroupName: b}], vaultCertificates: [{certificateUrl: u, certificateStore: My}]}]"
	)
	base := buildAgent(t)
	for _, r := range []row{
		{`{}`, ""},
		{`name: null`, ""},
		{`{region: null, resourceGroupName: null, os: null, strategy: null, vmSizes: null}`,
			"region Required, resourceGroupName Required, os Required, strategy Required, vmSizes Required"},
		{`{shouldPersistNetwork: null, shouldPersistOsDisk: null, shouldPersistDataDisks: null}`,
			"shouldPersistNetwork Required, shouldPersistOsDisk Required, shouldPersistDataDisks Required"},
		{`os: linux`, "os NotSupported"},
		{`{osDiskPersistenceMode: onLaunch, dataDisksPersistenceMode: snapshot}`, "dataDisksPersistenceMode NotSupported"},
		{`strategy: {optimizationWindows: null}`, "strategy.optimizationWindows Required"},

		{`vmSizes: {odSizes: []}`, "vmSizes.odSizes Invalid"},
		{`vmSizes: {spotSizes: []}`, "vmSizes.spotSizes Required"},
		{`vmSizes: {spotSizes: null, spotSizeAttributes: {minCpu: 2, maxCpu: 2}, excludedVmSizes: [a]}`, ""},
		{`vmSizes: {spotSizeAttributes: {minCpu: 2, maxCpu: -1, minMemory: -2}}`, "vmSizes.spotSizeAttributes.minMemory Invalid"},
		{`vmSizes: {spotSizeAttributes: {minCpu: 3, maxCpu: 2, minMemory: 3, maxMemory: 2, minStorage: 1, maxStorage: 0}}`,
			"vmSizes.spotSizeAttributes.minCpu Invalid, vmSizes.spotSizeAttributes.minMemory Invalid, vmSizes.spotSizeAttributes.minStorage Invalid"},
		{`vmSizes: {preferredSpotSizes: [Standard_D8as_v5, standard_d2s_v5]}`, "vmSizes.preferredSpotSizes[1] Invalid"},
		{`vmSizes: {excludedVmSizes: [a]}`, "vmSizes.excludedVmSizes no-effect"},
		{`zones: ["3", "4"]`, "zones[1] NotSupported"},
		{`preferredZone: "2"`, ""},
		{`preferredZone: "3"`, "preferredZone Invalid"},
		{`preferredZone: "4"`, "preferredZone NotSupported"},
		{`{preferredZone: "1", zones: null}`, "preferredZone Invalid"},

		{"vmName: " + strings.Repeat("a", 64), ""},
		{"vmName: " + strings.Repeat("a", 65), "vmName TooLong"},
		{"vmNamePrefix: " + strings.Repeat("a", 25), ""},
		{"vmNamePrefix: " + strings.Repeat("a", 26), "vmNamePrefix TooLong"},
		{`vmName: a-b.c`, ""},
		{windows + `vmName: a-b.c`, "vmName Invalid"},
		{`vmName: a.`, "vmName Invalid"},
		{`vmName: a b`, "vmName Invalid"},
		{`vmName: a_b`, "vmName Invalid"},
		{`vmNamePrefix: a-`, "vmNamePrefix Invalid"},
		{`{vmName: a, vmNamePrefix: b}`, "vmNamePrefix Forbidden"},

		{`image: {customImages: [{name: a, customImageResourceGroupName: b}]}`, ""},
		{`image: {marketplaceImages: []}`, "image Required"},
		{`image: {marketplaceImages: [{sku: a}], customImages: [{name: a, customImageResourceGroupName: b}]}`, "image.customImages Forbidden"},
		{`{image: null, network: null}`, "image missing-input, network missing-input"},
		{`{image: null, network: null, importVms: [{originalVmName: a, resourceGroupName: b}]}`, ""},
		{`login: null`, ""},
		{`login: {sshPublicKey: null}`, "login missing-input"},
		{windows, ""},
		{`{os: Windows, login: null}`, ""},
		{`os: Windows`, "login.password Required, login.sshPublicKey wrong-os"},
		{`licenseType: RHEL_BYOS`, ""},
		{`licenseType: Windows_Server`, "licenseType wrong-os"},
		{windows + secret, ""},
		{secret, "secrets[0].vaultCertificates[0].certificateStore wrong-os"},
		{`{customData: "#!/bin/sh", userData: YQ, shutdownScript: "YQ==\n"}`, ""},
		{`{userData: "#!/bin/sh", shutdownScript: "#!/bin/sh"}`, "userData not-base64, shutdownScript not-base64"},
		{`bootDiagnostics: [{type: managed}]`, ""},
		{`bootDiagnostics: [{type: unmanaged}]`, "bootDiagnostics[0].storageUrl Required"},
		{`bootDiagnostics: [{type: managed, storageUrl: u}]`, "bootDiagnostics[0].storageUrl Forbidden"},
		{`security: {confidentialOsDiskEncryption: "false"}`, ""},
		{`security: {confidentialOsDiskEncryption: "true"}`, "security.confidentialOsDiskEncryption Forbidden"},

		{`network: {networkInterfaces: [{subnetName: a, isPrimary: false}, {subnetName: b, isPrimary: true}]}`, ""},
		{`network: {networkInterfaces: [{subnetName: a, isPrimary: true}, {subnetName: b, isPrimary: true}]}`, card + "[1].isPrimary Invalid"},
		{`network: {networkInterfaces: [{subnetName: a, isPrimary: false}]}`, card + "[0].isPrimary Invalid"},
		{`network: {networkInterfaces: [{subnetName: a}]}`, card + "[0].isPrimary Required"},
		{`network: {networkInterfaces: [{subnetName: a, isPrimary: true, assignPublicIp: true, publicIpSku: STANDARD}]}`, ""},
		{`network: {networkInterfaces: [{subnetName: a, isPrimary: true, assignPublicIp: true}]}`, card + "[0].publicIpSku Required"},
		{`network: {networkInterfaces: [{subnetName: a, isPrimary: true, privateIpAddresses: ["::1", 10.0.0.256]}]}`, card + "[0].privateIpAddresses[1] Invalid"},

		{`osDisk: {type: Premium_ZRS, sizeGb: -1}`, ""},
		{`osDisk: {type: UltraSSD_LRS, sizeGb: 0}`, "osDisk.type NotSupported, osDisk.sizeGb Invalid"},
		{`dataDisks: [{lun: 0, type: PremiumV2_LRS, sizeGb: 1023}]`, ""},
		{`dataDisks: [{lun: 0, type: PremiumV2_LRS, sizeGb: 1024}]`, "dataDisks[0].sizeGb against-reference"},
		{`dataDisks: [{lun: 0, type: Premium_LRS, sizeGb: 1}, {lun: 0, type: Premium_LRS, sizeGb: 2}]`, "dataDisks[1].lun Duplicate"},
		{"dataDisks: " + repeated("{lun: %d, type: Premium_LRS, sizeGb: 1}", 4), ""},
		{"dataDisks: " + repeated("{lun: %d, type: Premium_LRS, sizeGb: 1}", 5), "dataDisks against-reference"},
		{"tags: " + repeated("{tagKey: k%d}", 44), ""},
		{"tags: " + repeated("{tagKey: k%d}", 45), "tags against-reference"},
		{`tags: [{tagKey: team}, {tagKey: Team}]`, "tags[1] duplicate-key"},

		{`signals: [{type: vmReady, timeout: 1}]`, ""},
		{`signals: [{type: ready, timeout: 0}]`, "signals[0].type NotSupported, signals[0].timeout Invalid"},
		{`health: {healthCheckTypes: [vmState], autoHealing: true, unhealthyDuration: 120}`, ""},
		{`health: {healthCheckTypes: [vmState], autoHealing: true, unhealthyDuration: 119}`, "health.unhealthyDuration against-reference"},
		{`schedulingTasks: [` + pause + `, {type: resume, isEnabled: true, cronExpression: " 0 7 * * 7 "}]`, ""},
		{`schedulingTasks: [` + pause + `, {type: resume, isEnabled: false, cronExpression: "0 7 * * *"}]`, "schedulingTasks[0] never-resumes"},
		{`schedulingTasks: [` + pause + `, {type: resume, isEnabled: true, cronExpression: "00 19 * * *"}]`, "schedulingTasks[1] conflicting-tasks"},
		{`schedulingTasks: [{type: recycle, isEnabled: true, cronExpression: "0 0 30 2 *"}]`, "schedulingTasks[0].cronExpression schedule-never-fires"},
		{`schedulingTasks: [{type: stop, cronExpression: "0 0 * *"}]`,
			"schedulingTasks[0].type NotSupported, schedulingTasks[0].cronExpression Invalid, schedulingTasks[0].isEnabled Required"},

		{`updateStates: [{state: recycle}]`, "updateStates repeats-on-update"},
		{`deletes: [{shouldTerminateVm: false, shouldDeregisterFromLb: false, shouldRevertToOd: true, diskTtlInHours: 371}]`, ""},
		{`deletes: [{shouldTerminateVm: true, shouldDeregisterFromLb: false, shouldRevertToOd: true, diskTtlInHours: 372}]`,
			"deletes[0].shouldDeregisterFromLb Invalid, deletes[0].shouldRevertToOd Invalid, deletes[0].diskTtlInHours against-reference"},
	} {
		node := laws.Edit(t, base, r.edit)
		r.check(t, laws.Summary(node.Validate(), node.Lint(), nil))
	}
}

// A merge folds such a list into one item, so this cannot be a row above.
func TestSecondItemOfAnObjectList(t *testing.T) {
	node := buildAgent(t)
	node.Image.MarketplaceImages = append(node.Image.MarketplaceImages, node.Image.MarketplaceImages[0])
	row{"two images", "image.marketplaceImages[1] extra-item"}.check(t, laws.Summary(node.Validate(), node.Lint(), nil))
}

func TestStrategyFindings(t *testing.T) {
	const (
		at      = "s.interruptionToleration"
		enabled = "interruptionToleration: {isEnabled: true, threshold: 3, evaluationPeriod: 30, cooldown: 120}"
		all     = at + ".threshold Required, " + at + ".evaluationPeriod Required, " + at + ".cooldown Required"
	)
	base, path := &stateful.Strategy{FallbackToOnDemand: new(false)}, field.NewPath("s")
	for _, r := range []row{
		{`fallbackToOnDemand: null`, "s.fallbackToOnDemand Required"},
		{`preferredLifeCycle: ondemand`, "s.preferredLifeCycle NotSupported"},
		{`{drainingTimeout: -5, availabilityVsCost: 100}`, ""},
		{`availabilityVsCost: 101`, "s.availabilityVsCost Invalid"},
		{`availabilityVsCost: -1`, "s.availabilityVsCost Invalid"},
		{`{availabilityVsCost: 0, vmAdmins: []}`, "s.availabilityVsCost dropped-by-provider, s.vmAdmins dropped-by-provider"},

		{enabled, ""},
		{`interruptionToleration: {isEnabled: true, threshold: 99, evaluationPeriod: 1440, cooldown: 10080}`, ""},
		{`interruptionToleration: {isEnabled: true, threshold: 2, evaluationPeriod: 29, cooldown: 119}`, strings.ReplaceAll(all, "Required", "Invalid")},
		{`interruptionToleration: {isEnabled: false, evaluationPeriod: 1441, cooldown: 10081}`, at + ".evaluationPeriod Invalid, " + at + ".cooldown Invalid"},
		{`interruptionToleration: {isEnabled: true, threshold: 0, cooldown: -1}`, all},
		{`interruptionToleration: {isEnabled: false, threshold: 0}`, ""},
		{`interruptionToleration: {threshold: 3}`, at + " no-effect"},

		{`revertToSpot: {}`, "s.revertToSpot.performAt Required"},
		{`revertToSpot: {performAt: never}`, ""},
		{"revertToSpot: {performAt: never}\n" + enabled, "s.revertToSpot.performAt contradiction"},
		{`{revertToSpot: {performAt: timeWindow}, optimizationWindows: []}`, "s.optimizationWindows Required"},
		{`optimizationWindows: ["Mon:01:00-Mon:02:00"]`, "s.optimizationWindows no-effect"},
		{`{revertToSpot: {performAt: timeWindow}, optimizationWindows: ["Sat:23:00-Sun:02:01"], odWindows: ["Sat:00:00-Sun:02:00"]}`, ""},
		{`{revertToSpot: {performAt: timeWindow}, optimizationWindows: ["Sat:23:00-Sun:02:00"], odWindows: ["Sat:00:00-Sun:02:00"]}`, "s.optimizationWindows contradiction"},
		{`odWindows: ["Mon:00:00-Thu:00:00", "Wed:00:00-Sun:23:59"]`, ""},
		{`odWindows: ["Mon:00:00-Thu:00:00", "Wed:00:00-Mon:00:00"]`, "s.odWindows contradiction"},
		{`odWindows: ["Mon:24:00-Tue:00:00", "Mon:08:00-Mon:08:00"]`, "s.odWindows[0] Invalid, s.odWindows[1] empty-window"},
		{"preferredLifeCycle: od\nodWindows: [Mon:01:00-Mon:02:00]\n" + enabled, "s.odWindows no-effect, " + at + " no-effect"},

		{`capacityReservations: [{shouldUtilize: false, utilizationStrategy: utilizeOverSpot}]`, ""},
		{`capacityReservations: [{capacityReservationGroups: [{crgName: a}]}]`, "s.capacityReservations[0].shouldUtilize Required, " +
			"s.capacityReservations[0].utilizationStrategy Required, s.capacityReservations[0].capacityReservationGroups[0].crgResourceGroupName Required"},
	} {
		strategy := laws.Edit(t, base, r.edit)
		r.check(t, laws.Summary(strategy.ValidateAt(path), strategy.LintAt(path), nil))
	}
}

func TestUpdates(t *testing.T) {
	const persisted = "shouldPersistOsDisk: true"
	for _, r := range []struct{ old, edit, want string }{
		{"", `strategy: {preferredLifeCycle: spot, drainingTimeout: 0, optimizationWindows: ["Sat:00:00-Mon:04:00", "Tue:1:00-Tue:4:00"]}`, ""},
		{"", `{zones: ["2", "1"], vmSizes: {odSizes: [Standard_D8s_v5]}, security: {vtpmEnabled: false}}`, ""},
		{"", `network: {networkInterfaces: [{subnetName: agents, isPrimary: true, assignPublicIp: false, publicIps: []}]}`, ""},
		{persisted + "\ncustomData: '#a'", `customData: I2E=`, ""},
		{"", `strategy: {interruptionToleration: {cooldown: 300}, vmAdmins: []}`, "strategy.interruptionToleration.cooldown in-place, strategy.vmAdmins in-place"},
		{"", `{name: b, shouldPersistDataDisks: false}`, "name in-place, shouldPersistDataDisks in-place"},
		{"", `{zones: ["3"], vmSizes: {odSizes: [a]}}`, "vmSizes.odSizes new-nodes, zones new-nodes"},
		{"", `dataDisks: [{lun: 0, type: Premium_LRS, sizeGb: 512}]`, "dataDisks[lun=0].sizeGb new-nodes"},
		{"", `{region: a, resourceGroupName: b}`, "region Invalid, resourceGroupName Invalid, region recreate, resourceGroupName recreate"},
		{"login: null", `os: Windows`, "os Invalid, os recreate"},

		{"", `{image: {marketplaceImages: [{sku: "13"}]}, customData: a}`, "image.marketplaceImages[0].sku new-nodes, customData new-nodes"},
		{persisted, `image: {marketplaceImages: [{offer: b, sku: "13"}]}`,
			"image Forbidden, image.marketplaceImages[0].offer recreate, image.marketplaceImages[0].sku recreate"},
		{persisted, `{login: {password: p}, customData: a, userData: a, shutdownScript: a}`,
			"login Forbidden, customData Forbidden, shutdownScript Forbidden, login.password recreate, customData recreate, userData new-nodes, shutdownScript recreate"},
		{persisted, `{shouldPersistOsDisk: false, customData: a}`, "customData new-nodes, shouldPersistOsDisk in-place"},
		{persisted + "\nlogin: {sshPublicKey: null}", `login: {password: p}`, "login.password new-nodes"},
		{"", `network: {virtualNetworkName: b}`, "network Forbidden, network.virtualNetworkName recreate"},
		{"shouldPersistNetwork: false", `network: {virtualNetworkName: b}`, "network.virtualNetworkName new-nodes"},

		{"", `importVms: [{originalVmName: a, resourceGroupName: b}]`, "importVms[0].originalVmName none, importVms[0].resourceGroupName none"},
		{"", `updateStates: [{state: recycle}]`, "updateStates[0].state roll"},
		{"updateStates: [{state: recycle}]", `description: a`, "description roll"},
		{"updateStates: [{state: recycle}]", `importVms: [{originalVmName: a, resourceGroupName: b}]`, "importVms[0].originalVmName roll, importVms[0].resourceGroupName roll"},
		{"deletes: [{shouldTerminateVm: true}]", `deletes: [{shouldTerminateVm: false}]`, "deletes[0].shouldTerminateVm none"},
		{"", `region: null`, "region Required, region recreate"},
		{"updateStates: [{state: resume}]", `description: a`, "description in-place"},
		{`zones: ["4"]`, `description: a`, "description in-place"},
	} {
		old := laws.Edit(t, buildAgent(t), r.old)
		node := laws.Edit(t, old, r.edit)
		row{r.old + " -> " + r.edit, r.want}.check(t, laws.Summary(node.ValidateUpdate(old), nil, node.Diff(old)))
	}
}

// The laws show that no field marked secret leaks. This shows that the right ones are marked.
func TestSecretsAreHidden(t *testing.T) {
	for _, edit := range []string{
		`login: {password: %s}`, `login: {sshPublicKey: %s}`, `customData: %s`, `userData: %s`, `shutdownScript: %s`,
		`extensions: [{name: a, protectedSettings: {key: %s}}]`,
	} {
		old := buildAgent(t)
		changes := laws.Edit(t, old, fmt.Sprintf(edit, "hush")).Diff(old)
		report := nodespec.Check[stateful.AzureNode](fmt.Appendf(nil, edit, "12345678"))
		if said := fmt.Sprint(changes, report); !strings.Contains(said, "(hidden)") || strings.Contains(said, "hush") || strings.Contains(said, "12345678") {
			t.Errorf("%s: %s", edit, said)
		}
	}
}

func TestUnknownValuesCauseNoFinding(t *testing.T) {
	program := []byte(`
resources:
  node:
    type: spotinst:StatefulNodeAzure
    properties:
      region: ${region}
      resourceGroupName: ${group}
      os: ${os}
      zones: ["1", "${zone}"]
      preferredZone: 2
      vmSizes: {odSizes: "${sizes}", spotSizes: [a, "${size}"], preferredSpotSizes: [b]}
      image: ${image}
      security: {securityType: "${type}", confidentialOsDiskEncryption: true}
      network:
        virtualNetworkName: a
        networkResourceGroupName: b
        networkInterfaces: [{subnetName: a, isPrimary: false}, {subnetName: b, isPrimary: "${primary}"}]
      shouldPersistOsDisk: "true"
      shouldPersistDataDisks: ${keep}
      shouldPersistNetwork: false
      strategy:
        fallbackToOnDemand: true
        revertToSpot: {performAt: "${when}"}
        optimizationWindows: ["Mon:01:00-Mon:02:00"]
        interruptionToleration: {isEnabled: true, threshold: "${n}", evaluationPeriod: "30", cooldown: 120}
`)
	if report := nodespec.Check[stateful.AzureNode](program); report.Errors != nil || report.Warnings != nil {
		t.Errorf("got %v", report)
	}
}
