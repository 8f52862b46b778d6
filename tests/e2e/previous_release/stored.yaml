# What the previous release stored, defaults and their record included. chart/ is that release's chart, unchanged.
apiVersion: scalegate.dev/v1alpha1
kind: Function
metadata:
  name: hello
  annotations:
    scalegate.dev/defaulted: '{"version":1,"injected":{"spec.scale.min":1,"spec.scale.max":10,"spec.scale.keda.triggers":[{"type":"http"}]},"created":["spec.scale","spec.scale.keda"]}'
spec:
  name: hello
  runtime: go
  deployer: keda
  scale:
    min: 1
    max: 10
    keda:
      triggers:
      - type: http
---
apiVersion: scalegate.dev/v1alpha1
kind: Function
metadata:
  name: legacy
  annotations:
    scalegate.dev/defaulted: '{"version":1,"migrated":{"spec.scale":{"from":"spec.deploy.options.scale","digest":"e56c13fdc768e5f2"}}}'
spec:
  name: legacy
  runtime: go
  deploy:
    options:
      scale:
        min: 1
        max: 4
  scale:
    min: 1
    max: 4
---
apiVersion: scalegate.dev/v1alpha1
kind: ScalingPolicy
metadata:
  name: stored
spec:
  namespaceSelector:
    matchLabels: {upgrade: tested}
  limits: {maxReplicas: 20, namespaceReplicas: 100, minPollingInterval: 10}
  defaults: {cooldownPeriod: 60}
  rules: {literal-password: Deny}
  validations:
  - {name: low-minimum, expression: scaling.min <= 5, message: at most 5 replicas are kept warm}
  exemptions:
  - {namespace: payments, name: checkout, rules: [max-replicas], expires: "2099-01-01T00:00:00Z", reason: launch}
