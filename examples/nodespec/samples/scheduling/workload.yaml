# Kubernetes 1.37: sixteen workers that start and stop together, and their launcher.
apiVersion: scheduling.k8s.io/v1beta1
kind: Workload
metadata:
  name: llm
  namespace: research
spec:
  controllerRef: {apiGroup: jobset.x-k8s.io, kind: JobSet, name: llm}
  podGroupTemplates:
    - name: launcher
      schedulingPolicy:
        basic: {}
      priorityClassName: training
    - name: workers
      schedulingPolicy:
        gang: {minCount: 16}
      disruptionMode:
        all: {}
      priorityClassName: training
