cap as audit:
  why: recorded, not shown
  state:
    - kind: ScalingPolicy
      metadata: {name: cap-as-audit}
      spec: {objectSelector: {matchLabels: {case: cap-as-audit}}, limits: {maxReplicas: 5}, action: Audit}
  object:
    kind: ScaledObject
    metadata: {labels: {case: cap-as-audit}}
    spec:
      minReplicaCount: 0
      triggers: [{type: cron, metadata: {desiredReplicas: "2", start: "0 8 * * *", end: "0 18 * * *", timezone: UTC}}]
  findings: [audit max-replicas spec.maxReplicaCount]

cap as warning:
  why: a policy being rolled out
  state:
    - kind: ScalingPolicy
      metadata: {name: cap-as-warning}
      spec: {objectSelector: {matchLabels: {case: cap-as-warning}}, limits: {maxReplicas: 5}, action: Warn}
  object:
    kind: ScaledObject
    metadata: {labels: {case: cap-as-warning}}
    spec:
      minReplicaCount: 0
      triggers: [{type: cron, metadata: {desiredReplicas: "2", start: "0 8 * * *", end: "0 18 * * *", timezone: UTC}}]
  findings: [warn max-replicas spec.maxReplicaCount]

cap exceeded:
  why: 10 is above the cap; the message names the policy
  state:
    - kind: ScalingPolicy
      metadata: {name: cap-exceeded}
      spec: {objectSelector: {matchLabels: {case: cap-exceeded}}, limits: {maxReplicas: 5}}
  object:
    kind: ScaledObject
    metadata: {labels: {case: cap-exceeded}}
    spec:
      minReplicaCount: 0
      triggers: [{type: cron, metadata: {desiredReplicas: "2", start: "0 8 * * *", end: "0 18 * * *", timezone: UTC}}]
  findings: [deny max-replicas spec.maxReplicaCount]
  says: cap-exceeded

cap implicit maximum:
  why: an omitted maximum is 100
  state:
    - kind: ScalingPolicy
      metadata: {name: cap-implicit-maximum}
      spec: {objectSelector: {matchLabels: {case: cap-implicit-maximum}}, limits: {maxReplicas: 50}}
  object:
    kind: ScaledObject
    metadata: {labels: {case: cap-implicit-maximum}}
    spec:
      minReplicaCount: 0
      triggers: [{type: cron, metadata: {desiredReplicas: "2", start: "0 8 * * *", end: "0 18 * * *", timezone: UTC}}]
      maxReplicaCount: null
  findings: [deny max-replicas spec.maxReplicaCount]

cap on function:
  why: one policy covers every kind
  state:
    - kind: ScalingPolicy
      metadata: {name: cap-on-function}
      spec: {objectSelector: {matchLabels: {case: cap-on-function}}, limits: {maxReplicas: 5}}
  object: {kind: Function, metadata: {labels: {case: cap-on-function}}, spec: {scale: {max: 8}}}
  findings: [deny max-replicas spec.scale.max]

default maximum:
  why: the default brings it under the cap
  state:
    - kind: ScalingPolicy
      metadata: {name: default-maximum}
      spec:
        objectSelector: {matchLabels: {case: default-maximum}}
        limits: {maxReplicas: 5}
        defaults: {maxReplicas: 4}
  object:
    kind: ScaledObject
    metadata: {labels: {case: default-maximum}}
    spec:
      minReplicaCount: 0
      triggers: [{type: cron, metadata: {desiredReplicas: "2", start: "0 8 * * *", end: "0 18 * * *", timezone: UTC}}]
      maxReplicaCount: null
  defaults: {spec.maxReplicaCount: 4}

exempted:
  why: until it expires
  state:
    - kind: ScalingPolicy
      metadata: {name: exempted}
      spec:
        objectSelector: {matchLabels: {case: exempted}}
        limits: {maxReplicas: 5}
        exemptions: [{name: orders, rules: [max-replicas], reason: launch, expires: "2099-01-01T00:00:00Z"}]
  object:
    kind: ScaledObject
    metadata: {labels: {case: exempted}}
    spec:
      minReplicaCount: 0
      triggers: [{type: cron, metadata: {desiredReplicas: "2", start: "0 8 * * *", end: "0 18 * * *", timezone: UTC}}]

