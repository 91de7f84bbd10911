spec:
  limits:
    cpu: 200
  template:
    spec:
      requirements:
        - {key: kubernetes.io/arch, operator: NotIn, values: [amd64]}
  disruption:
    budgets:
      - {nodes: "0", schedule: 0 0 24 12 *, duration: 72h}
