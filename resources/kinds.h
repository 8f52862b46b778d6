#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "document/value.h"

namespace scalegate {

// The kinds that scalegate judges.
enum class Kind : uint8_t {
  kFunction,
  kScaledObject,
  kScaledJob,
  kHttpScaledObject,
  kHorizontalPodAutoscaler,
  kTriggerAuthentication,
  kClusterTriggerAuthentication,
  kScalingPolicy,
};

struct KindInfo {
  Kind kind;
  std::string_view group;
  std::string_view version;
  std::string_view name;
  std::string_view plural;
  bool namespaced;
};

std::span<const KindInfo> JudgedKinds();
const KindInfo& Info(Kind kind);
// By group and kind, since other projects have a `Function` too.
std::optional<Kind> FindJudgedKind(std::string_view group, std::string_view kind);

// "apps" of "apps/v1", and "" of "v1".
std::string_view GroupOf(std::string_view api_version);

// Identifies an object, whichever version spells it.
struct ObjectKey {
  std::string group{};
  std::string kind{};
  std::string ns{};  // Empty for a cluster-scoped object.
  std::string name{};

  bool Is(Kind judged) const;
  // `Deployment "orders"`.
  std::string ToString() const;
  auto operator<=>(const ObjectKey&) const = default;
};

// Ignores `ns` for a cluster-scoped kind.
ObjectKey KeyOf(Kind kind, std::string_view ns, std::string_view name);
// From the object's own apiVersion, kind and metadata.
ObjectKey KeyOf(const Value& object);

}  // namespace scalegate
