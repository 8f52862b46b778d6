default http keeps bounds:
  why: bounds that the user wrote stay, an explicit 0 included
  object: {kind: Function, spec: {scale: {min: 0, max: 3}}}
  defaults: {spec.scale.keda.triggers: [{type: http}], spec.scale.min: 0, spec.scale.max: 3}

default http trigger:
  why: deployer keda with no scale block gets the http trigger
  object: {kind: Function}
  defaults: {spec.scale.keda.triggers: [{type: http}], spec.scale.min: 1, spec.scale.max: 10}

default max follows min:
  why: an injected maximum must not block a later minimum
  admitted: true
  old: {kind: Function}
  patch: {spec: {scale: {min: 15}}}
  defaults: {spec.scale.max: 15}

default max meets min:
  why: the default maximum never falls below the minimum
  object: {kind: Function, spec: {scale: {min: 15}}}
  defaults: {spec.scale.keda.triggers: [{type: http}], spec.scale.max: 15}

defaults taken back:
  why: what was injected for keda goes when the deployer changes
  admitted: true
  old: {kind: Function}
  patch: {spec: {deployer: knative}}
  findings: [warn scaler-switch spec.deployer]
  defaults: {spec.scale.keda: null, spec.scale.max: null}

knative gets no scale:
  why: Knative's own cluster settings decide, so nothing is stamped
  object: {kind: Function, spec: {deployer: knative}}
  defaults: {spec.scale: null}

legacy kafka:
  why: copied to spec.run.kafka, not dropped
  object:
    kind: Function
    spec:
      deploy: {kafka: {brokers: "kafka.example.com:9092", topic: orders, consumerGroup: orders}}
      scale: {keda: {triggers: [{type: kafka}]}}
  findings: [warn legacy-layout spec.deploy.kafka]
  defaults: {spec.run.kafka: {brokers: "kafka.example.com:9092", topic: orders, consumerGroup: orders}}

legacy scale edited:
  why: the earlier copy must not hide the edit
  admitted: true
  old: {kind: Function, spec: {deploy: {options: {scale: {max: 4}}}, deployer: null}}
  patch: {spec: {deploy: {options: {scale: {max: 6}}}}}
  findings: [warn legacy-layout spec.deploy.options.scale]
  defaults: {spec.scale.max: 6}

legacy scale on keda:
  why: flat fields meant nothing to keda; migration must not make the object invalid
  object: {kind: Function, spec: {deploy: {options: {scale: {min: 2, max: 4, metric: rps}}}}}
  findings: [warn legacy-layout spec.deploy.options.scale, warn legacy-layout spec.deploy.options.scale]
  defaults: {spec.scale.keda.triggers: [{type: http}], spec.scale.min: 2, spec.scale.kpa: null}

legacy scale removed:
  why: the migrated copy stays
  admitted: true
  old: {kind: Function, spec: {deploy: {options: {scale: {max: 4}}}, deployer: null}}
  patch: {spec: {deploy: null}}
  defaults: {spec.scale.max: 4}

legacy scale:
  why: copied to spec.scale, the flat fields under kpa
  object:
    kind: Function
    spec: {deploy: {options: {scale: {min: 1, max: 4, metric: rps, target: 50}}}, deployer: null}
  findings: [warn legacy-layout spec.deploy.options.scale]
  defaults: {spec.scale: {min: 1, max: 4, kpa: {metric: rps, target: 50}}}
