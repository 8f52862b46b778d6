# docs/operations.md lists each value.

image:
  # No image is published: docs/install.md shows how to build and push one.
  repository: scalegate
  tag: ""     # The chart's appVersion if empty.
  digest: ""  # Wins over the tag.
  pullPolicy: IfNotPresent
imagePullSecrets: []

replicaCount: 2

# For a first roll-out: every denial becomes a warning, and writes go through while scalegate is down.
warnOnly: false

# The KEDA release to judge for, such as "2.17", in quotes. If empty, it is read from KEDA's CRDs.
kedaVersion: ""

webhook:
  # False removes both webhook configurations and leaves the pods running.
  enabled: true
  # False leaves the mutating webhook out, so that scalegate changes no object.
  mutating: true
  # HorizontalPodAutoscalers always use Ignore.
  failurePolicy: Fail
  timeoutSeconds: 5
  # The release's own namespace is always left out too.
  excludedNamespaces: [kube-system]
  namespaceSelector: {}
  objectSelector: {}
  # For both configurations, besides admissions.enforcer/disabled, which you can set here too.
  annotations: {}
  # Warns when a change to a Deployment, StatefulSet or TriggerAuthentication would break a scaler.
  impact: true

# A pod that judges what the cluster holds, and shows the findings as metrics and policy reports.
audit:
  enabled: true
  interval: 5m
  # Reports are written with each of these APIs that is installed.
  reports: [wgpolicyk8s.io, openreports.io]
  resources:
    requests:
      cpu: 20m
      memory: 64Mi
    limits:
      memory: 256Mi

certificates:
  # managed: scalegate keeps a CA in the Secret scalegate-ca and signs its own certificates.
  # certManager: cert-manager issues the certificate and injects the CA.
  # secret: you supply both.
  source: managed
  managed:
    caLifetime: 8760h
    lifetime: 24h
  certManager:
    # A self-signed CA is created if this is empty.
    issuerRef: {}
  secret:
    name: ""      # A kubernetes.io/tls Secret for scalegate.<namespace>.svc.
    caBundle: ""  # PEM.

# Accepts only callers with a client certificate. The API server must be configured to present one.
clientVerification:
  caBundle: ""  # PEM.
  names: []

# Custom workloads whose pod template scalegate may read, such as {apiGroup: argoproj.io, resource: rollouts}.
customWorkloads: []

# Scalers to add to the built-in catalog, as the text of a catalog file.
catalog: ""

log:
  level: info
  format: json

ports:
  webhook: 9443
  admin: 8080
service:
  port: 443
# For clusters whose API server cannot reach the pod network.
hostNetwork: false

resources:
  requests:
    cpu: 50m
    memory: 64Mi
  limits:
    memory: 256Mi

podDisruptionBudget:
  enabled: true
  maxUnavailable: 1
# Replicas prefer different nodes and zones if this is empty.
topologySpreadConstraints: []
nodeSelector:
  kubernetes.io/os: linux
tolerations: []
affinity: {}
priorityClassName: ""
podLabels: {}
podAnnotations: {}
# The user is the image's, 65532, unless the platform assigns one, as OpenShift does.
podSecurityContext:
  runAsNonRoot: true
  seccompProfile:
    type: RuntimeDefault
extraArgs: []

# These two need the Prometheus operator's CRDs.
serviceMonitor:
  enabled: false
  interval: 30s
  labels: {}
alerts:
  enabled: false
  labels: {}
# A ConfigMap for Grafana's sidecar, with the label grafana_dashboard.
dashboard:
  enabled: false
  labels: {}

networkPolicy:
  enabled: false
  # Lists of NetworkPolicy peers. An empty one admits everyone to that port.
  webhookFrom: []
  adminFrom: []
