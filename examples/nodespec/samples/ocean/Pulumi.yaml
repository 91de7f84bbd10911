name: platform
runtime: yaml
config:
  nodeImage: {type: string}
  subnets: {type: array, items: {type: string}}
resources:
  nodes:
    type: aws:ec2:SecurityGroup
  cluster:
    type: spotinst:aws:Ocean
    properties:
      controllerId: production
      region: eu-west-1
      imageId: ${nodeImage}
      subnetIds: ${subnets}
      securityGroups:
        - ${nodes.id}
      userData:
        fn::readFile: boot.sh
      maxSize: "200"
      useAsTemplateOnly: true
  system:
    type: spotinst:aws/oceanLaunchSpec:OceanLaunchSpec
    properties:
      oceanId: ${cluster.id}
      createOptions:
        initialNodes: 2
      strategies:
        - spotPercentage: 0
      autoscaleHeadrooms:
        - {numOfUnits: 2, cpuPerUnit: 1000, memoryPerUnit: 2048}
