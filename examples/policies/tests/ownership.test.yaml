no team:
  state: [../ownership.yaml]
  object: {kind: ScaledObject}
  findings: [warn validation-failed metadata.labels]

a team on the scaler:
  state: [../ownership.yaml]
  object: {kind: ScaledObject, metadata: {labels: {team: checkout}}}

a team on the namespace:
  state: [../ownership.yaml, {kind: Namespace, metadata: {labels: {team: checkout}}}]
  object: {kind: ScaledObject}
