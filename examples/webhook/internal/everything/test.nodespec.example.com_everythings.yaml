---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.21.0
  name: everythings.test.nodespec.example.com
spec:
  group: test.nodespec.example.com
  names:
    kind: Everything
    listKind: EverythingList
    plural: everythings
    singular: everything
  scope: Cluster
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        properties:
          apiVersion:
            type: string
          kind:
            type: string
          metadata:
            type: object
          spec:
            properties:
              aksNodeClass:
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  metadata:
                    properties:
                      annotations:
                        additionalProperties:
                          type: string
                        type: object
                      finalizers:
                        items:
                          type: string
                        type: array
                      labels:
                        additionalProperties:
                          type: string
                        type: object
                      name:
                        type: string
                      namespace:
                        type: string
                    type: object
                  spec:
                    properties:
                      artifactStreaming:
                        properties:
                          enabled:
                            type: boolean
                        type: object
                      fipsMode:
                        type: string
                      gpu:
                        properties:
                          mode:
                            type: string
                        type: object
                      imageFamily:
                        type: string
                      kubelet:
                        properties:
                          allowedUnsafeSysctls:
                            items:
                              type: string
                            type: array
                          containerLogMaxFiles:
                            format: int32
                            type: integer
                          containerLogMaxSize:
                            type: string
                          cpuCFSQuota:
                            type: boolean
                          cpuCFSQuotaPeriod:
                            type: string
                          cpuManagerPolicy:
                            type: string
                          failSwapOn:
                            type: boolean
                          imageGCHighThresholdPercent:
                            format: int32
                            type: integer
                          imageGCLowThresholdPercent:
                            format: int32
                            type: integer
                          podPidsLimit:
                            format: int64
                            type: integer
                          topologyManagerPolicy:
                            type: string
                        type: object
                      linuxOSConfig:
                        properties:
                          swapFileSize:
                            type: string
                          sysctls:
                            properties:
                              fsAioMaxNr:
                                format: int32
                                type: integer
                              fsFileMax:
                                format: int32
                                type: integer
                              fsInotifyMaxUserWatches:
                                format: int32
                                type: integer
                              fsNrOpen:
                                format: int32
                                type: integer
                              kernelThreadsMax:
                                format: int32
                                type: integer
                              netCoreNetdevMaxBacklog:
                                format: int32
                                type: integer
                              netCoreOptmemMax:
                                format: int32
                                type: integer
                              netCoreRmemDefault:
                                format: int32
                                type: integer
                              netCoreRmemMax:
                                format: int32
                                type: integer
                              netCoreSomaxconn:
                                format: int32
                                type: integer
                              netCoreWmemDefault:
                                format: int32
                                type: integer
                              netCoreWmemMax:
                                format: int32
                                type: integer
                              netIPv4IPLocalPortRange:
                                type: string
                              netIPv4NeighDefaultGcThresh1:
                                format: int32
                                type: integer
                              netIPv4NeighDefaultGcThresh2:
                                format: int32
                                type: integer
                              netIPv4NeighDefaultGcThresh3:
                                format: int32
                                type: integer
                              netIPv4TCPFinTimeout:
                                format: int32
                                type: integer
                              netIPv4TCPKeepaliveIntvl:
                                format: int32
                                type: integer
                              netIPv4TCPKeepaliveProbes:
                                format: int32
                                type: integer
                              netIPv4TCPKeepaliveTime:
                                format: int32
                                type: integer
                              netIPv4TCPMaxSynBacklog:
                                format: int32
                                type: integer
                              netIPv4TCPMaxTwBuckets:
                                format: int32
                                type: integer
                              netIPv4TCPTwReuse:
                                type: boolean
                              netNetfilterNfConntrackBuckets:
                                format: int32
                                type: integer
                              netNetfilterNfConntrackMax:
                                format: int32
                                type: integer
                              vmMaxMapCount:
                                format: int32
                                type: integer
                              vmSwappiness:
                                format: int32
                                type: integer
                              vmVfsCachePressure:
                                format: int32
                                type: integer
                            type: object
                          transparentHugePageDefrag:
                            type: string
                          transparentHugePageEnabled:
                            type: string
                        type: object
                      localDNS:
                        properties:
                          kubeDNSOverrides:
                            items:
                              properties:
                                cacheDuration:
                                  type: string
                                forwardDestination:
                                  type: string
                                forwardPolicy:
                                  type: string
                                maxConcurrent:
                                  format: int32
                                  type: integer
                                protocol:
                                  type: string
                                queryLogging:
                                  type: string
                                serveStale:
                                  type: string
                                serveStaleDuration:
                                  type: string
                                zone:
                                  type: string
                              type: object
                            type: array
                          mode:
                            type: string
                          vnetDNSOverrides:
                            items:
                              properties:
                                cacheDuration:
                                  type: string
                                forwardDestination:
                                  type: string
                                forwardPolicy:
                                  type: string
                                maxConcurrent:
                                  format: int32
                                  type: integer
                                protocol:
                                  type: string
                                queryLogging:
                                  type: string
                                serveStale:
                                  type: string
                                serveStaleDuration:
                                  type: string
                                zone:
                                  type: string
                              type: object
                            type: array
                        type: object
                      maxPods:
                        format: int32
                        type: integer
                      osDiskSizeGB:
                        format: int32
                        type: integer
                      security:
                        properties:
                          encryptionAtHost:
                            type: boolean
                          trustedLaunch:
                            properties:
                              secureBoot:
                                type: boolean
                              vtpm:
                                type: boolean
                            type: object
                        type: object
                      tags:
                        additionalProperties:
                          type: string
                        type: object
                      vnetSubnetID:
                        type: string
                    type: object
                  status:
                    properties:
                      conditions:
                        items:
                          properties:
                            lastTransitionTime:
                              format: date-time
                              type: string
                            message:
                              maxLength: 32768
                              type: string
                            observedGeneration:
                              format: int64
                              minimum: 0
                              type: integer
                            reason:
                              maxLength: 1024
                              minLength: 1
                              pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                              type: string
                            status:
                              enum:
                              - "True"
                              - "False"
                              - Unknown
                              type: string
                            type:
                              maxLength: 316
                              pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                              type: string
                          required:
                          - lastTransitionTime
                          - message
                          - reason
                          - status
                          - type
                          type: object
                        type: array
                      images:
                        items:
                          properties:
                            id:
                              type: string
                            requirements:
                              items:
                                properties:
                                  key:
                                    type: string
                                  operator:
                                    type: string
                                  values:
                                    items:
                                      type: string
                                    type: array
                                type: object
                              type: array
                          type: object
                        type: array
                      kubernetesVersion:
                        type: string
                      localDNSState:
                        type: string
                    type: object
                type: object
              aksPool:
                properties:
                  additionalAnnotations:
                    additionalProperties:
                      type: string
                    type: object
                  additionalLabels:
                    additionalProperties:
                      type: string
                    type: object
                  additionalTags:
                    additionalProperties:
                      type: string
                    type: object
                  azs:
                    items:
                      type: string
                    type: array
                  instanceConfig:
                    properties:
                      category:
                        type: string
                      cpuSet:
                        format: int64
                        type: integer
                      diskGiB:
                        format: int64
                        type: integer
                      memoryMiB:
                        format: int64
                        type: integer
                      name:
                        type: string
                      numCPUs:
                        format: int32
                        type: integer
                    type: object
                  instanceType:
                    type: string
                  isControlPlane:
                    type: boolean
                  isSystemNodePool:
                    type: boolean
                  labels:
                    items:
                      type: string
                    type: array
                  machinePoolProperties:
                    properties:
                      archType:
                        type: string
                    type: object
                  maxSize:
                    format: int32
                    type: integer
                  minSize:
                    format: int32
                    type: integer
                  name:
                    type: string
                  nodeRepaveInterval:
                    format: int32
                    type: integer
                  osDisk:
                    properties:
                      diskSizeGB:
                        format: int32
                        type: integer
                      managedDisk:
                        properties:
                          storageAccountType:
                            type: string
                        type: object
                      osType:
                        type: string
                    type: object
                  osSku:
                    type: string
                  osType:
                    type: string
                  overrideClusterAPIConfig:
                    type: string
                  overrideHealthCheckConfiguration:
                    type: string
                  overrideKubeadmConfiguration:
                    type: string
                  size:
                    format: int32
                    type: integer
                  skipK8sUpgrade:
                    type: string
                  spotVMOptions:
                    properties:
                      maxPrice:
                        type: string
                    type: object
                  taints:
                    items:
                      properties:
                        effect:
                          type: string
                        key:
                          type: string
                        timeAdded:
                          format: date-time
                          type: string
                        value:
                          type: string
                      type: object
                    type: array
                  updateStrategy:
                    properties:
                      maxSurge:
                        type: string
                      maxUnavailable:
                        type: string
                      type:
                        type: string
                    type: object
                  useControlPlaneAsWorker:
                    type: boolean
                type: object
              awsCluster:
                properties:
                  associateIpv6Address:
                    type: boolean
                  associatePublicIpAddress:
                    type: boolean
                  attachLoadBalancers:
                    items:
                      properties:
                        arn:
                          type: string
                        name:
                          type: string
                        type:
                          type: string
                      type: object
                    type: array
                  autoscaler:
                    properties:
                      autoHeadroomPercentage:
                        format: int32
                        type: integer
                      autoscaleCooldown:
                        format: int32
                        type: integer
                      autoscaleDown:
                        properties:
                          evaluationPeriods:
                            format: int32
                            type: integer
                          isAggressiveScaleDownEnabled:
                            type: boolean
                          maxScaleDownPercentage:
                            type: number
                        type: object
                      autoscaleHeadroom:
                        properties:
                          cpuPerUnit:
                            format: int64
                            type: integer
                          gpuPerUnit:
                            format: int64
                            type: integer
                          memoryPerUnit:
                            format: int64
                            type: integer
                          numOfUnits:
                            format: int64
                            type: integer
                        type: object
                      autoscaleIsAutoConfig:
                        type: boolean
                      autoscaleIsEnabled:
                        type: boolean
                      enableAutomaticAndManualHeadroom:
                        type: boolean
                      extendedResourceDefinitions:
                        items:
                          type: string
                        type: array
                      resourceLimits:
                        properties:
                          maxMemoryGib:
                            format: int32
                            type: integer
                          maxVcpu:
                            format: int32
                            type: integer
                        type: object
                    type: object
                  blacklists:
                    items:
                      type: string
                    type: array
                  blockDeviceMappings:
                    items:
                      properties:
                        deviceName:
                          type: string
                        ebs:
                          properties:
                            deleteOnTermination:
                              type: boolean
                            dynamicIops:
                              properties:
                                baseSize:
                                  format: int32
                                  type: integer
                                resource:
                                  type: string
                                sizePerResourceUnit:
                                  format: int32
                                  type: integer
                              type: object
                            dynamicVolumeSize:
                              properties:
                                baseSize:
                                  format: int32
                                  type: integer
                                resource:
                                  type: string
                                sizePerResourceUnit:
                                  format: int32
                                  type: integer
                              type: object
                            encrypted:
                              type: boolean
                            iops:
                              format: int32
                              type: integer
                            kmsKeyId:
                              type: string
                            snapshotId:
                              type: string
                            throughput:
                              format: int32
                              type: integer
                            volumeSize:
                              format: int32
                              type: integer
                            volumeType:
                              type: string
                          type: object
                        noDevice:
                          type: string
                        virtualName:
                          type: string
                      type: object
                    type: array
                  clusterOrientations:
                    items:
                      properties:
                        availabilityVsCost:
                          type: string
                      type: object
                    type: array
                  controllerId:
                    type: string
                  desiredCapacity:
                    format: int32
                    type: integer
                  detachLoadBalancers:
                    items:
                      properties:
                        arn:
                          type: string
                        name:
                          type: string
                        type:
                          type: string
                      type: object
                    type: array
                  drainingTimeout:
                    format: int32
                    type: integer
                  ebsOptimized:
                    type: boolean
                  fallbackToOndemand:
                    type: boolean
                  filters:
                    properties:
                      architectures:
                        items:
                          type: string
                        type: array
                      categories:
                        items:
                          type: string
                        type: array
                      diskTypes:
                        items:
                          type: string
                        type: array
                      excludeFamilies:
                        items:
                          type: string
                        type: array
                      excludeMetal:
                        type: boolean
                      hypervisors:
                        items:
                          type: string
                        type: array
                      includeFamilies:
                        items:
                          type: string
                        type: array
                      isEnaSupported:
                        type: string
                      maxGpu:
                        format: int32
                        type: integer
                      maxMemoryGib:
                        type: number
                      maxNetworkPerformance:
                        format: int32
                        type: integer
                      maxVcpu:
                        format: int32
                        type: integer
                      minEnis:
                        format: int32
                        type: integer
                      minGpu:
                        format: int32
                        type: integer
                      minMemoryGib:
                        type: number
                      minNetworkPerformance:
                        format: int32
                        type: integer
                      minVcpu:
                        format: int32
                        type: integer
                      rootDeviceTypes:
                        items:
                          type: string
                        type: array
                      virtualizationTypes:
                        items:
                          type: string
                        type: array
                    type: object
                  gracePeriod:
                    format: int32
                    type: integer
                  healthCheckUnhealthyDurationBeforeReplacement:
                    format: int32
                    type: integer
                  iamInstanceProfile:
                    type: string
                  imageId:
                    type: string
                  instanceMetadataOptions:
                    properties:
                      httpPutResponseHopLimit:
                        format: int32
                        type: integer
                      httpTokens:
                        type: string
                    type: object
                  instanceStorePolicy:
                    properties:
                      instanceStorePolicyType:
                        type: string
                    type: object
                  keyName:
                    type: string
                  loadBalancers:
                    items:
                      properties:
                        arn:
                          type: string
                        name:
                          type: string
                        type:
                          type: string
                      type: object
                    type: array
                  logging:
                    properties:
                      export:
                        properties:
                          s3s:
                            items:
                              properties:
                                id:
                                  type: string
                              type: object
                            type: array
                        type: object
                    type: object
                  maxReplacementLimitPercentage:
                    format: int32
                    type: integer
                  maxSize:
                    format: int32
                    type: integer
                  minSize:
                    format: int32
                    type: integer
                  monitoring:
                    type: boolean
                  name:
                    type: string
                  primaryIpv6:
                    type: boolean
                  region:
                    type: string
                  reservedEnis:
                    format: int32
                    type: integer
                  resourceTagSpecifications:
                    items:
                      properties:
                        shouldTagVolumes:
                          type: boolean
                      type: object
                    type: array
                  rootVolumeSize:
                    format: int32
                    type: integer
                  scheduledTasks:
                    items:
                      properties:
                        optimizationWindows:
                          properties:
                            isEnabled:
                              type: boolean
                            windows:
                              items:
                                properties:
                                  cronExpression:
                                    type: string
                                  duration:
                                    type: string
                                  effects:
                                    items:
                                      type: string
                                    type: array
                                type: object
                              type: array
                          type: object
                        shutdownHours:
                          properties:
                            isEnabled:
                              type: boolean
                            timeWindows:
                              items:
                                type: string
                              type: array
                          type: object
                        tasks:
                          items:
                            properties:
                              cronExpression:
                                type: string
                              isEnabled:
                                type: boolean
                              parameters:
                                properties:
                                  amiAutoUpdate:
                                    properties:
                                      amiAutoUpdateClusterRoll:
                                        properties:
                                          batchMinHealthyPercentage:
                                            format: int32
                                            type: integer
                                          batchSizePercentage:
                                            format: int32
                                            type: integer
                                          comment:
                                            type: string
                                          respectPdb:
                                            type: boolean
                                        type: object
                                      applyRoll:
                                        type: boolean
                                      minorVersion:
                                        type: boolean
                                      patch:
                                        type: boolean
                                    type: object
                                  parametersClusterRoll:
                                    properties:
                                      batchMinHealthyPercentage:
                                        format: int32
                                        type: integer
                                      batchSizePercentage:
                                        format: int32
                                        type: integer
                                      comment:
                                        type: string
                                      respectPdb:
                                        type: boolean
                                    type: object
                                type: object
                              taskParameters:
                                properties:
                                  clusterRoll:
                                    properties:
                                      batchMinHealthyPercentage:
                                        format: int32
                                        type: integer
                                      batchSizePercentage:
                                        format: int32
                                        type: integer
                                      comment:
                                        type: string
                                      respectPdb:
                                        type: boolean
                                    type: object
                                type: object
                              taskType:
                                type: string
                            type: object
                          type: array
                      type: object
                    type: array
                  securityGroups:
                    items:
                      type: string
                    type: array
                  spotPercentage:
                    format: int32
                    type: integer
                  spreadNodesBy:
                    type: string
                  startupTaints:
                    items:
                      properties:
                        effect:
                          type: string
                        key:
                          type: string
                        value:
                          type: string
                      type: object
                    type: array
                  subnetIds:
                    items:
                      type: string
                    type: array
                  tags:
                    items:
                      properties:
                        key:
                          type: string
                        value:
                          type: string
                      type: object
                    type: array
                  updatePolicy:
                    properties:
                      autoApplyTags:
                        type: boolean
                      conditionedRoll:
                        type: boolean
                      conditionedRollParams:
                        items:
                          type: string
                        type: array
                      rollConfig:
                        properties:
                          batchMinHealthyPercentage:
                            format: int32
                            type: integer
                          batchSizePercentage:
                            format: int32
                            type: integer
                          launchSpecIds:
                            items:
                              type: string
                            type: array
                          respectPdb:
                            type: boolean
                        type: object
                      shouldRoll:
                        type: boolean
                    type: object
                  useAsTemplateOnly:
                    type: boolean
                  userData:
                    type: string
                  utilizeCommitments:
                    type: boolean
                  utilizeReservedInstances:
                    type: boolean
                  whitelists:
                    items:
                      type: string
                    type: array
                type: object
              awsLaunchSpec:
                properties:
                  associatePublicIpAddress:
                    type: boolean
                  autoscaleDowns:
                    items:
                      properties:
                        evaluationPeriods:
                          format: int32
                          type: integer
                        isAggressiveScaleDownEnabled:
                          type: boolean
                        maxScaleDownPercentage:
                          type: number
                      type: object
                    type: array
                  autoscaleHeadrooms:
                    items:
                      properties:
                        cpuPerUnit:
                          format: int64
                          type: integer
                        gpuPerUnit:
                          format: int64
                          type: integer
                        memoryPerUnit:
                          format: int64
                          type: integer
                        numOfUnits:
                          format: int64
                          type: integer
                      type: object
                    type: array
                  autoscaleHeadroomsAutomatics:
                    items:
                      properties:
                        autoHeadroomPercentage:
                          format: int32
                          type: integer
                      type: object
                    type: array
                  blockDeviceMappings:
                    items:
                      properties:
                        deviceName:
                          type: string
                        ebs:
                          properties:
                            deleteOnTermination:
                              type: boolean
                            dynamicIops:
                              properties:
                                baseSize:
                                  format: int32
                                  type: integer
                                resource:
                                  type: string
                                sizePerResourceUnit:
                                  format: int32
                                  type: integer
                              type: object
                            dynamicVolumeSize:
                              properties:
                                baseSize:
                                  format: int32
                                  type: integer
                                resource:
                                  type: string
                                sizePerResourceUnit:
                                  format: int32
                                  type: integer
                              type: object
                            encrypted:
                              type: boolean
                            iops:
                              format: int32
                              type: integer
                            kmsKeyId:
                              type: string
                            snapshotId:
                              type: string
                            throughput:
                              format: int32
                              type: integer
                            volumeSize:
                              format: int32
                              type: integer
                            volumeType:
                              type: string
                          type: object
                        noDevice:
                          type: string
                        virtualName:
                          type: string
                      type: object
                    type: array
                  createOptions:
                    properties:
                      initialNodes:
                        format: int32
                        type: integer
                    type: object
                  deleteOptions:
                    properties:
                      deleteNodes:
                        type: boolean
                      forceDelete:
                        type: boolean
                    type: object
                  elasticIpPools:
                    items:
                      properties:
                        tagSelector:
                          properties:
                            tagKey:
                              type: string
                            tagValue:
                              type: string
                          type: object
                      type: object
                    type: array
                  ephemeralStorages:
                    items:
                      properties:
                        ephemeralStorageDeviceName:
                          type: string
                      type: object
                    type: array
                  iamInstanceProfile:
                    type: string
                  imageId:
                    type: string
                  images:
                    items:
                      properties:
                        imageId:
                          type: string
                      type: object
                    type: array
                  instanceMetadataOptions:
                    properties:
                      httpPutResponseHopLimit:
                        format: int32
                        type: integer
                      httpTokens:
                        type: string
                    type: object
                  instanceStorePolicy:
                    properties:
                      instanceStorePolicyType:
                        type: string
                    type: object
                  instanceTypes:
                    items:
                      type: string
                    type: array
                  instanceTypesFilters:
                    properties:
                      architectures:
                        items:
                          type: string
                        type: array
                      categories:
                        items:
                          type: string
                        type: array
                      diskTypes:
                        items:
                          type: string
                        type: array
                      excludeFamilies:
                        items:
                          type: string
                        type: array
                      excludeMetal:
                        type: boolean
                      hypervisors:
                        items:
                          type: string
                        type: array
                      includeFamilies:
                        items:
                          type: string
                        type: array
                      isEnaSupported:
                        type: string
                      maxGpu:
                        format: int32
                        type: integer
                      maxMemoryGib:
                        type: number
                      maxNetworkPerformance:
                        format: int32
                        type: integer
                      maxVcpu:
                        format: int32
                        type: integer
                      minEnis:
                        format: int32
                        type: integer
                      minGpu:
                        format: int32
                        type: integer
                      minMemoryGib:
                        type: number
                      minNetworkPerformance:
                        format: int32
                        type: integer
                      minVcpu:
                        format: int32
                        type: integer
                      rootDeviceTypes:
                        items:
                          type: string
                        type: array
                      virtualizationTypes:
                        items:
                          type: string
                        type: array
                    type: object
                  labels:
                    items:
                      properties:
                        key:
                          type: string
                        value:
                          type: string
                      type: object
                    type: array
                  loadBalancers:
                    items:
                      properties:
                        arn:
                          type: string
                        name:
                          type: string
                        type:
                          type: string
                      type: object
                    type: array
                  name:
                    type: string
                  oceanId:
                    type: string
                  optimizationWindows:
                    properties:
                      isEnabled:
                        type: boolean
                      windows:
                        items:
                          properties:
                            cronExpression:
                              type: string
                            duration:
                              type: string
                            effects:
                              items:
                                type: string
                              type: array
                          type: object
                        type: array
                    type: object
                  preferredOdTypes:
                    items:
                      type: string
                    type: array
                  preferredSpotTypes:
                    items:
                      type: string
                    type: array
                  reservedEnis:
                    format: int32
                    type: integer
                  resourceLimits:
                    items:
                      properties:
                        maxInstanceCount:
                          format: int32
                          type: integer
                        minInstanceCount:
                          format: int32
                          type: integer
                      type: object
                    type: array
                  restrictScaleDown:
                    type: boolean
                  rootVolumeSize:
                    format: int32
                    type: integer
                  schedulingShutdownHours:
                    properties:
                      isEnabled:
                        type: boolean
                      timeWindows:
                        items:
                          type: string
                        type: array
                    type: object
                  schedulingTasks:
                    items:
                      properties:
                        cronExpression:
                          type: string
                        isEnabled:
                          type: boolean
                        taskHeadrooms:
                          items:
                            properties:
                              cpuPerUnit:
                                format: int64
                                type: integer
                              gpuPerUnit:
                                format: int64
                                type: integer
                              memoryPerUnit:
                                format: int64
                                type: integer
                              numOfUnits:
                                format: int64
                                type: integer
                            type: object
                          type: array
                        taskType:
                          type: string
                      type: object
                    type: array
                  securityGroups:
                    items:
                      type: string
                    type: array
                  startupTaints:
                    items:
                      properties:
                        effect:
                          type: string
                        key:
                          type: string
                        value:
                          type: string
                      type: object
                    type: array
                  strategies:
                    items:
                      properties:
                        drainingTimeout:
                          format: int32
                          type: integer
                        orientation:
                          properties:
                            availabilityVsCost:
                              type: string
                          type: object
                        spotPercentage:
                          format: int32
                          type: integer
                        utilizeCommitments:
                          type: boolean
                        utilizeReservedInstances:
                          type: boolean
                      type: object
                    type: array
                  subnetIds:
                    items:
                      type: string
                    type: array
                  tags:
                    items:
                      properties:
                        key:
                          type: string
                        value:
                          type: string
                      type: object
                    type: array
                  taints:
                    items:
                      properties:
                        effect:
                          type: string
                        key:
                          type: string
                        value:
                          type: string
                      type: object
                    type: array
                  updatePolicy:
                    properties:
                      autoApplyTags:
                        type: boolean
                      conditionedRoll:
                        type: boolean
                      conditionedRollParams:
                        items:
                          type: string
                        type: array
                      rollConfig:
                        properties:
                          batchMinHealthyPercentage:
                            format: int32
                            type: integer
                          batchSizePercentage:
                            format: int32
                            type: integer
                          launchSpecIds:
                            items:
                              type: string
                            type: array
                          respectPdb:
                            type: boolean
                        type: object
                      shouldRoll:
                        type: boolean
                    type: object
                  userData:
                    type: string
                type: object
              awsPool:
                properties:
                  additionalAnnotations:
                    additionalProperties:
                      type: string
                    type: object
                  additionalLabels:
                    additionalProperties:
                      type: string
                    type: object
                  additionalSecurityGroups:
                    items:
                      properties:
                        arn:
                          type: string
                        filters:
                          items:
                            properties:
                              name:
                                type: string
                              values:
                                items:
                                  type: string
                                type: array
                            type: object
                          type: array
                        id:
                          type: string
                      type: object
                    type: array
                  additionalTags:
                    additionalProperties:
                      type: string
                    type: object
                  azs:
                    items:
                      type: string
                    type: array
                  capacityType:
                    type: string
                  hostResourceGroupArn:
                    type: string
                  instanceConfig:
                    properties:
                      category:
                        type: string
                      cpuSet:
                        format: int64
                        type: integer
                      diskGiB:
                        format: int64
                        type: integer
                      memoryMiB:
                        format: int64
                        type: integer
                      name:
                        type: string
                      numCPUs:
                        format: int32
                        type: integer
                    type: object
                  instanceType:
                    type: string
                  isControlPlane:
                    type: boolean
                  labels:
                    items:
                      type: string
                    type: array
                  licenseConfigurationArns:
                    items:
                      type: string
                    type: array
                  machinePoolProperties:
                    properties:
                      archType:
                        type: string
                    type: object
                  maxSize:
                    format: int32
                    type: integer
                  minSize:
                    format: int32
                    type: integer
                  name:
                    type: string
                  nodeRepaveInterval:
                    format: int32
                    type: integer
                  overrideClusterAPIConfig:
                    type: string
                  overrideHealthCheckConfiguration:
                    type: string
                  overrideKubeadmConfiguration:
                    type: string
                  rootDeviceSize:
                    format: int64
                    type: integer
                  size:
                    format: int32
                    type: integer
                  skipK8sUpgrade:
                    type: string
                  spotMarketOptions:
                    properties:
                      maxPrice:
                        type: string
                    type: object
                  subnetIds:
                    additionalProperties:
                      type: string
                    type: object
                  taints:
                    items:
                      properties:
                        effect:
                          type: string
                        key:
                          type: string
                        timeAdded:
                          format: date-time
                          type: string
                        value:
                          type: string
                      type: object
                    type: array
                  updateStrategy:
                    properties:
                      maxSurge:
                        type: string
                      maxUnavailable:
                        type: string
                      type:
                        type: string
                    type: object
                  useControlPlaneAsWorker:
                    type: boolean
                type: object
              azureNode:
                properties:
                  attachDataDisks:
                    items:
                      properties:
                        dataDiskName:
                          type: string
                        dataDiskResourceGroupName:
                          type: string
                        lun:
                          format: int32
                          type: integer
                        sizeGb:
                          format: int32
                          type: integer
                        storageAccountType:
                          type: string
                        zone:
                          type: string
                      type: object
                    type: array
                  bootDiagnostics:
                    items:
                      properties:
                        isEnabled:
                          type: boolean
                        storageUrl:
                          type: string
                        type:
                          type: string
                      type: object
                    type: array
                  customData:
                    type: string
                  dataDisks:
                    items:
                      properties:
                        lun:
                          format: int32
                          type: integer
                        sizeGb:
                          format: int32
                          type: integer
                        type:
                          type: string
                      type: object
                    type: array
                  dataDisksPersistenceMode:
                    type: string
                  deletes:
                    items:
                      properties:
                        diskShouldDeallocate:
                          type: boolean
                        diskTtlInHours:
                          format: int32
                          type: integer
                        networkShouldDeallocate:
                          type: boolean
                        networkTtlInHours:
                          format: int32
                          type: integer
                        publicIpShouldDeallocate:
                          type: boolean
                        publicIpTtlInHours:
                          format: int32
                          type: integer
                        shouldDeregisterFromLb:
                          type: boolean
                        shouldRevertToOd:
                          type: boolean
                        shouldTerminateVm:
                          type: boolean
                        snapshotShouldDeallocate:
                          type: boolean
                        snapshotTtlInHours:
                          format: int32
                          type: integer
                      type: object
                    type: array
                  description:
                    type: string
                  detachDataDisks:
                    items:
                      properties:
                        dataDiskName:
                          type: string
                        dataDiskResourceGroupName:
                          type: string
                        shouldDeallocate:
                          type: boolean
                        ttlInHours:
                          format: int32
                          type: integer
                      type: object
                    type: array
                  extensions:
                    items:
                      properties:
                        apiVersion:
                          type: string
                        minorVersionAutoUpgrade:
                          type: boolean
                        name:
                          type: string
                        protectedSettings:
                          additionalProperties:
                            type: string
                          type: object
                        publicSettings:
                          additionalProperties:
                            type: string
                          type: object
                        publisher:
                          type: string
                        type:
                          type: string
                      type: object
                    type: array
                  health:
                    properties:
                      autoHealing:
                        type: boolean
                      gracePeriod:
                        format: int32
                        type: integer
                      healthCheckTypes:
                        items:
                          type: string
                        type: array
                      unhealthyDuration:
                        format: int32
                        type: integer
                    type: object
                  image:
                    properties:
                      customImages:
                        items:
                          properties:
                            customImageResourceGroupName:
                              type: string
                            name:
                              type: string
                          type: object
                        type: array
                      galleries:
                        items:
                          properties:
                            galleryName:
                              type: string
                            galleryResourceGroupName:
                              type: string
                            imageName:
                              type: string
                            spotAccountId:
                              type: string
                            versionName:
                              type: string
                          type: object
                        type: array
                      marketplaceImages:
                        items:
                          properties:
                            offer:
                              type: string
                            publisher:
                              type: string
                            sku:
                              type: string
                            version:
                              type: string
                          type: object
                        type: array
                    type: object
                  importVms:
                    items:
                      properties:
                        drainingTimeout:
                          format: int32
                          type: integer
                        originalVmName:
                          type: string
                        resourceGroupName:
                          type: string
                        resourcesRetentionTime:
                          format: int32
                          type: integer
                      type: object
                    type: array
                  licenseType:
                    type: string
                  loadBalancers:
                    items:
                      properties:
                        backendPoolNames:
                          items:
                            type: string
                          type: array
                        name:
                          type: string
                        resourceGroupName:
                          type: string
                        sku:
                          type: string
                        type:
                          type: string
                      type: object
                    type: array
                  login:
                    properties:
                      password:
                        type: string
                      sshPublicKey:
                        type: string
                      userName:
                        type: string
                    type: object
                  managedServiceIdentities:
                    items:
                      properties:
                        name:
                          type: string
                        resourceGroupName:
                          type: string
                        subscriptionId:
                          type: string
                      type: object
                    type: array
                  name:
                    type: string
                  network:
                    properties:
                      networkInterfaces:
                        items:
                          properties:
                            additionalIpConfigurations:
                              items:
                                properties:
                                  name:
                                    type: string
                                  privateIpAddressVersion:
                                    type: string
                                type: object
                              type: array
                            applicationSecurityGroups:
                              items:
                                properties:
                                  name:
                                    type: string
                                  networkResourceGroupName:
                                    type: string
                                type: object
                              type: array
                            assignPublicIp:
                              type: boolean
                            enableIpForwarding:
                              type: boolean
                            isPrimary:
                              type: boolean
                            networkSecurityGroups:
                              items:
                                properties:
                                  name:
                                    type: string
                                  networkResourceGroupName:
                                    type: string
                                type: object
                              type: array
                            privateIpAddresses:
                              items:
                                type: string
                              type: array
                            publicIpSku:
                              type: string
                            publicIps:
                              items:
                                properties:
                                  name:
                                    type: string
                                  networkResourceGroupName:
                                    type: string
                                type: object
                              type: array
                            subnetName:
                              type: string
                          type: object
                        type: array
                      networkResourceGroupName:
                        type: string
                      virtualNetworkName:
                        type: string
                    type: object
                  os:
                    type: string
                  osDisk:
                    properties:
                      caching:
                        type: string
                      sizeGb:
                        format: int32
                        type: integer
                      type:
                        type: string
                    type: object
                  osDiskPersistenceMode:
                    type: string
                  preferredZone:
                    type: string
                  proximityPlacementGroups:
                    items:
                      properties:
                        name:
                          type: string
                        resourceGroupName:
                          type: string
                      type: object
                    type: array
                  region:
                    type: string
                  resourceGroupName:
                    type: string
                  schedulingTasks:
                    items:
                      properties:
                        cronExpression:
                          type: string
                        isEnabled:
                          type: boolean
                        type:
                          type: string
                      type: object
                    type: array
                  secrets:
                    items:
                      properties:
                        sourceVaults:
                          items:
                            properties:
                              name:
                                type: string
                              resourceGroupName:
                                type: string
                            type: object
                          type: array
                        vaultCertificates:
                          items:
                            properties:
                              certificateStore:
                                type: string
                              certificateUrl:
                                type: string
                            type: object
                          type: array
                      type: object
                    type: array
                  security:
                    properties:
                      confidentialOsDiskEncryption:
                        type: string
                      encryptionAtHost:
                        type: boolean
                      secureBootEnabled:
                        type: boolean
                      securityType:
                        type: string
                      vtpmEnabled:
                        type: boolean
                    type: object
                  shouldPersistDataDisks:
                    type: boolean
                  shouldPersistNetwork:
                    type: boolean
                  shouldPersistOsDisk:
                    type: boolean
                  shutdownScript:
                    type: string
                  signals:
                    items:
                      properties:
                        timeout:
                          format: int32
                          type: integer
                        type:
                          type: string
                      type: object
                    type: array
                  strategy:
                    properties:
                      availabilityVsCost:
                        format: int32
                        type: integer
                      capacityReservations:
                        items:
                          properties:
                            capacityReservationGroups:
                              items:
                                properties:
                                  crgName:
                                    type: string
                                  crgResourceGroupName:
                                    type: string
                                  crgShouldPrioritize:
                                    type: boolean
                                type: object
                              type: array
                            shouldUtilize:
                              type: boolean
                            utilizationStrategy:
                              type: string
                          type: object
                        type: array
                      drainingTimeout:
                        format: int32
                        type: integer
                      fallbackToOnDemand:
                        type: boolean
                      interruptionToleration:
                        properties:
                          cooldown:
                            format: int32
                            type: integer
                          evaluationPeriod:
                            format: int32
                            type: integer
                          isEnabled:
                            type: boolean
                          threshold:
                            format: int32
                            type: integer
                        type: object
                      odWindows:
                        items:
                          type: string
                        type: array
                      optimizationWindows:
                        items:
                          type: string
                        type: array
                      preferredLifeCycle:
                        type: string
                      revertToSpot:
                        properties:
                          performAt:
                            type: string
                        type: object
                      vmAdmins:
                        items:
                          type: string
                        type: array
                    type: object
                  tags:
                    items:
                      properties:
                        tagKey:
                          type: string
                        tagValue:
                          type: string
                      type: object
                    type: array
                  updateStates:
                    items:
                      properties:
                        state:
                          type: string
                      type: object
                    type: array
                  userData:
                    type: string
                  vmName:
                    type: string
                  vmNamePrefix:
                    type: string
                  vmSizes:
                    properties:
                      excludedVmSizes:
                        items:
                          type: string
                        type: array
                      odSizes:
                        items:
                          type: string
                        type: array
                      preferredSpotSizes:
                        items:
                          type: string
                        type: array
                      spotSizeAttributes:
                        properties:
                          maxCpu:
                            format: int32
                            type: integer
                          maxMemory:
                            format: int32
                            type: integer
                          maxStorage:
                            format: int32
                            type: integer
                          minCpu:
                            format: int32
                            type: integer
                          minMemory:
                            format: int32
                            type: integer
                          minStorage:
                            format: int32
                            type: integer
                        type: object
                      spotSizes:
                        items:
                          type: string
                        type: array
                    type: object
                  zones:
                    items:
                      type: string
                    type: array
                type: object
              azurePool:
                properties:
                  additionalAnnotations:
                    additionalProperties:
                      type: string
                    type: object
                  additionalLabels:
                    additionalProperties:
                      type: string
                    type: object
                  additionalTags:
                    additionalProperties:
                      type: string
                    type: object
                  azs:
                    items:
                      type: string
                    type: array
                  instanceConfig:
                    properties:
                      category:
                        type: string
                      cpuSet:
                        format: int64
                        type: integer
                      diskGiB:
                        format: int64
                        type: integer
                      memoryMiB:
                        format: int64
                        type: integer
                      name:
                        type: string
                      numCPUs:
                        format: int32
                        type: integer
                    type: object
                  instanceType:
                    type: string
                  isControlPlane:
                    type: boolean
                  isSystemNodePool:
                    type: boolean
                  labels:
                    items:
                      type: string
                    type: array
                  machinePoolProperties:
                    properties:
                      archType:
                        type: string
                    type: object
                  maxSize:
                    format: int32
                    type: integer
                  minSize:
                    format: int32
                    type: integer
                  name:
                    type: string
                  nodeRepaveInterval:
                    format: int32
                    type: integer
                  osDisk:
                    properties:
                      diskSizeGB:
                        format: int32
                        type: integer
                      managedDisk:
                        properties:
                          storageAccountType:
                            type: string
                        type: object
                      osType:
                        type: string
                    type: object
                  osType:
                    type: string
                  overrideClusterAPIConfig:
                    type: string
                  overrideHealthCheckConfiguration:
                    type: string
                  overrideKubeadmConfiguration:
                    type: string
                  size:
                    format: int32
                    type: integer
                  skipK8sUpgrade:
                    type: string
                  spotVMOptions:
                    properties:
                      maxPrice:
                        type: string
                    type: object
                  taints:
                    items:
                      properties:
                        effect:
                          type: string
                        key:
                          type: string
                        timeAdded:
                          format: date-time
                          type: string
                        value:
                          type: string
                      type: object
                    type: array
                  updateStrategy:
                    properties:
                      maxSurge:
                        type: string
                      maxUnavailable:
                        type: string
                      type:
                        type: string
                    type: object
                  useControlPlaneAsWorker:
                    type: boolean
                type: object
              cloudStackPool:
                properties:
                  additionalAnnotations:
                    additionalProperties:
                      type: string
                    type: object
                  additionalLabels:
                    additionalProperties:
                      type: string
                    type: object
                  additionalTags:
                    additionalProperties:
                      type: string
                    type: object
                  instanceConfig:
                    properties:
                      category:
                        type: string
                      cpuSet:
                        format: int64
                        type: integer
                      diskGiB:
                        format: int64
                        type: integer
                      memoryMiB:
                        format: int64
                        type: integer
                      name:
                        type: string
                      numCPUs:
                        format: int32
                        type: integer
                    type: object
                  isControlPlane:
                    type: boolean
                  labels:
                    items:
                      type: string
                    type: array
                  machinePoolProperties:
                    properties:
                      archType:
                        type: string
                    type: object
                  maxSize:
                    format: int32
                    type: integer
                  minSize:
                    format: int32
                    type: integer
                  name:
                    type: string
                  networks:
                    items:
                      properties:
                        id:
                          type: string
                        name:
                          type: string
                      type: object
                    type: array
                  nodeRepaveInterval:
                    format: int32
                    type: integer
                  offering:
                    properties:
                      id:
                        type: string
                      name:
                        type: string
                    type: object
                  overrideClusterAPIConfig:
                    type: string
                  overrideHealthCheckConfiguration:
                    type: string
                  overrideKubeadmConfiguration:
                    type: string
                  size:
                    format: int32
                    type: integer
                  skipK8sUpgrade:
                    type: string
                  taints:
                    items:
                      properties:
                        effect:
                          type: string
                        key:
                          type: string
                        timeAdded:
                          format: date-time
                          type: string
                        value:
                          type: string
                      type: object
                    type: array
                  template:
                    properties:
                      id:
                        type: string
                      name:
                        type: string
                    type: object
                  updateStrategy:
                    properties:
                      maxSurge:
                        type: string
                      maxUnavailable:
                        type: string
                      type:
                        type: string
                    type: object
                  useControlPlaneAsWorker:
                    type: boolean
                type: object
              ec2NodeClass:
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  metadata:
                    properties:
                      annotations:
                        additionalProperties:
                          type: string
                        type: object
                      finalizers:
                        items:
                          type: string
                        type: array
                      labels:
                        additionalProperties:
                          type: string
                        type: object
                      name:
                        type: string
                      namespace:
                        type: string
                    type: object
                  spec:
                    properties:
                      amiFamily:
                        type: string
                      amiSelectorTerms:
                        items:
                          properties:
                            alias:
                              type: string
                            id:
                              type: string
                            name:
                              type: string
                            owner:
                              type: string
                            ssmParameter:
                              type: string
                            tags:
                              additionalProperties:
                                type: string
                              type: object
                          type: object
                        type: array
                      associatePublicIPAddress:
                        type: boolean
                      blockDeviceMappings:
                        items:
                          properties:
                            deviceName:
                              type: string
                            ebs:
                              properties:
                                deleteOnTermination:
                                  type: boolean
                                encrypted:
                                  type: boolean
                                iops:
                                  format: int64
                                  type: integer
                                kmsKeyID:
                                  type: string
                                snapshotID:
                                  type: string
                                throughput:
                                  format: int64
                                  type: integer
                                volumeInitializationRate:
                                  format: int32
                                  type: integer
                                volumeSize:
                                  x-kubernetes-int-or-string: true
                                volumeType:
                                  type: string
                              type: object
                            rootVolume:
                              type: boolean
                          type: object
                        type: array
                      capacityReservationSelectorTerms:
                        items:
                          properties:
                            id:
                              type: string
                            instanceMatchCriteria:
                              type: string
                            ownerID:
                              type: string
                            tags:
                              additionalProperties:
                                type: string
                              type: object
                          type: object
                        type: array
                      connectionTracking:
                        properties:
                          tcpEstablishedTimeout:
                            format: int32
                            type: integer
                          udpStreamTimeout:
                            format: int32
                            type: integer
                          udpTimeout:
                            format: int32
                            type: integer
                        type: object
                      context:
                        type: string
                      cpuOptions:
                        properties:
                          nestedVirtualization:
                            type: string
                        type: object
                      detailedMonitoring:
                        type: boolean
                      enclaveOptions:
                        properties:
                          enabled:
                            type: boolean
                        type: object
                      instanceProfile:
                        type: string
                      instanceStorePolicy:
                        type: string
                      ipPrefixCount:
                        format: int32
                        type: integer
                      kubelet:
                        properties:
                          clusterDNS:
                            items:
                              type: string
                            type: array
                          cpuCFSQuota:
                            type: boolean
                          evictionHard:
                            additionalProperties:
                              type: string
                            type: object
                          evictionMaxPodGracePeriod:
                            format: int32
                            type: integer
                          evictionSoft:
                            additionalProperties:
                              type: string
                            type: object
                          evictionSoftGracePeriod:
                            additionalProperties:
                              type: string
                            type: object
                          imageGCHighThresholdPercent:
                            format: int32
                            type: integer
                          imageGCLowThresholdPercent:
                            format: int32
                            type: integer
                          kubeReserved:
                            additionalProperties:
                              type: string
                            type: object
                          maxPods:
                            anyOf:
                            - type: integer
                            - type: string
                            x-kubernetes-int-or-string: true
                          podsPerCore:
                            format: int32
                            type: integer
                          systemReserved:
                            additionalProperties:
                              type: string
                            type: object
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      metadataOptions:
                        properties:
                          httpEndpoint:
                            type: string
                          httpProtocolIPv6:
                            type: string
                          httpPutResponseHopLimit:
                            format: int64
                            type: integer
                          httpTokens:
                            type: string
                        type: object
                      networkInterfaces:
                        items:
                          properties:
                            deviceIndex:
                              format: int32
                              type: integer
                            interfaceType:
                              type: string
                            networkCardIndex:
                              format: int32
                              type: integer
                          type: object
                        type: array
                      placementGroupSelector:
                        properties:
                          id:
                            type: string
                          name:
                            type: string
                        type: object
                      role:
                        type: string
                      securityGroupSelectorTerms:
                        items:
                          properties:
                            id:
                              type: string
                            name:
                              type: string
                            tags:
                              additionalProperties:
                                type: string
                              type: object
                          type: object
                        type: array
                      subnetSelectorTerms:
                        items:
                          properties:
                            id:
                              type: string
                            tags:
                              additionalProperties:
                                type: string
                              type: object
                          type: object
                        type: array
                      tags:
                        additionalProperties:
                          type: string
                        type: object
                      userData:
                        type: string
                    type: object
                  status:
                    properties:
                      amis:
                        items:
                          properties:
                            deprecated:
                              type: boolean
                            id:
                              type: string
                            name:
                              type: string
                            requirements:
                              items:
                                properties:
                                  key:
                                    type: string
                                  operator:
                                    type: string
                                  values:
                                    items:
                                      type: string
                                    type: array
                                type: object
                              type: array
                          type: object
                        type: array
                      capacityReservations:
                        items:
                          properties:
                            availabilityZone:
                              type: string
                            endTime:
                              format: date-time
                              type: string
                            id:
                              type: string
                            instanceMatchCriteria:
                              type: string
                            instanceType:
                              type: string
                            interruptible:
                              type: boolean
                            ownerID:
                              type: string
                            reservationType:
                              type: string
                            state:
                              type: string
                          type: object
                        type: array
                      conditions:
                        items:
                          properties:
                            lastTransitionTime:
                              format: date-time
                              type: string
                            message:
                              maxLength: 32768
                              type: string
                            observedGeneration:
                              format: int64
                              minimum: 0
                              type: integer
                            reason:
                              maxLength: 1024
                              minLength: 1
                              pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                              type: string
                            status:
                              enum:
                              - "True"
                              - "False"
                              - Unknown
                              type: string
                            type:
                              maxLength: 316
                              pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                              type: string
                          required:
                          - lastTransitionTime
                          - message
                          - reason
                          - status
                          - type
                          type: object
                        type: array
                      instanceProfile:
                        type: string
                      securityGroups:
                        items:
                          properties:
                            id:
                              type: string
                            name:
                              type: string
                          type: object
                        type: array
                      subnets:
                        items:
                          properties:
                            id:
                              type: string
                            zone:
                              type: string
                            zoneID:
                              type: string
                          type: object
                        type: array
                    type: object
                type: object
              ecsCluster:
                properties:
                  associatePublicIpAddress:
                    type: boolean
                  autoscaler:
                    properties:
                      autoHeadroomPercentage:
                        format: int32
                        type: integer
                      cooldown:
                        format: int32
                        type: integer
                      down:
                        properties:
                          evaluationPeriods:
                            format: int32
                            type: integer
                          isAggressiveScaleDownEnabled:
                            type: boolean
                          maxScaleDownPercentage:
                            type: number
                        type: object
                      enableAutomaticAndManualHeadroom:
                        type: boolean
                      headroom:
                        properties:
                          cpuPerUnit:
                            format: int64
                            type: integer
                          gpuPerUnit:
                            format: int64
                            type: integer
                          memoryPerUnit:
                            format: int64
                            type: integer
                          numOfUnits:
                            format: int64
                            type: integer
                        type: object
                      isAutoConfig:
                        type: boolean
                      isEnabled:
                        type: boolean
                      resourceLimits:
                        properties:
                          maxMemoryGib:
                            format: int32
                            type: integer
                          maxVcpu:
                            format: int32
                            type: integer
                        type: object
                      shouldScaleDownNonServiceTasks:
                        type: boolean
                    type: object
                  blacklists:
                    items:
                      type: string
                    type: array
                  blockDeviceMappings:
                    items:
                      properties:
                        deviceName:
                          type: string
                        ebs:
                          properties:
                            deleteOnTermination:
                              type: boolean
                            dynamicIops:
                              properties:
                                baseSize:
                                  format: int32
                                  type: integer
                                resource:
                                  type: string
                                sizePerResourceUnit:
                                  format: int32
                                  type: integer
                              type: object
                            dynamicVolumeSize:
                              properties:
                                baseSize:
                                  format: int32
                                  type: integer
                                resource:
                                  type: string
                                sizePerResourceUnit:
                                  format: int32
                                  type: integer
                              type: object
                            encrypted:
                              type: boolean
                            iops:
                              format: int32
                              type: integer
                            kmsKeyId:
                              type: string
                            snapshotId:
                              type: string
                            throughput:
                              format: int32
                              type: integer
                            volumeSize:
                              format: int32
                              type: integer
                            volumeType:
                              type: string
                          type: object
                        noDevice:
                          type: string
                        virtualName:
                          type: string
                      type: object
                    type: array
                  clusterName:
                    type: string
                  clusterOrientations:
                    items:
                      properties:
                        availabilityVsCost:
                          type: string
                      type: object
                    type: array
                  desiredCapacity:
                    format: int32
                    type: integer
                  drainingTimeout:
                    format: int32
                    type: integer
                  ebsOptimized:
                    type: boolean
                  fallbackToOndemand:
                    type: boolean
                  filters:
                    properties:
                      architectures:
                        items:
                          type: string
                        type: array
                      categories:
                        items:
                          type: string
                        type: array
                      diskTypes:
                        items:
                          type: string
                        type: array
                      excludeFamilies:
                        items:
                          type: string
                        type: array
                      excludeMetal:
                        type: boolean
                      hypervisors:
                        items:
                          type: string
                        type: array
                      includeFamilies:
                        items:
                          type: string
                        type: array
                      isEnaSupported:
                        type: string
                      maxGpu:
                        format: int32
                        type: integer
                      maxMemoryGib:
                        type: number
                      maxNetworkPerformance:
                        format: int32
                        type: integer
                      maxVcpu:
                        format: int32
                        type: integer
                      minEnis:
                        format: int32
                        type: integer
                      minGpu:
                        format: int32
                        type: integer
                      minMemoryGib:
                        type: number
                      minNetworkPerformance:
                        format: int32
                        type: integer
                      minVcpu:
                        format: int32
                        type: integer
                      rootDeviceTypes:
                        items:
                          type: string
                        type: array
                      virtualizationTypes:
                        items:
                          type: string
                        type: array
                    type: object
                  iamInstanceProfile:
                    type: string
                  imageId:
                    type: string
                  instanceMetadataOptions:
                    properties:
                      httpPutResponseHopLimit:
                        format: int32
                        type: integer
                      httpTokens:
                        type: string
                    type: object
                  keyPair:
                    type: string
                  logging:
                    properties:
                      export:
                        properties:
                          s3s:
                            items:
                              properties:
                                id:
                                  type: string
                              type: object
                            type: array
                        type: object
                    type: object
                  maxSize:
                    format: int32
                    type: integer
                  minSize:
                    format: int32
                    type: integer
                  monitoring:
                    type: boolean
                  name:
                    type: string
                  optimizeImages:
                    properties:
                      performAt:
                        type: string
                      shouldOptimizeEcsAmi:
                        type: boolean
                      timeWindows:
                        items:
                          type: string
                        type: array
                    type: object
                  region:
                    type: string
                  scheduledTasks:
                    items:
                      properties:
                        optimizationWindows:
                          properties:
                            isEnabled:
                              type: boolean
                            windows:
                              items:
                                properties:
                                  cronExpression:
                                    type: string
                                  duration:
                                    type: string
                                  effects:
                                    items:
                                      type: string
                                    type: array
                                type: object
                              type: array
                          type: object
                        shutdownHours:
                          properties:
                            isEnabled:
                              type: boolean
                            timeWindows:
                              items:
                                type: string
                              type: array
                          type: object
                        tasks:
                          items:
                            properties:
                              cronExpression:
                                type: string
                              isEnabled:
                                type: boolean
                              parameters:
                                properties:
                                  amiAutoUpdate:
                                    properties:
                                      amiAutoUpdateClusterRoll:
                                        properties:
                                          batchMinHealthyPercentage:
                                            format: int32
                                            type: integer
                                          batchSizePercentage:
                                            format: int32
                                            type: integer
                                          comment:
                                            type: string
                                          respectPdb:
                                            type: boolean
                                        type: object
                                      applyRoll:
                                        type: boolean
                                      minorVersion:
                                        type: boolean
                                      patch:
                                        type: boolean
                                    type: object
                                  parametersClusterRoll:
                                    properties:
                                      batchMinHealthyPercentage:
                                        format: int32
                                        type: integer
                                      batchSizePercentage:
                                        format: int32
                                        type: integer
                                      comment:
                                        type: string
                                      respectPdb:
                                        type: boolean
                                    type: object
                                type: object
                              taskParameters:
                                properties:
                                  clusterRoll:
                                    properties:
                                      batchMinHealthyPercentage:
                                        format: int32
                                        type: integer
                                      batchSizePercentage:
                                        format: int32
                                        type: integer
                                      comment:
                                        type: string
                                      respectPdb:
                                        type: boolean
                                    type: object
                                type: object
                              taskType:
                                type: string
                            type: object
                          type: array
                      type: object
                    type: array
                  securityGroupIds:
                    items:
                      type: string
                    type: array
                  spotPercentage:
                    format: int32
                    type: integer
                  subnetIds:
                    items:
                      type: string
                    type: array
                  tags:
                    items:
                      properties:
                        key:
                          type: string
                        value:
                          type: string
                      type: object
                    type: array
                  updatePolicy:
                    properties:
                      autoApplyTags:
                        type: boolean
                      conditionedRoll:
                        type: boolean
                      conditionedRollParams:
                        items:
                          type: string
                        type: array
                      rollConfig:
                        properties:
                          batchMinHealthyPercentage:
                            format: int32
                            type: integer
                          batchSizePercentage:
                            format: int32
                            type: integer
                          launchSpecIds:
                            items:
                              type: string
                            type: array
                          respectPdb:
                            type: boolean
                        type: object
                      shouldRoll:
                        type: boolean
                    type: object
                  useAsTemplateOnly:
                    type: boolean
                  userData:
                    type: string
                  utilizeCommitments:
                    type: boolean
                  utilizeReservedInstances:
                    type: boolean
                  whitelists:
                    items:
                      type: string
                    type: array
                type: object
              ecsLaunchSpec:
                properties:
                  attributes:
                    items:
                      properties:
                        key:
                          type: string
                        value:
                          type: string
                      type: object
                    type: array
                  autoscaleHeadrooms:
                    items:
                      properties:
                        cpuPerUnit:
                          format: int64
                          type: integer
                        gpuPerUnit:
                          format: int64
                          type: integer
                        memoryPerUnit:
                          format: int64
                          type: integer
                        numOfUnits:
                          format: int64
                          type: integer
                      type: object
                    type: array
                  blockDeviceMappings:
                    items:
                      properties:
                        deviceName:
                          type: string
                        ebs:
                          properties:
                            deleteOnTermination:
                              type: boolean
                            dynamicIops:
                              properties:
                                baseSize:
                                  format: int32
                                  type: integer
                                resource:
                                  type: string
                                sizePerResourceUnit:
                                  format: int32
                                  type: integer
                              type: object
                            dynamicVolumeSize:
                              properties:
                                baseSize:
                                  format: int32
                                  type: integer
                                resource:
                                  type: string
                                sizePerResourceUnit:
                                  format: int32
                                  type: integer
                              type: object
                            encrypted:
                              type: boolean
                            iops:
                              format: int32
                              type: integer
                            kmsKeyId:
                              type: string
                            snapshotId:
                              type: string
                            throughput:
                              format: int32
                              type: integer
                            volumeSize:
                              format: int32
                              type: integer
                            volumeType:
                              type: string
                          type: object
                        noDevice:
                          type: string
                        virtualName:
                          type: string
                      type: object
                    type: array
                  iamInstanceProfile:
                    type: string
                  imageId:
                    type: string
                  images:
                    items:
                      properties:
                        imageId:
                          type: string
                      type: object
                    type: array
                  instanceMetadataOptions:
                    properties:
                      httpPutResponseHopLimit:
                        format: int32
                        type: integer
                      httpTokens:
                        type: string
                    type: object
                  instanceTypes:
                    items:
                      type: string
                    type: array
                  name:
                    type: string
                  oceanId:
                    type: string
                  preferredSpotTypes:
                    items:
                      type: string
                    type: array
                  restrictScaleDown:
                    type: boolean
                  schedulingTasks:
                    items:
                      properties:
                        cronExpression:
                          type: string
                        isEnabled:
                          type: boolean
                        taskHeadrooms:
                          items:
                            properties:
                              cpuPerUnit:
                                format: int64
                                type: integer
                              gpuPerUnit:
                                format: int64
                                type: integer
                              memoryPerUnit:
                                format: int64
                                type: integer
                              numOfUnits:
                                format: int64
                                type: integer
                            type: object
                          type: array
                        taskType:
                          type: string
                      type: object
                    type: array
                  securityGroupIds:
                    items:
                      type: string
                    type: array
                  strategies:
                    items:
                      properties:
                        drainingTimeout:
                          format: int32
                          type: integer
                        orientation:
                          properties:
                            availabilityVsCost:
                              type: string
                          type: object
                        spotPercentage:
                          format: int32
                          type: integer
                        utilizeCommitments:
                          type: boolean
                        utilizeReservedInstances:
                          type: boolean
                      type: object
                    type: array
                  subnetIds:
                    items:
                      type: string
                    type: array
                  tags:
                    items:
                      properties:
                        key:
                          type: string
                        value:
                          type: string
                      type: object
                    type: array
                  userData:
                    type: string
                type: object
              edgeNativePool:
                properties:
                  additionalAnnotations:
                    additionalProperties:
                      type: string
                    type: object
                  additionalLabels:
                    additionalProperties:
                      type: string
                    type: object
                  additionalTags:
                    additionalProperties:
                      type: string
                    type: object
                  hosts:
                    items:
                      properties:
                        IsCandidateCaption:
                          type: boolean
                        caCert:
                          type: string
                        hostAddress:
                          type: string
                        hostName:
                          type: string
                        hostUid:
                          type: string
                        nic:
                          properties:
                            dns:
                              items:
                                type: string
                              type: array
                            gateway:
                              type: string
                            ip:
                              type: string
                            isDefault:
                              type: boolean
                            macAddr:
                              type: string
                            nicName:
                              type: string
                            subnet:
                              type: string
                          type: object
                        nicName:
                          type: string
                        staticIP:
                          type: string
                        twoNodeCandidatePriority:
                          type: string
                      type: object
                    type: array
                  isControlPlane:
                    type: boolean
                  labels:
                    items:
                      type: string
                    type: array
                  machinePoolProperties:
                    properties:
                      archType:
                        type: string
                    type: object
                  maxSize:
                    format: int32
                    type: integer
                  minSize:
                    format: int32
                    type: integer
                  name:
                    type: string
                  nodeRepaveInterval:
                    format: int32
                    type: integer
                  osType:
                    type: string
                  overrideClusterAPIConfig:
                    type: string
                  overrideHealthCheckConfiguration:
                    type: string
                  overrideKubeadmConfiguration:
                    type: string
                  size:
                    format: int32
                    type: integer
                  skipK8sUpgrade:
                    type: string
                  taints:
                    items:
                      properties:
                        effect:
                          type: string
                        key:
                          type: string
                        timeAdded:
                          format: date-time
                          type: string
                        value:
                          type: string
                      type: object
                    type: array
                  updateStrategy:
                    properties:
                      maxSurge:
                        type: string
                      maxUnavailable:
                        type: string
                      type:
                        type: string
                    type: object
                  useControlPlaneAsWorker:
                    type: boolean
                type: object
              eksPool:
                properties:
                  additionalAnnotations:
                    additionalProperties:
                      type: string
                    type: object
                  additionalLabels:
                    additionalProperties:
                      type: string
                    type: object
                  additionalTags:
                    additionalProperties:
                      type: string
                    type: object
                  amiType:
                    type: string
                  awsLaunchTemplate:
                    properties:
                      additionalSecurityGroups:
                        items:
                          properties:
                            arn:
                              type: string
                            filters:
                              items:
                                properties:
                                  name:
                                    type: string
                                  values:
                                    items:
                                      type: string
                                    type: array
                                type: object
                              type: array
                            id:
                              type: string
                          type: object
                        type: array
                      ami:
                        properties:
                          eksOptimizedLookupType:
                            type: string
                          id:
                            type: string
                        type: object
                      imageLookupBaseOS:
                        type: string
                      imageLookupFormat:
                        type: string
                      imageLookupOrg:
                        type: string
                      rootVolume:
                        properties:
                          deviceName:
                            type: string
                          encrypted:
                            type: boolean
                          encryptionKey:
                            type: string
                          iops:
                            format: int64
                            type: integer
                          throughput:
                            format: int64
                            type: integer
                          type:
                            type: string
                        type: object
                    type: object
                  azs:
                    items:
                      type: string
                    type: array
                  capacityType:
                    type: string
                  enableAwsLaunchTemplate:
                    type: boolean
                  instanceConfig:
                    properties:
                      category:
                        type: string
                      cpuSet:
                        format: int64
                        type: integer
                      diskGiB:
                        format: int64
                        type: integer
                      memoryMiB:
                        format: int64
                        type: integer
                      name:
                        type: string
                      numCPUs:
                        format: int32
                        type: integer
                    type: object
                  instanceType:
                    type: string
                  isControlPlane:
                    type: boolean
                  labels:
                    items:
                      type: string
                    type: array
                  machinePoolProperties:
                    properties:
                      archType:
                        type: string
                    type: object
                  maxSize:
                    format: int32
                    type: integer
                  minSize:
                    format: int32
                    type: integer
                  name:
                    type: string
                  nodeRepaveInterval:
                    format: int32
                    type: integer
                  overrideClusterAPIConfig:
                    type: string
                  overrideHealthCheckConfiguration:
                    type: string
                  overrideKubeadmConfiguration:
                    type: string
                  rootDeviceSize:
                    format: int64
                    type: integer
                  size:
                    format: int32
                    type: integer
                  skipK8sUpgrade:
                    type: string
                  spotMarketOptions:
                    properties:
                      maxPrice:
                        type: string
                    type: object
                  subnetIds:
                    additionalProperties:
                      type: string
                    type: object
                  taints:
                    items:
                      properties:
                        effect:
                          type: string
                        key:
                          type: string
                        timeAdded:
                          format: date-time
                          type: string
                        value:
                          type: string
                      type: object
                    type: array
                  updateStrategy:
                    properties:
                      maxSurge:
                        type: string
                      maxUnavailable:
                        type: string
                      type:
                        type: string
                    type: object
                  useControlPlaneAsWorker:
                    type: boolean
                type: object
              gcpPool:
                properties:
                  additionalAnnotations:
                    additionalProperties:
                      type: string
                    type: object
                  additionalLabels:
                    additionalProperties:
                      type: string
                    type: object
                  additionalTags:
                    additionalProperties:
                      type: string
                    type: object
                  azs:
                    items:
                      type: string
                    type: array
                  instanceConfig:
                    properties:
                      category:
                        type: string
                      cpuSet:
                        format: int64
                        type: integer
                      diskGiB:
                        format: int64
                        type: integer
                      memoryMiB:
                        format: int64
                        type: integer
                      name:
                        type: string
                      numCPUs:
                        format: int32
                        type: integer
                    type: object
                  instanceType:
                    type: string
                  isControlPlane:
                    type: boolean
                  labels:
                    items:
                      type: string
                    type: array
                  machinePoolProperties:
                    properties:
                      archType:
                        type: string
                    type: object
                  maxSize:
                    format: int32
                    type: integer
                  minSize:
                    format: int32
                    type: integer
                  name:
                    type: string
                  nodeRepaveInterval:
                    format: int32
                    type: integer
                  overrideClusterAPIConfig:
                    type: string
                  overrideHealthCheckConfiguration:
                    type: string
                  overrideKubeadmConfiguration:
                    type: string
                  rootDeviceSize:
                    format: int64
                    type: integer
                  size:
                    format: int32
                    type: integer
                  skipK8sUpgrade:
                    type: string
                  subnet:
                    type: string
                  subnetIds:
                    additionalProperties:
                      type: string
                    type: object
                  taints:
                    items:
                      properties:
                        effect:
                          type: string
                        key:
                          type: string
                        timeAdded:
                          format: date-time
                          type: string
                        value:
                          type: string
                      type: object
                    type: array
                  updateStrategy:
                    properties:
                      maxSurge:
                        type: string
                      maxUnavailable:
                        type: string
                      type:
                        type: string
                    type: object
                  useControlPlaneAsWorker:
                    type: boolean
                type: object
              gkeCluster:
                properties:
                  autoUpdates:
                    items:
                      properties:
                        isEnabled:
                          type: boolean
                      type: object
                    type: array
                  autoscaler:
                    properties:
                      autoHeadroomPercentage:
                        format: int32
                        type: integer
                      cooldown:
                        format: int32
                        type: integer
                      down:
                        properties:
                          evaluationPeriods:
                            format: int32
                            type: integer
                          isAggressiveScaleDownEnabled:
                            type: boolean
                          maxScaleDownPercentage:
                            type: number
                        type: object
                      enableAutomaticAndManualHeadroom:
                        type: boolean
                      headroom:
                        properties:
                          cpuPerUnit:
                            format: int64
                            type: integer
                          gpuPerUnit:
                            format: int64
                            type: integer
                          memoryPerUnit:
                            format: int64
                            type: integer
                          numOfUnits:
                            format: int64
                            type: integer
                        type: object
                      isAutoConfig:
                        type: boolean
                      isEnabled:
                        type: boolean
                      resourceLimits:
                        properties:
                          maxMemoryGib:
                            format: int32
                            type: integer
                          maxVcpu:
                            format: int32
                            type: integer
                        type: object
                    type: object
                  backendServices:
                    items:
                      properties:
                        locationType:
                          type: string
                        namedPorts:
                          items:
                            properties:
                              name:
                                type: string
                              ports:
                                items:
                                  type: string
                                type: array
                            type: object
                          type: array
                        scheme:
                          type: string
                        serviceName:
                          type: string
                      type: object
                    type: array
                  blacklists:
                    items:
                      type: string
                    type: array
                  clusterName:
                    type: string
                  controllerClusterId:
                    type: string
                  desiredCapacity:
                    format: int32
                    type: integer
                  filters:
                    properties:
                      excludeFamilies:
                        items:
                          type: string
                        type: array
                      includeFamilies:
                        items:
                          type: string
                        type: array
                      maxMemoryGib:
                        type: number
                      maxVcpu:
                        format: int32
                        type: integer
                      minMemoryGib:
                        type: number
                      minVcpu:
                        format: int32
                        type: integer
                    type: object
                  location:
                    type: string
                  maxSize:
                    format: int32
                    type: integer
                  minSize:
                    format: int32
                    type: integer
                  rootVolumeType:
                    type: string
                  scheduledTasks:
                    items:
                      properties:
                        optimizationWindows:
                          properties:
                            isEnabled:
                              type: boolean
                            windows:
                              items:
                                properties:
                                  cronExpression:
                                    type: string
                                  duration:
                                    type: string
                                  effects:
                                    items:
                                      type: string
                                    type: array
                                type: object
                              type: array
                          type: object
                        shutdownHours:
                          properties:
                            isEnabled:
                              type: boolean
                            timeWindows:
                              items:
                                type: string
                              type: array
                          type: object
                        tasks:
                          items:
                            properties:
                              cronExpression:
                                type: string
                              isEnabled:
                                type: boolean
                              parameters:
                                properties:
                                  amiAutoUpdate:
                                    properties:
                                      amiAutoUpdateClusterRoll:
                                        properties:
                                          batchMinHealthyPercentage:
                                            format: int32
                                            type: integer
                                          batchSizePercentage:
                                            format: int32
                                            type: integer
                                          comment:
                                            type: string
                                          respectPdb:
                                            type: boolean
                                        type: object
                                      applyRoll:
                                        type: boolean
                                      minorVersion:
                                        type: boolean
                                      patch:
                                        type: boolean
                                    type: object
                                  parametersClusterRoll:
                                    properties:
                                      batchMinHealthyPercentage:
                                        format: int32
                                        type: integer
                                      batchSizePercentage:
                                        format: int32
                                        type: integer
                                      comment:
                                        type: string
                                      respectPdb:
                                        type: boolean
                                    type: object
                                type: object
                              taskParameters:
                                properties:
                                  clusterRoll:
                                    properties:
                                      batchMinHealthyPercentage:
                                        format: int32
                                        type: integer
                                      batchSizePercentage:
                                        format: int32
                                        type: integer
                                      comment:
                                        type: string
                                      respectPdb:
                                        type: boolean
                                    type: object
                                type: object
                              taskType:
                                type: string
                            type: object
                          type: array
                      type: object
                    type: array
                  shieldedInstanceConfig:
                    properties:
                      enableIntegrityMonitoring:
                        type: boolean
                      enableSecureBoot:
                        type: boolean
                    type: object
                  strategies:
                    items:
                      properties:
                        drainingTimeout:
                          format: int32
                          type: integer
                        preemptiblePercentage:
                          format: int32
                          type: integer
                        provisioningModel:
                          type: string
                        scalingOrientation:
                          type: string
                        shouldUtilizeCommitments:
                          type: boolean
                      type: object
                    type: array
                  updatePolicy:
                    properties:
                      autoApplyTags:
                        type: boolean
                      conditionedRoll:
                        type: boolean
                      conditionedRollParams:
                        items:
                          type: string
                        type: array
                      rollConfig:
                        properties:
                          batchMinHealthyPercentage:
                            format: int32
                            type: integer
                          batchSizePercentage:
                            format: int32
                            type: integer
                          launchSpecIds:
                            items:
                              type: string
                            type: array
                          respectPdb:
                            type: boolean
                        type: object
                      shouldRoll:
                        type: boolean
                    type: object
                  useAsTemplateOnly:
                    type: boolean
                  whitelists:
                    items:
                      type: string
                    type: array
                type: object
              gkeLaunchSpec:
                properties:
                  autoscaleHeadrooms:
                    items:
                      properties:
                        cpuPerUnit:
                          format: int64
                          type: integer
                        gpuPerUnit:
                          format: int64
                          type: integer
                        memoryPerUnit:
                          format: int64
                          type: integer
                        numOfUnits:
                          format: int64
                          type: integer
                      type: object
                    type: array
                  autoscaleHeadroomsAutomatics:
                    items:
                      properties:
                        autoHeadroomPercentage:
                          format: int32
                          type: integer
                      type: object
                    type: array
                  createOptions:
                    properties:
                      initialNodes:
                        format: int32
                        type: integer
                    type: object
                  filters:
                    properties:
                      excludeFamilies:
                        items:
                          type: string
                        type: array
                      includeFamilies:
                        items:
                          type: string
                        type: array
                      maxMemoryGib:
                        type: number
                      maxVcpu:
                        format: int32
                        type: integer
                      minMemoryGib:
                        type: number
                      minVcpu:
                        format: int32
                        type: integer
                    type: object
                  instanceTypes:
                    items:
                      type: string
                    type: array
                  labels:
                    items:
                      properties:
                        key:
                          type: string
                        value:
                          type: string
                      type: object
                    type: array
                  metadatas:
                    items:
                      properties:
                        key:
                          type: string
                        value:
                          type: string
                      type: object
                    type: array
                  name:
                    type: string
                  networkInterfaces:
                    items:
                      properties:
                        accessConfigs:
                          items:
                            properties:
                              name:
                                type: string
                              type:
                                type: string
                            type: object
                          type: array
                        aliasIpRanges:
                          items:
                            properties:
                              ipCidrRange:
                                type: string
                              subnetworkRangeName:
                                type: string
                            type: object
                          type: array
                        network:
                          type: string
                        projectId:
                          type: string
                      type: object
                    type: array
                  nodePoolName:
                    type: string
                  oceanId:
                    type: string
                  resourceLimits:
                    properties:
                      maxInstanceCount:
                        format: int32
                        type: integer
                      minInstanceCount:
                        format: int32
                        type: integer
                    type: object
                  restrictScaleDown:
                    type: boolean
                  rootVolumeSize:
                    format: int32
                    type: integer
                  rootVolumeType:
                    type: string
                  schedulingShutdownHours:
                    properties:
                      isEnabled:
                        type: boolean
                      timeWindows:
                        items:
                          type: string
                        type: array
                    type: object
                  schedulingTasks:
                    items:
                      properties:
                        cronExpression:
                          type: string
                        isEnabled:
                          type: boolean
                        taskHeadrooms:
                          items:
                            properties:
                              cpuPerUnit:
                                format: int64
                                type: integer
                              gpuPerUnit:
                                format: int64
                                type: integer
                              memoryPerUnit:
                                format: int64
                                type: integer
                              numOfUnits:
                                format: int64
                                type: integer
                            type: object
                          type: array
                        taskType:
                          type: string
                      type: object
                    type: array
                  serviceAccount:
                    type: string
                  shieldedInstanceConfig:
                    properties:
                      enableIntegrityMonitoring:
                        type: boolean
                      enableSecureBoot:
                        type: boolean
                    type: object
                  sourceImage:
                    type: string
                  storage:
                    properties:
                      localNvmeSsdCount:
                        format: int32
                        type: integer
                      localSsdCount:
                        format: int32
                        type: integer
                      localSsdEphemeralStorageCount:
                        format: int32
                        type: integer
                    type: object
                  strategies:
                    items:
                      properties:
                        drainingTimeout:
                          format: int32
                          type: integer
                        preemptiblePercentage:
                          format: int32
                          type: integer
                        provisioningModel:
                          type: string
                        scalingOrientation:
                          type: string
                        shouldUtilizeCommitments:
                          type: boolean
                      type: object
                    type: array
                  tags:
                    items:
                      type: string
                    type: array
                  taints:
                    items:
                      properties:
                        effect:
                          type: string
                        key:
                          type: string
                        value:
                          type: string
                      type: object
                    type: array
                  updatePolicy:
                    properties:
                      autoApplyTags:
                        type: boolean
                      conditionedRoll:
                        type: boolean
                      conditionedRollParams:
                        items:
                          type: string
                        type: array
                      rollConfig:
                        properties:
                          batchMinHealthyPercentage:
                            format: int32
                            type: integer
                          batchSizePercentage:
                            format: int32
                            type: integer
                          launchSpecIds:
                            items:
                              type: string
                            type: array
                          respectPdb:
                            type: boolean
                        type: object
                      shouldRoll:
                        type: boolean
                    type: object
                type: object
              gkePool:
                properties:
                  additionalAnnotations:
                    additionalProperties:
                      type: string
                    type: object
                  additionalLabels:
                    additionalProperties:
                      type: string
                    type: object
                  additionalTags:
                    additionalProperties:
                      type: string
                    type: object
                  azs:
                    items:
                      type: string
                    type: array
                  instanceConfig:
                    properties:
                      category:
                        type: string
                      cpuSet:
                        format: int64
                        type: integer
                      diskGiB:
                        format: int64
                        type: integer
                      memoryMiB:
                        format: int64
                        type: integer
                      name:
                        type: string
                      numCPUs:
                        format: int32
                        type: integer
                    type: object
                  instanceType:
                    type: string
                  isControlPlane:
                    type: boolean
                  labels:
                    items:
                      type: string
                    type: array
                  machinePoolProperties:
                    properties:
                      archType:
                        type: string
                    type: object
                  maxSize:
                    format: int32
                    type: integer
                  minSize:
                    format: int32
                    type: integer
                  name:
                    type: string
                  nodeRepaveInterval:
                    format: int32
                    type: integer
                  overrideClusterAPIConfig:
                    type: string
                  overrideHealthCheckConfiguration:
                    type: string
                  overrideKubeadmConfiguration:
                    type: string
                  rootDeviceSize:
                    format: int64
                    type: integer
                  size:
                    format: int32
                    type: integer
                  skipK8sUpgrade:
                    type: string
                  subnet:
                    type: string
                  subnetIds:
                    additionalProperties:
                      type: string
                    type: object
                  taints:
                    items:
                      properties:
                        effect:
                          type: string
                        key:
                          type: string
                        timeAdded:
                          format: date-time
                          type: string
                        value:
                          type: string
                      type: object
                    type: array
                  updateStrategy:
                    properties:
                      maxSurge:
                        type: string
                      maxUnavailable:
                        type: string
                      type:
                        type: string
                    type: object
                  useControlPlaneAsWorker:
                    type: boolean
                type: object
              maasPool:
                properties:
                  additionalAnnotations:
                    additionalProperties:
                      type: string
                    type: object
                  additionalLabels:
                    additionalProperties:
                      type: string
                    type: object
                  additionalTags:
                    additionalProperties:
                      type: string
                    type: object
                  azs:
                    items:
                      type: string
                    type: array
                  instanceType:
                    properties:
                      minCPU:
                        format: int32
                        type: integer
                      minDiskSizeInGB:
                        format: int32
                        type: integer
                      minMemInMB:
                        format: int32
                        type: integer
                    type: object
                  isControlPlane:
                    type: boolean
                  labels:
                    items:
                      type: string
                    type: array
                  machinePoolProperties:
                    properties:
                      archType:
                        type: string
                    type: object
                  maxSize:
                    format: int32
                    type: integer
                  minSize:
                    format: int32
                    type: integer
                  name:
                    type: string
                  network:
                    properties:
                      ipPool:
                        properties:
                          gateway:
                            type: string
                          nameserver:
                            properties:
                              addresses:
                                items:
                                  type: string
                                type: array
                              search:
                                items:
                                  type: string
                                type: array
                            type: object
                          pools:
                            items:
                              properties:
                                end:
                                  type: string
                                gateway:
                                  type: string
                                nameserver:
                                  properties:
                                    addresses:
                                      items:
                                        type: string
                                      type: array
                                    search:
                                      items:
                                        type: string
                                      type: array
                                  type: object
                                prefix:
                                  format: int32
                                  type: integer
                                start:
                                  type: string
                                subnet:
                                  type: string
                              type: object
                            type: array
                          prefix:
                            format: int32
                            type: integer
                          uid:
                            type: string
                        type: object
                      networkName:
                        type: string
                      parentPoolRef:
                        properties:
                          kind:
                            type: string
                          name:
                            type: string
                          uid:
                            type: string
                        type: object
                      staticIp:
                        type: boolean
                    type: object
                  nodeRepaveInterval:
                    format: int32
                    type: integer
                  overrideClusterAPIConfig:
                    type: string
                  overrideHealthCheckConfiguration:
                    type: string
                  overrideKubeadmConfiguration:
                    type: string
                  resourcePool:
                    type: string
                  size:
                    format: int32
                    type: integer
                  skipK8sUpgrade:
                    type: string
                  tags:
                    items:
                      type: string
                    type: array
                  taints:
                    items:
                      properties:
                        effect:
                          type: string
                        key:
                          type: string
                        timeAdded:
                          format: date-time
                          type: string
                        value:
                          type: string
                      type: object
                    type: array
                  updateStrategy:
                    properties:
                      maxSurge:
                        type: string
                      maxUnavailable:
                        type: string
                      type:
                        type: string
                    type: object
                  useControlPlaneAsWorker:
                    type: boolean
                  useLxdVm:
                    type: boolean
                type: object
              machinePool:
                properties:
                  additionalAnnotations:
                    additionalProperties:
                      type: string
                    type: object
                  additionalLabels:
                    additionalProperties:
                      type: string
                    type: object
                  additionalTags:
                    additionalProperties:
                      type: string
                    type: object
                  azs:
                    items:
                      type: string
                    type: array
                  diskGiB:
                    format: int32
                    type: integer
                  flavor:
                    type: string
                  flavorConfig:
                    properties:
                      diskGiB:
                        format: int32
                        type: integer
                      memoryMiB:
                        format: int64
                        type: integer
                      name:
                        type: string
                      numCPUs:
                        format: int32
                        type: integer
                    type: object
                  image:
                    type: string
                  isControlPlane:
                    type: boolean
                  labels:
                    items:
                      type: string
                    type: array
                  machinePoolProperties:
                    properties:
                      archType:
                        type: string
                    type: object
                  maxSize:
                    format: int32
                    type: integer
                  minSize:
                    format: int32
                    type: integer
                  name:
                    type: string
                  nodeRepaveInterval:
                    format: int32
                    type: integer
                  overrideClusterAPIConfig:
                    type: string
                  overrideHealthCheckConfiguration:
                    type: string
                  overrideKubeadmConfiguration:
                    type: string
                  size:
                    format: int32
                    type: integer
                  skipK8sUpgrade:
                    type: string
                  subnet:
                    properties:
                      id:
                        type: string
                      name:
                        type: string
                    type: object
                  taints:
                    items:
                      properties:
                        effect:
                          type: string
                        key:
                          type: string
                        timeAdded:
                          format: date-time
                          type: string
                        value:
                          type: string
                      type: object
                    type: array
                  updateStrategy:
                    properties:
                      maxSurge:
                        type: string
                      maxUnavailable:
                        type: string
                      type:
                        type: string
                    type: object
                  useControlPlaneAsWorker:
                    type: boolean
                type: object
              nodePool:
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  metadata:
                    properties:
                      annotations:
                        additionalProperties:
                          type: string
                        type: object
                      finalizers:
                        items:
                          type: string
                        type: array
                      labels:
                        additionalProperties:
                          type: string
                        type: object
                      name:
                        type: string
                      namespace:
                        type: string
                    type: object
                  spec:
                    properties:
                      disruption:
                        properties:
                          budgets:
                            items:
                              properties:
                                duration:
                                  type: string
                                nodes:
                                  type: string
                                reasons:
                                  items:
                                    type: string
                                  type: array
                                schedule:
                                  type: string
                              type: object
                            type: array
                          consolidateAfter:
                            type: string
                          consolidationPolicy:
                            type: string
                        type: object
                      limits:
                        additionalProperties:
                          x-kubernetes-int-or-string: true
                        type: object
                      replicas:
                        format: int64
                        type: integer
                      template:
                        properties:
                          metadata:
                            properties:
                              annotations:
                                additionalProperties:
                                  type: string
                                type: object
                              labels:
                                additionalProperties:
                                  type: string
                                type: object
                            type: object
                          spec:
                            properties:
                              expireAfter:
                                type: string
                              nodeClassRef:
                                properties:
                                  group:
                                    type: string
                                  kind:
                                    type: string
                                  name:
                                    type: string
                                type: object
                              requirements:
                                items:
                                  properties:
                                    key:
                                      type: string
                                    minValues:
                                      format: int64
                                      type: integer
                                    operator:
                                      type: string
                                    values:
                                      items:
                                        type: string
                                      type: array
                                  type: object
                                type: array
                              startupTaints:
                                items:
                                  properties:
                                    effect:
                                      type: string
                                    key:
                                      type: string
                                    timeAdded:
                                      format: date-time
                                      type: string
                                    value:
                                      type: string
                                  type: object
                                type: array
                              taints:
                                items:
                                  properties:
                                    effect:
                                      type: string
                                    key:
                                      type: string
                                    timeAdded:
                                      format: date-time
                                      type: string
                                    value:
                                      type: string
                                  type: object
                                type: array
                              terminationGracePeriod:
                                type: string
                            type: object
                        type: object
                      weight:
                        format: int32
                        type: integer
                    type: object
                  status:
                    properties:
                      conditions:
                        items:
                          properties:
                            lastTransitionTime:
                              format: date-time
                              type: string
                            message:
                              maxLength: 32768
                              type: string
                            observedGeneration:
                              format: int64
                              minimum: 0
                              type: integer
                            reason:
                              maxLength: 1024
                              minLength: 1
                              pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                              type: string
                            status:
                              enum:
                              - "True"
                              - "False"
                              - Unknown
                              type: string
                            type:
                              maxLength: 316
                              pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                              type: string
                          required:
                          - lastTransitionTime
                          - message
                          - reason
                          - status
                          - type
                          type: object
                        type: array
                      nodeClassObservedGeneration:
                        format: int64
                        type: integer
                      nodes:
                        format: int64
                        type: integer
                      resources:
                        additionalProperties:
                          x-kubernetes-int-or-string: true
                        type: object
                    type: object
                type: object
              podGroupV1alpha2:
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  metadata:
                    properties:
                      annotations:
                        additionalProperties:
                          type: string
                        type: object
                      finalizers:
                        items:
                          type: string
                        type: array
                      labels:
                        additionalProperties:
                          type: string
                        type: object
                      name:
                        type: string
                      namespace:
                        type: string
                    type: object
                  spec:
                    properties:
                      disruptionMode:
                        type: string
                      podGroupTemplateRef:
                        properties:
                          workload:
                            properties:
                              podGroupTemplateName:
                                type: string
                              workloadName:
                                type: string
                            type: object
                        type: object
                      priority:
                        format: int32
                        type: integer
                      priorityClassName:
                        type: string
                      resourceClaims:
                        items:
                          properties:
                            name:
                              type: string
                            resourceClaimName:
                              type: string
                            resourceClaimTemplateName:
                              type: string
                          type: object
                        type: array
                      schedulingConstraints:
                        properties:
                          topology:
                            items:
                              properties:
                                key:
                                  type: string
                              type: object
                            type: array
                        type: object
                      schedulingPolicy:
                        properties:
                          basic:
                            type: object
                          gang:
                            properties:
                              minCount:
                                format: int32
                                type: integer
                            type: object
                        type: object
                    type: object
                  status:
                    properties:
                      conditions:
                        items:
                          properties:
                            lastTransitionTime:
                              format: date-time
                              type: string
                            message:
                              maxLength: 32768
                              type: string
                            observedGeneration:
                              format: int64
                              minimum: 0
                              type: integer
                            reason:
                              maxLength: 1024
                              minLength: 1
                              pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                              type: string
                            status:
                              enum:
                              - "True"
                              - "False"
                              - Unknown
                              type: string
                            type:
                              maxLength: 316
                              pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                              type: string
                          required:
                          - lastTransitionTime
                          - message
                          - reason
                          - status
                          - type
                          type: object
                        type: array
                      resourceClaimStatuses:
                        items:
                          properties:
                            name:
                              type: string
                            resourceClaimName:
                              type: string
                          type: object
                        type: array
                    type: object
                type: object
              podGroupV1beta1:
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  metadata:
                    properties:
                      annotations:
                        additionalProperties:
                          type: string
                        type: object
                      finalizers:
                        items:
                          type: string
                        type: array
                      labels:
                        additionalProperties:
                          type: string
                        type: object
                      name:
                        type: string
                      namespace:
                        type: string
                    type: object
                  spec:
                    properties:
                      disruptionMode:
                        properties:
                          all:
                            type: object
                          single:
                            type: object
                        type: object
                      parentCompositePodGroupName:
                        type: string
                      preemptionPolicy:
                        type: string
                      priority:
                        format: int32
                        type: integer
                      priorityClassName:
                        type: string
                      resourceClaims:
                        items:
                          properties:
                            name:
                              type: string
                            resourceClaimName:
                              type: string
                            resourceClaimTemplateName:
                              type: string
                          type: object
                        type: array
                      schedulingConstraints:
                        properties:
                          topology:
                            items:
                              properties:
                                key:
                                  type: string
                              type: object
                            type: array
                        type: object
                      schedulingPolicy:
                        properties:
                          basic:
                            type: object
                          gang:
                            properties:
                              minCount:
                                format: int32
                                type: integer
                            type: object
                        type: object
                      workloadRef:
                        properties:
                          templateName:
                            type: string
                          workloadName:
                            type: string
                        type: object
                    type: object
                  status:
                    properties:
                      conditions:
                        items:
                          properties:
                            lastTransitionTime:
                              format: date-time
                              type: string
                            message:
                              maxLength: 32768
                              type: string
                            observedGeneration:
                              format: int64
                              minimum: 0
                              type: integer
                            reason:
                              maxLength: 1024
                              minLength: 1
                              pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                              type: string
                            status:
                              enum:
                              - "True"
                              - "False"
                              - Unknown
                              type: string
                            type:
                              maxLength: 316
                              pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                              type: string
                          required:
                          - lastTransitionTime
                          - message
                          - reason
                          - status
                          - type
                          type: object
                        type: array
                      resourceClaimStatuses:
                        items:
                          properties:
                            name:
                              type: string
                            resourceClaimName:
                              type: string
                          type: object
                        type: array
                    type: object
                type: object
              priorityClass:
                properties:
                  apiVersion:
                    type: string
                  description:
                    type: string
                  globalDefault:
                    type: boolean
                  kind:
                    type: string
                  metadata:
                    properties:
                      annotations:
                        additionalProperties:
                          type: string
                        type: object
                      finalizers:
                        items:
                          type: string
                        type: array
                      labels:
                        additionalProperties:
                          type: string
                        type: object
                      name:
                        type: string
                      namespace:
                        type: string
                    type: object
                  preemptionPolicy:
                    type: string
                  value:
                    format: int32
                    type: integer
                type: object
              qovery:
                properties:
                  default_service_architecture:
                    type: string
                  disk_iops:
                    format: int32
                    type: integer
                  disk_size_in_gib:
                    format: int32
                    type: integer
                  disk_throughput:
                    format: int32
                    type: integer
                  qovery_node_pools:
                    properties:
                      cronjob_override:
                        properties:
                          consolidate_after:
                            type: string
                          consolidation:
                            properties:
                              days:
                                items:
                                  type: string
                                type: array
                              duration:
                                type: string
                              enabled:
                                type: boolean
                              start_time:
                                type: string
                            type: object
                          limits:
                            properties:
                              enabled:
                                type: boolean
                              max_cpu_in_vcpu:
                                format: int32
                                type: integer
                              max_gpu:
                                format: int32
                                type: integer
                              max_memory_in_gibibytes:
                                format: int32
                                type: integer
                            type: object
                          spot_enabled:
                            type: boolean
                        type: object
                      default_override:
                        properties:
                          consolidate_after:
                            type: string
                          limits:
                            properties:
                              enabled:
                                type: boolean
                              max_cpu_in_vcpu:
                                format: int32
                                type: integer
                              max_gpu:
                                format: int32
                                type: integer
                              max_memory_in_gibibytes:
                                format: int32
                                type: integer
                            type: object
                          spot_enabled:
                            type: boolean
                        type: object
                      gpu_override:
                        properties:
                          consolidate_after:
                            type: string
                          consolidation:
                            properties:
                              days:
                                items:
                                  type: string
                                type: array
                              duration:
                                type: string
                              enabled:
                                type: boolean
                              start_time:
                                type: string
                            type: object
                          disk_iops:
                            format: int32
                            type: integer
                          disk_size_in_gib:
                            format: int32
                            type: integer
                          disk_throughput:
                            format: int32
                            type: integer
                          limits:
                            properties:
                              enabled:
                                type: boolean
                              max_cpu_in_vcpu:
                                format: int32
                                type: integer
                              max_gpu:
                                format: int32
                                type: integer
                              max_memory_in_gibibytes:
                                format: int32
                                type: integer
                            type: object
                          requirements:
                            items:
                              properties:
                                key:
                                  type: string
                                operator:
                                  type: string
                                values:
                                  items:
                                    type: string
                                  type: array
                              type: object
                            type: array
                          spot_enabled:
                            type: boolean
                        type: object
                      requirements:
                        items:
                          properties:
                            key:
                              type: string
                            operator:
                              type: string
                            values:
                              items:
                                type: string
                              type: array
                          type: object
                        type: array
                      stable_override:
                        properties:
                          consolidate_after:
                            type: string
                          consolidation:
                            properties:
                              days:
                                items:
                                  type: string
                                type: array
                              duration:
                                type: string
                              enabled:
                                type: boolean
                              start_time:
                                type: string
                            type: object
                          limits:
                            properties:
                              enabled:
                                type: boolean
                              max_cpu_in_vcpu:
                                format: int32
                                type: integer
                              max_gpu:
                                format: int32
                                type: integer
                              max_memory_in_gibibytes:
                                format: int32
                                type: integer
                            type: object
                          spot_enabled:
                            type: boolean
                        type: object
                    type: object
                  spot_enabled:
                    type: boolean
                type: object
              requirement:
                properties:
                  key:
                    type: string
                  operator:
                    type: string
                  values:
                    items:
                      type: string
                    type: array
                type: object
              toleration:
                properties:
                  effect:
                    type: string
                  key:
                    type: string
                  operator:
                    type: string
                  tolerationSeconds:
                    format: int64
                    type: integer
                  value:
                    type: string
                type: object
              vSpherePool:
                properties:
                  additionalAnnotations:
                    additionalProperties:
                      type: string
                    type: object
                  additionalLabels:
                    additionalProperties:
                      type: string
                    type: object
                  additionalTags:
                    additionalProperties:
                      type: string
                    type: object
                  instanceType:
                    properties:
                      diskGiB:
                        format: int32
                        type: integer
                      memoryMiB:
                        format: int64
                        type: integer
                      numCPUs:
                        format: int32
                        type: integer
                    type: object
                  isControlPlane:
                    type: boolean
                  labels:
                    items:
                      type: string
                    type: array
                  machinePoolProperties:
                    properties:
                      archType:
                        type: string
                    type: object
                  maxSize:
                    format: int32
                    type: integer
                  minSize:
                    format: int32
                    type: integer
                  name:
                    type: string
                  nodeRepaveInterval:
                    format: int32
                    type: integer
                  overrideClusterAPIConfig:
                    type: string
                  overrideHealthCheckConfiguration:
                    type: string
                  overrideKubeadmConfiguration:
                    type: string
                  placements:
                    items:
                      properties:
                        cluster:
                          type: string
                        datacenter:
                          type: string
                        datastore:
                          type: string
                        folder:
                          type: string
                        imageTemplateFolder:
                          type: string
                        network:
                          properties:
                            ipPool:
                              properties:
                                gateway:
                                  type: string
                                nameserver:
                                  properties:
                                    addresses:
                                      items:
                                        type: string
                                      type: array
                                    search:
                                      items:
                                        type: string
                                      type: array
                                  type: object
                                pools:
                                  items:
                                    properties:
                                      end:
                                        type: string
                                      gateway:
                                        type: string
                                      nameserver:
                                        properties:
                                          addresses:
                                            items:
                                              type: string
                                            type: array
                                          search:
                                            items:
                                              type: string
                                            type: array
                                        type: object
                                      prefix:
                                        format: int32
                                        type: integer
                                      start:
                                        type: string
                                      subnet:
                                        type: string
                                    type: object
                                  type: array
                                prefix:
                                  format: int32
                                  type: integer
                                uid:
                                  type: string
                              type: object
                            networkName:
                              type: string
                            parentPoolRef:
                              properties:
                                kind:
                                  type: string
                                name:
                                  type: string
                                uid:
                                  type: string
                              type: object
                            staticIp:
                              type: boolean
                          type: object
                        resourcePool:
                          type: string
                        storagePolicyName:
                          type: string
                        uid:
                          type: string
                      type: object
                    type: array
                  size:
                    format: int32
                    type: integer
                  skipK8sUpgrade:
                    type: string
                  taints:
                    items:
                      properties:
                        effect:
                          type: string
                        key:
                          type: string
                        timeAdded:
                          format: date-time
                          type: string
                        value:
                          type: string
                      type: object
                    type: array
                  updateStrategy:
                    properties:
                      maxSurge:
                        type: string
                      maxUnavailable:
                        type: string
                      type:
                        type: string
                    type: object
                  useControlPlaneAsWorker:
                    type: boolean
                type: object
              workloadV1alpha2:
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  metadata:
                    properties:
                      annotations:
                        additionalProperties:
                          type: string
                        type: object
                      finalizers:
                        items:
                          type: string
                        type: array
                      labels:
                        additionalProperties:
                          type: string
                        type: object
                      name:
                        type: string
                      namespace:
                        type: string
                    type: object
                  spec:
                    properties:
                      controllerRef:
                        properties:
                          apiGroup:
                            type: string
                          kind:
                            type: string
                          name:
                            type: string
                        type: object
                      podGroupTemplates:
                        items:
                          properties:
                            disruptionMode:
                              type: string
                            name:
                              type: string
                            priority:
                              format: int32
                              type: integer
                            priorityClassName:
                              type: string
                            resourceClaims:
                              items:
                                properties:
                                  name:
                                    type: string
                                  resourceClaimName:
                                    type: string
                                  resourceClaimTemplateName:
                                    type: string
                                type: object
                              type: array
                            schedulingConstraints:
                              properties:
                                topology:
                                  items:
                                    properties:
                                      key:
                                        type: string
                                    type: object
                                  type: array
                              type: object
                            schedulingPolicy:
                              properties:
                                basic:
                                  type: object
                                gang:
                                  properties:
                                    minCount:
                                      format: int32
                                      type: integer
                                  type: object
                              type: object
                          type: object
                        type: array
                    type: object
                type: object
              workloadV1beta1:
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  metadata:
                    properties:
                      annotations:
                        additionalProperties:
                          type: string
                        type: object
                      finalizers:
                        items:
                          type: string
                        type: array
                      labels:
                        additionalProperties:
                          type: string
                        type: object
                      name:
                        type: string
                      namespace:
                        type: string
                    type: object
                  spec:
                    properties:
                      compositePodGroupTemplates:
                        items:
                          properties:
                            compositePodGroupTemplates:
                              x-kubernetes-preserve-unknown-fields: true
                            disruptionMode:
                              properties:
                                all:
                                  type: object
                                single:
                                  type: object
                              type: object
                            name:
                              type: string
                            podGroupTemplates:
                              items:
                                properties:
                                  disruptionMode:
                                    properties:
                                      all:
                                        type: object
                                      single:
                                        type: object
                                    type: object
                                  name:
                                    type: string
                                  preemptionPolicy:
                                    type: string
                                  priority:
                                    format: int32
                                    type: integer
                                  priorityClassName:
                                    type: string
                                  resourceClaims:
                                    items:
                                      properties:
                                        name:
                                          type: string
                                        resourceClaimName:
                                          type: string
                                        resourceClaimTemplateName:
                                          type: string
                                      type: object
                                    type: array
                                  schedulingConstraints:
                                    properties:
                                      topology:
                                        items:
                                          properties:
                                            key:
                                              type: string
                                          type: object
                                        type: array
                                    type: object
                                  schedulingPolicy:
                                    properties:
                                      basic:
                                        type: object
                                      gang:
                                        properties:
                                          minCount:
                                            format: int32
                                            type: integer
                                        type: object
                                    type: object
                                type: object
                              type: array
                            preemptionPolicy:
                              type: string
                            priority:
                              format: int32
                              type: integer
                            priorityClassName:
                              type: string
                            schedulingConstraints:
                              properties:
                                topology:
                                  items:
                                    properties:
                                      key:
                                        type: string
                                    type: object
                                  type: array
                              type: object
                            schedulingPolicy:
                              properties:
                                basic:
                                  type: object
                                gang:
                                  properties:
                                    minGroupCount:
                                      format: int32
                                      type: integer
                                  type: object
                              type: object
                          type: object
                        type: array
                      controllerRef:
                        properties:
                          apiGroup:
                            type: string
                          kind:
                            type: string
                          name:
                            type: string
                        type: object
                      podGroupTemplates:
                        items:
                          properties:
                            disruptionMode:
                              properties:
                                all:
                                  type: object
                                single:
                                  type: object
                              type: object
                            name:
                              type: string
                            preemptionPolicy:
                              type: string
                            priority:
                              format: int32
                              type: integer
                            priorityClassName:
                              type: string
                            resourceClaims:
                              items:
                                properties:
                                  name:
                                    type: string
                                  resourceClaimName:
                                    type: string
                                  resourceClaimTemplateName:
                                    type: string
                                type: object
                              type: array
                            schedulingConstraints:
                              properties:
                                topology:
                                  items:
                                    properties:
                                      key:
                                        type: string
                                    type: object
                                  type: array
                              type: object
                            schedulingPolicy:
                              properties:
                                basic:
                                  type: object
                                gang:
                                  properties:
                                    minCount:
                                      format: int32
                                      type: integer
                                  type: object
                              type: object
                          type: object
                        type: array
                    type: object
                type: object
            type: object
        required:
        - metadata
        - spec
        type: object
    served: true
    storage: true
