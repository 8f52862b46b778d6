add on creates scaledobject:
  why: Function, HTTPScaledObject and ScaledObject are one chain
  admitted: true
  state:
    - kind: Deployment
      spec: {template: {spec: {containers: [{name: user-container, image: "registry.example.com/user-container:1.0"}]}}}
    - {kind: Function}
    - {kind: HTTPScaledObject, spec: {replicas: null}}
  object:
    kind: ScaledObject
    metadata:
      ownerReferences:
        - apiVersion: http.keda.sh/v1alpha1
          kind: HTTPScaledObject
          name: orders
          uid: "6f1c0e52-3b0a-4a57-9c55-0d6e1f0a7b11"
          controller: true
    spec:
      minReplicaCount: 0
      triggers: [{type: external-push, metadata: {scalerAddress: "scaler.keda:9090", httpScaledObject: orders}}]

custom kind not installed:
  why: its CRD may come later
  object:
    kind: ScaledObject
    metadata: {name: worker}
    spec:
      scaleTargetRef: {name: worker, apiVersion: later.example.com/v1, kind: Cache}
      minReplicaCount: 0
      triggers: [{type: cron, metadata: {desiredReplicas: "2", start: "0 8 * * *", end: "0 18 * * *", timezone: UTC}}]
  findings: [warn target-kind-unknown spec.scaleTargetRef.kind]

custom target with scale:
  why: any namespaced kind with /scale is a target
  state:
    - apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: grids.example.com}
      spec:
        group: example.com
        scope: Namespaced
        names: {kind: Grid, plural: grids}
        versions:
          - name: v1
            served: true
            storage: true
            schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
            subresources:
              scale:
                specReplicasPath: ".spec.replicas"
                statusReplicasPath: ".status.replicas"
                labelSelectorPath: ".status.selector"
    - {apiVersion: example.com/v1, kind: Grid, metadata: {name: worker}, spec: {replicas: 1}}
  object:
    kind: ScaledObject
    metadata: {name: worker}
    spec:
      scaleTargetRef: {name: worker, apiVersion: example.com/v1, kind: Grid}
      minReplicaCount: 0
      triggers: [{type: cron, metadata: {desiredReplicas: "2", start: "0 8 * * *", end: "0 18 * * *", timezone: UTC}}]

custom target without scale:
  why: its CRD exposes no /scale
  state:
    - apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: ledgers.example.com}
      spec:
        group: example.com
        scope: Namespaced
        names: {kind: Ledger, plural: ledgers}
        versions:
          - name: v1
            served: true
            storage: true
            schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
    - {apiVersion: example.com/v1, kind: Ledger, metadata: {name: worker}, spec: {replicas: 1}}
  object:
    kind: ScaledObject
    metadata: {name: worker}
    spec:
      scaleTargetRef: {name: worker, apiVersion: example.com/v1, kind: Ledger}
      minReplicaCount: 0
      triggers: [{type: cron, metadata: {desiredReplicas: "2", start: "0 8 * * *", end: "0 18 * * *", timezone: UTC}}]
  findings: [deny target-not-scalable spec.scaleTargetRef.kind]

dry run against old target:
  why: the same commit may add the request, which a dry run cannot see
  mode: dry-run
  state:
    - {kind: Deployment, spec: {template: {spec: {containers: [{name: app, image: "registry.example.com/app:1.0"}]}}}}
  object: {kind: ScaledObject, spec: {triggers: [{type: cpu, metricType: Utilization, metadata: {value: "70"}}]}}
  findings: ["warn missing-request spec.triggers[0]"]

function on scaled workload:
  why: the function's Deployment already has a scaler that is not its own
  state:
    - {kind: Deployment, spec: {template: {spec: {containers: [{name: app, image: "registry.example.com/app:1.0"}]}}}}
    - kind: ScaledObject
      metadata: {name: by-hand}
      spec:
        minReplicaCount: 0
        triggers: [{type: cron, metadata: {desiredReplicas: "2", start: "0 8 * * *", end: "0 18 * * *", timezone: UTC}}]
  object: {kind: Function}
  findings: [deny one-scaler-per-workload metadata.name]

