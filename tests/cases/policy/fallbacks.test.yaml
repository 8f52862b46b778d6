# Before 2.17, KEDA scales a workload straight to its fallback. The object's maximum is 10.

a fallback above the cap:
  keda: 2.14-2.16
  state: &cap [{kind: ScalingPolicy, spec: {limits: {maxReplicas: 20}}}]
  object: &large {kind: ScaledObject, spec: {fallback: {failureThreshold: 3, replicas: 500}}}
  findings: &over-cap [warn ineffective-fallback spec.fallback.replicas, deny max-replicas spec.fallback.replicas]
  says: [set it to 20 or less, swings between 500 and the maximum of 10]

a release whose HPA caps the fallback:
  keda: [2.17, 2.21, unknown]
  state: *cap
  object: *large
  findings: &warned [warn ineffective-fallback spec.fallback.replicas]

a fallback at the cap:
  keda: 2.16
  state: *cap
  object: {kind: ScaledObject, spec: {fallback: {failureThreshold: 3, replicas: 20}}}
  findings: *warned

a fallback raised further:
  keda: 2.16
  state: *cap
  old: *large
  patch: {spec: {fallback: {replicas: 501}}}
  findings: *over-cap

a fallback lowered towards the cap:
  keda: 2.16
  state: *cap
  old: *large
  patch: {spec: {fallback: {replicas: 30}}}
  findings: &excused [warn ineffective-fallback spec.fallback.replicas, warn max-replicas spec.fallback.replicas]

a maximum lowered to the cap, past the fallback:
  keda: 2.16
  state: *cap
  old: {kind: ScaledObject, spec: {maxReplicaCount: 500, fallback: {failureThreshold: 3, replicas: 500}}}
  patch: {spec: {maxReplicaCount: 20}}
  findings: *excused

a pause that keeps the fallback:
  keda: 2.16
  state: *cap
  old: *large
  patch: {metadata: {annotations: {autoscaling.keda.sh/paused: "true"}}}
  findings: *excused

a fallback above the maximum, in a budget with room for it:
  keda: 2.14-2.16
  state: &budget [{kind: ScalingPolicy, spec: {limits: {namespaceReplicas: 25}}}]
  object: &above {kind: ScaledObject, spec: {fallback: {failureThreshold: 3, replicas: 15}}}
  findings: &uncounted [warn ineffective-fallback spec.fallback.replicas, deny namespace-replicas spec.fallback.replicas]
  says: set it to 10 or less, or raise spec.maxReplicaCount to 15

the same on a release whose HPA caps it:
  keda: [2.17, 2.21, unknown]
  state: *budget
  object: *above
  findings: *warned

a maximum that covers the fallback:
  keda: 2.16
  state: *budget
  object: &covered {kind: ScaledObject, spec: {maxReplicaCount: 15, fallback: {failureThreshold: 3, replicas: 15}}}

that maximum takes its share:
  keda: 2.16
  state: [{kind: ScalingPolicy, spec: {limits: {namespaceReplicas: 24}}}, *covered]
  object: {kind: ScaledJob}
  findings: [deny namespace-replicas spec.maxReplicaCount]

a maximum lowered below the fallback:
  keda: 2.16
  state: *budget
  old: *covered
  patch: {spec: {maxReplicaCount: 14}}
  findings: *uncounted

a maximum lowered further below a stored fallback:
  keda: 2.16
  state: *budget
  old: *above
  patch: {spec: {maxReplicaCount: 9}}
  findings: *uncounted

a maximum raised towards a stored fallback:
  keda: 2.16
  state: *budget
  old: *above
  patch: {spec: {maxReplicaCount: 12}}
  findings: &stored [warn ineffective-fallback spec.fallback.replicas, warn namespace-replicas spec.fallback.replicas]
  says: moves towards the limit

a pause that keeps a stored fallback:
  keda: 2.16
  state: *budget
  old: *above
  patch: {metadata: {annotations: {autoscaling.keda.sh/paused: "true"}}}
  findings: *stored

a validation counts the fallback:
  keda: 2.16
  state: &validated [{kind: ScalingPolicy, spec: {validations: [{name: small, expression: scaling.max <= 12}]}}]
  object: *above
  findings: [warn ineffective-fallback spec.fallback.replicas, deny validation-failed spec.fallback.replicas]

but not where the HPA caps it:
  keda: [2.17, unknown]
  state: *validated
  object: *above
  findings: *warned
