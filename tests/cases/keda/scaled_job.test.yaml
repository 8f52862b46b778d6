scaledjob container default:
  why: the same choice within a ScaledJob's own template
  object:
    kind: ScaledJob
    spec:
      jobTargetRef:
        template:
          spec:
            containers:
              - {name: proxy, image: "registry.example.com/proxy:1.0"}
              - name: app
                image: "registry.example.com/app:1.0"
                env: [{name: QUEUE_URL, value: "amqps://queue.example.com:5671/"}]
      triggers: [{type: rabbitmq, metadata: {hostFromEnv: QUEUE_URL, queueName: tasks, mode: QueueLength, value: "20"}}]
      maxReplicaCount: null
  defaults: {spec.envSourceContainerName: app}

scaledjob cpu only:
  why: ScaledJobs skip cpu and memory triggers, so no job ever starts
  source: https://github.com/kedacore/keda/issues/5922  # the nearest report
  object:
    kind: ScaledJob
    metadata: {name: batch}
    spec:
      jobTargetRef:
        template:
          spec:
            containers:
              - {name: app, image: "registry.example.com/app:1.0", resources: {requests: {cpu: 100m, memory: 128Mi}}}
      triggers: [{type: cpu, metricType: Utilization, metadata: {value: "70"}}]
  findings: ["deny resource-trigger-on-job spec.triggers[0].type"]

scaledjob env container unknown:
  why: the job template has no such container, so no scaler can be built
  source: https://github.com/kedacore/keda/issues/2045  # the nearest report
  object:
    kind: ScaledJob
    metadata: {name: batch}
    spec:
      jobTargetRef:
        template:
          spec:
            containers:
              - {name: app, image: "registry.example.com/app:1.0", resources: {requests: {cpu: 100m, memory: 128Mi}}}
      envSourceContainerName: main
      triggers:
        - type: prometheus
          metadata: {serverAddress: "https://metrics.example.com", query: sum(jobs_waiting), threshold: "20"}
  findings: [deny unknown-container spec.envSourceContainerName]

scaledjob min above max:
  why: a ScaledJob clamps the minimum to the maximum instead of failing
  source: https://github.com/kedacore/keda/issues/4541  # the nearest report
  object:
    kind: ScaledJob
    metadata: {name: batch}
    spec:
      jobTargetRef:
        template:
          spec:
            containers:
              - {name: app, image: "registry.example.com/app:1.0", resources: {requests: {cpu: 100m, memory: 128Mi}}}
      minReplicaCount: 12
      triggers:
        - type: prometheus
          metadata: {serverAddress: "https://metrics.example.com", query: sum(jobs_waiting), threshold: "20"}
  findings: [warn min-above-max spec.minReplicaCount]

scaledjob strategy default:
  why: default is a documented strategy
  source: https://github.com/kedacore/keda/issues/7855
  object:
    kind: ScaledJob
    metadata: {name: batch}
    spec:
      jobTargetRef:
        template:
          spec:
            containers:
              - {name: app, image: "registry.example.com/app:1.0", resources: {requests: {cpu: 100m, memory: 128Mi}}}
      scalingStrategy: {strategy: default}
      triggers:
        - type: prometheus
          metadata: {serverAddress: "https://metrics.example.com", query: sum(jobs_waiting), threshold: "20"}

scaledjob update kills jobs:
  why: without the gradual strategy this edit deletes running Jobs
  source: https://github.com/kedacore/keda/issues/6440
  old:
    kind: ScaledJob
    metadata: {name: batch}
    spec:
      jobTargetRef:
        template:
          spec:
            containers:
              - {name: app, image: "registry.example.com/app:1.0", resources: {requests: {cpu: 100m, memory: 128Mi}}}
      triggers:
        - type: prometheus
          metadata: {serverAddress: "https://metrics.example.com", query: sum(jobs_waiting), threshold: "20"}
  object:
    kind: ScaledJob
    metadata: {name: batch}
    spec:
      jobTargetRef:
        template:
          spec:
            containers:
              - {name: app, image: "registry.example.com/app:1.1", resources: {requests: {cpu: 100m, memory: 128Mi}}}
      triggers:
        - type: prometheus
          metadata: {serverAddress: "https://metrics.example.com", query: sum(jobs_waiting), threshold: "20"}
  findings: [warn update-deletes-jobs spec.rollout.strategy]
