accurate on selenium:
  keda: all
  source: https://github.com/SeleniumHQ/docker-selenium/issues/2133
  object:
    kind: ScaledJob
    spec:
      scalingStrategy: {strategy: accurate}
      triggers:
        - type: selenium-grid
          metadata: {url: "http://hub.grid.svc:4444/graphql", browserName: chrome}
  findings: ["warn job-counted-twice spec.scalingStrategy.strategy"]

eager on selenium:
  object:
    kind: ScaledJob
    spec:
      scalingStrategy: {strategy: eager}
      triggers:
        - type: selenium-grid
          metadata: {url: "http://hub.grid.svc:4444/graphql", browserName: chrome}
  findings: ["warn job-counted-twice spec.scalingStrategy.strategy"]

the default strategy on selenium:
  object:
    kind: ScaledJob
    spec:
      triggers:
        - type: selenium-grid
          metadata: {url: "http://hub.grid.svc:4444/graphql", browserName: chrome}

accurate on waiting sessions only:
  keda: 2.21
  object:
    kind: ScaledJob
    spec:
      scalingStrategy: {strategy: accurate}
      triggers:
        - type: selenium-grid
          metadata: {url: "http://hub.grid.svc:4444/graphql", browserName: chrome, includeOngoingSessions: "false"}

accurate on RabbitMQ's management API:
  object:
    kind: ScaledJob
    spec:
      scalingStrategy: {strategy: accurate}
      triggers:
        - type: rabbitmq
          metadata: {host: "http://rabbit.data.svc", queueName: q, value: "2", mode: QueueLength}
  findings: ["warn job-counted-twice spec.scalingStrategy.strategy"]

accurate on ready messages:
  object:
    kind: ScaledJob
    spec:
      scalingStrategy: {strategy: accurate}
      triggers:
        - type: rabbitmq
          metadata: {host: "http://rabbit.data.svc", queueName: q, value: "2", mode: QueueLength, excludeUnacknowledged: "true"}

accurate over AMQP:
  object:
    kind: ScaledJob
    spec:
      scalingStrategy: {strategy: accurate}
      triggers:
        - type: rabbitmq
          metadata: {host: "amqp://rabbit.data.svc", queueName: q, value: "2", mode: QueueLength}

accurate on pipelines that count running jobs:
  state:
    - kind: TriggerAuthentication
      spec: {secretTargetRef: [{parameter: personalAccessToken, name: a, key: b}]}
  keda: [2.19, 2.21]
  object:
    kind: ScaledJob
    spec:
      scalingStrategy: {strategy: accurate}
      triggers:
        - type: azure-pipelines
          authenticationRef: {name: orders}
          metadata: {organizationURL: "https://dev.azure.com/shop", poolName: linux}
  findings: ["warn job-counted-twice spec.scalingStrategy.strategy"]

accurate on pipelines that do not:
  state:
    - kind: TriggerAuthentication
      spec: {secretTargetRef: [{parameter: personalAccessToken, name: a, key: b}]}
  keda: "2.20"
  object:
    kind: ScaledJob
    spec:
      scalingStrategy: {strategy: accurate}
      triggers:
        - type: azure-pipelines
          authenticationRef: {name: orders}
          metadata: {organizationURL: "https://dev.azure.com/shop", poolName: linux}

accurate on a stream's pending entries:
  object:
    kind: ScaledJob
    spec:
      scalingStrategy: {strategy: accurate}
      triggers: [{type: redis-streams, metadata: &stream {address: "cache.data.svc:6379", stream: s, consumerGroup: g}}]
  findings: [warn job-counted-twice spec.scalingStrategy.strategy]

accurate on a stream's lag:
  object:
    kind: ScaledJob
    spec:
      scalingStrategy: {strategy: accurate}
      triggers: [{type: redis-streams, metadata: {<<: *stream, lagCount: "1"}}]