functions own scaler:
  why: <name>-kafka is the Function's own scaler
  state:
    - kind: Deployment
      spec: {template: {spec: {containers: [{name: user-container, image: "registry.example.com/user-container:1.0"}]}}}
    - kind: Function
      spec:
        run: {kafka: {brokers: "kafka.example.com:9092", topic: orders, consumerGroup: orders}}
        scale: {keda: {triggers: [{type: kafka}]}}
  object:
    kind: ScaledObject
    metadata: {name: orders-kafka}
    spec:
      scaleTargetRef: {kind: Deployment}
      triggers:
        - type: kafka
          metadata:
            bootstrapServers: "kafka.example.com:9092"
            consumerGroup: orders
            topic: orders
            lagThreshold: "10"

hpa left by deleted scaler:
  why: garbage collection is about to remove it
  state:
    - kind: HorizontalPodAutoscaler
      metadata:
        name: keda-hpa-gone
        ownerReferences:
          - apiVersion: keda.sh/v1alpha1
            kind: ScaledObject
            name: gone
            uid: "6f1c0e52-3b0a-4a57-9c55-0d6e1f0a7b11"
            controller: true
  object:
    kind: ScaledObject
    spec:
      minReplicaCount: 0
      triggers: [{type: cron, metadata: {desiredReplicas: "2", start: "0 8 * * *", end: "0 18 * * *", timezone: UTC}}]

old fault kept:
  why: the fault was there before, at another index
  old:
    kind: ScaledObject
    spec:
      minReplicaCount: 0
      triggers:
        - {type: cron, metadata: {desiredReplicas: "2", start: "0 8 * * *", end: "0 18 * * *", timezone: Europe/Pariss}}
  object:
    kind: ScaledObject
    spec:
      minReplicaCount: 0
      triggers:
        - {type: cron, metadata: {desiredReplicas: "2", start: "0 8 * * *", end: "0 18 * * *", timezone: UTC}}
        - {type: cron, metadata: {desiredReplicas: "2", start: "0 8 * * *", end: "0 18 * * *", timezone: Europe/Pariss}}
  findings: ["warn trigger-value spec.triggers[1].metadata.timezone"]

operator adds finalizer:
  why: KEDA's operator writes empty structs back with its finalizer
  old:
    kind: ScaledObject
    spec:
      minReplicaCount: 0
      triggers:
        - {type: cron, metadata: {desiredReplicas: "2", start: "0 8 * * *", end: "0 18 * * *", timezone: Europe/Pariss}}
      advanced: {restoreToOriginalReplicaCount: true}
  object:
    kind: ScaledObject
    metadata: {finalizers: [example.com/cleanup]}
    spec:
      minReplicaCount: 0
      triggers:
        - {type: cron, metadata: {desiredReplicas: "2", start: "0 8 * * *", end: "0 18 * * *", timezone: Europe/Pariss}}
      advanced: {restoreToOriginalReplicaCount: true, scalingModifiers: {}}

operator creates hpa:
  why: the ScaledObject's own HPA
  admitted: true
  state:
    - kind: ScaledObject
      spec:
        minReplicaCount: 0
        triggers: [{type: cron, metadata: {desiredReplicas: "2", start: "0 8 * * *", end: "0 18 * * *", timezone: UTC}}]
  object:
    kind: HorizontalPodAutoscaler
    metadata:
      name: keda-hpa-orders
      ownerReferences:
        - apiVersion: keda.sh/v1alpha1
          kind: ScaledObject
          name: orders
          uid: "6f1c0e52-3b0a-4a57-9c55-0d6e1f0a7b11"
          controller: true

pause a broken object:
  why: pausing must always work
  old:
    kind: ScaledObject
    spec:
      minReplicaCount: 0
      triggers:
        - {type: cron, metadata: {desiredReplicas: "2", start: "0 8 * * *", end: "0 18 * * *", timezone: Europe/Pariss}}
  object:
    kind: ScaledObject
    metadata: {annotations: {autoscaling.keda.sh/paused: "true"}}
    spec:
      minReplicaCount: 0
      triggers:
        - {type: cron, metadata: {desiredReplicas: "2", start: "0 8 * * *", end: "0 18 * * *", timezone: Europe/Pariss}}
  findings: ["warn trigger-value spec.triggers[0].metadata.timezone"]

