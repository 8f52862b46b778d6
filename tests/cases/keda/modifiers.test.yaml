modifiers activation not number:
  why: the HPA is built, but every poll fails to parse this value
  source: https://github.com/kedacore/keda/issues/5367  # the nearest report
  object:
    kind: ScaledObject
    spec:
      minReplicaCount: 0
      advanced: {scalingModifiers: {formula: "backlog * 2", target: "10", activationTarget: "5k"}}
      triggers:
        - type: prometheus
          name: backlog
          metadata: {serverAddress: "https://metrics.example.com", query: sum(jobs_waiting), threshold: "20"}
  findings: [deny modifier-target spec.advanced.scalingModifiers.activationTarget]

modifiers drop container metric:
  why: with a formula KEDA keeps pod-level cpu metrics but drops container-level ones
  source: https://github.com/kedacore/keda/issues/5367  # the nearest report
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
      advanced: {scalingModifiers: {formula: "backlog * 2", target: "10"}}
      triggers:
        - type: prometheus
          name: backlog
          metadata: {serverAddress: "https://metrics.example.com", query: sum(jobs_waiting), threshold: "20"}
        - {type: cpu, metricType: Utilization, name: load, metadata: {value: "70", containerName: app}}
  findings: ["warn modifier-drops-trigger spec.triggers[1].metadata.containerName"]

modifiers reference cpu trigger:
  why: cpu and memory triggers are not available to the formula
  source: https://github.com/kedacore/keda/issues/6938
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
      advanced: {scalingModifiers: {formula: "backlog + load", target: "10"}}
      triggers:
        - type: prometheus
          name: backlog
          metadata: {serverAddress: "https://metrics.example.com", query: sum(jobs_waiting), threshold: "20"}
        - {type: cpu, metricType: Utilization, name: load, metadata: {value: "70"}}
  findings: [deny modifier-formula spec.advanced.scalingModifiers.formula]

modifiers threshold zero:
  why: the composite target replaces the per-trigger threshold in the HPA
  source: https://github.com/kedacore/keda/issues/5857  # the nearest report
  object:
    kind: ScaledObject
    spec:
      advanced: {scalingModifiers: {formula: backlog / 2, target: "10"}}
      triggers:
        - type: prometheus
          name: backlog
          metadata: {serverAddress: "https://metrics.example.com", query: sum(jobs_waiting), threshold: "0"}

modifiers unnamed trigger:
  why: the unnamed trigger is left out of the HPA and logs an error on every poll
  source: https://github.com/kedacore/keda/issues/5367
  object:
    kind: ScaledObject
    spec:
      advanced: {scalingModifiers: {formula: "backlog * 2", target: "10"}}
      triggers:
        - type: prometheus
          name: backlog
          metadata: {serverAddress: "https://metrics.example.com", query: sum(jobs_waiting), threshold: "20"}
        - {type: cron, metadata: {timezone: Europe/Paris, start: "0 8 * * *", end: "0 18 * * *", desiredReplicas: "4"}}
  findings: ["warn modifier-drops-trigger spec.triggers[1].name"]

a target without a formula:
  why: the operator builds the composite HPA, which adds the triggers' values up, named or not
  keda: all
  object: {kind: ScaledObject, spec: {advanced: {scalingModifiers: {target: "4"}}}}
  findings: [warn modifier-formula spec.advanced.scalingModifiers.formula]
  says: sum of the triggers

a target that is no number without a formula:
  why: the operator builds an ordinary HPA
  object: {kind: ScaledObject, spec: {advanced: {scalingModifiers: {target: 4k}}}}
  findings: [warn modifier-formula spec.advanced.scalingModifiers.formula]

a formula of white space:
  object:
    kind: ScaledObject
    spec:
      advanced: {scalingModifiers: {formula: " ", target: "4"}}
      triggers: [{type: kafka, name: lag, metadata: {bootstrapServers: "kafka.data.svc:9092", consumerGroup: orders}}]
  findings: [deny modifier-formula spec.advanced.scalingModifiers.formula]

formula that never exceeds the minimum:
  source: https://github.com/kedacore/keda/issues/7072
  keda: all
  object:
    kind: ScaledObject
    spec:
      minReplicaCount: 3
      advanced: {scalingModifiers: {formula: "lag >= 30 ? 4 : lag > 5 ? 2 : 0", target: "2"}}
      triggers: &lag
        - {type: kafka, name: lag, metadata: {bootstrapServers: "kafka.data.svc:9092", consumerGroup: orders}}
  findings: [warn formula-never-scales spec.advanced.scalingModifiers.formula]
  says: at most 4

formula capped at its Value target:
  object:
    kind: ScaledObject
    spec:
      advanced: {scalingModifiers: {formula: "min(lag, 20) / 2", target: "10", metricType: Value}}
      triggers: *lag
  findings: [warn formula-never-scales spec.advanced.scalingModifiers.formula]

formula that never wakes the workload:
  object:
    kind: ScaledObject
    spec:
      minReplicaCount: 0
      advanced: {scalingModifiers: {formula: "lag > 5 ? 1 : 0", target: "1", activationTarget: "1"}}
      triggers: *lag
  findings: [warn formula-never-scales spec.advanced.scalingModifiers.formula]
  says: never wakes

formula as a switch:
  object:
    kind: ScaledObject
    spec:
      minReplicaCount: 0
      advanced: {scalingModifiers: {formula: "lag > 5 ? 1 : 0", target: "1"}}
      triggers: *lag

formula that asks for one more than the minimum:
  object:
    kind: ScaledObject
    spec:
      minReplicaCount: 3
      advanced: {scalingModifiers: {formula: "lag >= 30 ? 7 : 0", target: "2"}}
      triggers: *lag

formula with one open branch:
  object:
    kind: ScaledObject
    spec:
      minReplicaCount: 3
      advanced: {scalingModifiers: {formula: "lag >= 30 ? lag : 1", target: "2"}}
      triggers: *lag
