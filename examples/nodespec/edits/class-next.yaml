apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata:
  name: private
spec:
  role: web-nodes
  amiSelectorTerms:
    - alias: al2023@v20261001
  subnetSelectorTerms:
    - tags: {karpenter.sh/discovery: shop}
    - id: subnet-0123abcd
  securityGroupSelectorTerms:
    - tags: {karpenter.sh/discovery: shop}
  blockDeviceMappings:
    - deviceName: /dev/xvda
      ebs: {volumeSize: 80Gi, volumeType: gp3, encrypted: true}
  kubelet:
    maxPods: 110
    kubeReserved: {cpu: 200m, memory: 1Gi}
    serializeImagePulls: false
  tags:
    team: web
