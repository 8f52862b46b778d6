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
