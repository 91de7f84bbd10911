# A static pool: always three nodes, which never expire.
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: brokers
spec:
  replicas: 3
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: storage}
      expireAfter: Never
      requirements:
        - {key: node.kubernetes.io/instance-type, operator: In, values: [i4i.2xlarge]}
        - {key: karpenter.sh/capacity-type, operator: In, values: [reserved, on-demand]}
  limits:
    nodes: 4
