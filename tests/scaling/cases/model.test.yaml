# What no recording in traces.jsonl covers. The counts are model-labelled, from the controllers' source.

fallback from zero, set directly:
  keda: 2.14-2.16
  object: &fallback {kind: ScaledObject, spec: {fallback: {failureThreshold: 3, replicas: 6}}}
  simulate: {load: {a: "0s:0,50s:error"}, expect: {59s: 0, 60s: 6, 10m: 6}}

no fallback from zero:
  keda: 2.17-2.18
  object: *fallback
  simulate: {load: {a: "0s:0,50s:error"}, expect: {10m: 0}}

fallback from zero, after the fourth failed poll:
  keda: 2.19-2.21
  object: *fallback
  simulate: {load: {a: "0s:0,50s:error"}, expect: {149s: 0, 150s: 4, 165s: 6}}

fallback with a truncated target:
  keda: 2.17
  object: &fractional
    kind: ScaledObject
    spec:
      minReplicaCount: 1
      fallback: {failureThreshold: 1, replicas: 10}
      triggers: [{type: prometheus, name: a, metadata: {serverAddress: "http://p.monitoring.svc", query: sum(a), threshold: "2.5"}}]
  simulate: {load: {a: "0s:error"}, expect: {5m: 8}}

fallback with a fractional target:
  keda: 2.18-2.21
  object: *fractional
  simulate: {load: {a: "0s:error"}, expect: {5m: 10}}

fallback inside a formula:
  keda: 2.20-2.21
  object:
    kind: ScaledObject
    spec:
      minReplicaCount: 1
      fallback: {failureThreshold: 1, replicas: 7, behavior: scalingModifiers}
      advanced: {scalingModifiers: {formula: "a ?? b", target: "10"}}
      triggers:
        - {type: prometheus, name: a, metadata: {serverAddress: "http://p.monitoring.svc", query: sum(a), threshold: "1"}}
        - {type: prometheus, name: b, metadata: {serverAddress: "http://p.monitoring.svc", query: sum(b), threshold: "1"}}
  simulate: {load: {a: "0s:20,2m:error", b: "0s:40,4m:error"}, expect: {1m: 2, 3m: 4, 6m: 7}}

a value is truncated:
  keda: 2.14-2.19
  object: {kind: ScaledObject, spec: {minReplicaCount: 1}}
  simulate: {load: {a: "0s:30.0006"}, expect: {1m: 3}}

a value is rounded:
  keda: 2.20-2.21
  object: {kind: ScaledObject, spec: {minReplicaCount: 1}}
  simulate: {load: {a: "0s:30.0006"}, expect: {1m: 4}}

cached metrics wait for the poll:
  object:
    kind: ScaledObject
    spec:
      minReplicaCount: 1
      pollingInterval: 120
      triggers: [{type: prometheus, useCachedMetrics: true, metadata: {serverAddress: "http://p.monitoring.svc", query: sum(a), threshold: "10"}}]
  simulate: {load: {prometheus: "0s:0,10s:30"}, expect: {119s: 1, 120s: 3}}

paused at a count:
  keda: all
  object: {kind: ScaledObject, metadata: {annotations: {autoscaling.keda.sh/paused-replicas: "2"}}}
  simulate: {replicas: 5, load: {a: "0s:900"}, expect: {0s: 2, 10m: 2}}

paused as it is:
  object: {kind: ScaledObject, metadata: {annotations: {autoscaling.keda.sh/paused: "true"}}}
  simulate: {replicas: 5, load: {a: "0s:0"}, expect: {10m: 5}}

a pause of scaling in brings the default behavior:
  object: {kind: ScaledObject, metadata: {annotations: {autoscaling.keda.sh/paused-scale-in: "true"}}}
  simulate: {load: {a: "0s:200,2m:0"}, expect: {15s: 5, 30s: 10, 45s: 20, 1h: 20}}

a pause of scaling out blocks waking:
  object: {kind: ScaledObject, metadata: {annotations: {autoscaling.keda.sh/paused-scale-out: "true"}}}
  simulate: {load: {a: "0s:200"}, expect: {10m: 0}}

forced activation:
  object: {kind: ScaledObject, metadata: {annotations: {autoscaling.keda.sh/force-activation: "true"}}}
  simulate: {replicas: 0, load: {a: "0s:0"}, expect: {0s: 1, 1h: 1}}

the tolerance stalls kafka below its partitions:
  keda: all
  object: &kafka
    kind: ScaledObject
    spec:
      triggers: [{type: kafka, metadata: {bootstrapServers: "kafka.data.svc:9092", consumerGroup: g, topic: t}}]
  simulate: {partitions: 64, replicas: 63, load: {kafka: "0s:100000"}, expect: {10m: 63}}

kafka admits one consumer more than partitions:
  object: *kafka
  simulate: {partitions: 4, load: {kafka: "0s:1000,5m:45"}, expect: {4m: 4, 6m: 5}}

kafka with idle consumers:
  object:
    kind: ScaledObject
    spec:
      triggers: [{type: kafka, metadata: {bootstrapServers: "kafka.data.svc:9092", consumerGroup: g, topic: t, allowIdleConsumers: "true"}}]
  simulate: {partitions: 4, load: {kafka: "0s:160"}, expect: {5m: 16}}

