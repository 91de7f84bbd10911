# The platform's settings, and a team's on top of them.
apiVersion: nodespec.example.com/v1
kind: Fleet
metadata:
  name: search
spec:
  layers:
    - name: platform
      locked: ["nodePool.spec.template.spec.requirements[key=kubernetes.io/arch]"]
      set:
        nodePool:
          metadata: {name: search}
          spec:
            weight: 10
            template:
              spec:
                nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: private}
                requirements:
                  - {key: kubernetes.io/arch, operator: In, values: [arm64]}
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
