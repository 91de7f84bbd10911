# Every input that a valid node can have at once. every-input.json is its REST body.
name: db
description: all of it
region: westeurope
resourceGroupName: data
os: Windows
strategy:
  preferredLifeCycle: spot
  fallbackToOnDemand: false
  drainingTimeout: 45
  availabilityVsCost: 70
  revertToSpot: {performAt: timeWindow}
  optimizationWindows: ["Sun:01:00-Sun:05:00"]
  odWindows: ["Mon:08:00-Mon:18:00"]
  interruptionToleration: {isEnabled: true, threshold: 5, evaluationPeriod: 90, cooldown: 600}
  capacityReservations:
    - shouldUtilize: true
      utilizationStrategy: utilizeOverOD
      capacityReservationGroups: [{crgName: crg, crgResourceGroupName: crg-rg, crgShouldPrioritize: true}]
  vmAdmins: [ops]
signals: [{type: vmReady, timeout: 300}]
schedulingTasks: [{type: recycle, cronExpression: 0 3 * * 0, isEnabled: true}]
health: {healthCheckTypes: [vmState], autoHealing: true, gracePeriod: 0, unhealthyDuration: 180}
vmSizes:
  odSizes: [od]
  spotSizes: [a, b]
  preferredSpotSizes: [b]
  excludedVmSizes: [c]
  spotSizeAttributes: {minCpu: 1, maxCpu: 2, minMemory: 3, maxMemory: 4, minStorage: 5, maxStorage: 6}
zones: ["1", "3"]
preferredZone: "3"
proximityPlacementGroups: [{name: ppg, resourceGroupName: ppg-rg}]
vmName: db-1
tags: [{tagKey: team, tagValue: data}]
image:
  galleries: [{galleryName: g, galleryResourceGroupName: g-rg, imageName: i, versionName: 1.0.0, spotAccountId: act-1}]
licenseType: Windows_Server
login: {userName: dba, password: placeholder}
customData: "#cloud-config"
userData: dXNlcg==
shutdownScript: Ynll
extensions:
  - name: setup
    publisher: p
    type: t
    apiVersion: "1.10"
    minorVersionAutoUpgrade: false
    publicSettings: {fileUris: '["https://example.com/a.ps1"]', note: "[plain"}
    protectedSettings: {command: run}
bootDiagnostics: [{isEnabled: true, type: unmanaged, storageUrl: "https://example.com/"}]
security: {securityType: ConfidentialVM, secureBootEnabled: true, vtpmEnabled: true, encryptionAtHost: false, confidentialOsDiskEncryption: "true"}
managedServiceIdentities: [{name: id, resourceGroupName: id-rg, subscriptionId: sub}]
secrets:
  - sourceVaults: [{name: vault, resourceGroupName: vault-rg}]
    vaultCertificates: [{certificateUrl: "https://example.com/c", certificateStore: My}]
network:
  virtualNetworkName: vnet
  networkResourceGroupName: vnet-rg
  networkInterfaces:
    - subnetName: sub
      isPrimary: true
      privateIpAddresses: [10.0.0.4]
      additionalIpConfigurations: [{name: six, privateIpAddressVersion: IPv6}]
      assignPublicIp: true
      publicIpSku: Standard
      publicIps: [{name: ip, networkResourceGroupName: ip-rg}]
      enableIpForwarding: false
      networkSecurityGroups: [{name: nsg, networkResourceGroupName: nsg-rg}]
      applicationSecurityGroups: [{name: asg, networkResourceGroupName: asg-rg}]
loadBalancers: [{name: lb, resourceGroupName: lb-rg, type: loadBalancer, sku: Standard, backendPoolNames: [pool]}]
shouldPersistNetwork: true
osDisk: {type: Premium_ZRS, sizeGb: 128, caching: ReadWrite}
shouldPersistOsDisk: false
osDiskPersistenceMode: onLaunch
dataDisks: [{lun: 0, type: UltraSSD_LRS, sizeGb: 512}]
shouldPersistDataDisks: true
dataDisksPersistenceMode: reattach
importVms: [{originalVmName: old, resourceGroupName: old-rg, drainingTimeout: 0, resourcesRetentionTime: 24}]
updateStates: [{state: resume}]
attachDataDisks: [{dataDiskName: new, dataDiskResourceGroupName: data, storageAccountType: Premium_LRS, sizeGb: 8, lun: 1, zone: "3"}]
detachDataDisks: [{dataDiskName: spare, dataDiskResourceGroupName: data, shouldDeallocate: true, ttlInHours: 1}]
deletes:
  - shouldTerminateVm: false
    shouldDeregisterFromLb: false
    shouldRevertToOd: true
    diskShouldDeallocate: true
    diskTtlInHours: 1
    snapshotShouldDeallocate: true
    snapshotTtlInHours: 2
    networkShouldDeallocate: true
    networkTtlInHours: 3
    publicIpShouldDeallocate: true
    publicIpTtlInHours: 4
