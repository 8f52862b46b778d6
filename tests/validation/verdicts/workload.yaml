a Deployment in the core group:
  objects: [{kind: ScaledObject, spec: {scaleTargetRef: {apiVersion: v1}}}]
  findings: [warn target-kind-unknown spec.scaleTargetRef.kind]
  says: set apiVersion to "apps/v1"
a Job as the target:
  objects: [{kind: ScaledObject, spec: {scaleTargetRef: {apiVersion: batch/v1, kind: Job}}}]
  findings: [deny target-not-scalable spec.scaleTargetRef.kind]
  says: use a ScaledJob
a cluster-scoped target:
  objects:
    - apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      spec:
        group: example.com
        scope: Cluster
        names: {kind: Grid, plural: grids}
        versions: [{name: v1, served: true, subresources: {scale: {labelSelectorPath: .status.selector}}}]
    - {kind: ScaledObject, spec: {scaleTargetRef: {apiVersion: example.com/v1, kind: Grid}}}
  findings: [deny target-not-scalable spec.scaleTargetRef.kind]
offline, an absent target and its kind are no findings:
  offline: true
  objects: [{kind: ScaledObject, spec: {scaleTargetRef: {apiVersion: example.com/v1, kind: Grid}}}]
another version of the same workload:
  objects: [{kind: HorizontalPodAutoscaler, spec: {scaleTargetRef: {apiVersion: apps/v1beta2}}}, {kind: ScaledObject}]
  findings: [deny one-scaler-per-workload spec.scaleTargetRef.name]
the same name in another namespace:
  objects: [{kind: HorizontalPodAutoscaler, metadata: {namespace: other}}, {kind: ScaledObject}]
a scaler that is being deleted:
  objects: [{kind: HorizontalPodAutoscaler, metadata: {deletionTimestamp: "2030-01-01T00:00:00Z"}}, {kind: ScaledObject}]
a knative Function is no scaler:
  objects: [{kind: Function, spec: {deployer: knative}}, {kind: ScaledObject}]
a Function after its own scalers:
  objects:
    - {kind: HTTPScaledObject}
    - {kind: ScaledObject, metadata: {ownerReferences: [{apiVersion: http.keda.sh/v1alpha1, kind: HTTPScaledObject, name: orders}]}}
    - {kind: Function}
an orphaned ScaledObject:
  objects: [{kind: HTTPScaledObject, metadata: {annotations: {httpscaledobject.keda.sh/orphan-scaledobject: "true"}}}, {kind: ScaledObject}]
a replaced scaler may be edited:
  objects:
    - {kind: ScaledObject}
    - &successor {kind: ScaledObject, metadata: {name: successor, annotations: {scalegate.dev/replaces: orders}}}
    - {kind: ScaledObject, spec: {maxReplicaCount: 5}}
a replaced scaler may not come back:
  objects: [*successor, {kind: ScaledObject}]
  findings: [deny one-scaler-per-workload spec.scaleTargetRef.name]
another's default HPA name:
  objects:
    - {kind: ScaledObject, metadata: {name: billing}, spec: {scaleTargetRef: {name: billing}}}
    - {kind: ScaledObject, spec: {advanced: {horizontalPodAutoscalerConfig: {name: keda-hpa-billing}}}}
  findings: [deny hpa-name-taken spec.advanced.horizontalPodAutoscalerConfig.name]
overlapping selectors without a second scaler:
  objects: [{kind: Deployment, metadata: {name: canary}}, {kind: ScaledObject}]
a limit counts as a request:
  objects:
    - {kind: Deployment, spec: {template: {spec: {containers: [{name: app, resources: {limits: {memory: 1Gi}}}]}}}}
    - {kind: ScaledObject, spec: {triggers: [{type: memory, metricType: Utilization, metadata: {value: "70"}}]}}
a pod-level request does not count for one container:
  objects:
    - {kind: Deployment, spec: {template: {spec: {resources: {requests: {cpu: 1}}, containers: [{name: app}]}}}}
    - {kind: ScaledObject, spec: {triggers: [{type: cpu, metricType: Utilization, metadata: {value: "70", containerName: app}}]}}
  findings: ["deny missing-request spec.triggers[0]"]
a custom kind may get its requests later:
  offline: true
  objects:
    - {apiVersion: example.com/v1, kind: Grid, metadata: {name: orders, namespace: shop}, spec: {template: {spec: {containers: [{name: app}]}}}}
    - kind: ScaledObject
      spec:
        scaleTargetRef: {apiVersion: example.com/v1, kind: Grid}
        triggers: [{type: cpu, metricType: Utilization, metadata: {value: "70"}}]
  findings: ["warn missing-request spec.triggers[0]"]
containers that agree:
  objects:
    - kind: Deployment
      spec: {template: {spec: {containers: [{name: proxy}, {name: a, env: &brokers [{name: BROKERS, value: x}]}, {name: b, env: *brokers}]}}}
    - &reader {kind: ScaledObject, spec: {triggers: [{type: kafka, metadata: &from-env {bootstrapServersFromEnv: BROKERS, consumerGroup: a}}]}}
