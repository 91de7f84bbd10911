# A pool as the API server gives it, with a field of some newer release.
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: batch
  resourceVersion: "812"
spec:
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: private}
      requirements: [{key: kubernetes.io/arch, operator: In, values: [arm64]}]
  disruption: {consolidateAfter: 5m, futureKnob: 3}
  limits: {cpu: 400, memory: 1600Gi}
status: {nodes: 2}
