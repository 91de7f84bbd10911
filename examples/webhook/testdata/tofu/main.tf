# The test links the installed providers in under this made-up source.
terraform {
  required_providers {
    kubectl    = { source = "example.test/local/kubectl" }
    kubernetes = { source = "example.test/local/kubernetes" }
  }
}

variable "web_name" { default = "web" }
variable "web_weight" { default = 10 }
variable "expire_after" { default = "720h" }
variable "cpu" { default = 100 }
variable "build" { default = 1 }
variable "owner" {
  default   = "first-secret"
  sensitive = true
}

# Its id is known only after apply, whenever the build changes.
resource "terraform_data" "build" {
  triggers_replace = var.build
}

locals {
  class        = { group = "karpenter.k8s.aws", kind = "EC2NodeClass", name = "default" }
  requirements = [{ key = "kubernetes.io/arch", operator = "In", values = ["amd64"] }]
}

resource "kubectl_manifest" "web" {
  yaml_body = yamlencode({
    apiVersion = "karpenter.sh/v1"
    kind       = "NodePool"
    metadata   = { name = var.web_name }
    spec = {
      weight   = var.web_weight
      template = { spec = { nodeClassRef = local.class, requirements = local.requirements, expireAfter = var.expire_after } }
    }
  })
}

resource "kubectl_manifest" "late" {
  yaml_body = yamlencode({
    apiVersion = "karpenter.sh/v1"
    kind       = "NodePool"
    metadata   = { name = "late", labels = { build = terraform_data.build.id } }
    spec       = { template = { spec = { nodeClassRef = local.class, requirements = local.requirements } } }
  })
}

resource "kubernetes_manifest" "batch" {
  manifest = {
    apiVersion = "karpenter.sh/v1"
    kind       = "NodePool"
    metadata   = { name = "batch", annotations = { owner = var.owner } }
    spec = {
      weight = "20" # a string, which the provider makes a number
      template = {
        metadata = { labels = { build = terraform_data.build.id } }
        spec     = { nodeClassRef = local.class, requirements = local.requirements }
      }
    }
  }
}

resource "kubectl_manifest" "settings" {
  yaml_body = yamlencode({ apiVersion = "v1", kind = "ConfigMap", metadata = { name = "settings", namespace = "default" } })
}

module "region" {
  source   = "./pool"
  for_each = { "eu.a" = "eu-a" }
  name     = each.value
  cpu      = var.cpu
}