policy names unknown rule:
  why: a misspelt id would silently do nothing
  object:
    kind: ScalingPolicy
    metadata: {name: misspelt}
    spec: {objectSelector: {matchLabels: {case: misspelt}}, rules: {literal-pasword: Deny}}
  findings: [deny policy-unknown-rule spec.rules.literal-pasword]
  says: literal-password

quota below maximum:
  why: 10 replicas need 5 cpu and the quota is 2
  state:
    - kind: Deployment
      spec:
        template:
          spec: {containers: [{name: app, image: "registry.example.com/app:1.0", resources: {requests: {cpu: 500m}}}]}
    - {kind: ResourceQuota, spec: {hard: {requests.cpu: "2"}}}
  object:
    kind: ScaledObject
    spec:
      minReplicaCount: 0
      triggers: [{type: cron, metadata: {desiredReplicas: "2", start: "0 8 * * *", end: "0 18 * * *", timezone: UTC}}]
  findings: [warn max-exceeds-quota spec.maxReplicaCount]

rule raised:
  why: a warning made a denial
  state:
    - kind: ScalingPolicy
      metadata: {name: rule-raised}
      spec: {objectSelector: {matchLabels: {case: rule-raised}}, rules: {literal-password: Deny}}
  object:
    kind: Function
    metadata: {labels: {case: rule-raised}}
    spec:
      run:
        kafka:
          brokers: "kafka.example.com:9092"
          topic: orders
          consumerGroup: orders
          securityProtocol: SASL_SSL
          sasl: {mechanism: SCRAM-SHA-512, user: "{{ secret:kafka:user }}", password: not-a-real-password}
      scale: {keda: {triggers: [{type: kafka}]}}
  findings: [deny literal-password spec.run.kafka.sasl.password]

trigger type not listed:
  why: only kafka is permitted
  state:
    - kind: ScalingPolicy
      metadata: {name: trigger-type-not-listed}
      spec: {objectSelector: {matchLabels: {case: trigger-type-not-listed}}, limits: {triggerTypes: [kafka]}}
  object:
    kind: ScaledObject
    metadata: {labels: {case: trigger-type-not-listed}}
    spec:
      minReplicaCount: 0
      triggers: [{type: cron, metadata: {desiredReplicas: "2", start: "0 8 * * *", end: "0 18 * * *", timezone: UTC}}]
  findings: ["deny trigger-types spec.triggers[0].type"]

parallelism takes the pods past the cap:
  state: &cap [{kind: ScalingPolicy, spec: {limits: {maxReplicas: 20}}}]
  object: {kind: ScaledJob, spec: {jobTargetRef: {parallelism: 5}}}
  findings: [deny max-replicas spec.jobTargetRef.parallelism]
  says: ["10 Jobs of 5 pods can run 50 pods", "set it to 2 or less, or maxReplicaCount to 4 or less"]

parallelism within the cap:
  state: *cap
  object: {kind: ScaledJob, spec: {jobTargetRef: {parallelism: 2}}}

completions hold parallelism down:
  state: *cap
  object: {kind: ScaledJob, spec: {jobTargetRef: {parallelism: 5, completions: 1}}}

a default maximum leaves room for parallelism:
  state: [{kind: ScalingPolicy, spec: {limits: {maxReplicas: 20}, defaults: {maxReplicas: 20}}}]
  object: {kind: ScaledJob, spec: {maxReplicaCount: null, jobTargetRef: {parallelism: 5}}}
  defaults: {spec.maxReplicaCount: 4}

a custom strategy that ignores running Jobs:
  state: *cap
  object: {kind: ScaledJob, spec: {scalingStrategy: {strategy: custom, customScalingRunningJobPercentage: "0"}}}
  findings: [deny max-replicas spec.scalingStrategy.customScalingRunningJobPercentage]
  says: ["any number of Jobs", 'set it to "1"']

a custom strategy that doubles the Jobs, up to the cap:
  state: *cap
  object: {kind: ScaledJob, spec: {scalingStrategy: {strategy: custom, customScalingRunningJobPercentage: "0.5"}}}

