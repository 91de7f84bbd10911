spec:
  limits:
    cpu: 800
  disruption:
    budgets: []
