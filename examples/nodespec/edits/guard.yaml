locked:
  - spec.template.spec.nodeClassRef
tightenOnly:
  - spec.limits
  - spec.template.spec.requirements
  - spec.template.spec.taints
  - spec.disruption.budgets
