oceanId: o-3c4d5e6f
name: notebooks
nodePoolName: default-pool
serviceAccount: notebooks@example-project.iam.gserviceaccount.com
rootVolumeType: pd-ssd
rootVolumeSize: 100
labels:
  - {key: team, value: data}
strategies:
  - preemptiblePercentage: 50
resourceLimits:
  maxInstanceCount: 10
schedulingShutdownHours:
  isEnabled: true
  timeWindows: ["Sat:00:00-Mon:05:00"]
