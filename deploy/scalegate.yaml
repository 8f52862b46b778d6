# Generated from deploy/chart: tools/manifest.sh > deploy/scalegate.yaml
apiVersion: v1
kind: Namespace
metadata:
  name: scalegate-system
  labels:
    pod-security.kubernetes.io/enforce: restricted
---
# Source: scalegate/crds/functions.yaml
# Types and descriptions only. Bounds and enums are left to the webhook, so that one reply lists every problem.
# Older layouts are declared too, or the API server would prune them before they could be migrated.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: functions.scalegate.dev
spec:
  group: scalegate.dev
  scope: Namespaced
  names:
    kind: Function
    listKind: FunctionList
    plural: functions
    singular: function
    shortNames: [sgfn]
    categories: [scalegate]
  versions:
  - name: v1alpha1
    served: true
    storage: true
    subresources:
      status: {}
    additionalPrinterColumns:
    - {name: Runtime, type: string, jsonPath: .spec.runtime}
    - {name: Deployer, type: string, jsonPath: .spec.deployer}
    - {name: Min, type: integer, jsonPath: .spec.scale.min}
    - {name: Max, type: integer, jsonPath: .spec.scale.max}
    - {name: Trigger, type: string, jsonPath: ".spec.scale.keda.triggers[0].type"}
    - {name: Image, type: string, jsonPath: .spec.image, priority: 1}
    - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
    schema:
      openAPIV3Schema:
        type: object
        description: A Knative function's func.yaml. scalegate defaults and checks it; it does not build or run it.
        required: [spec]
        properties:
          apiVersion: {type: string}
          kind: {type: string}
          metadata: {type: object}
          status:
            type: object
            description: Free for the controller that deploys the function. scalegate writes nothing here.
            x-kubernetes-preserve-unknown-fields: true
          spec:
            type: object
            description: The content of func.yaml. The function's name and namespace come from metadata.
            properties:
              specVersion: {type: string, description: The version of func.yaml's layout. Migration does not depend on it.}
              created: {type: string, description: "When the function was created, in RFC 3339."}
              name: {type: string, description: "Accepted so that a func.yaml can be pasted; metadata.name counts."}
              namespace: {type: string, description: "Accepted so that a func.yaml can be pasted; metadata.namespace counts."}
              runtime: {type: string, description: "The language runtime, such as go, node, python or quarkus."}
              registry: {type: string, description: The registry that the image is pushed to.}
              registryInsecure: {type: boolean, description: Skips TLS verification of the registry.}
              image: {type: string, description: "The image. Defaults to <registry>/<name>:latest."}
              domain: {type: string, description: The domain of the function's route.}
              deployer: {type: string, description: "What runs the function: knative (the default), raw or keda."}
              expose: {type: string, description: "Access from outside the cluster: none (the default) or route."}
              invoke: {type: string, description: "How the function is called: http (the default) or cloudevent."}

              scale:
                type: object
                description: How many replicas run.
                properties:
                  min: &min
                    type: integer
                    format: int64
                    description: The fewest replicas. Defaults to 1 with the keda deployer.
                  max: &max
                    type: integer
                    format: int64
                    description: >-
                      The most replicas. With the keda deployer it defaults to 10, or to min if that is higher.
                      With knative, 0 means no limit.
                  kpa: &kpa
                    type: object
                    description: Settings of Knative's autoscaler. Only for the knative deployer.
                    properties:
                      metric: &metric {type: string, description: "What to scale on: concurrency or rps."}
                      target: &target {type: number, description: "The metric's target for each replica, at least 0.01."}
                      utilization: &utilization {type: number, description: "The percentage of the target to aim for, 1 to 100."}
                  keda: &keda
                    type: object
                    description: Settings of KEDA. Only for the keda deployer; when absent, an http trigger is injected.
                    properties:
                      pollingInterval:
                        type: integer
                        format: int64
                        description: Seconds between checks of a kafka trigger; 30 if unset. An http trigger ignores it.
                      cooldownPeriod:
                        type: integer
                        format: int64
                        description: Seconds of inactivity before scaling to zero; 300 if unset.
                      triggers:
                        type: array
                        description: What drives scaling. Exactly one entry.
                        items:
                          type: object
                          properties:
                            type: {type: string, description: "http, or kafka, which needs run.kafka."}
                            targetValue:
                              type: integer
                              format: int64
                              description: For http, requests per second for each replica; 100 if unset.
                            lagThreshold:
                              type: integer
                              format: int64
                              description: For kafka, unread messages for each replica; 10 if unset.
                            activationLagThreshold:
                              type: integer
                              format: int64
                              description: For kafka, the lag above which the function wakes from zero.
                            timezone: &cron {type: string, description: "Of the cron trigger, which is refused."}
                            start: *cron
                            end: *cron
                            desiredReplicas: {type: integer, format: int64, description: "Of the cron trigger, which is refused."}

              run:
                type: object
                description: What the running function is given.
                properties:
                  startTimeout: {type: string, description: "How long a local run may take to start, such as 60s."}
                  envs:
                    type: array
                    description: Environment variables.
                    items: &env
                      type: object
                      properties:
                        name: {type: string, description: Leave it out to import a whole Secret or ConfigMap.}
                        value:
                          type: string
                          description: >-
                            A literal, {{ secret:NAME:KEY }} or {{ configMap:NAME:KEY }}. An entry without a name
                            takes {{ secret:NAME }} or {{ configMap:NAME }}.
                  volumes:
                    type: array
                    description: Mounted volumes, each with a path and exactly one source.
                    items: &volume
                      type: object
                      properties:
                        path: {type: string, description: The directory in the container.}
                        secret: {type: string, description: The name of a Secret.}
                        configMap: {type: string, description: The name of a ConfigMap.}
                        persistentVolumeClaim:
                          type: object
                          description: An existing claim.
                          properties: &claim
                            claimName: {type: string, description: The name of the claim.}
                            readOnly: {type: boolean, description: Mounts it read-only.}
                        presistentVolumeClaim:
                          type: object
                          description: Legacy misspelling of persistentVolumeClaim.
                          properties: *claim
                        emptyDir:
                          type: object
                          description: Scratch space that lives as long as the pod.
                          properties:
                            medium: {type: string, description: "Empty for the node's disk, or Memory."}
                            sizeLimit: {x-kubernetes-int-or-string: true, description: "A quantity, such as 1Gi."}
                  kafka:
                    type: object
                    description: The Kafka topic that the function consumes. It needs invoke set to cloudevent.
                    properties: &kafka
                      brokers: {type: string, description: "host:port of each broker, separated by commas. Required."}
                      topic: {type: string, description: The topic. Required.}
                      consumerGroup: {type: string, description: The consumer group. Required.}
                      securityProtocol: {type: string, description: "PLAINTEXT (the default), SSL, SASL_PLAINTEXT or SASL_SSL."}
                      tls:
                        type: object
                        description: >-
                          For SSL and SASL_SSL; without it the system's trust store is used. With a kafka trigger,
                          each file must lie directly in a secret volume.
                        properties:
                          caCert: {type: string, description: The path of the CA certificate.}
                          clientCert: {type: string, description: The path of the client certificate. Needs clientKey.}
                          clientKey: {type: string, description: The path of the client key. Needs clientCert.}
                          skipVerify: {type: boolean, description: Skips verification of the brokers' certificates.}
                      sasl:
                        type: object
                        description: Required for SASL_PLAINTEXT and SASL_SSL, and refused otherwise.
                        properties:
                          mechanism: {type: string, description: "PLAIN (the default), SCRAM-SHA-256 or SCRAM-SHA-512."}
                          user: {type: string, description: "A literal, {{ secret:NAME:KEY }} or {{ configMap:NAME:KEY }}."}
                          password: {type: string, description: "As user. Prefer {{ secret:NAME:KEY }}."}
                      delivery:
                        type: object
                        description: Retries of a message that the function fails to handle.
                        properties:
                          retry: {type: integer, format: int64, description: How many times; no limit if unset.}
                          backoffPolicy: {type: string, description: exponential (the default) or linear.}
                          backoffDelay: {type: string, description: The first delay; 100ms if unset.}
                          backoffMaxDelay: {type: string, description: The longest delay; 30s if unset.}
                          timeout: {type: string, description: The time for one attempt; 30s if unset.}

              deploy:
                type: object
                description: Settings of the deployed objects, and what the last deployment observed.
                properties:
                  namespace: {type: string, description: "Observed: where the function is deployed."}
                  image: {type: string, description: "Observed: the deployed image."}
                  deployer: {type: string, description: "Observed: the deployer in use. It counts when spec.deployer is empty."}
                  expose: {type: string, description: "Observed: none or route."}
                  scalerType: {type: string, description: "Observed: http or kafka."}
                  serviceAccountName: {type: string, description: The pods' service account.}
                  imagePullSecret: {type: string, description: The Secret for pulling the image.}
                  managementDisabled: {type: boolean, description: Stops func from creating a functions.dev Function.}
                  annotations:
                    type: object
                    description: Annotations for the deployed objects.
                    additionalProperties: {type: string}
                  labels:
                    type: array
                    description: Labels for the deployed objects.
                    items: &label
                      type: object
                      properties:
                        key: {type: string, description: A Kubernetes label key.}
                        value: {type: string, description: A Kubernetes label value.}
                  healthEndpoints:
                    type: object
                    description: The paths of the probes.
                    properties: &healthEndpoints
                      liveness: {type: string, description: /health/liveness if unset.}
                      readiness: {type: string, description: /health/readiness if unset.}
                  subscriptions:
                    type: array
                    description: Knative Eventing brokers that send events to the function.
                    items:
                      type: object
                      properties:
                        source: {type: string, description: The name of the Broker. Required.}
                        filters:
                          type: object
                          description: CloudEvent attributes that an event must have.
                          additionalProperties: {type: string}
                  options:
                    type: object
                    description: Settings of the container.
                    properties: &options
                      resources:
                        type: object
                        description: Only the knative deployer applies these.
                        properties:
                          requests:
                            type: object
                            description: What each replica reserves.
                            properties:
                              cpu: &cpu {x-kubernetes-int-or-string: true, description: "A quantity, such as 100m."}
                              memory: &memory {x-kubernetes-int-or-string: true, description: "A quantity, such as 128Mi."}
                          limits:
                            type: object
                            description: What each replica may use.
                            properties:
                              cpu: *cpu
                              memory: *memory
                              concurrency: {type: integer, format: int64, description: Requests at once; 0 means no limit.}
                      scale:
                        type: object
                        description: Legacy; copied to spec.scale.
                        properties:
                          min: *min
                          max: *max
                          metric: *metric
                          target: *target
                          utilization: *utilization
                          kpa: *kpa
                          keda: *keda
                  kafka: {type: object, description: Legacy; copied to spec.run.kafka., properties: *kafka}
                  activeDeployer: &ignored {type: string, description: Legacy; ignored.}
                  activeExpose: *ignored
                  remote: {type: boolean, description: Legacy; ignored.}

              build:
                type: object
                description: How the image is built.
                properties:
                  builder: {type: string, description: "pack (the default), s2i or host."}
                  baseImage: {type: string, description: The base image of the host builder.}
                  builderImages:
                    type: object
                    description: The image of each builder, by the builder's name.
                    additionalProperties: {type: string}
                  buildpacks: {type: array, description: Buildpacks for the pack builder., items: {type: string}}
                  buildEnvs:
                    type: array
                    description: Environment variables of the build.
                    items: &buildEnv
                      type: object
                      properties:
                        name: {type: string, description: The variable's name. Required.}
                        value: {type: string, description: "A literal or {{ env:NAME }}."}
                  pvcSize: {type: string, description: The size of the volume for a build in the cluster.}
                  remoteStorageClass: {type: string, description: The storage class of that volume.}
                  volumes:
                    type: array
                    description: Directories mounted into a local build.
                    items:
                      type: object
                      properties:
                        hostPath: {type: string, description: The directory on the host.}
                        path: {type: string, description: The directory in the build container.}
                  source:
                    type: object
                    description: The git repository that a build in the cluster reads.
                    properties:
                      url: &url {type: string, description: The repository's address.}
                      revision: &revision {type: string, description: "A branch, tag or commit."}
                      dir: &dir {type: string, description: The function's directory in the repository.}
                  git:
                    type: object
                    description: Legacy; copied to spec.build.source.
                    properties: &git
                      url: *url
                      revision: *revision
                      contextDir: *dir

              # Top-level fields of older func.yaml files.
              options: {type: object, description: Legacy; copied to spec.scale and spec.deploy.options., properties: *options}
              envs: {type: array, description: Legacy; copied to spec.run.envs., items: *env}
              volumes: {type: array, description: Legacy; copied to spec.run.volumes., items: *volume}
              labels: {type: array, description: Legacy; copied to spec.deploy.labels., items: *label}
              annotations: {type: object, description: Legacy; copied to spec.deploy.annotations., additionalProperties: {type: string}}
              healthEndpoints: {type: object, description: Legacy; copied to spec.deploy.healthEndpoints., properties: *healthEndpoints}
              git: {type: object, description: Legacy; copied to spec.build.source., properties: *git}
              builder: {type: string, description: Legacy; copied under spec.build.}
              builderImages: {type: object, description: Legacy; copied to spec.build.builderImages., additionalProperties: {type: string}}
              buildpacks: {type: array, description: Legacy; copied to spec.build.buildpacks., items: {type: string}}
              buildEnvs: {type: array, description: Legacy; copied to spec.build.buildEnvs., items: *buildEnv}
              invocation:
                type: object
                description: Legacy; its format is copied to spec.invoke.
                properties:
                  format: {type: string, description: http or cloudevent.}
              version: *ignored
              template: *ignored
              imageDigest: *ignored
              builderMap: &ignoredMap {type: object, description: Legacy; ignored., additionalProperties: {type: string}}
              builders: *ignoredMap

---
# Source: scalegate/crds/scalingpolicies.yaml
# Types and descriptions only. The webhook checks values, so that one reply lists every problem.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: scalingpolicies.scalegate.dev
spec:
  group: scalegate.dev
  scope: Cluster
  names:
    kind: ScalingPolicy
    listKind: ScalingPolicyList
    plural: scalingpolicies
    singular: scalingpolicy
    categories: [scalegate]
  versions:
    - name: v1alpha1
      served: true
      storage: true
      additionalPrinterColumns:
        - {name: Action, type: string, jsonPath: .spec.action}
        - {name: Max, type: integer, jsonPath: .spec.limits.maxReplicas}
        - {name: Namespace-Max, type: integer, jsonPath: .spec.limits.namespaceReplicas}
        - {name: Default-Max, type: integer, jsonPath: .spec.defaults.maxReplicas}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
      schema:
        openAPIV3Schema:
          type: object
          description: >-
            A ScalingPolicy sets limits, defaults and rules for the autoscalers that it selects. Every matching
            policy applies, and the strictest wins.
          properties:
            apiVersion: {type: string}
            kind: {type: string}
            metadata: {type: object}
            spec:
              type: object
              description: What the policy selects, and what it asks of those objects.
              properties:
                kinds:
                  type: array
                  description: Selects objects by their kind, such as ScaledObject. Absent selects all.
                  items: {type: string}
                namespaceSelector:
                  type: object
                  description: Selects objects by the labels of their namespace. Absent or empty selects all.
                  properties:
                    matchLabels:
                      type: object
                      description: Labels that the namespace must have.
                      additionalProperties: {type: string}
                    matchExpressions:
                      type: array
                      description: Requirements that must all hold.
                      items:
                        type: object
                        properties:
                          key: {type: string, description: The label's key.}
                          operator: {type: string, description: "In, NotIn, Exists or DoesNotExist."}
                          values:
                            type: array
                            description: The values for In and NotIn.
                            items: {type: string}
                objectSelector:
                  type: object
                  description: Selects objects by their own labels. Absent or empty selects all.
                  properties:
                    matchLabels:
                      type: object
                      description: Labels that the object must have.
                      additionalProperties: {type: string}
                    matchExpressions:
                      type: array
                      description: Requirements that must all hold.
                      items:
                        type: object
                        properties:
                          key: {type: string, description: The label's key.}
                          operator: {type: string, description: "In, NotIn, Exists or DoesNotExist."}
                          values:
                            type: array
                            description: The values for In and NotIn.
                            items: {type: string}
                action:
                  type: string
                  default: Deny
                  description: >-
                    What happens to an object that breaks a limit or a validation. Deny refuses it, Warn admits
                    it with a warning, and Audit records the finding in audit annotations and metrics only.
                rules:
                  type: object
                  description: >-
                    A severity for any built-in rule, by its id: Deny, Warn, Audit or Ignore.
                    `scalegate explain` lists the ids.
                  additionalProperties: {type: string}
                limits:
                  type: object
                  description: Bounds on every kind of scaler.
                  properties:
                    maxReplicas:
                      type: integer
                      description: >-
                        The most pods that one scaler may make run. An implicit maximum, KEDA's paused-replicas
                        annotation, and a ScaledJob's parallelism and custom strategy count too.
                    namespaceReplicas:
                      type: integer
                      description: The most pods that all scalers of one namespace may make run together.
                    minPollingInterval:
                      type: integer
                      description: The shortest polling interval, in seconds.
                    triggerTypes:
                      type: array
                      description: The trigger types that may be used. Absent permits all, and empty permits none.
                      items: {type: string}
                    httpScalerAddresses:
                      type: array
                      description: >-
                        Further values of scalerAddress at which a trigger on a route has the type http. The HTTP
                        add-on's Service in the namespace keda always counts.
                      items: {type: string}
                    clusterAuthentications:
                      type: array
                      description: >-
                        The ClusterTriggerAuthentications that triggers may name. Absent permits all, and empty
                        permits none.
                      items: {type: string}
                defaults:
                  type: object
                  description: Values for fields that a scaler leaves out. Among policies, the first by name wins.
                  properties:
                    maxReplicas: {type: integer, description: The maximum number of replicas.}
                    pollingInterval: {type: integer, description: Seconds between checks of the triggers.}
                    cooldownPeriod: {type: integer, description: Seconds of quiet before scaling to zero.}
                validations:
                  type: array
                  description: Rules of your own, as CEL expressions that must be true of every selected scaler.
                  items:
                    type: object
                    properties:
                      name:
                        type: string
                        description: Names the validation in messages and exemptions. Unique in the policy.
                      kinds:
                        type: array
                        description: The kinds of scaler that it applies to. Absent means all that the policy selects.
                        items: {type: string}
                      expression:
                        type: string
                        description: >-
                          A CEL expression over object, oldObject, request, namespaceObject, scaling and workload.
                          workload is null while the target does not exist.
                      action:
                        type: string
                        description: Deny, Warn or Audit, in place of the policy's action.
                      message:
                        type: string
                        description: What the user reads when the expression is false.
                      messageExpression:
                        type: string
                        description: >-
                          A CEL expression over the same variables, whose string replaces message. If it fails or
                          gives an empty string, message is used.
                exemptions:
                  type: array
                  description: Objects that are excused from this policy. Other policies still apply to them.
                  items:
                    type: object
                    properties:
                      namespace: {type: string, description: The object's namespace. Absent means any.}
                      kind: {type: string, description: The object's kind. Absent means any.}
                      name: {type: string, description: The object's name. Absent means any.}
                      users:
                        type: array
                        description: Users whose writes are excused. Absent, with groups absent too, means anyone.
                        items: {type: string}
                      groups:
                        type: array
                        description: Groups whose members' writes are excused.
                        items: {type: string}
                      rules:
                        type: array
                        description: >-
                          Rule ids and names of this policy's validations. Absent means all, unless limits is set.
                        items: {type: string}
                      limits:
                        type: object
                        description: Looser limits that apply instead of the policy's own.
                        properties:
                          maxReplicas: {type: integer, description: A higher cap.}
                          namespaceReplicas: {type: integer, description: A higher budget.}
                          minPollingInterval: {type: integer, description: A shorter polling interval.}
                          triggerTypes:
                            type: array
                            description: Further trigger types.
                            items: {type: string}
                          clusterAuthentications:
                            type: array
                            description: Further ClusterTriggerAuthentications.
                            items: {type: string}
                      expires:
                        type: string
                        description: When the exemption ends, such as 2030-01-01T00:00:00Z. Absent means never.
                      reason: {type: string, description: "Why it was granted, for people to read."}

---
# Source: scalegate/templates/poddisruptionbudget.yaml
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  namespace: "scalegate-system"
  name: scalegate
  labels:
    app.kubernetes.io/name: scalegate
    app.kubernetes.io/instance: "scalegate"
    app.kubernetes.io/version: "0.3.0"
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: scalegate

---
# Source: scalegate/templates/audit-rbac.yaml
apiVersion: v1
kind: ServiceAccount
metadata:
  namespace: "scalegate-system"
  name: scalegate-audit
  labels:
    app.kubernetes.io/name: scalegate
    app.kubernetes.io/instance: "scalegate"
    app.kubernetes.io/version: "0.3.0"
---
# Source: scalegate/templates/rbac.yaml
apiVersion: v1
kind: ServiceAccount
metadata:
  namespace: "scalegate-system"
  name: scalegate
  labels:
    app.kubernetes.io/name: scalegate
    app.kubernetes.io/instance: "scalegate"
    app.kubernetes.io/version: "0.3.0"
---
# Source: scalegate/templates/audit-rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: scalegate-audit
  labels:
    app.kubernetes.io/name: scalegate
    app.kubernetes.io/instance: "scalegate"
    app.kubernetes.io/version: "0.3.0"
rules:
# What the cache follows.
- apiGroups: [""]
  resources: [namespaces, nodes, limitranges, resourcequotas]
  verbs: [get, list]
- apiGroups: [apps]
  resources: [deployments, statefulsets]
  verbs: [get, list]
- apiGroups: [autoscaling]
  resources: [horizontalpodautoscalers]
  verbs: [get, list]
- apiGroups: [keda.sh]
  resources: [scaledobjects, scaledjobs, triggerauthentications, clustertriggerauthentications]
  verbs: [get, list]
- apiGroups: [http.keda.sh]
  resources: [httpscaledobjects, interceptorroutes]
  verbs: [get, list]
- apiGroups: [policy]
  resources: [poddisruptionbudgets]
  verbs: [get, list]
- apiGroups: [autoscaling.k8s.io]
  resources: [verticalpodautoscalers]
  verbs: [get, list]
- apiGroups: [scalegate.dev]
  resources: [functions, scalingpolicies]
  verbs: [get, list]
# Other targets, read when a scaler names one.
- apiGroups: ["*"]
  resources: ["*/scale"]
  verbs: [get]
- apiGroups: [apiextensions.k8s.io]
  resources: [customresourcedefinitions]
  verbs: [get]
- apiGroups: [""]
  resources: [replicationcontrollers]
  verbs: [get]
- apiGroups: [apps]
  resources: [replicasets]
  verbs: [get]
# Kinds that are judged, but not cached.
- apiGroups: [eventing.keda.sh]
  resources: [cloudeventsources, clustercloudeventsources]
  verbs: [get, list]
# Why a scaler has stopped: whether the metrics APIs are up, and the errors of failing triggers.
- apiGroups: [apiregistration.k8s.io]
  resources: [apiservices]
  verbs: [list]
- apiGroups: [""]
  resources: [events]
  verbs: [list]
# Its own reports, which it creates by server-side apply.
- apiGroups: [wgpolicyk8s.io]
  resources: [policyreports, clusterpolicyreports]
  resourceNames: [scalegate]
  verbs: [list, create, patch, update, delete]
# Its own reports, which it creates by server-side apply.
- apiGroups: [openreports.io]
  resources: [reports, clusterreports]
  resourceNames: [scalegate]
  verbs: [list, create, patch, update, delete]
---
# Source: scalegate/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: scalegate
  labels:
    app.kubernetes.io/name: scalegate
    app.kubernetes.io/instance: "scalegate"
    app.kubernetes.io/version: "0.3.0"
rules:
# What the cache follows.
- apiGroups: [""]
  resources: [namespaces, nodes, limitranges, resourcequotas]
  verbs: [get, list, watch]
- apiGroups: [apps]
  resources: [deployments, statefulsets]
  verbs: [get, list, watch]
- apiGroups: [autoscaling]
  resources: [horizontalpodautoscalers]
  verbs: [get, list, watch]
- apiGroups: [keda.sh]
  resources: [scaledobjects, scaledjobs, triggerauthentications, clustertriggerauthentications]
  verbs: [get, list, watch]
- apiGroups: [http.keda.sh]
  resources: [httpscaledobjects, interceptorroutes]
  verbs: [get, list, watch]
- apiGroups: [policy]
  resources: [poddisruptionbudgets]
  verbs: [get, list, watch]
- apiGroups: [autoscaling.k8s.io]
  resources: [verticalpodautoscalers]
  verbs: [get, list, watch]
- apiGroups: [scalegate.dev]
  resources: [functions, scalingpolicies]
  verbs: [get, list, watch]
# Other targets, read when a scaler names one.
- apiGroups: ["*"]
  resources: ["*/scale"]
  verbs: [get]
- apiGroups: [apiextensions.k8s.io]
  resources: [customresourcedefinitions]
  verbs: [get]
- apiGroups: [""]
  resources: [replicationcontrollers]
  verbs: [get]
- apiGroups: [apps]
  resources: [replicasets]
  verbs: [get]
# To tell a tenant's pod from the API server by its address.
- apiGroups: [""]
  resources: [pods]
  verbs: [list]
# To keep caBundle right.
- apiGroups: [admissionregistration.k8s.io]
  resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations]
  resourceNames: [scalegate]
  verbs: [get, update]
---
# Source: scalegate/templates/user-roles.yaml
# Kubernetes adds these rules to its own roles, so whoever may view or edit a namespace may do so with its Functions.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: scalegate-view
  labels:
    app.kubernetes.io/name: scalegate
    app.kubernetes.io/instance: "scalegate"
    app.kubernetes.io/version: "0.3.0"
    rbac.authorization.k8s.io/aggregate-to-view: "true"
rules:
- apiGroups: [scalegate.dev]
  resources: [functions]
  verbs: [get, list, watch]
---
# Source: scalegate/templates/user-roles.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: scalegate-edit
  labels:
    app.kubernetes.io/name: scalegate
    app.kubernetes.io/instance: "scalegate"
    app.kubernetes.io/version: "0.3.0"
    rbac.authorization.k8s.io/aggregate-to-admin: "true"
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
rules:
- apiGroups: [scalegate.dev]
  resources: [functions]
  verbs: [get, list, watch, create, update, patch, delete, deletecollection]

---
# Source: scalegate/templates/audit-rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: scalegate-audit
  labels:
    app.kubernetes.io/name: scalegate
    app.kubernetes.io/instance: "scalegate"
    app.kubernetes.io/version: "0.3.0"
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: scalegate-audit}
subjects:
- {kind: ServiceAccount, name: scalegate-audit, namespace: "scalegate-system"}

---
# Source: scalegate/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: scalegate
  labels:
    app.kubernetes.io/name: scalegate
    app.kubernetes.io/instance: "scalegate"
    app.kubernetes.io/version: "0.3.0"
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: scalegate}
subjects:
- {kind: ServiceAccount, name: scalegate, namespace: "scalegate-system"}
---
# Source: scalegate/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  namespace: "scalegate-system"
  name: scalegate
  labels:
    app.kubernetes.io/name: scalegate
    app.kubernetes.io/instance: "scalegate"
    app.kubernetes.io/version: "0.3.0"
rules:
# Claims on workloads.
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  verbs: [get, list, create, update, delete]
# The CA. It is created by server-side apply, the only way to create that RBAC can restrict by name.
- apiGroups: [""]
  resources: [secrets]
  resourceNames: [scalegate-ca]
  verbs: [get, create, patch, update]
---
# Source: scalegate/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  namespace: "scalegate-system"
  name: scalegate
  labels:
    app.kubernetes.io/name: scalegate
    app.kubernetes.io/instance: "scalegate"
    app.kubernetes.io/version: "0.3.0"
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: scalegate}
subjects:
- {kind: ServiceAccount, name: scalegate, namespace: "scalegate-system"}

---
# Source: scalegate/templates/audit.yaml
apiVersion: v1
kind: Service
metadata:
  namespace: "scalegate-system"
  name: scalegate-audit
  labels:
    app.kubernetes.io/name: scalegate
    app.kubernetes.io/instance: "scalegate"
    app.kubernetes.io/version: "0.3.0"
spec:
  selector:
    app.kubernetes.io/name: scalegate-audit
  ports:
  - {name: admin, port: 8080, targetPort: admin, appProtocol: http}

---
# Source: scalegate/templates/service.yaml
apiVersion: v1
kind: Service
metadata:
  namespace: "scalegate-system"
  name: scalegate
  labels:
    app.kubernetes.io/name: scalegate
    app.kubernetes.io/instance: "scalegate"
    app.kubernetes.io/version: "0.3.0"
spec:
  selector:
    app.kubernetes.io/name: scalegate
  ports:
  - {name: webhook, port: 443, targetPort: webhook, appProtocol: https}
  - {name: admin, port: 8080, targetPort: admin, appProtocol: http}

---
# Source: scalegate/templates/audit.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  namespace: "scalegate-system"
  name: scalegate-audit
  labels:
    app.kubernetes.io/name: scalegate
    app.kubernetes.io/instance: "scalegate"
    app.kubernetes.io/version: "0.3.0"
spec:
  # Two would do the same work, and overwrite each other's reports.
  replicas: 1
  strategy: {type: Recreate}
  selector:
    matchLabels:
      app.kubernetes.io/name: scalegate-audit
  template:
    metadata:
      labels:
        app.kubernetes.io/instance: scalegate
        app.kubernetes.io/name: scalegate-audit
        app.kubernetes.io/version: 0.3.0
      
    spec:
      serviceAccountName: scalegate-audit
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      nodeSelector:
        kubernetes.io/os: linux
      containers:
      - name: audit
        image: "scalegate:0.3.0"
        imagePullPolicy: IfNotPresent
        readinessProbe:
          httpGet: {path: /readyz, port: admin}
          periodSeconds: 2
          timeoutSeconds: 2
        livenessProbe:
          httpGet: {path: /healthz, port: admin}
          timeoutSeconds: 5
          failureThreshold: 6
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities: {drop: [ALL]}
        args:
        - audit
        - --all-namespaces
        - --interval=5m
        - --publish=wgpolicyk8s.io
        - --publish=openreports.io
        - --admin-listen=:8080
        - --log-level=info
        - --log-format=json
        ports:
        - {name: admin, containerPort: 8080}
        resources:
          limits:
            memory: 256Mi
          requests:
            cpu: 20m
            memory: 64Mi
---
# Source: scalegate/templates/deployment.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  namespace: "scalegate-system"
  name: scalegate
  labels:
    app.kubernetes.io/name: scalegate
    app.kubernetes.io/instance: "scalegate"
    app.kubernetes.io/version: "0.3.0"
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: scalegate
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
  template:
    metadata:
      labels:
        app.kubernetes.io/instance: scalegate
        app.kubernetes.io/name: scalegate
        app.kubernetes.io/version: 0.3.0
      
    spec:
      serviceAccountName: scalegate
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      nodeSelector:
        kubernetes.io/os: linux
      # More than --shutdown-delay and --shutdown-timeout together.
      terminationGracePeriodSeconds: 30
      containers:
      - name: scalegate
        image: "scalegate:0.3.0"
        imagePullPolicy: IfNotPresent
        readinessProbe:
          httpGet: {path: /readyz, port: admin}
          periodSeconds: 2
          timeoutSeconds: 2
        livenessProbe:
          httpGet: {path: /healthz, port: admin}
          timeoutSeconds: 5
          failureThreshold: 6
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities: {drop: [ALL]}
        args:
        - serve
        - --listen=:9443
        - --namespace=scalegate-system
        - --admin-listen=:8080
        - --log-level=info
        - --log-format=json
        - --ca-lifetime=8760h
        - --cert-lifetime=24h
        ports:
        - {name: webhook, containerPort: 9443}
        - {name: admin, containerPort: 8080}
        resources:
          limits:
            memory: 256Mi
          requests:
            cpu: 50m
            memory: 64Mi
      topologySpreadConstraints:
      - topologyKey: kubernetes.io/hostname
        maxSkew: 1
        whenUnsatisfiable: ScheduleAnyway
        matchLabelKeys: [pod-template-hash]
        labelSelector:
          matchLabels:
            app.kubernetes.io/name: scalegate
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 100
            podAffinityTerm:
              topologyKey: topology.kubernetes.io/zone
              labelSelector:
                matchLabels:
                  app.kubernetes.io/name: scalegate

---
# Source: scalegate/templates/webhooks.yaml
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  name: scalegate
  labels:
    app.kubernetes.io/name: scalegate
    app.kubernetes.io/instance: "scalegate"
    app.kubernetes.io/version: "0.3.0"
  annotations:
    admissions.enforcer/disabled: "true"
webhooks:
- name: mutate.scalegate.dev
  failurePolicy: Fail
  sideEffects: None
  reinvocationPolicy: IfNeeded
  rules:
  - apiGroups: [scalegate.dev]
    apiVersions: [v1alpha1]
    resources: [functions]
    operations: [CREATE, UPDATE]
    scope: "*"
  - apiGroups: [keda.sh]
    apiVersions: [v1alpha1]
    resources: [scaledobjects, scaledjobs]
    operations: [CREATE, UPDATE]
    scope: "*"
  - apiGroups: [http.keda.sh]
    apiVersions: [v1alpha1]
    resources: [httpscaledobjects]
    operations: [CREATE, UPDATE]
    scope: "*"
  admissionReviewVersions: [v1]
  clientConfig:
    service:
      namespace: "scalegate-system"
      name: scalegate
      port: 443
      path: /mutate
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: NotIn
      values: ["kube-system","scalegate-system"]
  timeoutSeconds: 5
  matchConditions:
  - name: not-being-deleted
    expression: >-
      !has(object.metadata.deletionTimestamp)
---
# Source: scalegate/templates/webhooks.yaml
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: scalegate
  labels:
    app.kubernetes.io/name: scalegate
    app.kubernetes.io/instance: "scalegate"
    app.kubernetes.io/version: "0.3.0"
  annotations:
    admissions.enforcer/disabled: "true"
webhooks:
- name: validate.scalegate.dev
  failurePolicy: Fail
  sideEffects: NoneOnDryRun
  rules:
  - apiGroups: [scalegate.dev]
    apiVersions: [v1alpha1]
    resources: [functions, scalingpolicies]
    operations: [CREATE, UPDATE]
    scope: "*"
  - apiGroups: [keda.sh]
    apiVersions: [v1alpha1]
    resources: [scaledobjects, scaledjobs, triggerauthentications, clustertriggerauthentications]
    operations: [CREATE, UPDATE]
    scope: "*"
  - apiGroups: [http.keda.sh]
    apiVersions: [v1alpha1]
    resources: [httpscaledobjects]
    operations: [CREATE, UPDATE]
    scope: "*"
  - apiGroups: [http.keda.sh]
    apiVersions: [v1beta1]
    resources: [interceptorroutes]
    operations: [CREATE, UPDATE]
    scope: "*"
  - apiGroups: [eventing.keda.sh]
    apiVersions: [v1alpha1]
    resources: [cloudeventsources, clustercloudeventsources]
    operations: [CREATE, UPDATE]
    scope: "*"
  admissionReviewVersions: [v1]
  clientConfig:
    service:
      namespace: "scalegate-system"
      name: scalegate
      port: 443
      path: /validate
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: NotIn
      values: ["kube-system","scalegate-system"]
  timeoutSeconds: 5
  matchConditions:
  - name: not-being-deleted
    expression: >-
      !has(object.metadata.deletionTimestamp) || oldObject != null &&
      (['minReplicaCount', 'maxReplicaCount', 'replicas', 'scale', 'deployer'].exists(key, (has(object.spec) && key in object.spec ? object.spec[key] : null) != (has(oldObject.spec) && key in oldObject.spec ? oldObject.spec[key] : null)) || [['metadata', 'annotations', 'autoscaling.keda.sh/paused-replicas'], ['spec', 'scaleTargetRef', 'apiVersion'], ['spec', 'scaleTargetRef', 'kind'], ['spec', 'scaleTargetRef', 'name'], ['spec', 'jobTargetRef', 'parallelism'], ['spec', 'jobTargetRef', 'completions'], ['spec', 'scalingStrategy', 'strategy'], ['spec', 'scalingStrategy', 'customScalingQueueLengthDeduction'], ['spec', 'scalingStrategy', 'customScalingRunningJobPercentage']].exists(p, (p[0] in object && p[1] in object[p[0]] && p[2] in object[p[0]][p[1]] ? object[p[0]][p[1]][p[2]] : '') != (p[0] in oldObject && p[1] in oldObject[p[0]] && p[2] in oldObject[p[0]][p[1]] ? oldObject[p[0]][p[1]][p[2]] : '')))
# Teams that never use KEDA write HPAs too, and KEDA writes its own, so these must not depend on scalegate being up.
- name: validate-hpa.scalegate.dev
  failurePolicy: Ignore
  sideEffects: NoneOnDryRun
  rules:
  - apiGroups: [autoscaling]
    apiVersions: [v2]
    resources: [horizontalpodautoscalers]
    operations: [CREATE, UPDATE]
    scope: "*"
  admissionReviewVersions: [v1]
  clientConfig:
    service:
      namespace: "scalegate-system"
      name: scalegate
      port: 443
      path: /validate
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: NotIn
      values: ["kube-system","scalegate-system"]
  timeoutSeconds: 5
  matchConditions:
  - name: not-being-deleted
    expression: >-
      !has(object.metadata.deletionTimestamp) || oldObject != null &&
      object.spec != oldObject.spec
- name: impact-workloads.scalegate.dev
  failurePolicy: Ignore
  sideEffects: None
  timeoutSeconds: 1
  rules:
  - apiGroups: [apps]
    apiVersions: [v1]
    resources: [deployments, statefulsets]
    operations: [UPDATE]
    scope: "*"
  admissionReviewVersions: [v1]
  clientConfig:
    service:
      namespace: "scalegate-system"
      name: scalegate
      port: 443
      path: /impact
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: NotIn
      values: ["kube-system","scalegate-system"]
  matchConditions:
  # A new image, a restart and a controller's annotations are most updates, and cannot matter.
  - name: changes-what-a-scaler-reads
    expression: >-
      [dyn(object.spec.replicas),
       dyn(has(object.metadata.annotations) && 'kubectl.kubernetes.io/last-applied-configuration' in object.metadata.annotations &&
         object.metadata.annotations['kubectl.kubernetes.io/last-applied-configuration'].contains('"replicas":')),
       dyn([object.spec.template.spec].map(p, [
         dyn(has(p.resources) ? p.resources : null), dyn(has(p.nodeSelector) ? p.nodeSelector : null),
         dyn((p.containers + (has(p.initContainers) ? p.initContainers : [])).map(c, [
           dyn(c.name), dyn(has(c.resources) ? c.resources : null), dyn(has(c.restartPolicy)),
           dyn(has(c.env) ? c.env : null), dyn(has(c.envFrom) ? c.envFrom : null)]))]))]
      !=
      [dyn(oldObject.spec.replicas),
       dyn(has(oldObject.metadata.annotations) && 'kubectl.kubernetes.io/last-applied-configuration' in oldObject.metadata.annotations &&
         oldObject.metadata.annotations['kubectl.kubernetes.io/last-applied-configuration'].contains('"replicas":')),
       dyn([oldObject.spec.template.spec].map(p, [
         dyn(has(p.resources) ? p.resources : null), dyn(has(p.nodeSelector) ? p.nodeSelector : null),
         dyn((p.containers + (has(p.initContainers) ? p.initContainers : [])).map(c, [
           dyn(c.name), dyn(has(c.resources) ? c.resources : null), dyn(has(c.restartPolicy)),
           dyn(has(c.env) ? c.env : null), dyn(has(c.envFrom) ? c.envFrom : null)]))]))]
- name: impact-authentications.scalegate.dev
  failurePolicy: Ignore
  sideEffects: None
  timeoutSeconds: 1
  rules:
  - apiGroups: [keda.sh]
    apiVersions: [v1alpha1]
    resources: [triggerauthentications, clustertriggerauthentications]
    operations: [UPDATE, DELETE]
    scope: "*"
  admissionReviewVersions: [v1]
  clientConfig:
    service:
      namespace: "scalegate-system"
      name: scalegate
      port: 443
      path: /impact
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: NotIn
      values: ["kube-system","scalegate-system"]
  matchConditions:
  - name: deletes-it-or-changes-its-spec
    expression: request.operation == 'DELETE' || object.spec != oldObject.spec
- name: impact-deletions.scalegate.dev
  failurePolicy: Ignore
  sideEffects: None
  timeoutSeconds: 1
  rules:
  - apiGroups: [keda.sh]
    apiVersions: [v1alpha1]
    resources: [scaledobjects]
    operations: [DELETE]
    scope: "*"
  admissionReviewVersions: [v1]
  clientConfig:
    service:
      namespace: "scalegate-system"
      name: scalegate
      port: 443
      path: /impact
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: NotIn
      values: ["kube-system","scalegate-system"]
  matchConditions:
  # No other deletion calls scalegate.
  - name: may-have-adopted-an-hpa
    expression: >-
      has(oldObject.metadata.annotations) &&
      'scaledobject.keda.sh/transfer-hpa-ownership' in oldObject.metadata.annotations ||
      has(oldObject.spec.advanced) && has(oldObject.spec.advanced.horizontalPodAutoscalerConfig) &&
      has(oldObject.spec.advanced.horizontalPodAutoscalerConfig.name)
