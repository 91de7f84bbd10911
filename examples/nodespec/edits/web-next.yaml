# samples/karpenter/web.yaml after a pull request.
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: web
spec:
  template:
    metadata:
      labels:
        example.com/team: web
    spec:
      nodeClassRef:
        group: karpenter.k8s.aws
        kind: EC2NodeClass
        name: private
      requirements:
        - key: kubernetes.io/arch
          operator: In
          values: [arm64]
        - key: karpenter.sh/capacity-type
          operator: In
          values: [spot, on-demand]
        - key: karpenter.k8s.aws/instance-generation
          operator: Gte
          values: ["5"]
      taints:
        - key: dedicated
          value: web
          effect: NoSchedule
  disruption:
    consolidateAfter: 300s
    budgets:
      - nodes: 20%
      - nodes: "0"
        schedule: 0 8 * * mon-fri
        duration: 10h
        reasons: [Drifted, Underutilized]
      - nodes: "2"
        schedule: 0 0 * * sat
        duration: 48h
        reasons: [Drifted]
  limits:
    cpu: 600
    memory: 1600Gi
  weight: 10
