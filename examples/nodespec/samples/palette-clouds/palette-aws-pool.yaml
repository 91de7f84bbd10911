# Spot workers on EC2, in subnets of our own.
name: batch
labels: [worker]
size: 2
minSize: 2
maxSize: 20
instanceType: m7i.2xlarge
rootDeviceSize: 100
capacityType: spot
spotMarketOptions: {maxPrice: "0.25"}
subnetIds:
  eu-west-1a: subnet-0a1b2c3d
  eu-west-1b: subnet-0e4f5a6b
additionalSecurityGroups:
  - id: sg-0c7d8e9f
taints:
  - {key: workload, value: batch, effect: NoSchedule}
