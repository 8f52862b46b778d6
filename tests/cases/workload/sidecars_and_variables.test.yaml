a mesh's sidecar by its name:
  object: {kind: ScaledObject, spec: {triggers: [{type: cpu, metricType: Utilization, metadata: {value: "70", containerName: linkerd-proxy}}]}}
  findings: [&warned "warn unknown-container spec.triggers[0].metadata.containerName"]
  says: only if it is injected

any name where the pod asks for a sidecar:
  state: [&injected {kind: Deployment, spec: {template: {metadata: {annotations: {sidecar.istio.io/inject: "true"}}}}}]
  object: &on-mesh {kind: ScaledObject, spec: {triggers: [{type: memory, metricType: Utilization, metadata: {value: "70", containerName: mesh}}]}}
  findings: [*warned]

or where its namespace does:
  state: [{kind: Namespace, metadata: {labels: {istio-injection: enabled}}}]
  object: *on-mesh
  findings: [*warned]

injection that is switched off:
  state: [{kind: Namespace, metadata: {labels: {istio-injection: disabled}}}]
  object: *on-mesh
  findings: [&denied "deny unknown-container spec.triggers[0].metadata.containerName"]

a misspelt container is no sidecar:
  state: [*injected]
  object: {kind: ScaledObject, spec: {triggers: [{type: cpu, metricType: Utilization, metadata: {value: "70", containerName: ap}}]}}
  findings: [*denied]

KEDA reads no variables from an injected sidecar:
  state: [*injected]
  object: {kind: ScaledObject, spec: {scaleTargetRef: {envSourceContainerName: istio-proxy}}}
  findings: [deny unknown-container spec.scaleTargetRef.envSourceContainerName]

a container that Istio fills in:
  state:
    - kind: Deployment
      spec: {template: {spec: {containers: [{name: app, resources: {requests: {cpu: 1}}}, {name: istio-proxy, image: auto}]}}}
  object: {kind: ScaledObject, spec: {triggers: [{type: cpu, metricType: Utilization, metadata: {value: "70"}}]}}
  findings: ["warn missing-request spec.triggers[0]"]

a variable from a fieldRef:
  source: https://github.com/kedacore/keda/issues/319
  state:
    - kind: Deployment
      spec: {template: {spec: {containers: [{name: app, env: [{name: BROKERS, valueFrom: &host-ip {fieldRef: {fieldPath: status.hostIP}}}]}]}}}
  object: &reader {kind: ScaledObject, spec: {triggers: [{type: kafka, metadata: {bootstrapServersFromEnv: BROKERS, consumerGroup: a}}]}}
  findings: [&unreadable "warn undefined-variable spec.triggers[0].metadata.bootstrapServersFromEnv"]
  says: a field of the running pod

a variable that is made from one:
  state:
    - kind: Deployment
      spec: {template: {spec: {containers: [{name: app, env: [&ip {name: IP, valueFrom: *host-ip}, {name: BROKERS, value: "$(IP):9092"}]}]}}}
  object: *reader
  findings: [*unreadable]

a fieldRef that no trigger reads:
  state:
    - kind: Deployment
      spec: {template: {spec: {containers: [{name: app, env: [*ip, {name: BROKERS, valueFrom: {secretKeyRef: {name: a, key: b}}}]}]}}}
  object: *reader

a name without the envFrom prefix:
  keda: 2.18-2.21
  state: [&prefixed {kind: Deployment, spec: {template: {spec: {containers: [{name: app, envFrom: [&kafka {prefix: KAFKA_, secretRef: {name: a}}]}]}}}}]
  object: *reader
  findings: [*unreadable]
  says: start the name with "KAFKA_"

the same before KEDA applies prefixes:
  keda: 2.14-2.17
  state: [*prefixed]
  object: *reader
  findings: [*unreadable]
  says: 2.18 and later will not find

a name with the prefix:
  keda: 2.18-2.21
  state: [*prefixed]
  object: &full-name {kind: ScaledObject, spec: {triggers: [{type: kafka, metadata: {bootstrapServersFromEnv: KAFKA_BROKERS, consumerGroup: a}}]}}

a name with a prefix that KEDA ignores:
  keda: 2.14-2.17
  state: [*prefixed]
  object: *full-name
  findings: [*unreadable]
  says: ignores before 2.18

an envFrom without a prefix may supply anything:
  keda: all
  state: [{kind: Deployment, spec: {template: {spec: {containers: [{name: app, envFrom: [*kafka, {secretRef: {name: b}}]}]}}}}]
  object: *reader

requests that a VerticalPodAutoscaler writes into the pods:
  state:
    - &no-requests {kind: Deployment, spec: {template: {spec: {containers: [{name: app}]}}}}
    - &vertical
      apiVersion: autoscaling.k8s.io/v1
      kind: VerticalPodAutoscaler
      metadata: {name: orders, namespace: shop}
      spec: {targetRef: &orders {apiVersion: apps/v1, kind: Deployment, name: orders}}
  object: &on-cpu {kind: ScaledObject, spec: {triggers: [{type: cpu, metricType: Utilization, metadata: {value: "70"}}]}}
  findings: ["warn missing-request spec.triggers[0]", "warn vpa-on-same-resource spec.triggers[0]"]

one that only recommends:
  state: [*no-requests, {<<: *vertical, spec: {targetRef: *orders, updatePolicy: {updateMode: "Off"}}}]
  object: *on-cpu
  findings: ["deny missing-request spec.triggers[0]"]
