a cooldown above zero:
  source: https://github.com/kedacore/keda/issues/6844
  says: stabilizationWindowSeconds
  object:
    kind: ScaledObject
    spec:
      cooldownPeriod: 60
  findings: ["warn cooldown-unused spec.cooldownPeriod"]

an initial cooldown above zero:
  object:
    kind: ScaledObject
    spec:
      initialCooldownPeriod: 60
  findings: ["warn cooldown-unused spec.initialCooldownPeriod"]

the add-on's cooldown above zero:
  object:
    kind: HTTPScaledObject
    spec:
      replicas: {min: 1}
      scaledownPeriod: 60
  findings: ["warn cooldown-unused spec.scaledownPeriod"]

a function's cooldown above zero:
  object:
    kind: Function
    spec:
      scale: {min: 1, keda: {cooldownPeriod: 60, triggers: [{type: http}]}}
  findings: ["warn cooldown-unused spec.scale.keda.cooldownPeriod"]

a chart's defaults:
  object:
    kind: ScaledObject
    spec:
      cooldownPeriod: 300
      initialCooldownPeriod: 0
      pollingInterval: 30

a cooldown to zero:
  object:
    kind: ScaledObject
    spec:
      minReplicaCount: 0
      cooldownPeriod: 60

a cooldown to the idle count:
  object:
    kind: ScaledObject
    spec:
      idleReplicaCount: 0
      cooldownPeriod: 60

a cooldown beside its window:
  object:
    kind: ScaledObject
    spec:
      cooldownPeriod: 60
      advanced: {horizontalPodAutoscalerConfig: {behavior: {scaleDown: {stabilizationWindowSeconds: 60}}}}

dates and weekdays:
  source: https://github.com/kedacore/keda/issues/4591
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: cron
          metadata: {timezone: UTC, start: "0 8 1-20 * 1-5", end: "0 18 1-20 * 1-5", desiredReplicas: "3"}
  findings: ["warn cron-window spec.triggers[0].metadata.start"]

dates only:
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: cron
          metadata: {timezone: UTC, start: "0 8 1-7 * ?", end: "0 18 1-7 * ?", desiredReplicas: "3"}

a window of zero:
  source: https://github.com/kedacore/keda/issues/5586
  says: minReplicaCount
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: cron
          metadata: {timezone: UTC, start: "0 8 * * *", end: "0 18 * * *", desiredReplicas: "0"}
  findings: ["deny trigger-value spec.triggers[0].metadata.desiredReplicas"]

a maximum of zero:
  source: https://github.com/kedacore/keda/issues/5570
  says: paused-replicas
  object:
    kind: ScaledObject
    spec:
      minReplicaCount: 0
      maxReplicaCount: 0
  findings: ["deny replicas-out-of-range spec.maxReplicaCount"]

a bad pause that the add-on copies:
  object:
    kind: HTTPScaledObject
    metadata: {annotations: {autoscaling.keda.sh/paused-replicas: "true"}}
    spec:
      replicas: {min: 0}
  findings: ["deny invalid-paused-replicas metadata.annotations[autoscaling.keda.sh/paused-replicas]"]

a bad pause that nothing reads:
  object:
    kind: HTTPScaledObject
    metadata: {annotations: {autoscaling.keda.sh/paused-replicas: "true", httpscaledobject.keda.sh/skip-scaledobject-creation: "true"}}
    spec:
      replicas: {min: 0}
