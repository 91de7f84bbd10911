# A pool and its node class, as Karpenter took them before 1.0.
apiVersion: karpenter.sh/v1beta1
kind: NodePool
metadata:
  name: web
spec:
  template:
    spec:
      nodeClassRef:
        name: private
      requirements: []
      kubelet:
        maxPods: 58
  disruption:
    consolidationPolicy: WhenUnderutilized
    expireAfter: 168h
---
apiVersion: karpenter.k8s.aws/v1beta1
kind: EC2NodeClass
metadata:
  name: private
spec:
  amiFamily: AL2023
  role: nodes
  subnetSelectorTerms:
    - id: subnet-0a1b2c3d
  securityGroupSelectorTerms:
    - id: sg-0a1b2c3d