a custom strategy that doubles the Jobs, past the cap:
  state: *cap
  object:
    kind: ScaledJob
    spec: {maxReplicaCount: 11, scalingStrategy: {strategy: custom, customScalingRunningJobPercentage: "0.5"}}
  findings: [deny max-replicas spec.scalingStrategy.customScalingRunningJobPercentage]
  says: 22 pods can run

a validation sees the ceiling:
  state: [{kind: ScalingPolicy, spec: {validations: [{name: v, expression: scaling.max <= 20}]}}]
  object: {kind: ScaledObject, metadata: {annotations: {autoscaling.keda.sh/paused-replicas: "21"}}}
  findings: ["deny validation-failed metadata.annotations[autoscaling.keda.sh/paused-replicas]"]

the add-on would copy a pause above the cap:
  state: *cap
  object: {kind: HTTPScaledObject, metadata: {annotations: {autoscaling.keda.sh/paused-replicas: "21"}}}
  findings: ["deny max-replicas metadata.annotations[autoscaling.keda.sh/paused-replicas]"]

a route counts as http:
  state: [{kind: ScalingPolicy, spec: {limits: {triggerTypes: [http]}}}, &route {apiVersion: http.keda.sh/v1beta1, kind: InterceptorRoute, metadata: {name: orders}}]
  object: &routed
    kind: ScaledObject
    spec: {triggers: [{type: external-push, metadata: {scalerAddress: "keda-add-ons-http-external-scaler.keda:9090", interceptorRoute: orders}}]}

a route counts as external-push:
  state: [{kind: ScalingPolicy, spec: {limits: {triggerTypes: [external-push]}}}, *route]
  object: *routed

a route where neither type is permitted:
  state: [{kind: ScalingPolicy, spec: {limits: {triggerTypes: [kafka]}}}, *route]
  object: *routed
  findings: ["deny trigger-types spec.triggers[0].type"]

a validation sees a route as http:
  state: [{kind: ScalingPolicy, spec: {validations: [{name: v, expression: "!('http' in scaling.triggerTypes)"}]}}, *route]
  object: *routed
  findings: [deny validation-failed spec.triggers]

a route at another address is not http:
  state: [{kind: ScalingPolicy, spec: {limits: {triggerTypes: [http]}}}, *route]
  object: &elsewhere
    kind: ScaledObject
    spec: {triggers: [{type: external-push, metadata: {scalerAddress: "keda-add-ons-http-external-scaler.edge:9090", interceptorRoute: orders}}]}
  findings: ["deny trigger-types spec.triggers[0].type"]
  says: limits.httpScalerAddresses

a policy names that address:
  state:
    - {kind: ScalingPolicy, spec: {limits: {triggerTypes: [http], httpScalerAddresses: ["keda-add-ons-http-external-scaler.edge:9090"]}}}
    - *route
  object: *elsewhere

an address that only starts like the add-on's:
  state: [{kind: ScalingPolicy, spec: {limits: {triggerTypes: [http]}}}, *route]
  object:
    kind: ScaledObject
    spec: {triggers: [{type: external-push, metadata: {scalerAddress: "keda-add-ons-http-external-scaler.keda.example.com:9090", interceptorRoute: orders}}]}
  findings: ["deny trigger-types spec.triggers[0].type"]

another external scaler is not http:
  state: [{kind: ScalingPolicy, spec: {limits: {triggerTypes: [http]}}}]
  object: {kind: ScaledObject, spec: {triggers: [{type: external-push, metadata: {scalerAddress: "scaler.keda:9090"}}]}}
  findings: ["deny trigger-types spec.triggers[0].type"]

a policy for other kinds:
  state: &jobs [{kind: ScalingPolicy, spec: {kinds: [ScaledJob], limits: {maxReplicas: 5}, defaults: {maxReplicas: 5}}}]
  object: {kind: ScaledObject, spec: {maxReplicaCount: null}}
  defaults: {spec.maxReplicaCount: null}

a policy for this kind:
  state: *jobs
  object: {kind: ScaledJob}
  findings: [deny max-replicas spec.maxReplicaCount]
