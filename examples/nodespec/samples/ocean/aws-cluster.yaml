# A staging cluster that sleeps at the weekend, and rolls only when its nodes change.
name: staging
controllerId: staging
region: eu-west-1
minSize: 1
maxSize: 50
imageId: ami-0a1b2c3d4e5f60718
subnetIds: [subnet-0a1b2c3d, subnet-4e5f6a7b]
securityGroups: [sg-0a1b2c3d]
iamInstanceProfile: staging-nodes
whitelists: [m6i.large, m6a.large, m6i.xlarge]
rootVolumeSize: 80
tags:
  - {key: Cost Center, value: R&D}
autoscaler:
  autoscaleIsAutoConfig: true
  autoHeadroomPercentage: 5
  enableAutomaticAndManualHeadroom: true
scheduledTasks:
  - shutdownHours:
      isEnabled: true
      timeWindows: ["Fri:20:00-Mon:06:00"]
logging:
  export:
    s3s:
      - id: di-1a2b3c4d
updatePolicy:
  shouldRoll: true
  conditionedRoll: true
  rollConfig:
    batchSizePercentage: 20
