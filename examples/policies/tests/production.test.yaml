an HTTP function with one replica:
  state: &production [../production.yaml, &namespace {kind: Namespace, metadata: {labels: {environment: production}}}]
  object: {kind: Function}
  findings: [deny validation-failed spec.scale]

an HTTP function with two replicas:
  state: *production
  object: {kind: Function, spec: {scale: {min: 2}}}

one replica that serves no requests:
  state: *production
  object: {kind: ScaledObject}

a maximum that the quota cannot hold:
  state:
    - ../production.yaml
    - *namespace
    - {apiVersion: v1, kind: ResourceQuota, metadata: {name: team}, spec: {hard: {pods: 3}}}
  object: {kind: ScaledObject}
  findings: [deny max-exceeds-quota spec.maxReplicaCount]
