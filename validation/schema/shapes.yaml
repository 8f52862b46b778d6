# What the API server accepts, on KEDA 2.14 to 2.21, its HTTP add-on 0.16 and Kubernetes 1.34. Function and
# ScalingPolicy come from their CRDs.
#
#   string, boolean, integer, int32, int32 >= N, int32 N to M  a scalar
#   integer or string, number or string                      a quantity: a CRD refuses an unquoted 0.5
#   a | b                                                    a string with those choices
#   object                                                   a map that is not looked into
#   [shape], {"*": shape}                                    a list, and a map with any keys
#   name!, name+                                             a required field, and one that may not be empty either
#   name+2.20                                                required, and from that release not empty
#   name since 2.17, a until 2.14                            a field or a choice that only some releases have
#   int32 >= 0; enforced since 2.20                          earlier releases take any value of that type

# Shared by every kind.
envelope:
  apiVersion: string
  kind: string
  status: object
  metadata!:
    name: string
    generateName: string
    namespace: string
    labels: &strings {"*": string}
    annotations: *strings
    finalizers: [string]
    ownerReferences: [object]
    managedFields: [object]
    uid: string
    resourceVersion: string
    generation: integer
    selfLink: string
    creationTimestamp: string
    deletionTimestamp: string
    deletionGracePeriodSeconds: integer

keda.sh/v1alpha1 ScaledObject:
  spec!:
    scaleTargetRef!: {apiVersion: string, kind: string, name+2.20: string, envSourceContainerName: string}
    minReplicaCount: int32 >= 0; enforced since 2.20
    maxReplicaCount: int32 >= 1; enforced since 2.20
    idleReplicaCount: int32 >= 0; enforced since 2.20
    pollingInterval: int32 >= 1; enforced since 2.20
    cooldownPeriod: int32 >= 0; enforced since 2.20
    initialCooldownPeriod: int32 >= 0; enforced since 2.20
    triggers+2.20: &triggers
      - type+2.20: string
        name: string
        metadata!: *strings
        metricType: string
        useCachedMetrics: boolean
        authenticationRef: &authenticationRef
          name!: string
          kind: TriggerAuthentication | ClusterTriggerAuthentication; enforced since 2.20
    fallback:
      failureThreshold!: int32 >= 0; enforced since 2.20
      replicas!: int32 >= 0; enforced since 2.20
      behavior since 2.17: static | currentReplicas | currentReplicasIfHigher | currentReplicasIfLower | scalingModifiers since 2.20
    advanced:
      restoreToOriginalReplicaCount: boolean
      scalingModifiers:
        formula: string
        target: string
        activationTarget: string
        metricType: AverageValue | Value; enforced since 2.17
      horizontalPodAutoscalerConfig:
        name: string
        behavior:
          scaleUp: &direction
            stabilizationWindowSeconds: int32
            selectPolicy: string
            tolerance since 2.18: integer or string
            policies: &policies [{type!: string, value!: int32, periodSeconds!: int32}]
          scaleDown: *direction

keda.sh/v1alpha1 ScaledJob:
  spec:
    jobTargetRef!:
      template!: object
      selector: object
      podFailurePolicy: object
      successPolicy since 2.16: object
      parallelism: int32
      completions: int32
      backoffLimit: int32
      backoffLimitPerIndex: int32
      maxFailedIndexes: int32
      ttlSecondsAfterFinished: int32
      activeDeadlineSeconds: integer
      completionMode: string
      managedBy since 2.16: string
      podReplacementPolicy: string
      manualSelector: boolean
      suspend: boolean
    envSourceContainerName: string
    minReplicaCount: int32 >= 0; enforced since 2.20
    maxReplicaCount: int32 >= 1; enforced since 2.20
    pollingInterval: int32 >= 1; enforced since 2.20
    successfulJobsHistoryLimit: int32 >= 0; enforced since 2.20
    failedJobsHistoryLimit: int32 >= 0; enforced since 2.20
    triggers+2.20: *triggers
    rolloutStrategy: gradual | immediate; enforced since 2.20
    rollout:
      strategy: gradual | immediate; enforced since 2.20
      propagationPolicy: foreground | background; enforced since 2.20
    scalingStrategy:
      strategy: default | custom | accurate | eager; enforced since 2.20
      customScalingQueueLengthDeduction: int32
      customScalingRunningJobPercentage: string
      multipleScalersCalculation: min | avg | sum | max; enforced since 2.20
      pendingPodConditions: [string]

