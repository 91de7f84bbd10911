apiVersion: apps/v1
kind: Deployment
metadata:
  name: storefront
spec:
  replicas: 3
  selector:
    matchLabels: {app: storefront}
  template:
    metadata:
      labels: {app: storefront}
    spec:
      nodeSelector: {team: web}
      containers:
        - name: app
          image: storefront:1
          resources:
            requests: {cpu: "1", memory: 2Gi}
