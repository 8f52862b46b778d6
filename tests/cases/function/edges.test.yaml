the longest http name:
  object: {kind: Function, metadata: {name: a2345678901234567890123456789012345678901234}}

a name that starts with a digit:
  object: {kind: Function, metadata: {name: 1orders}}
  findings: [deny invalid-name metadata.name]

48 characters with kafka:
  object:
    kind: Function
    metadata: {name: a23456789012345678901234567890123456789012345678}
    spec: &consumer
      scale: &on-kafka {keda: {triggers: [{type: kafka}]}}
      run: {kafka: &kafka {brokers: "kafka.data.svc:9092", topic: orders, consumerGroup: orders}}

57 characters with kafka:
  object: {kind: Function, metadata: {name: a23456789012345678901234567890123456789012345678901234567}, spec: *consumer}
  findings: [warn name-too-long metadata.name]
  says: use at most 48

58 characters with kafka:
  object: {kind: Function, metadata: {name: a234567890123456789012345678901234567890123456789012345678}, spec: *consumer}
  findings: [deny name-too-long metadata.name]

53 characters with credentials:
  object:
    kind: Function
    metadata: {name: a2345678901234567890123456789012345678901234567890123}
    spec:
      scale: *on-kafka
      run: {kafka: {<<: *kafka, securityProtocol: SASL_SSL, sasl: {user: a, password: "{{secret:k.v1:p}}"}}}
  findings: [deny name-too-long metadata.name]
  says: use at most 52

bounds of a raw function:
  object: {kind: Function, spec: {deployer: raw, scale: {min: 3, max: 2}}}
  findings: [deny min-above-max spec.scale.min]

a minimum past 32 bits is one finding:
  object: {kind: Function, spec: {scale: {min: 2147483648}}}
  findings: [deny replicas-out-of-range spec.scale.min]

an empty keda block:
  object: {kind: Function, spec: {scale: {keda: {}}}}
  findings: [deny function-triggers spec.scale.keda.triggers]

a misspelt trigger:
  object: {kind: Function, spec: {scale: {keda: {triggers: [{type: HTTP}]}}}}
  findings: ["deny function-triggers spec.scale.keda.triggers[0].type"]
  says: did you mean "http"?

http's setting on kafka:
  object: {kind: Function, spec: {<<: *consumer, scale: {keda: {triggers: [{type: kafka, targetValue: 5, activationLagThreshold: -1}]}}}}
  findings:
    - deny function-trigger-setting spec.scale.keda.triggers[0].targetValue
    - deny function-trigger-setting spec.scale.keda.triggers[0].activationLagThreshold

kpa under raw:
  object: {kind: Function, spec: {deployer: raw, scale: {kpa: {target: 5}}}}
  findings: [deny scale-for-other-deployer spec.scale.kpa]

every kpa bound:
  object: {kind: Function, spec: {deployer: null, scale: {kpa: {metric: cpu, utilization: 100.5}}}}
  findings: [deny invalid-kpa spec.scale.kpa.metric, deny invalid-kpa spec.scale.kpa.utilization]

an unknown deployer hides what depends on it:
  object: {kind: Function, spec: {deployer: kead, scale: *on-kafka}}
  findings: [deny unknown-choice spec.deployer]

another runtime with kafka:
  object: {kind: Function, spec: {<<: *consumer, runtime: python}}
  findings: [warn kafka-handler spec.runtime]

kafka under knative:
  object: {kind: Function, spec: {deployer: knative, run: {kafka: *kafka}}}
  findings: [warn consumer-scaled-by-http spec.run.kafka]

kafka under raw:
  object: {kind: Function, spec: {deployer: raw, run: {kafka: {<<: *kafka, securityProtocol: SSL, tls: {caCert: /in/image.crt}}}}}

sasl without its protocol:
  object: {kind: Function, spec: {scale: *on-kafka, run: {kafka: {<<: *kafka, sasl: {user: a, password: "{{ hunter2"}}}}}
  findings: [deny kafka-security spec.run.kafka.sasl, deny malformed-reference spec.run.kafka.sasl.password]
  neverSays: hunter2

a protocol in lower case:
  object: {kind: Function, spec: {scale: *on-kafka, run: {kafka: {<<: *kafka, securityProtocol: ssl, tls: {skipVerify: true}}}}}
  findings: [deny kafka-security spec.run.kafka.securityProtocol]
  says: did you mean "SSL"?

a leading space makes a literal, and spaces around colons are malformed:
  object:
    kind: Function
    spec:
      scale: *on-kafka
      run: {kafka: {<<: *kafka, securityProtocol: SASL_SSL, sasl: {user: "{{ secret : a : b }}", password: " {{ hunter2 }}"}}}
  findings: [deny malformed-reference spec.run.kafka.sasl.user, warn literal-password spec.run.kafka.sasl.password]
  neverSays: hunter2

