---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  name: mutating-webhook-configuration
webhooks:
- admissionReviewVersions:
  - v1
  clientConfig:
    service:
      name: webhook-service
      namespace: system
      path: /mutate-karpenter-k8s-aws-v1-ec2nodeclass
  failurePolicy: Fail
  name: default.ec2nodeclasses.nodespec.example.com
  rules:
  - apiGroups:
    - karpenter.k8s.aws
    apiVersions:
    - v1
    operations:
    - CREATE
    - UPDATE
    resources:
    - ec2nodeclasses
  sideEffects: None
- admissionReviewVersions:
  - v1
  clientConfig:
    service:
      name: webhook-service
      namespace: system
      path: /mutate-nodespec-example-com-v1-fleet
  failurePolicy: Fail
  name: default.fleets.nodespec.example.com
  rules:
  - apiGroups:
    - nodespec.example.com
    apiVersions:
    - v1
    operations:
    - CREATE
    - UPDATE
    resources:
    - fleets
  sideEffects: None
- admissionReviewVersions:
  - v1
  clientConfig:
    service:
      name: webhook-service
      namespace: system
      path: /mutate-karpenter-sh-v1-nodepool
  failurePolicy: Fail
  name: default.nodepools.nodespec.example.com
  rules:
  - apiGroups:
    - karpenter.sh
    apiVersions:
    - v1
    operations:
    - CREATE
    - UPDATE
    resources:
    - nodepools
  sideEffects: None
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: validating-webhook-configuration
webhooks:
- admissionReviewVersions:
  - v1
  clientConfig:
    service:
      name: webhook-service
      namespace: system
      path: /validate-karpenter-k8s-aws-v1-ec2nodeclass
  failurePolicy: Fail
  name: validate.ec2nodeclasses.nodespec.example.com
  rules:
  - apiGroups:
    - karpenter.k8s.aws
    apiVersions:
    - v1
    operations:
    - CREATE
    - UPDATE
    resources:
    - ec2nodeclasses
  sideEffects: None
- admissionReviewVersions:
  - v1
  clientConfig:
    service:
      name: webhook-service
      namespace: system
      path: /validate-nodespec-example-com-v1-fleet
  failurePolicy: Fail
  name: validate.fleets.nodespec.example.com
  rules:
  - apiGroups:
    - nodespec.example.com
    apiVersions:
    - v1
    operations:
    - CREATE
    - UPDATE
    resources:
    - fleets
  sideEffects: None
- admissionReviewVersions:
  - v1
  clientConfig:
    service:
      name: webhook-service
      namespace: system
      path: /validate-karpenter-sh-v1-nodepool
  failurePolicy: Fail
  name: validate.nodepools.nodespec.example.com
  rules:
  - apiGroups:
    - karpenter.sh
    apiVersions:
    - v1
    operations:
    - CREATE
    - UPDATE
    resources:
    - nodepools
  sideEffects: None
