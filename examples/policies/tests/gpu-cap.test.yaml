five replicas on A100 nodes:
  state: &a100
    - ../gpu-cap.yaml
    - {kind: Deployment, spec: {template: {spec: {nodeSelector: {nvidia.com/gpu.product: NVIDIA-A100-SXM4-40GB}}}}}
  object: {kind: ScaledObject, spec: {maxReplicaCount: 5}}
  findings: [deny validation-failed spec.maxReplicaCount]
  says: at most 4 replicas on A100 nodes

four replicas on A100 nodes:
  state: *a100
  object: {kind: ScaledObject, spec: {maxReplicaCount: 4}}

many large pods:
  state:
    - ../gpu-cap.yaml
    - {kind: Deployment, spec: {template: {spec: {containers: [{name: app, resources: {requests: {cpu: 1, memory: 17Gi}}}]}}}}
  object: {kind: ScaledObject, spec: {maxReplicaCount: 21}}
  findings: [deny validation-failed spec.maxReplicaCount]
  says: 16Gi

many small pods:
  state: [../gpu-cap.yaml]
  object: {kind: ScaledObject, spec: {maxReplicaCount: 21}}

a target that does not exist yet:
  state: [../gpu-cap.yaml]
  object: {kind: ScaledObject, spec: {scaleTargetRef: {name: later}}}
  findings: [warn target-missing spec.scaleTargetRef.name]
