labels: [worker]
size: 2
minSize: 2
maxSize: 6
instanceType: m6i.large
rootDeviceSize: 60
azs: [eu-west-1a]
taints: [{key: managed, effect: PreferNoSchedule}]
