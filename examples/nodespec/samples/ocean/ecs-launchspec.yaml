oceanId: o-2b3c4d5e
name: encoders
attributes:
  - {key: workload, value: video encoding}
blockDeviceMappings:
  - deviceName: /dev/xvda
    ebs: {volumeType: gp3, volumeSize: 200, throughput: 250}
autoscaleHeadrooms:
  # ECS counts 1024 CPU units to a vCPU here.
  - {numOfUnits: 2, cpuPerUnit: 1024, memoryPerUnit: 2048}
