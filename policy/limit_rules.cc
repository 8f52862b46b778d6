#include "policy/rules.h"

namespace scalegate::policy {

constexpr Rule kMaxReplicas = {
    .id = "max-replicas",
    .severity = Severity::kDeny,
    .what = "A scaler can run more pods than a policy's `limits.maxReplicas`.",
    .why =
        "The cap keeps one workload from taking the cluster. An implicit maximum, `paused-replicas`, and a "
        "ScaledJob's parallelism and custom strategy count too.",
    .bad = R"(kind: ScalingPolicy
spec: {limits: {maxReplicas: 50}}
---
kind: ScaledObject
spec: {maxReplicaCount: 80}
)",
    .good = R"(kind: ScalingPolicy
spec: {limits: {maxReplicas: 50}}
---
kind: ScaledObject
spec: {maxReplicaCount: 50}
)",
};

constexpr Rule kNamespaceReplicas = {
    .id = "namespace-replicas",
    .severity = Severity::kDeny,
    .what = "A namespace's scalers can together run more pods than a policy's `limits.namespaceReplicas`.",
    .why = "The budget bounds what a team can start when all its workloads burst at once.",
    .bad = R"(kind: ScalingPolicy
spec: {limits: {namespaceReplicas: 40}}
---
kind: ScaledJob
spec: {maxReplicaCount: 30}
---
kind: ScaledObject
spec: {maxReplicaCount: 20}
)",
    .good = R"(kind: ScalingPolicy
spec: {limits: {namespaceReplicas: 40}}
---
kind: ScaledJob
spec: {maxReplicaCount: 30}
---
kind: ScaledObject
spec: {maxReplicaCount: 10}
)",
};

constexpr Rule kMinPollingInterval = {
    .id = "min-polling-interval",
    .severity = Severity::kDeny,
    .what = "A scaler polls more often than a policy's `limits.minPollingInterval` permits.",
    .why = "Each poll is a query to a broker or a metrics server that others share.",
    .bad = R"(kind: ScalingPolicy
spec: {limits: {minPollingInterval: 10}}
---
kind: ScaledJob
spec: {pollingInterval: 1}
)",
    .good = R"(kind: ScalingPolicy
spec: {limits: {minPollingInterval: 10}}
---
kind: ScaledJob
spec: {pollingInterval: 10}
)",
};

constexpr Rule kTriggerTypes = {
    .id = "trigger-types",
    .severity = Severity::kDeny,
    .what = "A trigger's type is not among a policy's `limits.triggerTypes`.",
    .why = "The list holds the event sources that the platform supports.",
    .bad = R"(kind: ScalingPolicy
spec: {limits: {triggerTypes: [kafka, cpu]}}
---
kind: HTTPScaledObject
)",
    .good = R"(kind: ScalingPolicy
spec: {limits: {triggerTypes: [kafka, cpu, http]}}
---
kind: HTTPScaledObject
)",
};

constexpr Rule kClusterAuthentications = {
    .id = "cluster-authentications",
    .severity = Severity::kDeny,
    .what =
        "A trigger names a ClusterTriggerAuthentication outside a policy's `limits.clusterAuthentications`.",
    .why = "KEDA lets any namespace use any ClusterTriggerAuthentication, and so its credentials.",
    .bad = R"(kind: ScalingPolicy
spec: {limits: {clusterAuthentications: [shared-kafka]}}
---
kind: ClusterTriggerAuthentication
metadata: {name: billing-kafka}
---
kind: ScaledObject
spec:
  triggers:
    - type: kafka
      metadata: {bootstrapServers: "kafka.data.svc:9092", consumerGroup: orders, topic: orders}
      authenticationRef: {kind: ClusterTriggerAuthentication, name: billing-kafka}
)",
    .good = R"(kind: ScalingPolicy
spec: {limits: {clusterAuthentications: [shared-kafka]}}
---
kind: ClusterTriggerAuthentication
metadata: {name: shared-kafka}
---
kind: ScaledObject
spec:
  triggers:
    - type: kafka
      metadata: {bootstrapServers: "kafka.data.svc:9092", consumerGroup: orders, topic: orders}
      authenticationRef: {kind: ClusterTriggerAuthentication, name: shared-kafka}
)",
};

constexpr Rule kValidationFailed = {
    .id = "validation-failed",
    .severity = Severity::kDeny,
    .what = "The expression of one of a policy's `validations` is false for a scaler.",
    .why = "The policy's author wrote this rule, and its message gives the reason.",
    .bad = R"(kind: ScalingPolicy
spec:
  validations: [{name: redundant, expression: scaling.min >= 2, message: keep at least 2 replicas}]
---
kind: ScaledObject
spec: {minReplicaCount: 1}
)",
    .good = R"(kind: ScalingPolicy
spec:
  validations: [{name: redundant, expression: scaling.min >= 2, message: keep at least 2 replicas}]
---
kind: ScaledObject
spec: {minReplicaCount: 2}
)",
};

constexpr Rule kValidationError = {
    .id = "validation-error",
    .severity = Severity::kDeny,
    .what = "One of a policy's `validations` cannot be evaluated for a scaler.",
    .why =
        "The expression read an absent field or exceeded its cost limit, so scalegate cannot tell whether "
        "the scaler complies.",
    .bad = R"(kind: ScalingPolicy
spec:
  validations: [{name: cool-down, expression: object.spec.cooldownPeriod >= 60}]
---
kind: ScaledObject
)",
    .good = R"(kind: ScalingPolicy
spec:
  validations: [{name: cool-down, expression: "object.spec.?cooldownPeriod.orValue(300) >= 60"}]
---
kind: ScaledObject
)",
};

constexpr const Rule* kRules[] = {&kMaxReplicas,    &kNamespaceReplicas,      &kMinPollingInterval,
                                  &kTriggerTypes,   &kClusterAuthentications, &kValidationFailed,
                                  &kValidationError};
constexpr validation::RuleSet kLimitRules = {
    .title = "Limits and validations of a policy", .kinds = validation::kScalerKinds, .rules = kRules};

}  // namespace scalegate::policy