a TriggerAuthentication may supply what is ambiguous:
  objects:
    - kind: Deployment
      spec: {template: {spec: {containers: [{name: proxy}, {name: a, env: *brokers}, {name: b, env: [{name: BROKERS, value: z}]}]}}}
    - {kind: TriggerAuthentication, spec: {secretTargetRef: [{parameter: bootstrapServers, name: a, key: b}]}}
    - {kind: ScaledObject, spec: {triggers: [{type: kafka, metadata: *from-env, authenticationRef: {name: orders}}]}}
  findings: ["warn undefined-variable spec.triggers[0].metadata.bootstrapServersFromEnv"]
a misspelt variable:
  objects: [{kind: Deployment, spec: {template: {spec: {containers: [{name: app, env: [{name: BROKER, value: x}]}]}}}}, *reader]
  findings: ["warn undefined-variable spec.triggers[0].metadata.bootstrapServersFromEnv"]
  says: did you mean "BROKER"?
the env of a TriggerAuthentication:
  objects:
    - {kind: TriggerAuthentication, spec: {env: [{parameter: username, name: USER}, {parameter: password, name: P, containerName: ap}]}}
    - kind: ScaledObject
      spec: {triggers: [{type: kafka, metadata: {bootstrapServers: a, consumerGroup: a, sasl: plaintext}, authenticationRef: {name: orders}}]}
  findings: ["warn undefined-variable spec.triggers[0].authenticationRef", "warn undefined-variable spec.triggers[0].authenticationRef"]
an envFrom that KEDA would not read:
  objects:
    - {kind: Deployment, spec: {template: {spec: {containers: [{name: proxy}, {name: app, envFrom: [{secretRef: {name: a}}]}]}}}}
    - *reader
  findings: ["warn undefined-variable spec.triggers[0].metadata.bootstrapServersFromEnv"]
  says: set spec.scaleTargetRef.envSourceContainerName to "app"
a request of 0:
  objects:
    - {kind: Deployment, spec: {template: {spec: {containers: [&idle {name: proxy, resources: {requests: {cpu: "0"}, limits: {cpu: 1}}}]}}}}
    - &on-cpu {kind: ScaledObject, spec: {triggers: [{type: cpu, metricType: Utilization, metadata: {value: "70"}}]}}
  findings: ["deny missing-request spec.triggers[0]"]
  says: a cpu request of 0
a request of 0 beside a real one:
  objects:
    - {kind: Deployment, spec: {template: {spec: {containers: [*idle, &busy {name: app, resources: {requests: {cpu: 1}}}]}}}}
    - *on-cpu
a pod-level request for another resource excuses one container:
  objects:
    - {kind: Deployment, spec: {template: {spec: {resources: {requests: {memory: 1Gi}}, containers: [{name: proxy}, *busy]}}}}
    - *on-cpu
a pod-level request for another resource does not excuse all:
  objects:
    - {kind: Deployment, spec: {template: {spec: {resources: {requests: {memory: 1Gi}}, containers: [{name: proxy}]}}}}
    - *on-cpu
  findings: ["deny missing-request spec.triggers[0]"]
a chain is one rival:
  objects:
    - {kind: Function}
    - {kind: HTTPScaledObject}
    - {kind: ScaledObject, metadata: {ownerReferences: [{apiVersion: http.keda.sh/v1alpha1, kind: HTTPScaledObject, name: orders}]}}
    - {kind: HorizontalPodAutoscaler}
  findings: [deny one-scaler-per-workload spec.scaleTargetRef.name]
  says: already scaled by Function "orders"
replacing a Function replaces its Kafka scaler too:
  objects:
    - {kind: Function}
    - {kind: ScaledObject, metadata: {name: orders-kafka}}
    - {kind: ScaledObject, metadata: {annotations: {scalegate.dev/replaces: orders}}}
  findings: [warn replaced-scaler-remains spec.scaleTargetRef.name]
a kind in lower case is the same workload:
  objects: [{kind: HorizontalPodAutoscaler}, {kind: ScaledObject, spec: {scaleTargetRef: {kind: deployment}}}]
  findings: [warn target-kind-unknown spec.scaleTargetRef.kind, deny one-scaler-per-workload spec.scaleTargetRef.name]
  says: did you mean "Deployment"?
the one other kind of the apps group:
  objects: [{kind: ScaledObject, spec: {scaleTargetRef: {kind: ControllerRevision}}}]
  findings: [deny target-not-scalable spec.scaleTargetRef.kind]
a connection string in a variable's place is not repeated:
  objects: [{kind: ScaledObject, spec: {triggers: [{type: rabbitmq, metadata: {hostFromEnv: "amqp://u:hunter2@mq", queueName: a, mode: QueueLength, value: "1"}}]}}]
  findings: ["warn literal-password spec.triggers[0].metadata.hostFromEnv", "warn undefined-variable spec.triggers[0].metadata.hostFromEnv"]
