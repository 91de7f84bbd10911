# Bare-metal workers with fast disks.
name: storage
labels: [worker]
size: 3
instanceType: {minCPU: 16, minMemInMB: 65536}
resourcePool: production
azs: [rack-1, rack-2]
tags: [nvme]
