# What live.yaml is to become.
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: batch
spec:
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: private}
      requirements: [{key: kubernetes.io/arch, operator: In, values: [arm64]}]
  disruption: {consolidateAfter: 300s}
  limits: {cpu: "400"}
  weight: 20
