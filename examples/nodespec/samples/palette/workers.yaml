# Workers for batch jobs, which scale from two nodes to twelve.
name: batch
labels: [worker]
size: 4
minSize: 2
maxSize: 12
flavorConfig: {name: c2.xlarge}
diskGiB: 80
azs: [az-1, az-2]
subnet: {name: nodes}
additionalLabels:
  example.com/team: data
taints:
  - {key: workload, value: batch, effect: NoSchedule}
nodeRepaveInterval: 300
