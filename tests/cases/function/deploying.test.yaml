an autoscaling annotation under knative:
  source: https://github.com/knative/func/issues/307
  object: {kind: Function, spec: {deployer: null, deploy: &target {annotations: {autoscaling.knative.dev/target: "5"}}}}
  findings: ["deny autoscaling-annotation spec.deploy.annotations[autoscaling.knative.dev/target]"]
  says: set spec.scale.kpa.target

the same where no Knative Service is made:
  object: {kind: Function, spec: {deployer: raw, deploy: *target}}

a private key in place of its path:
  object:
    kind: Function
    spec:
      deployer: raw
      run:
        kafka:
          <<: &kafka {brokers: "kafka.data.svc:9092", topic: a, consumerGroup: a, securityProtocol: SSL}
          tls: {clientCert: /etc/tls/tls.crt, clientKey: "-----BEGIN PRIVATE KEY-----\nhunter2/x\n-----END PRIVATE KEY-----\n"}
  findings: [deny kafka-security spec.run.kafka.tls.clientKey]
  neverSays: hunter2

a key in another encoding:
  object:
    kind: Function
    spec:
      scale: {keda: {triggers: [{type: kafka}]}}
      run: {kafka: {<<: *kafka, tls: {caCert: /u3+7Qhunter2/AA==, clientCert: LS0tLS1Chunter2/x, clientKey: MIIEhunter2/x}}}
  findings:
    - deny tls-file-not-in-secret spec.run.kafka.tls.caCert
    - deny kafka-security spec.run.kafka.tls.clientCert
    - deny tls-file-not-in-secret spec.run.kafka.tls.clientKey
  neverSays: hunter2

a whole assignment as a variable's name:
  object: {kind: Function, spec: {run: {envs: [{name: PASSWORD=hunter2, value: ""}]}}}
  findings: ["deny invalid-env spec.run.envs[0].name"]
  neverSays: hunter2

a bare Service name among the brokers that KEDA reads:
  object: {kind: Function, spec: {scale: {keda: {triggers: [{type: kafka}]}}, run: &bare {kafka: {<<: *kafka, brokers: "kafka:9092"}}}}
  findings: [warn bare-service-name spec.run.kafka.brokers]

a broker that KEDA cannot connect to:
  object: {kind: Function, spec: {scale: {keda: {triggers: [{type: kafka}]}}, run: {kafka: {<<: *kafka, brokers: kafka.data.svc}}}}
  findings: [deny trigger-address spec.run.kafka.brokers]

one good broker beside it:
  object: {kind: Function, spec: {scale: {keda: {triggers: [{type: kafka}]}}, run: {kafka: {<<: *kafka, brokers: "a.data.svc, b.data.svc:9092"}}}}

a bare name that only the function resolves:
  object: {kind: Function, spec: {deployer: raw, run: *bare}}

a private key in any other field:
  object: {kind: Function, spec: {domain: &key "-----BEGIN PRIVATE KEY-----\nhunter2", run: {volumes: [{path: /a, secret: *key}]}}}
  findings: [deny invalid-address spec.domain, "warn invalid-volume spec.run.volumes[0].secret"]
  neverSays: hunter2

a misspelt runtime beside Kafka:
  object: {kind: Function, spec: {deployer: raw, runtime: GO, run: *bare}}
  findings: [warn kafka-handler spec.runtime]
  says: did you mean "go"?
