http both scaling metrics:
  why: concurrency and requestRate are exclusive, so no ScaledObject is generated
  source: https://github.com/kedacore/http-add-on/issues/1054
  state:
    - kind: Deployment
      spec:
        template:
          spec:
            containers:
              - {name: app, image: "registry.example.com/app:1.0", resources: {requests: {cpu: 100m, memory: 128Mi}}}
    - apiVersion: v1
      kind: Service
      metadata: {name: orders}
      spec: {selector: {app: orders}, ports: [{name: http, port: 8080}]}
  object:
    kind: HTTPScaledObject
    metadata: {name: orders-http}
    spec:
      scaleTargetRef: {port: 8080}
      scalingMetric: {concurrency: {targetValue: 50}, requestRate: {targetValue: 50}}
  findings: [deny invalid-http-metric spec.scalingMetric]

http name 64 characters:
  why: the generated ScaledObject takes this name and cannot be labelled with it
  source: https://github.com/kedacore/http-add-on/issues/717
  state:
    - apiVersion: v1
      kind: Service
      metadata: {name: orders}
      spec: {selector: {app: orders}, ports: [{name: http, port: 8080}]}
  object:
    kind: HTTPScaledObject
    metadata: {name: orders-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx}
    spec: {scaleTargetRef: {port: 8080}, scalingMetric: {concurrency: {targetValue: 50}}}
  findings: [deny name-too-long metadata.name]

http skip scaledobject creation:
  why: the annotation stops a second ScaledObject from being generated
  source: https://github.com/kedacore/http-add-on/issues/1541  # the nearest report
  state:
    - apiVersion: v1
      kind: Service
      metadata: {name: orders}
      spec: {selector: {app: orders}, ports: [{name: http, port: 8080}]}
    - kind: ScaledObject
      spec:
        triggers:
          - type: prometheus
            metadata: {serverAddress: "https://metrics.example.com", query: sum(jobs_waiting), threshold: "20"}
          - type: external-push
            metadata: {scalerAddress: "http-scaler.example.com:9090", httpScaledObject: orders-http}
  object:
    kind: HTTPScaledObject
    metadata: {name: orders-http, annotations: {httpscaledobject.keda.sh/skip-scaledobject-creation: "true"}}
    spec: {scaleTargetRef: {port: 8080}, scalingMetric: {concurrency: {targetValue: 50}}}

http target already scaled:
  why: the generated ScaledObject would collide with the existing one
  source: https://github.com/kedacore/http-add-on/issues/1541
  state:
    - apiVersion: v1
      kind: Service
      metadata: {name: orders}
      spec: {selector: {app: orders}, ports: [{name: http, port: 8080}]}
    - kind: ScaledObject
      spec:
        triggers:
          - type: prometheus
            metadata: {serverAddress: "https://metrics.example.com", query: sum(jobs_waiting), threshold: "20"}
  object:
    kind: HTTPScaledObject
    metadata: {name: orders-http}
    spec: {scaleTargetRef: {port: 8080}, scalingMetric: {concurrency: {targetValue: 50}}}
  findings: [deny one-scaler-per-workload spec.scaleTargetRef.name]
