# Caps, a budget and defaults for namespaces that share a node pool, with one exemption that ends by itself.
apiVersion: scalegate.dev/v1alpha1
kind: ScalingPolicy
metadata:
  name: shared-tier
spec:
  namespaceSelector:
    matchLabels: {tier: shared}
  limits:
    maxReplicas: 50
    namespaceReplicas: 400
    minPollingInterval: 10
  defaults:
    maxReplicas: 20 # KEDA's implicit 100 would break the cap.
  exemptions:
    - namespace: payments
      name: checkout
      limits: {maxReplicas: 80}
      expires: "2099-01-01T00:00:00Z"
      reason: launch
