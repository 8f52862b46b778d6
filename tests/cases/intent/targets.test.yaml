a latency as an average value:
  keda: all
  source: https://github.com/mitodl/ol-infrastructure/pull/5304
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: prometheus
          metadata: {serverAddress: "http://prom.data.svc", threshold: "2", query: "max(latency_seconds)"}
  findings: ["warn metric-not-a-total spec.triggers[0].metricType"]

an average over the pods:
  source: https://github.com/kedacore/keda/issues/1940
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: prometheus
          metadata: {serverAddress: "http://prom.data.svc", threshold: "2", query: "avg(open_sessions{pod=~'orders-.*'})"}
  findings: ["warn metric-not-a-total spec.triggers[0].metricType"]

a latency as a value:
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: prometheus
          metricType: Value
          metadata: {serverAddress: "http://prom.data.svc", threshold: "2", query: "max(latency_seconds)"}

a latency that only switches the workload on:
  object:
    kind: ScaledObject
    spec:
      minReplicaCount: 0
      maxReplicaCount: 1
      triggers:
        - type: prometheus
          metadata: {serverAddress: "http://prom.data.svc", threshold: "2", query: "max(latency_seconds)"}

a latency in a formula:
  object:
    kind: ScaledObject
    spec:
      advanced: {scalingModifiers: {formula: slow * 10, target: "2"}}
      triggers:
        - type: prometheus
          name: slow
          metadata: {serverAddress: "http://prom.data.svc", threshold: "2", query: "max(latency_seconds)"}

a latency starts jobs:
  object:
    kind: ScaledJob
    spec:
      triggers:
        - type: prometheus
          metadata: {serverAddress: "http://prom.data.svc", threshold: "2", query: "max(latency_seconds)"}

a response time from CloudWatch:
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: aws-cloudwatch
          metadata: {awsRegion: r, identityOwner: operator, namespace: AWS/ELB, dimensionName: a, dimensionValue: b, targetMetricValue: "1",
            minMetricValue: "0", metricName: TargetResponseTime}
  findings: ["warn metric-not-a-total spec.triggers[0].metricType"]

the sum of response times:
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: aws-cloudwatch
          metadata: {awsRegion: r, identityOwner: operator, namespace: AWS/ELB, dimensionName: a, dimensionValue: b, targetMetricValue: "1",
            minMetricValue: "0", metricName: TargetResponseTime, metricStat: Sum}

a quantile from Datadog:
  state:
    - kind: TriggerAuthentication
      spec: {secretTargetRef: [{parameter: apiKey, name: a, key: b}, {parameter: appKey, name: a, key: b}]}
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: datadog
          authenticationRef: {name: orders}
          metadata: {query: "p95:trace.http.request{*}", queryValue: "1"}
  findings: ["warn metric-not-a-total spec.triggers[0].metricType"]

Datadog's old word for Value:
  state:
    - kind: TriggerAuthentication
      spec: {secretTargetRef: [{parameter: apiKey, name: a, key: b}, {parameter: appKey, name: a, key: b}]}
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: datadog
          authenticationRef: {name: orders}
          metadata: {query: "p95:trace.http.request{*}", queryValue: "1", type: global}

a ratio from RabbitMQ:
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: rabbitmq
          metadata: {host: "http://rabbit.data.svc", queueName: q, value: "2", mode: PublishedToDeliveredRatio}
  findings: ["warn metric-not-a-total spec.triggers[0].metricType"]

a latency in an HPA:
  object:
    kind: HorizontalPodAutoscaler
    spec:
      metrics: [{type: External, external: {metric: {name: request_latency}, target: {type: AverageValue, averageValue: "2"}}}]
  findings: ["warn metric-not-a-total spec.metrics[0].external.target.type"]

a latency of each pod in an HPA:
  object:
    kind: HorizontalPodAutoscaler
    spec:
      metrics: [{type: Pods, pods: {metric: {name: request_latency}, target: {type: AverageValue, averageValue: "2"}}}]

an average type with a value:
  source: https://github.com/kubernetes/kubernetes/issues/87797
  says: rename value to averageValue
  object:
    kind: HorizontalPodAutoscaler
    spec:
      metrics: [{type: External, external: {metric: {name: jobs}, target: {type: AverageValue, value: "5"}}}]
  findings: ["warn hpa-target-type spec.metrics[0].external.target.type"]

a utilization type with an amount:
  object:
    kind: HorizontalPodAutoscaler
    spec:
      metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageValue: 500m}}}]
  findings: ["warn hpa-target-type spec.metrics[0].resource.target.type"]

sixty cores:
  object:
    kind: ScaledObject
    spec:
      triggers: [{type: cpu, metricType: AverageValue, metadata: {value: "60"}}]
  findings: ["warn resource-target-unit spec.triggers[0].metadata.value"]

sixty cores in an HPA:
  object:
    kind: HorizontalPodAutoscaler
    spec:
      metrics: [{type: Resource, resource: {name: cpu, target: {type: AverageValue, averageValue: 60}}}]
  findings: ["warn resource-target-unit spec.metrics[0].resource.target.averageValue"]

two cores:
  object:
    kind: ScaledObject
    spec:
      triggers: [{type: cpu, metricType: AverageValue, metadata: {value: "2"}}]

many cores of a large pod:
  state: [{kind: Deployment, spec: {template: {spec: {containers: [{name: app, resources: {requests: {cpu: 64}}}]}}}}]
  object:
    kind: ScaledObject
    spec:
      triggers: [{type: cpu, metricType: AverageValue, metadata: {value: "48"}}]
