external scaler free form keys:
  why: an external scaler receives arbitrary metadata
  source: https://github.com/kedacore/keda/issues/1157
  object:
    kind: ScaledObject
    spec:
      triggers:
        - {type: external, metadata: {scalerAddress: "scaler.example.com:9090", backlogName: tasks, perPod: "8"}}

kafka auth wrong parameter names:
  why: the TriggerAuthentication supplies neither username nor password, but could be corrected later
  source: https://github.com/kedacore/keda/issues/1241
  state:
    - apiVersion: v1
      kind: Secret
      metadata: {name: creds}
      stringData: {saslUsername: placeholder, saslPassword: placeholder}
    - kind: TriggerAuthentication
      metadata: {name: creds}
      spec:
        secretTargetRef:
          - {parameter: saslUsername, name: creds, key: saslUsername}
          - {parameter: saslPassword, name: creds, key: saslPassword}
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: kafka
          metadata:
            bootstrapServers: "broker.example.com:9093"
            consumerGroup: workers
            topic: tasks
            lagThreshold: "50"
            sasl: plaintext
            tls: enable
          authenticationRef: {name: creds}
  findings: ["warn authentication-mismatch spec.triggers[0].authenticationRef"]

kafka legacy authmode key:
  why: the kafka scaler ignores authMode and connects without SASL
  source: https://github.com/kedacore/keda/issues/3683
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: kafka
          metadata:
            bootstrapServers: "broker.example.com:9093"
            consumerGroup: workers
            topic: tasks
            lagThreshold: "50"
            authMode: sasl_plaintext
  findings: ["warn trigger-key-ignored spec.triggers[0].metadata.authMode"]

kafka sasl bad enum:
  why: sasl_plaintext is a Kafka protocol name, not a KEDA sasl mode
  source: https://github.com/kedacore/keda/issues/1241
  state:
    - apiVersion: v1
      kind: Secret
      metadata: {name: creds}
      stringData: {username: placeholder, password: placeholder}
    - kind: TriggerAuthentication
      metadata: {name: creds}
      spec:
        secretTargetRef:
          - {parameter: username, name: creds, key: username}
          - {parameter: password, name: creds, key: password}
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: kafka
          metadata:
            bootstrapServers: "broker.example.com:9093"
            consumerGroup: workers
            topic: tasks
            lagThreshold: "50"
            sasl: sasl_plaintext
            tls: enable
          authenticationRef: {name: creds}
  findings: ["deny trigger-value spec.triggers[0].metadata.sasl"]

kafka sasl tls from secret:
  why: sasl and tls may come from the Secret, and KEDA trims the trailing newline
  source: https://github.com/kedacore/keda/issues/4689
  state:
    - apiVersion: v1
      kind: Secret
      metadata: {name: creds}
      stringData: {sasl: "plaintext\n", tls: "enable\n", username: placeholder, password: placeholder}
    - kind: TriggerAuthentication
      metadata: {name: creds}
      spec:
        secretTargetRef:
          - {parameter: sasl, name: creds, key: sasl}
          - {parameter: tls, name: creds, key: tls}
          - {parameter: username, name: creds, key: username}
          - {parameter: password, name: creds, key: password}
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: kafka
          metadata:
            bootstrapServers: "broker.example.com:9093"
            consumerGroup: workers
            topic: tasks
            lagThreshold: "50"
          authenticationRef: {name: creds}

kafka sasl without auth ref:
  why: SASL credentials can come only from a TriggerAuthentication and none is referenced
  source: https://github.com/kedacore/keda/issues/6977  # the nearest report
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: kafka
          metadata:
            bootstrapServers: "broker.example.com:9093"
            consumerGroup: workers
            topic: tasks
            lagThreshold: "50"
            sasl: scram_sha512
            tls: enable
  findings: ["deny trigger-credential-missing spec.triggers[0].authenticationRef"]

kafka tls bad enum:
  why: tls takes only enable or disable, so the scaler cannot be built
  source: https://github.com/kedacore/keda/issues/2608
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: kafka
          metadata:
            bootstrapServers: "broker.example.com:9093"
            consumerGroup: workers
            topic: tasks
            lagThreshold: "50"
            tls: enabled
  findings: ["deny trigger-value spec.triggers[0].metadata.tls"]

metadata unquoted number:
  why: metadata values must be strings, and the CRD schema refuses a number
  source: https://github.com/kedacore/keda-docs/pull/350
  object: {kind: ScaledObject, spec: {triggers: [{type: cpu, metricType: Utilization, metadata: {value: 70}}]}}
  findings: ["deny wrong-type spec.triggers[0].metadata.value"]

