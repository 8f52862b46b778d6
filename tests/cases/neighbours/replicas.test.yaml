pinned-by-client-side-apply:
  source: https://github.com/kedacore/keda/issues/5572
  state: &pinned
    - kind: Deployment
      metadata: {annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"spec":{"replicas":2}}'}}
      spec: {replicas: 2}
  object: {kind: ScaledObject}
  findings: [warn replicas-pinned spec.scaleTargetRef.name]

pinned-beside-an-hpa:
  state: *pinned
  object: {kind: HorizontalPodAutoscaler}
  findings: [warn replicas-pinned spec.scaleTargetRef.name]

pinned-by-server-side-apply:
  state:
    - kind: Deployment
      metadata: {managedFields: [{manager: flux, operation: Apply, fieldsV1: {"f:spec": {"f:replicas": {}}}}]}
      spec: {replicas: 2}
  object: {kind: ScaledObject}
  findings: [warn replicas-pinned spec.scaleTargetRef.name]

pinned-in-a-manifest:
  mode: offline
  state: &written [{kind: Deployment, spec: {replicas: 2}}]
  object: {kind: ScaledObject}
  findings: [warn replicas-pinned spec.scaleTargetRef.name]

every-stored-workload-has-replicas:
  state: *written
  object: {kind: ScaledObject}

replicas-written-by-the-scaler:
  state:
    - kind: Deployment
      metadata:
        annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"metadata":{"labels":{"replicas":"2"}}}'}
        managedFields: [{manager: keda, operation: Update, subresource: scale, fieldsV1: {"f:spec": {"f:replicas": {}}}}]
      spec: {replicas: 2}
  object: {kind: ScaledObject}

pinned-at-the-only-count:
  state: *pinned
  object: {kind: ScaledObject, spec: {minReplicaCount: 2, maxReplicaCount: 2}}

hpa-on-a-target-at-zero:
  source: https://github.com/argoproj/argo-rollouts/issues/3855
  state: &zero [{kind: Deployment, spec: {replicas: 0}}]
  object: {kind: HorizontalPodAutoscaler}
  findings: [warn target-at-zero spec.scaleTargetRef.name]

keda-starts-a-target-at-zero:
  source: https://github.com/kedacore/keda/issues/3052
  state: *zero
  object: {kind: ScaledObject}

owner-has-its-own-scale:
  source: https://github.com/open-telemetry/opentelemetry-operator/issues/4260
  state: &owned
    - apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      spec:
        group: example.com
        names: {kind: Grid, plural: grids}
        versions: [{name: v1, served: true, subresources: {scale: {specReplicasPath: .spec.replicas}}}]
    - kind: Deployment
      metadata: &owner {ownerReferences: [{apiVersion: example.com/v1, kind: Grid, name: main, controller: true}]}
  object: {kind: HorizontalPodAutoscaler}
  findings: [warn target-has-scalable-owner spec.scaleTargetRef.name]
  says: Grid "main"

owner-makes-the-scaler-too:
  state: *owned
  object: {kind: HorizontalPodAutoscaler, metadata: *owner}

restored-hpa-of-keda-on-a-target-at-zero:
  state: *zero
  object:
    kind: HorizontalPodAutoscaler
    metadata:
      name: keda-hpa-orders
      labels: {app.kubernetes.io/managed-by: keda-operator, scaledobject.keda.sh/name: orders}
