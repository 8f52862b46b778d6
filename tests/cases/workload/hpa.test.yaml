utilization without a request:
  source: https://github.com/kubernetes/kubernetes/issues/79365
  state: [&bare {kind: Deployment, spec: {template: {spec: {containers: [{name: app}]}}}}]
  object:
    kind: HorizontalPodAutoscaler
    spec: {metrics: [&cpu {type: Resource, resource: {name: cpu, target: &share {type: Utilization, averageUtilization: 70}}}]}
  findings: ["warn missing-request spec.metrics[0]"]

no metrics means cpu utilization:
  state: [*bare]
  object: {kind: HorizontalPodAutoscaler}
  findings: [warn missing-request spec.metrics]

an amount needs no request:
  state: [*bare]
  object: {kind: HorizontalPodAutoscaler, spec: {metrics: [{type: Resource, resource: {name: cpu, target: &amount {type: AverageValue, averageValue: 500m}}}]}}

a container that the pod lacks:
  object: {kind: HorizontalPodAutoscaler, spec: {metrics: [{type: ContainerResource, containerResource: {name: cpu, container: main, target: *share}}]}}
  findings: ["warn unknown-container spec.metrics[0].containerResource.container"]

every type of metric, and a minimum of 0:
  mode: offline
  object:
    kind: HorizontalPodAutoscaler
    spec:
      minReplicas: 0
      metrics:
        - *cpu
        - {type: ContainerResource, containerResource: {name: cpu, container: app, target: *amount}}
        - {type: Pods, pods: {metric: &rps {name: rps}, target: *amount}}
        - {type: External, external: {metric: *rps, target: {type: Value, value: 0.5}}}
        - type: Object
          object: {describedObject: {apiVersion: v1, kind: Service, name: orders}, metric: *rps, target: &both {type: Value, value: 1, averageValue: 1}}

a minimum of 0 on cpu:
  mode: offline
  object: {kind: HorizontalPodAutoscaler, spec: {minReplicas: 0, metrics: [*cpu]}}
  findings: [deny invalid-hpa spec.minReplicas]

metrics that the API server refuses:
  mode: offline
  object:
    kind: HorizontalPodAutoscaler
    spec:
      metrics:
        - {type: Pods, resource: {name: cpu, target: *share}}
        - {type: Pods, pods: {metric: *rps, target: *amount}, resource: {name: cpu, target: *share}}
        - {type: Pods, pods: {metric: *rps, target: *share}}
        - {type: External, external: {metric: *rps, target: *both}}
        - {type: External, external: {metric: {name: a/b}, target: {type: Value, value: 0}}}
        - {type: ContainerResource, containerResource: {name: CPU, container: app, target: {type: AverageValue, averageValue: 1GB}}}
  findings:
    - deny invalid-hpa spec.metrics[0].pods
    - deny invalid-hpa spec.metrics[1].resource
    - deny invalid-hpa spec.metrics[2].pods.target
    - deny invalid-hpa spec.metrics[3].external.target.averageValue
    - deny invalid-hpa spec.metrics[4].external.metric.name
    - deny invalid-hpa spec.metrics[4].external.target.value
    - deny invalid-hpa spec.metrics[5].containerResource.name
    - deny invalid-hpa spec.metrics[5].containerResource.target.averageValue

an empty list of policies:
  mode: offline
  object: {kind: HorizontalPodAutoscaler, spec: {behavior: &no-policies {scaleUp: {policies: []}}}}
  findings: [deny invalid-behavior spec.behavior.scaleUp.policies]

which KEDA drops on the way to its HPA:
  object: {kind: ScaledObject, spec: {advanced: {horizontalPodAutoscalerConfig: {behavior: *no-policies}}}}

an empty selectPolicy:
  object: {kind: ScaledObject, spec: {advanced: {horizontalPodAutoscalerConfig: {behavior: {scaleDown: {selectPolicy: ""}}}}}}
  findings: [deny invalid-behavior spec.advanced.horizontalPodAutoscalerConfig.behavior.scaleDown.selectPolicy]

a quantity may have spaces around it:
  mode: offline
  object: {kind: HorizontalPodAutoscaler, spec: {metrics: [{type: Pods, pods: {metric: *rps, target: {type: AverageValue, averageValue: " 1"}}}]}}

an annotation's key may have capitals, but no spaces:
  mode: offline
  object: {kind: HorizontalPodAutoscaler, metadata: {annotations: {Example.com/Team: a, my team: b}}}
  findings: ["deny schema-violation metadata.annotations[my team]"]
