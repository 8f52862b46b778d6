container ambiguous:
  why: the first lacks the variable and two others disagree on it
  state:
    - kind: Deployment
      spec:
        template:
          spec:
            containers:
              - {name: proxy, image: "registry.example.com/proxy:1.0"}
              - name: app
                image: "registry.example.com/app:1.0"
                env: [{name: QUEUE_URL, value: "amqps://queue.example.com:5671/"}]
              - name: audit
                image: "registry.example.com/audit:1.0"
                env: [{name: QUEUE_URL, value: "amqps://audit.example.com:5671/"}]
  object:
    kind: ScaledObject
    spec:
      minReplicaCount: 0
      triggers: [{type: rabbitmq, metadata: {hostFromEnv: QUEUE_URL, queueName: tasks, mode: QueueLength, value: "20"}}]
  findings: [deny ambiguous-container spec.scaleTargetRef.envSourceContainerName]

container by default annotation:
  why: the pod's default-container annotation breaks the tie
  state:
    - kind: Deployment
      spec:
        template:
          metadata: {annotations: {kubectl.kubernetes.io/default-container: app}}
          spec:
            containers:
              - {name: proxy, image: "registry.example.com/proxy:1.0"}
              - name: app
                image: "registry.example.com/app:1.0"
                env: [{name: QUEUE_URL, value: "amqps://queue.example.com:5671/"}]
              - name: audit
                image: "registry.example.com/audit:1.0"
                env: [{name: QUEUE_URL, value: "amqps://audit.example.com:5671/"}]
  object:
    kind: ScaledObject
    spec:
      minReplicaCount: 0
      triggers: [{type: rabbitmq, metadata: {hostFromEnv: QUEUE_URL, queueName: tasks, mode: QueueLength, value: "20"}}]
  defaults: {spec.scaleTargetRef.envSourceContainerName: app}

container env from secret:
  why: envFrom may supply the variable
  state:
    - kind: Deployment
      spec:
        template:
          spec:
            containers: [{name: app, image: "registry.example.com/app:1.0", envFrom: [{secretRef: {name: queue}}]}]
  object:
    kind: ScaledObject
    spec:
      minReplicaCount: 0
      triggers: [{type: rabbitmq, metadata: {hostFromEnv: QUEUE_URL, queueName: tasks, mode: QueueLength, value: "20"}}]

container first has env from:
  why: it may be working from the first container today
  state:
    - kind: Deployment
      spec:
        template:
          spec:
            containers:
              - {name: app, image: "registry.example.com/app:1.0", envFrom: [{secretRef: {name: queue}}]}
              - name: audit
                image: "registry.example.com/audit:1.0"
                env: [{name: QUEUE_URL, value: "amqps://queue.example.com:5671/"}]
  object:
    kind: ScaledObject
    spec:
      minReplicaCount: 0
      triggers: [{type: rabbitmq, metadata: {hostFromEnv: QUEUE_URL, queueName: tasks, mode: QueueLength, value: "20"}}]
  defaults: {spec.scaleTargetRef.envSourceContainerName: null}

container first with sidecar:
  why: pinned, so that reordering the containers changes nothing
  state:
    - kind: Deployment
      spec:
        template:
          spec:
            containers:
              - name: app
                image: "registry.example.com/app:1.0"
                env: [{name: QUEUE_URL, value: "amqps://queue.example.com:5671/"}]
              - {name: logs, image: "registry.example.com/logs:1.0"}
  object:
    kind: ScaledObject
    spec:
      minReplicaCount: 0
      triggers: [{type: rabbitmq, metadata: {hostFromEnv: QUEUE_URL, queueName: tasks, mode: QueueLength, value: "20"}}]
  defaults: {spec.scaleTargetRef.envSourceContainerName: app}

container name unknown:
  why: KEDA fails when it cannot find the container
  state:
    - kind: Deployment
      spec:
        template:
          spec:
            containers:
              - name: app
                image: "registry.example.com/app:1.0"
                env: [{name: QUEUE_URL, value: "amqps://queue.example.com:5671/"}]
              - {name: logs, image: "registry.example.com/logs:1.0"}
  object:
    kind: ScaledObject
    spec:
      scaleTargetRef: {envSourceContainerName: ap}
      minReplicaCount: 0
      triggers: [{type: rabbitmq, metadata: {hostFromEnv: QUEUE_URL, queueName: tasks, mode: QueueLength, value: "20"}}]
  findings: [deny unknown-container spec.scaleTargetRef.envSourceContainerName]

container no env read:
  why: no trigger reads the environment, so a name could only go stale
  state:
    - kind: Deployment
      spec:
        template:
          spec:
            containers:
              - {name: app, image: "registry.example.com/app:1.0"}
              - {name: logs, image: "registry.example.com/logs:1.0"}
  object:
    kind: ScaledObject
    spec:
      minReplicaCount: 0
      triggers: [{type: cron, metadata: {desiredReplicas: "2", start: "0 8 * * *", end: "0 18 * * *", timezone: UTC}}]
  defaults: {spec.scaleTargetRef.envSourceContainerName: null}

container single:
  why: one container needs no name
  state:
    - kind: Deployment
      spec:
        template:
          spec:
            containers:
              - name: app
                image: "registry.example.com/app:1.0"
                env: [{name: QUEUE_URL, value: "amqps://queue.example.com:5671/"}]
  object:
    kind: ScaledObject
    spec:
      minReplicaCount: 0
      triggers: [{type: rabbitmq, metadata: {hostFromEnv: QUEUE_URL, queueName: tasks, mode: QueueLength, value: "20"}}]
  defaults: {spec.scaleTargetRef.envSourceContainerName: null}

container variable nowhere:
  why: no container defines it
  state:
    - kind: Deployment
      spec:
        template:
          spec:
            containers:
              - {name: app, image: "registry.example.com/app:1.0"}
              - {name: logs, image: "registry.example.com/logs:1.0"}
  object:
    kind: ScaledObject
    spec:
      minReplicaCount: 0
      triggers: [{type: rabbitmq, metadata: {hostFromEnv: QUEUE_URL, queueName: tasks, mode: QueueLength, value: "20"}}]
  findings: ["warn undefined-variable spec.triggers[0].metadata.hostFromEnv"]
  defaults: {spec.scaleTargetRef.envSourceContainerName: null}
