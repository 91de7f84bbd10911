# A pool with four common slips.
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: batch
spec:
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: private}
      requirements:
        - {key: kubernetes.io/arch, operator: In, values: [x86_64]}
  disruption:
    consolidateAfter: 1d
    expireAfter: 168h
    budgets:
      - {nodes: "0", schedule: 0 0 * * sat-sun, duration: 24h}
