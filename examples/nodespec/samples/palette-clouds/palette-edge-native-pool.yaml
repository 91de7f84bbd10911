# A shop's whole cluster, on two hosts.
name: shop-17
labels: [control-plane]
isControlPlane: true
useControlPlaneAsWorker: true
hosts:
  - hostUid: edge-4c4c4544
    twoNodeCandidatePriority: primary
    nic: {nicName: eno1, ip: 192.0.2.11, subnet: 255.255.255.0, gateway: 192.0.2.1}
  - hostUid: edge-5a5a3137
    twoNodeCandidatePriority: secondary
