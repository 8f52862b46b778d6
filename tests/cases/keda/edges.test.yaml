a minimum above the implicit maximum:
  object: {kind: ScaledObject, spec: {minReplicaCount: 101, maxReplicaCount: null}}
  findings: [deny min-above-max spec.minReplicaCount]
  says: the default maximum of 100

counts and intervals below their floors:
  object: {kind: ScaledObject, spec: {maxReplicaCount: 0, pollingInterval: 0, cooldownPeriod: 0, idleReplicaCount: -1}}
  findings:
    - deny replicas-out-of-range spec.maxReplicaCount
    - deny interval-out-of-range spec.pollingInterval
    - deny replicas-out-of-range spec.idleReplicaCount

only cpu, and no minimum:
  object: {kind: ScaledObject, spec: {minReplicaCount: null, triggers: [&cpu {type: cpu, metricType: Utilization, metadata: {value: "70"}}]}}
  findings: [warn never-scales-to-zero spec.minReplicaCount]

cpu beside a trigger that can wake it:
  object:
    kind: ScaledObject
    spec:
      minReplicaCount: 0
      triggers: &both [*cpu, {type: kafka, metadata: {bootstrapServers: "kafka.data.svc:9092", consumerGroup: a, topic: a}}]

a long name with a short HPA name:
  object:
    kind: ScaledObject
    metadata: {name: a23456789012345678901234567890123456789012345678901234567890123}
    spec: {advanced: {horizontalPodAutoscalerConfig: {name: orders}}}

an HPA name that is no name:
  object: {kind: ScaledObject, spec: {advanced: {horizontalPodAutoscalerConfig: {name: Orders_HPA}}}}
  findings: [deny invalid-name spec.advanced.horizontalPodAutoscalerConfig.name]

a fallback on a formula that is not there:
  object: {kind: ScaledObject, spec: {fallback: {failureThreshold: 3, replicas: 1, behavior: scalingModifiers}}}
  findings: [deny invalid-fallback spec.fallback.behavior]

pause annotations:
  object:
    kind: ScaledObject
    metadata:
      annotations:
        autoscaling.keda.sh/paused-replicas: "-1"
        autoscaling.keda.sh/pause: "true"
        autoscaling.keda.sh/paused-scale-in: "T"
        autoscaling.keda.sh/something-newer: "x"
  findings:
    - deny invalid-paused-replicas metadata.annotations[autoscaling.keda.sh/paused-replicas]
    - warn misleading-pause metadata.annotations[autoscaling.keda.sh/pause]

paused-replicas on a job:
  object: {kind: ScaledJob, metadata: {annotations: {autoscaling.keda.sh/paused-replicas: x}}}
  findings: ["warn misleading-pause metadata.annotations[autoscaling.keda.sh/paused-replicas]"]

the behavior of an HPA:
  object: {kind: HorizontalPodAutoscaler, spec: {behavior: {scaleUp: {selectPolicy: max, tolerance: 5%, policies: [{type: Pods, periodSeconds: 1801}]}}}}
  findings:
    - deny invalid-behavior spec.behavior.scaleUp.selectPolicy
    - deny invalid-behavior spec.behavior.scaleUp.tolerance
    - deny invalid-behavior spec.behavior.scaleUp.policies[0].value
    - deny invalid-behavior spec.behavior.scaleUp.policies[0].periodSeconds

cpu beside another trigger on a job:
  object: {kind: ScaledJob, spec: {triggers: *both}}
  findings: ["deny resource-trigger-on-job spec.triggers[0].type"]

pausing a job deletes nothing:
  old: {kind: ScaledJob}
  object: {kind: ScaledJob, metadata: {annotations: {autoscaling.keda.sh/paused: "true"}}}

bounds of an HTTPScaledObject:
  object: {kind: HTTPScaledObject, spec: {replicas: {min: 11}, scaleTargetRef: {port: null}}}
  findings: [deny min-above-max spec.replicas.min, deny invalid-http-port spec.scaleTargetRef.port]

an HTTPScaledObject that only routes needs no workload:
  object:
    kind: HTTPScaledObject
    metadata: {annotations: {httpscaledobject.keda.sh/skip-scaledobject-creation: "true"}}
    spec: {scaleTargetRef: {name: null}}

an authority without a tenant:
  object: {kind: ClusterTriggerAuthentication, spec: {podIdentity: {provider: azure-workload, identityAuthorityHost: "https://login.example.com"}}}
  findings: [warn invalid-pod-identity spec.podIdentity.identityTenantId]

a role that the workload owns:
  object: {kind: TriggerAuthentication, spec: {podIdentity: {provider: aws, roleArn: arn, identityOwner: workload}}}
  findings: [deny invalid-pod-identity spec.podIdentity.roleArn]