http.keda.sh/v1alpha1 HTTPScaledObject:
  spec:
    scaleTargetRef!: {apiVersion: string, kind: string, name: string, service!: string, port: int32, portName: string}
    coldStartTimeoutFailoverRef: {service!: string, port: int32, portName: string, timeoutSeconds: int32}
    hosts: [string]
    pathPrefixes: [string]
    headers: [{name+: string, value: string}]
    replicas: {min: int32, max: int32}
    scaledownPeriod: int32
    initialCooldownPeriod: int32
    targetPendingRequests: int32
    scalingMetric:
      concurrency: {targetValue: integer}
      requestRate: {targetValue: integer, window: string, granularity: string}
    timeouts: {conditionWait: string, responseHeader: string}

http.keda.sh/v1beta1 InterceptorRoute:
  spec:
    target!: {service+: string, port: &port int32 1 to 65535, portName: string}
    scalingMetric!:
      concurrency: {targetValue!: int32 >= 1}
      requestRate: {targetValue!: int32 >= 1, window: string, granularity: string}
    rules: &routingRules
      - {hosts: [string], paths: [{value+: string}], headers: [{name+: string, value: string}]}
    timeouts: {readiness: string, request: string, responseHeader: string}
    coldStart:
      maxPendingRequests: int32 >= 1
      overflow: Reject | Placeholder
      fallback: {service!: {name+: string, port: *port, portName: string}}
      placeholder:
        response!: &response
          {statusCode: int32 100 to 599, headers: *strings, body: string, bodyFromConfigMap: {name+: string, key: string}}
    staticRoutes: [{rules+: *routingRules, response!: *response, responseMode: Always | WhenUnavailable}]

eventing.keda.sh/v1alpha1 CloudEventSource: &eventSource
  spec!:
    clusterName: string
    authenticationRef: *authenticationRef
    destination!: {http: {uri!: string}, azureEventGridTopic: {endpoint!: string}}
    eventSubscription:
      includedEventTypes: &eventTypes
        - keda.scaledobject.ready.v1 |
          keda.scaledobject.failed.v1 |
          keda.scaledobject.removed.v1 since 2.16 |
          keda.scaledjob.ready.v1 since 2.16 |
          keda.scaledjob.failed.v1 since 2.16 |
          keda.scaledjob.removed.v1 since 2.16 |
          keda.authentication.triggerauthentication.created.v1 since 2.16 |
          keda.authentication.triggerauthentication.updated.v1 since 2.16 |
          keda.authentication.triggerauthentication.removed.v1 since 2.16 |
          keda.authentication.clustertriggerauthentication.created.v1 since 2.16 |
          keda.authentication.clustertriggerauthentication.updated.v1 since 2.16 |
          keda.authentication.clustertriggerauthentication.removed.v1 since 2.16 |
          keda.scaledobject.paused.v1 since 2.19 |
          keda.scaledobject.unpaused.v1 since 2.19 |
          keda.scaledjob.paused.v1 since 2.19 |
          keda.scaledjob.unpaused.v1 since 2.19 |
          keda.scaledjob.rolloutcleanup.started.v1 since 2.19 |
          keda.scaledjob.rolloutcleanup.completed.v1 since 2.19 |
          keda.scaledjob.rolloutcleanup.failed.v1 since 2.19
      excludedEventTypes: *eventTypes

