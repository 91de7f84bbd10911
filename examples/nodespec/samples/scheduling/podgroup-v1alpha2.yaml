# Kubernetes 1.36: the group of workload-v1alpha2.yaml.
apiVersion: scheduling.k8s.io/v1alpha2
kind: PodGroup
metadata:
  name: render-frames
  namespace: studio
spec:
  podGroupTemplateRef:
    workload: {workloadName: render, podGroupTemplateName: frames}
  schedulingPolicy:
    gang: {minCount: 4}
