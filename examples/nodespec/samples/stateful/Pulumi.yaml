# A Windows workstation that is paused at night. Its password and its resource
# group are not known until Pulumi runs.
name: workstation
runtime: yaml
config:
  adminPassword: {type: string, secret: true}
resources:
  group:
    type: azure-native:resources:ResourceGroup
  workstation:
    type: spotinst:StatefulNodeAzure
    properties:
      region: northeurope
      resourceGroupName: ${group.name}
      os: Windows
      vmName: cad-01
      vmSizes:
        odSizes: [standard_e8s_v5]
        spotSizeAttributes: {minCpu: 8, maxCpu: 16, minMemory: 64}
      image:
        galleries:
          - galleryName: desktops
            galleryResourceGroupName: images
            imageName: cad
            versionName: 3.1.0
      login:
        userName: designer
        password: ${adminPassword}
      network:
        virtualNetworkName: office
        networkResourceGroupName: ${group.name}
        networkInterfaces:
          - {subnetName: desktops, isPrimary: true}
      shouldPersistOsDisk: true
      osDiskPersistenceMode: reattach
      shouldPersistDataDisks: true
      shouldPersistNetwork: true
      strategy:
        fallbackToOnDemand: true
      schedulingTasks:
        - {type: resume, cronExpression: 30 6 * * 1-5, isEnabled: true}
        - {type: pause, cronExpression: 0 19 * * 1-5, isEnabled: true}
      deletes:
        - {shouldTerminateVm: true, diskShouldDeallocate: true, diskTtlInHours: 72}
