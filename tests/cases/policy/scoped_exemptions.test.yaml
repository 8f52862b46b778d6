# Exemptions that carry a limit, or name who may use them.

up to the exemption's own cap:
  state: &launch
    - kind: ScalingPolicy
      spec:
        limits: {maxReplicas: 10, triggerTypes: [kafka]}
        exemptions: [{namespace: shop, name: orders, limits: {maxReplicas: 80}, expires: "2099-01-01T00:00:00Z"}]
  object: {kind: ScaledObject, spec: {maxReplicaCount: 80}}

past it:
  state: *launch
  object: {kind: ScaledObject, spec: {maxReplicaCount: 5000}}
  findings: [deny max-replicas spec.maxReplicaCount]
  says: above the limit of 80 replicas

it lifts nothing else:
  state: *launch
  object: {kind: HorizontalPodAutoscaler}
  findings: [deny trigger-types spec.metrics]

once it has expired:
  time: "2099-01-01T00:00:00Z"
  state: *launch
  object: {kind: ScaledObject, spec: {maxReplicaCount: 80}}
  findings: [deny max-replicas spec.maxReplicaCount]
  says: [above the limit of 10 replicas, an exemption expired]

naming the rule as well does not lift the exemption's cap:
  state: [{kind: ScalingPolicy, spec: {limits: {maxReplicas: 5}, exemptions: [{rules: [max-replicas], limits: {maxReplicas: 8}}]}}]
  object: {kind: ScaledObject}
  findings: [deny max-replicas spec.maxReplicaCount]

a further trigger type:
  state: [{kind: ScalingPolicy, spec: {limits: {triggerTypes: [kafka]}, exemptions: [{limits: {triggerTypes: [cpu]}}]}}]
  object: {kind: HorizontalPodAutoscaler}

limits that loosen nothing:
  object: {kind: ScalingPolicy, spec: {limits: {maxReplicas: 10}, exemptions: [{limits: {maxReplicas: 5}}]}}
  findings: ["warn policy-no-effect spec.exemptions[0].limits"]

limits that are empty:
  object: {kind: ScalingPolicy, spec: {limits: {maxReplicas: 10}, exemptions: [{limits: {}}]}}
  findings: ["deny policy-value spec.exemptions[0].limits"]

an empty list of users:
  object: {kind: ScalingPolicy, spec: {limits: {maxReplicas: 10}, exemptions: [{users: []}]}}
  findings: ["deny policy-value spec.exemptions[0].users"]

an engineer on call pauses above the cap:
  user: {username: ada, groups: [dev, on-call]}
  state:
    - &on-call
      kind: ScalingPolicy
      spec: {limits: {maxReplicas: 10}, exemptions: [{groups: [on-call], users: [root], rules: [max-replicas]}]}
  old: {kind: ScaledObject}
  patch: &pause {metadata: {annotations: {autoscaling.keda.sh/paused-replicas: "50"}}}

so does a named user:
  user: {username: root, groups: []}
  state: [*on-call]
  old: {kind: ScaledObject}
  patch: *pause

someone else does not:
  user: {username: on-call, groups: [root]}
  state: [*on-call]
  old: {kind: ScaledObject}
  patch: *pause
  findings: &above ["deny max-replicas metadata.annotations[autoscaling.keda.sh/paused-replicas]"]

with no requester, what they left is reported:
  mode: offline
  state: [*on-call]
  object: {kind: ScaledObject, <<: *pause}
  findings: *above

the add-on copies their pause:
  user: {username: "system:serviceaccount:keda:keda-add-ons-http", groups: []}
  state: [*on-call, {kind: HTTPScaledObject, <<: *pause}]
  old: &made
    kind: ScaledObject
    metadata: {ownerReferences: [{apiVersion: http.keda.sh/v1alpha1, kind: HTTPScaledObject, name: orders, controller: true}]}
  patch: *pause

but nobody goes past it:
  user: {username: mallory, groups: []}
  state: [*on-call, {kind: HTTPScaledObject, <<: *pause}]
  old: *made
  patch: {metadata: {annotations: {autoscaling.keda.sh/paused-replicas: "51"}}}
  findings: *above

nor does anyone inherit from a kind that the policy does not select:
  user: {username: mallory, groups: []}
  state:
    - kind: ScalingPolicy
      spec: {kinds: [ScaledObject], limits: {maxReplicas: 10}, exemptions: [{groups: [on-call]}]}
    - {kind: HTTPScaledObject, <<: *pause}
  old: *made
  patch: *pause
  findings: *above

the add-on copies a pause that a validation forbids:
  user: &add-on {username: "system:serviceaccount:keda:keda-add-ons-http", groups: []}
  state: &validated
    - kind: ScalingPolicy
      spec:
        validations: [&small {name: small, expression: scaling.max <= 10}]
        exemptions: &lifted [{groups: [on-call], rules: [small]}]
    - &paused {kind: HTTPScaledObject, <<: *pause}
  old: *made
  patch: *pause

or one that a validation forbids by its annotation:
  user: {username: "system:serviceaccount:keda:keda-add-ons-http-operator", groups: []}
  state:
    - kind: ScalingPolicy
      spec:
        validations: [{name: small, expression: "!('autoscaling.keda.sh/paused-replicas' in object.metadata.?annotations.orValue({}))"}]
        exemptions: *lifted
    - *paused
  old: *made
  patch: *pause

nobody else writes that copy:
  user: {username: mallory, groups: []}
  state: *validated
  old: *made
  patch: *pause
  findings: &failed ["deny validation-failed metadata.annotations[autoscaling.keda.sh/paused-replicas]"]

nor does an account of the add-on's name in another namespace:
  user: &elsewhere {username: "system:serviceaccount:edge:keda-add-ons-http", groups: []}
  state: *validated
  old: *made
  patch: *pause
  findings: *failed

unless a policy says that the add-on is there:
  user: *elsewhere
  state:
    - kind: ScalingPolicy
      spec:
        limits: {triggerTypes: [http, kafka], httpScalerAddresses: ["keda-add-ons-http-external-scaler.edge:9090"]}
        validations: [*small]
        exemptions: *lifted
    - *paused
  old: *made
  patch: *pause

the add-on gets no exemption from another validation:
  user: *add-on
  state:
    - kind: ScalingPolicy
      spec: {validations: [*small, {name: other, expression: scaling.max <= 20}], exemptions: *lifted}
    - *paused
  old: *made
  patch: *pause
  findings: *failed

nor one that has expired:
  user: *add-on
  time: "2099-01-01T00:00:00Z"
  state:
    - kind: ScalingPolicy
      spec: {validations: [*small], exemptions: [{groups: [on-call], expires: "2098-01-01T00:00:00Z"}]}
    - *paused
  old: *made
  patch: *pause
  findings: *failed

nor from a validation of ScaledObjects alone, since anyone may have paused the owner:
  user: *add-on
  state:
    - {kind: ScalingPolicy, spec: {validations: [{<<: *small, kinds: [ScaledObject]}], exemptions: *lifted}}
    - *paused
  old: *made
  patch: *pause
  findings: *failed

nor from one whose expression lets the owner pass:
  user: *add-on
  state:
    - kind: ScalingPolicy
      spec: {validations: [{name: small, expression: "object.kind != 'ScaledObject' || scaling.max <= 10"}], exemptions: *lifted}
    - *paused
  old: *made
  patch: *pause
  findings: *failed
