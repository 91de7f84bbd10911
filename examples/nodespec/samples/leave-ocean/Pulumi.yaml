name: shop
runtime: yaml
resources:
  cluster:
    type: spotinst:aws:Ocean
    properties:
      controllerId: shop
      region: eu-west-1
      useAsTemplateOnly: true
      imageId: ami-0a1b2c3d4e5f60718
      subnetIds: [subnet-0a1b2c3d]
      securityGroups: [sg-0a1b2c3d]
      iamInstanceProfile: shop-nodes
      rootVolumeSize: 80
      instanceMetadataOptions: {httpTokens: required, httpPutResponseHopLimit: 2}
      filters: {includeFamilies: [m6i, m6a], minVcpu: 4, maxVcpu: 8}
  web:
    type: spotinst:aws:OceanLaunchSpec
    properties:
      oceanId: ${cluster.id}
      labels: [{key: team, value: web}]
      strategies: [{spotPercentage: 80}]
      resourceLimits: [{maxInstanceCount: 20}]
      autoscaleHeadrooms: [{numOfUnits: 2, cpuPerUnit: 1000, memoryPerUnit: 2048}]
      createOptions: {initialNodes: 2}
