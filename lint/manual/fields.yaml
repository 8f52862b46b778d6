# A sentence for each field of a kind's spec, nested as in validation/schema/shapes.yaml. `_` is the sentence of the map
# or list itself. Those of Function and ScalingPolicy are the descriptions in their CRDs.
ScaledObject:
  _: Scales a workload on events, down to zero if you wish, through an HPA that KEDA makes and owns.
  scaleTargetRef:
    _: The workload to scale, which must be in the same namespace.
    apiVersion: &targetVersion The workload's API group and version; apps/v1 by default.
    kind: &targetKind The workload's kind, which needs a /scale subresource; Deployment by default.
    name: &targetName The workload's name.
    envSourceContainerName: &envSource The container whose variables the triggers' FromEnv keys name; the first by default.
  minReplicaCount: The fewest replicas; by default 0, which stops the workload while no trigger is active.
  maxReplicaCount: The most replicas; 100 by default.
  idleReplicaCount: The replicas while no trigger is active, so that 0 here can go with a higher minReplicaCount.
  pollingInterval: Seconds between KEDA's checks of whether a trigger is active; 30 by default. Above zero replicas the HPA asks on its own schedule.
  cooldownPeriod: Seconds from the last active trigger until KEDA scales to zero or to idleReplicaCount; 300 by default. It slows no other scale-down.
  initialCooldownPeriod: Seconds after the ScaledObject is created in which KEDA does not scale to zero; 0 by default.
  triggers:
    _: The sources of load. The one that asks for the most replicas wins, and any active one wakes the workload.
    <<: &trigger
      type: The scaler that measures the load, such as kafka or prometheus.
      name: A name for the trigger, unique in this object, by which formulas and events refer to it.
      metadata: "The scaler's settings, all as strings: `scalegate explain TYPE` lists them."
      authenticationRef:
        _: Where the trigger's credentials come from.
        name: The name of a TriggerAuthentication in this namespace, or of a ClusterTriggerAuthentication.
        kind: Which of the two kinds the name refers to; TriggerAuthentication by default.
    metricType: How the metric meets its target. AverageValue, the default, divides it among the replicas and Value does not; cpu and memory need Utilization or AverageValue.
    useCachedMetrics: Answers the HPA with the value of the last poll, which spares the source a second query.
  fallback:
    _: What to scale to while a trigger keeps failing.
    failureThreshold: How many failures in a row a trigger may have before the fallback applies.
    replicas: The replicas to ask for in place of the failing trigger.
    behavior: Whether to use fallback.replicas, the current count, or the higher or lower of the two; static, the first, by default.
  advanced:
    _: Settings for the HPA, for combining triggers, and for deletion.
    restoreToOriginalReplicaCount: On deletion, puts the workload back to the replicas that it had before KEDA scaled it.
    scalingModifiers:
      _: Combines the named triggers into one metric, in place of their own targets.
      formula: An expr-lang expression over the triggers' names, whose result is the metric.
      target: The target for the formula's result.
      activationTarget: The result above which the workload wakes from zero; 0 by default.
      metricType: Whether the result is divided among the replicas, as with the default AverageValue, or is not, as with Value.
    horizontalPodAutoscalerConfig:
      _: Settings for the HPA that KEDA makes.
      name: The HPA's name; by default keda-hpa- and the ScaledObject's name.
      behavior: &behavior
        _: How fast the HPA may change the replica count.
        scaleUp:
          _: Limits on adding replicas. By default the count may double, or grow by 4, every 15 seconds.
          stabilizationWindowSeconds: The HPA scales up only to the lowest count that it wanted in this many seconds; 0 by default.
          <<: &direction
            selectPolicy: Max, the default, follows the policy that allows the largest change, Min the smallest, and Disabled allows none.
            tolerance: The fraction by which the metric may miss its target before the HPA acts; by default the cluster's, usually 0.1.
            policies:
              _: Each bounds how much the count may change within a period.
              type: Whether the value is a number of Pods, or a Percent of the replicas at the period's start.
              value: The largest change within the period.
              periodSeconds: The length of the period, at most 1800.
        scaleDown:
          _: Limits on removing replicas. By default only the stabilization window holds it back.
          stabilizationWindowSeconds: The HPA scales down only to the highest count that it wanted in this many seconds; 300 by default.
          <<: *direction

