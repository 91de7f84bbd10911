# Kubernetes 1.36, with no gate but GenericWorkload.
apiVersion: scheduling.k8s.io/v1alpha2
kind: Workload
metadata:
  name: render
  namespace: studio
spec:
  controllerRef: {apiGroup: batch, kind: Job, name: render}
  podGroupTemplates:
    - name: frames
      schedulingPolicy:
        gang: {minCount: 4}
