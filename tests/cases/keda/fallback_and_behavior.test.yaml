behavior at upper bounds:
  why: both values are exactly at the HPA limits
  source: https://github.com/kedacore/keda/issues/4976  # the nearest report
  object:
    kind: ScaledObject
    spec:
      advanced:
        horizontalPodAutoscalerConfig:
          behavior:
            scaleDown: {stabilizationWindowSeconds: 3600, policies: [{type: Pods, value: 1, periodSeconds: 1800}]}
      triggers:
        - type: prometheus
          metadata: {serverAddress: "https://metrics.example.com", query: sum(jobs_waiting), threshold: "20"}

behavior policy type unknown:
  why: the HPA takes only Pods or Percent
  source: https://github.com/kedacore/keda/issues/5827
  object:
    kind: ScaledObject
    spec:
      advanced:
        horizontalPodAutoscalerConfig:
          behavior: {scaleDown: {policies: [{type: Absolute, value: 1, periodSeconds: 60}]}}
      triggers:
        - type: prometheus
          metadata: {serverAddress: "https://metrics.example.com", query: sum(jobs_waiting), threshold: "20"}
  findings: ["deny invalid-behavior spec.advanced.horizontalPodAutoscalerConfig.behavior.scaleDown.policies[0].type"]

behavior window too long:
  why: the HPA limit is 3600 seconds
  source: https://github.com/kedacore/keda/issues/4976
  object:
    kind: ScaledObject
    spec:
      advanced: {horizontalPodAutoscalerConfig: {behavior: {scaleDown: {stabilizationWindowSeconds: 7200}}}}
      triggers:
        - type: prometheus
          metadata: {serverAddress: "https://metrics.example.com", query: sum(jobs_waiting), threshold: "20"}
  findings:
    - deny invalid-behavior spec.advanced.horizontalPodAutoscalerConfig.behavior.scaleDown.stabilizationWindowSeconds

fallback above max:
  why: the HPA caps the fallback at maxReplicaCount
  source: https://github.com/kyverno/kyverno/issues/10102  # the nearest report
  object:
    kind: ScaledObject
    spec:
      fallback: {failureThreshold: 3, replicas: 25}
      triggers:
        - type: prometheus
          metadata: {serverAddress: "https://metrics.example.com", query: sum(jobs_waiting), threshold: "20"}
  findings: [warn ineffective-fallback spec.fallback.replicas]

fallback cpu only:
  why: fallback never applies to cpu or memory, but the HPA works
  source: https://github.com/dokku/dokku/pull/8522
  state:
    - kind: Deployment
      spec:
        template:
          spec:
            containers:
              - {name: app, image: "registry.example.com/app:1.0", resources: {requests: {cpu: 100m, memory: 128Mi}}}
  object:
    kind: ScaledObject
    spec:
      fallback: {failureThreshold: 3, replicas: 4}
      triggers: [{type: cpu, metricType: Utilization, metadata: {value: "70"}}]
  findings: [warn ineffective-fallback spec.fallback]

fallback default metrictype:
  why: an omitted metricType means AverageValue
  source: https://github.com/kedacore/keda/issues/6696
  object:
    kind: ScaledObject
    spec:
      fallback: {failureThreshold: 3, replicas: 4}
      triggers:
        - type: prometheus
          metadata: {serverAddress: "https://metrics.example.com", query: sum(jobs_waiting), threshold: "20"}

fallback with decimal modifier target:
  why: a non-integer target passes validation but silently turns fallback off
  source: https://github.com/kedacore/keda/issues/5514  # the nearest report
  object:
    kind: ScaledObject
    spec:
      fallback: {failureThreshold: 3, replicas: 4}
      advanced: {scalingModifiers: {formula: "backlog * 2", target: "2.5"}}
      triggers:
        - type: prometheus
          name: backlog
          metadata: {serverAddress: "https://metrics.example.com", query: sum(jobs_waiting), threshold: "20"}
  findings: [warn modifier-disables-fallback spec.advanced.scalingModifiers.target]