metrictype inside metadata:
  why: metricType belongs beside metadata, so the HPA silently uses AverageValue
  source: https://github.com/kedacore/keda/issues/5472
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: prometheus
          metadata:
            serverAddress: "https://metrics.example.com"
            query: sum(jobs_waiting)
            threshold: "20"
            metricType: Value
  findings: ["warn trigger-key-ignored spec.triggers[0].metadata.metricType"]

metrictype utilization on external:
  why: Utilization works only for cpu and memory
  source: https://github.com/kedacore/keda/issues/6786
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
      triggers:
        - type: prometheus
          metricType: Utilization
          metadata: {serverAddress: "https://metrics.example.com", query: sum(jobs_waiting), threshold: "20"}
  findings: ["deny trigger-metric-type spec.triggers[0].metricType"]

prometheus bearer without auth ref:
  why: a bearer token can come only from a TriggerAuthentication and none is referenced
  source: https://github.com/grafana/mimir/pull/11709  # the nearest report
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: prometheus
          metadata:
            serverAddress: "https://metrics.example.com"
            query: sum(jobs_waiting)
            threshold: "20"
            authModes: bearer
  findings: ["deny trigger-credential-missing spec.triggers[0].authenticationRef"]

prometheus credentials without authmodes:
  why: the token is never sent because no auth mode is set
  source: https://github.com/grafana/mimir/pull/11709
  state:
    - {apiVersion: v1, kind: Secret, metadata: {name: creds}, stringData: {bearerToken: placeholder}}
    - kind: TriggerAuthentication
      metadata: {name: creds}
      spec: {secretTargetRef: [{parameter: bearerToken, name: creds, key: bearerToken}]}
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: prometheus
          metadata: {serverAddress: "https://metrics.example.com", query: sum(jobs_waiting), threshold: "20"}
          authenticationRef: {name: creds}
  findings: ["warn credential-unused spec.triggers[0].metadata.authModes"]

prometheus pod identity no authmodes:
  why: pod identity is used without authModes
  source: https://github.com/kserve/kserve/pull/6004
  state: [{kind: TriggerAuthentication, metadata: {name: identity}, spec: {podIdentity: {provider: azure-workload}}}]
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: prometheus
          metadata: {serverAddress: "https://metrics.example.com", query: sum(jobs_waiting), threshold: "20"}
          authenticationRef: {name: identity}

prometheus server address missing:
  why: serverAddress is required and has no other source
  source: https://github.com/kedacore/keda/issues/2566
  object:
    kind: ScaledObject
    spec: {triggers: [{type: prometheus, metadata: {query: sum(jobs_waiting), threshold: "20"}}]}
  findings: ["deny trigger-parameter-missing spec.triggers[0].metadata.serverAddress"]

prometheus threshold decimal:
  why: the prometheus threshold is a float
  source: https://github.com/kedacore/keda/issues/2729
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: prometheus
          metadata: {serverAddress: "https://metrics.example.com", query: sum(jobs_waiting), threshold: "0.5"}

prometheus threshold zero:
  why: the API server refuses an HPA whose target is not positive
  source: https://github.com/kedacore/keda/issues/5857
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: prometheus
          metadata: {serverAddress: "https://metrics.example.com", query: sum(jobs_waiting), threshold: "0"}
  findings: ["deny trigger-target spec.triggers[0].metadata.threshold"]

servicebus key from other scaler:
  why: this scaler reads messageCount, so the default of 5 applies silently
  source: https://github.com/kedacore/keda/issues/6721
  state:
    - {apiVersion: v1, kind: Secret, metadata: {name: creds}, stringData: {connection: placeholder}}
    - kind: TriggerAuthentication
      metadata: {name: creds}
      spec: {secretTargetRef: [{parameter: connection, name: creds, key: connection}]}
  object:
    kind: ScaledObject
    spec:
      triggers:
        - {type: azure-servicebus, metadata: {queueName: tasks, queueLength: "100"}, authenticationRef: {name: creds}}
  findings: ["warn trigger-key-ignored spec.triggers[0].metadata.queueLength"]

trigger type unknown:
  why: no scaler has this type
  source: https://github.com/jaseci-labs/jac/issues/9236
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: promethues
          metadata: {serverAddress: "https://metrics.example.com", query: sum(jobs_waiting), threshold: "20"}
  findings: ["deny unknown-scaler spec.triggers[0].type"]
