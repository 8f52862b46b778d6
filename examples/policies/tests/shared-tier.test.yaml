a maximum above the cap:
  state: &shared [../shared-tier.yaml, {kind: Namespace, metadata: {labels: {tier: shared}}}]
  object: {kind: ScaledObject, spec: {maxReplicaCount: 80}}
  findings: [deny max-replicas spec.maxReplicaCount]

no maximum gets the default:
  state: *shared
  object: {kind: ScaledObject, spec: {maxReplicaCount: null}}
  defaults: {spec.maxReplicaCount: 20}

a step towards the cap:
  state: *shared
  old: {kind: ScaledObject, spec: {maxReplicaCount: 200}}
  patch: {spec: {maxReplicaCount: 80}}
  findings: [warn max-replicas spec.maxReplicaCount]

a namespace of another tier:
  state: [../shared-tier.yaml]
  object: {kind: ScaledObject, spec: {maxReplicaCount: 80}}

the exemption while it lasts:
  state: &payments
    - ../shared-tier.yaml
    - {kind: Namespace, metadata: {name: payments, labels: {tier: shared}}}
    - {kind: Deployment, metadata: {namespace: payments}}
  object: &checkout {kind: ScaledObject, metadata: {namespace: payments, name: checkout}, spec: {maxReplicaCount: 80}}
  time: "2098-12-31T23:59:59Z"

the exemption once it has expired:
  state: *payments
  object: *checkout
  time: "2099-01-01T00:00:00Z"
  findings: [deny max-replicas spec.maxReplicaCount]
  says: an exemption expired
