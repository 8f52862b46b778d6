a pause gains no maximum:
  why: it would take a running workload from its implicit 100 to 20
  state: [&twenty {kind: ScalingPolicy, spec: {defaults: {maxReplicas: 20, cooldownPeriod: 600}}}]
  old: &implicit {kind: ScaledObject, spec: {minReplicaCount: 0, maxReplicaCount: null}}
  patch: {metadata: {annotations: {autoscaling.keda.sh/paused: "true"}}}
  defaults: {spec.maxReplicaCount: null, spec.cooldownPeriod: null}

a change of spec gains none either:
  state: [*twenty]
  old: *implicit
  patch: {spec: {pollingInterval: 10}}
  defaults: {spec.maxReplicaCount: null, spec.cooldownPeriod: null}

a replace keeps what it omits:
  state: [*twenty]
  admitted: true
  old: *implicit
  object: {kind: ScaledObject, spec: {minReplicaCount: 1, maxReplicaCount: null}}
  defaults: {spec.maxReplicaCount: 20, spec.cooldownPeriod: 600}

an injected maximum follows a raised minimum:
  state: [*twenty]
  admitted: true
  old: *implicit
  patch: {spec: {minReplicaCount: 30}}
  defaults: {spec.maxReplicaCount: 30}

a stored Function gets func's own maximum:
  state: [*twenty]
  old: {kind: Function}
  patch: {spec: {image: example.com/orders}}
  defaults: {spec.scale.max: 10}

a new deployer gets the policy's:
  state: [*twenty]
  old: {kind: Function, spec: {deployer: raw}}
  patch: {spec: {deployer: keda}}
  findings: [warn scaler-switch spec.deployer]
  defaults: {spec.scale.max: 20}

a restored object keeps its recorded default:
  state: [*twenty]
  object:
    kind: ScaledObject
    metadata: {annotations: {scalegate.dev/defaulted: '{"version":1,"injected":{"spec.maxReplicaCount":40}}'}}
    spec: {maxReplicaCount: 40}
  defaults: {spec.maxReplicaCount: 40}

pausing a job injects no container name:
  why: a new generation makes KEDA delete the running Jobs
  old:
    kind: ScaledJob
    spec:
      jobTargetRef: {template: {spec: {containers: [{name: app, env: [{name: BROKERS, value: x}]}, {name: logs}]}}}
      triggers: [{type: kafka, metadata: {bootstrapServersFromEnv: BROKERS, consumerGroup: a}}]
  patch: {metadata: {annotations: {autoscaling.keda.sh/paused: "true"}}}
  defaults: {spec.envSourceContainerName: null}

a field that an update removes gets its default, and no other field does:
  state: [*twenty]
  old: {kind: ScaledObject, spec: {minReplicaCount: 0, maxReplicaCount: 15}}
  object: {kind: ScaledObject, spec: {minReplicaCount: 0, maxReplicaCount: null}}
  defaults: {spec.maxReplicaCount: 20, spec.cooldownPeriod: null}

a removed cooldown gets its default:
  state: [*twenty]
  old: {kind: ScaledObject, spec: {minReplicaCount: 0, maxReplicaCount: null, cooldownPeriod: 30}}
  object: {kind: ScaledObject, spec: {minReplicaCount: 0, maxReplicaCount: null}}
  defaults: {spec.maxReplicaCount: null, spec.cooldownPeriod: 600}

a Function's removed maximum gets the policy's:
  state: [*twenty]
  old: {kind: Function, spec: {scale: {max: 15}}}
  object: {kind: Function}
  defaults: {spec.scale.max: 20}
