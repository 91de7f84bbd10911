clusterName: analytics
location: europe-west1-b
controllerClusterId: analytics
maxSize: 40
whitelists: [n2-standard-4, n2-standard-8]
rootVolumeType: pd-balanced
strategies:
  - provisioningModel: SPOT
scheduledTasks:
  - tasks:
      - isEnabled: true
        taskType: clusterRoll
        cronExpression: 0 1 * * 0
        taskParameters:
          clusterRoll: {batchSizePercentage: 20, respectPdb: true}
updatePolicy:
  shouldRoll: true
  conditionedRoll: true
  rollConfig:
    batchSizePercentage: 20
