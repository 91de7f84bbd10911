# Workers that are replaced a quarter at a time.
name: web
labels: [worker]
size: 8
offering: {name: 4c-16g}
template: {name: ubuntu-2404-kube}
networks:
  - name: nodes
updateStrategy: {type: OverrideScaling, maxSurge: 25%, maxUnavailable: "0"}
