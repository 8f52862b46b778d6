# Fields and choices that no known release has. The API server prunes what its CRD lacks, so a webhook sees them only
# where the cluster has them. The add-on's release is never known.
a cold start of a new kind:
  keda: [2.21, newer]
  object: &cold-start {kind: InterceptorRoute, spec: {coldStart: {queue: {size: 5}}}}
a cold start of a new kind in a manifest:
  mode: offline
  object: *cold-start
  findings: [warn unknown-field spec.coldStart.queue]
a new field in place of a required one:
  mode: offline
  object: {kind: InterceptorRoute, spec: {coldStart: {fallback: {redirect: "https://status.example.com"}}}}
  findings: [warn unknown-field spec.coldStart.fallback.redirect, warn missing-field spec.coldStart.fallback.service]
a misspelt cold start is one fault:
  mode: offline
  object: {kind: InterceptorRoute, spec: {coldStart: {maxPendingRequest: 5}}}
  findings: [deny unknown-field spec.coldStart.maxPendingRequest]

a new metric and a new way to name the port:
  keda: [2.21, newer]
  object:
    kind: InterceptorRoute
    spec: {target: {port: null, appProtocol: h2c}, scalingMetric: {concurrency: null, connections: {targetValue: 5}}}

a new destination:
  keda: [2.21, newer]
  object: {kind: CloudEventSource, spec: {destination: {http: null, kafka: {topic: events}}}}

new ways to log in:
  keda: [2.21, newer]
  object:
    kind: TriggerAuthentication
    spec:
      awsSecretManager: {secrets: [{parameter: a, name: b}], webIdentity: {role: keda}}
      gcpSecretManager: {secrets: [{parameter: a, id: b}], credentials: {federation: {pool: keda}}}
      azureServicePrincipal: {tenantId: a, clientId: b, clientAssertion: {file: token}}
      hashiCorpVault: &vault
        address: https://vault.example.com
        authentication: kubernetes
        mount: kubernetes
        role: keda
        credential: {projectedToken: vault}
        secrets: [{parameter: a, path: b, key: c}]

new choices for logging in:
  keda: newer
  object:
    kind: TriggerAuthentication
    spec: {podIdentity: {provider: spiffe}, oauth2: {type: tokenExchange}, hashiCorpVault: {<<: *vault, authentication: approle}}

a new fallback behavior:
  keda: newer
  object: {kind: ScaledObject, spec: {fallback: {failureThreshold: 3, replicas: 2, behavior: lastKnown}}}

a new field in place of the target of a formula:
  keda: [2.21, newer]
  object: {kind: ScaledObject, spec: {advanced: {scalingModifiers: {formula: "1", targetFrom: {name: load}}}}}

a new key in place of a required one:
  keda: newer
  object: &group-pattern
    kind: ScaledObject
    spec: {triggers: [{type: kafka, metadata: {bootstrapServers: "kafka.data.svc:9092", shareGroupPattern: orders}}]}
  findings:
    - warn trigger-parameter-missing spec.triggers[0].metadata.consumerGroup
    - warn trigger-key-ignored spec.triggers[0].metadata.shareGroupPattern
a known release has no such key:
  keda: 2.21
  object: *group-pattern
  findings:
    - deny trigger-parameter-missing spec.triggers[0].metadata.consumerGroup
    - warn trigger-key-ignored spec.triggers[0].metadata.shareGroupPattern