eventing.keda.sh/v1alpha1 ClusterCloudEventSource: *eventSource

keda.sh/v1alpha1 TriggerAuthentication: &authentication
  spec!:
    secretTargetRef: &keys [{parameter!: string, name!: string, key!: string}]
    configMapTargetRef: *keys
    env: [{parameter!: string, name!: string, containerName: string}]
    boundServiceAccountToken since 2.17: [{parameter!: string, serviceAccountName!: string}]
    filePath since 2.19: string
    podIdentity: &podIdentity
      provider!: azure-workload | gcp | aws | aws-eks | none | azure until 2.14 | aws-kiam until 2.14
      identityId: string
      identityTenantId: string
      identityAuthorityHost: string
      identityOwner: keda | workload
      roleArn: string
      externalID since 2.20: string
    oauth2 since 2.20:
      type: clientCredentials |
      clientId!: string
      clientSecret: &secret {valueFrom!: {secretKeyRef!: {name!: string, key!: string}}}
      tokenUrl!: string
      tokenUrlParams: *strings
      scopes: [string]
    azureServicePrincipal since 2.21:
      tenantId!: string
      clientId!: string
      cloud: string
      activeDirectoryEndpoint: string
      clientSecret: *secret
      clientCertificate: *secret
      clientCertificatePassword: *secret
    hashiCorpVault:
      address!: string
      authentication!: token | kubernetes; enforced since 2.20
      namespace: string
      mount: string
      role: string
      credential: {token: string, serviceAccount: string, serviceAccountName since 2.18: string}
      secrets+2.20:
        - parameter!: string
          path!: string
          key!: string
          type: secretV2 | secret | pki | ""; enforced since 2.20
          pkiData:
            {commonName: string, altNames: string, ipSans: string, uriSans: string, otherSans: string, ttl: string, format: string}
    azureKeyVault:
      vaultUri!: string
      podIdentity: *podIdentity
      credentials: {clientId!: string, tenantId!: string, clientSecret!: *secret}
      cloud: {type!: string, keyVaultResourceURL: string, activeDirectoryEndpoint: string}
      secrets+2.20: [{parameter!: string, name!: string, version: string}]
    awsSecretManager:
      region: string
      podIdentity: *podIdentity
      credentials: {accessKey!: *secret, accessSecretKey!: *secret, accessToken: *secret}
      secrets+2.20: [{parameter!: string, name!: string, secretKey since 2.17: string, versionId: string, versionStage: string}]
    gcpSecretManager:
      podIdentity: *podIdentity
      credentials: {clientSecret!: *secret}
      secrets+2.20: [{parameter!: string, id!: string, version: string}]

keda.sh/v1alpha1 ClusterTriggerAuthentication: *authentication

autoscaling/v2 HorizontalPodAutoscaler:
  spec!:
    scaleTargetRef!: &reference {apiVersion: string, kind+: string, name+: string}
    minReplicas: int32 >= 0
    maxReplicas!: int32 >= 1
    behavior:
      scaleUp: &hpaDirection
        {stabilizationWindowSeconds: int32, selectPolicy: string, tolerance: number or string, policies: *policies}
      scaleDown: *hpaDirection
    metrics:
      - type!: Resource | ContainerResource | Pods | Object | External
        resource:
          name+: string
          target!: &target
            {type!: Utilization | Value | AverageValue, averageUtilization: int32 >= 1, value: number or string, averageValue: number or string}
        containerResource: {name+: string, container+: string, target!: *target}
        pods: {metric!: &metric {name+: string, selector: object}, target!: *target}
        object: {describedObject!: *reference, metric!: *metric, target!: *target}
        external: {metric!: *metric, target!: *target}

autoscaling/v1 HorizontalPodAutoscaler:
  spec!:
    scaleTargetRef!: *reference
    minReplicas: int32 >= 0
    maxReplicas!: int32 >= 1
    targetCPUUtilizationPercentage: int32 >= 1
