bounded string is cheap:
  why: a label value has at most 63 characters, so the estimate is small
  object:
    kind: ScalingPolicy
    metadata: {name: bounded}
    spec:
      objectSelector: {matchLabels: {case: bounded}}
      validations:
        - name: custom
          expression: "!('nvidia.com/gpu.product' in workload.nodeSelector) || scaling.max <= 4 || !workload.nodeSelector['nvidia.com/gpu.product'].lowerAscii().matches('^.*a100.*$')"
          message: not permitted here

expression does not parse:
  why: refused when the policy is applied
  object:
    kind: ScalingPolicy
    metadata: {name: syntax}
    spec:
      objectSelector: {matchLabels: {case: syntax}}
      validations: [{name: custom, expression: "scaling.max <= ", message: not permitted here}]
  findings: ["deny policy-expression spec.validations[0].expression"]

expression holds:
  why: another product
  state:
    - {kind: Deployment, spec: {template: {spec: {nodeSelector: {nvidia.com/gpu.product: Tesla-T4}}}}}
    - kind: ScalingPolicy
      metadata: {name: expression-holds}
      spec:
        objectSelector: {matchLabels: {case: expression-holds}}
        validations:
          - name: custom
            expression: "!('nvidia.com/gpu.product' in workload.nodeSelector) || scaling.max <= 4 || !workload.nodeSelector['nvidia.com/gpu.product'].lowerAscii().matches('^.*a100.*$')"
            message: not permitted here
  object:
    kind: ScaledObject
    metadata: {labels: {case: expression-holds}}
    spec:
      minReplicaCount: 0
      triggers: [{type: cron, metadata: {desiredReplicas: "2", start: "0 8 * * *", end: "0 18 * * *", timezone: UTC}}]

expression sees workload:
  why: the expression reads the target
  state:
    - kind: Deployment
      spec:
        template:
          spec:
            containers: [{name: app, image: "registry.example.com/app:1.0"}]
            nodeSelector: {nvidia.com/gpu.product: NVIDIA-A100-SXM4-40GB}
    - kind: ScalingPolicy
      metadata: {name: expression-sees-workload}
      spec:
        objectSelector: {matchLabels: {case: expression-sees-workload}}
        validations:
          - name: custom
            expression: "!('nvidia.com/gpu.product' in workload.nodeSelector) || scaling.max <= 4 || !workload.nodeSelector['nvidia.com/gpu.product'].lowerAscii().matches('^.*a100.*$')"
            message: at most 4 replicas on A100 nodes
  object:
    kind: ScaledObject
    metadata: {labels: {case: expression-sees-workload}}
    spec:
      minReplicaCount: 0
      triggers: [{type: cron, metadata: {desiredReplicas: "2", start: "0 8 * * *", end: "0 18 * * *", timezone: UTC}}]
  findings: [deny validation-failed spec.maxReplicaCount]
  says: at most 4 replicas on A100 nodes

expression too costly:
  why: nested loops past the budget
  object:
    kind: ScalingPolicy
    metadata: {name: costly}
    spec:
      objectSelector: {matchLabels: {case: costly}}
      validations:
        - name: custom
          expression: "[0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50,51,52,53,54,55,56,57,58,59].all(a, [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50,51,52,53,54,55,56,57,58,59].all(b, [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50,51,52,53,54,55,56,57,58,59].all(c, [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50,51,52,53,54,55,56,57,58,59].all(d, a + b + c + d >= 0))))"
          message: not permitted here
  findings: ["deny policy-expression spec.validations[0].expression"]
  says: cost

a validation for other kinds:
  state: &fallback
    - {kind: ScalingPolicy, spec: {validations: [{name: fallback, kinds: [ScaledObject], expression: has(object.spec.fallback)}]}}
  object: {kind: HorizontalPodAutoscaler}

a validation for this kind:
  state: *fallback
  object: {kind: ScaledObject}
  findings: [deny validation-failed spec.fallback]

a computed message:
  state: &computed
    - kind: ScalingPolicy
      spec:
        validations:
          - name: small
            expression: scaling.max <= 5
            message: too large
            messageExpression: "object.metadata.annotations.note + string(scaling.max)"
  object: {kind: ScaledObject, metadata: {annotations: {note: "two\nlines of "}}}
  findings: [deny validation-failed spec.maxReplicaCount]
  says: 'two\nlines of 10'
  neverSays: too large

a computed message that fails:
  state: *computed
  object: {kind: ScaledObject}
  findings: [deny validation-failed spec.maxReplicaCount]
  says: too large

a computed message that is blank:
  state: [{kind: ScalingPolicy, spec: {validations: [{name: v, expression: scaling.max <= 5, messageExpression: "' '"}]}}]
  object: {kind: ScaledObject}
  findings: [deny validation-failed spec.maxReplicaCount]
  says: "`scaling.max <= 5` is false"

a user whom a validation lets through:
  state: &admins
    - {kind: ScalingPolicy, spec: {validations: [{name: v, expression: "'admins' in request.userInfo.groups || scaling.max <= 5"}]}}
  user: {groups: [admins]}
  object: {kind: ScaledObject}

a user whom it does not:
  state: *admins
  object: {kind: ScaledObject}
  findings: [deny validation-failed spec.maxReplicaCount]

an error that has nothing to do with the absent workload:
  state:
    - {kind: ScalingPolicy, spec: {validations: [{name: v, expression: "(workload == null ? 1 : 2) < object.spec.absent"}]}}
  object: {kind: Function, metadata: {name: new}}
  findings: [deny validation-error spec.absent]
  neverSays: workload == null

each validation has its own action:
  state:
    - kind: ScalingPolicy
      spec:
        action: Audit
        validations:
          - {name: warm, expression: scaling.min >= 2, action: Warn}
          - {name: small, expression: scaling.max <= 5, action: Deny}
          - {name: quiet, expression: has(object.spec.fallback)}
  object: {kind: ScaledObject}
  findings:
    - warn validation-failed spec.minReplicaCount
    - deny validation-failed spec.maxReplicaCount
    - audit validation-failed spec.fallback

an author's message stands alone:
  state: [{kind: ScalingPolicy, spec: {validations: [{name: warm, expression: scaling.min >= 2, message: keep 2 replicas}]}}]
  object: {kind: ScaledObject}
  findings: [deny validation-failed spec.minReplicaCount]
  says: keep 2 replicas [validation-failed]
