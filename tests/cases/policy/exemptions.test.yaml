# What an owner reference, or a deletion under way, exempts an object from.

KEDA's HPA follows an owner that predates the cap:
  state:
    - &cap {kind: ScalingPolicy, spec: {limits: {maxReplicas: 10}}}
    - &large {kind: ScaledObject, spec: {maxReplicaCount: 50}}
  object: &owned
    kind: HorizontalPodAutoscaler
    metadata:
      name: keda-hpa-orders
      ownerReferences: &owner [{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, name: orders, controller: true}]
    spec: {maxReplicas: 50}

an owner that does not exist:
  state: [*cap]
  object: *owned
  findings: [deny max-replicas spec.maxReplicas]

an owner that is not among the manifests:
  mode: offline
  state: [*cap]
  object: *owned

an owner that scales another workload:
  state: [*cap, {kind: ScaledObject, spec: {maxReplicaCount: 50, scaleTargetRef: {name: billing}}}]
  object: *owned
  findings: [ deny max-replicas spec.maxReplicas]

an owner whose HPA has another name:
  state: [*cap, *large]
  object: {kind: HorizontalPodAutoscaler, metadata: {ownerReferences: *owner}, spec: {maxReplicas: 50}}
  findings: [deny one-scaler-per-workload spec.scaleTargetRef.name, deny max-replicas spec.maxReplicas]

an owner that is not the controller:
  state: [*cap, *large]
  object:
    kind: HorizontalPodAutoscaler
    metadata:
      name: keda-hpa-orders
      ownerReferences: [{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, name: orders, controller: false}]
    spec: {maxReplicas: 50}
  findings: [deny one-scaler-per-workload spec.scaleTargetRef.name, deny max-replicas spec.maxReplicas]

raising KEDA's HPA past its owner and the cap:
  state: [*cap, {kind: ScaledObject}]
  old: &within {kind: HorizontalPodAutoscaler, metadata: {name: keda-hpa-orders, ownerReferences: *owner}}
  patch: {spec: {maxReplicas: 500}}
  findings: [warn one-scaler-per-workload spec.scaleTargetRef.name, deny max-replicas spec.maxReplicas]

raising KEDA's HPA where there is no cap:
  why: people do so while KEDA's operator is down
  state: [{kind: ScaledObject}]
  old: *within
  patch: {spec: {maxReplicas: 500}}
  findings: [warn one-scaler-per-workload spec.scaleTargetRef.name]

KEDA pins the HPA of a paused owner:
  state: [*cap, {kind: ScaledObject, metadata: {annotations: {autoscaling.keda.sh/paused-replicas: "20"}}}]
  old: *within
  patch: {spec: {minReplicas: 20, maxReplicas: 20}}

removing the owner:
  state: [*cap]
  old: *owned
  patch: {metadata: {ownerReferences: null}}
  findings: [deny max-replicas spec.maxReplicas]

the garbage collector orphans the HPA:
  user: {username: "system:serviceaccount:kube-system:generic-garbage-collector"}
  state: [*cap]
  old: *owned
  patch: {metadata: {ownerReferences: null}}

taking KEDA's HPA to another workload:
  state: [*cap, *large, {kind: Deployment, metadata: {name: billing}, spec: {selector: {matchLabels: {app: billing}}, template: {metadata: {labels: {app: billing}}}}}]
  old: *owned
  patch: {spec: {scaleTargetRef: {name: billing}}}
  findings: [deny max-replicas spec.maxReplicas]

labelling an HPA whose owner has gone:
  state: [*cap]
  old: *owned
  patch: {metadata: {labels: {team: a}}}

an HPA pinned above its owner's paused count:
  state: [*cap, {kind: ScaledObject, metadata: {annotations: {autoscaling.keda.sh/paused-replicas: "5"}}}]
  old: *within
  patch: {spec: {minReplicas: 500, maxReplicas: 500}}
  findings: [warn scaler-beside-paused spec.scaleTargetRef.name, deny max-replicas spec.maxReplicas]

raising a ScaledObject that is being deleted:
  state: [*cap]
  old: {kind: ScaledObject, metadata: &deleted {deletionTimestamp: "2030-01-01T00:00:00Z", finalizers: [example.com/hold]}}
  patch: {spec: {maxReplicaCount: 500}}
  findings: [deny max-replicas spec.maxReplicaCount]

raising an HPA that is being deleted:
  state: [*cap]
  old: {kind: HorizontalPodAutoscaler, metadata: *deleted}
  patch: {spec: {maxReplicas: 500}}
  findings: [deny max-replicas spec.maxReplicas]

finishing the deletion of a scaler above the cap:
  state: [*cap]
  old: {kind: ScaledObject, metadata: *deleted, spec: {maxReplicaCount: 50}}
  patch: {metadata: {finalizers: null}, spec: {advanced: {scalingModifiers: {}}, pollingInterval: -1}}

the add-on's ScaledObject scales on http:
  state:
    - &http {kind: ScalingPolicy, spec: {limits: {triggerTypes: [http]}}}
    - {kind: HTTPScaledObject}
  object: &push
    kind: ScaledObject
    metadata:
      ownerReferences: [{apiVersion: http.keda.sh/v1alpha1, kind: HTTPScaledObject, name: orders, controller: true}]
    spec:
      triggers: [{type: external-push, metadata: {scalerAddress: "keda-add-ons-http-external-scaler.edge:9090"}}]

an owner does not make another scaler http:
  state: [*http, {kind: HTTPScaledObject}]
  object:
    <<: *push
    spec: {triggers: [{type: external-push, metadata: {scalerAddress: "keda-add-ons-http-external-scaler.shop:9090"}}]}
  findings: ["deny trigger-types spec.triggers[0].type"]

a made-up HTTPScaledObject:
  state: [*http]
  object: *push
  findings: ["deny trigger-types spec.triggers[0].type"]

an HTTPScaledObject that writes no ScaledObject:
  state:
    - *http
    - {kind: HTTPScaledObject, metadata: {annotations: {httpscaledobject.keda.sh/skip-scaledobject-creation: "true"}}}
  object: *push
  findings: ["deny trigger-types spec.triggers[0].type"]

KEDA's HPA is restored without its owner reference:
  why: its metrics are the triggers of the ScaledObject, which the policy has judged
  state: [&types {kind: ScalingPolicy, spec: {limits: {triggerTypes: [kafka]}}}, {kind: ScaledObject}]
  object: &restored
    kind: HorizontalPodAutoscaler
    metadata: {name: keda-hpa-orders, labels: {scaledobject.keda.sh/name: orders}}
    spec:
      metrics:
        - type: External
          external: {metric: {name: s0-kafka-orders}, target: {type: AverageValue, averageValue: "10"}}

an HPA with KEDA's name and label, but no ScaledObject:
  state: [*types]
  object: *restored
  findings: ["deny trigger-types spec.metrics[0].type"]

a restored HPA that measures what its ScaledObject may not:
  state: [*types, {kind: ScaledObject}]
  object:
    <<: *restored
    spec: {metrics: [{type: Pods, pods: {metric: {name: lag}, target: {type: AverageValue, averageValue: "10"}}}]}
  findings: ["deny trigger-types spec.metrics[0].type"]
