apiVersion: apps/v1
kind: Deployment
metadata:
  name: search
spec:
  replicas: 3
  selector: {matchLabels: {app: search}}
  template:
    metadata: {labels: {app: search}}
    spec:
      containers:
        - name: search
          image: search:1
          resources: {requests: {cpu: "1", memory: 7Gi}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: logs
spec:
  selector: {matchLabels: {app: logs}}
  template:
    metadata: {labels: {app: logs}}
    spec:
      containers:
        - name: logs
          image: logs:1
          resources: {requests: {cpu: 100m, memory: 200Mi}}
