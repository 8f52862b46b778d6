cpu average value without request:
  why: an AverageValue target does not depend on requests
  source: https://github.com/kedacore/keda/issues/4802  # the nearest report
  state:
    - {kind: Deployment, spec: {template: {spec: {containers: [{name: app, image: "registry.example.com/app:1.0"}]}}}}
  object: {kind: ScaledObject, spec: {triggers: [{type: cpu, metricType: AverageValue, metadata: {value: 400m}}]}}

cpu container name skips sidecar:
  why: only the named container needs a request
  source: https://github.com/kedacore/keda/issues/1378
  state:
    - kind: Deployment
      spec:
        template:
          spec:
            containers:
              - {name: app, image: "registry.example.com/app:1.0", resources: {requests: {cpu: 100m, memory: 128Mi}}}
              - {name: proxy, image: "registry.example.com/proxy:1.0"}
  object:
    kind: ScaledObject
    spec: {triggers: [{type: cpu, metricType: Utilization, metadata: {value: "70", containerName: app}}]}

cpu container name unknown:
  why: the target has no container of that name, so the metric never arrives
  source: https://github.com/kedacore/keda/issues/1378  # the nearest report
  state:
    - kind: Deployment
      spec:
        template:
          spec:
            containers:
              - {name: app, image: "registry.example.com/app:1.0", resources: {requests: {cpu: 100m, memory: 128Mi}}}
  object:
    kind: ScaledObject
    spec: {triggers: [{type: cpu, metricType: Utilization, metadata: {value: "70", containerName: main}}]}
  findings: ["deny unknown-container spec.triggers[0].metadata.containerName"]

cpu metrictype missing:
  why: cpu and memory triggers have no default metricType
  source: https://github.com/apache/camel-k/issues/6738
  state:
    - kind: Deployment
      spec:
        template:
          spec:
            containers:
              - {name: app, image: "registry.example.com/app:1.0", resources: {requests: {cpu: 100m, memory: 128Mi}}}
  object: {kind: ScaledObject, spec: {triggers: [{type: cpu, metadata: {value: "70"}}]}}
  findings: ["deny trigger-metric-type spec.triggers[0].metricType"]

cpu native sidecar without request:
  why: the native sidecar has no cpu request, so pod utilization cannot be computed
  source: https://github.com/dapr/community/issues/500  # the nearest report
  state:
    - kind: Deployment
      spec:
        template:
          spec:
            initContainers: [{name: proxy, image: "registry.example.com/proxy:1.0", restartPolicy: Always}]
            containers:
              - {name: app, image: "registry.example.com/app:1.0", resources: {requests: {cpu: 100m, memory: 128Mi}}}
  object: {kind: ScaledObject, spec: {triggers: [{type: cpu, metricType: Utilization, metadata: {value: "70"}}]}}
  findings: ["warn missing-request spec.triggers[0]"]

cpu pod level request:
  why: the HPA uses pod-level requests from Kubernetes 1.34 (needs Kubernetes 1.34 or later)
  source: https://github.com/kedacore/keda/issues/8113
  state:
    - kind: Deployment
      spec:
        template:
          spec:
            resources: {requests: {cpu: 100m, memory: 128Mi}}
            containers: [{name: app, image: "registry.example.com/app:1.0"}]
  object: {kind: ScaledObject, spec: {triggers: [{type: cpu, metricType: Utilization, metadata: {value: "70"}}]}}

cpu removed type key:
  why: metadata.type is an error since 2.18, even beside a valid metricType
  source: https://github.com/apache/camel-k/issues/6738
  state:
    - kind: Deployment
      spec:
        template:
          spec:
            containers:
              - {name: app, image: "registry.example.com/app:1.0", resources: {requests: {cpu: 100m, memory: 128Mi}}}
  object:
    kind: ScaledObject
    spec: {triggers: [{type: cpu, metricType: Utilization, metadata: {value: "70", type: Utilization}}]}
  findings: ["deny trigger-key-removed spec.triggers[0].metadata.type"]

cpu request from limitrange:
  why: the LimitRange gives every container a default request
  source: https://github.com/kedacore/keda/issues/5348
  state:
    - {kind: LimitRange, spec: {limits: [{type: Container, defaultRequest: {cpu: 100m}, default: {cpu: 500m}}]}}
    - {kind: Deployment, spec: {template: {spec: {containers: [{name: app, image: "registry.example.com/app:1.0"}]}}}}
  object: {kind: ScaledObject, spec: {triggers: [{type: cpu, metricType: Utilization, metadata: {value: "70"}}]}}

cpu request missing:
  why: a Utilization target cannot be computed for a container with no cpu request
  source: https://github.com/fluxcd/flux2/issues/4283
  state:
    - {kind: Deployment, spec: {template: {spec: {containers: [{name: app, image: "registry.example.com/app:1.0"}]}}}}
  object: {kind: ScaledObject, spec: {triggers: [{type: cpu, metricType: Utilization, metadata: {value: "70"}}]}}
  findings: ["deny missing-request spec.triggers[0]"]

memory bad quantity:
  why: MB is not a Kubernetes quantity suffix and the scaler panics on it
  source: https://github.com/kserve/kserve/issues/4764  # the nearest report
  state:
    - kind: Deployment
      spec:
        template:
          spec:
            containers:
              - {name: app, image: "registry.example.com/app:1.0", resources: {requests: {cpu: 100m, memory: 128Mi}}}
  object: {kind: ScaledObject, spec: {triggers: [{type: memory, metricType: AverageValue, metadata: {value: "512MB"}}]}}
  findings: ["deny trigger-value spec.triggers[0].metadata.value"]
