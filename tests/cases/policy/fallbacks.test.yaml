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

a pause that keeps the fallback:
  keda: 2.16
  state: *cap
  old: *large
  patch: {metadata: {annotations: {autoscaling.keda.sh/paused: "true"}}}
  findings: *excused

a fallback above what is left of the budget:
  keda: 2.16
  state: &budget
    - {kind: ScalingPolicy, spec: {limits: {namespaceReplicas: 25}}}
    - {kind: ScaledJob}
  object: {kind: ScaledObject, spec: {fallback: {failureThreshold: 3, replicas: 16}}}
  findings: [warn ineffective-fallback spec.fallback.replicas, deny namespace-replicas spec.fallback.replicas]
  says: set it to 15 or less

a fallback within what is left of the budget:
  keda: 2.16
  state: *budget
  object: {kind: ScaledObject, spec: {fallback: {failureThreshold: 3, replicas: 15}}}
  findings: *warned
