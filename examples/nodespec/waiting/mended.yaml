# The pool web of dump.json gets a higher limit, and its class a subnet in each zone.
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: web
spec:
  limits: {cpu: 32}
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
        - {key: karpenter.k8s.aws/instance-family, operator: In, values: [m6i]}
---
apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata:
  name: default
spec:
  role: nodes
  amiSelectorTerms: [{alias: al2023@v20260901}]
  subnetSelectorTerms: [{tags: {net: shop}}, {tags: {net: shop-c}}]
  securityGroupSelectorTerms: [{tags: {net: shop}}]
