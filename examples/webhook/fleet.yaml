# The platform's settings, and a team's on top of them.
apiVersion: nodespec.example.com/v1
kind: Fleet
metadata:
  name: search
spec:
  layers:
    - name: platform
      locked:
        - nodePool.spec.template.spec.requirements[key=kubernetes.io/arch]
        - nodeClass.spec.role
      tightenOnly:
        - nodePool.spec.limits
        - nodePool.spec.disruption.budgets
        - nodePool.spec.template.spec.requirements
      set:
        nodePool:
          metadata: {name: search}
          spec:
            weight: 10
            limits: {cpu: 400, memory: 1600Gi}
            disruption:
              consolidateAfter: 5m
              budgets: [{nodes: 20%}]
            template:
              spec:
                nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: private}
                requirements:
                  - {key: kubernetes.io/arch, operator: In, values: [arm64]}
                  - {key: karpenter.sh/capacity-type, operator: In, values: [spot, on-demand]}
        nodeClass:
          metadata: {name: private}
          spec:
            role: search-nodes
            amiSelectorTerms: [{alias: al2023@v20260901}]
            subnetSelectorTerms: [{tags: {karpenter.sh/discovery: shop}}]
            securityGroupSelectorTerms: [{tags: {karpenter.sh/discovery: shop}}]
        launchSpec:
          oceanId: o-0123abcd
          strategies: [{spotPercentage: 80}]
        machinePool:
          name: search
          size: 3
          flavorConfig: {name: m1.large}
    - name: team
      unset: [nodePool.spec.weight]
      set:
        nodePool:
          spec:
            limits: {cpu: 200}
        launchSpec:
          strategies: [{spotPercentage: 0}]
          taints: []
        machinePool:
          size: 5
