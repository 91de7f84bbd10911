terraform {
  required_providers {
    kubectl = { source = "example.test/local/kubectl" }
  }
}

variable "name" {}
variable "cpu" {}

resource "kubectl_manifest" "pool" {
  count     = 1
  yaml_body = <<-YAML
    apiVersion: karpenter.sh/v1
    kind: NodePool
    metadata:
      name: ${var.name}
    spec:
      limits: {cpu: ${var.cpu}}
      template:
        spec:
          nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
          requirements: []
  YAML
}
