#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "document/value.h"

namespace scalegate {

// The kinds that scalegate judges or caches. Each has a row in the table of kinds.cc.
enum class Kind : uint8_t {
  kFunction,
  kScaledObject,
  kScaledJob,
  kHttpScaledObject,
  kHorizontalPodAutoscaler,
  kTriggerAuthentication,
  kClusterTriggerAuthentication,
  kScalingPolicy,
  kInterceptorRoute,
  kCloudEventSource,
  kClusterCloudEventSource,
  kDeployment,
  kStatefulSet,
  kLimitRange,
  kResourceQuota,
  kNamespace,
  kNode,
  kPodDisruptionBudget,
  kVerticalPodAutoscaler,
};

enum class Caching : uint8_t {
  kNone,
  kOptional,   // If it cannot be listed, a replica reads it live or skips the rules that need it.
  kEssential,  // Without it a second scaler or a breach of policy would pass, so the replica stays unready.
};

// Where a scaler's settings are, as dotted paths from `spec`. Empty for what it does not have.
struct ScalerFields {
  std::string_view target{};
  std::string_view min{};
  std::string_view max{};
  std::string_view triggers{};
};

struct KindInfo {
  Kind kind;
  std::string_view api_version;
  std::string_view name;
  std::string_view plural;
  bool namespaced = true;
  bool judged = false;      // It is sent to /validate.
  bool defaulted = false;   // It is sent to /mutate.
  bool has_impact = false;  // Scalers depend on it, so its changes are sent to /impact.
  Caching caching = Caching::kNone;
  ScalerFields scaler{};

  std::string_view group() const;
  std::string_view version() const;
};

std::span<const KindInfo> AllKinds();
std::span<const KindInfo> JudgedKinds();
const KindInfo& Info(Kind kind);
// By group and kind, since other projects have a `Function` too.
std::optional<Kind> FindKind(std::string_view group, std::string_view kind);
std::optional<Kind> FindJudgedKind(std::string_view group, std::string_view kind);

// "apps" of "apps/v1", and "" of "v1".
std::string_view GroupOf(std::string_view api_version);

// Identifies an object, whichever version spells it.
struct ObjectKey {
  std::string group{};
  std::string kind{};
  std::string ns{};  // Empty for a cluster-scoped object.
  std::string name{};

  bool Is(Kind known) const;
  // `Deployment "orders"`.
  std::string ToString() const;
  auto operator<=>(const ObjectKey&) const = default;
};

// Ignores `ns` for a cluster-scoped kind.
ObjectKey KeyOf(Kind kind, std::string_view ns, std::string_view name);
// From the object's own apiVersion, kind and metadata.
ObjectKey KeyOf(const Value& object);
// For an item of a list, which lacks its kind.
ObjectKey KeyOf(Kind kind, const Value& object);

}  // namespace scalegate
