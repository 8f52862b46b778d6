a Deployment in the core group:
  object: {kind: ScaledObject, spec: {scaleTargetRef: {apiVersion: v1}}}
  findings: [deny invalid-target-kind spec.scaleTargetRef.apiVersion]
  says: set apiVersion to "apps/v1"

a Job as the target:
  object: {kind: ScaledObject, spec: {scaleTargetRef: {apiVersion: batch/v1, kind: Job}}}
  findings: [deny target-not-scalable spec.scaleTargetRef.kind]
  says: use a ScaledJob

a cluster-scoped target:
  state:
    - apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      spec:
        group: example.com
        scope: Cluster
        names: {kind: Grid, plural: grids}
        versions: [{name: v1, served: true, subresources: {scale: {labelSelectorPath: .status.selector}}}]
  object: {kind: ScaledObject, spec: {scaleTargetRef: {apiVersion: example.com/v1, kind: Grid}}}
  findings: [deny target-not-scalable spec.scaleTargetRef.kind]

offline, an absent target and its kind are no findings:
  mode: offline
  object: {kind: ScaledObject, spec: {scaleTargetRef: {apiVersion: example.com/v1, kind: Grid}}}

another version of the same workload:
  state: [{kind: HorizontalPodAutoscaler, spec: {scaleTargetRef: {apiVersion: apps/v1beta2}}}]
  object: {kind: ScaledObject}
  findings: [deny one-scaler-per-workload spec.scaleTargetRef.name]

the same name in another namespace:
  state: [{kind: HorizontalPodAutoscaler, metadata: {namespace: other}}]
  object: {kind: ScaledObject}

a scaler that is being deleted:
  state: [{kind: HorizontalPodAutoscaler, metadata: {deletionTimestamp: "2030-01-01T00:00:00Z"}}]
  object: {kind: ScaledObject}

a knative Function is no scaler:
  state: [{kind: Function, spec: {deployer: knative}}]
  object: {kind: ScaledObject}

a Function after its own scalers:
  state:
    - {kind: HTTPScaledObject}
    - {kind: ScaledObject, metadata: {ownerReferences: [{apiVersion: http.keda.sh/v1alpha1, kind: HTTPScaledObject, name: orders, controller: true}]}}
  object: {kind: Function}

an orphaned ScaledObject:
  state: [{kind: HTTPScaledObject, metadata: {annotations: {httpscaledobject.keda.sh/orphan-scaledobject: "true"}}}]
  object: {kind: ScaledObject}

a replaced scaler may be edited:
  state: [&successor {kind: ScaledObject, metadata: {name: successor, annotations: {scalegate.dev/replaces: orders}}}]
  old: {kind: ScaledObject}
  object: {kind: ScaledObject, spec: {maxReplicaCount: 5}}

a replaced scaler may come back in a rollback:
  state: [*successor]
  object: {kind: ScaledObject}
  findings: [warn replaced-scaler-remains spec.scaleTargetRef.name]

a replacement lets no other scaler in:
  state: [*successor]
  object: {kind: ScaledObject, metadata: {name: third}}
  findings: [deny one-scaler-per-workload spec.scaleTargetRef.name]

another's default HPA name:
  state: [{kind: ScaledObject, metadata: {name: billing}, spec: {scaleTargetRef: {name: billing}}}]
  object: {kind: ScaledObject, spec: {advanced: {horizontalPodAutoscalerConfig: {name: keda-hpa-billing}}}}
  findings: [deny hpa-name-taken spec.advanced.horizontalPodAutoscalerConfig.name]

overlapping selectors without a second scaler:
  state: [{kind: Deployment, metadata: {name: canary}}]
  object: {kind: ScaledObject}

a limit counts as a request:
  state: [{kind: Deployment, spec: {template: {spec: {containers: [{name: app, resources: {limits: {memory: 1Gi}}}]}}}}]
  object: {kind: ScaledObject, spec: {triggers: [{type: memory, metricType: Utilization, metadata: {value: "70"}}]}}

a pod-level request does not count for one container:
  state: [{kind: Deployment, spec: {template: {spec: {resources: {requests: {cpu: 1}}, containers: [{name: app}]}}}}]
  object: {kind: ScaledObject, spec: {triggers: [{type: cpu, metricType: Utilization, metadata: {value: "70", containerName: app}}]}}
  findings: ["deny missing-request spec.triggers[0]"]

a custom kind may get its requests later:
  mode: offline
  state:
    - {apiVersion: example.com/v1, kind: Grid, metadata: {name: orders, namespace: shop}, spec: {template: {spec: {containers: [{name: app}]}}}}
  object:
    kind: ScaledObject
    spec:
      scaleTargetRef: {apiVersion: example.com/v1, kind: Grid}
      triggers: [{type: cpu, metricType: Utilization, metadata: {value: "70"}}]
  findings: ["warn missing-request spec.triggers[0]"]

containers that agree:
  state:
    - kind: Deployment
      spec: {template: {spec: {containers: [{name: proxy}, {name: a, env: &brokers [{name: BROKERS, value: x}]}, {name: b, env: *brokers}]}}}
  object: &reader {kind: ScaledObject, spec: {triggers: [{type: kafka, metadata: &from-env {bootstrapServersFromEnv: BROKERS, consumerGroup: a}}]}}

