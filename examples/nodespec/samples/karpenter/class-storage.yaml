apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata:
  name: storage
spec:
  role: broker-nodes
  amiSelectorTerms:
    - alias: bottlerocket@latest
  subnetSelectorTerms:
    - tags: {karpenter.sh/discovery: shop}
  securityGroupSelectorTerms:
    - name: brokers
  userData: |
    [settings.kernel.sysctl]
    "vm.max_map_count" = "262144"
  blockDeviceMappings:
    - deviceName: /dev/xvda
      ebs: {volumeSize: 4Gi, volumeType: gp3, encrypted: true}
    - deviceName: /dev/xvdb
      ebs: {volumeSize: 500Gi, volumeType: gp3, iops: 6000, throughput: 500, encrypted: true}
