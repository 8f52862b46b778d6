#include "resources/kinds.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/names.h"
#include "base/wording.h"

namespace scalegate {
namespace {

// In the order of the enum, with the judged kinds first. Tests hold the chart's webhooks and RBAC to it.
constexpr KindInfo kKinds[] = {
    {.kind = Kind::kFunction,
     .api_version = "scalegate.dev/v1alpha1",
     .name = "Function",
     .plural = "functions",
     .judged = true,
     .defaulted = true,
     .caching = Caching::kEssential,
     .scaler = {.min = "scale.min", .max = "scale.max", .triggers = "scale.keda.triggers"}},
    {.kind = Kind::kScaledObject,
     .api_version = "keda.sh/v1alpha1",
     .name = "ScaledObject",
     .plural = "scaledobjects",
     .judged = true,
     .defaulted = true,
     .has_impact = true,
     .caching = Caching::kEssential,
     .scaler = {.target = "scaleTargetRef",
                .min = "minReplicaCount",
                .max = "maxReplicaCount",
                .triggers = "triggers"}},
    {.kind = Kind::kScaledJob,
     .api_version = "keda.sh/v1alpha1",
     .name = "ScaledJob",
     .plural = "scaledjobs",
     .judged = true,
     .defaulted = true,
     .caching = Caching::kOptional,
     .scaler = {.min = "minReplicaCount", .max = "maxReplicaCount", .triggers = "triggers"}},
    {.kind = Kind::kHttpScaledObject,
     .api_version = "http.keda.sh/v1alpha1",
     .name = "HTTPScaledObject",
     .plural = "httpscaledobjects",
     .judged = true,
     .defaulted = true,
     .caching = Caching::kEssential,
     .scaler = {.target = "scaleTargetRef", .min = "replicas.min", .max = "replicas.max"}},
    {.kind = Kind::kHorizontalPodAutoscaler,
     .api_version = "autoscaling/v2",
     .name = "HorizontalPodAutoscaler",
     .plural = "horizontalpodautoscalers",
     .judged = true,
     .caching = Caching::kEssential,
     .scaler = {.target = "scaleTargetRef", .min = "minReplicas", .max = "maxReplicas"}},
    {.kind = Kind::kTriggerAuthentication,
     .api_version = "keda.sh/v1alpha1",
     .name = "TriggerAuthentication",
     .plural = "triggerauthentications",
     .judged = true,
     .has_impact = true,
     .caching = Caching::kOptional},
    {.kind = Kind::kClusterTriggerAuthentication,
     .api_version = "keda.sh/v1alpha1",
     .name = "ClusterTriggerAuthentication",
     .plural = "clustertriggerauthentications",
     .namespaced = false,
     .judged = true,
     .has_impact = true,
     .caching = Caching::kOptional},
    {.kind = Kind::kScalingPolicy,
     .api_version = "scalegate.dev/v1alpha1",
     .name = "ScalingPolicy",
     .plural = "scalingpolicies",
     .namespaced = false,
     .judged = true,
     .caching = Caching::kEssential},
    {.kind = Kind::kInterceptorRoute,
     .api_version = "http.keda.sh/v1beta1",
     .name = "InterceptorRoute",
     .plural = "interceptorroutes",
     .judged = true,
     .caching = Caching::kOptional},
    {.kind = Kind::kCloudEventSource,
     .api_version = "eventing.keda.sh/v1alpha1",
     .name = "CloudEventSource",
     .plural = "cloudeventsources",
     .judged = true},
    {.kind = Kind::kClusterCloudEventSource,
     .api_version = "eventing.keda.sh/v1alpha1",
     .name = "ClusterCloudEventSource",
     .plural = "clustercloudeventsources",
     .namespaced = false,
     .judged = true},
    {.kind = Kind::kDeployment,
     .api_version = "apps/v1",
     .name = "Deployment",
     .plural = "deployments",
     .has_impact = true,
     .caching = Caching::kOptional},
    {.kind = Kind::kStatefulSet,
     .api_version = "apps/v1",
     .name = "StatefulSet",
     .plural = "statefulsets",
     .has_impact = true,
     .caching = Caching::kOptional},
    {.kind = Kind::kLimitRange,
     .api_version = "v1",
     .name = "LimitRange",
     .plural = "limitranges",
     .caching = Caching::kOptional},
    {.kind = Kind::kResourceQuota,
     .api_version = "v1",
     .name = "ResourceQuota",
     .plural = "resourcequotas",
     .caching = Caching::kOptional},
    {.kind = Kind::kNamespace,
     .api_version = "v1",
     .name = "Namespace",
     .plural = "namespaces",
     .namespaced = false,
     .caching = Caching::kOptional},
    {.kind = Kind::kNode,
     .api_version = "v1",
     .name = "Node",
     .plural = "nodes",
     .namespaced = false,
     .caching = Caching::kOptional},
    {.kind = Kind::kPodDisruptionBudget,
     .api_version = "policy/v1",
     .name = "PodDisruptionBudget",
     .plural = "poddisruptionbudgets",
     .caching = Caching::kOptional},
    {.kind = Kind::kVerticalPodAutoscaler,
     .api_version = "autoscaling.k8s.io/v1",
     .name = "VerticalPodAutoscaler",
     .plural = "verticalpodautoscalers",
     .caching = Caching::kOptional},
};
static_assert(std::ranges::is_sorted(kKinds, {}, &KindInfo::kind));
static_assert(std::size(kKinds) == static_cast<size_t>(std::rbegin(kKinds)->kind) + 1);
static_assert(std::ranges::is_partitioned(kKinds, &KindInfo::judged));

}  // namespace

std::string_view KindInfo::group() const { return GroupOf(api_version); }

std::string_view KindInfo::version() const { return api_version.substr(api_version.find('/') + 1); }

std::span<const KindInfo> AllKinds() { return kKinds; }

std::span<const KindInfo> JudgedKinds() {
  return {kKinds, std::ranges::partition_point(kKinds, &KindInfo::judged)};
}

const KindInfo& Info(Kind kind) { return kKinds[static_cast<size_t>(kind)]; }

std::optional<Kind> FindKind(std::string_view group, std::string_view kind) {
  for (const KindInfo& info : kKinds) {
    if (info.name == kind && info.group() == group) return info.kind;
  }
  return std::nullopt;
}

std::optional<Kind> FindJudgedKind(std::string_view group, std::string_view kind) {
  const std::optional<Kind> found = FindKind(group, kind);
  return found && Info(*found).judged ? found : std::nullopt;
}

std::string_view GroupOf(std::string_view api_version) {
  const size_t slash = api_version.find('/');
  return slash == std::string_view::npos ? "" : api_version.substr(0, slash);
}

bool ObjectKey::Is(Kind known) const { return kind == Info(known).name && group == Info(known).group(); }

std::string ObjectKey::ToString() const {
  return fmt::format("{} {}", Printable(kind, kMaxLabelLength), Quote(name));
}

ObjectKey KeyOf(Kind kind, std::string_view ns, std::string_view name) {
  const KindInfo& info = Info(kind);
  return {std::string(info.group()), std::string(info.name), std::string(info.namespaced ? ns : ""),
          std::string(name)};
}

ObjectKey KeyOf(Kind kind, const Value& object) {
  return KeyOf(kind, object["metadata"]["namespace"].string(), object["metadata"]["name"].string());
}

ObjectKey KeyOf(const Value& object) {
  const Value& metadata = object["metadata"];
  return {std::string(GroupOf(object["apiVersion"].string())), std::string(object["kind"].string()),
          std::string(metadata["namespace"].string()), std::string(metadata["name"].string())};
}

}  // namespace scalegate
