package karpenter

import "github.com/nodespec/nodespec/internal/terraform"

// qoveryResource has the names of Qovery's API, which are ours.
var qoveryResource = &terraform.Resource{Type: "qovery_cluster", Root: "features.karpenter", Framework: true}
