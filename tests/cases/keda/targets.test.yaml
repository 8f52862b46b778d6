dry run target absent:
  why: a dry run never stores the target, so its absence must not block
  source: https://github.com/kedacore/keda/issues/5306
  mode: dry-run
  object:
    kind: ScaledObject
    metadata: {name: worker}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: StatefulSet, name: worker}
      triggers: [{type: memory, metricType: Utilization, metadata: {value: "70"}}]
  findings: [warn target-missing spec.scaleTargetRef.name]

finalizer removal target gone:
  why: removing a finalizer with an unchanged spec must always pass
  source: https://github.com/kedacore/keda/issues/4396
  old:
    kind: ScaledObject
    metadata: {name: worker, finalizers: [finalizer.keda.sh]}
    spec: {scaleTargetRef: {name: worker}, triggers: [{type: cpu, metricType: Utilization, metadata: {value: "70"}}]}
  object:
    kind: ScaledObject
    metadata: {name: worker, finalizers: []}
    spec: {scaleTargetRef: {name: worker}, triggers: [{type: cpu, metricType: Utilization, metadata: {value: "70"}}]}

fromenv in second container:
  why: KEDA would read the first container; the defaulter points it at the one that has the variable
  source: https://github.com/kedacore/keda/issues/2045
  state:
    - kind: Deployment
      spec:
        template:
          spec:
            containers:
              - name: proxy
                image: "registry.example.com/proxy:1.0"
                resources: {requests: {cpu: 100m, memory: 128Mi}}
              - name: app
                image: "registry.example.com/app:1.0"
                resources: {requests: {cpu: 100m, memory: 128Mi}}
                env: [{name: QUEUE_URL, value: "amqps://queue.example.com:5671/"}]
  object:
    kind: ScaledObject
    spec:
      triggers: [{type: rabbitmq, metadata: {hostFromEnv: QUEUE_URL, queueName: tasks, mode: QueueLength, value: "20"}}]
  defaults: {spec.scaleTargetRef.envSourceContainerName: app}

fromenv target without pod template:
  why: the target has no inline pod template, and KEDA does not follow workloadRef
  source: https://github.com/kedacore/keda/issues/7486
  state:
    - apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: releases.example.com}
      spec:
        group: example.com
        scope: Namespaced
        names: {kind: Release, plural: releases}
        versions:
          - name: v1
            served: true
            storage: true
            schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
            subresources:
              status: {}
              scale:
                specReplicasPath: ".spec.replicas"
                statusReplicasPath: ".status.replicas"
                labelSelectorPath: ".status.selector"
    - kind: Deployment
      metadata: {name: worker-template}
      spec:
        selector: {matchLabels: {app: worker-template}}
        template:
          metadata: {labels: {app: worker-template}}
          spec:
            containers:
              - name: app
                image: "registry.example.com/app:1.0"
                resources: {requests: {cpu: 100m, memory: 128Mi}}
                env: [{name: QUEUE_URL, value: "amqps://queue.example.com:5671/"}]
    - apiVersion: example.com/v1
      kind: Release
      metadata: {name: worker}
      spec: {replicas: 1, workloadRef: {apiVersion: apps/v1, kind: Deployment, name: worker-template}}
  object:
    kind: ScaledObject
    metadata: {name: worker}
    spec:
      scaleTargetRef: {apiVersion: example.com/v1, kind: Release, name: worker}
      triggers: [{type: rabbitmq, metadata: {hostFromEnv: QUEUE_URL, queueName: tasks, mode: QueueLength, value: "20"}}]
  findings: ["warn undefined-variable spec.triggers[0].metadata.hostFromEnv"]

fromenv with source container:
  why: envSourceContainerName selects the container that has the variable
  source: https://github.com/kedacore/keda/issues/2045  # the nearest report
  state:
    - kind: Deployment
      spec:
        template:
          spec:
            containers:
              - name: proxy
                image: "registry.example.com/proxy:1.0"
                resources: {requests: {cpu: 100m, memory: 128Mi}}
              - name: app
                image: "registry.example.com/app:1.0"
                resources: {requests: {cpu: 100m, memory: 128Mi}}
                env: [{name: QUEUE_URL, value: "amqps://queue.example.com:5671/"}]
  object:
    kind: ScaledObject
    spec:
      scaleTargetRef: {envSourceContainerName: app}
      triggers: [{type: rabbitmq, metadata: {hostFromEnv: QUEUE_URL, queueName: tasks, mode: QueueLength, value: "20"}}]