ScaledJob:
  _: Starts Jobs for waiting work, each of which runs to its end, with no HPA.
  jobTargetRef:
    _: The spec of each Job that KEDA creates.
    template: The pod that the Job runs, whose restartPolicy must be Never or OnFailure.
    selector: The labels by which a Job finds its pods; leave it out, and Kubernetes gives each Job its own.
    manualSelector: Must be true for Kubernetes to take a selector of your own.
    parallelism: How many pods each Job runs at once; 1 by default.
    completions: How many pods must succeed for a Job to be complete.
    completionMode: With Indexed each pod gets a number, and each number must succeed once; NonIndexed by default.
    backoffLimit: How many times a Job retries before it fails; 6 by default.
    backoffLimitPerIndex: How many times each index of an Indexed Job is retried.
    maxFailedIndexes: How many indexes may fail before the whole Job does.
    podFailurePolicy: Rules, by exit code or pod condition, for which failures count, are ignored or end the Job.
    successPolicy: Rules by which an Indexed Job succeeds before all its indexes have.
    podReplacementPolicy: Whether a pod is replaced as soon as it starts to terminate, or only once it has failed.
    activeDeadlineSeconds: Seconds for which a Job may run before Kubernetes stops it as failed.
    ttlSecondsAfterFinished: Seconds until Kubernetes deletes a finished Job.
    managedBy: The controller that runs the Jobs, if not Kubernetes' own.
    suspend: Creates each Job without pods, for a queueing system to release.
  envSourceContainerName: *envSource
  minReplicaCount: How many Jobs to keep running even with no work; 0 by default.
  maxReplicaCount: The bound on the Jobs that run at once, as the scaling strategy applies it; 100 by default.
  pollingInterval: Seconds between KEDA's checks of the triggers, after each of which it may start Jobs; 30 by default.
  successfulJobsHistoryLimit: How many completed Jobs KEDA keeps; 100 by default.
  failedJobsHistoryLimit: How many failed Jobs KEDA keeps; 100 by default.
  triggers:
    _: The sources of waiting work. A trigger's target is how much of it one Job takes on.
    <<: *trigger
    metricType: Only for a ScaledObject; KEDA refuses it here.
    useCachedMetrics: Only for a ScaledObject, since no HPA asks for a ScaledJob's metrics.
  rolloutStrategy: The deprecated place of rollout.strategy.
  rollout:
    _: What happens to running Jobs when the ScaledJob changes.
    strategy: With gradual they run to their end; by default KEDA deletes them.
    propagationPolicy: Whether KEDA deletes a Job before its pods, as with the default background, or after them, as with foreground.
  scalingStrategy:
    _: How KEDA turns the waiting work into a number of new Jobs.
    strategy: The default takes all unfinished Jobs off the demand, accurate only the pending ones, and custom a share; eager does not stop at the length of the queue.
    customScalingQueueLengthDeduction: For the custom strategy, a fixed number to take off the Jobs that are wanted.
    customScalingRunningJobPercentage: For the custom strategy, the share of unfinished Jobs to take off, as a fraction such as "0.5".
    multipleScalersCalculation: How the demands of several active triggers combine; max by default.
    pendingPodConditions: The conditions that a pod must have for its Job to stop counting as pending; by default it need only run.

HTTPScaledObject:
  _: Scales a workload on the requests that pass the interceptor of KEDA's HTTP add-on, which holds them while it starts.
  scaleTargetRef:
    _: The workload to scale, and the Service that gets its requests.
    apiVersion: *targetVersion
    kind: *targetKind
    name: *targetName
    service: The Service to which the interceptor forwards.
    port: &port The Service's port by number; give either this or portName.
    portName: &portName The Service's port by name; give either this or port.
  coldStartTimeoutFailoverRef:
    _: Where a request goes if the workload does not become ready in time.
    service: The Service that answers in the workload's place.
    port: *port
    portName: *portName
    timeoutSeconds: How long a request waits for the workload first; 30 by default.
  hosts: The values of the Host header whose requests belong to this workload.
  pathPrefixes: Narrows the route to paths that start with one of these.
  headers:
    _: Narrows the route to requests that have all of these headers.
    name: The header's name.
    value: The value that it must have; without one, any value matches.
  replicas:
    _: The bounds on the replica count.
    min: The fewest replicas; 0 by default.
    max: The most replicas; 100 by default.
  scaledownPeriod: Seconds without requests until the workload scales to zero; 300 by default.
  initialCooldownPeriod: Seconds after creation in which the workload is not scaled to zero.
  targetPendingRequests: The deprecated place of scalingMetric.concurrency.targetValue.
  scalingMetric:
    _: What to measure; give one of concurrency and requestRate.
    concurrency:
      _: Scales on the requests that are in flight.
      targetValue: How many requests one replica should have in flight; 100 by default.
    requestRate:
      _: Scales on requests per second.
      targetValue: How many requests a second one replica should get; 100 by default.
      window: The time over which the rate is averaged; 1m by default.
      granularity: The length of the buckets in which requests are counted; 1s by default.
  timeouts:
    _: This route's own timeouts, in place of the interceptor's.
    conditionWait: How long a request waits for a first ready replica.
    responseHeader: How long the interceptor waits for the workload's response to begin.

