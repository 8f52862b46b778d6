a stop-gap HPA beside a paused ScaledObject:
  state: [&paused {kind: ScaledObject, metadata: {annotations: &pause {autoscaling.keda.sh/paused: "true"}}}]
  object: &stopgap {kind: HorizontalPodAutoscaler, metadata: {name: stopgap}}
  findings: [&beside warn scaler-beside-paused spec.scaleTargetRef.name]

a ScaledObject that is created paused:
  state: [*stopgap]
  object: {kind: ScaledObject, metadata: {annotations: {autoscaling.keda.sh/paused-replicas: "2"}}}
  findings: [*beside]

the resume names the HPA:
  state: [*stopgap]
  old: *paused
  patch: {metadata: {annotations: {autoscaling.keda.sh/paused: null}}}
  findings: [&second deny one-scaler-per-workload spec.scaleTargetRef.name]
  says: HorizontalPodAutoscaler "stopgap"

a scaler that once adopted an HPA is told to delete the stop-gap:
  state: [*stopgap]
  old:
    kind: ScaledObject
    metadata: {annotations: {autoscaling.keda.sh/paused: "true", scaledobject.keda.sh/transfer-hpa-ownership: "true"}}
    spec: {advanced: {horizontalPodAutoscalerConfig: {name: orders}}}
  patch: {metadata: {annotations: {autoscaling.keda.sh/paused: null}}}
  findings: [*second]
  says: '"stopgap"; delete it'

paused=false is no pause:
  state: [{kind: ScaledObject, metadata: {annotations: {autoscaling.keda.sh/paused: "false"}}}]
  object: *stopgap
  findings: [*second]

a pause in one direction keeps the HPA:
  state: [{kind: ScaledObject, metadata: {annotations: {autoscaling.keda.sh/paused-scale-in: "true"}}}]
  object: *stopgap
  findings: [*second]

a Function is paused with its ScaledObject:
  state: [{kind: Function}, {kind: ScaledObject, metadata: {name: orders-kafka, annotations: *pause}}]
  object: *stopgap
  findings: [*beside]

a paused ScaledObject keeps its HPA's name:
  state: [{kind: ScaledObject, metadata: {name: billing, annotations: *pause}, spec: {scaleTargetRef: {name: billing}}}]
  object: {kind: ScaledObject, spec: {advanced: {horizontalPodAutoscalerConfig: {name: keda-hpa-billing}}}}
  findings: [deny hpa-name-taken spec.advanced.horizontalPodAutoscalerConfig.name]

a restored ScaledObject after its HPA:
  why: a backup tool drops owner references
  state:
    - &restored-hpa
      kind: HorizontalPodAutoscaler
      metadata: {name: keda-hpa-orders, labels: &labels {scaledobject.keda.sh/name: orders}}
  object: {kind: ScaledObject}

a restored HPA after its ScaledObject:
  state: [{kind: ScaledObject}]
  object: *restored-hpa

a restored HPA with a name of its own:
  state:
    - kind: HorizontalPodAutoscaler
      metadata: {name: shop, labels: {app.kubernetes.io/managed-by: keda-operator, app.kubernetes.io/part-of: orders}}
  object: {kind: ScaledObject, spec: {advanced: {horizontalPodAutoscalerConfig: {name: shop}}}}

KEDA's label on an HPA of another name:
  why: KEDA would build a second one
  state: [{kind: HorizontalPodAutoscaler, metadata: {labels: *labels}}]
  object: {kind: ScaledObject}
  findings: [*second]

a restored HPA of another ScaledObject:
  state: [*restored-hpa]
  object: {kind: ScaledObject, metadata: {name: other}}
  findings: [*second]

a restored Function after all that was made from it:
  state:
    - *restored-hpa
    - &restored-push
      kind: ScaledObject
      spec: {triggers: [{type: external-push, metadata: {scalerAddress: "scaler.keda:9090", httpScaledObject: orders}}]}
    - {kind: HTTPScaledObject}
  object: {kind: Function}

a restored HTTPScaledObject after all the rest:
  state: [{kind: Function}, *restored-hpa, *restored-push]
  object: {kind: HTTPScaledObject}

the add-on's restored ScaledObject after all the rest:
  state: [{kind: Function}, *restored-hpa, {kind: HTTPScaledObject}]
  object: *restored-push

a restored HPA with only the Function there:
  state: [{kind: Function}]
  object:
    kind: HorizontalPodAutoscaler
    metadata: {name: keda-hpa-orders-kafka, labels: {scaledobject.keda.sh/name: orders-kafka}}

the add-on takes over a ScaledObject of its name:
  state: [{kind: ScaledObject}]
  object: {kind: HTTPScaledObject}
  findings: [warn scaled-object-overwritten metadata.name]

but not one of another name:
  state: [{kind: ScaledObject, metadata: {name: other}}]
  object: {kind: HTTPScaledObject}
  findings: [*second]
