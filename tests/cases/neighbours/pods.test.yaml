vpa-on-the-measured-resource:
  source: https://github.com/kubernetes/autoscaler/issues/1726
  state: &vpa [{kind: VerticalPodAutoscaler}]
  object: &hpa
    kind: HorizontalPodAutoscaler
    spec: {metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 70}}}]}
  findings: ["warn vpa-on-same-resource spec.metrics[0]"]

vpa-that-only-recommends:
  state: [{kind: VerticalPodAutoscaler, spec: {updatePolicy: {updateMode: "Off"}}}]
  object: *hpa

vpa-that-leaves-the-container-alone:
  state: [{kind: VerticalPodAutoscaler, spec: {resourcePolicy: {containerPolicies: [{containerName: app, mode: "Off"}]}}}]
  object: *hpa

vpa-of-another-workload:
  state: [{kind: VerticalPodAutoscaler, spec: {targetRef: {name: billing}}}]
  object: *hpa

vpa-beside-an-absolute-target:
  state: *vpa
  object: {kind: ScaledObject, spec: {triggers: [{type: cpu, metricType: AverageValue, metadata: {value: 400m}}]}}

budget-equals-the-minimum:
  source: https://github.com/kubernetes/ingress-nginx/issues/7034
  state: &two [{kind: PodDisruptionBudget, spec: {minAvailable: 2}}]
  object: &minimumOfTwo {kind: HorizontalPodAutoscaler, spec: {minReplicas: 2}}
  findings: [warn no-eviction-at-minimum spec.minReplicas]

budget-percentage-rounds-up:
  state: [{kind: PodDisruptionBudget, spec: {minAvailable: 51%}}]
  object: *minimumOfTwo
  findings: [warn no-eviction-at-minimum spec.minReplicas]

budget-of-half:
  state: [{kind: PodDisruptionBudget, spec: {minAvailable: 50%}}]
  object: *minimumOfTwo

budget-that-never-allows-one:
  state: [{kind: PodDisruptionBudget, spec: {maxUnavailable: 0}}]
  object: *minimumOfTwo
  findings: [warn no-eviction-at-minimum spec.minReplicas]
  neverSays: raise the minimum

budget-with-one-unavailable:
  source: https://github.com/kubernetes/website/issues/55178
  state: [{kind: PodDisruptionBudget, spec: {maxUnavailable: 1}}]
  object: {kind: HorizontalPodAutoscaler}

budget-for-some-other-pods:
  state: [{kind: PodDisruptionBudget, spec: {minAvailable: 2, selector: {matchLabels: {track: canary}}}}]
  object: *minimumOfTwo

budget-that-a-second-workload-shares:
  state: [{kind: PodDisruptionBudget, spec: {minAvailable: 2}}, &canary {kind: Deployment, metadata: {name: canary}}]
  object: *minimumOfTwo

shared-budget-that-never-allows-one:
  state: [{kind: PodDisruptionBudget, spec: {maxUnavailable: 0}}, *canary]
  object: *minimumOfTwo
  findings: [warn no-eviction-at-minimum spec.minReplicas]

budget-on-a-workload-that-is-paused-at-zero:
  state: *two
  object:
    kind: ScaledObject
    metadata: {annotations: {autoscaling.keda.sh/paused-replicas: "0"}}
    spec: {minReplicaCount: 2}

budget-on-a-workload-that-rests-at-zero:
  state: *two
  object: {kind: ScaledObject, spec: {minReplicaCount: 0}}
