defaults beside Warn:
  object: {kind: ScalingPolicy, spec: {action: Warn, defaults: {cooldownPeriod: 60}}}
  findings: [warn policy-defaults-still-apply spec.defaults]

defaults beside Deny:
  object: {kind: ScalingPolicy, spec: {defaults: {cooldownPeriod: 60}}}

no defaults beside Audit:
  object: {kind: ScalingPolicy, spec: {action: Audit, defaults: {}}}

a minimum is no slip for a maximum:
  mode: offline
  object: {kind: ScalingPolicy, spec: {limits: {minReplicas: 2}, defaults: {minReplicas: 2}}}
  findings: [warn unknown-field spec.limits.minReplicas, warn unknown-field spec.defaults.minReplicas]
  neverSays: maxReplicas"?

a misspelt kind:
  object: {kind: ScalingPolicy, spec: {kinds: [ScaledObjects]}}
  findings: ["deny policy-value spec.kinds[0]"]
  says: did you mean "ScaledObject"?

no kinds:
  object: {kind: ScalingPolicy, spec: {kinds: []}}
  findings: [deny policy-value spec.kinds]

a validation of a kind that is no scaler:
  object: {kind: ScalingPolicy, spec: {validations: [{name: v, kinds: [TriggerAuthentication], expression: "true"}]}}
  findings: ["deny policy-value spec.validations[0].kinds[0]"]

a validation of a kind that its policy leaves out:
  object: {kind: ScalingPolicy, spec: {kinds: [Function], validations: [{name: v, kinds: [ScaledJob], expression: "true"}]}}
  findings: ["warn policy-no-effect spec.validations[0].kinds"]

a message that is no string:
  object: {kind: ScalingPolicy, spec: {validations: [{name: v, expression: "true", messageExpression: scaling.max}]}}
  findings: ["deny policy-expression spec.validations[0].messageExpression"]

patterns that together cost too much to compile:
  object:
    kind: ScalingPolicy
    spec:
      validations: &tooCostly
        - {name: a, expression: &costly 'object.kind.matches(r"\pL{30}")'}
        - {name: b, expression: *costly}
        - {name: c, expression: *costly}
        - {name: d, expression: *costly}
        - {name: e, expression: *costly}
        - {name: f, expression: *costly}
        - {name: g, expression: *costly}
        - {name: h, expression: *costly}
        - {name: i, expression: *costly}
        - {name: j, expression: *costly}
  findings: ["deny policy-expression spec.validations[6].expression"]
  says: to compile

a stored policy that costs too much to compile stays in force:
  state: [{kind: ScalingPolicy, spec: {limits: {maxReplicas: 5}, rules: {validation-failed: Ignore}, validations: *tooCostly}}]
  object: {kind: ScaledObject}
  findings: [deny max-replicas spec.maxReplicaCount]

a field of another kind than the validation's:
  object: {kind: ScalingPolicy, spec: {validations: [{name: v, kinds: [ScaledJob], expression: has(object.spec.fallback.replicas)}]}}
  findings: ["warn policy-unknown-field spec.validations[0].expression"]
  says: no ScaledJob has the field "spec.fallback"

a misspelt field inside a loop:
  object:
    kind: ScalingPolicy
    spec: {validations: [{name: v, expression: "oldObject.spec.?triggers.orValue([]).all(t, !has(t.useCachedMetric))"}]}
  findings: ["warn policy-unknown-field spec.validations[0].expression"]
  says: ['"spec.triggers[].useCachedMetric"', did you mean "useCachedMetrics"?]

fields that one kind has, and keys of maps:
  object:
    kind: ScalingPolicy
    spec:
      validations:
        - name: v
          expression: >-
            has(object.spec.maxReplicas) || has(object.spec.scale.keda) || has(object.status.anything) ||
            object.spec.triggers.exists(t, has(t.metadata.topic)) || object.spec['metrics'][0].type == 'Pods' ||
            object.spec.jobTargetRef.template.spec.containers.all(c, has(c.resources.limits))
