a dashboard's variable:
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: prometheus
          metadata: {serverAddress: "http://prom.data.svc", threshold: "2", query: "sum(rate(jobs_total[$__rate_interval]))"}
  findings: ["warn unusable-query spec.triggers[0].metadata.query"]

a broken query is one fault:
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: prometheus
          metadata: {serverAddress: "http://prom.data.svc", threshold: "2", query: "sum(rat(jobs_total[2m])"}
  findings: ["deny trigger-value spec.triggers[0].metadata.query"]

a percentile from New Relic:
  state:
    - kind: TriggerAuthentication
      spec: {secretTargetRef: [{parameter: queryKey, name: a, key: b}]}
  source: https://github.com/kedacore/keda/issues/5414
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: new-relic
          authenticationRef: {name: orders}
          metadata: {account: "1", threshold: "1", nrql: "SELECT percentile(duration, 90) FROM Transaction"}
  findings: ["warn unusable-query spec.triggers[0].metadata.nrql"]

two columns:
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: postgresql
          metadata: {host: db.data.svc, port: "5432", userName: a, dbName: b, sslmode: require, targetQueryValue: "5",
            query: "SELECT state, count(*) FROM jobs GROUP BY state"}
  findings: ["warn unusable-query spec.triggers[0].metadata.query"]

several series from Datadog:
  state:
    - kind: TriggerAuthentication
      spec: {secretTargetRef: [{parameter: apiKey, name: a, key: b}, {parameter: appKey, name: a, key: b}]}
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: datadog
          authenticationRef: {name: orders}
          metadata: {query: "sum:jobs{*} by {queue}", queryValue: "1"}
  findings: ["warn unusable-query spec.triggers[0].metadata.query"]

several series that KEDA merges:
  state:
    - kind: TriggerAuthentication
      spec: {secretTargetRef: [{parameter: apiKey, name: a, key: b}, {parameter: appKey, name: a, key: b}]}
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: datadog
          authenticationRef: {name: orders}
          metadata: {query: "sum:jobs{*} by {queue}", queryValue: "1", queryAggregator: max}

ten seconds of Datadog:
  state:
    - kind: TriggerAuthentication
      spec: {secretTargetRef: [{parameter: apiKey, name: a, key: b}, {parameter: appKey, name: a, key: b}]}
  source: https://github.com/kedacore/keda/issues/2930
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: datadog
          authenticationRef: {name: orders}
          metadata: {query: "sum:jobs{*}", queryValue: "1", age: "10"}
  findings: ["warn window-too-short spec.triggers[0].metadata.age"]

a minute of Datadog:
  state:
    - kind: TriggerAuthentication
      spec: {secretTargetRef: [{parameter: apiKey, name: a, key: b}, {parameter: appKey, name: a, key: b}]}
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: datadog
          authenticationRef: {name: orders}
          metadata: {query: "sum:jobs{*}", queryValue: "1", age: "60"}

half a minute of an AWS service:
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: aws-cloudwatch
          metadata: {awsRegion: r, identityOwner: operator, namespace: AWS/ELB, dimensionName: a, dimensionValue: b, targetMetricValue: "1",
            minMetricValue: "0", metricName: Requests, metricStatPeriod: "10", metricCollectionTime: "30"}
  findings: ["warn window-too-short spec.triggers[0].metadata.metricCollectionTime"]

half a minute of a high-resolution metric:
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: aws-cloudwatch
          metadata: {awsRegion: r, identityOwner: operator, namespace: Shop, dimensionName: a, dimensionValue: b, targetMetricValue: "1",
            minMetricValue: "0", metricName: Requests, metricStatPeriod: "10", metricCollectionTime: "30"}

half a minute of Azure Monitor:
  state:
    - kind: TriggerAuthentication
      spec: {podIdentity: {provider: azure-workload}}
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: azure-monitor
          authenticationRef: {name: orders}
          metadata: {resourceURI: a/b/c, tenantId: t, subscriptionId: s, resourceGroupName: g, metricName: Requests,
            metricAggregationType: Total, targetValue: "5", metricAggregationInterval: "0:0:30"}
  findings: ["warn window-too-short spec.triggers[0].metadata.metricAggregationInterval"]

a minute of Azure Monitor:
  state:
    - kind: TriggerAuthentication
      spec: {podIdentity: {provider: azure-workload}}
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: azure-monitor
          authenticationRef: {name: orders}
          metadata: {resourceURI: a/b/c, tenantId: t, subscriptionId: s, resourceGroupName: g, metricName: Requests,
            metricAggregationType: Total, targetValue: "5", metricAggregationInterval: "0:1:0"}
