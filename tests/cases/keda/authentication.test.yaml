auth ref cluster kind omitted:
  why: only a cluster-scoped object has this name, and kind defaults to the namespaced one
  source: https://github.com/kedacore/keda/issues/894  # the nearest report
  state:
    - kind: ClusterTriggerAuthentication
      metadata: {name: shared-identity}
      spec: {podIdentity: {provider: azure-workload}}
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: prometheus
          metadata: {serverAddress: "https://metrics.example.com", query: sum(jobs_waiting), threshold: "20"}
          authenticationRef: {name: shared-identity}
  findings: ["warn authentication-not-found spec.triggers[0].authenticationRef.kind"]

auth ref not found:
  why: the TriggerAuthentication is absent but could be created later
  source: https://github.com/kedacore/keda/issues/894
  object:
    kind: ScaledObject
    spec:
      triggers:
        - type: prometheus
          metadata:
            serverAddress: "https://metrics.example.com"
            query: sum(jobs_waiting)
            threshold: "20"
            authModes: bearer
          authenticationRef: {name: creds}
  findings: ["warn authentication-not-found spec.triggers[0].authenticationRef.name"]

triggerauth empty identity id:
  why: an empty identityId fails scaler construction; omit the field instead
  source: https://github.com/kedacore/keda/issues/5109
  object:
    kind: TriggerAuthentication
    metadata: {name: identity}
    spec: {podIdentity: {provider: azure-workload, identityId: ""}}
  findings: [deny invalid-pod-identity spec.podIdentity.identityId]

a service principal that contradicts itself:
  keda: 2.21
  object:
    kind: TriggerAuthentication
    spec:
      azureServicePrincipal:
        tenantId: ""
        clientId: keda
        cloud: private
        clientSecret: &secret {valueFrom: {secretKeyRef: {name: a, key: b}}}
        clientCertificate: *secret
  findings:
    - deny invalid-service-principal spec.azureServicePrincipal.tenantId
    - deny invalid-service-principal spec.azureServicePrincipal.clientCertificate
    - deny invalid-service-principal spec.azureServicePrincipal.activeDirectoryEndpoint

a service principal with a certificate:
  keda: 2.21
  mode: offline
  object:
    kind: TriggerAuthentication
    spec: {azureServicePrincipal: {tenantId: a, clientId: b, clientCertificate: *secret, clientCertificatePassword: *secret}}
