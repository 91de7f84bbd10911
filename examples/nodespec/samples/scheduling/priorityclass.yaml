# Training runs ahead of other batch work.
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: training
value: 10000
description: Long training runs that hold many GPUs.
