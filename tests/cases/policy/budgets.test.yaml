# What a namespace's sum counts. The object is a ScaledJob of 10, so 11 more pass the budget.

an HPA that opts out of one scaler per workload:
  state:
    - &budget {kind: ScalingPolicy, spec: {limits: {namespaceReplicas: 20}}}
    - {kind: HorizontalPodAutoscaler, metadata: {annotations: {validations.keda.sh/hpa-ownership: "false"}}, spec: {maxReplicas: 11}}
  object: {kind: ScaledJob}
  findings: &over [deny namespace-replicas spec.maxReplicaCount]
  says: [to 21, set it to 9 or less]

an HPA that is being deleted:
  state:
    - *budget
    - {kind: HorizontalPodAutoscaler, metadata: {deletionTimestamp: "2030-01-01T00:00:00Z"}, spec: {maxReplicas: 11}}
  object: {kind: ScaledJob}
  findings: *over

an HPA that KEDA has not lowered yet:
  state:
    - *budget
    - {kind: ScaledObject, spec: {maxReplicaCount: 1}}
    - kind: HorizontalPodAutoscaler
      metadata: &kedas
        name: keda-hpa-orders
        ownerReferences: [{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, name: orders, controller: true}]
      spec: {maxReplicas: 11}
  object: {kind: ScaledJob}
  findings: *over

a ScaledObject and its HPA count once:
  state: [*budget, {kind: ScaledObject}, {kind: HorizontalPodAutoscaler, metadata: *kedas}]
  object: {kind: ScaledJob}

a pause above the maximum:
  state: [*budget, {kind: ScaledObject, metadata: {annotations: {autoscaling.keda.sh/paused-replicas: "11"}}}]
  object: {kind: ScaledJob}
  findings: *over

a knative Function:
  state: [*budget, {kind: Function, spec: {deployer: knative, scale: {max: 11}}}]
  object: {kind: ScaledJob}
  findings: *over

a knative Function without a maximum:
  state: [*budget, {kind: Function, spec: {deployer: knative}}]
  object: {kind: ScaledJob}
  findings: *over
  says: has no maximum
  neverSays: "2147483"

an HTTPScaledObject that only routes starts no pods:
  state:
    - *budget
    - {kind: HTTPScaledObject, metadata: {annotations: {httpscaledobject.keda.sh/skip-scaledobject-creation: "true"}}, spec: {replicas: {max: 100}}}
  object: {kind: ScaledJob}

a new knative Function needs a maximum:
  state: [*budget]
  object: {kind: Function, spec: {deployer: knative}}
  findings: [deny namespace-replicas spec.scale.max]
  says: set it between 1 and 20

it gets the policy's default:
  state: [{kind: ScalingPolicy, spec: {limits: {namespaceReplicas: 20}, defaults: {maxReplicas: 5}}}]
  object: {kind: Function, spec: {deployer: knative}}
  defaults: {spec.scale.max: 5}

a ScaledJob that is being deleted raises its parallelism:
  state: [*budget]
  old: {kind: ScaledJob, metadata: {deletionTimestamp: "2030-01-01T00:00:00Z"}, spec: {rollout: {strategy: gradual}}}
  patch: {spec: {jobTargetRef: {parallelism: 3}}}
  findings: [deny namespace-replicas spec.jobTargetRef.parallelism]
