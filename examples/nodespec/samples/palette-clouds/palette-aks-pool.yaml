# The pool for AKS's own pods.
name: system
labels: [worker]
size: 2
minSize: 2
maxSize: 5
instanceType: Standard_D4s_v5
isSystemNodePool: true
osSku: AzureLinux
osDisk:
  diskSizeGB: 128
  managedDisk: {storageAccountType: Premium_LRS}
