the old type key works, and warns of the upgrade:
  keda: 2.14-2.17
  object: &old-type {kind: ScaledObject, spec: {triggers: [{type: cpu, metadata: {type: Utilization, value: "70"}}]}}
  findings: ["warn breaks-on-upgrade spec.triggers[0].metadata.type"]
  says: "2.18"
the old type key is one fault:
  keda: 2.18-2.21
  object: *old-type
  findings: ["deny trigger-key-removed spec.triggers[0].metadata.type"]
  says: [KEDA 2.18 removed type, accepted by KEDA 2.14 to 2.17]
the old type key may work on an unknown release:
  keda: unknown
  object: *old-type
  findings: ["warn trigger-key-removed spec.triggers[0].metadata.type"]

a scaler that goes with an upgrade:
  keda: 2.14-2.18
  object: &stan
    kind: ScaledObject
    spec:
      triggers:
        - type: stan
          metadata: {natsServerMonitoringEndpoint: "stan.data.svc:8222", queueGroup: g, durableName: d, subject: s}
  findings: ["warn breaks-on-upgrade spec.triggers[0].type"]
  says: ["2.19", nats-jetstream]
a scaler that has gone:
  keda: [2.19, 2.21, newer]
  object: *stan
  findings: ["deny unknown-scaler spec.triggers[0].type"]

a value that the old parser swaps for its default:
  keda: 2.14-2.16
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: aws-sqs-queue
          metadata: {queueURL: orders, awsRegion: eu-west-1, identityOwner: operator, queueLength: "2.5"}
  findings: ["warn breaks-on-upgrade spec.triggers[0].metadata.queueLength"]
  says: "2.17"

a formula for a later expr-lang:
  keda: 2.14-2.16
  object:
    kind: ScaledObject
    spec:
      advanced: {scalingModifiers: {formula: "if lag > 1 { lag } else { 0 }", target: "5"}}
      triggers: [{type: kafka, name: lag, metadata: {bootstrapServers: "kafka.data.svc:9092", consumerGroup: orders}}]
  findings: [deny modifier-formula spec.advanced.scalingModifiers.formula]
  says: needs KEDA 2.17

triggers that every release reads alike:
  keda: all
  object:
    kind: ScaledObject
    spec:
      triggers:
        - {type: cpu, metricType: Utilization, metadata: {value: "70"}}
        - {type: cron, metadata: {timezone: UTC, start: 0 6 * * *, end: 0 20 * * *, desiredReplicas: "3"}}
        - type: prometheus
          metadata: {serverAddress: "http://prometheus.monitoring:9090", query: sum(up), threshold: "5", metricName: up}

a job skips a cpu trigger with the old type key:
  keda: 2.14-2.17
  object:
    kind: ScaledJob
    spec:
      triggers:
        - {type: cpu, metadata: {type: Utilization, value: "70"}}
        - {type: kafka, metadata: {bootstrapServers: "kafka.data.svc:9092", consumerGroup: orders}}
  findings:
    - warn resource-trigger-on-job spec.triggers[0].type
    - warn breaks-on-upgrade spec.triggers[0].metadata.type
