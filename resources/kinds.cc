#include "resources/kinds.h"

#include <fmt/core.h>

#include "base/names.h"
#include "base/wording.h"

namespace scalegate {
namespace {

// In the order of the enum.
constexpr KindInfo kKinds[] = {
    {Kind::kFunction, "scalegate.dev", "v1alpha1", "Function", "functions", true},
    {Kind::kScaledObject, "keda.sh", "v1alpha1", "ScaledObject", "scaledobjects", true},
    {Kind::kScaledJob, "keda.sh", "v1alpha1", "ScaledJob", "scaledjobs", true},
    {Kind::kHttpScaledObject, "http.keda.sh", "v1alpha1", "HTTPScaledObject", "httpscaledobjects", true},
    {Kind::kHorizontalPodAutoscaler, "autoscaling", "v2", "HorizontalPodAutoscaler",
     "horizontalpodautoscalers", true},
    {Kind::kTriggerAuthentication, "keda.sh", "v1alpha1", "TriggerAuthentication", "triggerauthentications",
     true},
    {Kind::kClusterTriggerAuthentication, "keda.sh", "v1alpha1", "ClusterTriggerAuthentication",
     "clustertriggerauthentications", false},
    {Kind::kScalingPolicy, "scalegate.dev", "v1alpha1", "ScalingPolicy", "scalingpolicies", false},
};

}  // namespace

std::span<const KindInfo> JudgedKinds() { return kKinds; }

const KindInfo& Info(Kind kind) { return kKinds[static_cast<size_t>(kind)]; }

std::optional<Kind> FindJudgedKind(std::string_view group, std::string_view kind) {
  for (const KindInfo& info : kKinds) {
    if (info.name == kind && info.group == group) return info.kind;
  }
  return std::nullopt;
}

std::string_view GroupOf(std::string_view api_version) {
  const size_t slash = api_version.find('/');
  return slash == std::string_view::npos ? "" : api_version.substr(0, slash);
}

bool ObjectKey::Is(Kind judged) const { return kind == Info(judged).name && group == Info(judged).group; }

std::string ObjectKey::ToString() const {
  return fmt::format("{} {}", Printable(kind, kMaxLabelLength), Quote(name));
}

ObjectKey KeyOf(Kind kind, std::string_view ns, std::string_view name) {
  const KindInfo& info = Info(kind);
  return {std::string(info.group), std::string(info.name), std::string(info.namespaced ? ns : ""),
          std::string(name)};
}

ObjectKey KeyOf(const Value& object) {
  const Value& metadata = object["metadata"];
  return {std::string(GroupOf(object["apiVersion"].string())), std::string(object["kind"].string()),
          std::string(metadata["namespace"].string()), std::string(metadata["name"].string())};
}

}  // namespace scalegate
