# An update of labels or annotations is told only what it causes.

removing a label that a validation reads:
  state: &team [{kind: ScalingPolicy, spec: {validations: [{name: team, expression: "has(object.metadata.labels.team)"}]}}]
  old: {kind: ScaledObject, metadata: {labels: {team: shop, tier: web}}}
  patch: {metadata: {labels: {team: null}}}
  findings: [deny validation-failed metadata.labels.team]

another label on a scaler that lacks it, and has other faults:
  state: *team
  old: {kind: ScaledObject, metadata: {labels: {tier: web}}, spec: {minReplicaCount: 50}}
  patch: {metadata: {labels: {tier: batch}}}

removing an annotation that a validation reads:
  state: [{kind: ScalingPolicy, spec: {validations: [{name: owner, expression: "object.metadata.?annotations.owner.hasValue()"}]}}]
  old: {kind: ScaledObject, metadata: {annotations: {owner: shop, note: a}}}
  patch: {metadata: {annotations: {owner: null}}}
  findings: [deny validation-failed metadata.annotations.owner]

a label that brings a scaler under a cap:
  state: &selective [{kind: ScalingPolicy, spec: {objectSelector: {matchLabels: {tier: shared}}, limits: {maxReplicas: 5}}}]
  old: {kind: ScaledObject}
  patch: {metadata: {labels: {tier: shared}}}
  findings: [deny max-replicas spec.maxReplicaCount]

the same, with a step towards the cap:
  state: *selective
  old: {kind: ScaledObject}
  patch: {metadata: {labels: {tier: shared}}, spec: {maxReplicaCount: 9}}
  findings: [deny max-replicas spec.maxReplicaCount]

dropping the label under which a rule was relaxed:
  state: [{kind: ScalingPolicy, spec: {objectSelector: {matchLabels: {lax: "yes"}}, rules: {min-above-max: Ignore}}}]
  old: {kind: ScaledObject, metadata: {labels: {lax: "yes"}}, spec: {minReplicaCount: 50}}
  patch: {metadata: {labels: {lax: null}}}
  findings: [deny min-above-max spec.minReplicaCount]

a rule on who may write does not stop a controller's label:
  user: {username: "system:serviceaccount:argocd:controller", groups: []}
  state: [{kind: ScalingPolicy, spec: {validations: [{name: who, expression: "'platform' in request.userInfo.groups"}]}}]
  old: {kind: ScaledObject}
  patch: {metadata: {labels: {app: shop}}}

KEDA's own label is never refused:
  state: [{kind: ScalingPolicy, spec: {validations: [{name: few, expression: "size(object.metadata.labels) <= 1"}]}}]
  old: {kind: ScaledObject, metadata: {labels: {team: shop}}}
  patch: {metadata: {labels: {scaledobject.keda.sh/name: orders}}}
