# A managed node group with encrypted disks.
name: web
labels: [worker]
size: 3
minSize: 3
maxSize: 9
instanceType: m7i.large
rootDeviceSize: 60
amiType: AL2023_x86_64_STANDARD
azs: [eu-west-1a, eu-west-1b]
awsLaunchTemplate:
  rootVolume: {type: gp3, throughput: 250, encrypted: true}
  additionalSecurityGroups:
    - filters: [{name: "tag:team", values: [web]}]
