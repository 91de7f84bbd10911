---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.21.0
  name: fleets.nodespec.example.com
spec:
  group: nodespec.example.com
  names:
    kind: Fleet
    listKind: FleetList
    plural: fleets
    singular: fleet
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
              layers:
                items:
                  properties:
                    locked:
                      items:
                        type: string
                      type: array
                    name:
                      minLength: 1
                      type: string
                    set:
                      properties:
                        launchSpec:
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
                        nodeClass:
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
                      type: object
                    tightenOnly:
                      items:
                        type: string
                      type: array
                    unset:
                      items:
                        type: string
                      type: array
                  required:
                  - name
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
            required:
            - layers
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
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              nodesToReplace:
                format: int32
                type: integer
            type: object
        required:
        - metadata
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