hpa added after scaledobject:
  why: a ScaledObject already scales this workload
  source: https://github.com/kedacore/keda/issues/5825
  state:
    - kind: Deployment
      spec:
        template:
          spec:
            containers:
              - {name: app, image: "registry.example.com/app:1.0", resources: {requests: {cpu: 100m, memory: 128Mi}}}
    - kind: ScaledObject
      spec:
        triggers:
          - type: prometheus
            metadata: {serverAddress: "https://metrics.example.com", query: sum(jobs_waiting), threshold: "20"}
  object:
    kind: HorizontalPodAutoscaler
    spec:
      minReplicas: 1
      metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 70}}}]
  findings: [deny one-scaler-per-workload spec.scaleTargetRef.name]

hpa name shared:
  why: two ScaledObjects would keep overwriting one HPA
  source: https://github.com/kedacore/keda/issues/6130
  state:
    - kind: Deployment
      metadata: {name: api}
      spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
    - kind: ScaledObject
      metadata: {name: api}
      spec:
        scaleTargetRef: {name: api}
        advanced: {horizontalPodAutoscalerConfig: {name: shared}}
        triggers:
          - type: prometheus
            metadata: {serverAddress: "https://metrics.example.com", query: sum(jobs_waiting), threshold: "20"}
  object:
    kind: ScaledObject
    spec:
      advanced: {horizontalPodAutoscalerConfig: {name: shared}}
      triggers:
        - type: prometheus
          metadata: {serverAddress: "https://metrics.example.com", query: sum(jobs_waiting), threshold: "20"}
  findings: [deny hpa-name-taken spec.advanced.horizontalPodAutoscalerConfig.name]

hpa ownership check opt out:
  why: the existing HPA explicitly opts out of the ownership check
  source: https://github.com/kedacore/keda/issues/5516
  state:
    - kind: HorizontalPodAutoscaler
      metadata: {annotations: {validations.keda.sh/hpa-ownership: "false"}}
      spec:
        minReplicas: 1
        metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 70}}}]
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: prometheus
          metadata: {serverAddress: "https://metrics.example.com", query: sum(jobs_waiting), threshold: "20"}

hpa ownership transfer:
  why: the annotation and matching name make KEDA adopt the HPA
  source: https://github.com/kedacore/keda/issues/4457
  state:
    - kind: HorizontalPodAutoscaler
      spec:
        minReplicas: 1
        metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 70}}}]
  object:
    kind: ScaledObject
    metadata: {annotations: {scaledobject.keda.sh/transfer-hpa-ownership: "true"}}
    spec:
      advanced: {horizontalPodAutoscalerConfig: {name: orders}}
      triggers: [{type: cpu, metricType: Utilization, metadata: {value: "70"}}]

hpa transfer name omitted:
  why: without the name KEDA builds a second HPA instead of adopting the first
  source: https://github.com/kedacore/keda/issues/4457  # the nearest report
  state:
    - kind: HorizontalPodAutoscaler
      spec:
        minReplicas: 1
        metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 70}}}]
  object:
    kind: ScaledObject
    metadata: {annotations: {scaledobject.keda.sh/transfer-hpa-ownership: "true"}}
    spec: {triggers: [{type: cpu, metricType: Utilization, metadata: {value: "70"}}]}
  findings: [deny one-scaler-per-workload spec.advanced.horizontalPodAutoscalerConfig.name]

overlapping pod selectors:
  why: another autoscaled Deployment selects the same pods
  source: https://github.com/kedacore/keda/issues/4683
  state:
    - kind: Deployment
      metadata: {name: api}
      spec: {selector: {matchLabels: {app: shop}}, template: {metadata: {labels: {app: shop}}}}
    - {kind: Deployment, spec: {selector: {matchLabels: {app: shop}}, template: {metadata: {labels: {app: shop}}}}}
    - kind: ScaledObject
      metadata: {name: api}
      spec:
        scaleTargetRef: {name: api}
        triggers:
          - type: prometheus
            metadata: {serverAddress: "https://metrics.example.com", query: sum(jobs_waiting), threshold: "20"}
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: prometheus
          metadata: {serverAddress: "https://metrics.example.com", query: sum(jobs_waiting), threshold: "20"}
  findings: [warn overlapping-selectors spec.scaleTargetRef.name]

