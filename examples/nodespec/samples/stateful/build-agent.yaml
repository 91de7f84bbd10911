# A build agent that keeps its cache and its address. It is on demand for
# Thursday's release, and for four hours whenever it is evicted too often.
name: build-agent
region: westeurope
resourceGroupName: ci
os: Linux
zones: ["1", "2"]
vmSizes:
  odSizes: [standard_d8s_v5]
  spotSizes: [standard_d8s_v5, standard_d8as_v5, standard_d8ds_v5]
image:
  marketplaceImages:
    - {publisher: Debian, offer: debian-12, sku: 12-gen2, version: latest}
login:
  userName: ci
  sshPublicKey: ssh-ed25519 PLACEHOLDER ci@example.com
network:
  virtualNetworkName: ci
  networkResourceGroupName: networks
  networkInterfaces:
    - {subnetName: agents, isPrimary: true}
dataDisks:
  - {lun: 0, type: Premium_LRS, sizeGb: 256}
shouldPersistOsDisk: false
shouldPersistDataDisks: true
shouldPersistNetwork: true
strategy:
  fallbackToOnDemand: true
  odWindows: ["Thu:12:00-Thu:20:00"]
  revertToSpot: {performAt: timeWindow}
  optimizationWindows: ["Tue:01:00-Tue:04:00", "Sat:00:00-Mon:04:00"]
  interruptionToleration:
    isEnabled: true
    threshold: 3
    evaluationPeriod: 120
    cooldown: 240
