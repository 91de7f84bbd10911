# Together these set every input of a launch spec.
oceanId: o-1
name: web
imageId: ami-2
userData: echo s3cret
labels: [{key: team, value: web}]
taints: [{key: dedicated, value: web, effect: NoSchedule}]
startupTaints: [{key: starting, value: "yes", effect: NoSchedule}]
tags: [{key: team, value: web}]
instanceTypes: [m5.large]
preferredSpotTypes: [m5.large]
preferredOdTypes: [m5.large]
blockDeviceMappings:
  - deviceName: /dev/xvda
    ebs: {volumeType: gp3, volumeSize: 80, iops: 4000, throughput: 200, snapshotId: snap-1, encrypted: true, kmsKeyId: key, deleteOnTermination: true}
  - deviceName: /dev/xvdb
    ebs:
      volumeType: io2
      dynamicVolumeSize: {baseSize: 20, resource: CPU, sizePerResourceUnit: 10}
      dynamicIops: {baseSize: 100, resource: memory, sizePerResourceUnit: 50}
  - {deviceName: /dev/xvdc, virtualName: ephemeral0}
  - {deviceName: /dev/xvdd, noDevice: ""}
ephemeralStorages: [{ephemeralStorageDeviceName: /dev/xvdb}]
instanceStorePolicy: {instanceStorePolicyType: RAID0}
subnetIds: [subnet-2]
securityGroups: [sg-2]
associatePublicIpAddress: true
elasticIpPools: [{tagSelector: {tagKey: a, tagValue: b}}]
reservedEnis: 1
loadBalancers: [{type: CLASSIC, name: a, arn: b}]
iamInstanceProfile: web
instanceMetadataOptions: {httpTokens: optional, httpPutResponseHopLimit: 2}
strategies: [{spotPercentage: 0, drainingTimeout: 400, utilizeReservedInstances: true, utilizeCommitments: true, orientation: {availabilityVsCost: cheapest}}]
resourceLimits: [{minInstanceCount: 1, maxInstanceCount: 20}]
autoscaleDowns: [{maxScaleDownPercentage: 30, isAggressiveScaleDownEnabled: true}]
restrictScaleDown: true
autoscaleHeadrooms: [&unit {numOfUnits: 1, cpuPerUnit: 500, memoryPerUnit: 512, gpuPerUnit: 1}]
autoscaleHeadroomsAutomatics: [{autoHeadroomPercentage: 5}]
schedulingTasks: [{isEnabled: true, taskType: manualHeadroomUpdate, cronExpression: 0 7 * * *, taskHeadrooms: [*unit]}]
schedulingShutdownHours: {isEnabled: true, timeWindows: ["Fri:20:00-Mon:06:00"]}
optimizationWindows: {isEnabled: true, windows: [{cronExpression: 0 1 * * *, duration: 2h, effects: [ignorePdb]}]}
createOptions: {initialNodes: 1}
deleteOptions: {forceDelete: true, deleteNodes: true}
updatePolicy: {shouldRoll: true, rollConfig: {batchSizePercentage: 20, respectPdb: true}}
---
oceanId: o-1
images: [{imageId: ami-2}]
rootVolumeSize: 80
instanceTypesFilters:
  includeFamilies: [g5, g6, g4dn]
  excludeFamilies: [g6]
  minVcpu: 4
  maxVcpu: 96
  minMemoryGib: 8
  maxMemoryGib: 512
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
