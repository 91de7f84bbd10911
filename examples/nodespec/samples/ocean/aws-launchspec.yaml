# Web nodes, with more spare room during office hours (UTC).
oceanId: o-1a2b3c4d
name: web
instanceTypes: [m6i.large, m6a.large]
labels:
  - {key: team, value: web}
taints:
  - {key: dedicated, value: web, effect: NoSchedule}
strategies:
  - spotPercentage: 80
resourceLimits:
  - minInstanceCount: 1
    maxInstanceCount: 20
autoscaleHeadrooms:
  - {numOfUnits: 1, cpuPerUnit: 500, memoryPerUnit: 1024}
schedulingTasks:
  - isEnabled: true
    taskType: manualHeadroomUpdate
    cronExpression: 0 7 * * 1-5
    taskHeadrooms:
      - {numOfUnits: 5, cpuPerUnit: 2000, memoryPerUnit: 4096}
  - isEnabled: true
    taskType: manualHeadroomUpdate
    cronExpression: 0 19 * * 1-5
    taskHeadrooms:
      - {numOfUnits: 1, cpuPerUnit: 500, memoryPerUnit: 1024}
