consumer never woken:
  why: at zero replicas no request arrives to start the consumer
  object:
    kind: Function
    spec: {run: {kafka: {brokers: "kafka.example.com:9092", topic: orders, consumerGroup: orders}}, scale: {min: 0}}
  findings: [deny consumer-scaled-by-http spec.scale.min]

consumer scaled by http:
  why: lag will not add replicas
  object:
    kind: Function
    spec: {run: {kafka: {brokers: "kafka.example.com:9092", topic: orders, consumerGroup: orders}}}
  findings: [warn consumer-scaled-by-http spec.scale.keda.triggers]
  defaults: {spec.scale.keda.triggers: [{type: http}]}

cooldown zero:
  why: must be at least 1
  object: {kind: Function, spec: {scale: {keda: {cooldownPeriod: 0, triggers: [{type: http}]}}}}
  findings: [deny interval-out-of-range spec.scale.keda.cooldownPeriod]

http with kafka:
  why: each would need its own scaler on one Deployment
  object:
    kind: Function
    spec:
      run: {kafka: {brokers: "kafka.example.com:9092", topic: orders, consumerGroup: orders}}
      scale: {keda: {triggers: [{type: http}, {type: kafka}]}}
  findings: [deny function-triggers spec.scale.keda.triggers]

invalid but untouched:
  why: a label edit on an object stored before the webhook was installed
  old: {kind: Function, spec: {scale: {min: 5, max: 2}}}
  object: {kind: Function, metadata: {labels: {team: a}}, spec: {scale: {min: 5, max: 2}}}
  defaults: {spec.scale.keda: null}

keda block on knative:
  why: it would be ignored
  object: {kind: Function, spec: {deployer: knative, scale: {keda: {triggers: [{type: http}]}}}}
  findings: [deny scale-for-other-deployer spec.scale.keda]

keda max zero:
  why: an HPA needs a maximum of at least 1
  object: {kind: Function, spec: {scale: {min: 0, max: 0}}}
  findings: [deny replicas-out-of-range spec.scale.max]

keda with kpa:
  why: the two blocks exclude each other
  object: {kind: Function, spec: {scale: {keda: {triggers: [{type: http}]}, kpa: {metric: rps}}}}
  findings: [deny scale-for-other-deployer spec.scale.kpa]

knative max zero:
  why: 0 means no limit to Knative
  object: {kind: Function, spec: {deployer: knative, scale: {min: 1, max: 0}}}

kpa target too small:
  why: the floor is 0.01, not 0
  object: {kind: Function, spec: {scale: {kpa: {target: 0.005}}, deployer: null}}
  findings: [deny invalid-kpa spec.scale.kpa.target]

kpa valid:
  why: the lowest target and the highest utilization
  object: {kind: Function, spec: {scale: {kpa: {metric: rps, target: 0.01, utilization: 100}}, deployer: null}}

lag on http:
  why: a kafka setting on an http trigger
  object: {kind: Function, spec: {scale: {keda: {triggers: [{type: http, lagThreshold: 5}]}}}}
  findings: ["deny function-trigger-setting spec.scale.keda.triggers[0].lagThreshold"]

lag threshold zero:
  why: must be at least 1
  object:
    kind: Function
    spec:
      run: {kafka: {brokers: "kafka.example.com:9092", topic: orders, consumerGroup: orders}}
      scale: {keda: {triggers: [{type: kafka, lagThreshold: 0}]}}
  findings: ["deny function-trigger-setting spec.scale.keda.triggers[0].lagThreshold"]

min above int32:
  why: would wrap when narrowed
  object: {kind: Function, spec: {deployer: raw, scale: {min: 2147483648}}}
  findings: [deny replicas-out-of-range spec.scale.min]

min negative:
  why: for every deployer
  object: {kind: Function, spec: {deployer: raw, scale: {min: -1}}}
  findings: [deny replicas-out-of-range spec.scale.min]

name too long for http:
  why: <name>-interceptor-bridge must fit 63 characters
  object: {kind: Function, metadata: {name: fffffffffffffffffffffffffffffffffffffffffffff}}
  findings: [deny name-too-long metadata.name]

observed deployer only:
  why: deploy.deployer stands in when deployer is unset
  object: {kind: Function, spec: {deploy: {deployer: keda}, deployer: null}}
  defaults: {spec.scale.keda.triggers: [{type: http}]}

polling with http:
  why: the HTTP add-on fixes its own interval
  object: {kind: Function, spec: {scale: {keda: {pollingInterval: 5, triggers: [{type: http}]}}}}
  findings: [warn polling-ignored spec.scale.keda.pollingInterval]

route with kafka:
  why: a Kafka-scaled function gets no route
  object:
    kind: Function
    spec:
      run: {kafka: {brokers: "kafka.example.com:9092", topic: orders, consumerGroup: orders}}
      scale: {keda: {triggers: [{type: kafka}]}}
      expose: route
  findings: [deny expose-ineffective spec.expose]

scaler switch:
  why: the old scaler has to go before the new one comes
  old: {kind: Function, spec: {scale: {keda: {triggers: [{type: http}]}}}}
  object:
    kind: Function
    spec:
      run: {kafka: {brokers: "kafka.example.com:9092", topic: orders, consumerGroup: orders}}
      scale: {keda: {triggers: [{type: kafka}]}}
  findings: [warn scaler-switch spec.scale.keda.triggers]

trigger cron:
  why: no deployer builds it; only http and kafka are offered as choices
  object: {kind: Function, spec: {scale: {keda: {triggers: [{type: cron}]}}}}
  findings: ["deny function-triggers spec.scale.keda.triggers[0].type"]

trigger repeated:
  why: the second would be ignored
  object: {kind: Function, spec: {scale: {keda: {triggers: [{type: http}, {type: http, targetValue: 5}]}}}}
  findings: ["deny function-triggers spec.scale.keda.triggers[1]"]

triggers empty:
  why: an empty list written on purpose is not defaulted
  object: {kind: Function, spec: {scale: {keda: {triggers: []}}}}
  findings: [deny function-triggers spec.scale.keda.triggers]
