# Workers on Compute Engine, in two zones.
name: web
labels: [worker]
size: 4
instanceType: n2-standard-4
rootDeviceSize: 65
azs: [europe-west4-a, europe-west4-b]
subnet: nodes
nodeRepaveInterval: 120
