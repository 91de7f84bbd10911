# An override for samples/karpenter/web.yaml: larger, without spot, and open to all pods.
spec:
  template:
    spec:
      requirements:
        - {key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}
      taints:
        - {key: dedicated, effect: NoSchedule, $patch: delete}
  limits:
    cpu: 1000
    memory: null
