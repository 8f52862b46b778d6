a one-way pause that KEDA does not know yet:
  keda: 2.14-2.17
  object: &one-way {kind: ScaledObject, metadata: {annotations: {autoscaling.keda.sh/paused-scale-in: "true"}}}
  findings: ["warn misleading-pause metadata.annotations[autoscaling.keda.sh/paused-scale-in]"]
  says: "2.18"

a one-way pause:
  keda: 2.18-2.21
  object: *one-way

one that is off means the same everywhere:
  keda: all
  object: {kind: ScaledObject, metadata: {annotations: {autoscaling.keda.sh/force-activation: "false"}}}

a pause written as a label:
  object: {kind: ScaledJob, metadata: {labels: &pause {autoscaling.keda.sh/paused: "true"}}}
  findings: ["warn misleading-pause metadata.labels[autoscaling.keda.sh/paused]"]

a label that mirrors the annotation:
  object: {kind: ScaledObject, metadata: {labels: *pause, annotations: *pause}}

a fallback that skips a Value metric:
  keda: 2.14-2.17
  object: &on-value
    kind: ScaledObject
    spec:
      fallback: {failureThreshold: 3, replicas: 2}
      triggers: [{type: prometheus, metricType: Value, metadata: {serverAddress: "https://example.com", query: up, threshold: "1"}}]
  findings: ["warn ineffective-fallback spec.triggers[0].metricType"]

a fallback on a Value metric:
  keda: 2.18-2.21
  object: *on-value

a long HPA name before KEDA's webhook checks it:
  keda: 2.14-2.19
  object: &long {kind: ScaledObject, metadata: {name: a23456789012345678901234567890123456789012345678901234567890}}

a long HPA name:
  keda: 2.20-2.21
  object: *long
  findings: [warn name-too-long metadata.name]

a job that is switched off by its maximum:
  keda: 2.14-2.19
  object: &off {kind: ScaledJob, spec: {maxReplicaCount: 0}}
  findings: [warn breaks-on-upgrade spec.maxReplicaCount]
  says: "2.20"

a job's maximum of 0:
  keda: 2.20-2.21
  object: *off
  findings: [deny replicas-out-of-range spec.maxReplicaCount]

a ScaledObject's maximum of 0:
  keda: all
  object: {kind: ScaledObject, spec: {maxReplicaCount: 0}}
  findings: [deny replicas-out-of-range spec.maxReplicaCount]

values that the operator copes with:
  keda: 2.14-2.19
  object: &low
    kind: ScaledObject
    spec: {minReplicaCount: -1, pollingInterval: 0, cooldownPeriod: -1, fallback: {failureThreshold: -1, replicas: 1}}
  findings:
    - warn breaks-on-upgrade spec.minReplicaCount
    - warn breaks-on-upgrade spec.pollingInterval
    - warn breaks-on-upgrade spec.cooldownPeriod
    - warn breaks-on-upgrade spec.fallback.failureThreshold

the same once the CRD has bounds:
  keda: 2.20-2.21
  object: *low
  findings:
    - deny replicas-out-of-range spec.minReplicaCount
    - deny interval-out-of-range spec.pollingInterval
    - deny interval-out-of-range spec.cooldownPeriod
    - deny invalid-fallback spec.fallback.failureThreshold

the rollout strategy default:
  keda: 2.14-2.19
  object: &rollout {kind: ScaledJob, spec: {rollout: {strategy: default}}}
  findings: [warn breaks-on-upgrade spec.rollout.strategy]

the same once it is gone:
  keda: 2.20-2.21
  mode: offline
  object: *rollout
  findings: [deny job-strategy spec.rollout.strategy]

eager before it has an effect:
  keda: "2.14"
  object: &eager {kind: ScaledJob, spec: {scalingStrategy: {strategy: eager}}}
  findings: [warn job-strategy spec.scalingStrategy.strategy]

eager:
  keda: 2.15-2.21
  object: *eager

a provider in its last release:
  keda: "2.14"
  object: &kiam {kind: TriggerAuthentication, spec: {podIdentity: {provider: aws-kiam}}}
  findings: [warn breaks-on-upgrade spec.podIdentity.provider]

a provider that is gone:
  keda: 2.15-2.21
  object: *kiam
  findings: [deny invalid-pod-identity spec.podIdentity.provider]
