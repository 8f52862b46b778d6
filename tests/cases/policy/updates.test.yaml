a maximum lowered towards the cap:
  state: &cap [{kind: ScalingPolicy, spec: {limits: {maxReplicas: 10}}}]
  old: &large {kind: ScaledObject, spec: {maxReplicaCount: 500}}
  patch: {spec: {maxReplicaCount: 11}}
  findings: [warn max-replicas spec.maxReplicaCount]
  says: moves towards the limit

a maximum lowered to the cap:
  state: *cap
  old: *large
  patch: {spec: {maxReplicaCount: 10}}

a maximum raised further:
  state: *cap
  old: *large
  patch: {spec: {maxReplicaCount: 501}}
  findings: [deny max-replicas spec.maxReplicaCount]

the implicit maximum lowered:
  state: *cap
  old: {kind: ScaledObject, spec: {maxReplicaCount: null}}
  patch: {spec: {maxReplicaCount: 50}}
  findings: [warn max-replicas spec.maxReplicaCount]

a maximum removed for the implicit 100:
  state: *cap
  old: {kind: ScaledObject, spec: {maxReplicaCount: 50}}
  patch: {spec: {maxReplicaCount: null}}
  findings: [deny max-replicas spec.maxReplicaCount]

a minimum raised past the cap:
  state: *cap
  old: *large
  patch: {spec: {minReplicaCount: 500}}
  findings: [warn max-replicas spec.maxReplicaCount, deny max-replicas spec.minReplicaCount]

a minimum raised past the cap while the maximum is lowered:
  state: *cap
  old: {kind: HorizontalPodAutoscaler, spec: {maxReplicas: 500}}
  patch: {spec: {minReplicas: 400, maxReplicas: 400}}
  findings: [warn max-replicas spec.maxReplicas, deny max-replicas spec.minReplicas]

a minimum raised within the cap:
  state: *cap
  old: *large
  patch: {spec: {minReplicaCount: 10}}
  findings: [warn max-replicas spec.maxReplicaCount]

a minimum above the cap is lowered:
  state: *cap
  old: {kind: ScaledObject, spec: {minReplicaCount: 50, maxReplicaCount: 500}}
  patch: {spec: {minReplicaCount: 40}}
  findings: [warn max-replicas spec.maxReplicaCount]

a scaler above the cap turns to another workload:
  state:
    - {kind: ScalingPolicy, spec: {limits: {maxReplicas: 10}}}
    - {kind: Deployment, metadata: {name: billing}, spec: {selector: {matchLabels: {app: billing}}, template: {metadata: {labels: {app: billing}}}}}
  old: *large
  patch: {spec: {scaleTargetRef: {name: billing}, maxReplicaCount: 499}}
  findings: [deny max-replicas spec.maxReplicaCount]

an unlimited Knative function gets a maximum:
  state: *cap
  old: {kind: Function, spec: {deployer: knative}}
  patch: {spec: {scale: {max: 50}}}
  findings: [warn max-replicas spec.scale.max]

paused replicas lowered towards the cap:
  state: *cap
  old: &paused {kind: ScaledObject, metadata: {annotations: {autoscaling.keda.sh/paused-replicas: "50"}}}
  patch: {metadata: {annotations: {autoscaling.keda.sh/paused-replicas: "20"}}}
  findings: ["warn max-replicas metadata.annotations[autoscaling.keda.sh/paused-replicas]"]

paused replicas raised further:
  state: *cap
  old: *paused
  patch: {metadata: {annotations: {autoscaling.keda.sh/paused-replicas: "51"}}}
  findings: ["deny max-replicas metadata.annotations[autoscaling.keda.sh/paused-replicas]"]

polling slowed towards the limit:
  state: &slow [{kind: ScalingPolicy, spec: {limits: {minPollingInterval: 60}}}]
  old: &polling {kind: ScaledJob, spec: {pollingInterval: 5, rollout: {strategy: gradual}}}
  patch: {spec: {pollingInterval: 20}}
  findings: [warn min-polling-interval spec.pollingInterval]

polling made faster still:
  state: *slow
  old: *polling
  patch: {spec: {pollingInterval: 4}}
  findings: [deny min-polling-interval spec.pollingInterval]

a maximum raised to a pause that is above the cap:
  state: *cap
  old: *paused
  patch: {spec: {maxReplicaCount: 50}}
  findings: [deny max-replicas spec.maxReplicaCount, "warn max-replicas metadata.annotations[autoscaling.keda.sh/paused-replicas]"]

parallelism raised on a ScaledJob that is above the cap:
  state: *cap
  old: {kind: ScaledJob, spec: {maxReplicaCount: 50, rollout: {strategy: gradual}}}
  patch: {spec: {jobTargetRef: {parallelism: 2}}}
  findings: [deny max-replicas spec.jobTargetRef.parallelism]

a maximum raised under a strategy that has no bound:
  state: *cap
  old: &unbounded
    kind: ScaledJob
    spec: {rollout: {strategy: gradual}, scalingStrategy: {strategy: custom, customScalingRunningJobPercentage: "0"}}
  patch: {spec: {maxReplicaCount: 11}}
  findings: [deny max-replicas spec.scalingStrategy.customScalingRunningJobPercentage]

a maximum lowered under it:
  state: *cap
  old: *unbounded
  patch: {spec: {maxReplicaCount: 9}}
  findings: [warn max-replicas spec.scalingStrategy.customScalingRunningJobPercentage]
