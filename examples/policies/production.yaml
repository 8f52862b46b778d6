# In production, a password in a manifest or a maximum that the quota cannot hold is refused, and a service
# that answers requests keeps two replicas.
apiVersion: scalegate.dev/v1alpha1
kind: ScalingPolicy
metadata:
  name: production
spec:
  namespaceSelector:
    matchExpressions:
      - {key: environment, operator: In, values: [production]}
  rules:
    literal-password: Deny
    max-exceeds-quota: Deny
  validations:
    - name: redundant-http
      expression: "!('http' in scaling.triggerTypes) || scaling.min >= 2"
      message: an HTTP service in production keeps at least 2 replicas
