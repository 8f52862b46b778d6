# How a verdict on one release speaks of the others, shown on what KEDA's CRDs enforce.
later-release-refuses-it:
  keda: 2.14-2.19
  object: &capitalised {kind: ScaledJob, spec: {rollout: {propagationPolicy: Foreground}}}
  findings: [warn breaks-on-upgrade spec.rollout.propagationPolicy]
  says: will fail on KEDA 2.20 and later

denial-names-the-releases-that-accept-it:
  keda: [2.20, 2.21, newer]
  mode: offline
  object: *capitalised
  findings: [deny schema-violation spec.rollout.propagationPolicy]
  says: accepted by KEDA 2.14 to 2.19, but not by 2.20 and later

unknown-release-only-warns-of-what-some-release-accepts:
  keda: unknown
  object: *capitalised
  findings: [warn schema-violation spec.rollout.propagationPolicy]
  says: release is unknown

fault-on-every-release-names-none:
  keda: [2.14, 2.17, 2.20, unknown, newer]
  object: {kind: ScaledObject, spec: {minReplicaCount: 20}}
  findings: [deny min-above-max spec.minReplicaCount]
  neverSays: KEDA 2

policy-that-denies-a-rule-does-not-deny-for-a-later-release:
  keda: 2.19
  state: [{kind: ScalingPolicy, spec: {rules: {schema-violation: Deny}}}]
  object: *capitalised
  findings: [warn breaks-on-upgrade spec.rollout.propagationPolicy]

field-of-a-later-release:
  keda: 2.14-2.18
  mode: offline
  object: &filePath {kind: ClusterTriggerAuthentication, spec: {filePath: creds.json}}
  findings: [deny unknown-field spec.filePath]
  says: accepted by KEDA 2.19 and later

field-of-this-release:
  keda: 2.19-2.21
  mode: offline
  object: *filePath
