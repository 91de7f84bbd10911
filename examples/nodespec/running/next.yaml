# The pool web of dump.json leaves a zone, and its class gets a new image.
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: web
spec:
  disruption:
    consolidateAfter: 5m
    budgets:
      - nodes: "2"
      - {nodes: "0", schedule: "0 0 * * mon-fri", duration: 24h}
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: web}
      requirements:
        - {key: karpenter.k8s.aws/instance-family, operator: In, values: [m6i]}
        - {key: topology.kubernetes.io/zone, operator: In, values: [eu-west-1a, eu-west-1b]}
---
apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata:
  name: web
spec:
  role: nodes
  amiSelectorTerms: [{alias: al2023@v20261201}]
  subnetSelectorTerms: [{tags: {net: shop}}]
  securityGroupSelectorTerms: [{tags: {net: shop}}]