rename with replaces:
  why: a declared hand-over; the old one is still to be deleted
  state:
    - kind: ScaledObject
      metadata: {name: old}
      spec:
        minReplicaCount: 0
        triggers: [{type: cron, metadata: {desiredReplicas: "2", start: "0 8 * * *", end: "0 18 * * *", timezone: UTC}}]
  object:
    kind: ScaledObject
    metadata: {name: new, annotations: {scalegate.dev/replaces: old}}
    spec:
      minReplicaCount: 0
      triggers: [{type: cron, metadata: {desiredReplicas: "2", start: "0 8 * * *", end: "0 18 * * *", timezone: UTC}}]
  findings: [warn replaced-scaler-remains spec.scaleTargetRef.name]

same name other kind:
  why: a StatefulSet and a Deployment may share a name
  state:
    - apiVersion: apps/v1
      kind: StatefulSet
      metadata: {name: orders}
      spec:
        selector: {matchLabels: {app: db}}
        template:
          metadata: {labels: {app: db}}
          spec: {containers: [{name: app, image: "registry.example.com/app:1.0"}]}
    - kind: ScaledObject
      metadata: {name: first}
      spec:
        minReplicaCount: 0
        triggers: [{type: cron, metadata: {desiredReplicas: "2", start: "0 8 * * *", end: "0 18 * * *", timezone: UTC}}]
  object:
    kind: ScaledObject
    metadata: {name: second}
    spec:
      scaleTargetRef: {kind: StatefulSet}
      minReplicaCount: 0
      triggers: [{type: cron, metadata: {desiredReplicas: "2", start: "0 8 * * *", end: "0 18 * * *", timezone: UTC}}]

same target spelt out:
  why: apps/v1 Deployment is what the empty fields mean
  state:
    - kind: ScaledObject
      metadata: {name: first}
      spec:
        minReplicaCount: 0
        triggers: [{type: cron, metadata: {desiredReplicas: "2", start: "0 8 * * *", end: "0 18 * * *", timezone: UTC}}]
  object:
    kind: ScaledObject
    metadata: {name: second}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment}
      minReplicaCount: 0
      triggers: [{type: cron, metadata: {desiredReplicas: "2", start: "0 8 * * *", end: "0 18 * * *", timezone: UTC}}]
  findings: [deny one-scaler-per-workload spec.scaleTargetRef.name]

scaler on function workload:
  why: the Function already brings an http scaler
  state:
    - {kind: Deployment, spec: {template: {spec: {containers: [{name: app, image: "registry.example.com/app:1.0"}]}}}}
    - {kind: Function}
  object:
    kind: ScaledObject
    metadata: {name: by-hand}
    spec:
      minReplicaCount: 0
      triggers: [{type: cron, metadata: {desiredReplicas: "2", start: "0 8 * * *", end: "0 18 * * *", timezone: UTC}}]
  findings: [deny one-scaler-per-workload spec.scaleTargetRef.name]

stale http scaler beside kafka:
  why: both belong to the Function, but only one may exist
  state:
    - kind: Deployment
      spec: {template: {spec: {containers: [{name: user-container, image: "registry.example.com/user-container:1.0"}]}}}
    - kind: Function
      spec:
        run: {kafka: {brokers: "kafka.example.com:9092", topic: orders, consumerGroup: orders}}
        scale: {keda: {triggers: [{type: kafka}]}}
    - {kind: HTTPScaledObject, spec: {replicas: null}}
  object:
    kind: ScaledObject
    metadata: {name: orders-kafka}
    spec:
      triggers:
        - type: kafka
          metadata:
            bootstrapServers: "kafka.example.com:9092"
            consumerGroup: orders
            topic: orders
            lagThreshold: "10"
  findings: [deny one-scaler-per-workload spec.scaleTargetRef.name]
