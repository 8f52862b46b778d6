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
                        The highest maximum that one scaler may have. An implicit maximum and KEDA's
                        paused-replicas annotation count too.
                    namespaceReplicas:
                      type: integer
                      description: The highest sum of the maximums of all scalers in one namespace.
                    minPollingInterval:
                      type: integer
                      description: The shortest polling interval, in seconds.
                    triggerTypes:
                      type: array
                      description: The trigger types that may be used. Absent permits all, and empty permits none.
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
                      rules:
                        type: array
                        description: Rule ids and names of this policy's validations. Absent means all.
                        items: {type: string}
                      expires:
                        type: string
                        description: When the exemption ends, such as 2030-01-01T00:00:00Z. Absent means never.
                      reason: {type: string, description: "Why it was granted, for people to read."}