rename within helm release:
  why: the old ScaledObject still scales the target; the message names scalegate.dev/replaces
  source: https://github.com/kedacore/keda/issues/5167
  state:
    - kind: ScaledObject
      metadata:
        name: orders-old
        labels: {app.kubernetes.io/managed-by: Helm}
        annotations: {meta.helm.sh/release-name: demo}
      spec:
        triggers:
          - type: prometheus
            metadata: {serverAddress: "https://metrics.example.com", query: sum(jobs_waiting), threshold: "20"}
  object:
    kind: ScaledObject
    metadata:
      name: orders-new
      labels: {app.kubernetes.io/managed-by: Helm}
      annotations: {meta.helm.sh/release-name: demo}
    spec:
      triggers:
        - type: prometheus
          metadata: {serverAddress: "https://metrics.example.com", query: sum(jobs_waiting), threshold: "20"}
  findings: [deny one-scaler-per-workload spec.scaleTargetRef.name]
  says: scalegate.dev/replaces

second scaledobject same target:
  why: both HPAs are built and then block each other
  source: https://github.com/kedacore/keda/issues/3755
  state:
    - kind: ScaledObject
      metadata: {name: orders-backlog}
      spec:
        triggers:
          - type: prometheus
            metadata: {serverAddress: "https://metrics.example.com", query: sum(jobs_waiting), threshold: "20"}
  object:
    kind: ScaledObject
    metadata: {name: orders-hours}
    spec:
      triggers:
        - {type: cron, metadata: {timezone: Europe/Paris, start: "0 8 * * *", end: "0 18 * * *", desiredReplicas: "4"}}
  findings: [deny one-scaler-per-workload spec.scaleTargetRef.name]

target daemonset no scale:
  why: a DaemonSet has no scale subresource
  source: https://github.com/kedacore/keda/issues/6798  # the nearest report
  state:
    - apiVersion: apps/v1
      kind: DaemonSet
      metadata: {name: worker}
      spec:
        selector: {matchLabels: {app: worker}}
        template:
          metadata: {labels: {app: worker}}
          spec:
            containers:
              - {name: app, image: "registry.example.com/app:1.0", resources: {requests: {cpu: 100m, memory: 128Mi}}}
  object:
    kind: ScaledObject
    metadata: {name: worker}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: DaemonSet, name: worker}
      triggers:
        - type: prometheus
          metadata: {serverAddress: "https://metrics.example.com", query: sum(jobs_waiting), threshold: "20"}
  findings: [deny target-not-scalable spec.scaleTargetRef.kind]

target not created yet:
  why: the Deployment may arrive later in the same release
  source: https://github.com/werf/nelm/issues/456
  object:
    kind: ScaledObject
    metadata: {name: worker}
    spec: {scaleTargetRef: {name: worker}, triggers: [{type: cpu, metricType: Utilization, metadata: {value: "70"}}]}
  findings: [warn target-missing spec.scaleTargetRef.name]

target scale without selector:
  why: KEDA can still switch it on and off, but the HPA cannot act until the CRD has a labelSelectorPath
  source: https://github.com/kedacore/keda/issues/3327
  state:
    - apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: widgets.example.com}
      spec:
        group: example.com
        scope: Namespaced
        names: {kind: Widget, plural: widgets}
        versions:
          - name: v1
            served: true
            storage: true
            schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
            subresources:
              status: {}
              scale: {specReplicasPath: ".spec.replicas", statusReplicasPath: ".status.replicas"}
    - {apiVersion: example.com/v1, kind: Widget, metadata: {name: worker}, spec: {replicas: 1}}
  object:
    kind: ScaledObject
    metadata: {name: worker}
    spec:
      scaleTargetRef: {apiVersion: example.com/v1, kind: Widget, name: worker}
      triggers:
        - type: prometheus
          metadata: {serverAddress: "https://metrics.example.com", query: sum(jobs_waiting), threshold: "20"}
  findings: [warn target-without-selector spec.scaleTargetRef]
