spot_enabled: false
disk_size_in_gib: 50
default_service_architecture: AMD64
qovery_node_pools:
  requirements:
    - {key: InstanceFamily, operator: In, values: [m6i, m7i]}
    - {key: InstanceSize, operator: In, values: [large, xlarge]}
    - {key: Arch, operator: In, values: [AMD64]}
  default_override:
    limits: {enabled: true, max_cpu_in_vcpu: 200, max_memory_in_gibibytes: 800}
