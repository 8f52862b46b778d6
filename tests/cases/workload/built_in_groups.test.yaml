a kind in the plural:
  object: {kind: ScaledObject, spec: {scaleTargetRef: {kind: Deployments}}}
  findings: [&kind deny invalid-target-kind spec.scaleTargetRef.kind]
  says: did you mean "Deployment"?

a custom kind without its apiVersion:
  object: {kind: ScaledObject, spec: {scaleTargetRef: {kind: Rollout}}}
  findings: [*kind]
  says: the default apiVersion

the group extensions:
  source: https://github.com/kubernetes-sigs/metrics-server/issues/389
  object: {kind: HorizontalPodAutoscaler, spec: {scaleTargetRef: {apiVersion: extensions/v1beta1}}}
  findings: [&version deny invalid-target-kind spec.scaleTargetRef.apiVersion]

a group without a version:
  object: {kind: ScaledObject, spec: {scaleTargetRef: {apiVersion: apps}}}
  findings: [*version]

an HPA does not assume apps:
  object: {kind: HorizontalPodAutoscaler, spec: {scaleTargetRef: {apiVersion: null}}}
  findings: [*version]

but it finds a ReplicationController:
  mode: offline
  object: {kind: HorizontalPodAutoscaler, spec: {scaleTargetRef: {apiVersion: null, kind: ReplicationController}}}

an old version of apps:
  object: {kind: ScaledObject, spec: {scaleTargetRef: {apiVersion: apps/v1beta1}}}

under which KEDA finds no ReplicaSet:
  mode: offline
  object: {kind: ScaledObject, spec: {scaleTargetRef: &old-set {apiVersion: apps/v1beta2, kind: ReplicaSet}}}
  findings: [*version]

though an HPA does:
  mode: offline
  object: {kind: HorizontalPodAutoscaler, spec: {scaleTargetRef: *old-set}}
