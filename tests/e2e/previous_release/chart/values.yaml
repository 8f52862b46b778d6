# docs/operations.md describes each value.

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

webhook:
  # False removes both webhook configurations and leaves the pods running.
  enabled: true
  # HorizontalPodAutoscalers always use Ignore.
  failurePolicy: Fail
  timeoutSeconds: 5
  # The release's own namespace is always left out too.
  excludedNamespaces: [kube-system]
  namespaceSelector: {}
  objectSelector: {}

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
# Set runAsUser and runAsGroup to null where the platform assigns them, as OpenShift does.
podSecurityContext:
  runAsNonRoot: true
  runAsUser: 65532
  runAsGroup: 65532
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

networkPolicy:
  enabled: false
  # Lists of NetworkPolicy peers. An empty one admits everyone to that port.
  webhookFrom: []
  adminFrom: []