an external id without a role:
  object: {kind: TriggerAuthentication, spec: {podIdentity: {provider: aws, externalID: x}}}
  findings: [warn invalid-pod-identity spec.podIdentity.roleArn]

a token URL is not repeated:
  object: {kind: TriggerAuthentication, spec: {oauth2: {clientId: a, tokenUrl: "ftp://a:hunter2@example.com"}}}
  findings: [deny invalid-oauth2 spec.oauth2.tokenUrl]
  neverSays: hunter2

a ScaledJob's default maximum comes on top of its minimum:
  object: {kind: ScaledJob, spec: {minReplicaCount: 150, maxReplicaCount: null}}

a job that always restarts:
  object: {kind: ScaledJob, spec: {jobTargetRef: {template: {spec: {restartPolicy: Always}}}}}
  findings: [deny invalid-job-template spec.jobTargetRef.template.spec.restartPolicy]

a job without a restart policy:
  object: {kind: ScaledJob, spec: {jobTargetRef: {template: {spec: {restartPolicy: null}}}}}

an absolute file path:
  object: {kind: ClusterTriggerAuthentication, spec: {filePath: /auth/kafka.json}}
  findings: [deny invalid-file-path spec.filePath]

a file path that leaves its folder:
  object: {kind: ClusterTriggerAuthentication, spec: {filePath: a/../kafka.json}}
  findings: [deny invalid-file-path spec.filePath]

a timeout without a unit:
  object: {kind: HTTPScaledObject, spec: {timeouts: {conditionWait: "30", responseHeader: 1m30s}}}
  findings: [deny invalid-http-duration spec.timeouts.conditionWait]

the old key for an HTTPScaledObject's workload:
  why: the add-on copies it to name until its release 0.8
  object: {kind: HTTPScaledObject, spec: {scaleTargetRef: {name: null, deployment: orders}}}
  findings: [warn target-unnamed spec.scaleTargetRef.deployment]

that old key is unknown anywhere else:
  mode: offline
  object: {kind: HTTPScaledObject, spec: {deployment: orders, scaleTargetRef: {name: null, deployment: orders}}}
  findings: [warn target-unnamed spec.scaleTargetRef.deployment, warn unknown-field spec.deployment]

scalingModifiers with only a metric type:
  why: a chart's defaults leave this, and the operator builds an ordinary HPA
  object: {kind: ScaledObject, spec: {advanced: {scalingModifiers: {formula: "", target: "", metricType: AverageValue}}}}
  findings: [warn modifier-formula spec.advanced.scalingModifiers.formula]

a fallback count that its behavior does not use:
  object: {kind: ScaledObject, spec: {maxReplicaCount: 5, fallback: {failureThreshold: 3, replicas: 10, behavior: currentReplicas}}}

a Vault at a bare Service name:
  object: {kind: TriggerAuthentication, spec: &vault {hashiCorpVault: {address: "http://vault:8200", authentication: kubernetes, mount: k8s, role: keda, secrets: [{parameter: password, key: password, path: secret/data/kafka}]}}}
  findings: [warn bare-service-name spec.hashiCorpVault.address]

a Vault at a bare Service name, for the whole cluster:
  object: {kind: ClusterTriggerAuthentication, spec: *vault}

an event sink at a bare Service name:
  object: {kind: CloudEventSource, spec: {destination: {http: {uri: "http://sink:8080"}}}}
  findings: [warn bare-service-name spec.destination.http.uri]

an HPA's targets with and without their units:
  object:
    kind: HorizontalPodAutoscaler
    spec:
      metrics:
        - {type: Resource, resource: {name: memory, target: {type: AverageValue, averageValue: 512m}}}
        - {type: Resource, resource: {name: cpu, target: {type: AverageValue, averageValue: 500}}}
        - {type: Resource, resource: {name: cpu, target: {type: AverageValue, averageValue: 500m}}}
  findings:
    - warn resource-target-unit spec.metrics[0].resource.target.averageValue
    - warn resource-target-unit spec.metrics[1].resource.target.averageValue

comments in LogQL:
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: loki
          metadata: {serverAddress: "http://loki.logs.svc:3100", threshold: "5", query: 'sum(rate({app="shop" /* , env="prod" */}[1m]))'}
        - type: loki
          metadata: {serverAddress: "http://loki.logs.svc:3100", threshold: "5", query: "sum(rate({app=`shop`}[1m])) // the shop's lines"}
        - type: loki
          metadata: {serverAddress: "http://loki.logs.svc:3100", threshold: "5", query: 'sum(rate({url="http://shop"}[1m])'}
  findings: ["deny trigger-value spec.triggers[2].metadata.query"]