a TriggerAuthentication may supply what is ambiguous:
  state:
    - kind: Deployment
      spec: {template: {spec: {containers: [{name: proxy}, {name: a, env: *brokers}, {name: b, env: [{name: BROKERS, value: z}]}]}}}
    - {kind: TriggerAuthentication, spec: {secretTargetRef: [{parameter: bootstrapServers, name: a, key: b}]}}
  object: {kind: ScaledObject, spec: {triggers: [{type: kafka, metadata: *from-env, authenticationRef: {name: orders}}]}}
  findings: ["warn undefined-variable spec.triggers[0].metadata.bootstrapServersFromEnv"]

a misspelt variable:
  state: [{kind: Deployment, spec: {template: {spec: {containers: [{name: app, env: [{name: BROKER, value: x}]}]}}}}]
  object: *reader
  findings: ["warn undefined-variable spec.triggers[0].metadata.bootstrapServersFromEnv"]
  says: did you mean "BROKER"?

the env of a TriggerAuthentication:
  state:
    - {kind: TriggerAuthentication, spec: {env: [{parameter: username, name: USER}, {parameter: password, name: P, containerName: ap}]}}
  object:
    kind: ScaledObject
    spec: {triggers: [{type: kafka, metadata: {bootstrapServers: "a.data.svc:9092", consumerGroup: a, sasl: plaintext}, authenticationRef: {name: orders}}]}
  findings: ["warn undefined-variable spec.triggers[0].authenticationRef", "warn undefined-variable spec.triggers[0].authenticationRef"]

an envFrom that KEDA would not read:
  state:
    - {kind: Deployment, spec: {template: {spec: {containers: [{name: proxy}, {name: app, envFrom: [{secretRef: {name: a}}]}]}}}}
  object: *reader
  findings: ["warn undefined-variable spec.triggers[0].metadata.bootstrapServersFromEnv"]
  says: set spec.scaleTargetRef.envSourceContainerName to "app"

a request of 0:
  state:
    - {kind: Deployment, spec: {template: {spec: {containers: [&idle {name: proxy, resources: {requests: {cpu: "0"}, limits: {cpu: 1}}}]}}}}
  object: &on-cpu {kind: ScaledObject, spec: {triggers: [{type: cpu, metricType: Utilization, metadata: {value: "70"}}]}}
  findings: ["deny missing-request spec.triggers[0]"]
  says: a cpu request of 0

a request of 0 beside a real one:
  state:
    - {kind: Deployment, spec: {template: {spec: {containers: [*idle, &busy {name: app, resources: {requests: {cpu: 1}}}]}}}}
  object: *on-cpu

a pod-level request for another resource excuses one container:
  state:
    - {kind: Deployment, spec: {template: {spec: {resources: {requests: {memory: 1Gi}}, containers: [{name: proxy}, *busy]}}}}
  object: *on-cpu

a pod-level request for another resource does not excuse all:
  state:
    - {kind: Deployment, spec: {template: {spec: {resources: {requests: {memory: 1Gi}}, containers: [{name: proxy}]}}}}
  object: *on-cpu
  findings: ["deny missing-request spec.triggers[0]"]

a chain is one rival:
  state:
    - {kind: Function}
    - {kind: HTTPScaledObject}
    - {kind: ScaledObject, metadata: {ownerReferences: [{apiVersion: http.keda.sh/v1alpha1, kind: HTTPScaledObject, name: orders, controller: true}]}}
  object: {kind: HorizontalPodAutoscaler}
  findings: [deny one-scaler-per-workload spec.scaleTargetRef.name]
  says: already scaled by Function "orders"

replacing a Function replaces its Kafka scaler too:
  state: [{kind: Function}, {kind: ScaledObject, metadata: {name: orders-kafka}}]
  object: {kind: ScaledObject, metadata: {annotations: {scalegate.dev/replaces: orders}}}
  findings: [warn replaced-scaler-remains spec.scaleTargetRef.name]

a kind in lower case is the same workload:
  state: [{kind: HorizontalPodAutoscaler}]
  object: {kind: ScaledObject, spec: {scaleTargetRef: {kind: deployment}}}
  findings: [warn target-kind-unknown spec.scaleTargetRef.kind, deny one-scaler-per-workload spec.scaleTargetRef.name]
  says: did you mean "Deployment"?

the one other kind of the apps group:
  object: {kind: ScaledObject, spec: {scaleTargetRef: {kind: ControllerRevision}}}
  findings: [deny target-not-scalable spec.scaleTargetRef.kind]

a connection string in a variable's place is not repeated:
  object: {kind: ScaledObject, spec: {triggers: [{type: rabbitmq, metadata: {hostFromEnv: "amqp://u:hunter2@mq", queueName: a, mode: QueueLength, value: "1"}}]}}
  findings: ["warn literal-password spec.triggers[0].metadata.hostFromEnv", "warn undefined-variable spec.triggers[0].metadata.hostFromEnv"]
  neverSays: hunter2