HorizontalPodAutoscaler:
  _: Kubernetes' own autoscaler, which keeps metrics near their targets by changing a workload's replicas.
  scaleTargetRef:
    _: The workload to scale, which must be in the same namespace.
    apiVersion: The workload's API group and version, such as apps/v1.
    kind: The workload's kind, which needs a /scale subresource.
    name: *targetName
  minReplicas: The fewest replicas; 1 by default. 0 needs the HPAScaleToZero feature gate.
  maxReplicas: The most replicas.
  behavior: *behavior
  metrics:
    _: What to scale on; the metric that asks for the most replicas wins. By default, 80% of the CPU request.
    type: Which of the blocks beside it describes the metric.
    resource:
      _: A resource's use by whole pods.
      name: &resource The resource, cpu or memory.
      target: &target
        _: The level at which to keep the metric.
        type: Which of the three values beside it is the target.
        averageUtilization: The mean use over the pods, as a percentage of their requests.
        averageValue: The value for each pod, as a quantity.
        value: The value of the whole metric, as a quantity.
    containerResource:
      _: A resource's use by one container of each pod, so that sidecars do not count.
      name: *resource
      container: The container to measure.
      target: *target
    pods:
      _: A custom metric that each pod has, averaged over the pods.
      metric: &metric
        _: Which metric to read.
        name: The metric's name, as the metrics adapter serves it.
        selector: Labels that narrow the metric to some of its series.
      target: *target
    object:
      _: A custom metric of one other object, such as an Ingress.
      describedObject:
        _: The object that has the metric, in the same namespace.
        apiVersion: That object's API group and version.
        kind: That object's kind.
        name: That object's name.
      metric: *metric
      target: *target
    external:
      _: A metric that belongs to no object of the cluster, such as a queue's length.
      metric: *metric
      target: *target

TriggerAuthentication: &authentication
  _: Supplies triggers with parameters, usually credentials, so that they need not stand in a trigger's metadata.
  secretTargetRef:
    _: Parameters from keys of Secrets.
    parameter: &parameter The scaler's parameter that gets the value.
    name: The Secret's name.
    key: The key of the Secret that holds the value.
  configMapTargetRef:
    _: Parameters from keys of ConfigMaps.
    parameter: *parameter
    name: The ConfigMap's name.
    key: The key of the ConfigMap that holds the value.
  env:
    _: Parameters from the variables of the scaled workload's container.
    parameter: *parameter
    name: The variable's name.
    containerName: The container that has the variable; the first by default.
  podIdentity:
    _: Logs in with a cloud's identity for pods, and no stored credential.
    provider: The cloud's mechanism for that.
  boundServiceAccountToken: Parameters that are short-lived tokens of a service account.
  oauth2: Fetches a token with OAuth 2.0 client credentials.
  azureServicePrincipal: Logs in to Azure as a service principal, with a secret or a certificate.
  hashiCorpVault: Parameters from HashiCorp Vault.
  azureKeyVault: Parameters from Azure Key Vault.
  awsSecretManager: Parameters from AWS Secrets Manager.
  gcpSecretManager: Parameters from Google Cloud's Secret Manager.
ClusterTriggerAuthentication:
  <<: *authentication
  _: A TriggerAuthentication that every namespace can name, whose Secrets are in KEDA's own namespace.
