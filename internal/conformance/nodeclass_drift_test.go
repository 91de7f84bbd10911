package conformance

import _ "github.com/aws/karpenter-provider-aws/pkg/apis/v1"