kafka with even distribution:
  object:
    kind: ScaledObject
    spec:
      triggers: [{type: kafka, metadata: {bootstrapServers: "kafka.data.svc:9092", consumerGroup: g, topic: t, ensureEvenDistributionOfPartitions: "true"}}]
  simulate: {partitions: 12, load: {kafka: "0s:41,5m:61"}, expect: {4m: 6, 6m: 12}}

cron across the start of summer time:
  why: Paris moves from UTC+1 to UTC+2 on 31 March 2030
  keda: all
  object:
    kind: ScaledObject
    spec:
      triggers: [{type: cron, metadata: {timezone: Europe/Paris, start: 0 8 * * *, end: 0 18 * * *, desiredReplicas: "3"}}]
  simulate:
    start: "2030-03-30T00:00:00Z"
    expect: {6h59m: 0, 7h: 3, 17h4m: 3, 17h5m: 0, 29h59m: 0, 30h: 3, 40h5m: 0}

the doubles of a percentage:
  object:
    kind: HorizontalPodAutoscaler
    spec:
      metrics: [{type: External, external: {metric: {name: a}, target: {type: AverageValue, averageValue: 1}}}]
      behavior:
        scaleUp: {policies: [{type: Percent, value: 10, periodSeconds: 60}]}
  simulate: {replicas: 50, load: {a: "0s:100"}, expect: {15s: 56, 74s: 56, 75s: 62}}

a tolerance of its own:
  object:
    kind: HorizontalPodAutoscaler
    spec:
      metrics: [{type: Pods, pods: {metric: {name: a}, target: {type: AverageValue, averageValue: 10}}}]
      behavior: {scaleUp: {tolerance: 10m}}
  simulate: {replicas: 20, load: {pods: "0s:210"}, expect: {15s: 21}}

pods that are starting count as idle:
  why: 2 cores on the one ready pod are 400%, which is 100% over four pods, and 80% over five
  object: {kind: HorizontalPodAutoscaler}
  simulate: {podStartup: 2m, load: {cpu: "0s:2"}, expect: {15s: 4, 30s: 5, 10m: 5}}

memory as a quantity:
  object:
    kind: HorizontalPodAutoscaler
    spec:
      metrics: [{type: Resource, resource: {name: memory, target: {type: Utilization, averageUtilization: 50}}}]
  simulate: {load: {memory: "0s:3Gi"}, expect: {5m: 6}}

a request wakes at once, and its rate is an average:
  object: {kind: HTTPScaledObject, spec: {scaledownPeriod: 60, scalingMetric: {requestRate: {targetValue: 100, window: 2m}}}}
  simulate: {load: {http: "0s:0,7s:400,10m:0"}, expect: {6s: 0, 7s: 1, 1m: 2, 3m: 4, 12m30s: 4, 13m15s: 0}}

an InterceptorRoute gives the target:
  state:
    - apiVersion: http.keda.sh/v1beta1
      kind: InterceptorRoute
      metadata: {name: orders}
      spec: {target: {service: orders, port: 80}, rules: [{hosts: [orders.example.com]}], scalingMetric: {concurrency: {targetValue: 20}}}
  object:
    kind: ScaledObject
    spec:
      triggers: [{type: external-push, name: http, metadata: {scalerAddress: "scaler.keda.svc:9090", interceptorRoute: orders}}]
  simulate: {load: {http: "0s:0,7s:60"}, expect: {7s: 1, 1m: 3}}

a Function on Kafka:
  object:
    apiVersion: scalegate.dev/v1alpha1
    kind: Function
    metadata: {name: billing}
    spec:
      runtime: go
      deployer: keda
      invoke: cloudevent
      run: {kafka: {brokers: "kafka.data.svc:9092", topic: t, consumerGroup: g}}
      scale: {min: 0, max: 5, keda: {cooldownPeriod: 60, triggers: [{type: kafka, lagThreshold: 50}]}}
  simulate: {load: {kafka: "0s:120,2m:900,4m:0"}, expect: {1m: 3, 3m: 5, 5m: 0}}

a queue that the replicas drain:
  why: the backlog grows by 30 a second with one replica, and stands at 450 once four take all 40
  object: {kind: ScaledObject, spec: {minReplicaCount: 1, maxReplicaCount: 4}}
  simulate: {perReplica: 10, load: {a: "0s:40"}, expect: {15s: 4, 1h: 4}}

the accurate strategy counts pending Jobs twice:
  keda: 2.14-2.18
  object: &accurate {kind: ScaledJob, spec: {scalingStrategy: {strategy: accurate}}}
  simulate: {podStartup: 2m, load: {a: "0s:6"}, expect: {0s: 6, 30s: 10}}

the accurate strategy waits for pending Jobs:
  keda: 2.19-2.21
  object: *accurate
  simulate: {podStartup: 2m, load: {a: "0s:6"}, expect: {0s: 6, 90s: 6, 2m: 10}}

modifiers without a formula add the triggers up:
  object:
    kind: ScaledObject
    spec:
      advanced: {scalingModifiers: {target: "5", activationTarget: "10"}}
      triggers:
        - {type: prometheus, metadata: {serverAddress: "http://p.monitoring.svc", query: sum(a), threshold: "1"}}
        - {type: prometheus, metadata: {serverAddress: "http://p.monitoring.svc", query: sum(b), threshold: "1"}}
  findings: [warn modifier-formula spec.advanced.scalingModifiers.formula]
  simulate: {load: {prometheus-1: "0s:8,2m:12", prometheus-2: "0s:8"}, expect: {1m: 0, 3m: 4}}
