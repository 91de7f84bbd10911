apiVersion: karpenter.azure.com/v1beta1
kind: AKSNodeClass
metadata:
  name: general
spec:
  imageFamily: AzureLinux
  osDiskSizeGB: 256
  maxPods: 110
  vnetSubnetID: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.Network/virtualNetworks/main/subnets/nodes
  tags:
    team: shop
  security:
    encryptionAtHost: true
  kubelet:
    imageGCHighThresholdPercent: 80
    imageGCLowThresholdPercent: 70
