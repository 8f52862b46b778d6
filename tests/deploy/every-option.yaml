# Chart values that switch on everything optional.
image: {repository: registry.example.com/scalegate, digest: "sha256:0000000000000000000000000000000000000000000000000000000000000000"}
imagePullSecrets: [{name: registry}]
warnOnly: true
kedaVersion: "2.18"
audit: {interval: 1h, reports: [openreports.io]}
webhook:
  annotations: {note: "a: b"}
  trustedNamespaces: [tunnel]
  namespaceSelector:
    matchLabels: {scalegate: enabled}
    matchExpressions: [{key: tier, operator: Exists}]
  objectSelector:
    matchExpressions: [{key: skip, operator: DoesNotExist}]
certificates:
  source: secret
  secret:
    name: own-tls
    caBundle: &pem |
      -----BEGIN CERTIFICATE-----
      -----END CERTIFICATE-----
clientVerification: {caBundle: *pem, names: ["kube-apiserver: #1"]}
customWorkloads: [{apiGroup: argoproj.io, resource: rollouts}]
catalog: |
  # "quoted": {{ text }}
ports: {webhook: 10260, admin: 10261}
hostNetwork: true
podDisruptionBudget: {maxUnavailable: 50%}
topologySpreadConstraints: [{topologyKey: rack, maxSkew: 1, whenUnsatisfiable: DoNotSchedule}]
tolerations: [{key: system, operator: Exists}]
affinity:
  nodeAffinity:
    preferredDuringSchedulingIgnoredDuringExecution:
    - {weight: 1, preference: {matchExpressions: [{key: system, operator: Exists}]}}
priorityClassName: system-cluster-critical
podLabels: {team: platform}
podAnnotations: {note: "true"}
extraArgs: [--threads=2]
serviceMonitor: {enabled: true, labels: {release: prometheus}}
alerts: {enabled: true, labels: {release: prometheus}}
dashboard: {enabled: true, labels: {folder: platform}}
networkPolicy:
  enabled: true
  webhookFrom: [{ipBlock: {cidr: 192.0.2.0/24}}]
  adminFrom: [{namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: monitoring}}}]
