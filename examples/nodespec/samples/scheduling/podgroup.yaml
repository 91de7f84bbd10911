# Kubernetes 1.37: the workers of workload.yaml.
apiVersion: scheduling.k8s.io/v1beta1
kind: PodGroup
metadata:
  name: llm-workers
  namespace: research
spec:
  workloadRef: {workloadName: llm, templateName: workers}
  schedulingPolicy:
    gang: {minCount: 16}
  disruptionMode:
    all: {}
  priorityClassName: training
