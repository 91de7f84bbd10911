name: jobs
clusterName: jobs
region: eu-west-1
maxSize: 30
imageId: ami-0b2c3d4e5f6071829
subnetIds: [subnet-0a1b2c3d]
securityGroupIds: [sg-0a1b2c3d]
filters:
  categories: [General_purpose, Compute_optimized]
  minVcpu: 2
  maxVcpu: 16
optimizeImages:
  shouldOptimizeEcsAmi: true
  performAt: timeWindow
  timeWindows: ["Sun:02:00-Sun:06:00"]
updatePolicy:
  shouldRoll: true
  conditionedRoll: true
  rollConfig:
    batchSizePercentage: 25
