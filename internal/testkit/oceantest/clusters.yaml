# Together these set every input of a cluster. No one document can, since some inputs exclude each other.
name: prod
controllerId: prod-eks
region: eu-west-1
minSize: 1
maxSize: 50
desiredCapacity: 2
spotPercentage: 100
fallbackToOndemand: false
utilizeReservedInstances: true
utilizeCommitments: true
drainingTimeout: 400
clusterOrientations: [{availabilityVsCost: cheapest}]
whitelists: [m5.large, m5.xlarge]
imageId: ami-1
subnetIds: [subnet-1]
securityGroups: [sg-1]
userData: echo s3cret
iamInstanceProfile: nodes
tags: [{key: team, value: web}]
associatePublicIpAddress: true
ebsOptimized: true
monitoring: true
instanceMetadataOptions: {httpTokens: optional, httpPutResponseHopLimit: 2}
keyName: admin
blockDeviceMappings:
  - deviceName: /dev/xvda
    ebs: {volumeType: gp3, volumeSize: 80, iops: 4000, throughput: 200, snapshotId: snap-1, encrypted: true, kmsKeyId: key, deleteOnTermination: true}
  - deviceName: /dev/xvdb
    ebs:
      volumeType: io2
      dynamicVolumeSize: {baseSize: 20, resource: CPU, sizePerResourceUnit: 10}
      dynamicIops: {baseSize: 100, resource: memory, sizePerResourceUnit: 50}
instanceStorePolicy: {instanceStorePolicyType: RAID0}
associateIpv6Address: true
primaryIpv6: true
reservedEnis: 1
startupTaints: [{key: starting, value: "yes", effect: NoSchedule}]
resourceTagSpecifications: [{shouldTagVolumes: true}]
loadBalancers: [{type: CLASSIC, name: a, arn: b}]
attachLoadBalancers: [{type: CLASSIC, name: a, arn: b}]
detachLoadBalancers: [{type: CLASSIC, name: a, arn: b}]
gracePeriod: 600
healthCheckUnhealthyDurationBeforeReplacement: 180
maxReplacementLimitPercentage: 20
spreadNodesBy: vcpu
autoscaler:
  autoscaleIsEnabled: true
  autoscaleIsAutoConfig: true
  autoscaleCooldown: 300
  autoscaleDown: {maxScaleDownPercentage: 30, evaluationPeriods: 3, isAggressiveScaleDownEnabled: true}
  autoscaleHeadroom: {numOfUnits: 1, cpuPerUnit: 500, memoryPerUnit: 512, gpuPerUnit: 1}
  extendedResourceDefinitions: [erd-1]
  autoHeadroomPercentage: 5
  enableAutomaticAndManualHeadroom: true
  resourceLimits: {maxVcpu: 1000, maxMemoryGib: 4000}
scheduledTasks:
  - shutdownHours: {isEnabled: true, timeWindows: ["Fri:20:00-Mon:06:00"]}
    optimizationWindows: {isEnabled: true, windows: [{cronExpression: 0 1 * * *, duration: 2h, effects: [ignorePdb]}]}
    tasks:
      - isEnabled: true
        taskType: amiAutoUpdate
        cronExpression: 0 2 * * 0
        parameters:
          parametersClusterRoll: &roll {batchSizePercentage: 10, batchMinHealthyPercentage: 50, respectPdb: true, comment: weekly}
          amiAutoUpdate: {patch: true, minorVersion: true, applyRoll: true, amiAutoUpdateClusterRoll: *roll}
logging: {export: {s3s: [{id: di-1}]}}
useAsTemplateOnly: false
updatePolicy:
  shouldRoll: true
  conditionedRoll: true
  conditionedRollParams: [image_id]
  autoApplyTags: true
  rollConfig: {batchSizePercentage: 20, batchMinHealthyPercentage: 50, respectPdb: true, launchSpecIds: [ols-1]}
---
{imageId: ami-1, subnetIds: [subnet-1], securityGroups: [sg-1], blacklists: [t2.micro], rootVolumeSize: 80}
---
imageId: ami-1
subnetIds: [subnet-1]
securityGroups: [sg-1]
filters:
  includeFamilies: [g5, g6, g4dn]
  excludeFamilies: [g6]
  minVcpu: 4
  maxVcpu: 96
  minMemoryGib: 8
  maxMemoryGib: 512
  architectures: [x86_64]
  categories: [Accelerated_computing]
  diskTypes: [NVMe]
  hypervisors: [nitro]
  rootDeviceTypes: [ebs]
  virtualizationTypes: [hvm]
  excludeMetal: true
  isEnaSupported: "true"
  minEnis: 3
  minGpu: 1
  maxGpu: 4
  minNetworkPerformance: 10
  maxNetworkPerformance: 50
