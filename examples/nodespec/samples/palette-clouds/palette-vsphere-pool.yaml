# A control plane with static addresses.
name: control-plane
labels: [control-plane]
isControlPlane: true
size: 3
instanceType: {numCPUs: 4, memoryMiB: 16384, diskGiB: 80}
placements:
  - cluster: hall-a
    resourcePool: kubernetes
    datastore: vsan-a
    network:
      networkName: nodes
      staticIp: true
      parentPoolRef: {uid: 65f1c0ffee00112233445566}
