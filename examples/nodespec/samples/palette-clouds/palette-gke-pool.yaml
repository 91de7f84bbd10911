# A node pool of GKE for one team.
name: data
labels: [worker]
size: 3
instanceType: n2-highmem-8
rootDeviceSize: 200
additionalLabels:
  example.com/team: data
