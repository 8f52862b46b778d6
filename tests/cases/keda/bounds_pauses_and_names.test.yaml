idle non zero:
  why: KEDA and the HPA keep undoing each other
  source: https://github.com/kedacore/keda/issues/2314
  object:
    kind: ScaledObject
    spec:
      minReplicaCount: 3
      idleReplicaCount: 1
      triggers:
        - type: prometheus
          metadata: {serverAddress: "https://metrics.example.com", query: sum(jobs_waiting), threshold: "20"}
  findings: [warn idle-not-zero spec.idleReplicaCount]

idle zero min omitted:
  why: an omitted minimum is compared as 0, so idle 0 fails the bounds check
  source: https://github.com/kedacore/keda/issues/2619  # the nearest report
  object:
    kind: ScaledObject
    spec:
      idleReplicaCount: 0
      triggers:
        - type: prometheus
          metadata: {serverAddress: "https://metrics.example.com", query: sum(jobs_waiting), threshold: "20"}
      minReplicaCount: null
  findings: [deny idle-not-below-min spec.idleReplicaCount]

idle zero min zero:
  why: an explicit minimum of 0 is compared as 1, so KEDA accepts this
  source: https://github.com/kedacore/keda/issues/4677
  object:
    kind: ScaledObject
    spec:
      minReplicaCount: 0
      idleReplicaCount: 0
      triggers:
        - type: prometheus
          metadata: {serverAddress: "https://metrics.example.com", query: sum(jobs_waiting), threshold: "20"}

min above max:
  why: reconcile stops before the HPA is built
  source: https://github.com/kedacore/keda/issues/5288
  object:
    kind: ScaledObject
    spec:
      minReplicaCount: 12
      triggers:
        - type: prometheus
          metadata: {serverAddress: "https://metrics.example.com", query: sum(jobs_waiting), threshold: "20"}
  findings: [deny min-above-max spec.minReplicaCount]

name 60 characters:
  why: KEDA's operator copes, but its own webhook, where installed, refuses names from 55 characters
  source: https://github.com/SonarSource/helm-chart-sonarqube/pull/956
  object:
    kind: ScaledObject
    metadata: {name: orders-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx}
    spec:
      triggers:
        - type: prometheus
          metadata: {serverAddress: "https://metrics.example.com", query: sum(jobs_waiting), threshold: "20"}
  findings: [warn name-too-long metadata.name]

name 64 characters:
  why: the name is used as a label value, which is limited to 63 characters
  source: https://github.com/kedacore/keda/issues/6998
  object:
    kind: ScaledObject
    metadata: {name: orders-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx}
    spec:
      triggers:
        - type: prometheus
          metadata: {serverAddress: "https://metrics.example.com", query: sum(jobs_waiting), threshold: "20"}
  findings: [deny name-too-long metadata.name]

paused false with replicas:
  why: paused-replicas wins, so the workload is held at zero
  source: https://github.com/kedacore/keda/issues/7774
  state:
    - kind: Deployment
      spec:
        template:
          spec:
            containers:
              - {name: app, image: "registry.example.com/app:1.0", resources: {requests: {cpu: 100m, memory: 128Mi}}}
  object:
    kind: ScaledObject
    metadata: {annotations: {autoscaling.keda.sh/paused: "false", autoscaling.keda.sh/paused-replicas: "0"}}
    spec:
      triggers:
        - type: prometheus
          metadata: {serverAddress: "https://metrics.example.com", query: sum(jobs_waiting), threshold: "20"}
  findings: ["warn misleading-pause metadata.annotations[autoscaling.keda.sh/paused-replicas]"]

paused not boolean:
  why: a value that is not a Go boolean pauses scaling
  source: https://github.com/kedacore/keda/issues/5215  # the nearest report
  object:
    kind: ScaledObject
    metadata: {annotations: {autoscaling.keda.sh/paused: "no"}}
    spec:
      triggers:
        - type: prometheus
          metadata: {serverAddress: "https://metrics.example.com", query: sum(jobs_waiting), threshold: "20"}
  findings: ["warn misleading-pause metadata.annotations[autoscaling.keda.sh/paused]"]

paused replicas not integer:
  why: KEDA removes the HPA and then fails every reconcile on this value
  source: https://github.com/kedacore/keda/issues/944  # the nearest report
  object:
    kind: ScaledObject
    metadata: {annotations: {autoscaling.keda.sh/paused-replicas: current}}
    spec:
      triggers:
        - type: prometheus
          metadata: {serverAddress: "https://metrics.example.com", query: sum(jobs_waiting), threshold: "20"}
  findings: ["deny invalid-paused-replicas metadata.annotations[autoscaling.keda.sh/paused-replicas]"]
