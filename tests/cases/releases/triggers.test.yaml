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

temporal's build id works, and warns of the upgrade:
  keda: 2.17-2.20
  object: &build-id
    kind: ScaledObject
    spec: {triggers: [{type: temporal, metadata: {endpoint: "temporal.flows.svc:7233", taskQueue: billing, buildId: v7}}]}
  findings: ["warn breaks-on-upgrade spec.triggers[0].metadata.buildId"]
  says: "2.21"
temporal's build id is gone:
  keda: 2.21
  object: *build-id
  findings: ["deny trigger-key-removed spec.triggers[0].metadata.buildId"]
  says: workerDeploymentName

an auth mode that metrics-api never implemented:
  keda: 2.21
  state:
    - kind: TriggerAuthentication
      spec: {secretTargetRef: [{parameter: customAuthHeader, name: a, key: b}, {parameter: customAuthValue, name: a, key: c}]}
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: metrics-api
          metadata: {url: "https://stats.example.com", valueLocation: depth, targetValue: "5", authMode: custom}
          authenticationRef: {name: orders}
  findings: ["deny trigger-conflict spec.triggers[0].metadata.authMode"]

a key that keeps today's count through the upgrade:
  keda: 2.20-2.21
  state: [{kind: TriggerAuthentication, spec: {secretTargetRef: [{parameter: personalAccessToken, name: a, key: b}]}}]
  object: &pipelines
    kind: ScaledObject
    spec:
      triggers:
        - type: azure-pipelines
          metadata: {organizationURL: "https://dev.azure.com/shop", poolName: linux, scaleOnInFlight: "false"}
          authenticationRef: {name: orders}

pipelines log in with a service principal:
  keda: 2.21
  state:
    - kind: TriggerAuthentication
      spec: {azureServicePrincipal: {tenantId: a, clientId: b, clientSecret: {valueFrom: {secretKeyRef: {name: a, key: b}}}}}
  object: *pipelines

kerberos with a credential cache:
  keda: 2.21
  state:
    - kind: TriggerAuthentication
      spec:
        secretTargetRef:
          - {parameter: username, name: a, key: a}
          - {parameter: realm, name: a, key: b}
          - {parameter: kerberosConfig, name: a, key: c}
          - {parameter: ccacheName, name: a, key: d}
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: kafka
          metadata: {bootstrapServers: "kafka.data.svc:9092", consumerGroup: orders, sasl: gssapi}
          authenticationRef: {name: orders}

temporal's build id from a variable that may be empty:
  keda: 2.21
  state: [{kind: Deployment, spec: {template: {spec: {containers: [{name: app, env: [{name: BUILD, value: v7}]}]}}}}]
  object:
    kind: ScaledObject
    spec: {triggers: [{type: temporal, metadata: {endpoint: "temporal.flows.svc:7233", taskQueue: billing, buildIdFromEnv: BUILD}}]}
  findings: ["warn trigger-key-removed spec.triggers[0].metadata.buildIdFromEnv"]
