# A control plane over three zones.
name: control-plane
labels: [control-plane]
isControlPlane: true
size: 3
instanceType: Standard_D4s_v5
osDisk:
  diskSizeGB: 60
  managedDisk: {storageAccountType: Premium_LRS}
azs: ["1", "2", "3"]