tls paths are normalised, and only the direct parent counts:
  object:
    kind: Function
    spec:
      scale: *on-kafka
      run:
        kafka: {<<: *kafka, securityProtocol: SSL, tls: {caCert: /etc//tls/x/../ca.crt, clientCert: /etc/tls/a/c, clientKey: /etc/tls-2/k}}
        volumes: [{secret: tls, path: /etc/tls/}]
  findings: [deny tls-file-not-in-secret spec.run.kafka.tls.clientCert, deny tls-file-not-in-secret spec.run.kafka.tls.clientKey]
  says: with path "/etc/tls/a"

delivery:
  object: {kind: Function, spec: {scale: *on-kafka, run: {kafka: {<<: *kafka, delivery: {retry: -1, backoffPolicy: linear, timeout: "30"}}}}}
  findings: [deny invalid-delivery spec.run.kafka.delivery.retry, deny invalid-delivery spec.run.kafka.delivery.timeout]

every valid form of variable:
  object:
    kind: Function
    spec:
      build: {buildEnvs: [{name: A, value: "{{ env:HOME }}"}]}
      run: {envs: [{name: a.b-c, value: ""}, {name: B, value: "{{configMap:a-b:c.d}}"}, {value: "{{ secret:all }}"}]}

every faulty form of variable:
  object:
    kind: Function
    spec:
      build: {buildEnvs: [{value: a}, {name: A, value: "{{ secret:a:b }}"}]}
      run: {envs: [{name: A}, {name: A, value: "{{hunter2}}"}, {value: hunter2}, {name: B, value: "{{ secret:a.b:c }}"}]}
  findings:
    - deny invalid-env spec.run.envs[0].value
    - deny invalid-env spec.run.envs[1].name
    - deny malformed-reference spec.run.envs[1].value
    - deny malformed-reference spec.run.envs[2].value
    - deny malformed-reference spec.run.envs[3].value
    - deny invalid-env spec.build.buildEnvs[0].name
    - deny malformed-reference spec.build.buildEnvs[1].value
  neverSays: hunter2

labels:
  object: {kind: Function, spec: {deploy: {labels: [{key: example.com/a}, {key: example.com/a, value: b}, {value: b}]}}}
  findings: ["deny invalid-label spec.deploy.labels[2].key"]

volumes:
  object:
    kind: Function
    spec:
      run:
        volumes:
          - {path: /a}
          - {path: /a/, persistentVolumeClaim: {readOnly: true}}
          - {emptyDir: {medium: memory, sizeLimit: 1GB}}
          - {path: /b, secret: tls.v1}
          - {path: /c, emptyDir: {}}
  findings:
    - deny invalid-volume spec.run.volumes[0]
    - deny invalid-volume spec.run.volumes[1].persistentVolumeClaim.claimName
    - deny invalid-volume spec.run.volumes[1].path
    - deny invalid-volume spec.run.volumes[2].emptyDir.medium
    - deny invalid-volume spec.run.volumes[2].emptyDir.sizeLimit
    - deny invalid-volume spec.run.volumes[2].path
    - warn invalid-volume spec.run.volumes[3].secret

resources:
  object: {kind: Function, spec: {deploy: {options: {resources: {requests: {cpu: "2"}, limits: {cpu: 500m, concurrency: -1}}}}}}
  findings:
    - warn invalid-resources spec.deploy.options.resources.requests.cpu
    - deny invalid-resources spec.deploy.options.resources.limits.concurrency

an scp address:
  object: {kind: Function, spec: {build: {source: {url: "git@example.com:shop/orders.git"}}}}

what func noted at its last deploy:
  object: {kind: Function, spec: {deploy: {deployer: keda, scalerType: kafka}}}
  findings: [warn scaler-switch spec.scale.keda.triggers]

the new place wins, even when empty:
  object: {kind: Function, spec: {deployer: knative, scale: {}, options: {scale: {min: -1}}}}
  findings: [warn legacy-layout spec.options.scale]
  says: is overridden by spec.scale

a migrated setting is judged:
  object: {kind: Function, spec: {envs: [{name: "1", value: a}]}}
  findings: ["deny invalid-env spec.run.envs[0].name", warn legacy-layout spec.envs]

the misspelt claim is a source:
  object: {kind: Function, spec: {run: {volumes: [{path: /a, presistentVolumeClaim: {claimName: data}}]}}}
  findings: ["warn legacy-layout spec.run.volumes[0].presistentVolumeClaim"]

a fault in a legacy block is kept when an update first copies it:
  old: {kind: Function, spec: {options: &upside-down {scale: {min: 5, max: 2}}}}
  object: {kind: Function, spec: {options: *upside-down, image: example.com/orders}}
  findings: [warn min-above-max spec.scale.min, warn legacy-layout spec.options.scale]

another fault in a legacy block is new:
  old: {kind: Function, spec: {options: *upside-down}}
  object: {kind: Function, spec: {options: {scale: {min: 6, max: 2}}}}
  findings: [deny min-above-max spec.scale.min, warn legacy-layout spec.options.scale]

a maximum of 0, as Knative would read it:
  object: {kind: Function, spec: {scale: {max: 0}}}
  findings: [deny replicas-out-of-range spec.scale.max]
  says: does not mean "no limit"

empty legacy settings are absent:
  object: {kind: Function, spec: {volumes: [], envs: [], annotations: {}, options: {scale: {}}}}
